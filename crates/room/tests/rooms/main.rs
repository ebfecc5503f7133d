//! A room and its clients on a simulated network, with a simulated clock.

mod bots;
mod garbage;
mod lobby;
mod malformed;
mod random_rounds;
mod reconnection;
mod round_records;
mod scripted_player;
mod simulation;
mod stalls;
mod text;
mod validation;
