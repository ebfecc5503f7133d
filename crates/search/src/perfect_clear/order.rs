//! Finds an order in which the queue, the hold and the moves allow a tiling to be played.

use super::tiles::{Cells, Tile, cells_in_rows, columns};
use super::{MAX_ROWS, Puzzle};
use crate::{MoveRules, Placement, RouteRules, Routes, Well, placements};
use windfall_core::fruit::{Piece, Placed, Spin};
use windfall_core::grid::Point;

/// A tile in its column.
#[derive(Clone, Copy)]
pub(super) struct PlacedTile {
    pub tile: &'static Tile,
    pub x: i8,
    pub cells: Cells,
}

pub(super) struct OrderSearch<'a> {
    puzzle: &'a Puzzle,
    /// The cells that are filled before any piece is placed.
    start: Cells,
    /// The placements of the active piece, if it has moved from its spawn position.
    first_piece_placements: Option<Vec<Placed>>,
    /// One bit for each set of remaining tiles that was already searched.
    visited: Vec<u64>,
    played: Vec<Placement>,
    step_count: u64,
}

fn build_well(filled: Cells, cleared: u8) -> Well {
    let as_column = |rows: u8| u32::from(rows).reverse_bits();
    let mut well = Well::from(columns(filled).map(as_column));
    well.remove_rows(as_column(cleared));
    well
}

impl<'a> OrderSearch<'a> {
    pub fn new(puzzle: &'a Puzzle, start: Cells) -> Self {
        let first_piece_placements =
            puzzle.from.filter(|&from| from != Placed::spawn(from.piece)).map(|from| {
                let route_rules =
                    RouteRules { half_turns: puzzle.half_turns, ..RouteRules::ALL_MOVES };
                let board = puzzle.well.to_board();
                let routes = Routes::new(&board, from, route_rules);
                routes.map(|route| route.placement.canonical().placed).collect()
            });
        Self {
            puzzle,
            start,
            first_piece_placements,
            visited: Vec::new(),
            played: Vec::new(),
            step_count: 0,
        }
    }

    pub fn find_order(
        &mut self,
        tiling: &[PlacedTile],
        step_budget: &mut u64,
    ) -> Option<Vec<Placement>> {
        self.visited.clear();
        self.visited.resize((1usize << tiling.len()).div_ceil(64), 0);
        let found = self.play(tiling, (1 << tiling.len()) - 1, self.start, self.puzzle.queue[0]);
        *step_budget = step_budget.saturating_sub(std::mem::take(&mut self.step_count));
        found.then(|| std::mem::take(&mut self.played))
    }

    /// `hold_piece` is the piece that can be played instead of the next in the queue.
    fn play(
        &mut self,
        tiling: &[PlacedTile],
        remaining: usize,
        filled: Cells,
        hold_piece: Piece,
    ) -> bool {
        if remaining == 0 {
            return true;
        }
        // The tiles that are left also determine the board and `hold_piece`.
        if self.visited[remaining / 64] >> (remaining % 64) & 1 == 1 {
            return false;
        }
        self.visited[remaining / 64] |= 1 << (remaining % 64);
        self.step_count += 1;
        let is_first = self.played.is_empty();
        let next = self.puzzle.queue.get(self.played.len() + 1).copied();
        let choice = next.filter(|_| self.puzzle.can_hold || !is_first);
        // A row that was painted full stays until a piece locks.
        let cleared = if is_first {
            0
        } else {
            columns(filled).iter().fold(!0, |rows, column| rows & column)
        };
        for (index, placed_tile) in tiling.iter().enumerate() {
            let Tile { piece, gaps, .. } = *placed_tile.tile;
            if remaining >> index & 1 == 0
                || (piece != hold_piece && Some(piece) != choice)
                || gaps & !cleared != 0
            {
                continue;
            }
            let is_first_piece = is_first && Some(piece) != choice;
            let Some(placed) =
                self.find_reachable_position(placed_tile, filled, cleared, is_first_piece)
            else {
                continue;
            };
            self.played.push(Placement { placed, spin: Spin::None });
            let hold_piece =
                if piece == hold_piece { next.unwrap_or(hold_piece) } else { hold_piece };
            if self.play(tiling, remaining ^ 1 << index, filled | placed_tile.cells, hold_piece) {
                return true;
            }
            self.played.pop();
        }
        false
    }

    /// Where the tile is once the `cleared` rows are gone, if its piece can lock there.
    fn find_reachable_position(
        &mut self,
        placed_tile: &PlacedTile,
        filled: Cells,
        cleared: u8,
        is_first_piece: bool,
    ) -> Option<Placed> {
        let Tile { piece, rotation, rows, .. } = *placed_tile.tile;
        let y = (!cleared & !rows & (rows - 1)).count_ones() as i8;
        let (cleared_cells, ceiling) = (cells_in_rows(cleared), cells_in_rows(1 << (MAX_ROWS - 1)));
        let solid = filled & !cleared_cells;
        // A cell rests on the one under it, through any cleared rows.
        let mut under = (placed_tile.cells & !cells_in_rows(1)) >> 1;
        while under & cleared_cells != 0 {
            under = under & !cleared_cells | (under & cleared_cells & !cells_in_rows(1)) >> 1;
        }
        if y > 0 && under & solid == 0 {
            return None;
        }
        let placed = Placed::with_corner(piece, rotation, Point(placed_tile.x, y));
        if let Some(first_piece_placements) =
            self.first_piece_placements.as_ref().filter(|_| is_first_piece)
        {
            return first_piece_placements.contains(&placed).then_some(placed);
        }
        let mut above = placed_tile.cells;
        for _ in 1..MAX_ROWS {
            above |= (above & !ceiling) << 1;
        }
        let mut is_reached = above & solid == 0;
        if !is_reached {
            self.step_count += 4;
            let rules = MoveRules {
                half_turns: self.puzzle.half_turns,
                spin_rule: None,
                ..MoveRules::GAME
            };
            placements(&build_well(filled, cleared), piece, rules)
                .for_each(|found| is_reached |= found.placed == placed);
        }
        is_reached.then_some(placed)
    }
}
