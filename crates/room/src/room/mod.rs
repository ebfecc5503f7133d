//! The server's end of a room: it dispatches messages and commands, and broadcasts the roster.

mod board;
mod membership;
mod participant;
mod rate_limit;
mod round;
mod router;

pub use router::{ConnectionId, Output};

use crate::limits::{MAX_BOTS, MAX_HANDICAP_ROWS};
use crate::protocol::{ClientMessage, ServerMessage};
use crate::{Command, Level, Millis, PlayerId, Reason, Roster, Rules};
use membership::FormerMember;
use participant::{Identity, Participant, Presence};
use round::Round;
use router::MessageRouter;
use std::collections::VecDeque;
use windfall_core::Engine;
use windfall_core::random::{Random, Stream};
use windfall_core::versus::VersusMatch;

/// After any call, deliver [`Room::take_outputs`], and call [`Room::advance`] again at
/// [`Room::next_event_time`].
pub struct Room {
    /// Whether the server's bot limit allows another.
    pub can_add_bot: bool,
    /// In order of arrival.
    participants: Vec<Participant>,
    former_members: VecDeque<FormerMember>,
    last_player_id: PlayerId,
    /// The rules of the next round.
    rules: Rules,
    versus: VersusMatch,
    /// The current or last round.
    round: Option<Round>,
    round_seeds: Random,
    is_closing: bool,
    is_roster_dirty: bool,
    router: MessageRouter,
}

impl Room {
    /// `seed` determines the pieces of every round.
    pub fn new(seed: u64) -> Self {
        Self {
            can_add_bot: true,
            participants: Vec::new(),
            former_members: VecDeque::new(),
            last_player_id: 0,
            rules: Rules::default(),
            versus: VersusMatch::new(None),
            round: None,
            round_seeds: Random::new(seed, Stream::Pieces),
            is_closing: false,
            is_roster_dirty: false,
            router: MessageRouter::default(),
        }
    }

    /// An empty room can be dropped.
    pub fn is_empty(&self) -> bool {
        self.participants.is_empty()
    }

    pub fn bot_count(&self) -> usize {
        self.participants.iter().filter_map(Participant::bot_level).count()
    }

    pub fn is_playing(&self) -> bool {
        self.round.is_some() && self.versus.round_result().is_none()
    }

    /// The authoritative board of `player` in the current or last round.
    pub fn engine(&self, player: PlayerId) -> Option<&Engine> {
        self.round.as_ref()?.engine(player)
    }

    pub fn roster(&self) -> Roster {
        let to_member = |seat: &Participant| seat.to_member(self.versus.wins(seat.id));
        let round = self.round.as_ref();
        Roster {
            host: self.find_host().unwrap_or(0),
            rules: self.rules,
            members: self.participants.iter().map(to_member).collect(),
            playing: self.is_playing(),
            played: round.map_or(self.rules, |round| round.rules),
            winner: round.and(self.versus.round_winners().next()).unwrap_or(0),
            standings: round.map(|round| round.list_standings(&self.versus)).unwrap_or_default(),
        }
    }

    pub fn take_outputs(&mut self) -> impl Iterator<Item = (ConnectionId, Output)> {
        self.router.outputs.drain(..)
    }

    /// When `advance` next has work to do.
    pub fn next_event_time(&self) -> Option<Millis> {
        let deadlines = self.participants.iter().filter_map(|participant| participant.deadline);
        deadlines.chain(self.round.as_ref().and_then(Round::next_event_time)).min()
    }

    /// Handles every timeout and bot move that is due by `now`.
    pub fn advance(&mut self, now: Millis) {
        if self.next_event_time().is_none_or(|time| now < time) {
            return;
        }
        if let Some(round) = &mut self.round {
            round.advance(now);
        }
        self.handle_presence_timeouts(now);
        self.flush_changes(now);
    }

    /// Handles one message. An empty one only counts against the sender's rate limit.
    pub fn receive(&mut self, now: Millis, connection: ConnectionId, bytes: &[u8]) {
        self.advance(now);
        match self.router.find_player(connection) {
            Some(player) => {
                if let Err(reason) = self.handle_message(player, bytes, now) {
                    self.router.close(player, reason);
                    self.set_presence(player, Presence::Disconnected, now);
                }
            }
            None => {
                if let Err(reason) = self.handle_hello(connection, bytes, now) {
                    self.router.outputs.push((connection, Output::Close(reason)));
                }
            }
        }
        self.flush_changes(now);
    }

    /// Reports that `connection` ended. Its player's game continues, and their seat is reserved.
    pub fn disconnect(&mut self, now: Millis, connection: ConnectionId) {
        if let Some(player) = self.router.find_player(connection) {
            self.router.detach(player);
            self.set_presence(player, Presence::Disconnected, now);
            self.flush_changes(now);
        }
    }

    /// Calls [`Room::close`] as soon as no round is running.
    pub fn close_after_round(&mut self, now: Millis) {
        self.is_closing = true;
        self.flush_changes(now);
    }

