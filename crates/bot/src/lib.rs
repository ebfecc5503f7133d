//! Move generation and a computer player on core's rules, with no clock, threads or I/O.
//!
//! A [`View`] of a game goes to a [`Thinker`], whose [`Choice`] goes to [`Hands`], which press
//! buttons. [`Bot`] is all three in one.
//!
//! ```
//! use windfall_bot::{Bot, Level, Next};
//! use windfall_core::{Engine, Mode, Options};
//!
//! let mut engine = Engine::new(&Options { mode: Mode::Modern, ..Options::default() }, 7)?;
//! let mut bot = Bot::new(Level::Grower, 1);
//! while engine.tally().pieces < 40 {
//!     match bot.next(&engine, 1000) {
//!         Next::Press(action) => _ = engine.apply(action, engine.time()),
//!         Next::Wait(time) => engine.advance(time),
//!         Next::Think => {}
//!         Next::Done => break,
//!     }
//! }
//! assert!(engine.tally().lines >= 8);
//! # Ok::<(), windfall_core::Error>(())
//! ```

mod bot;
pub mod coach;
mod driver;
mod error;
mod hands;
mod local_match;
#[cfg(feature = "cli")]
pub mod tbp;

pub use bot::Bot;
pub use driver::{BotDriver, SearchMode, SearchRequest};
pub use error::BotError;
pub use hands::{Hands, Next};
pub use local_match::{Controller, Lineup, LocalMatch, MAX_SEATS, SavedMatch, SeatConfig};
pub use windfall_search::{
    BoardVersion, Choice, FLOOR, InputTiming, KeyPress, Level, MoveRules, Objective, Placement,
    Placements, Route, RouteRules, Routes, Skill, Thinker, View, Well, best_move, evaluation,
    perft, placements,
};
