//! Graceful shutdown on SIGTERM.
#![cfg(unix)]

use crate::limits::read_close_reason;
use crate::support::*;
use windfall_core::{Action, Button};
use windfall_room::Reason;

async fn request_shutdown(server: &Server) {
    server.process.send_signal("TERM");
    let is_stopping = async || http_get(server.address, "/health", "").await.0.contains(" 503 ");
    wait_until("/health reports 503", is_stopping).await;
}

#[tokio::test]
async fn shutdown_lets_a_round_finish_and_its_players_reconnect() {
    let mut server = Server::start(&[]);
    let mut players = join_players(server.address, "A", 2).await;
    let mut idle = join_room(server.address, "B", 0, None).await.socket.unwrap();
    start_round(&mut players).await;
    request_shutdown(&server).await;
    assert_eq!(get_health(server.address).await["status"], "stopping");
    assert_eq!(read_close_reason(&mut idle).await, Some(Reason::Restarting));
    assert_eq!(
        join_room(server.address, "C", 0, None).await.close_reason,
        Some(Reason::Restarting)
    );

    players[1] = join_room(server.address, "A", 1, None).await;
    play_until(&mut players, "the board resumes", |all| !all[1].client.is_suspended()).await;
    for _ in 0..30 {
        players[1].client.apply_action(Action::Tap(Button::HardDrop), get_time());
    }
    let is_closed = |player: &Player| player.close_reason == Some(Reason::Restarting);
    play_until(&mut players, "all connections are closed", |all| all.iter().all(is_closed)).await;
    assert_eq!(players[0].client.roster().members[0].wins, 1);
    server.process.wait_for_success().await;
}

#[tokio::test]
async fn shutdown_ends_a_round_at_the_timeout() {
    let mut server = Server::start(&["--shutdown-seconds", "2"]);
    let mut players = join_players(server.address, "A", 1).await;
    start_round(&mut players).await;
    request_shutdown(&server).await;
    play_until(&mut players, "the timeout closes the connection", |all| {
        all[0].close_reason == Some(Reason::Restarting)
    })
    .await;
    assert!(players[0].client.roster().playing);
    server.process.wait_for_success().await;
}
