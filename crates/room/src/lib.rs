//! Windfall's online rooms as two state machines, with no I/O and no clock: the caller supplies
//! the bytes and the time. [`Room`] is the server's end and [`Client`] is the player's.
//!
//! ```
//! use windfall_room::{Client, Command, Output, Room};
//!
//! let (now, connection) = (0, 1);
//! let mut room = Room::new(7);
//! let mut client = Client::new([1; 16], "Ada", true);
//! client.connect();
//! client.send_command(Command::Start);
//! while let Some(message) = client.take_message() {
//!     room.receive(now, connection, &message);
//! }
//! for (_connection, output) in room.take_outputs() {
//!     if let Output::Send(bytes) = output {
//!         client.receive(now, &bytes)?;
//!     }
//! }
//! assert_eq!(client.start_time(), Some(3000));
//! # Ok::<(), windfall_room::Reason>(())
//! ```

mod client;
pub mod limits;
pub mod protocol;
mod reason;
mod replica;
#[cfg(not(target_family = "wasm"))]
mod room;
mod roster;
#[cfg(not(target_family = "wasm"))]
mod text;

pub use client::{Client, Notice, OpponentBoard, RoundRecord};
pub use protocol::{Command, Garbage, SeatKey};
pub use reason::Reason;
pub use replica::BoardReplica;
#[cfg(not(target_family = "wasm"))]
pub use room::{ConnectionId, Output, Room};
pub use roster::{DefaultName, Member, Roster, Rules, Standing};
#[cfg(not(target_family = "wasm"))]
pub use text::{is_canonical_code, normalize_name};
pub use windfall_bot::Level;
pub use windfall_core::versus::PlayerId;

/// Milliseconds on a monotonic clock. Each end has its own.
pub type Millis = u64;
