//! The authoritative copy of one board: reports, garbage and lag timeouts, and rollback.
//!
//! An input is applied only to the state in which the player made it. Before the server changes a
//! board on its own, it saves a checkpoint and suspends the board, which then ignores reports. The
//! client's `Resync` carries the inputs that it made before it noticed. They are applied to the
//! checkpoint, and the garbage and the gravity since then are applied again after them.
//!
//! In this file, `now` is the round's time on the server.

use crate::limits::{GARBAGE_TIMEOUT, MAX_LAG, MAX_LEAD, RESYNC_WINDOW};
use crate::protocol::{Correction, InputBatch, Report, ServerMessage};
use crate::replica::list_releases;
use crate::{BoardReplica, Level, Millis, PlayerId, Reason};
use std::collections::VecDeque;
use windfall_bot::{BotDriver, SearchMode};
use windfall_core::{Action, EndReason, Engine, Event, Input, Time};

/// A lagging board is advanced to this far inside `MAX_LAG`, which sets its update interval.
const CATCH_UP_MARGIN: Time = 200;
/// Beyond this, the oldest are dropped, and the client's log may be incomplete after a correction.
const MAX_UNVERIFIED_INPUTS: usize = 512;
/// The positions that a bot searches in one turn. It bounds how long other rooms are blocked.
const BOT_NODE_BUDGET: usize = 3000;
const MIN_BOT_TURN_INTERVAL: Time = 10;
/// How often opponents are sent a bot's piece that is only falling.
const MAX_BOT_TURN_INTERVAL: Time = 100;

#[derive(Clone, Copy)]
struct PendingGarbage {
    rows: u8,
    send_time: Time,
}

/// Everything that a rollback restores.
#[derive(Clone)]
struct BoardState {
    replica: BoardReplica,
    /// Garbage that was sent to the player and is not yet applied, oldest first.
    pending_garbage: VecDeque<PendingGarbage>,
    /// The inputs since the last checksum that matched. The client's log has all earlier ones.
    unverified_inputs: VecDeque<Input>,
}

struct BotPlayer {
    driver: BotDriver,
    next_turn_time: Time,
}

pub(super) struct ServerBoard {
    pub needs_correction: bool,
    state: BoardState,
    bot: Option<Box<BotPlayer>>,
    /// The number of corrections sent, wrapping. Inputs from an earlier epoch are ignored.
    epoch: u8,
    /// The length of the prefix of the client's log that has been applied.
    accepted_count: u32,
    is_suspended: bool,
    needs_suspension_notice: bool,
    /// The state at suspension, as long as it can be restored.
    checkpoint: Option<Box<BoardState>>,
    /// Opponents need a snapshot, not `unrelayed_inputs`.
    was_rolled_back: bool,
    unrelayed_inputs: Vec<Input>,
    /// The clock and `is_over` that opponents were last sent.
    relayed_status: (Time, bool),
}

impl ServerBoard {
    pub fn new(engine: Engine, bot_level: Option<Level>, bot_seed: u64) -> Self {
        let search_mode = SearchMode::Inline { node_budget: BOT_NODE_BUDGET };
        let driver = bot_level.map(|level| BotDriver::new(level, bot_seed, search_mode));
        Self {
            needs_correction: false,
            state: BoardState {
                replica: BoardReplica::new(engine),
                pending_garbage: VecDeque::new(),
                unverified_inputs: VecDeque::new(),
            },
            bot: driver.map(|driver| Box::new(BotPlayer { driver, next_turn_time: 0 })),
            epoch: 0,
            accepted_count: 0,
            is_suspended: false,
            needs_suspension_notice: false,
            checkpoint: None,
            was_rolled_back: false,
            unrelayed_inputs: Vec::new(),
            relayed_status: (0, false),
        }
    }

    pub fn engine(&self) -> &Engine {
        &self.state.replica.engine
    }

    pub fn is_over(&self) -> bool {
        self.engine().is_over()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.state.replica.engine.take_events()
    }

    /// Does nothing if the game has already ended.
    pub fn finish(&mut self, end_reason: EndReason) {
        self.needs_correction |= !self.is_over();
        self.state.replica.engine.finish(end_reason);
    }

