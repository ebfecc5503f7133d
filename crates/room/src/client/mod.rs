//! The player's end of a room. The page, the simulations and the load benchmark all run it.

mod link_monitor;
mod opponent_board;
mod own_board;
mod receive;
mod round_record;

pub use opponent_board::OpponentBoard;
pub use round_record::RoundRecord;

use crate::protocol::{ClientMessage, VERSION, encode};
use crate::{Command, Garbage, Millis, PlayerId, Reason, Roster, Rules, SeatKey};
use link_monitor::LinkMonitor;
use own_board::{OwnBoard, SyncState};
use serde::Serialize;
use std::collections::VecDeque;
use windfall_core::{Action, Button, EndReason, Engine, Event, Handling, MAX_TIME, Time};

/// What a connection failure cost the player, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Notice {
    /// Button presses from before the board was suspended could not be applied.
    InputsLost,
    /// The player's game ended while their board was suspended.
    RoundLost,
    /// The seat timed out. The player has a new one, with their wins.
    SeatLost,
    /// The room was closed or the server restarted. The player is in a new room, with no wins.
    RoomLost,
}

struct ClientRound {
    rules: Rules,
    seed: u64,
    /// The end of the countdown, on the server's clock.
    start_time: Millis,
    /// `None` for a spectator.
    own_board: Option<OwnBoard>,
    handicap: u8,
    opponents: Vec<OpponentBoard>,
    is_recorded: bool,
}

impl ClientRound {
    fn new(rules: Rules, seed: u64, start_time: Millis) -> Self {
        let (own_board, opponents) = (None, Vec::new());
        Self { rules, seed, start_time, own_board, handicap: 0, opponents, is_recorded: false }
    }
}

/// One player in one room, across any number of connections. After any call, send each
/// [`Client::take_message`], and call [`Client::advance`] again at [`Client::next_event_time`].
#[derive(Default)]
pub struct Client {
    key: SeatKey,
    name: String,
    may_create: bool,
    /// The key has had a seat, so being given a new one means that the room was lost.
    expects_seat: bool,
    is_hidden: bool,
    id: PlayerId,
    link: LinkMonitor,
    roster: Roster,
    roster_revision: u32,
    /// The current or last round.
    round: Option<ClientRound>,
    handling: Handling,
    held_buttons: Vec<Button>,
    /// `handling` and `held_buttons` have yet to be applied to the own board.
    needs_input_sync: bool,
    outgoing: VecDeque<Vec<u8>>,
    rejection: Option<Reason>,
    notice: Option<Notice>,
    last_garbage: Option<Garbage>,
    round_records: VecDeque<RoundRecord>,
    correction_count: u32,
}

impl Client {
    /// `key` must be random and secret. Unless `may_create`, the room must already exist.
    pub fn new(key: SeatKey, name: &str, may_create: bool) -> Self {
        Self { key, name: name.into(), may_create, ..Self::default() }
    }

    /// Call this if an earlier client, such as before a reload, joined with the same key.
    pub fn expect_seat(&mut self) {
        self.expects_seat = true;
    }

