//! A Dice game as state and as sprites.

use super::{Cluster, Dice, Phase};
use crate::render::{Look, ROWS, RenderState};
use crate::{ActiveState, PieceState, State};

impl Dice {
    pub(super) fn fill_state(&self, state: &mut State) {
        let piece = |cluster: &Cluster| PieceState::Dice { dice: cluster.to_setup() };
        state.board = self.board.to_lines();
        if let Some(cluster) = self.active() {
            state.active = Some(ActiveState::Dice {
                dice: cluster.to_setup(),
                cells: cluster.points().collect(),
            });
            state.ghost = Some(cluster.landing(&self.board).points().collect());
        }
        state.hold = self.held.as_ref().map(piece);
        state.can_hold = self.can_hold;
        state.next = self.generator.previews().iter().map(piece).collect();
    }

    pub(super) fn fill_render_state(&self, target: &mut RenderState) {
        let (board, matched) = match &self.phase {
            Phase::Clearing { before, matched, .. } => (before, matched.as_slice()),
            _ => (&self.board, [].as_slice()),
        };
        for (at, die) in board.cells() {
            target.set(
                at,
                die.tile_number() | if matched.contains(&at) { Look::Matched as u32 } else { 0 },
            );
        }
        if let Some(cluster) = self.active() {
            for (cluster, look) in
                [(&cluster.landing(board), Look::Ghost), (cluster, Look::Falling)]
            {
                for &(at, die) in cluster.dice() {
                    target.set(at, die.tile_number() | look as u32);
                }
            }
        }
        let mut draw_piece = |slot, cluster: &Cluster| {
            for (index, &(at, die)) in cluster.dice().iter().enumerate() {
                target.set_piece_cell(slot, index, at, die.tile_number());
            }
        };
        if let Some(cluster) = &self.held {
            draw_piece(0, cluster);
        }
        for (index, cluster) in self.generator.previews().iter().enumerate() {
            draw_piece(index + 1, cluster);
        }
        target.rows = ROWS as u8;
        target.can_hold = self.can_hold;
        target.height = self.board.height() as u8;
    }
}
