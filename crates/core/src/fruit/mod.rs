//! Fruit: the seven tetrominoes, solo and in Versus.

mod board;
mod falling;
mod garbage;
mod piece;
mod queue;
mod rotation;
mod score;
mod view;

pub use board::{Board, Tile};
pub use falling::{LOCK_DELAY, MAX_LOCK_RESETS, gravity};
pub use garbage::{
    Attack, AttackTable, GARBAGE_DELAY, GarbageQueue, GarbageRule, MAX_GARBAGE_PER_LOCK,
    create_garbage_row,
};
pub use piece::{Piece, Placed};
pub use queue::Queue;
pub use rotation::{CORNERS, Rotated, RotationSystem, SpinRule};
pub use score::{Chains, Clear, Lock, LockScore, Spin};

use crate::error::check_range;
use crate::grid::{HEIGHT, Point, WELL_HEIGHT, WIDTH, bounds};
use crate::playfield::{CommonState, InputBuffer, Playfield};
use crate::render::RenderState;
use crate::{
    ActiveSetup, Cue, EndReason, Error, ErrorKind, Event, Family, Leveling, Position, Rotation,
    State, Time, TopOut,
};
use falling::Falling;
use serde::{Deserialize, Serialize};

const LINES_PER_LEVEL: u32 = 10;
const TIME_PER_LEVEL: Time = 30_000;
/// Far above any real round. It bounds the memory that a crafted replay can use.
const MAX_PENDING_ATTACKS: usize = 500;

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Phase {
    Falling(Falling),
    Clearing { until: Time, before: Board },
    Ended,
}

/// The board and pieces of a Fruit game. See [`crate::Engine::fruit`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fruit {
    start_level: u32,
    board: Board,
    phase: Phase,
    queue: Queue,
    held: Option<Piece>,
    can_hold: bool,
    pub(crate) chains: Chains,
    garbage: GarbageQueue,
}

