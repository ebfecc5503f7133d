//! Resolves a [`Query`] to a list of placements, and tracks the player's progress through it.

use super::drill::Drill;
use super::simulation::{PlacementInputs, simulate_placements};
use super::{Advice, Goal, Puzzle, SolveResult, UnsolvableReason, has_solid_garbage};
use crate::{MoveRules, Placement, View, Well, best_move};
use serde::Serialize;
use windfall_core::fruit::{Fruit, Piece};
use windfall_core::{Engine, Named, PREVIEWS};
use windfall_search::spin::SpinSearch;

/// A perfect clear is sought within this many lines.
const MAX_LINES: i8 = 4;
/// As many as four empty rows can use, with one more for the hold.
const LOOKAHEAD_PIECES: usize = 11;
/// Tens of milliseconds in a browser. The pieces in view take a small part of it.
const STEP_BUDGET: u64 = 400_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Query {
    /// The bot's move.
    Hint,
    /// A perfect clear with the pieces in view, or the T-spin of a drill.
    Solve,
    /// The same, but it may look past the previews.
    SolveAhead,
}

impl Named for Query {
    const ALL: &'static [Self] = &[Self::Hint, Self::Solve, Self::SolveAhead];
    const NAMES: &'static [&'static str] = &["hint", "solve", "solveAhead"];

    fn index(self) -> usize {
        self as usize
    }
}

pub(super) struct Plan {
    goal: Option<Goal>,
    /// The board before the first placement.
    well: Well,
    placements: Vec<Placement>,
    step_index: usize,
}

/// The active piece, the held one, and `preview_count` upcoming pieces.
fn list_available_pieces(fruit: &Fruit, preview_count: usize) -> Vec<Piece> {
    let upcoming = fruit.queue().peek(preview_count).into_iter().take(preview_count);
    fruit
        .active()
        .map(|placed| placed.piece)
        .into_iter()
        .chain(fruit.held())
        .chain(upcoming)
        .collect()
}

fn unsolvable(reason: UnsolvableReason) -> Advice {
    Advice::Unsolvable { reason }
}

fn solve_perfect_clear(fruit: &Fruit, preview_count: usize) -> Result<Vec<Placement>, Advice> {
    // Rows that were painted full clear with the first lock, and do not count towards `MAX_LINES`.
    // Until then the highest one supports the first piece, so the solver gets only that one.
    let mut well = Well::from(fruit.board());
    let full_rows = well.full_rows();
    let lower_full_rows = full_rows & full_rows.wrapping_sub(1);
    let removed_row_count = lower_full_rows.count_ones() as i8;
    well.remove_rows(lower_full_rows);
    let row_limit = MAX_LINES + i8::from(full_rows != 0);
    let from = fruit.active().map(|placed| placed.moved(0, -removed_row_count));
    let from = from.filter(|&placed| well.to_board().fits(placed));
    let puzzle = Puzzle::new(well, list_available_pieces(fruit, preview_count), row_limit);
    let mut puzzle = Puzzle { can_hold: fruit.can_hold(), from, ..puzzle };
    match puzzle.min_piece_count() {
        _ if has_solid_garbage(fruit.board()) => {
            return Err(unsolvable(UnsolvableReason::SolidGarbage));
        }
        _ if fruit.board().height() - removed_row_count > row_limit => {
            return Err(unsolvable(UnsolvableReason::TooTall));
        }
        None => return Err(unsolvable(UnsolvableReason::CellCount)),
        Some(count) if count > puzzle.queue.len() => {
            return Err(unsolvable(UnsolvableReason::TooFewPieces));
        }
        Some(_) => {}
    }
    let mut found = puzzle.solve(STEP_BUDGET);
    if found == SolveResult::Unsolvable {
        puzzle.half_turns = true;
        found = puzzle.solve(STEP_BUDGET);
    }
    // A clear takes at most the cells that are left under the last line.
    let max_pieces =
        ((row_limit + removed_row_count) as usize * 10 - fruit.board().cells().len()) / 4;
    match found {
        SolveResult::Solved(mut placements) => {
            placements[0].placed = placements[0].placed.moved(0, removed_row_count);
            Ok(placements)
        }
        SolveResult::Unsolvable if puzzle.queue.len() > max_pieces => {
            Err(unsolvable(UnsolvableReason::NoSolution))
        }
        SolveResult::Unsolvable => Err(unsolvable(UnsolvableReason::NoSolutionInView)),
        SolveResult::LimitReached => Err(Advice::LimitReached),
    }
}

