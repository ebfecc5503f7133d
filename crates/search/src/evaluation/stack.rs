//! The shape of a stack, measured in all columns at once.
//!
//! Masks are the bits of a column, so `>> 1` is one row up. Column `x` is lane `x + 1`.

use crate::well::{LANES, WALLS, Well};
use fearless_simd::prelude::*;
use fearless_simd::u32x16;

pub(super) type Lanes<S> = u32x16<S>;

#[inline(always)]
pub(super) fn left_of<S: Simd>(lanes: Lanes<S>) -> Lanes<S> {
    Lanes::splat(lanes.simd, 0).slide::<{ LANES - 1 }>(lanes)
}

#[inline(always)]
pub(super) fn right_of<S: Simd>(lanes: Lanes<S>) -> Lanes<S> {
    lanes.slide::<1>(Lanes::splat(lanes.simd, 0))
}

/// The rows marked in any column.
#[inline(always)]
pub(super) fn any_column<S: Simd>(lanes: Lanes<S>) -> u32 {
    let (left, right) = lanes.split();
    let (left, right) = (left | right).split();
    let four = left | right;
    let two = four | four.rotate_elements_left::<2>();
    (two | two.rotate_elements_left::<1>())[0]
}

/// `value` where `mask` has a bit set, and otherwise 0.
#[inline(always)]
fn where_set<S: Simd>(mask: Lanes<S>, value: u32) -> Lanes<S> {
    mask.simd_eq(0).select(Lanes::splat(mask.simd, 0), Lanes::splat(mask.simd, value))
}

pub(super) struct Stack<S: Simd> {
    pub filled: Lanes<S>,
    pub walls: Lanes<S>,
    /// The cells above each column's highest filled one.
    above_stack: Lanes<S>,
    /// 0 for a wall.
    pub heights: Lanes<S>,
    /// The empty cells below each column's highest filled one.
    pub holes: Lanes<S>,
    /// The rows with exactly one empty cell.
    pub nearly_full_rows: u32,
}

impl<S: Simd> Stack<S> {
    /// The part of `well` above its lowest `floor` rows.
    #[inline(always)]
    pub fn new(simd: S, well: &Well, floor: u32) -> Self {
        let walls = Lanes::load_array(simd, WALLS);
        let filled = Lanes::load_array_ref(simd, &well.lanes) << floor | walls;
        let above_stack = !filled & (filled - 1);
        let (mut once, mut twice) = (0, 0);
        for column in well.columns() {
            (once, twice) = (once | !column, twice | once & !column);
        }
        let (heights, holes) = ((!(above_stack | walls)).count_ones(), !(filled | above_stack));
        Self {
            filled,
            walls,
            above_stack,
            heights,
            holes,
            nearly_full_rows: (once & !twice) << floor,
        }
    }

    #[inline(always)]
    pub fn count_empty_cells(&self, row: u32) -> u32 {
        (self.filled & row).simd_eq(0).to_bitmask().count_ones()
    }

    #[inline(always)]
    fn top_holes(&self) -> Lanes<S> {
        self.holes & !(self.holes - 1)
    }

    /// The filled cells above each column's highest hole.
    #[inline(always)]
    pub fn covers(&self) -> Lanes<S> {
        (self.top_holes() - 1) & self.filled & where_set(self.holes, u32::MAX)
    }

    /// 0 for a column with no hole. Otherwise from 1 to 48, by whether its highest is open to one
    /// side or alone in its row, how thick its cover is, and how deep it is.
    #[inline(always)]
    pub fn hole_kinds(&self) -> Lanes<S> {
        let (top, cover) = (self.top_holes(), self.covers());
        let closed = where_set(top & self.nearly_full_rows, 12) + 24;
        let open_right = Lanes::splat(top.simd, 12);
        let unless_left = (top & right_of(self.above_stack)).simd_eq(0).select(closed, open_right);
        let opening = unless_left & !where_set(top & left_of(self.above_stack), u32::MAX);
        let thickness = where_set(cover & top >> 2, 3)
            + where_set(cover & top >> 3, 3)
            + where_set(cover & top >> 5, 3);
        let gap = self.holes & !(self.holes + top);
        let depth = where_set(gap & top << 1, 1) + where_set(gap & top << 3, 1);
        (opening + thickness + depth + 1) & where_set(self.holes, u32::MAX)
    }

    /// Rows where a T could point down into a slot: with an overhang, and without.
    #[inline(always)]
    pub fn double_slots(&self) -> [u32; 2] {
        let (left, right) = (left_of(self.filled), right_of(self.filled));
        let (left_sky, right_sky) = (left_of(self.above_stack), right_of(self.above_stack));
        let slots = (left & right & self.above_stack) >> 1 & !(left | right);
        let with_overhang = slots & (left_sky | right_sky) & (left | right) << 1;
        [any_column(with_overhang), any_column(slots & left_sky & right_sky)]
    }

    /// Middle rows where an upright T could point into a slot: with an overhang, and without.
    #[inline(always)]
    pub fn triple_slots(&self) -> [u32; 2] {
        let (centre, left, right) = (self.filled, left_of(self.filled), right_of(self.filled));
        let opening = !centre & centre >> 1 & centre << 1 & self.above_stack << 2;
        let from_right = opening & !(left | left >> 1 | left << 1 | left << 2) & !right << 2;
        let from_left = opening & !(right | right >> 1 | right << 1 | right << 2) & !left << 2;
        let with_overhang = from_right & left << 3 | from_left & right << 3;
        let open = from_right & left_of(self.above_stack) | from_left & right_of(self.above_stack);
        [any_column(with_overhang), any_column(open)]
    }
}
