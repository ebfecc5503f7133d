//! The player's own board: client-side prediction, the round's input log, and reports.

use crate::limits::{MAX_INPUTS_PER_REPORT, MAX_LAG, MAX_MESSAGE_BYTES};
use crate::protocol::{ClientMessage, Correction, InputBatch, Report, encode};
use crate::replica::list_releases;
use crate::{BoardReplica, Millis};
use windfall_core::{Action, Cue, Engine, Event, Input, Time};

/// 30 keys a second, pressed and released, for the 2 s that detecting a stall can take.
const MAX_INPUTS_PER_RESYNC: usize = 128;

/// The discriminant is the delay between the previous report and the next, in milliseconds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ReportDelay {
    /// After a press or a lock. The delay keeps any player within the rate limit.
    Input = 10,
    /// After gravity or auto-repeat moved the piece, which only opponents' screens need.
    Movement = 100,
    /// Only the clock advanced, or a button was released.
    Idle = 500,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SyncState {
    /// Inputs are applied and reported.
    Live,
    /// Inputs are ignored and only gravity runs, until a `Correction` arrives. `request_time` is
    /// when a `Resync` was sent on the current connection.
    Suspended { request_time: Option<Millis> },
    /// The server has sent the board's final state.
    Final,
}

pub(super) struct OwnBoard {
    pub sync_state: SyncState,
    /// The board was suspended while its game was running, and has not resumed.
    pub is_interrupted: bool,
    pub needs_redraw: bool,
    pub events: Vec<Event>,
    pub cues: u32,
    replica: BoardReplica,
    round: u8,
    epoch: u8,
    /// The last inputs of the round: all of them, unless the page was reloaded.
    log: Vec<Input>,
    /// How many inputs at the end of `log` have not been reported.
    unreported_count: usize,
    report_delay: ReportDelay,
    last_report_time: Time,
}

impl OwnBoard {
    /// The board of a round that `has_started` is suspended until its first correction.
    pub fn new(engine: Engine, round: u8, has_started: bool) -> Self {
        let suspended = SyncState::Suspended { request_time: None };
        Self {
            sync_state: if has_started { suspended } else { SyncState::Live },
            is_interrupted: false,
            needs_redraw: true,
            events: Vec::new(),
            cues: 0,
            replica: BoardReplica::new(engine),
            round,
            epoch: 0,
            log: Vec::new(),
            unreported_count: 0,
            report_delay: ReportDelay::Idle,
            last_report_time: 0,
        }
    }

    pub fn engine(&self) -> &Engine {
        &self.replica.engine
    }

    /// `None` if the start of the round's log is missing.
    pub fn complete_log(&self) -> Option<&[Input]> {
        (self.log_start_index() == 0).then_some(&self.log)
    }

    /// False until the countdown has ended.
    pub fn has_started(&self) -> bool {
        self.engine().time() > 0 || !self.log.is_empty()
    }

    pub fn expedite_report(&mut self) {
        self.report_delay = ReportDelay::Input;
    }

    pub fn advance(&mut self, time: Time) {
        // The page was frozen for so long that the server has suspended the board.
        if time > self.last_report_time + MAX_LAG {
            self.suspend();
        }
        if self.engine().next_event_time().is_some_and(|event_time| event_time <= time) {
            self.report_delay = self.report_delay.min(ReportDelay::Movement);
            self.needs_redraw = true;
        }
        self.replica.engine.advance(time);
        self.collect_events();
    }

    /// Applies `action` at the board's clock. Does nothing unless the board is live.
    pub fn apply(&mut self, action: Action) {
        if self.sync_state != SyncState::Live {
            return;
        }
        let Some(input) = self.replica.apply(action, 0) else { return };
        self.log.push(input);
        self.unreported_count += 1;
        self.needs_redraw = true;
        if !matches!(action, Action::Release(_)) {
            self.expedite_report();
        }
        self.collect_events();
    }

