//! A Fruit game as state and as sprites.

use super::{Fruit, Phase, Piece, Placed, Tile};
use crate::grid::{Point, bounds};
use crate::render::{Look, RenderState, compute_connections};
use crate::{ActiveState, PieceState, State};

fn tile_number(tile: Tile) -> u32 {
    match tile {
        Tile::Fruit(piece) => piece as u32 + 1,
        Tile::Garbage => 8,
        Tile::SolidGarbage => 9,
    }
}

impl Fruit {
    pub(super) fn fill_state(&self, state: &mut State) {
        state.board = self.board.to_lines();
        if let Some(placed @ Placed { piece, rotation, .. }) = self.active() {
            state.active =
                Some(ActiveState::Fruit { piece, rotation, cells: placed.cells().into() });
            state.ghost = Some(self.board.landing(placed).cells().into());
        }
        state.hold = self.held.map(PieceState::Fruit);
        state.can_hold = self.can_hold;
        state.next = self.previews().iter().copied().map(PieceState::Fruit).collect();
        state.back_to_back = self.chains.back_to_back;
    }

    pub(super) fn fill_render_state(&self, target: &mut RenderState) {
        self.render_stack(target);
        if let Some(placed) = self.active() {
            for (placed, look) in
                [(self.board.landing(placed), Look::Ghost), (placed, Look::Falling)]
            {
                for at in placed.cells() {
                    target.set(at, tile_number(Tile::Fruit(placed.piece)) | look as u32);
                }
            }
        }
        let mut draw_piece = |slot, piece: Piece| {
            let (min, _) = bounds(piece.shape(0));
            for (index, at) in piece.shape(0).into_iter().enumerate() {
                target.set_piece_cell(
                    slot,
                    index,
                    at.moved(-min.0, 0),
                    tile_number(Tile::Fruit(piece)),
                );
            }
        };
        if let Some(piece) = self.held {
            draw_piece(0, piece);
        }
        for (index, &piece) in self.previews().iter().enumerate() {
            draw_piece(index + 1, piece);
        }
        target.rows = 22;
        target.can_hold = self.can_hold;
        target.back_to_back = self.chains.back_to_back;
        target.incoming = self.garbage.queued();
        target.height = self.board.height() as u8;
    }

    /// During the clear delay, renders the board from before the clear, with its full rows marked.
    fn render_stack(&self, target: &mut RenderState) {
        let (board, cleared) = match &self.phase {
            Phase::Clearing { before, .. } => (before, before.full_rows()),
            _ => (&self.board, Vec::new()),
        };
        let look = |at: Point| if cleared.contains(&at.1) { Look::Matched as u32 } else { 0 };
        for (at, tile) in board.cells() {
            target.set(at, tile_number(tile) | look(at));
        }
        for (fruit, cells) in board.bunches(&(0..board.height()).collect::<Vec<_>>()) {
            let tile = Tile::Fruit(fruit);
            for at in cells {
                target.set(
                    at,
                    tile_number(tile)
                        | look(at)
                        | compute_connections(at, &|other| board.get(other) == Some(tile)),
                );
            }
        }
    }
}
