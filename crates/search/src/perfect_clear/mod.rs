//! The perfect-clear solver. It tiles the empty cells with pieces, then searches for an order
//! in which they can be played. It reports `Unsolvable` only after every tiling and order fails.

mod order;
mod tiles;
mod tiling;

use crate::{Placement, Well};
use order::OrderSearch;
use tiles::{Cells, cells_in_rows, columns};
use tiling::TilingSearch;
use windfall_core::fruit::{Piece, Placed};
use windfall_core::{Engine, Error, Mode, Named, Options, Position};

/// The maximum for [`Puzzle::rows`].
pub const MAX_ROWS: i8 = 6;
/// The number of pieces that fill [`MAX_ROWS`] rows.
const MAX_PIECES: usize = 15;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SolveResult<T> {
    Solved(T),
    Unsolvable,
    /// The step budget ran out, so a solution may exist.
    LimitReached,
}

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub well: Well,
    /// The active piece, the held one if there is one, then the upcoming ones.
    pub queue: Vec<Piece>,
    /// Only this many rows from the floor may be used, up to [`MAX_ROWS`].
    pub rows: i8,
    pub half_turns: bool,
    /// False if hold was already used for the first piece.
    pub can_hold: bool,
    /// Where the first piece is, if it has spawned.
    pub from: Option<Placed>,
}

impl Puzzle {
    /// With hold and without 180-degree rotations.
    pub fn new(well: Well, queue: Vec<Piece>, rows: i8) -> Self {
        Self { well, queue, rows, half_turns: false, can_hold: true, from: None }
    }

    /// The fewest pieces that could clear the board, if its empty cells divide by four at all.
    pub fn min_piece_count(&self) -> Option<usize> {
        self.list_targets().first().map(|&target| count_pieces(target))
    }

    /// Placements, in order of play, that clear the board in as few lines as can be.
    ///
    /// One step of `step_budget` takes some tens of nanoseconds.
    pub fn solve(&self, step_budget: u64) -> SolveResult<Vec<Placement>> {
        let mut tiling_search =
            TilingSearch::new(OrderSearch::new(self, self.filled()), step_budget);
        for target in self
            .list_targets()
            .into_iter()
            .filter(|&target| count_pieces(target) <= self.queue.len())
        {
            // Hold gives access to one extra piece, so one of `count + 1` pieces stays unused.
            let count = count_pieces(target);
            let available = &self.queue[..self.queue.len().min(count + 1)];
            let unused_indexes = if count < available.len() { 0 } else { count }..=count;
            let is_new = |&unused: &usize| {
                unused == count || !available[unused + 1..].contains(&available[unused])
            };
            for unused in unused_indexes.rev().filter(is_new) {
                let pieces = available.iter().enumerate().filter(|&(index, _)| index != unused);
                match tiling_search.cover(target, pieces.map(|(_, &piece)| piece)) {
                    SolveResult::Unsolvable => {}
                    found => return found,
                }
            }
        }
        SolveResult::Unsolvable
    }

    /// A Practice game that begins with this puzzle's board and queue.
    pub fn engine(&self) -> Result<Engine, Error> {
        let queue = self.queue.iter().map(|piece| piece.name()).collect();
        let position =
            Position { board: self.well.to_board().to_lines(), queue, ..Position::default() };
        Engine::new(
            &Options { mode: Mode::Practice, position: Some(position), ..Options::default() },
            0,
        )
    }

    fn filled(&self) -> Cells {
        let column = |bits: u32| Cells::from(bits.reverse_bits()) % (1 << MAX_ROWS);
        self.well
            .columns()
            .into_iter()
            .rev()
            .fold(0, |cells, bits| cells << MAX_ROWS | column(bits))
    }

    /// The sets of cells whose filling would clear the board, smallest first.
    fn list_targets(&self) -> Vec<Cells> {
        let (height, limit) = (self.well.height(), self.rows.clamp(0, MAX_ROWS));
        if height > limit {
            return Vec::new();
        }
        let filled = self.filled();
        let used = columns(filled).iter().fold(0, |rows, column| rows | column);
        // Nothing can rest above an empty row, but one under a floating stack may stay empty.
        let can_clear =
            |&rows: &u8| rows & used == used && ((rows >> height) + 1).is_power_of_two();
        let targets = (1..1 << limit).filter(can_clear).map(|rows| cells_in_rows(rows) & !filled);
        let mut targets: Vec<_> =
            targets.filter(|&target| target != 0 && target.count_ones() % 4 == 0).collect();
        targets.sort_by_key(|target| target.count_ones());
        targets
    }
}

fn count_pieces(cells: Cells) -> usize {
    cells.count_ones() as usize / 4
}
