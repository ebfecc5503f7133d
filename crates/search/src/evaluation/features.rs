//! The network's inputs. Each feature is one-hot encoded into its own range of inputs.
//!
//! Any change here needs new weights: see `examples/tune`.

use super::Position;
use super::stack::{Lanes, Stack, any_column, left_of, right_of};
use crate::FLOOR;
use crate::simd::vectorized;
use crate::well::LANES;
use fearless_simd::prelude::*;
use windfall_core::PREVIEWS;
use windfall_core::fruit::Piece;

/// A range of inputs.
#[derive(Clone, Copy)]
struct Feature {
    first: u32,
    size: u32,
    copies: u32,
}

impl Feature {
    const fn end(self) -> u32 {
        self.first + self.size * self.copies
    }

    const fn then(self, size: u32, copies: u32) -> Self {
        Self { first: self.end(), size, copies }
    }

    /// The input for `value` in copy `copy`. Values past the range are clamped.
    #[inline(always)]
    fn at(self, copy: usize, value: u32) -> u32 {
        self.first + self.size * copy as u32 + value.min(self.size - 1)
    }

    /// [`Self::at`] for each lane.
    #[inline(always)]
    fn in_columns<S: Simd>(self, copies: Lanes<S>, values: Lanes<S>) -> [u32; LANES] {
        (copies * self.size + self.first + values.min(self.size - 1)).to_array()
    }

    #[inline(always)]
    fn of(self, value: u32) -> u32 {
        self.at(0, value)
    }
}

/// The pieces in view: the active one and the previews.
const WINDOW: usize = PREVIEWS + 1;

const COLUMN_HEIGHT: Feature = Feature { first: 0, size: 20, copies: 10 };
/// The two steps between three neighbouring columns, each from -3 to 3.
const SLOPE: Feature = COLUMN_HEIGHT.then(49, 8);
const TOP_HOLE: Feature = SLOPE.then(49, 10);
const ROWS_WITH_HOLES: Feature = TOP_HOLE.then(16, 1);
const ROWS_WITH_EXTRA_GAPS: Feature = ROWS_WITH_HOLES.then(10, 1);
const GAPS: Feature = ROWS_WITH_EXTRA_GAPS.then(14, 1);
const COVERING_ROWS: Feature = GAPS.then(16, 1);
const ROW_TRANSITIONS: Feature = COVERING_ROWS.then(20, 1);
const MAX_HEIGHT: Feature = ROW_TRANSITIONS.then(24, 1);
const SPAWN_AREA_HEIGHT: Feature = MAX_HEIGHT.then(22, 1);
/// For the lowest column: the number of rows that an I would clear there.
const DEEPEST_WELL: Feature = SPAWN_AREA_HEIGHT.then(7, 10);
/// A T-spin double slot, with and without an overhang, by the other empty cells in its two rows.
const DOUBLE_SLOT: Feature = DEEPEST_WELL.then(17, 2);
const TRIPLE_SLOT: Feature = DOUBLE_SLOT.then(5, 2);
/// With and without a back-to-back chain.
const COMBO: Feature = TRIPLE_SLOT.then(8, 2);
const HOLD_PIECE: Feature = COMBO.then(7, 1);
const INSERTED_GARBAGE: Feature = HOLD_PIECE.then(12, 1);
/// 0 for a hidden meter; 1 to 12 by the ready rows on the meter; from 13, for an objective
/// without spins, by the number of solid rows.
const GARBAGE_CONTEXT: Feature = INSERTED_GARBAGE.then(32, 1);
const UPCOMING: Feature = GARBAGE_CONTEXT.then(8, 2);
/// The distance to the nearest T and the nearest I, for each number of previews left.
const NEAREST: Feature = UPCOMING.then(WINDOW as u32 + 1, 2 * WINDOW as u32);

pub const INPUTS: usize = NEAREST.end() as usize;
pub const POSITION_FEATURES: usize = 44;

/// The inputs that describe a queue of which `dealt_count` pieces, at least one, have been dealt.
pub fn encode_queue(queue: &[Piece], dealt_count: usize) -> [u32; 4] {
    let end = queue.len().min(dealt_count + PREVIEWS);
    let (window, upcoming_count) = (&queue[end.saturating_sub(WINDOW)..end], end - dealt_count);
    let upcoming = |n: usize| queue.get(dealt_count + n).map_or(7, |&piece| piece as u32);
    let nearest = |piece: Piece, copy: usize| {
        let (dealt, upcoming_pieces) = window.split_at(window.len() - upcoming_count);
        let next = upcoming_pieces.iter().position(|&other| other == piece);
        let previous =
            || dealt.iter().rev().position(|&other| other == piece).map(|n| n + upcoming_count);
        NEAREST.at(copy * WINDOW + upcoming_count, next.or_else(previous).unwrap_or(WINDOW) as u32)
    };
    let (first, second) = (UPCOMING.at(0, upcoming(0)), UPCOMING.at(1, upcoming(1)));
    [first, second, nearest(Piece::T, 0), nearest(Piece::I, 1)]
}

