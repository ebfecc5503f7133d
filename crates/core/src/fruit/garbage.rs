//! Garbage: the rows that opponents send.

use super::{Board, Chains, Clear, Spin, Tile};
use crate::Time;
use crate::grid::{Row, WIDTH};
use crate::named::named;
use crate::random::{Random, Stream};
use serde::{Deserialize, Serialize};

/// Milliseconds that an attack stays queued before it can be inserted.
pub const GARBAGE_DELAY: Time = 500;
/// The maximum number of queued rows that one lock inserts.
pub const MAX_GARBAGE_PER_LOCK: u8 = 8;

named! {
    /// How a board receives garbage.
    GarbageRule {
        /// It ignores garbage.
        None = "none",
        /// Rows are inserted on arrival and never clear, as in Classic.
        Solid = "solid",
        /// Rows are queued, can be cancelled, and clear like any other, as in Modern.
        Queued = "queued",
    }
}

named! {
    /// How many garbage rows a clear sends.
    AttackTable {
        None = "none",
        /// One row fewer than the lines cleared.
        Classic = "classic",
        /// With bonuses for spins, back-to-back, combos and perfect clears.
        Modern = "modern",
    }
}

impl AttackTable {
    /// The rows that `clear` sends, before cancellation. `before` is the state before the lock.
    ///
    /// ```
    /// use windfall_core::AttackTable;
    /// use windfall_core::fruit::{Chains, Clear, Spin};
    ///
    /// let t_spin_double = Clear { lines: 2, spin: Spin::Full, perfect: false };
    /// assert_eq!(AttackTable::Classic.rows(t_spin_double, Chains::default()), 1);
    /// assert_eq!(AttackTable::Modern.rows(t_spin_double, Chains::default()), 4);
    /// ```
    pub const fn rows(self, clear: Clear, before: Chains) -> u8 {
        let base = match (self, clear.lines, clear.spin) {
            (Self::None, ..) | (_, 0, _) => return 0,
            (Self::Classic, lines, _) => return lines - 1,
            _ if clear.perfect => return 10,
            (_, lines @ ..4, Spin::Full) => 2 * lines,
            (_, lines @ ..4, _) => lines - 1,
            _ => 4,
        };
        let combo_bonus = match before.streak.saturating_add(1) {
            ..3 => 0,
            3..5 => 1,
            5..7 => 2,
            7..9 => 3,
            9..12 => 4,
            _ => 5,
        };
        base + clear.is_back_to_back(before) as u8 + combo_bonus
    }
}

/// A row of `tile` that is empty at `hole_column`.
pub fn create_garbage_row(tile: Tile, hole_column: u8) -> Row<Tile> {
    let mut row = [Some(tile); WIDTH as usize];
    row[usize::from(hole_column)] = None;
    row
}

/// A queued attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attack {
    pub rows: u8,
    pub ready_at: Time,
    hole_column: u8,
}

/// A board's incoming garbage. Every row received is cancelled, inserted or still queued.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GarbageQueue {
    pub received: u32,
    pub cancelled: u32,
    pub inserted: u32,
    pending: Vec<Attack>,
    hole_random: Random,
}

impl GarbageQueue {
    pub(super) fn new(seed: u64) -> Self {
        let hole_random = Random::new(seed, Stream::Holes);
        Self { received: 0, cancelled: 0, inserted: 0, pending: Vec::new(), hole_random }
    }

    /// The queued attacks, oldest first.
    pub fn pending(&self) -> &[Attack] {
        &self.pending
    }

    /// The number of queued rows.
    pub fn queued(&self) -> u32 {
        self.received - self.cancelled - self.inserted
    }

    fn next_hole_column(&mut self) -> u8 {
        self.hole_random.below(WIDTH as u32) as u8
    }

    fn insert_row(&mut self, board: &mut Board, tile: Tile, hole_column: u8) -> bool {
        self.inserted += 1;
        board.insert_bottom_row(create_garbage_row(tile, hole_column))
    }

    pub(super) fn insert_solid(&mut self, row_count: u8, board: &mut Board) {
        self.received += u32::from(row_count);
        for _ in 0..row_count {
            let hole_column = self.next_hole_column();
            self.insert_row(board, Tile::SolidGarbage, hole_column);
        }
    }

    pub(super) fn enqueue(&mut self, rows: u8, now: Time) {
        self.received += u32::from(rows);
        let hole_column = self.next_hole_column();
        self.pending.push(Attack { rows, ready_at: now + GARBAGE_DELAY, hole_column });
    }

    /// Removes the oldest row if it is ready at `now`, and returns its hole column.
    fn dequeue_row(&mut self, now: Time) -> Option<u8> {
        let attack = self.pending.first_mut().filter(|attack| attack.ready_at <= now)?;
        attack.rows -= 1;
        let Attack { rows, hole_column, .. } = *attack;
        if rows == 0 {
            self.pending.remove(0);
        }
        Some(hole_column)
    }

    /// Cancels up to `attack` queued rows, and returns the remainder of `attack`.
    pub(super) fn cancel(&mut self, mut attack: u8) -> u8 {
        while attack > 0 && self.dequeue_row(Time::MAX).is_some() {
            attack -= 1;
            self.cancelled += 1;
        }
        attack
    }

    /// Inserts the rows that are ready. Returns false if they pushed a cell out of the grid.
    pub(super) fn insert_ready(&mut self, now: Time, board: &mut Board) -> bool {
        let mut fits = true;
        for _ in 0..MAX_GARBAGE_PER_LOCK {
            let Some(hole_column) = self.dequeue_row(now) else { break };
            fits &= self.insert_row(board, Tile::Garbage, hole_column);
        }
        fits
    }
}
