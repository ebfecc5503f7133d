//! Dice: pieces that break apart, match and cascade.

mod cluster;
mod die;
mod difficulty;
mod generator;
mod matching;
mod view;

pub use cluster::{Cluster, SPAWN_ROW};
pub use die::Die;
pub use difficulty::{DICE_PER_LEVEL, Difficulty, DifficultySettings};
pub use matching::{Group, Wave};

use crate::grid::{Grid, Point, WELL_HEIGHT, bounds};
use crate::playfield::{CommonState, Playfield};
use crate::render::RenderState;
use crate::{
    ActiveSetup, Cue, EndReason, Error, ErrorKind, Event, Family, Position, Rotation, State, Time,
    TopOut, tally,
};
use generator::PieceGenerator;
use serde::{Deserialize, Serialize};

pub const WAVE_TIME: Time = 350;
/// The first part of a wave, while the matched dice are still shown.
const CLEAR_TIME: Time = 200;
/// Soft drop never locks a die faster than this, so that the rest can still be steered.
const SOFT_LOCK_TIME: Time = 150;

pub type DiceBoard = Grid<Die>;

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Phase {
    /// `whole` is the piece as it was dealt, which is what a hold stores.
    Falling {
        cluster: Cluster,
        whole: Cluster,
        since: Time,
        steps_at: Time,
    },
    Clearing {
        wave: u32,
        until: Time,
        before: DiceBoard,
        matched: Vec<Point>,
    },
    Settling {
        wave: u32,
        until: Time,
    },
    Ended,
}

/// The board and pieces of a Dice game. See [`crate::Engine::dice`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dice {
    difficulty: Difficulty,
    board: DiceBoard,
    phase: Phase,
    generator: PieceGenerator,
    held: Option<Cluster>,
    can_hold: bool,
}

impl Dice {
    pub(crate) fn new(
        difficulty: Difficulty,
        position: &Position,
        seed: u64,
        common: &mut CommonState,
    ) -> Result<Self, Error> {
        let reject = |field: &str| {
            Err(ErrorKind::WrongFamily { field: field.into(), family: Family::Dice }.into())
        };
        if !position.queue.is_empty() {
            return reject("position.queue");
        }
        if position.hold.is_some() {
            return reject("position.hold");
        }
        let (board, generator) =
            (DiceBoard::parse(&position.board)?, PieceGenerator::new(difficulty, seed));
        let mut dice =
            Self { difficulty, board, phase: Phase::Ended, generator, held: None, can_hold: true };
        match &position.active {
            None => dice.spawn_next(common),
            Some(ActiveSetup::Dice { dice: setup }) => {
                dice.spawn(Cluster::from_setup(setup, &dice.board)?, common)
            }
            Some(ActiveSetup::Fruit { .. }) => {
                return reject("position.active.piece");
            }
        }
        Ok(dice)
    }

    pub fn board(&self) -> &DiceBoard {
        &self.board
    }

    /// The dice that are still falling.
    pub fn active(&self) -> Option<&Cluster> {
        if let Phase::Falling { cluster, .. } = &self.phase { Some(cluster) } else { None }
    }

    fn spawn_next(&mut self, common: &mut CommonState) {
        if self.board.height() > WELL_HEIGHT && !self.handle_top_out(common) {
            return;
        }
        let cluster = self.generator.deal().at_spawn();
        self.can_hold = true;
        self.spawn(cluster, common);
        let inputs = common.take_spawn_inputs();
        if inputs.hold {
            self.swap(common);
        }
        if let Some(rotation) = inputs.rotation() {
            self.rotate(rotation, common);
        }
    }

    /// Exchanges the active piece with the held one. Returns false if that is not allowed.
    fn swap(&mut self, common: &mut CommonState) -> bool {
        let (Phase::Falling { whole, .. }, true) = (&self.phase, self.can_hold) else {
            return false;
        };
        let next = self.held.replace(*whole).unwrap_or_else(|| self.generator.deal());
        self.can_hold = false;
        common.emit_cue(Cue::Hold);
        self.spawn(next.at_spawn(), common);
        true
    }

    /// Returns whether the game continues.
    fn handle_top_out(&mut self, common: &mut CommonState) -> bool {
        if common.ruleset.top_out == TopOut::ClearBoard {
            self.board = DiceBoard::default();
            common.emit_cue(Cue::Wipe);
        } else {
            self.phase = Phase::Ended;
            common.end_reason = Some(EndReason::ToppedOut);
        }
        common.end_reason.is_none()
    }

    fn spawn(&mut self, cluster: Cluster, common: &mut CommonState) {
        if cluster.fits(&self.board) || self.handle_top_out(common) {
            let (whole, now) = (cluster.at_origin(), common.now);
            self.phase = Phase::Falling { cluster, whole, since: now, steps_at: now };
            common.start_das_cut();
            self.update_timers(common);
        }
    }

