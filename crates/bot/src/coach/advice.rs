//! The coach's output, as codes and numbers. The page's message catalog has the text.

use crate::KeyPress;
use serde::Serialize;
use windfall_core::fruit::{Lock, Piece, Spin};
use windfall_core::grid::Point;
use windfall_core::{Button, Named};

/// The goal of a drill or of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Goal {
    PerfectClear,
    SpinDouble,
    SpinTriple,
}

impl Named for Goal {
    const ALL: &'static [Self] = &[Self::PerfectClear, Self::SpinDouble, Self::SpinTriple];
    const NAMES: &'static [&'static str] = &["perfectClear", "spinDouble", "spinTriple"];

    fn index(self) -> usize {
        self as usize
    }
}

impl Goal {
    /// The lines that its T-spin clears, if it is one.
    pub(super) fn spin_lines(self) -> Option<u8> {
        match self {
            Self::PerfectClear => None,
            Self::SpinDouble => Some(2),
            Self::SpinTriple => Some(3),
        }
    }

    pub(super) fn is_met_by(self, lock: &Lock) -> bool {
        self.spin_lines()
            .map_or(lock.perfect_clear, |lines| lock.spin == Spin::Full && lock.lines >= lines)
    }
}

/// One key press to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct KeyHint {
    pub button: Button,
    /// It stays down until the piece is blocked.
    pub held: bool,
}

impl From<&KeyPress> for KeyHint {
    fn from(key_press: &KeyPress) -> Self {
        Self { button: key_press.button, held: key_press.repeat_count > 1 }
    }
}

/// Why a query has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum UnsolvableReason {
    TooTall,
    SolidGarbage,
    /// The empty cells do not divide by four.
    CellCount,
    TooFewPieces,
    /// None with the visible pieces, though later pieces might give one.
    NoSolutionInView,
    /// None with all the pieces that could be used.
    NoSolution,
    NoSpin,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Advice {
    None,
    /// The last piece took `used` keys where `keys` is optimal.
    Finesse {
        used: u32,
        keys: Vec<KeyHint>,
    },
    /// Where the next piece goes. A hint has no `goal`. With no `keys`, the piece can no longer
    /// reach it.
    Step {
        goal: Option<Goal>,
        number: u32,
        count: u32,
        piece: Piece,
        cells: Vec<Point>,
        keys: Vec<KeyHint>,
    },
    Unsolvable {
        reason: UnsolvableReason,
    },
    LimitReached,
    Drill {
        goal: Goal,
        pieces: u8,
    },
    Solved {
        goal: Goal,
    },
    Missed {
        goal: Goal,
    },
    ToppedOut,
}
