//! What the server's tests and its load benchmark share.
#![allow(dead_code, unused_imports, reason = "each of them uses a different subset")]

mod player;
mod process;
mod proxy;
#[path = "../../../room/tests/rooms/scripted_player.rs"]
mod scripted_player;

pub use player::{Player, Socket, get_time, open_socket, try_open_socket};
pub use process::{LogSink, Process, Server};
pub use proxy::Proxy;
pub use scripted_player::ScriptedPlayer;

use futures_util::future::join_all;
use std::net::SocketAddr;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use windfall_room::{Command, Millis};

/// Only a failing test reaches this, even on a loaded machine.
pub const TEST_TIMEOUT: Millis = 60_000;
const POLL_INTERVAL: Millis = 10;

pub async fn wait_until(description: &str, mut condition: impl AsyncFnMut() -> bool) {
    let poll = async {
        while !condition().await {
            tokio::time::sleep(Duration::from_millis(POLL_INTERVAL)).await;
        }
    };
    let result = tokio::time::timeout(Duration::from_millis(TEST_TIMEOUT), poll).await;
    assert!(result.is_ok(), "timed out waiting until {description}");
}

pub async fn play_for(players: &mut [Player], duration: Millis) {
    let deadline = get_time() + duration;
    join_all(players.iter_mut().map(async |player| {
        while get_time() < deadline {
            player.process_event(deadline).await;
        }
    }))
    .await;
}

pub async fn play_until(
    players: &mut [Player],
    description: &str,
    condition: impl Fn(&[Player]) -> bool,
) {
    let deadline = get_time() + TEST_TIMEOUT;
    while !condition(players) {
        assert!(get_time() < deadline, "timed out waiting until {description}");
        play_for(players, POLL_INTERVAL).await;
    }
}

/// Returns player `number` once the server has accepted or rejected them on `socket`.
pub async fn join_on_socket(socket: Socket, number: u8) -> Player {
    let mut player = Player::new(number);
    player.attach(socket);
    let deadline = get_time() + TEST_TIMEOUT;
    while player.client.roster().host == 0 && player.socket.is_some() {
        assert!(get_time() < deadline, "timed out waiting for a reply to Hello");
        player.process_event(deadline).await;
    }
    player
}

pub async fn join_room(
    address: SocketAddr,
    code: &str,
    number: u8,
    origin: Option<&str>,
) -> Player {
    join_on_socket(open_socket(address, code, origin).await, number).await
}

pub async fn join_players(address: SocketAddr, code: &str, count: u8) -> Vec<Player> {
    let mut players = Vec::new();
    for number in 0..count {
        players.push(join_room(address, code, number, None).await);
    }
    players
}

pub async fn start_round(players: &mut [Player]) {
    players[0].client.send_command(Command::Start);
    let is_playing = |player: &Player| {
        let client = &player.client;
        client.engine().is_some_and(|engine| engine.time() > 0) && !client.is_suspended()
    };
    play_until(players, "the round starts", |all| all.iter().all(is_playing)).await;
}

/// Returns the status line and headers in lower case, and the body. HTTP/1.0 avoids chunking.
pub async fn http_get(address: SocketAddr, path: &str, headers: &str) -> (String, Vec<u8>) {
    let mut stream = tokio::net::TcpStream::connect(address).await.unwrap();
    let request = format!("GET {path} HTTP/1.0\r\nHost: a\r\n{headers}\r\n");
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut response = Vec::new();
    let read = stream.read_to_end(&mut response);
    // Less than nginx's default read timeout of 60 s, so that a request to a hung server fails.
    let result = tokio::time::timeout(Duration::from_millis(TEST_TIMEOUT / 2), read).await;
    result.unwrap_or_else(|_| panic!("GET {path} timed out")).unwrap();
    let body_start = response.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
    (String::from_utf8_lossy(&response[..body_start]).to_lowercase(), response[body_start..].into())
}

pub async fn get_health(address: SocketAddr) -> serde_json::Value {
    serde_json::from_slice(&http_get(address, "/health", "").await.1).unwrap()
}
