//! The Tetris Bot Protocol, with its randomizer and move-info extensions.

mod error;
mod message;
mod session;

pub use error::ProtocolError;
pub use message::{FromBot, Location, Move, MoveInfo, Orientation, Randomizer, Start, ToBot};
pub use session::Session;
