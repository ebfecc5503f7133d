use super::FromBot;
use std::fmt;
use windfall_core::grid::{HEIGHT, WIDTH};

/// Why a message was rejected. Its text is the `reason` of the error reply.
#[derive(Debug)]
pub enum ProtocolError {
    MessageTooLong { max_bytes: u64 },
    InvalidJson(serde_json::Error),
    NotStarted { message_type: &'static str },
    InvalidBoardSize,
    QueueTooLong { max_length: usize },
    MoveBlocked,
    MoveFloating,
    MoveUnreachable,
    MoveTooHigh { row_limit: i8 },
    PieceUnavailable,
}

impl fmt::Display for ProtocolError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::MessageTooLong { max_bytes } => {
                write!(f, "a message may be at most {max_bytes} bytes long")
            }
            Self::InvalidJson(cause) => write!(f, "invalid message: {cause}"),
            Self::NotStarted { message_type } => {
                write!(f, "{message_type} needs a game: send start first")
            }
            Self::InvalidBoardSize => {
                write!(f, "start.board must be {HEIGHT} rows of {WIDTH} cells")
            }
            Self::QueueTooLong { max_length } => {
                write!(f, "the queue may hold at most {max_length} pieces")
            }
            Self::MoveBlocked => f.write_str("play.move overlaps the board or leaves the grid"),
            Self::MoveFloating => f.write_str("play.move must rest on the floor or on a cell"),
            Self::MoveUnreachable => {
                f.write_str("play.move cannot be reached from the spawn position")
            }
            Self::MoveTooHigh { row_limit } => write!(f, "play.move must be below row {row_limit}"),
            Self::PieceUnavailable => {
                f.write_str("play.move is neither the piece in play nor the one a hold gives")
            }
        }
    }
}

impl std::error::Error for ProtocolError {}

impl From<ProtocolError> for FromBot {
    fn from(error: ProtocolError) -> Self {
        Self::Error { reason: error.to_string() }
    }
}
