//! Non-blocking JSON logging to standard error. Only a worker thread writes, so an unread or
//! closed pipe drops log lines and affects nothing else.

use std::io::Write;
use std::sync::mpsc;
use std::time::Duration;
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};

/// New lines are dropped while this many are waiting for the worker.
const MAX_BUFFERED_LINES: usize = 8192;
const FLUSH_TIMEOUT: Duration = Duration::from_millis(500);

pub struct Logger {
    writer: NonBlocking,
    worker_guard: WorkerGuard,
}

impl Logger {
    /// Sets the global subscriber and the panic hook.
    pub fn install(max_level: tracing::Level) -> Self {
        let (writer, worker_guard) = NonBlockingBuilder::default()
            .buffered_lines_limit(MAX_BUFFERED_LINES)
            .finish(std::io::stderr());
        let subscriber = tracing_subscriber::fmt().json().flatten_event(true).with_target(false);
        subscriber.with_max_level(max_level).with_writer(writer.clone()).init();
        // The default hook writes to standard error from the panicking thread, and can block it.
        std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "panicked")));
        Self { writer, worker_guard }
    }

    pub fn write_plain_line(&mut self, text: &str) {
        _ = self.writer.write_all(format!("{text}\n").as_bytes());
    }

    /// Waits up to `FLUSH_TIMEOUT` for the buffered lines to be written.
    pub fn flush(self) {
        let (sender, receiver) = mpsc::channel();
        // With a full buffer, the guard's destructor prints to standard output, which can block too.
        std::thread::spawn(move || {
            drop(self.worker_guard);
            sender.send(())
        });
        _ = receiver.recv_timeout(FLUSH_TIMEOUT);
    }
}
