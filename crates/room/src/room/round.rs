//! The room's driver of core's `VersusMatch`: one clock per board, and garbage sent as messages.

use super::board::ServerBoard;
use super::participant::Participant;
use super::router::MessageRouter;
use crate::limits::{COUNTDOWN, MAX_LEAD, MAX_PLAYERS};
use crate::protocol::{BoardSnapshot, InputBatch, Report, RoundSnapshot, ServerMessage};
use crate::{DefaultName, Garbage, Millis, PlayerId, Reason, Rules, Standing};
use windfall_core::versus::{self, Entrant, GarbageDelivery, VersusMatch};
use windfall_core::{Engine, MAX_TIME, Time};

/// A player in this round. They may have left the room since.
struct RoundPlayer {
    id: PlayerId,
    name: String,
    default_name: Option<DefaultName>,
    handicap: u8,
    board: ServerBoard,
}

pub(super) struct Round {
    pub number: u8,
    pub rules: Rules,
    /// The end of the countdown.
    pub start_time: Millis,
    seed: u64,
    /// In the order of the match's entrants.
    players: Vec<RoundPlayer>,
}

impl Round {
    pub fn new(number: u8, rules: Rules, seed: u64, now: Millis) -> Self {
        Self { number, rules, start_time: now + COUNTDOWN, seed, players: Vec::new() }
    }

    /// Whether `player` can still be added: the round is counting down, and no board has ended.
    pub fn accepts_player(&self, player: PlayerId, now: Millis) -> bool {
        !self.accepts_inputs(now)
            && self.players.len() < MAX_PLAYERS
            && self.players.iter().all(|other| other.id != player && !other.board.is_over())
    }

    /// Creates a board for each of `participants`, and restarts the round in `versus`.
    pub fn add_players<'a>(
        &mut self,
        participants: impl IntoIterator<Item = &'a Participant>,
        versus: &mut VersusMatch,
    ) {
        for participant @ &Participant { id, handicap, default_name, .. } in participants {
            let engine = self.rules.create_engine(handicap, self.seed);
            let bot_seed = self.seed.wrapping_add(id.into());
            let board = ServerBoard::new(engine, participant.bot_level(), bot_seed);
            let name = participant.name.clone();
            self.players.push(RoundPlayer { id, name, default_name, handicap, board });
        }
        self.players.shrink_to_fit();
        let entrants = self.players.iter().map(|player| Entrant::from(player.id));
        versus.start_round(self.rules.mode().ruleset().targeting, entrants);
    }

    pub fn engine(&self, player: PlayerId) -> Option<&Engine> {
        self.players.iter().find(|other| other.id == player).map(|found| found.board.engine())
    }

    pub fn to_snapshot(&self, now: Millis) -> ServerMessage {
        let to_board = |player: &RoundPlayer| BoardSnapshot {
            player: player.id,
            handicap: player.handicap,
            engine: player.board.engine().clone(),
        };
        ServerMessage::Round(RoundSnapshot {
            number: self.number,
            rules: self.rules,
            seed: self.seed,
            start_time: self.start_time,
            has_started: self.accepts_inputs(now),
            boards: self.players.iter().map(to_board).collect(),
        })
    }

    pub fn list_standings(&self, versus: &VersusMatch) -> Vec<Standing> {
        // The survivor of a round that counts for nobody has no placement.
        let default_place = u32::from(versus.round_result().is_some());
        let to_standing = |(standing, player): (versus::Standing, &RoundPlayer)| Standing {
            id: player.id,
            name: player.name.clone(),
            default_name: player.default_name,
            place: standing.placement.unwrap_or(default_place) as u8,
            lines: standing.lines,
            sent: standing.rows_sent,
        };
        versus.standings().zip(&self.players).map(to_standing).collect()
    }

    /// Ignores a report that is for another round, or that arrives during the countdown.
    pub fn apply_report(
        &mut self,
        player: PlayerId,
        report: &Report,
        now: Millis,
    ) -> Result<(), Reason> {
        let is_accepted = report.batch.round == self.number && self.accepts_inputs(now);
        let time = self.to_round_time(now);
        let board = self.find_board(player).filter(|_| is_accepted);
        board.map_or(Ok(()), |board| board.apply_report(report, time))
    }

    pub fn resync(&mut self, player: PlayerId, batch: &InputBatch, now: Millis) {
        let (is_current, time) = (batch.round == self.number, self.to_round_time(now));
        let batch = Some(batch).filter(|_| self.accepts_inputs(now));
        if let Some(board) = self.find_board(player).filter(|_| is_current) {
            board.resync(batch, time);
        }
    }

    /// Schedules a `Correction` for `player` if their game has ended.
    pub fn resend_final_board(&mut self, player: PlayerId) {
        if let Some(board) = self.find_board(player) {
            board.needs_correction |= board.is_over();
        }
    }

    pub fn forfeit(&mut self, player: PlayerId, now: Millis) {
        let time = self.to_round_time(now);
        if let Some(board) = self.find_board(player) {
            board.forfeit(time);
        }
    }

    pub fn next_event_time(&self) -> Option<Millis> {
        let time = self.players.iter().filter_map(|player| player.board.next_event_time()).min()?;
        Some(self.start_time + Millis::from(time))
    }

    pub fn advance(&mut self, now: Millis) {
        let time = self.to_round_time(now);
        if now >= self.start_time {
            self.players.iter_mut().for_each(|player| player.board.advance(time));
        }
    }

    /// Passes eliminations and attacks to `versus`, sends the garbage, and ends the round once it
    /// is decided. Returns true if the placements changed.
    pub fn update_match(
        &mut self,
        versus: &mut VersusMatch,
        router: &mut MessageRouter,
        now: Millis,
    ) -> bool {
        let mut has_changed = false;
        for (index, player) in self.players.iter_mut().enumerate() {
            let is_eliminated = versus.observe_board(index, player.board.engine());
            player.board.needs_correction |= is_eliminated;
            has_changed |= is_eliminated;
        }
        let time = self.to_round_time(now);
        for index in 0..self.players.len() {
            let events = self.players[index].board.take_events();
            for GarbageDelivery { target, rows, .. } in versus.route_attacks(index, &events) {
                self.players[index].board.discard_checkpoint();
                self.players[target].board.enqueue_garbage(rows, time);
                let garbage = Garbage { rows, sender: self.players[index].id };
                router.send(self.players[target].id, &ServerMessage::Penalty(garbage));
            }
        }
        if versus.end_round_if_decided()
            && let Some(end_reason) = versus.survivor_end_reason()
        {
            self.players.iter_mut().for_each(|player| player.board.finish(end_reason));
            has_changed = true;
        }
        has_changed
    }

    pub fn send_board_updates(&mut self, router: &mut MessageRouter, now: Millis) {
        for RoundPlayer { id, board, .. } in &mut self.players {
            if let Some(message) = board.take_opponent_update(*id) {
                router.broadcast_except(*id, &message);
            }
            if let Some(message) = board.take_owner_update(now) {
                router.send(*id, &message);
            }
        }
    }

    fn accepts_inputs(&self, now: Millis) -> bool {
        now + Millis::from(MAX_LEAD) >= self.start_time
    }

    fn to_round_time(&self, now: Millis) -> Time {
        now.saturating_sub(self.start_time).min(Millis::from(2 * MAX_TIME)) as Time
    }

    fn find_board(&mut self, player: PlayerId) -> Option<&mut ServerBoard> {
        self.players.iter_mut().find(|other| other.id == player).map(|found| &mut found.board)
    }
}
