//! The score of one lock.

use super::Piece;
use crate::grid::Point;
use crate::named::named;
use crate::tally::add;
use serde::{Deserialize, Serialize};

named! {
    #[derive(Default, PartialOrd, Ord)]
    Spin {
        #[default]
        None = "none",
        Mini = "mini",
        Full = "full",
    }
}

/// The back-to-back and combo counters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Chains {
    /// Difficult clears since the last ordinary one.
    pub back_to_back: u32,
    /// The combo: consecutive locks that cleared lines.
    pub streak: u32,
}

/// The properties of a lock that determine its score and attack.
///
/// ```
/// use windfall_core::fruit::{Chains, Clear, Spin};
///
/// let quad = Clear { lines: 4, spin: Spin::None, perfect: false };
/// let after_quad = quad.extend(Chains::default());
/// assert_eq!(quad.score(after_quad, 0, 1).back_to_back, 400);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clear {
    pub lines: u8,
    pub spin: Spin,
    pub perfect: bool,
}

impl Clear {
    pub const fn is_difficult(self) -> bool {
        self.lines >= 4 || (self.lines > 0 && !matches!(self.spin, Spin::None))
    }

    /// The counters after this lock.
    pub const fn extend(self, before: Chains) -> Chains {
        match self.lines {
            0 => Chains { streak: 0, ..before },
            _ => Chains {
                back_to_back: if self.is_difficult() {
                    before.back_to_back.saturating_add(1)
                } else {
                    0
                },
                streak: before.streak.saturating_add(1),
            },
        }
    }

    pub(super) const fn is_back_to_back(self, before: Chains) -> bool {
        self.is_difficult() && before.back_to_back > 0
    }

    /// `fruit` is the fruit combo at level 1.
    pub fn score(self, before: Chains, fruit: u32, level: u32) -> LockScore {
        let lines = usize::from(self.lines.min(4));
        let base = [0, 100, 300, 500, 800][lines];
        let spin = match self.spin {
            Spin::None => 0,
            Spin::Mini => 100,
            Spin::Full => [100, 800, 1200, 1600, 1600][lines],
        };
        let back_to_back = if self.is_back_to_back(before) { (base + spin) / 2 } else { 0 };
        let perfect = if self.perfect { [0, 800, 1200, 1800, 2000][lines] } else { 0 };
        let streak = if lines > 0 { before.streak.saturating_mul(50) } else { 0 };
        let mut total = 0;
        let mut part = |points: u32| {
            let points = (u64::from(points) * u64::from(level)).min(crate::MAX_COUNT);
            add(&mut total, points);
            points
        };
        LockScore {
            base: part(base),
            spin: part(spin),
            back_to_back: part(back_to_back),
            perfect_clear: part(perfect),
            fruit: part(fruit),
            streak: part(streak),
            total,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LockScore {
    pub base: u64,
    pub spin: u64,
    pub back_to_back: u64,
    pub perfect_clear: u64,
    pub fruit: u64,
    pub streak: u64,
    pub total: u64,
}

impl LockScore {
    pub(crate) fn add(&mut self, other: &Self) {
        add(&mut self.base, other.base);
        add(&mut self.spin, other.spin);
        add(&mut self.back_to_back, other.back_to_back);
        add(&mut self.perfect_clear, other.perfect_clear);
        add(&mut self.fruit, other.fruit);
        add(&mut self.streak, other.streak);
        add(&mut self.total, other.total);
    }
}

/// A piece locked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "type", rename = "lock", rename_all = "camelCase")]
pub struct Lock {
    pub lines: u8,
    pub spin: Spin,
    pub perfect_clear: bool,
    pub score: LockScore,
    pub piece: Piece,
    /// Its cells, before any row was removed.
    pub cells: Vec<Point>,
    /// The `y` of each cleared row, lowest first.
    pub rows: Vec<i8>,
    pub back_to_back: u32,
    pub streak: u32,
    /// The garbage rows sent to opponents, after cancellation.
    pub attack: u8,
}