    /// Releases all buttons and stops accepting inputs. Does nothing unless the board is live.
    pub fn suspend(&mut self) {
        if self.sync_state == SyncState::Live {
            list_releases().for_each(|release| self.apply(release));
            self.sync_state = SyncState::Suspended { request_time: None };
            self.is_interrupted = !self.engine().is_over();
        }
    }

    /// Replaces the board and the end of the log with the server's. Returns true if that discarded
    /// a button press.
    pub fn apply_correction(&mut self, correction: Correction) -> bool {
        let log_start = self.log_start_index();
        let accepted_count = correction.accepted_count.saturating_sub(log_start) as usize;
        let has_lost_press = self.log.iter().skip(accepted_count).any(|input| {
            matches!(input.action, Action::Press(_) | Action::Tap(_) | Action::Steer(_))
        });
        let tail_start =
            correction.replica.input_count.wrapping_sub(correction.log_tail.len() as u32);
        let verified_count = tail_start.checked_sub(log_start).map(|count| count as usize);
        self.log.truncate(verified_count.filter(|&count| count <= self.log.len()).unwrap_or(0));
        self.log.extend(correction.log_tail);

        let count_rows = |engine: &Engine| engine.fruit().map(|fruit| fruit.garbage().inserted);
        if count_rows(&correction.replica.engine) > count_rows(self.engine()) {
            self.cues |= Cue::Penalty as u32;
        }
        (self.replica, self.epoch) = (correction.replica, correction.epoch);
        let is_over = self.engine().is_over();
        self.sync_state = if is_over { SyncState::Final } else { SyncState::Live };
        self.is_interrupted &= is_over;
        (self.unreported_count, self.last_report_time) = (0, self.engine().time());
        self.needs_redraw = true;
        self.expedite_report();
        has_lost_press
    }

    pub fn next_report_time(&self) -> Option<Time> {
        let has_update = !self.engine().is_over() || self.report_delay != ReportDelay::Idle;
        let is_reporting = has_update && self.sync_state == SyncState::Live;
        is_reporting.then(|| self.last_report_time + self.report_delay as Time)
    }

    /// Encodes the next report. If the inputs do not fit in one, another is due immediately.
    pub fn take_report(&mut self, time: Time) -> Vec<u8> {
        let mut batch = self.build_batch(self.unreported_count);
        batch.inputs.truncate(MAX_INPUTS_PER_REPORT);
        self.unreported_count -= batch.inputs.len();
        let report = match batch.inputs.last().filter(|_| self.unreported_count > 0) {
            Some(&Input { time, .. }) => Report { batch, time, checksum: None },
            None => {
                (self.report_delay, self.last_report_time) = (ReportDelay::Idle, time);
                let checksum = Some(self.replica.checksum());
                Report { batch, time: self.engine().time(), checksum }
            }
        };
        encode(&ClientMessage::Report(report))
    }

    /// Encodes a `Resync` with as many of the latest inputs as fit, if one is due.
    pub fn take_resync(&mut self, now: Millis) -> Option<Vec<u8>> {
        let SyncState::Suspended { request_time: request_time @ None } = &mut self.sync_state
        else {
            return None;
        };
        *request_time = Some(now);
        (0..=self.log.len().min(MAX_INPUTS_PER_RESYNC))
            .rev()
            .map(|count| encode(&ClientMessage::Resync(self.build_batch(count))))
            .find(|bytes| bytes.len() <= MAX_MESSAGE_BYTES)
    }

    /// The last `count` inputs.
    fn build_batch(&self, count: usize) -> InputBatch {
        InputBatch {
            round: self.round,
            epoch: self.epoch,
            first_index: self.replica.input_count.wrapping_sub(count as u32),
            inputs: self.log[self.log.len() - count..].into(),
        }
    }

    fn log_start_index(&self) -> u32 {
        self.replica.input_count.wrapping_sub(self.log.len() as u32)
    }

    fn collect_events(&mut self) {
        let events = self.replica.engine.take_events();
        if !events.is_empty() {
            self.expedite_report();
        }
        self.events.extend(events);
        self.cues |= self.replica.engine.take_cues();
    }
}
