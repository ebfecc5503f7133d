//! The on-demand module for rounds against the computer and for Practice, which share the search
//! and its weights.
//!
//! Link-time optimization runs at the level of the last crate, and the search needs level 3 to be
//! vectorized. The handles are therefore in `windfall-bot-js`, which is optimized for size.

pub use windfall_bot_js::*;
