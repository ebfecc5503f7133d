//! Joining and leaving: seats, their timeouts, and the record of former members.

use super::participant::{Identity, Participant, Presence};
use super::rate_limit::count_tokens;
use super::{ConnectionId, Room};
use crate::limits::{MAX_FORMER_MEMBERS, MAX_PLAYERS};
use crate::protocol::{ClientMessage, SeatStatus, ServerMessage};
use crate::text::make_unique_name;
use crate::{DefaultName, Level, Millis, PlayerId, Reason, normalize_name};
use windfall_core::Named;

/// A person without a seat. Their id keeps their wins in the room's `VersusMatch`.
#[derive(Clone, Copy)]
pub(super) struct FormerMember {
    id: PlayerId,
    identity: Identity,
    handicap: u8,
    reason: Reason,
}

fn format_default_name(bot: Option<Level>) -> String {
    let (initial, rest) = bot.map_or("player", Level::name).split_at(1);
    initial.to_ascii_uppercase() + rest
}

impl Room {
    /// Handles the first message of `connection`. An error closes it.
    pub(super) fn handle_hello(
        &mut self,
        connection: ConnectionId,
        bytes: &[u8],
        now: Millis,
    ) -> Result<(), Reason> {
        let message = ClientMessage::decode(bytes)?;
        let ClientMessage::Hello { key, name, may_create, .. } = &message else {
            return Err(Reason::MalformedMessage);
        };
        let identity = Identity::Person(*key);
        let former = self.former_members.iter().find(|former| former.identity == identity);
        let former_reason = former.map(|former| former.reason);
        let seat_index = self.participants.iter().position(|other| other.identity == identity);
        let (index, seat) = match seat_index {
            Some(index) => (index, SeatStatus::Resumed),
            None if former_reason == Some(Reason::Removed) => return Err(Reason::Removed),
            None if self.is_closing => return Err(Reason::Restarting),
            None if self.is_empty() && !may_create => return Err(Reason::RoomNotFound),
            None if former_reason == Some(Reason::IdleTimeout) => {
                (self.add_participant(identity, name, now)?, SeatStatus::Expired)
            }
            None => (self.add_participant(identity, name, now)?, SeatStatus::New),
        };
        let participant = &mut self.participants[index];
        participant.rate_limit.consume(count_tokens(&message), now)?;
        participant.set_presence(Presence::Responsive, now);
        participant.is_hidden = false;
        let player = participant.id;
        self.is_roster_dirty = true;
        self.router.attach(player, connection, now);
        self.router.send(player, &ServerMessage::Welcome { player, seat });
        self.router.send_clock(player, now);
        let Some(round) = &mut self.round else { return Ok(()) };
        // The round may have been created while this member's page was reloading.
        if seat == SeatStatus::Resumed && round.accepts_player(player, now) {
            round.add_players([&*participant], &mut self.versus);
            self.router.broadcast(&round.to_snapshot(now));
        } else {
            self.router.send(player, &round.to_snapshot(now));
            round.resend_final_board(player);
        }
        Ok(())
    }

    /// Returns the new participant's index. A former member gets their id and handicap back.
    pub(super) fn add_participant(
        &mut self,
        identity: Identity,
        name: &str,
        now: Millis,
    ) -> Result<usize, Reason> {
        let (name, default_name) = self.choose_name(None, identity.bot_level(), name)?;
        if self.participants.len() >= MAX_PLAYERS {
            let dormant = self.participants.iter().find(|seat| seat.presence == Presence::Dormant);
            self.remove_participant(dormant.ok_or(Reason::ROOM_FULL)?.id, Reason::IdleTimeout, now);
        }
        let index = self.former_members.iter().position(|former| former.identity == identity);
        let former = index.and_then(|index| self.former_members.remove(index));
        self.last_player_id += PlayerId::from(former.is_none());
        let id = former.map_or(self.last_player_id, |former| former.id);
        let handicap = former.map_or(0, |former| former.handicap);
        self.participants.push(Participant {
            handicap,
            default_name,
            ..Participant::new(id, identity, name)
        });
        Ok(self.participants.len() - 1)
    }

    /// Normalizes `requested`, and makes it differ from the name of everyone but `owner`. A blank
    /// name becomes the default for `bot`.
    pub(super) fn choose_name(
        &self,
        owner: Option<PlayerId>,
        bot: Option<Level>,
        requested: &str,
    ) -> Result<(String, Option<DefaultName>), Reason> {
        let requested = normalize_name(requested)?;
        let is_default = requested.is_empty();
        let requested = if is_default { format_default_name(bot) } else { requested };
        let others = self.participants.iter().filter(|other| Some(other.id) != owner);
        let (name, number) = make_unique_name(&requested, others.map(|other| other.name.as_str()));
        Ok((name, is_default.then_some(DefaultName { bot, number })))
    }

    /// Frees the seat of `player`, and closes their connection with `reason`.
    pub(super) fn remove_participant(&mut self, player: PlayerId, reason: Reason, now: Millis) {
        let Some(index) = self.participants.iter().position(|other| other.id == player) else {
            return;
        };
        let Participant { id, identity, handicap, .. } = self.participants.remove(index);
        match identity {
            Identity::Bot(_) => self.versus.set_wins(id, 0),
            Identity::Person(_) => {
                self.former_members.push_back(FormerMember { id, identity, handicap, reason });
            }
        }
        if self.former_members.len() > MAX_FORMER_MEMBERS
            && let Some(oldest) = self.former_members.pop_front()
        {
            self.versus.set_wins(oldest.id, 0);
        }
        self.router.close(player, reason);
        self.forfeit_round(player, now);
        if self.find_host().is_none() {
            self.participants.clear();
            self.round = None;
        }
    }

    pub(super) fn set_presence(&mut self, player: PlayerId, presence: Presence, now: Millis) {
        if let Some(participant) = self.find_participant(player) {
            self.is_roster_dirty |= participant.set_presence(presence, now);
        }
    }

    pub(super) fn handle_presence_timeouts(&mut self, now: Millis) {
        let is_due = |other: &&Participant| other.deadline.is_some_and(|deadline| deadline <= now);
        while let Some(participant) = self.participants.iter().find(is_due) {
            let player = participant.id;
            match participant.presence {
                Presence::Responsive => self.set_presence(player, Presence::Unresponsive, now),
                Presence::Disconnected if participant.is_hidden => {
                    self.set_presence(player, Presence::Dormant, now);
                    self.forfeit_round(player, now);
                }
                _ => self.remove_participant(player, Reason::IdleTimeout, now),
            }
        }
    }

    fn forfeit_round(&mut self, player: PlayerId, now: Millis) {
        self.is_roster_dirty = true;
        if let Some(round) = &mut self.round {
            round.forfeit(player, now);
        }
    }
}
