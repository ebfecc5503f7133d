//! How the client handles each message from the server.

use super::own_board::{OwnBoard, SyncState};
use super::{Client, ClientRound, Notice, OpponentBoard};
use crate::protocol::{Correction, RoundSnapshot, SeatStatus, ServerMessage};
use crate::{Millis, PlayerId, Reason, Roster};
use windfall_core::Action;

impl Client {
    /// Handles one WebSocket message. Fails if the server is of another version.
    pub fn receive(&mut self, now: Millis, mut bytes: &[u8]) -> Result<(), Reason> {
        while !bytes.is_empty() {
            self.handle_message(ServerMessage::decode_next(&mut bytes)?, now);
        }
        self.advance(now);
        Ok(())
    }

    fn handle_message(&mut self, message: ServerMessage, now: Millis) {
        match message {
            ServerMessage::Welcome { player, seat } => self.handle_welcome(player, seat),
            ServerMessage::Clock(server_time) => self.link.handle_clock(server_time, now),
            ServerMessage::Roster(roster) => self.handle_roster(roster),
            ServerMessage::Round(snapshot) => self.handle_round(snapshot),
            ServerMessage::Moves { player, inputs, time, end_reason } => {
                if let Some(opponent) = self.opponent_mut(player) {
                    opponent.apply_moves(&inputs, time, end_reason);
                }
                // The server may be waiting for this board's clock to decide the round.
                if let Some(board) = self.own_board_mut().filter(|_| end_reason.is_some()) {
                    board.expedite_report();
                }
            }
            ServerMessage::Board(player, engine) => {
                if let Some(opponent) = self.opponent_mut(player) {
                    *opponent = OpponentBoard::new(player, *engine);
                }
            }
            ServerMessage::Penalty(garbage) => {
                self.last_garbage = Some(garbage);
                self.advance_board(now);
                if let Some(board) = self.own_board_mut() {
                    board.apply(Action::Garbage(garbage.rows));
                }
            }
            ServerMessage::Suspended => {
                self.own_board_mut().into_iter().for_each(OwnBoard::suspend)
            }
            ServerMessage::Correction(correction) => self.handle_correction(*correction, now),
            ServerMessage::Refused(code) => self.rejection = Reason::from_close_code(code),
        }
    }

    fn handle_welcome(&mut self, player: PlayerId, seat: SeatStatus) {
        match seat {
            SeatStatus::New if self.expects_seat => {
                self.quit_round();
                (self.round, self.link.offset) = (None, None);
                self.raise_notice(Notice::RoomLost);
            }
            SeatStatus::Expired => self.raise_notice(Notice::SeatLost),
            SeatStatus::New | SeatStatus::Resumed => {}
        }
        // A player who has been in the room may create it again after a server restart.
        (self.id, self.may_create, self.expects_seat) = (player, true, true);
    }

    fn handle_roster(&mut self, roster: Roster) {
        if let Some(member) = roster.members.iter().find(|member| member.id == self.id) {
            self.name.clone_from(&member.name);
        }
        self.roster = roster;
        self.roster_revision += 1;
        let Some(standing) = self.roster.standings.iter().find(|other| other.id == self.id) else {
            return;
        };
        // Second place can still become first, if the last opponent's clock is behind.
        let is_place_known = !self.roster.playing || standing.place > 2;
        let (place, is_won) = (standing.place, self.roster.winner == self.id);
        let is_final = self.own_board().is_some_and(|board| board.sync_state == SyncState::Final);
        if is_final && is_place_known {
            self.record_round(place, is_won);
        }
    }

    fn handle_round(&mut self, snapshot: RoundSnapshot) {
        let RoundSnapshot { number, rules, seed, start_time, has_started, boards } = snapshot;
        if self.round_id() != Some(seed) {
            self.quit_round();
            self.round = None;
        }
        let round = self.round.get_or_insert_with(|| ClientRound::new(rules, seed, start_time));
        round.opponents.clear();
        for board in boards {
            if board.player != self.id {
                round.opponents.push(OpponentBoard::new(board.player, board.engine));
            } else if round.own_board.is_none() {
                round.own_board = Some(OwnBoard::new(board.engine, number, has_started));
                (round.handicap, self.needs_input_sync) = (board.handicap, true);
            }
        }
    }

    fn handle_correction(&mut self, correction: Correction, now: Millis) {
        let server_time = correction.server_time;
        let Some(board) = self.own_board_mut() else { return };
        let previous_state = board.sync_state;
        let has_lost_press = board.apply_correction(correction);
        if board.sync_state == SyncState::Final {
            return;
        }
        if let SyncState::Suspended { request_time: Some(request_time) } = previous_state {
            self.link.handle_reply(request_time, server_time, now);
        }
        if has_lost_press {
            self.raise_notice(Notice::InputsLost);
        }
        self.correction_count += 1;
        // A button that went down during the suspension was meant for an earlier piece.
        self.held_buttons.clear();
        self.needs_input_sync = true;
    }
}