#[inline(always)]
fn lowest_row(rows: u32) -> u32 {
    FLOOR.checked_shr(rows.leading_zeros()).unwrap_or(0)
}

/// 0 if there is no slot. Otherwise by the cells that the lowest still lacks in its two rows.
#[inline(always)]
fn encode_double_slot<S: Simd>(stack: &Stack<S>, slots: u32) -> u32 {
    if slots == 0 {
        return 0;
    }
    let row = lowest_row(slots);
    1 + 4 * (stack.count_empty_cells(row << 1) - 1).min(3)
        + (stack.count_empty_cells(row) - 3).min(3)
}

/// 0 if there is no slot. Otherwise by the rows that the lowest would clear.
#[inline(always)]
fn encode_triple_slot<S: Simd>(stack: &Stack<S>, slots: u32) -> u32 {
    if slots == 0 {
        return 0;
    }
    let row = lowest_row(slots);
    let ends = (stack.nearly_full_rows & (row << 1 | row >> 1)).count_ones();
    1 + ends + u32::from(stack.count_empty_cells(row) == 2)
}

/// The inputs that describe `position`.
pub fn encode_position(position: &Position) -> [u32; POSITION_FEATURES] {
    vectorized!(simd => encode_position_with(simd, position))
}

#[inline(always)]
pub(super) fn encode_position_with<S: Simd>(
    simd: S,
    position: &Position,
) -> [u32; POSITION_FEATURES] {
    let floor = position.solid_rows.leading_ones().min(31);
    let stack = Stack::new(simd, &position.well, floor);
    let Stack { filled, walls, heights, holes, nearly_full_rows, .. } = stack;
    let columns = Lanes::load_array(simd, std::array::from_fn(|lane| (lane as u32 + 15) % 16));
    let steps = ((right_of(heights) + 3).max(heights) - heights).min(6);
    let slopes = (steps << 3) - steps + right_of(steps);

    let max_height = heights.reduce_max();
    let spawn_area_height =
        (columns - 3).simd_lt(4).select(heights, Lanes::splat(simd, 0)).reduce_max();
    let base_height = floor + u32::from(position.inserted_garbage());
    let deepest_well = (heights << 4 | columns | walls).reduce_min();
    let well_rows = nearly_full_rows.checked_shl(deepest_well >> 4).unwrap_or(0).leading_ones();
    // Every row up to the peak has two edges at least, counting those at the walls.
    let occupied_rows = !u32::MAX.checked_shr(max_height).unwrap_or(0);
    let edges = ((!filled ^ left_of(!filled)) & occupied_rows).count_ones().reduce_sum();
    let rows_with_holes = any_column(holes);
    let (doubles, triples) = (stack.double_slots(), stack.triple_slots());

    let mut inputs = [0; POSITION_FEATURES];
    inputs[..10].copy_from_slice(&COLUMN_HEIGHT.in_columns(columns, heights)[1..11]);
    inputs[10..20].copy_from_slice(&TOP_HOLE.in_columns(columns, stack.hole_kinds())[1..11]);
    inputs[20..28].copy_from_slice(&SLOPE.in_columns(columns, slopes)[1..9]);
    inputs[28..].copy_from_slice(&[
        ROWS_WITH_HOLES.of(rows_with_holes.count_ones()),
        ROWS_WITH_EXTRA_GAPS.of((rows_with_holes & !nearly_full_rows).count_ones()),
        GAPS.of((holes & !(holes << 1)).count_ones().reduce_sum()),
        COVERING_ROWS.of(any_column(stack.covers()).count_ones()),
        ROW_TRANSITIONS.of(edges.saturating_sub(2 * max_height) / 2),
        MAX_HEIGHT.of(max_height + base_height),
        SPAWN_AREA_HEIGHT.of(spawn_area_height + base_height),
        DEEPEST_WELL.at(deepest_well as usize & 15, well_rows),
        DOUBLE_SLOT.at(0, encode_double_slot(&stack, doubles[0])),
        DOUBLE_SLOT.at(1, encode_double_slot(&stack, doubles[1])),
        TRIPLE_SLOT.at(0, encode_triple_slot(&stack, triples[0])),
        TRIPLE_SLOT.at(1, encode_triple_slot(&stack, triples[1])),
        COMBO.at(usize::from(position.chains.back_to_back > 0), position.chains.streak),
        HOLD_PIECE.of(position.hold_piece as u32),
        INSERTED_GARBAGE.of(position.inserted_garbage().into()),
        GARBAGE_CONTEXT.of(match position.meter {
            _ if !position.objective.rewards_spins() => 13 + floor,
            Some(meter) => 1 + u32::from(meter.ready).min(11),
            None => 0,
        }),
    ]);
    inputs
}