impl Fruit {
    pub(crate) fn new(
        start_level: u8,
        position: &Position,
        seed: u64,
        common: &mut CommonState,
    ) -> Result<Self, Error> {
        let mut fruit = Self {
            start_level: start_level.into(),
            board: Board::parse(&position.board)?,
            phase: Phase::Ended,
            queue: Queue::new(Piece::parse_queue("position.queue", &position.queue)?, seed),
            held: position.hold,
            can_hold: true,
            chains: Chains::default(),
            garbage: GarbageQueue::new(seed),
        };
        match position.active {
            None => fruit.spawn_next(common),
            Some(ActiveSetup::Fruit { piece, rotation, x, y }) => {
                check_range("position.active.rotation", rotation.into(), 0, 3)?;
                check_range("position.active.x", x.into(), 0, i32::from(WIDTH) - 1)?;
                check_range("position.active.y", y.into(), 0, i32::from(HEIGHT) - 1)?;
                let placed = Placed::with_corner(piece, rotation, Point(x, y));
                if !fruit.board.fits(placed) {
                    return Err(ErrorKind::ActiveBlocked.into());
                }
                fruit.phase = Phase::Falling(Falling::new(placed, 0));
                common.start_das_cut();
                fruit.update_timers(common);
            }
            Some(ActiveSetup::Dice { .. }) => {
                return Err(ErrorKind::WrongFamily {
                    field: "position.active.dice".into(),
                    family: Family::Fruit,
                }
                .into());
            }
        }
        Ok(fruit)
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn active(&self) -> Option<Placed> {
        if let Phase::Falling(falling) = &self.phase { Some(falling.placed) } else { None }
    }

    pub fn held(&self) -> Option<Piece> {
        self.held
    }

    pub fn can_hold(&self) -> bool {
        self.can_hold
    }

    pub fn previews(&self) -> &[Piece] {
        self.queue.previews()
    }

    /// The upcoming pieces, including those beyond the previews.
    pub fn queue(&self) -> &Queue {
        &self.queue
    }

    pub fn chains(&self) -> Chains {
        self.chains
    }

    pub fn garbage(&self) -> &GarbageQueue {
        &self.garbage
    }

    pub(crate) fn gravity(&self, common: &CommonState) -> Time {
        common.ruleset.fixed_gravity.unwrap_or_else(|| gravity(self.level(common)))
    }

    fn spawn_next(&mut self, common: &mut CommonState) {
        let inputs = common.take_spawn_inputs();
        let mut piece = self.queue.deal();
        self.can_hold = true;
        if inputs.hold {
            piece = self.swap(piece, common);
        }
        self.spawn(piece, inputs, common);
    }

    fn swap(&mut self, piece: Piece, common: &mut CommonState) -> Piece {
        self.can_hold = false;
        common.emit_cue(Cue::Hold);
        self.held.replace(piece).unwrap_or_else(|| self.queue.deal())
    }

    fn spawn(&mut self, piece: Piece, inputs: InputBuffer, common: &mut CommonState) {
        if self.board.entry(piece).is_none() {
            self.top_out(common);
        }
        let Some(placed) = self.board.entry(piece) else { return };
        self.phase = Phase::Falling(Falling::new(placed, common.now));
        common.start_das_cut();
        if let Some(rotation) = inputs.rotation() {
            self.rotate(rotation, common);
        }
        self.update_timers(common);
    }

    fn top_out(&mut self, common: &mut CommonState) {
        if common.ruleset.top_out == TopOut::ClearBoard {
            self.board = Board::default();
            common.emit_cue(Cue::Wipe);
        } else {
            self.end(EndReason::ToppedOut, common);
        }
    }

    fn end(&mut self, reason: EndReason, common: &mut CommonState) {
        self.phase = Phase::Ended;
        common.end_reason = Some(reason);
    }

    fn lock(&mut self, placed: Placed, spin: Spin, common: &mut CommonState) {
        for at in placed.cells() {
            self.board.put(at, Tile::Fruit(placed.piece));
        }
        let rows = self.board.full_rows();
        let has_delay = !rows.is_empty() && common.ruleset.clear_delay > 0;
        let before = has_delay.then(|| self.board.clone());
        let lock = self.clear_rows(placed, spin, rows, common);
        let (cleared, level) = (lock.lines > 0, self.level(common));
        common.tally.add_lock(&lock);
        common.events.push(Event::Lock(lock));
        common.emit_cue(Cue::Lock);
        if self.level(common) > level {
            common.emit_cue(Cue::Level);
        }

        if common.ruleset.line_goal.is_some_and(|goal| common.tally.lines >= goal) {
            self.end(EndReason::GoalReached, common);
        } else if !cleared
            && (placed.lowest_row() >= WELL_HEIGHT || !self.insert_ready_garbage(common))
        {
            self.top_out(common);
        }
        match before {
            _ if common.end_reason.is_some() => {}
            Some(before) => {
                self.phase =
                    Phase::Clearing { until: common.now + common.ruleset.clear_delay, before };
                self.can_hold = true;
            }
            None => self.spawn_next(common),
        }
    }

    fn clear_rows(
        &mut self,
        placed: Placed,
        spin: Spin,
        rows: Vec<i8>,
        common: &CommonState,
    ) -> Lock {
        let fruit_points = self.board.fruit_points(&rows);
        for &y in rows.iter().rev() {
            self.board.remove_row(y);
        }
        let clear = Clear { lines: rows.len() as u8, spin, perfect: self.board.height() == 0 };
        let before = self.chains;
        self.chains = clear.extend(before);
        Lock {
            lines: clear.lines,
            spin,
            perfect_clear: clear.perfect,
            score: clear.score(before, fruit_points, self.level(common)),
            piece: placed.piece,
            cells: placed.cells().into(),
            rows,
            back_to_back: self.chains.back_to_back,
            streak: self.chains.streak,
            attack: self.garbage.cancel(common.ruleset.attack.rows(clear, before)),
        }
    }

    fn insert_ready_garbage(&mut self, common: &mut CommonState) -> bool {
        let before = self.garbage.inserted;
        let fits = self.garbage.insert_ready(common.now, &mut self.board);
        if self.garbage.inserted > before {
            common.emit_cue(Cue::Penalty);
        }
        fits
    }

    /// Returns false if the ruleset has no garbage, or `row_count` is 0.
    pub(crate) fn receive_garbage(&mut self, row_count: u8, common: &mut CommonState) -> bool {
        match (common.ruleset.garbage, &mut self.phase) {
            _ if row_count == 0 => return false,
            (GarbageRule::Queued, _) => {
                self.garbage.enqueue(row_count, common.now);
                common.emit_cue(Cue::Incoming);
                if self.garbage.pending().len() > MAX_PENDING_ATTACKS {
                    self.end(EndReason::ToppedOut, common);
                }
            }
            (GarbageRule::Solid, Phase::Falling(falling)) => {
                self.garbage.insert_solid(row_count, &mut self.board);
                common.emit_cue(Cue::Penalty);
                if self.board.height() <= WELL_HEIGHT && falling.lift_out_of_stack(&self.board) {
                    self.update_timers(common);
                } else {
                    self.end(EndReason::ToppedOut, common);
                }
            }
            _ => return false,
        }
        true
    }

    fn fall(&mut self, max_rows: i8, is_scored: bool, common: &mut CommonState) {
        if let Phase::Falling(falling) = &mut self.phase {
            let rows = falling.fall(max_rows, &self.board, common.now);
            common.tally.add_drop(if is_scored { rows } else { 0 });
        }
    }
}

impl Playfield for Fruit {
    fn next_event_time(&self, common: &CommonState) -> Option<Time> {
        match &self.phase {
            Phase::Falling(falling)
                if common.ruleset.lock_delay.is_none() && falling.is_grounded() =>
            {
                None
            }
            Phase::Falling(falling) => falling.next_event_time(),
            Phase::Clearing { until, .. } => Some(*until),
            Phase::Ended => None,
        }
    }

