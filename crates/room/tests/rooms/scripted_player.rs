//! A greedy player that presses buttons at a fixed rate. The server's tests use it too.

use std::collections::VecDeque;
use windfall_core::fruit::{Board, Placed, Tile};
use windfall_core::grid::{Point, WIDTH};
use windfall_core::{Action, Button, Engine, Rotation};
use windfall_room::{Client, Millis};

const PRESS_DURATION: Millis = 30;

pub struct ScriptedPlayer {
    piece_interval: Millis,
    /// While the stack is low, clears of fewer lines are avoided. With 1, it sends little garbage,
    /// so that the round lasts.
    pub min_lines: usize,
    plan: VecDeque<(Millis, Action)>,
    next_piece_time: Millis,
}

/// Rates the board after `placed` locks. Lower is better.
fn compute_cost(board: &Board, placed: Placed, min_lines: usize) -> i32 {
    let mut board = board.clone();
    placed.cells().into_iter().for_each(|at| board.put(at, Tile::Garbage));
    let lines = board.full_rows().len();
    let keeps_well_open = min_lines > 1 && board.height() < 12;
    let (mut holes, mut heights) = (0, Vec::new());
    for x in 0..WIDTH {
        let is_filled = |y: &i8| board.get(Point(x, *y)).is_some();
        let height = (0..board.height()).rfind(is_filled).map_or(0, |y| y + 1);
        holes += i32::from(height) - (0..height).filter(is_filled).count() as i32;
        heights.push(i32::from(height));
    }
    let stack = &heights[..WIDTH as usize - usize::from(keeps_well_open)];
    let bumpiness: i32 = stack.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum();
    let side = |x: usize| stack.get(x).copied().unwrap_or(99);
    let depth = |x: usize| (side(x.wrapping_sub(1)).min(side(x + 1)) - stack[x]).max(0);
    let wells: i32 = (0..stack.len()).map(|x| depth(x) * depth(x)).sum();
    let blocks_well = keeps_well_open && placed.cells().iter().any(|at| at.0 == WIDTH - 1);
    let reward = match lines {
        _ if blocks_well && lines < min_lines => -60,
        2.. if min_lines == 1 => 0,
        _ => 8 * lines as i32 * lines as i32,
    };
    24 * holes
        + 2 * bumpiness
        + wells
        + placed.cells().iter().map(|at| 2 * i32::from(at.1)).sum::<i32>()
        - reward
}

/// Returns the button presses for the active piece's cheapest placement.
pub fn plan_buttons(engine: &Engine, min_lines: usize) -> Option<Vec<Button>> {
    let fruit = engine.fruit().filter(|_| !engine.is_over())?;
    let (board, active) = (fruit.board(), fruit.active()?);
    let ruleset = engine.ruleset();
    let mut best = (i32::MAX, None, 0);
    let rotations = [
        (Rotation::Cw, Button::RotateCw),
        (Rotation::Ccw, Button::RotateCcw),
        (Rotation::Half, Button::Rotate180),
    ];
    let rotated = rotations.map(|(rotation, button)| {
        Some((
            board.rotate(active, rotation, ruleset.rotation_system, ruleset.spin_rule)?.placed,
            Some(button),
        ))
    });
    for (start, rotation) in [(active, None)].into_iter().chain(rotated.into_iter().flatten()) {
        for direction in [-1, 1] {
            let shifts = (i8::from(direction > 0)..).map(|steps| steps * direction);
            for dx in shifts.take_while(|&dx| board.fits(start.moved(dx, 0))) {
                let cost = compute_cost(board, board.landing(start.moved(dx, 0)), min_lines);
                if cost < best.0 {
                    best = (cost, rotation, dx);
                }
            }
        }
    }
    let (_, rotation, dx) = best;
    let shift = if dx < 0 { Button::Left } else { Button::Right };
    let shifts = std::iter::repeat_n(shift, dx.unsigned_abs().into());
    Some(rotation.into_iter().chain(shifts).chain([Button::HardDrop]).collect())
}

impl ScriptedPlayer {
    /// `first_piece_time` staggers players, who would otherwise press simultaneously.
    pub fn new(piece_interval: Millis, first_piece_time: Millis) -> Self {
        Self {
            piece_interval,
            min_lines: 2,
            plan: VecDeque::new(),
            next_piece_time: first_piece_time,
        }
    }

    pub fn next_event_time(&self) -> Millis {
        self.plan.front().map_or(self.next_piece_time, |&(time, _)| time)
    }

    /// Applies the actions that are due by `now`.
    pub fn play(&mut self, client: &mut Client, now: Millis) {
        if self.plan.is_empty() && now >= self.next_piece_time {
            self.next_piece_time +=
                ((now - self.next_piece_time) / self.piece_interval + 1) * self.piece_interval;
            let has_started = client.start_time().is_some_and(|time| time <= now as i64);
            let engine = client.engine().filter(|_| has_started);
            let buttons = engine.and_then(|engine| plan_buttons(engine, self.min_lines));
            let buttons = buttons.unwrap_or_default();
            let gap = self.piece_interval / buttons.len().max(1) as Millis;
            for (time, button) in (now..).step_by(gap.max(1) as usize).zip(buttons) {
                let release_time = time + PRESS_DURATION.min(gap / 2);
                self.plan.extend([
                    (time, Action::Press(button)),
                    (release_time, Action::Release(button)),
                ]);
            }
        }
        while let Some(&(_, action)) = self.plan.front().filter(|&&(time, _)| time <= now) {
            self.plan.pop_front();
            client.apply_action(action, now);
        }
    }
}
