//! Practice: undo, hints, finesse, drills, and an exact perfect-clear solver.
//!
//! ```
//! use windfall_bot::coach::{Puzzle, SolveResult, verify_perfect_clear};
//! use windfall_core::fruit::{Board, Piece};
//!
//! let board = Board::parse(&["######....", "######...."])?;
//! let puzzle = Puzzle::new((&board).into(), vec![Piece::J, Piece::S, Piece::J], 2);
//! let SolveResult::Solved(placements) = puzzle.solve(u64::MAX) else { panic!() };
//! assert!(verify_perfect_clear(&puzzle.engine()?, &placements));
//! # Ok::<(), windfall_core::Error>(())
//! ```

mod advice;
mod bag_seed;
mod drill;
mod finesse;
mod history;
mod plan;
mod position;
mod practice;
mod saved;
mod simulation;

pub use advice::{Advice, Goal, KeyHint, UnsolvableReason};
pub use history::PageId;
pub use plan::Query;
pub use position::has_solid_garbage;
pub use practice::Practice;
pub use saved::{SavedEntry, SavedPractice};
pub use simulation::verify_perfect_clear;
pub use windfall_search::perfect_clear::{MAX_ROWS, Puzzle, SolveResult};
