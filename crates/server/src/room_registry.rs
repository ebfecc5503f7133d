//! The open rooms by code: the room limit, and graceful shutdown.

use crate::config::Config;
use crate::room_handle::RoomHandle;
use crate::send_queue::SendQueue;
use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use tokio_util::task::TaskTracker;
use tokio_util::task::task_tracker::TaskTrackerToken;
use windfall_room::{ConnectionId, Millis, Reason, Room};

pub struct RoomRegistry {
    max_rooms: usize,
    rooms: Mutex<HashMap<String, Arc<RoomHandle>>>,
    next_connection_id: AtomicU64,
    available_bots: Arc<AtomicUsize>,
    /// One task per room. Both trackers are closed when shutdown begins.
    room_tasks: TaskTracker,
    /// One token per `RoomConnection`.
    connections: TaskTracker,
}

/// One socket's membership of a room. Dropping it disconnects.
pub struct RoomConnection {
    pub send_queue: Arc<SendQueue>,
    room: Arc<RoomHandle>,
    id: ConnectionId,
    _token: TaskTrackerToken,
}

impl RoomConnection {
    pub fn receive_message(&self, bytes: &[u8]) {
        self.room.receive_message(self.id, bytes);
    }

    pub fn disconnect(&self) {
        self.room.remove_connection(self.id);
    }
}

impl Drop for RoomConnection {
    fn drop(&mut self) {
        self.disconnect();
    }
}

impl RoomRegistry {
    pub fn new(config: &Config) -> Arc<Self> {
        Arc::new(Self {
            max_rooms: config.max_rooms,
            rooms: Mutex::default(),
            next_connection_id: AtomicU64::default(),
            available_bots: Arc::new(config.max_bots.into()),
            room_tasks: TaskTracker::new(),
            connections: TaskTracker::new(),
        })
    }

    pub fn room_count(&self) -> usize {
        self.rooms.lock().unwrap().len()
    }

    pub fn is_shutting_down(&self) -> bool {
        self.room_tasks.is_closed()
    }

    /// Passes `hello`, a socket's first message, to the room `code`. Creates the room if necessary.
    pub fn join_room(self: &Arc<Self>, code: &str, hello: &[u8]) -> Result<RoomConnection, Reason> {
        let room = self.find_or_create_room(code)?;
        let id = self.next_connection_id.fetch_add(1, Relaxed);
        let send_queue = room.add_connection(id).ok_or(Reason::Restarting)?;
        let connection = RoomConnection { send_queue, room, id, _token: self.connections.token() };
        connection.receive_message(hello);
        Ok(connection)
    }

    fn find_or_create_room(self: &Arc<Self>, code: &str) -> Result<Arc<RoomHandle>, Reason> {
        let mut rooms = self.rooms.lock().unwrap();
        match rooms.get(code) {
            Some(room) => return Ok(room.clone()),
            None if self.is_shutting_down() => return Err(Reason::Restarting),
            // Without this eviction, a client could reserve every room by disconnecting from each.
            None if rooms.len() >= self.max_rooms => {
                let abandoned = rooms.values().find(|room| room.is_abandoned());
                abandoned.ok_or(Reason::ServerFull)?.update_room(|room, _| room.close());
            }
            None => {}
        }
        let seed = getrandom::u64().map_err(|_| Reason::Restarting)?;
        let room = Arc::new(RoomHandle::new(Room::new(seed), self.available_bots.clone()));
        rooms.insert(code.into(), room.clone());
        self.room_tasks.spawn(self.clone().run_room(code.into(), room.clone()));
        Ok(room)
    }

    /// All rooms share one thread, and nothing is awaited between finding the room empty and
    /// unregistering it, so no socket can join in between.
    async fn run_room(self: Arc<Self>, code: String, room: Arc<RoomHandle>) {
        tracing::debug!(room = code, "room opened");
        let _guard = UnregisterGuard { registry: &self, code: &code };
        room.run_timer().await;
    }

    fn update_all_rooms(&self, update: impl Fn(&mut Room, Millis)) {
        self.rooms.lock().unwrap().values().for_each(|room| room.update_room(&update));
    }

    /// Rejects new rooms, and closes each open room as soon as it has no running round.
    pub fn begin_shutdown(&self) {
        self.room_tasks.close();
        self.connections.close();
        self.update_all_rooms(Room::close_after_round);
    }

    pub fn close_all_rooms(&self) {
        self.update_all_rooms(|room, _| room.close());
    }

    /// Waits until shutdown has begun and no room is open.
    pub async fn wait_until_empty(&self) {
        self.room_tasks.wait().await;
    }

    /// Waits until shutdown has begun and every room's sockets are closed.
    pub async fn wait_until_disconnected(&self) {
        self.connections.wait().await;
    }
}

/// Frees a room's code and closes its sockets when its task ends, even by a panic.
struct UnregisterGuard<'a> {
    registry: &'a RoomRegistry,
    code: &'a str,
}

impl Drop for UnregisterGuard<'_> {
    fn drop(&mut self) {
        if let Some(room) = self.registry.rooms.lock().unwrap().remove(self.code) {
            room.close_connections();
        }
        tracing::debug!(room = self.code, "room closed");
    }
}
