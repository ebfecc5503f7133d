//! Every test of the rules, as one binary.

mod bonuses;
mod clear_sequences;
mod dice;
mod endings;
mod format1;
mod games;
mod golden;
mod handling;
mod hold_and_ghost;
mod limits;
mod modes;
mod options;
mod parser;
#[path = "../../examples/players/mod.rs"]
mod players;
mod random;
mod records;
mod replays;
mod rulesets;
mod runner;
mod spins;
mod timing;
mod versus;
mod versus_match;
