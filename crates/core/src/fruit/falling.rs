//! The active piece: gravity and lock delay.

use super::{Board, Placed, Spin};
use crate::playfield::CommonState;
use crate::{Rotation, Ruleset, Time};
use serde::{Deserialize, Serialize};

pub const LOCK_DELAY: Time = 500;
pub const MAX_LOCK_RESETS: u8 = 15;

/// Milliseconds per row at `level`; 0 is instant.
pub fn gravity(level: u32) -> Time {
    const TABLE: [u16; 18] =
        [1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7, 4, 3, 1];
    TABLE.get(level as usize - 1).map_or(0, |&time| time.into())
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Contact {
    Air { since: Time, falls_at: Option<Time> },
    Ground { locks_at: Time },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Falling {
    pub placed: Placed,
    pub spin: Spin,
    contact: Contact,
    lowest_row: i8,
    reset_count: u8,
    /// Upward kicks in the air, which are limited so that they cannot cancel gravity indefinitely.
    upward_kick_count: u8,
}

fn compute_lock_time(common: &CommonState) -> Time {
    common.now + common.apply_assist(common.ruleset.lock_delay.unwrap_or(0))
}

impl Falling {
    pub fn new(placed: Placed, now: Time) -> Self {
        let contact = Contact::Air { since: now, falls_at: None };
        Self {
            placed,
            spin: Spin::None,
            contact,
            lowest_row: placed.lowest_row(),
            reset_count: 0,
            upward_kick_count: 0,
        }
    }

    pub fn is_grounded(&self) -> bool {
        matches!(self.contact, Contact::Ground { .. })
    }

    pub fn next_event_time(&self) -> Option<Time> {
        match self.contact {
            Contact::Air { falls_at, .. } => falls_at,
            Contact::Ground { locks_at } => Some(locks_at),
        }
    }

    pub fn shift(&mut self, dx: i8, board: &Board, common: &CommonState) -> bool {
        let placed = self.placed.moved(dx, 0);
        let fits = board.fits(placed);
        if fits {
            self.move_to(placed, Spin::None, common);
        }
        fits
    }

    pub fn rotate(&mut self, rotation: Rotation, board: &Board, common: &CommonState) -> bool {
        let Ruleset { rotation_system, spin_rule, has_gravity, .. } = common.ruleset;
        let Some(rotated) = board.rotate(self.placed, rotation, rotation_system, spin_rule) else {
            return false;
        };
        if has_gravity && !self.is_grounded() && rotated.placed.at.1 > self.placed.at.1 {
            if self.upward_kick_count == MAX_LOCK_RESETS {
                return false;
            }
            self.upward_kick_count += 1;
        }
        self.move_to(rotated.placed, rotated.spin, common);
        true
    }

    fn move_to(&mut self, placed: Placed, spin: Spin, common: &CommonState) {
        (self.placed, self.spin) = (placed, spin);
        self.update_lowest_row();
        if self.is_grounded() && self.reset_count < MAX_LOCK_RESETS {
            self.reset_count += 1;
            self.contact = Contact::Ground { locks_at: compute_lock_time(common) };
        }
    }

    fn update_lowest_row(&mut self) {
        let row = self.placed.lowest_row();
        if row < self.lowest_row {
            (self.lowest_row, self.reset_count, self.upward_kick_count) = (row, 0, 0);
        }
    }

    /// Falls at most `max_rows` rows, and returns the row count.
    pub fn fall(&mut self, max_rows: i8, board: &Board, now: Time) -> u64 {
        let rows = (self.placed.at.1 - board.landing(self.placed).at.1).min(max_rows);
        if rows > 0 {
            self.placed = self.placed.moved(0, -rows);
            self.spin = Spin::None;
            self.contact = Contact::Air { since: now, falls_at: None };
            self.update_lowest_row();
        }
        rows as u64
    }

    /// Moves up by the fewest rows that remove any overlap. Returns false if none does.
    pub fn lift_out_of_stack(&mut self, board: &Board) -> bool {
        let max_rows = crate::grid::HEIGHT - self.placed.at.1;
        let Some(rows) = (0..max_rows).find(|&rows| board.fits(self.placed.moved(0, rows))) else {
            return false;
        };
        self.placed = self.placed.moved(0, rows);
        self.lowest_row = (self.lowest_row + rows).min(self.placed.lowest_row());
        true
    }

    /// Starts the fall or lock timer. `fall_interval` is `None` if the piece does not fall.
    pub fn set_timer(&mut self, board: &Board, fall_interval: Option<Time>, common: &CommonState) {
        let now = common.now;
        let in_air = |since: Time| Contact::Air {
            since,
            falls_at: fall_interval.map(|time| now.max(since + time)),
        };
        self.contact = match (board.fits(self.placed.moved(0, -1)), self.contact) {
            (true, Contact::Air { since, .. }) => in_air(since),
            (true, Contact::Ground { .. }) => in_air(now),
            (false, Contact::Air { .. }) if self.reset_count == MAX_LOCK_RESETS => {
                Contact::Ground { locks_at: now }
            }
            (false, Contact::Air { .. }) => Contact::Ground { locks_at: compute_lock_time(common) },
            (false, grounded) => grounded,
        };
    }
}
