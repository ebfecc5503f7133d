//! One `Room` with its clock, timer and send queues. Socket tasks call it directly.

use crate::send_queue::SendQueue;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep_until};
use windfall_room::{ConnectionId, Millis, Output, Reason, Room};

/// How long the timer sleeps if the room has no deadline.
const MAX_SLEEP: Millis = 3_600_000;

struct RoomState {
    room: Room,
    send_queues: Vec<(ConnectionId, Arc<SendQueue>)>,
    /// When `run_timer` next wakes without being notified.
    timer_deadline: Millis,
}

pub struct RoomHandle {
    created_at: Instant,
    state: Mutex<RoomState>,
    timer_changed: Notify,
    /// How many more bots the server allows. All rooms share it.
    available_bots: Arc<AtomicUsize>,
}

impl RoomState {
    /// Moves the room's outputs to the send queues. Returns the connections whose queue was full.
    fn dispatch_outputs(&mut self) -> Vec<ConnectionId> {
        let mut overflowed = Vec::new();
        for (connection, output) in self.room.take_outputs() {
            let Some(index) = self.send_queues.iter().position(|(id, _)| *id == connection) else {
                continue;
            };
            let result = match output {
                Output::Send(bytes) => {
                    let (queue, count) = (&self.send_queues[index].1, self.send_queues.len());
                    queue.push(&bytes, count).inspect_err(|_| overflowed.push(connection))
                }
                Output::Close(reason) => Err(reason),
            };
            if let Err(reason) = result {
                self.send_queues.swap_remove(index).1.close(reason);
            }
        }
        overflowed
    }
}

impl RoomHandle {
    pub fn new(room: Room, available_bots: Arc<AtomicUsize>) -> Self {
        let state = Mutex::new(RoomState { room, send_queues: Vec::new(), timer_deadline: 0 });
        Self { created_at: Instant::now(), state, timer_changed: Notify::new(), available_bots }
    }

    /// Whether the room has members, all of them disconnected.
    pub fn is_abandoned(&self) -> bool {
        self.state.lock().is_ok_and(|state| state.send_queues.is_empty() && !state.room.is_empty())
    }

    /// Returns `None` if an earlier call to the room panicked.
    pub fn add_connection(&self, connection: ConnectionId) -> Option<Arc<SendQueue>> {
        let queue = Arc::<SendQueue>::default();
        self.state.lock().ok()?.send_queues.push((connection, queue.clone()));
        Some(queue)
    }

    pub fn remove_connection(&self, connection: ConnectionId) {
        self.update_state(|state, now| {
            state.send_queues.retain(|(id, _)| *id != connection);
            state.room.disconnect(now, connection);
        });
    }

    /// Ignores `bytes` if the room has already closed `connection`.
    pub fn receive_message(&self, connection: ConnectionId, bytes: &[u8]) {
        self.update_state(|state, now| {
            if state.send_queues.iter().any(|(id, _)| *id == connection) {
                state.room.receive(now, connection, bytes);
            }
        });
    }

    pub fn update_room(&self, update: impl FnOnce(&mut Room, Millis)) {
        self.update_state(|state, now| update(&mut state.room, now));
    }

    /// Advances the room at each of its deadlines. Returns once it is empty, or has panicked.
    pub async fn run_timer(&self) {
        loop {
            let mut deadline = None;
            self.update_state(|state, now| {
                state.room.advance(now);
                state.timer_deadline = state.room.next_event_time().unwrap_or(now + MAX_SLEEP);
                deadline = Some(state.timer_deadline).filter(|_| !state.room.is_empty());
            });
            let Some(deadline) = deadline else { return };
            tokio::select! {
                () = sleep_until(self.created_at + Duration::from_millis(deadline)) => {}
                () = self.timer_changed.notified() => {}
            }
        }
    }

    /// Closes every socket with `Reason::Restarting`, even after a panic.
    pub fn close_connections(&self) {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        state.send_queues.drain(..).for_each(|(_, queue)| queue.close(Reason::Restarting));
    }

    /// Calls `update` and dispatches the room's outputs. Does nothing if an earlier call panicked.
    fn update_state(&self, update: impl FnOnce(&mut RoomState, Millis)) {
        let Ok(mut state) = self.state.lock() else { return };
        let now = self.created_at.elapsed().as_millis() as Millis;
        let available_bots = self.available_bots.load(Relaxed);
        let bot_quota = available_bots + state.room.bot_count();
        state.room.can_add_bot = available_bots > 0;
        update(&mut state, now);
        self.available_bots.store(bot_quota - state.room.bot_count(), Relaxed);
        loop {
            let overflowed = state.dispatch_outputs();
            if overflowed.is_empty() {
                break;
            }
            overflowed.into_iter().for_each(|connection| state.room.disconnect(now, connection));
        }
        let next_event_time = state.room.next_event_time().unwrap_or(Millis::MAX);
        if next_event_time < state.timer_deadline || state.room.is_empty() {
            self.timer_changed.notify_one();
        }
    }
}
