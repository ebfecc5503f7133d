//! Maps players to connections, and queues the room's outgoing messages.

use crate::protocol::{ServerMessage, encode};
use crate::{Millis, PlayerId, Reason};
use std::sync::Arc;

/// A `Clock` is appended to other output this long after the previous one. This is less than
/// `PING_INTERVAL`, so that in a busy room a client never pings and stall detection adds no writes.
const CLOCK_PIGGYBACK_INTERVAL: Millis = 200;
/// A `Clock` tells the client that its messages arrive, so the latest must be at most this old.
/// With `PING_INTERVAL` and `PING_TIMEOUT`, it bounds the time to a stall warning at 1,900 ms.
const MAX_ACKNOWLEDGEMENT_DELAY: Millis = 300;

/// The caller's identifier for one connection. It must never be reused.
pub type ConnectionId = u64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    Send(Arc<[u8]>),
    /// The room has dropped the connection. The caller must not pass on more of its messages.
    Close(Reason),
}

struct Route {
    player: PlayerId,
    connection: ConnectionId,
    last_receive_time: Millis,
    last_clock_time: Millis,
    /// Whether a message was queued since the last `piggyback_clocks`.
    has_output: bool,
}

#[derive(Default)]
pub(super) struct MessageRouter {
    routes: Vec<Route>,
    pub outputs: Vec<(ConnectionId, Output)>,
}

impl MessageRouter {
    pub fn find_player(&self, connection: ConnectionId) -> Option<PlayerId> {
        self.routes.iter().find(|route| route.connection == connection).map(|route| route.player)
    }

    /// Closes the player's previous connection, if any.
    pub fn attach(&mut self, player: PlayerId, connection: ConnectionId, now: Millis) {
        self.close(player, Reason::Replaced);
        let (last_receive_time, last_clock_time, has_output) = (now, now, false);
        self.routes.push(Route {
            player,
            connection,
            last_receive_time,
            last_clock_time,
            has_output,
        });
    }

    pub fn detach(&mut self, player: PlayerId) -> Option<ConnectionId> {
        let index = self.routes.iter().position(|route| route.player == player)?;
        Some(self.routes.remove(index).connection)
    }

    pub fn close(&mut self, player: PlayerId, reason: Reason) {
        if let Some(connection) = self.detach(player) {
            self.outputs.push((connection, Output::Close(reason)));
        }
    }

    pub fn record_receive(&mut self, player: PlayerId, now: Millis) {
        if let Some(route) = self.routes.iter_mut().find(|route| route.player == player) {
            route.last_receive_time = now;
        }
    }

    pub fn send(&mut self, player: PlayerId, message: &ServerMessage) {
        self.send_where(|route| route.player == player, message);
    }

    pub fn broadcast(&mut self, message: &ServerMessage) {
        self.send_where(|_| true, message);
    }

    pub fn broadcast_except(&mut self, player: PlayerId, message: &ServerMessage) {
        self.send_where(|route| route.player != player, message);
    }

    pub fn send_clock(&mut self, player: PlayerId, now: Millis) {
        self.send_clock_where(|route| route.player == player, now);
    }

    /// Appends a `Clock` to the output of each connection that is due one.
    pub fn piggyback_clocks(&mut self, now: Millis) {
        let is_due = |route: &Route| {
            route.has_output
                && now >= route.last_clock_time + CLOCK_PIGGYBACK_INTERVAL
                && now <= route.last_receive_time + MAX_ACKNOWLEDGEMENT_DELAY
        };
        self.send_clock_where(is_due, now);
        self.routes.iter_mut().for_each(|route| route.has_output = false);
    }

    fn send_clock_where(&mut self, predicate: impl Fn(&Route) -> bool, now: Millis) {
        for route in self.routes.iter_mut().filter(|route| predicate(route)) {
            route.last_clock_time = now;
            let bytes = encode(&ServerMessage::Clock(now)).into();
            self.outputs.push((route.connection, Output::Send(bytes)));
        }
    }

    fn send_where(&mut self, predicate: impl Fn(&Route) -> bool, message: &ServerMessage) {
        let bytes: Arc<[u8]> = encode(message).into();
        for route in self.routes.iter_mut().filter(|route| predicate(route)) {
            route.has_output = true;
            self.outputs.push((route.connection, Output::Send(bytes.clone())));
        }
    }
}
