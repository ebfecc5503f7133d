//! One socket's bounded send queue, with write batching. Pushing never blocks the room.

use std::sync::Mutex;
use std::time::Duration;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep_until};
use windfall_room::Reason;

const MAX_QUEUED_BYTES: usize = 64 * 1024;
/// In a room with up to this many sockets, every message is written immediately.
const MAX_UNBATCHED_SOCKETS: usize = 4;
/// What each further socket adds to the minimum interval between writes. Without batching, a
/// room's write count grows with the square of its size.
const WRITE_INTERVAL_PER_SOCKET: Duration = Duration::from_millis(3);

#[derive(Default)]
struct QueueState {
    bytes: Vec<u8>,
    close_reason: Option<Reason>,
    write_interval: Duration,
    next_write_time: Option<Instant>,
}

#[derive(Default)]
pub struct SendQueue {
    state: Mutex<QueueState>,
    changed: Notify,
}

impl SendQueue {
    /// `socket_count` is the room's. Fails if the queue would exceed `MAX_QUEUED_BYTES`.
    pub fn push(&self, bytes: &[u8], socket_count: usize) -> Result<(), Reason> {
        let mut state = self.state.lock().unwrap();
        if state.bytes.len() + bytes.len() > MAX_QUEUED_BYTES {
            state.bytes = Vec::new();
            return Err(Reason::SlowConsumer);
        }
        state.bytes.extend_from_slice(bytes);
        let batched_sockets = socket_count.saturating_sub(MAX_UNBATCHED_SOCKETS);
        state.write_interval = WRITE_INTERVAL_PER_SOCKET * batched_sockets as u32;
        self.changed.notify_one();
        Ok(())
    }

    pub fn close(&self, reason: Reason) {
        self.state.lock().unwrap().close_reason = Some(reason);
        self.changed.notify_one();
    }

    /// Waits for queued bytes and returns them all. Fails once the queue is closed and empty.
    pub async fn take_batch(&self) -> Result<Vec<u8>, Reason> {
        let next_write_time = self.state.lock().unwrap().next_write_time;
        if let Some(time) = next_write_time.filter(|&time| time > Instant::now()) {
            sleep_until(time).await;
        }
        loop {
            match &mut *self.state.lock().unwrap() {
                QueueState { bytes, write_interval, next_write_time, .. } if !bytes.is_empty() => {
                    *next_write_time =
                        (!write_interval.is_zero()).then(|| Instant::now() + *write_interval);
                    return Ok(std::mem::take(bytes));
                }
                QueueState { close_reason: Some(reason), .. } => return Err(*reason),
                _ => {}
            }
            self.changed.notified().await;
        }
    }
}