    /// 0 until the server has answered.
    pub fn id(&self) -> PlayerId {
        self.id
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The number of rosters received.
    pub fn roster_revision(&self) -> u32 {
        self.roster_revision
    }

    /// The seed of the current or last round, which identifies it.
    pub fn round_id(&self) -> Option<u64> {
        Some(self.round.as_ref()?.seed)
    }

    /// When the current or last round starts, on the local clock. Each `Clock` can revise it.
    pub fn start_time(&self) -> Option<i64> {
        Some((self.round.as_ref()?.start_time as i64).saturating_sub(self.link.offset?))
    }

    /// The player's own board, if they are in the current or last round.
    pub fn engine(&self) -> Option<&Engine> {
        self.own_board().map(OwnBoard::engine)
    }

    pub fn handling(&self) -> Handling {
        self.handling
    }

    pub fn opponents(&self) -> &[OpponentBoard] {
        self.round.as_ref().map_or(&[], |round| &round.opponents)
    }

    pub fn opponent_mut(&mut self, player: PlayerId) -> Option<&mut OpponentBoard> {
        self.round.as_mut()?.opponents.iter_mut().find(|opponent| opponent.id == player)
    }

    /// Whether the connection is closed, not yet answered, or past `PING_TIMEOUT`.
    pub fn is_stalled(&self) -> bool {
        !self.link.is_healthy()
    }

    /// Whether the own board ignores inputs because it is out of sync with the server's.
    pub fn is_suspended(&self) -> bool {
        let state = self.own_board().map(|board| board.sync_state);
        matches!(state, Some(SyncState::Suspended { .. }))
    }

    /// How often the own board has resumed from a suspension.
    pub fn correction_count(&self) -> u32 {
        self.correction_count
    }

    pub fn take_message(&mut self) -> Option<Vec<u8>> {
        self.outgoing.pop_front()
    }

    /// Why the last command was rejected.
    pub fn take_rejection(&mut self) -> Option<Reason> {
        self.rejection.take()
    }

    /// The most severe notice since the last call.
    pub fn take_notice(&mut self) -> Option<Notice> {
        self.notice.take()
    }

    /// The latest garbage received since the last call.
    pub fn take_garbage(&mut self) -> Option<Garbage> {
        self.last_garbage.take()
    }

    pub fn take_round_record(&mut self) -> Option<RoundRecord> {
        self.round_records.pop_front()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.own_board_mut().map(|board| std::mem::take(&mut board.events)).unwrap_or_default()
    }

    pub fn take_cues(&mut self) -> u32 {
        self.own_board_mut().map_or(0, |board| std::mem::take(&mut board.cues))
    }

    /// Whether the board of `player` has changed since the last call.
    pub fn take_redraw(&mut self, player: PlayerId) -> bool {
        let flag = match player == self.id {
            true => self.own_board_mut().map(|board| &mut board.needs_redraw),
            false => self.opponent_mut(player).map(|board| &mut board.needs_redraw),
        };
        flag.is_some_and(std::mem::take)
    }

    /// Call this when a connection has opened.
    pub fn connect(&mut self) {
        self.disconnect();
        self.link.set_connected(true);
        let (key, name, may_create) = (self.key, self.name.clone(), self.may_create);
        self.send(&ClientMessage::Hello { version: *VERSION, key, name, may_create });
        if self.is_hidden {
            self.set_hidden(true);
        }
    }

    /// Call this when the connection has ended. The own board is suspended.
    pub fn disconnect(&mut self) {
        self.link.set_connected(false);
        self.outgoing.clear();
        let Some(board) = self.own_board_mut() else { return };
        if board.has_started() {
            board.suspend();
        }
        if let SyncState::Suspended { request_time } = &mut board.sync_state {
            *request_time = None;
        }
    }

    /// A hidden page's seat is reserved for longer.
    pub fn set_hidden(&mut self, is_hidden: bool) {
        self.is_hidden = is_hidden;
        self.send(&ClientMessage::Hidden(is_hidden));
    }

    pub fn send_command(&mut self, command: Command) {
        self.send(&ClientMessage::Command(command));
    }

    /// Records the current round as quit, unless it is already recorded. Call this when the player
    /// leaves, or when the connection has failed for good.
    pub fn quit_round(&mut self) {
        let standings = &self.roster.standings;
        let own_standing = standings.iter().find(|standing| standing.id == self.id);
        let alive_count = standings.iter().filter(|standing| standing.place == 0).count() as u8;
        let place = own_standing.map(|standing| standing.place).filter(|&place| place > 0);
        self.record_round(place.unwrap_or(alive_count.max(1)), false);
    }

    /// Applies the player's action immediately, if the own board is live. During a countdown and
    /// between rounds, only the handling and the held buttons are kept.
    pub fn apply_action(&mut self, action: Action, now: Millis) {
        if self.advance_board(now).is_some()
            && let Some(board) = self.own_board_mut()
        {
            board.apply(action);
        }
        match action {
            Action::Press(button) if button.repeats() && !self.held_buttons.contains(&button) => {
                self.held_buttons.push(button);
            }
            Action::Release(button) => self.held_buttons.retain(|&held| held != button),
            Action::SetHandling(handling) => self.handling = handling,
            _ => {}
        }
        self.advance(now);
    }

    /// Runs the own board's timers, and queues the ping, reports or `Resync` that are due.
    pub fn advance(&mut self, now: Millis) {
        let Some(time) = self.advance_board(now) else { return };
        let Some(ClientRound { own_board: Some(board), .. }) = &mut self.round else { return };
        while board.next_report_time().is_some_and(|report_time| report_time <= time) {
            self.outgoing.push_back(board.take_report(time));
        }
        if self.link.is_established() {
            self.outgoing.extend(board.take_resync(now));
        }
    }

    /// When `advance` next has work to do.
    pub fn next_event_time(&self) -> Option<Millis> {
        let board_time = self.own_board().zip(self.start_time()).and_then(|(board, start_time)| {
            let is_starting = self.needs_input_sync && board.sync_state == SyncState::Live;
            let times = [board.next_report_time(), board.engine().next_event_time()];
            let time = times.into_iter().flatten().chain(is_starting.then_some(0)).min()?;
            Some(Millis::from(time).saturating_add_signed(start_time))
        });
        board_time.into_iter().chain(self.link.next_event_time()).min()
    }

    fn send(&mut self, message: &ClientMessage) {
        if self.link.is_connected() {
            self.outgoing.push_back(encode(message));
        }
    }

    fn own_board(&self) -> Option<&OwnBoard> {
        self.round.as_ref()?.own_board.as_ref()
    }

    fn own_board_mut(&mut self) -> Option<&mut OwnBoard> {
        self.round.as_mut()?.own_board.as_mut()
    }

    fn raise_notice(&mut self, notice: Notice) {
        self.notice = self.notice.max(Some(notice));
    }

    /// Polls the link and advances the own board to `now`. Returns the round's time, or `None` if
    /// there is no own board or the countdown is running.
    fn advance_board(&mut self, now: Millis) -> Option<Time> {
        if self.link.poll(now) {
            self.send(&ClientMessage::Ping);
        }
        let elapsed = (now as i64).saturating_sub(self.start_time()?);
        let time = Time::try_from(elapsed.min(2 * i64::from(MAX_TIME))).ok()?;
        let board = self.round.as_mut()?.own_board.as_mut()?;
        if !self.link.is_healthy() {
            board.suspend();
        }
        if std::mem::take(&mut self.needs_input_sync) {
            board.apply(Action::SetHandling(self.handling));
            self.held_buttons.iter().for_each(|&button| board.apply(Action::Press(button)));
        }
        board.advance(time);
        Some(time)
    }

    /// Queues the round's record, unless it is already recorded. A running game counts as quit.
    fn record_round(&mut self, place: u8, is_won: bool) {
        let Some(round) = self.round.as_mut().filter(|round| !round.is_recorded) else { return };
        let Some(board) = &round.own_board else { return };
        round.is_recorded = true;
        let (options, mut engine) =
            (round.rules.build_options(round.handicap, round.seed), board.engine().clone());
        engine.finish(EndReason::Quit);
        let recording = board
            .complete_log()
            .and_then(|log| round_record::build_recording(&options, round.seed, log, &engine));
        let record =
            RoundRecord { round_id: round.seed, place, is_won, options, engine, recording };
        self.round_records.push_back(record);
        if board.is_interrupted && !is_won {
            self.raise_notice(Notice::RoundLost);
        }
    }
}
