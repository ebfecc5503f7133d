//! [`SpinRule::AllSpin`] for pieces other than the T: an immobile piece locks as a mini spin.

use super::plane::StoredPlane;
use super::{MoveRules, Placement, Placements};
use crate::{RouteRules, Routes, Well};
use windfall_core::SpinRule;
use windfall_core::fruit::{Placed, Spin};

impl Placements {
    /// Reclassifies the placements of a flood fill that ignored spins.
    #[cold]
    pub(super) fn mark_immobile_spins(&mut self, well: &Well, rules: MoveRules) {
        let board = well.to_board();
        let Some(spawn) = board.entry(self.piece).filter(|_| !self.is_empty()) else { return };
        let is_immobile = |placed: Placed| {
            [(0, 1), (-1, 0), (1, 0), (0, -1)]
                .iter()
                .all(|&(dx, dy)| !board.fits(placed.moved(dx, dy)))
        };
        let placements = self.to_vec();
        *self =
            Self { plain: Default::default(), spins: Some(Default::default()), len: 0, ..*self };
        if is_immobile(spawn) {
            // Spawning is the one way other than a rotation to become immobile, so this position
            // can lock with a spin, without one, or both. Core's moves decide.
            let route_rules = RouteRules::new(rules.rotation_system, SpinRule::AllSpin);
            let route_rules = RouteRules { half_turns: rules.half_turns, ..route_rules };
            for route in Routes::new(&board, spawn, route_rules) {
                self.insert(route.placement.canonical());
            }
        } else {
            for Placement { placed, .. } in placements {
                let spin = if is_immobile(placed) { Spin::Mini } else { Spin::None };
                self.insert(Placement { placed, spin });
            }
        }
    }

    fn insert(&mut self, Placement { placed, spin }: Placement) {
        let planes: &mut [StoredPlane; 4] = match &mut self.spins {
            Some([mini, _]) if spin == Spin::Mini => mini,
            _ => &mut self.plain,
        };
        let (lane, y) = ((placed.at.0 + 1) as usize, placed.at.1 as usize);
        if let Some(half) = planes[usize::from(placed.rotation)].get_mut(y / 16) {
            half[lane] |= 1 << (15 - y % 16);
            self.len += 1;
        }
    }
}
