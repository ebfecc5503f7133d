//! The JavaScript handles of `windfall-wasm-bot`. They convert values; `windfall-bot` has the
//! logic.

mod local_match;
mod practice;
mod search;

pub use local_match::LocalMatchHandle;
pub use practice::PracticeHandle;
pub use search::SearchHandle;
