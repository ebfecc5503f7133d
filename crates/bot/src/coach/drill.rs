//! Generates positions that are known to have a solution.

use super::position::build_position;
use super::{Goal, Puzzle, SolveResult};
use crate::{MoveRules, Well, placements};
use serde::Serialize;
use windfall_core::fruit::{Board, Lock, Piece, Placed, Queue, Tile};
use windfall_core::grid::{CellSet, Point, WIDTH};
use windfall_core::random::Random;
use windfall_core::{Named, Position};
use windfall_search::spin::{MAX_PIECES, SpinSearch};

/// The slots that a T spins into, top row first. The rows marked `=` are full outside the picture.
const DOUBLE_SLOT: &[&str] = &["#..", "...=", "#.#="];
const TRIPLE_SLOT: &[&str] = &["##..", "#...", "#.##=", "#..#=", "#.##="];
/// A queue that needs more solver steps than this is skipped.
const STEP_BUDGET: u64 = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Drill {
    pub goal: Goal,
    /// How many more pieces may be placed.
    pub pieces: u8,
    pub is_solved: bool,
}

impl Drill {
    pub fn generate(goal: Goal, random: &mut Random) -> (Self, Position) {
        loop {
            let candidate = match goal.spin_lines() {
                Some(lines) => generate_spin_drill(lines, random),
                None => generate_perfect_clear_drill(random),
            };
            if let Some((board, queue, pieces)) = candidate {
                return (
                    Self { goal, pieces: pieces as u8, is_solved: false },
                    build_position(&board, &queue, None),
                );
            }
        }
    }

    /// Returns `None` at the lock after the solving one. A missed drill stays, so it can be
    /// retried.
    pub fn apply_lock(self, lock: &Lock) -> Option<Self> {
        let is_solved = self.pieces > 0 && self.goal.is_met_by(lock);
        (!self.is_solved).then_some(Self {
            pieces: self.pieces.saturating_sub(1),
            is_solved,
            ..self
        })
    }
}

/// A board, its queue, and how many pieces its solution takes.
type Candidate = (Board, Vec<Piece>, usize);

/// A four-line clear from real bags, stopped three to five pieces before its end.
fn generate_perfect_clear_drill(random: &mut Random) -> Option<Candidate> {
    let mut queue = Queue::new(Vec::new(), random.below(u32::MAX).into()).peek(11);
    let SolveResult::Solved(solution) =
        Puzzle::new(Well::default(), queue.clone(), 4).solve(STEP_BUDGET)
    else {
        return None;
    };
    let left = 3 + random.below(3) as usize;
    let mut board = Board::default();
    for placement in &solution.get(..10)?[..10 - left] {
        let Placed { piece, .. } = placement.placed;
        placement.placed.cells().into_iter().for_each(|at| board.put(at, Tile::Fruit(piece)));
        queue.remove(usize::from(queue[0] != piece));
        if !board.full_rows().is_empty() {
            return None;
        }
    }
    Some((board, queue, left))
}

/// A finished slot in an uneven stack, with one or two pieces removed from its top.
fn generate_spin_drill(lines: u8, random: &mut Random) -> Option<Candidate> {
    let mut cells =
        generate_stack_with_slot(if lines == 2 { DOUBLE_SLOT } else { TRIPLE_SLOT }, random);
    let mut queue = vec![Piece::T];
    for _ in 0..1 + random.below(MAX_PIECES as u32 - 1) {
        let mut others = Piece::ALL.to_vec();
        others.retain(|piece| !queue.contains(piece));
        let piece = *random.pick(&others);
        let taken = pick_removable_piece(piece, &cells, random)?.cells();
        cells.retain(|at| !taken.contains(at));
        queue.insert(0, piece);
    }
    let well: Well = cells.into_iter().collect();
    // The extra piece only allows the T to be swapped out of the hold.
    let available = [&queue[..], &[Piece::O]].concat();
    let solution = SpinSearch { lines, rules: MoveRules::QUARTER_TURNS }.find(
        &well,
        &available,
        queue.len(),
    )?;
    let count = queue.len();
    let is_exact = solution.len() == count
        && solution[..count - 1].iter().all(|step| queue.contains(&step.placed.piece));
    let board = well.to_board();
    (is_exact && is_connected_to_floor(&board)).then_some((board, queue, count))
}

/// Whether every cell is connected to the floor.
fn is_connected_to_floor(board: &Board) -> bool {
    let (cells, mut connected) = (board.cells(), CellSet::default());
    for &(at, _) in cells.iter().filter(|(at, _)| at.1 == 0) {
        board.group(at, &mut connected, |_| true);
    }
    cells.iter().all(|&(at, _)| connected.contains(at))
}

fn generate_stack_with_slot(slot: &[&str], random: &mut Random) -> Vec<Point> {
    let (width, base) = (slot[0].len() as i8, random.below(3) as i8);
    let full_rows = slot.iter().filter(|row| row.ends_with('=')).count() as i8;
    let left = random.below((WIDTH - width + 1) as u32) as i8;
    let (is_mirrored, hole) = (random.below(2) == 1, random.below(WIDTH as u32) as i8);
    let mut cells = Vec::new();
    let mut rise = random.below(3) as i8;
    for x in 0..WIDTH {
        rise = (rise + *random.pick(&[-1, 0, 0, 1])).clamp(i8::from(x == left - 1), 2);
        let is_filled = |y: i8| match y - base {
            ..0 => x != hole,
            y if (left..left + width).contains(&x) => {
                let row = slot.iter().rev().nth(y as usize);
                row.is_some_and(|row| row.as_bytes()[(x - left) as usize] == b'#')
            }
            y => y < full_rows + rise,
        };
        let column = if is_mirrored { WIDTH - 1 - x } else { x };
        cells.extend((0..base + full_rows + 2).filter(|&y| is_filled(y)).map(|y| Point(column, y)));
    }
    cells
}

/// Four of `cells` that `piece` could have been the last to fill.
fn pick_removable_piece(piece: Piece, cells: &[Point], random: &mut Random) -> Option<Placed> {
    let mut candidates = Vec::new();
    for (&at, rotation) in cells.iter().flat_map(|at| (0..4).map(move |rotation| (at, rotation))) {
        let placed = Placed { piece, rotation, at };
        let own = placed.cells();
        let is_on_top = |at: &Point| {
            !cells.iter().any(|other| other.0 == at.0 && other.1 > at.1 && !own.contains(other))
        };
        if own.iter().all(|at| cells.contains(at)) && own.iter().all(is_on_top) {
            candidates.push(placed);
        }
    }
    random.shuffle(&mut candidates);
    candidates.into_iter().find(|&placed| {
        let well: Well = cells.iter().copied().filter(|at| !placed.cells().contains(at)).collect();
        placements(&well, piece, MoveRules::QUARTER_TURNS)
            .to_vec()
            .iter()
            .any(|found| found.placed == placed)
    })
}
