use std::{fmt, io};
use windfall_core::grid::WIDTH;

#[derive(Debug)]
pub enum CliError {
    CountOutOfRange { argument: &'static str, unit: &'static str, count: usize, max: usize },
    LineTooLong { max_length: u64 },
    InvalidRow { number: usize, cell_count: usize },
    InvalidCell { number: usize, found: char },
    InvalidPattern { expected: &'static str, found: Option<char> },
    InvalidDrawCount { max: usize },
    TooManyQueues { max: u64 },
    InvalidLines { count: usize },
    VerificationFailed,
    Core(windfall_core::Error),
    Io(io::Error),
}

impl CliError {
    /// Accepts a `count` from 1 to `max`.
    pub fn check_count(
        argument: &'static str,
        unit: &'static str,
        count: usize,
        max: usize,
    ) -> Result<(), Self> {
        if (1..=max).contains(&count) {
            Ok(())
        } else {
            Err(Self::CountOutOfRange { argument, unit, count, max })
        }
    }
}

impl fmt::Display for CliError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::CountOutOfRange { argument, unit, count, max } => {
                write!(f, "the {argument} must have from 1 to {max} {unit}, not {count}")
            }
            Self::LineTooLong { max_length } => {
                write!(f, "a line may have at most {max_length} characters")
            }
            Self::InvalidRow { number, cell_count } => {
                write!(f, "row {number} of the board must have {WIDTH} cells, not {cell_count}")
            }
            Self::InvalidCell { number, found } => write!(
                f,
                "a cell of row {number} must be one of . _ # X I O T S Z J L, not \"{}\"",
                found.escape_debug()
            ),
            Self::InvalidPattern { expected, found: Some(found) } => {
                write!(f, "the queue must have {expected}, not \"{}\"", found.escape_debug())
            }
            Self::InvalidPattern { expected, found: None } => {
                write!(f, "the queue ends where it must have {expected}")
            }
            Self::InvalidDrawCount { max } => {
                write!(f, "the count after p must be from 1 to {max}, the size of its set")
            }
            Self::TooManyQueues { max } => write!(f, "a pattern may match at most {max} queues"),
            Self::InvalidLines { count } => write!(f, "{count} of the lines had errors"),
            Self::VerificationFailed => {
                f.write_str("internal error: the solution failed verification")
            }
            Self::Core(error) => error.fmt(f),
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl From<windfall_core::Error> for CliError {
    fn from(error: windfall_core::Error) -> Self {
        Self::Core(error)
    }
}

impl From<io::Error> for CliError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
