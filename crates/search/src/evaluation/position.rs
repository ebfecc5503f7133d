//! The search's model of a game: no clock, and only what a player can see.

use super::Value;
use crate::simd::vectorized;
use crate::{FLOOR, MoveRules, Objective, Placement, Well, placements};
use serde::{Deserialize, Serialize};
use windfall_core::fruit::{Chains, Clear, MAX_GARBAGE_PER_LOCK, Piece, Placed};
use windfall_core::grid::WELL_HEIGHT;

/// Incoming garbage, in rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Meter {
    /// Inserted at the next lock that clears nothing.
    pub ready: u8,
    /// Becomes ready one piece later.
    pub waiting: u8,
    /// Inserted during the search. The holes are unknown, so the rows are only counted.
    pub inserted: u8,
}

impl Meter {
    #[inline(always)]
    fn apply_lock(&mut self, attack: u8, has_cleared: bool) {
        let waiting = self.waiting.saturating_sub(attack.saturating_sub(self.ready));
        let ready = self.ready.saturating_sub(attack);
        let entering = if has_cleared { 0 } else { ready.min(MAX_GARBAGE_PER_LOCK) };
        *self = Self {
            ready: (ready - entering).saturating_add(waiting),
            waiting: 0,
            inserted: self.inserted.saturating_add(entering),
        };
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub well: Well,
    /// The rows of solid garbage, which never clear, as a column bit mask.
    pub solid_rows: u32,
    /// The held piece. While hold is empty it is the active piece, which gives the same choices.
    pub hold_piece: Piece,
    pub chains: Chains,
    /// `None` if garbage arrives without warning, as over the Tetris Bot Protocol.
    pub meter: Option<Meter>,
    pub objective: Objective,
}

/// A placement and its result.
#[derive(Clone, Copy, Debug)]
pub struct Child {
    pub position: Position,
    pub placement: Placement,
    /// By [`Position::objective`].
    pub reward: Value,
    pub is_top_out: bool,
}

impl Position {
    #[inline(always)]
    pub fn inserted_garbage(&self) -> u8 {
        self.meter.map_or(0, |meter| meter.inserted)
    }

    /// Whether the stack is above the visible rows in a spawn column. Some pieces might still fit.
    #[inline(always)]
    pub fn is_spawn_blocked(&self) -> bool {
        let spawn_cells = const { Placed::spawn(Piece::I).cells() };
        let lane = |cell: usize| self.well.lanes[spawn_cells[cell].0 as usize + 1];
        let max_height = (WELL_HEIGHT as u8).saturating_sub(self.inserted_garbage());
        (lane(0) | lane(1) | lane(2) | lane(3)) << max_height != 0
    }

    /// Locks `placement`, whose piece is either `dealt`, the active piece, or `hold_piece`.
    #[inline(always)]
    pub fn play(&self, dealt: Piece, placement: Placement) -> Child {
        let Placement { placed, spin } = placement;
        let mut after = *self;
        after.hold_piece = if placed.piece == dealt { self.hold_piece } else { dealt };
        after.well.put(placed);
        let rows = after.well.full_rows() & !self.solid_rows;
        let mut clear = Clear { lines: 0, spin, perfect: false };
        if rows != 0 {
            after.well.remove_rows(rows);
            after.solid_rows = remove_rows_from_column(self.solid_rows, rows);
            clear.lines = rows.count_ones() as u8;
            clear.perfect = after.well.height() == 0;
        }
        after.chains = clear.extend(self.chains);
        let (attack, reward) = self.objective.evaluate_clear(clear, self.chains);
        if let Some(meter) = &mut after.meter {
            meter.apply_lock(attack, rows != 0);
        }
        let is_lock_out =
            rows == 0 && placed.at.1 >= WELL_HEIGHT && placed.lowest_row() >= WELL_HEIGHT;
        let is_top_out = is_lock_out || after.is_spawn_blocked();
        Child { position: after, placement, reward, is_top_out }
    }

    /// Replaces `children` with every placement of `dealt` and of `hold_piece`.
    pub fn expand(&self, dealt: Piece, rules: MoveRules, children: &mut Vec<Child>) {
        children.clear();
        let spin_rule = rules.spin_rule.filter(|_| self.objective.rewards_spins());
        for &piece in &[dealt, self.hold_piece][..1 + usize::from(dealt != self.hold_piece)] {
            let found = placements(&self.well, piece, MoveRules { spin_rule, ..rules });
            vectorized!(_simd => found.for_each(
                #[inline(always)]
                |placement| children.push(self.play(dealt, placement))
            ));
        }
    }
}

fn remove_rows_from_column(column: u32, rows: u32) -> u32 {
    if column == 0 || column.trailing_zeros() > FLOOR.ilog2() - rows.leading_zeros() {
        return column;
    }
    let mut well = Well::from([column; 10]);
    well.remove_rows(rows);
    well.columns()[0]
}
