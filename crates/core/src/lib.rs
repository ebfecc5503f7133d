//! The rules and scoring of Windfall, with no clock, I/O or floats.
//!
//! A game is a pure function of its options, its seed and its timed inputs.
//!
//! ```
//! use windfall_core::{Action, Button, Game, Options, Position};
//!
//! let position = Position {
//!     board: vec!["###....###".into()],
//!     queue: "I".into(),
//!     ..Position::default()
//! };
//! let mut game = Game::new(Options { position: Some(position), ..Options::default() }, 0)?;
//! game.apply(Action::Press(Button::HardDrop), 120);
//! assert_eq!(game.engine().tally().clears.perfect, 1);
//! assert_eq!(Game::from_replay(&game.replay())?.engine().state(), game.engine().state());
//! # Ok::<(), windfall_core::Error>(())
//! ```

// The doc comments of types that derive `Tsify` are copied into TypeScript declarations, so their
// Rust examples are on their `impl` blocks and accessors.

pub mod dice;
mod engine;
mod error;
mod event;
pub mod fruit;
mod game;
pub mod grid;
mod handling;
mod input;
mod mode;
mod named;
mod options;
pub mod parse;
mod playfield;
pub mod random;
pub mod records;
pub mod render;
pub mod replay;
mod ruleset;
mod state;
mod tally;
pub mod versus;

pub use engine::{Engine, MAX_TIME};
pub use error::{Error, ErrorKind, ValueType};
pub use event::{Cue, EndReason, Event};
pub use fruit::{AttackTable, GarbageRule, RotationSystem, SpinRule};
pub use game::{Game, MAX_INPUTS};
pub use handling::{Handling, InputBuffering};
pub use input::{Action, Button, Input, Rotation};
pub use mode::Mode;
pub use named::Named;
pub use options::{ActiveSetup, DieSetup, Options, Position};
pub use ruleset::{Family, Leveling, RankedBy, Ruleset, Targeting, TopOut};
pub use state::{ActiveState, PieceState, State};
pub use tally::{Clears, MAX_COUNT, Tally};

/// Whole milliseconds of game time.
pub type Time = u32;

/// The number of upcoming pieces that a player sees.
pub const PREVIEWS: usize = 5;