    /// Moves the falling dice to `to`, if they fit there.
    fn move_to(&mut self, to: Option<Cluster>, cue: Cue, common: &mut CommonState) -> bool {
        let to = to.filter(|to| to.fits(&self.board));
        let (Phase::Falling { cluster, .. }, Some(to)) = (&mut self.phase, to) else {
            return false;
        };
        *cluster = to;
        common.emit_cue(cue);
        self.update_timers(common);
        true
    }

    /// Locks the resting dice, and starts the cascade if they were the last.
    fn lock_resting(&mut self, common: &mut CommonState) {
        let Phase::Falling { cluster, since, .. } = &mut self.phase else { return };
        cluster.lock_resting(&mut self.board);
        *since = common.now;
        // A partly locked piece cannot be held, but during the cascade the next one can.
        self.can_hold = cluster.dice().is_empty();
        common.emit_cue(Cue::Lock);
        if cluster.dice().is_empty() {
            common.tally.pieces += 1;
            self.cascade(1, common);
        } else {
            self.update_timers(common);
        }
    }

    fn cascade(&mut self, wave: u32, common: &mut CommonState) {
        let Some(found) = Wave::find(&self.board, wave, self.difficulty) else {
            return self.spawn_next(common);
        };
        let (matched, level) = (found.cells(), self.level(common));
        let after = self.board.compacted(&matched);
        let before = std::mem::replace(&mut self.board, after);
        let tally = &mut common.tally;
        tally::add(&mut tally.score, found.points.into());
        tally.lines += matched.len() as u32;
        tally.clears.groups += found.groups.len() as u32;
        tally.clears.longest = tally.clears.longest.max(wave);
        if self.level(common) > level {
            common.emit_cue(Cue::Level);
        }
        common.events.push(Event::Match(found));
        self.phase = Phase::Clearing { wave, until: common.now + CLEAR_TIME, before, matched };
    }
}

impl Playfield for Dice {
    fn next_event_time(&self, _: &CommonState) -> Option<Time> {
        match self.phase {
            Phase::Falling { steps_at, .. } => Some(steps_at),
            Phase::Clearing { until, .. } | Phase::Settling { until, .. } => Some(until),
            Phase::Ended => None,
        }
    }

    fn tick(&mut self, common: &mut CommonState) {
        match self.phase {
            Phase::Falling { ref cluster, .. } if cluster.is_resting(&self.board) => {
                let pieces = common.tally.pieces;
                self.lock_resting(common);
                if common.tally.pieces > pieces {
                    common.start_hard_drop_guard();
                }
            }
            Phase::Falling { .. } => self.move_down(common),
            Phase::Clearing { wave, until, .. } => {
                self.phase = Phase::Settling { wave, until: until + WAVE_TIME - CLEAR_TIME };
            }
            Phase::Settling { wave, .. } => self.cascade(wave + 1, common),
            Phase::Ended => {}
        }
    }

    fn active_column(&self) -> Option<i8> {
        let (min, max) = bounds(self.active()?.points());
        Some((min.0 + max.0) / 2)
    }

    fn shift(&mut self, dx: i8, common: &mut CommonState) -> bool {
        self.move_to(self.active().map(|cluster| cluster.moved(dx, 0)), Cue::Shift, common)
    }

    fn rotate(&mut self, rotation: Rotation, common: &mut CommonState) {
        let rotated = self.active().and_then(|cluster| cluster.rotated(rotation, &self.board));
        if self.move_to(rotated, Cue::Turn, common) {
            common.start_das_cut();
        }
    }

    fn hold(&mut self, common: &mut CommonState) {
        if self.swap(common)
            && let Some(rotation) = common.held_inputs().rotation()
        {
            self.rotate(rotation, common);
        }
    }

    fn move_down(&mut self, common: &mut CommonState) {
        if let Phase::Falling { cluster, since, .. } = &mut self.phase
            && !cluster.is_resting(&self.board)
        {
            (*cluster, *since) = (cluster.moved(0, -1), common.now);
            self.update_timers(common);
        }
    }

    fn hard_drop(&mut self, common: &mut CommonState) {
        if let Phase::Falling { cluster, .. } = &mut self.phase {
            *cluster = cluster.landing(&self.board);
            common.emit_cue(Cue::HardDrop);
            self.lock_resting(common);
        }
    }

    fn update_timers(&mut self, common: &mut CommonState) {
        let step = self.difficulty.step(self.level(common));
        let Phase::Falling { cluster, since, steps_at, .. } = &mut self.phase else { return };
        let mut delay = common.fall_interval(step);
        if cluster.is_resting(&self.board) {
            delay = delay.max(SOFT_LOCK_TIME.min(step));
        }
        *steps_at = common.now.max(*since + delay);
    }

    fn level(&self, common: &CommonState) -> u32 {
        self.difficulty.level(common.tally.lines)
    }

    fn write_state(&self, state: &mut State) {
        self.fill_state(state);
    }

    fn render(&self, target: &mut RenderState) {
        self.fill_render_state(target);
    }
}
