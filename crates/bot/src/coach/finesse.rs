//! Compares the keys that placed a piece with the fewest that would have.

use super::{Advice, KeyHint};
use crate::{Placement, RouteRules, Routes};
use windfall_core::Button;
use windfall_core::fruit::{Board, Placed};

/// The presses since a piece spawned.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FinesseTracker {
    /// Shifts and rotations. Drops do not count towards finesse.
    moves: u32,
    has_half_turn: bool,
    pub has_soft_drop: bool,
}

impl FinesseTracker {
    pub fn record_press(&mut self, button: Button) {
        self.has_soft_drop |= button == Button::SoftDrop;
        self.has_half_turn |= button == Button::Rotate180;
        self.moves = self.moves.saturating_add(is_move(button).into());
    }

    /// A shorter key sequence, if one exists. It has a 180-degree rotation or a soft drop only if
    /// the player's had.
    pub fn find_fault(self, board: &Board, from: Placed, locked: Placement) -> Option<Advice> {
        let search = |soft_drops| {
            let route_rules =
                RouteRules { half_turns: self.has_half_turn, soft_drops, ..RouteRules::ALL_MOVES };
            Routes::new(board, from, route_rules).to(locked)
        };
        let route = search(false).or_else(|| search(true).filter(|_| self.has_soft_drop))?;
        let fewest = route.key_presses.iter().filter(|key_press| is_move(key_press.button)).count();
        let keys =
            route.key_presses.iter().filter(|key_press| key_press.button != Button::HardDrop);
        (self.moves as usize > fewest)
            .then(|| Advice::Finesse { used: self.moves, keys: keys.map(KeyHint::from).collect() })
    }
}

fn is_move(button: Button) -> bool {
    !matches!(button, Button::SoftDrop | Button::HardDrop | Button::Hold)
}
