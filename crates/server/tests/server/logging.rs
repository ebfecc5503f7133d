//! The server works and stops normally whatever happens to its standard error.
#![cfg(unix)]

use crate::support::*;

async fn join_repeatedly_then_terminate(log_sink: LogSink, join_count: usize) {
    let mut server = Server::start_with_log_sink(&[], log_sink);
    for index in 0..join_count {
        let player = join_room(server.address, &format!("R{}", index % 500), 0, None).await;
        assert_eq!(player.client.roster().members.len(), 1, "join {index}");
    }
    assert_eq!(get_health(server.address).await["status"], "ok");
    server.process.send_signal("TERM");
    server.process.wait_for_success().await;
}

#[tokio::test]
async fn an_unread_standard_error_blocks_neither_joins_nor_sigterm() {
    // Two lines each, which overflows the pipe and then the logger's buffer of 8,192 lines.
    join_repeatedly_then_terminate(LogSink::UnreadPipe, 4600).await;
}

#[tokio::test]
async fn a_closed_standard_error_blocks_neither_joins_nor_sigterm() {
    join_repeatedly_then_terminate(LogSink::ClosedPipe, 20).await;
}

#[tokio::test]
async fn the_log_is_flushed_before_exit() {
    let mut server = Server::start(&[]);
    server.process.send_signal("TERM");
    server.process.wait_for_success().await;
    assert!(server.has_logged("message", "stopped"));
}
