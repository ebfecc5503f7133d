//! The CPU-bound part of `windfall-bot`, which re-exports it: move generation, the beam search and
//! the solvers. It is a crate of its own so that the page's build can optimize it for speed, and
//! everything else for size.

mod beam;
pub mod evaluation;
mod level;
mod moves;
mod objective;
pub mod perfect_clear;
mod route;
mod simd;
pub mod spin;
mod thinker;
mod view;
mod well;

pub use level::{InputTiming, Level, Skill};
pub use moves::{MoveRules, Placement, Placements, perft, placements};
pub use objective::Objective;
pub use route::{KeyPress, Route, RouteRules, Routes};
pub use thinker::{Choice, Thinker, best_move};
pub use view::{BoardVersion, View};
pub use well::{FLOOR, Well};
