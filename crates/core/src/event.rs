use crate::dice::Wave;
use crate::fruit::Lock;
use crate::named::named;
use serde::Serialize;

/// A scoring event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum Event {
    Lock(Lock),
    Match(Wave),
}

/// A trigger for a sound or a visual effect. Each is one bit of [`crate::Engine::take_cues`].
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "typescript", wasm_bindgen::prelude::wasm_bindgen)]
pub enum Cue {
    Shift = 1,
    /// The piece rotated.
    Turn = 2,
    Hold = 4,
    HardDrop = 8,
    Lock = 16,
    Level = 32,
    /// A top-out cleared the board, as in Zen.
    Wipe = 64,
    /// Garbage was queued.
    Incoming = 128,
    /// Garbage was inserted into the board.
    Penalty = 256,
}

named! {
    /// Why a game ended.
    EndReason {
        GoalReached = "goalReached",
        TimeUp = "timeUp",
        /// Reserved for rulesets that limit the piece count.
        OutOfPieces = "outOfPieces",
        ToppedOut = "toppedOut",
        Quit = "quit",
        /// Every opponent was eliminated.
        LastStanding = "lastStanding",
        /// The game reached the engine's limit on time, input count or work.
        Limit = "limit",
    }
}

impl EndReason {
    /// Whether a caller may end a game with this reason. Only the ruleset produces the others.
    pub(crate) fn is_external(self) -> bool {
        !matches!(self, Self::GoalReached | Self::TimeUp | Self::OutOfPieces)
    }
}