    /// After the countdown, it quits at time 1 or later: time 0 would void the round.
    pub fn forfeit(&mut self, now: Time) {
        self.state.replica.engine.advance(now.min(1));
        self.finish(EndReason::Quit);
    }

    pub fn enqueue_garbage(&mut self, rows: u8, now: Time) {
        for state in [&mut self.state].into_iter().chain(self.checkpoint.as_deref_mut()) {
            state.pending_garbage.push_back(PendingGarbage { rows, send_time: now });
        }
    }

    /// Call this when the board has sent garbage, which a rollback could not take back.
    pub fn discard_checkpoint(&mut self) {
        self.checkpoint = None;
    }

    /// Fails if the report contains garbage that the server did not send.
    pub fn apply_report(&mut self, report: &Report, now: Time) -> Result<(), Reason> {
        let InputBatch { epoch, first_index, inputs, .. } = &report.batch;
        if self.is_over() || self.is_suspended || *epoch != self.epoch {
            return Ok(());
        }
        let latest_time = inputs.iter().map(|input| input.time).fold(report.time, Time::max);
        if *first_index != self.state.replica.input_count || latest_time > now + MAX_LEAD {
            self.suspend();
            return Ok(());
        }
        inputs.iter().try_for_each(|&input| self.apply_client_input(input))?;
        self.state.replica.engine.advance(report.time);
        match report.checksum {
            Some(checksum) if checksum == self.state.replica.checksum() => {
                self.state.unverified_inputs.clear();
            }
            Some(_) => {
                // The copies differ, so no later input of the client's is valid here.
                self.suspend();
                self.checkpoint = None;
            }
            None => {}
        }
        Ok(())
    }

    /// Applies the new inputs of `batch`, brings the board up to `now` and schedules a correction.
    pub fn resync(&mut self, batch: Option<&InputBatch>, now: Time) {
        self.needs_correction = true;
        if let Some(batch) = batch.filter(|batch| batch.epoch == self.epoch && !self.is_over()) {
            self.apply_late_inputs(batch, now);
        }
        (self.is_suspended, self.needs_suspension_notice, self.checkpoint) = (false, false, None);
        self.release_buttons();
        while let Some(garbage) = self.state.pending_garbage.pop_front() {
            self.apply(Action::Garbage(garbage.rows), garbage.send_time);
        }
        self.state.replica.engine.advance(now);
    }

    fn apply_late_inputs(&mut self, batch: &InputBatch, now: Time) {
        let base = match &self.checkpoint {
            Some(checkpoint) => &checkpoint.replica,
            None if self.is_suspended => return,
            None => &self.state.replica,
        };
        let max_time = (base.engine.time() + RESYNC_WINDOW).min(now + MAX_LEAD);
        let known_count = base.input_count.checked_sub(batch.first_index);
        let new_inputs = known_count.and_then(|count| batch.inputs.get(count as usize..));
        for &input in new_inputs.unwrap_or_default() {
            let state = self.checkpoint.as_deref().unwrap_or(&self.state);
            // Without this, a client could postpone garbage by the whole window.
            let is_past_garbage =
                |garbage: &PendingGarbage| input.time > garbage.send_time + MAX_LAG;
            if input.time > max_time || state.pending_garbage.front().is_some_and(is_past_garbage) {
                break;
            }
            if let Some(checkpoint) = self.checkpoint.take() {
                (self.state, self.was_rolled_back) = (*checkpoint, true);
            }
            if self.apply_client_input(input).is_err() {
                break;
            }
        }
    }

    /// When `advance` next has work to do.
    pub fn next_event_time(&self) -> Option<Time> {
        let time = match (&self.bot, self.state.pending_garbage.front()) {
            (Some(bot), _) => bot.next_turn_time,
            (None, None) => self.lag_deadline(),
            (None, Some(garbage)) => self.lag_deadline().min(garbage.send_time + GARBAGE_TIMEOUT),
        };
        (!self.is_over()).then_some(time)
    }