    /// Removes all members and closes their connections with `Reason::Restarting`.
    pub fn close(&mut self) {
        for participant in self.participants.drain(..) {
            self.router.close(participant.id, Reason::Restarting);
        }
    }

    /// The person who joined first. A dormant one is host only if all are.
    fn find_host(&self) -> Option<PlayerId> {
        let people = self.participants.iter().filter(|seat| seat.bot_level().is_none());
        people.min_by_key(|person| person.presence == Presence::Dormant).map(|host| host.id)
    }

    fn find_participant(&mut self, player: PlayerId) -> Option<&mut Participant> {
        self.participants.iter_mut().find(|participant| participant.id == player)
    }

    /// An error closes the connection.
    fn handle_message(
        &mut self,
        player: PlayerId,
        bytes: &[u8],
        now: Millis,
    ) -> Result<(), Reason> {
        let sender = self.find_participant(player).ok_or(Reason::MalformedMessage)?;
        if bytes.is_empty() {
            return sender.rate_limit.consume(1, now);
        }
        let message = ClientMessage::decode(bytes)?;
        sender.rate_limit.consume(rate_limit::count_tokens(&message), now)?;
        if let ClientMessage::Hidden(is_hidden) = message {
            sender.is_hidden = is_hidden;
        }
        self.set_presence(player, Presence::Responsive, now);
        self.router.record_receive(player, now);
        match (message, &mut self.round) {
            (ClientMessage::Hello { .. }, _) => return Err(Reason::MalformedMessage),
            (ClientMessage::Ping, _) => self.router.send_clock(player, now),
            (ClientMessage::Report(report), Some(round)) => {
                round.apply_report(player, &report, now)?;
            }
            (ClientMessage::Resync(batch), Some(round)) => round.resync(player, &batch, now),
            (ClientMessage::Command(command), _) => {
                match self.execute_command(player, command, now) {
                    Ok(()) => self.is_roster_dirty = true,
                    Err(reason) => {
                        self.router.send(player, &ServerMessage::Refused(reason.close_code()));
                    }
                }
            }
            (ClientMessage::Hidden(_), _) | (_, None) => {}
        }
        Ok(())
    }

    fn execute_command(
        &mut self,
        sender: PlayerId,
        command: Command,
        now: Millis,
    ) -> Result<(), Reason> {
        match command {
            Command::Rename(name) => {
                let name = self.choose_name(Some(sender), None, &name)?;
                if let Some(participant) = self.find_participant(sender) {
                    (participant.name, participant.default_name) = name;
                }
            }
            Command::Leave => self.remove_participant(sender, Reason::Left, now),
            _ if Some(sender) != self.find_host() => return Err(Reason::NotHost),
            Command::Start if self.is_closing => return Err(Reason::Restarting),
            Command::Start => self.start_round(now),
            Command::Rules(rules) => self.rules = rules,
            Command::Handicap { rows, .. } if usize::from(rows) > MAX_HANDICAP_ROWS => {
                return Err(Reason::INVALID_HANDICAP);
            }
            Command::Handicap { player, rows } => {
                if let Some(participant) = self.find_participant(player) {
                    participant.handicap = rows;
                }
            }
            Command::AddBot(level) => self.add_bot(level, now)?,
            Command::Remove(player) => self.remove_participant(player, Reason::Removed, now),
        }
        Ok(())
    }

    fn add_bot(&mut self, level: Level, now: Millis) -> Result<(), Reason> {
        if self.bot_count() >= MAX_BOTS {
            return Err(Reason::ROOM_BOT_LIMIT);
        }
        if !self.can_add_bot {
            return Err(Reason::ServerBotLimit);
        }
        self.add_participant(Identity::Bot(level), "", now)?;
        Ok(())
    }

    /// Does nothing during a countdown.
    fn start_round(&mut self, now: Millis) {
        if self.is_playing() && self.round.as_ref().is_some_and(|round| now < round.start_time) {
            return;
        }
        let number = self.round.as_ref().map_or(1, |round| round.number.wrapping_add(1));
        let mut next_word = || u64::from(self.round_seeds.below(u32::MAX));
        let mut round = Round::new(number, self.rules, next_word() << 32 | next_word(), now);
        let connected = self.participants.iter().filter(|participant| participant.is_connected());
        round.add_players(connected, &mut self.versus);
        self.router.broadcast(&round.to_snapshot(now));
        self.round = Some(round);
    }

    /// Resolves and sends whatever the last call changed.
    fn flush_changes(&mut self, now: Millis) {
        if let Some(round) = &mut self.round {
            self.is_roster_dirty |= round.update_match(&mut self.versus, &mut self.router, now);
            round.send_board_updates(&mut self.router, now);
        }
        if std::mem::take(&mut self.is_roster_dirty) {
            self.router.broadcast(&ServerMessage::Roster(self.roster()));
        }
        self.router.piggyback_clocks(now);
        if self.is_closing && !self.is_playing() {
            self.close();
        }
    }
}
