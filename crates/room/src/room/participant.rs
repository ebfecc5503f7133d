//! The server's record of one member, and the timeouts of their seat.

use super::rate_limit::TokenBucket;
use crate::limits::{AWAY_TIMEOUT, HIDDEN_SEAT_TIMEOUT, SEAT_TIMEOUT};
use crate::{DefaultName, Level, Member, Millis, PlayerId, SeatKey};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Responsive,
    /// Connected, but nothing has arrived for `AWAY_TIMEOUT`.
    Unresponsive,
    Disconnected,
    /// A hidden page that has been disconnected for `SEAT_TIMEOUT`. It is in no round.
    Dormant,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Identity {
    Person(SeatKey),
    Bot(Level),
}

impl Identity {
    pub fn bot_level(self) -> Option<Level> {
        if let Self::Bot(level) = self { Some(level) } else { None }
    }
}

pub(super) struct Participant {
    pub id: PlayerId,
    pub identity: Identity,
    pub name: String,
    pub default_name: Option<DefaultName>,
    pub handicap: u8,
    pub rate_limit: TokenBucket,
    pub is_hidden: bool,
    pub presence: Presence,
    /// When `presence` times out. `None` for a bot, and while unresponsive.
    pub deadline: Option<Millis>,
}

impl Participant {
    pub fn new(id: PlayerId, identity: Identity, name: String) -> Self {
        Self {
            id,
            identity,
            name,
            default_name: None,
            handicap: 0,
            rate_limit: TokenBucket::default(),
            is_hidden: false,
            presence: Presence::Responsive,
            deadline: None,
        }
    }

    pub fn bot_level(&self) -> Option<Level> {
        self.identity.bot_level()
    }

    pub fn is_connected(&self) -> bool {
        matches!(self.presence, Presence::Responsive | Presence::Unresponsive)
    }

    /// Restarts the timeout of `presence`. Returns true if the presence changed.
    pub fn set_presence(&mut self, presence: Presence, now: Millis) -> bool {
        self.deadline = match presence {
            Presence::Responsive => Some(now + AWAY_TIMEOUT),
            Presence::Unresponsive => None,
            Presence::Disconnected => Some(now + SEAT_TIMEOUT),
            Presence::Dormant => Some(now + HIDDEN_SEAT_TIMEOUT - SEAT_TIMEOUT),
        };
        std::mem::replace(&mut self.presence, presence) != presence
    }

    pub fn to_member(&self, wins: u32) -> Member {
        Member {
            id: self.id,
            name: self.name.clone(),
            default_name: self.default_name,
            wins,
            handicap: self.handicap,
            away: self.presence != Presence::Responsive,
            bot: self.bot_level(),
        }
    }
}
