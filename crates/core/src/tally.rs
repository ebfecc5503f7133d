use crate::fruit::{Lock, LockScore, Spin};
use serde::{Deserialize, Serialize};

/// JavaScript's `Number.MAX_SAFE_INTEGER`.
pub const MAX_COUNT: u64 = (1 << 53) - 1;

pub(crate) fn add(count: &mut u64, amount: u64) {
    *count = count.saturating_add(amount).min(MAX_COUNT);
}

/// The count of each kind of clear in a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Clears {
    /// Clears of one to four lines.
    pub lines: [u32; 4],
    pub minis: u32,
    pub spins: u32,
    pub perfect: u32,
    /// Fruit combos, or groups of dice.
    pub groups: u32,
    /// The longest back-to-back chain, or the longest cascade.
    pub longest: u32,
}

/// The running totals of a game. The limits on time and inputs keep the `u32`s in range.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Tally {
    pub score: u64,
    /// Lines, or dice, cleared.
    pub lines: u32,
    pub pieces: u32,
    pub keys: u32,
    /// Points from drops.
    pub drops: u64,
    /// Points from locks, by kind.
    pub parts: LockScore,
    pub clears: Clears,
}

impl Tally {
    pub(crate) fn add_drop(&mut self, points: u64) {
        add(&mut self.drops, points);
        add(&mut self.score, points);
    }

    pub(crate) fn add_lock(&mut self, lock: &Lock) {
        add(&mut self.score, lock.score.total);
        self.parts.add(&lock.score);
        self.lines += u32::from(lock.lines);
        self.pieces += 1;
        let clears = &mut self.clears;
        if lock.lines > 0 {
            clears.lines[usize::from(lock.lines.min(4)) - 1] += 1;
        }
        clears.minis += u32::from(lock.spin == Spin::Mini);
        clears.spins += u32::from(lock.spin == Spin::Full);
        clears.perfect += u32::from(lock.perfect_clear);
        clears.groups += u32::from(lock.score.fruit > 0);
        clears.longest = clears.longest.max(lock.back_to_back);
    }
}
