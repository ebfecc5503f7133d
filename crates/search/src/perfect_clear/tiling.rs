//! Covers the empty cells with pieces, from left to right, ignoring gravity.

use super::order::{OrderSearch, PlacedTile};
use super::tiles::{COLUMN, Cells, EVEN_COLUMNS, TILES, Tiles};
use super::{MAX_PIECES, SolveResult};
use crate::Placement;
use std::ops::ControlFlow::{self, Break, Continue};
use windfall_core::fruit::Piece;

const CACHE_BITS: u32 = 9;

/// The cells that remain to be covered, and the pieces that remain to cover them.
#[derive(Clone, Copy, Default, PartialEq)]
struct Subproblem {
    empty: Cells,
    /// Four bits count each kind of piece.
    counts: u32,
    /// The kinds whose count is not 0.
    kinds: u8,
    /// Whether an odd number of the Ts must stand upright.
    is_odd: bool,
}

pub(super) struct TilingSearch<'a> {
    tiles: &'static [Tiles],
    order_search: OrderSearch<'a>,
    placed_tiles: Vec<PlacedTile>,
    /// A direct-mapped cache of subproblems that have no tiling.
    unsolvable_cache: Vec<Subproblem>,
    step_budget: u64,
}

impl Subproblem {
    fn new(empty: Cells, pieces: impl Iterator<Item = Piece>) -> Self {
        // Between them, the pieces must cover as many cells in even columns as are empty there.
        // J and L always cover an odd number, as an upright T does. The others never do.
        let is_odd = (empty & EVEN_COLUMNS).count_ones() % 2 == 1;
        pieces.fold(Self { empty, counts: 0, kinds: 0, is_odd }, |subproblem, piece| Self {
            counts: subproblem.counts + (1 << (4 * piece as u32)),
            kinds: subproblem.kinds | 1 << piece as u8,
            is_odd: subproblem.is_odd ^ matches!(piece, Piece::J | Piece::L),
            empty,
        })
    }

    #[inline(always)]
    fn without(self, PlacedTile { tile, cells, .. }: PlacedTile) -> Self {
        let counts = self.counts - (1 << (4 * tile.piece as u32));
        let is_last = counts >> (4 * tile.piece as u32) & 15 == 0;
        Self {
            empty: self.empty ^ cells,
            counts,
            kinds: self.kinds ^ u8::from(is_last) << tile.piece as u8,
            is_odd: self.is_odd ^ tile.is_upright_t,
        }
    }

    #[inline(always)]
    fn has_valid_parity(self) -> bool {
        !self.is_odd || self.kinds & 1 << Piece::T as u8 != 0
    }

    fn cache_index(self) -> usize {
        let mixed = (self.empty ^ u64::from(self.counts).rotate_right(30))
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed >> (u64::BITS - CACHE_BITS)) as usize
    }
}

impl<'a> TilingSearch<'a> {
    pub fn new(order_search: OrderSearch<'a>, step_budget: u64) -> Self {
        let (placed_tiles, unsolvable_cache) =
            (Vec::with_capacity(MAX_PIECES), vec![Subproblem::default(); 1 << CACHE_BITS]);
        Self { tiles: &TILES, order_search, placed_tiles, unsolvable_cache, step_budget }
    }

    /// Tries every way to cover `empty` with all of `pieces`.
    pub fn cover(
        &mut self,
        empty: Cells,
        pieces: impl Iterator<Item = Piece>,
    ) -> SolveResult<Vec<Placement>> {
        let subproblem = Subproblem::new(empty, pieces);
        subproblem
            .has_valid_parity()
            .then(|| self.extend(subproblem, 0).break_value())
            .flatten()
            .unwrap_or(SolveResult::Unsolvable)
    }

    /// `clears` is the order of line clears that the placed tiles require. Returns
    /// `Continue(false)` if `subproblem` has no tiling, regardless of the tiles placed before it.
    fn extend(
        &mut self,
        subproblem: Subproblem,
        clears: u64,
    ) -> ControlFlow<SolveResult<Vec<Placement>>, bool> {
        if subproblem.empty == 0 {
            let found = self.order_search.find_order(&self.placed_tiles, &mut self.step_budget);
            return found
                .map_or(Continue(true), |placements| Break(SolveResult::Solved(placements)));
        }
        let first = subproblem.empty.trailing_zeros();
        let (x, tiles) = (first / COLUMN, &self.tiles[(first % COLUMN) as usize]);
        let mut fitting = tiles.within(subproblem.empty >> (x * COLUMN), subproblem.kinds);
        if fitting == 0 || self.unsolvable_cache[subproblem.cache_index()] == subproblem {
            return Continue(false);
        }
        let Some(step_budget) = self.step_budget.checked_sub(1) else {
            return Break(SolveResult::LimitReached);
        };
        self.step_budget = step_budget;
        let mut is_coverable = false;
        while fitting != 0 {
            let tile = &tiles.list[fitting.trailing_zeros() as usize];
            fitting &= fitting - 1;
            let placed_tile = PlacedTile { tile, x: x as i8, cells: tile.cells << (x * COLUMN) };
            let after = subproblem.without(placed_tile);
            if !after.has_valid_parity() {
                continue;
            }
            if clears & tile.forbidden_clears != 0 {
                is_coverable = true;
                continue;
            }
            self.placed_tiles.push(placed_tile);
            is_coverable |= self.extend(after, clears | tile.clears)?;
            self.placed_tiles.pop();
        }
        if !is_coverable {
            self.unsolvable_cache[subproblem.cache_index()] = subproblem;
        }
        Continue(is_coverable)
    }
}