impl Plan {
    /// A plan that was verified on a copy of `engine`, or the advice that explains why there is
    /// none.
    pub fn new(engine: &Engine, query: Query, drill: Option<Drill>) -> Result<Self, Advice> {
        let (view, fruit) = View::of(engine).zip(engine.fruit()).ok_or(Advice::ToppedOut)?;
        let spin = drill.and_then(|drill| Some((drill, drill.goal.spin_lines()?)));
        let (goal, placements) = match (query, spin) {
            (Query::Hint, _) => {
                // The bot's own best move need not solve a drill.
                let solution = drill.and_then(|_| Self::new(engine, Query::Solve, drill).ok());
                let first = solution.and_then(|plan| plan.placements.first().copied());
                (None, vec![first.unwrap_or_else(|| best_move(&view).placement)])
            }
            (_, Some((Drill { goal, pieces, .. }, lines))) => {
                let found =
                    [MoveRules::QUARTER_TURNS, MoveRules::GAME].into_iter().find_map(|rules| {
                        SpinSearch { lines, rules }.find(
                            &view.well,
                            &list_available_pieces(fruit, PREVIEWS),
                            pieces.into(),
                        )
                    });
                (Some(goal), found.ok_or(unsolvable(UnsolvableReason::NoSpin))?)
            }
            (Query::Solve, None) => {
                (Some(Goal::PerfectClear), solve_perfect_clear(fruit, PREVIEWS)?)
            }
            (Query::SolveAhead, None) => {
                (Some(Goal::PerfectClear), solve_perfect_clear(fruit, LOOKAHEAD_PIECES)?)
            }
        };
        let plan = Self { goal, well: view.well, placements, step_index: 0 };
        // A solution that fails verification does not prove the position unsolvable.
        if plan.is_playable_from(engine, 0) { Ok(plan) } else { Err(Advice::LimitReached) }
    }

    pub fn goal(&self) -> Option<Goal> {
        self.goal
    }

    fn is_playable_from(&self, engine: &Engine, step: usize) -> bool {
        let lock = simulate_placements(engine, &self.placements[step..]);
        lock.is_some_and(|lock| self.goal.is_none_or(|goal| goal.is_met_by(&lock)))
    }

    /// Moves to the step that the game is at. False if the game has left the plan.
    pub fn sync_step(&mut self, engine: &Engine) -> bool {
        let (now, mut well) = (engine.fruit().map(|fruit| Well::from(fruit.board())), self.well);
        for (step, placement) in self.placements.iter().enumerate() {
            if Some(well) == now && self.is_playable_from(engine, step) {
                self.step_index = step;
                return true;
            }
            well.lock(placement.placed);
        }
        false
    }

    /// The inputs of the current step, from the active piece's position.
    pub fn find_inputs(&self, engine: &Engine) -> Option<PlacementInputs> {
        PlacementInputs::find(engine, self.placements[self.step_index])
    }

    pub fn describe_step(&self, engine: &Engine) -> Advice {
        let placed = self.placements[self.step_index].placed;
        Advice::Step {
            goal: self.goal,
            number: self.step_index as u32 + 1,
            count: self.placements.len() as u32,
            piece: placed.piece,
            cells: placed.cells().into(),
            keys: self.find_inputs(engine).map(|inputs| inputs.keys()).unwrap_or_default(),
        }
    }
}
