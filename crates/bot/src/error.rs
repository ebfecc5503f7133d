use crate::MAX_SEATS;
use serde::Serialize;
use std::fmt;
use windfall_core::Error;

/// Why a local match or Practice rejected its input. A call that fails changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "code", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum BotError {
    NotFruit,
    InvalidSeatCount {
        seat_count: usize,
        board_count: usize,
    },
    InvalidLineup {
        token_index: usize,
    },
    EmptyHistory,
    /// Invalid options, position or replay.
    #[serde(untagged)]
    Core(Error),
}

impl From<Error> for BotError {
    fn from(error: Error) -> Self {
        Self::Core(error)
    }
}

impl fmt::Display for BotError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotFruit => f.write_str("Practice and the computer need a Fruit game, not Dice"),
            Self::InvalidSeatCount { seat_count, board_count } => write!(
                f,
                "a match needs 1 to {MAX_SEATS} seats with one board each, \
                 not {seat_count} seats and {board_count} boards"
            ),
            Self::InvalidLineup { token_index } => write!(
                f,
                "token {token_index} of the lineup must be first-to=N, \
                 or CONTROLLER:WINS for one of at most {MAX_SEATS} seats"
            ),
            Self::EmptyHistory => {
                f.write_str("a saved Practice history must have at least 1 entry")
            }
            Self::Core(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for BotError {}