    /// Plays a bot's turn, or enforces `MAX_LAG` and `GARBAGE_TIMEOUT` on a person's board.
    pub fn advance(&mut self, now: Time) {
        if self.next_event_time().is_none_or(|time| now < time) {
            return;
        }
        if let Some(mut bot) = self.bot.take() {
            self.play_bot_turn(&mut bot, now);
            self.bot = Some(bot);
            return;
        }
        self.suspend();
        if now >= self.lag_deadline() {
            self.state.replica.engine.advance(now - MAX_LAG + CATCH_UP_MARGIN);
        }
        while let Some(&garbage) = self.state.pending_garbage.front()
            && garbage.send_time + GARBAGE_TIMEOUT <= now
        {
            self.state.pending_garbage.pop_front();
            self.apply(Action::Garbage(garbage.rows), 0);
        }
    }

    /// What opponents need to update their copies of the board of `player`, if anything.
    pub fn take_opponent_update(&mut self, player: PlayerId) -> Option<ServerMessage> {
        let (time, end_reason) = (self.engine().time(), self.engine().end_reason());
        let previous = std::mem::replace(&mut self.relayed_status, (time, end_reason.is_some()));
        let inputs = std::mem::take(&mut self.unrelayed_inputs);
        if std::mem::take(&mut self.was_rolled_back) {
            return Some(ServerMessage::Board(player, Box::new(self.engine().clone())));
        }
        let has_changed = previous != self.relayed_status || !inputs.is_empty();
        has_changed.then_some(ServerMessage::Moves { player, inputs, time, end_reason })
    }

    /// The `Correction` or `Suspended` that the board's player is due, if any.
    pub fn take_owner_update(&mut self, server_time: Millis) -> Option<ServerMessage> {
        let needs_notice = std::mem::take(&mut self.needs_suspension_notice);
        if !std::mem::take(&mut self.needs_correction) {
            return needs_notice.then_some(ServerMessage::Suspended);
        }
        self.epoch = self.epoch.wrapping_add(1);
        Some(ServerMessage::Correction(Box::new(Correction {
            server_time,
            epoch: self.epoch,
            replica: self.state.replica.clone(),
            log_tail: self.state.unverified_inputs.iter().copied().collect(),
            accepted_count: self.accepted_count,
        })))
    }

    fn lag_deadline(&self) -> Time {
        self.engine().time() + MAX_LAG + 1
    }

    fn suspend(&mut self) {
        if !self.is_suspended {
            (self.is_suspended, self.needs_suspension_notice) = (true, true);
            self.checkpoint = Some(Box::new(self.state.clone()));
            self.release_buttons();
        }
    }

    /// A button that was down when the connection failed must not keep repeating.
    fn release_buttons(&mut self) {
        list_releases().for_each(|release| self.apply(release, 0));
    }

    fn apply_client_input(&mut self, Input { time, action }: Input) -> Result<(), Reason> {
        if let Action::Garbage(rows) = action {
            if self.state.pending_garbage.front().is_none_or(|garbage| garbage.rows != rows) {
                return Err(Reason::MalformedMessage);
            }
            self.state.pending_garbage.pop_front();
        }
        self.apply(action, time);
        self.accepted_count = self.state.replica.input_count;
        Ok(())
    }

    /// Applies `action` at `time`, or at the board's clock if that is later.
    fn apply(&mut self, action: Action, time: Time) {
        let Some(input) = self.state.replica.apply(action, time) else { return };
        self.unrelayed_inputs.push(input);
        if self.state.unverified_inputs.len() == MAX_UNVERIFIED_INPUTS {
            self.state.unverified_inputs.pop_front();
        }
        self.state.unverified_inputs.push_back(input);
    }

    /// Applies every action of the bot that is due by `now`, each at its own time.
    fn play_bot_turn(&mut self, bot: &mut BotPlayer, now: Time) {
        while let Some(time) = bot.driver.next_step_time().filter(|&time| time <= now) {
            self.state.replica.engine.advance(time);
            if let Some(action) = bot.driver.step(self.engine(), now) {
                self.apply(action, time);
            }
        }
        if now >= self.engine().time() + MAX_BOT_TURN_INTERVAL {
            self.state.replica.engine.advance(now);
        }
        while let Some(garbage) = self.state.pending_garbage.pop_front() {
            self.apply(Action::Garbage(garbage.rows), now);
        }
        self.state.unverified_inputs.clear();
        let step_time = bot.driver.next_step_time().unwrap_or(Time::MAX);
        bot.next_turn_time =
            step_time.clamp(now + MIN_BOT_TURN_INTERVAL, now + MAX_BOT_TURN_INTERVAL);
    }
}
