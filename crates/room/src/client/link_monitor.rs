//! Stall detection by ping timeout, and the estimate of the server's clock.

use crate::Millis;
use crate::limits::{PING_INTERVAL, PING_TIMEOUT};

/// The offset decays by 1 ms in this time, which follows a server clock that is up to 500 ppm slow.
const OFFSET_DECAY_INTERVAL: Millis = 2000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum LinkState {
    #[default]
    Disconnected,
    /// `Hello` is sent, and no `Clock` has arrived yet.
    Connecting,
    Healthy {
        next_ping_time: Millis,
    },
    AwaitingClock {
        deadline: Millis,
    },
    Stalled,
}

#[derive(Default)]
pub(super) struct LinkMonitor {
    state: LinkState,
    /// The server's time minus the local time. Latency makes it an underestimate.
    pub offset: Option<i64>,
    next_decay_time: Millis,
}

impl LinkMonitor {
    pub fn set_connected(&mut self, is_connected: bool) {
        self.state = if is_connected { LinkState::Connecting } else { LinkState::Disconnected };
    }

    pub fn is_connected(&self) -> bool {
        self.state != LinkState::Disconnected
    }

    /// Whether the server has answered on this connection, even if it has stalled since.
    pub fn is_established(&self) -> bool {
        !matches!(self.state, LinkState::Disconnected | LinkState::Connecting)
    }

    pub fn is_healthy(&self) -> bool {
        self.next_event_time().is_some()
    }

    /// When `poll` next has work to do.
    pub fn next_event_time(&self) -> Option<Millis> {
        match self.state {
            LinkState::Healthy { next_ping_time } => Some(next_ping_time),
            LinkState::AwaitingClock { deadline } => Some(deadline),
            _ => None,
        }
    }

    /// Returns true if a ping must be sent. The timeout starts at the ping, so that a page whose
    /// timers were throttled does not report a stall.
    pub fn poll(&mut self, now: Millis) -> bool {
        if self.next_event_time().is_none_or(|time| now < time) {
            return false;
        }
        let needs_ping = matches!(self.state, LinkState::Healthy { .. });
        self.state = match needs_ping {
            true => LinkState::AwaitingClock { deadline: now + PING_TIMEOUT },
            false => LinkState::Stalled,
        };
        needs_ping
    }

    pub fn handle_clock(&mut self, server_time: Millis, now: Millis) {
        self.state = LinkState::Healthy { next_ping_time: now + PING_INTERVAL };
        let decay = i64::from(now >= self.next_decay_time);
        if decay > 0 {
            self.next_decay_time = now + OFFSET_DECAY_INTERVAL;
        }
        let sample = compute_offset(server_time, now);
        self.offset = Some(self.offset.map_or(sample, |offset| sample.max(offset - decay)));
    }

    /// Lowers the offset if a reply stamped `server_time` would predate its request. That happens
    /// when the server's clock was paused, as on a suspended laptop.
    pub fn handle_reply(&mut self, request_time: Millis, server_time: Millis, now: Millis) {
        if self.offset > Some(compute_offset(server_time, request_time)) {
            self.offset = Some(compute_offset(server_time, now));
        }
    }
}

fn compute_offset(server_time: Millis, local_time: Millis) -> i64 {
    (server_time as i64).saturating_sub(local_time as i64)
}