    fn tick(&mut self, common: &mut CommonState) {
        match &self.phase {
            Phase::Falling(falling) if falling.is_grounded() => {
                common.start_hard_drop_guard();
                self.lock(falling.placed, falling.spin, common);
            }
            Phase::Falling(_) => {
                self.fall(1, common.is_soft_dropping, common);
                self.update_timers(common);
            }
            Phase::Clearing { .. } | Phase::Ended => self.spawn_next(common),
        }
    }

    fn active_column(&self) -> Option<i8> {
        let (min, max) = bounds(self.active()?.cells());
        Some((min.0 + max.0) / 2)
    }

    fn shift(&mut self, dx: i8, common: &mut CommonState) -> bool {
        let Phase::Falling(falling) = &mut self.phase else { return false };
        let moved = falling.shift(dx, &self.board, common);
        if moved {
            common.emit_cue(Cue::Shift);
            self.update_timers(common);
        }
        moved
    }

    fn rotate(&mut self, rotation: Rotation, common: &mut CommonState) {
        let Phase::Falling(falling) = &mut self.phase else { return };
        if falling.rotate(rotation, &self.board, common) {
            common.start_das_cut();
            common.emit_cue(Cue::Turn);
            self.update_timers(common);
        }
    }

    fn hold(&mut self, common: &mut CommonState) {
        if let Some(placed) = self.active().filter(|_| self.can_hold) {
            let piece = self.swap(placed.piece, common);
            self.spawn(piece, common.held_inputs(), common);
        }
    }

    fn move_down(&mut self, common: &mut CommonState) {
        self.fall(1, true, common);
        self.update_timers(common);
    }

    fn hard_drop(&mut self, common: &mut CommonState) {
        let Phase::Falling(falling) = &mut self.phase else { return };
        common.tally.add_drop(2 * falling.fall(HEIGHT, &self.board, common.now));
        common.emit_cue(Cue::HardDrop);
        let (placed, spin) = (falling.placed, falling.spin);
        self.lock(placed, spin, common);
    }

    fn update_timers(&mut self, common: &mut CommonState) {
        let gravity = self.gravity(common);
        let is_falling = common.ruleset.has_gravity || common.is_soft_dropping;
        let fall_interval = is_falling.then(|| common.fall_interval(gravity));
        if fall_interval == Some(0) {
            self.fall(HEIGHT, common.apply_assist(gravity) > 0, common);
        }
        if let Phase::Falling(falling) = &mut self.phase {
            falling.set_timer(&self.board, fall_interval, common);
        }
    }

    fn level(&self, common: &CommonState) -> u32 {
        match common.ruleset.leveling {
            Leveling::None => 1,
            Leveling::Lines => self.start_level + common.tally.lines / LINES_PER_LEVEL,
            Leveling::Time => 1 + common.now / TIME_PER_LEVEL,
        }
    }

    fn write_state(&self, state: &mut State) {
        self.fill_state(state);
    }

    fn render(&self, target: &mut RenderState) {
        self.fill_render_state(target);
    }
}
