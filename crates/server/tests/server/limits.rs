//! What the server rejects, and that other connections are unaffected.

use crate::support::*;
use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use windfall_room::protocol::{ClientMessage, InputBatch, Report, VERSION, encode};
use windfall_room::{Command, Level, Reason};

/// Reads up to the close frame, and checks that its text matches its code.
pub async fn read_close_reason(socket: &mut Socket) -> Option<Reason> {
    while let Some(Ok(message)) = socket.next().await {
        if let Message::Close(Some(frame)) = message {
            let reason = Reason::from_close_code(frame.code.into())?;
            assert_eq!(frame.reason.as_str(), reason.to_string());
            return Some(reason);
        }
    }
    None
}

#[tokio::test]
async fn an_invalid_message_closes_only_its_connection() {
    let server = Server::start(&[]);
    let mut host = join_players(server.address, "A", 1).await;
    let cases = [
        (vec![Message::binary(vec![1; 1025])], Reason::MESSAGE_TOO_LARGE),
        (vec![Message::binary(vec![9, 9, 9])], Reason::MalformedMessage),
        (vec![Message::text("hello")], Reason::MalformedMessage),
        (vec![Message::Pong(Vec::new().into()); 5000], Reason::RateLimited),
    ];
    for (number, (messages, expected)) in (1..).zip(cases) {
        let mut socket = join_room(server.address, "A", number, None).await.socket.unwrap();
        for message in messages {
            socket.feed(message).await.unwrap();
        }
        socket.flush().await.unwrap();
        assert_eq!(read_close_reason(&mut socket).await, Some(expected));
        server.wait_for_log("reason", expected.name()).await;
    }
    host[0].client.send_command(Command::Start);
    play_until(&mut host, "the host has a board", |all| all[0].client.engine().is_some()).await;
}

#[tokio::test]
async fn another_version_and_an_invalid_code_are_rejected_and_create_no_room() {
    let server = Server::start(&[]);
    let mut socket = open_socket(server.address, "A", None).await;
    socket.send(Message::binary(encode(&(0u8, *VERSION ^ 1)))).await.unwrap();
    assert_eq!(read_close_reason(&mut socket).await, Some(Reason::VersionMismatch));
    for code in ["lower", "A%20B", "AN%CC%83O", "%E3%85%A4", &"A".repeat(33)] {
        assert_eq!(
            join_room(server.address, code, 0, None).await.close_reason,
            Some(Reason::INVALID_CODE)
        );
    }
    assert_eq!(get_health(server.address).await["rooms"], 0);
}

#[tokio::test]
async fn only_the_own_origin_and_listed_origins_are_allowed() {
    let server =
        Server::start(&["--allow-origin", " HTTPS://Games.Example:443/play ,http://b.example:81"]);
    let own = format!("http://{}", server.address);
    for (origin, rejection) in [
        (&own[..], None),
        ("https://games.example", None),
        ("http://b.example:81", None),
        ("http://games.example", Some(Reason::OriginNotAllowed)),
        ("https://games.example.net", Some(Reason::OriginNotAllowed)),
        ("null", Some(Reason::OriginNotAllowed)),
    ] {
        assert_eq!(
            join_room(server.address, "A", 0, Some(origin)).await.close_reason,
            rejection,
            "{origin}"
        );
    }
    let open_to_all = Server::start(&["--allow-origin", "*"]);
    assert_eq!(join_room(open_to_all.address, "A", 0, Some("null")).await.close_reason, None);
}

#[tokio::test]
async fn rooms_and_connections_are_limited_and_an_empty_room_is_removed() {
    let server = Server::start(&["--max-rooms", "1"]);
    let mut first = join_players(server.address, "A", 1).await;
    assert_eq!(
        join_room(server.address, "B", 1, None).await.close_reason,
        Some(Reason::ServerFull)
    );
    first[0].client.send_command(Command::Leave);
    play_until(&mut first, "they have left", |all| all[0].close_reason == Some(Reason::Left)).await;
    assert_eq!(join_room(server.address, "B", 1, None).await.close_reason, None);
    // That player has disconnected, so their room is evicted before their seat times out.
    server.wait_for_log("reason", "ClosedByClient").await;
    assert_eq!(join_room(server.address, "C", 2, None).await.close_reason, None);

    let server = Server::start(&["--max-connections", "2"]);
    let players = join_players(server.address, "A", 3).await;
    let rejections: Vec<_> = players.iter().map(|player| player.close_reason).collect();
    assert_eq!(rejections, [None, None, Some(Reason::ServerFull)]);
}

#[tokio::test]
async fn the_bot_limit_is_shared_by_all_rooms() {
    let server = Server::start(&["--max-bots", "1"]);
    let mut hosts = join_players(server.address, "A", 1).await;
    hosts.extend(join_players(server.address, "B", 1).await);
    let has_bot = |host: &Player| host.client.roster().members.len() == 2;
    hosts[0].client.send_command(Command::AddBot(Level::Sprout));
    play_until(&mut hosts, "the first has a bot", |all| has_bot(&all[0])).await;
    hosts[1].client.send_command(Command::AddBot(Level::Sprout));
    hosts[1].client.send_command(Command::Rename("Asked".into()));
    play_until(&mut hosts, "the command is processed", |all| {
        all[1].client.roster().members[0].name == "Asked"
    })
    .await;
    assert_eq!(hosts[1].client.take_rejection(), Some(Reason::ServerBotLimit));

    hosts[0].client.send_command(Command::Leave);
    play_until(&mut hosts, "the first has left", |all| all[0].socket.is_none()).await;
    hosts[1].client.send_command(Command::AddBot(Level::Sprout));
    play_until(&mut hosts, "the second has a bot", |all| has_bot(&all[1])).await;
}

#[tokio::test]
async fn the_idle_timeout_closes_a_connection_unless_it_answers_pings() {
    let server = Server::start(&["--silence-seconds", "3"]);
    let mut without_hello = open_socket(server.address, "A", None).await;
    let mut players = join_players(server.address, "A", 2).await;
    assert_eq!(read_close_reason(&mut without_hello).await, Some(Reason::IdleTimeout));
    // Reading answers the server's pings, and sends nothing else. The other socket is not read.
    let mut responsive = players.remove(0).socket.unwrap();
    let mut ping_count = 0;
    while ping_count < 3 {
        ping_count += usize::from(responsive.next().await.unwrap().unwrap().is_ping());
    }
    let has_one_connection = async || get_health(server.address).await["connections"] == 2;
    wait_until("only it and the health request are connected", has_one_connection).await;
}

#[tokio::test]
async fn a_client_that_stops_reading_is_closed_and_the_others_are_not() {
    let server = Server::start(&["--silence-seconds", "600"]);
    let mut players = join_players(server.address, "A", 16).await;
    let stalled = players.pop().unwrap().socket.unwrap();
    socket2::SockRef::from(stalled.get_ref()).set_recv_buffer_size(2048).unwrap();
    let deadline = get_time() + TEST_TIMEOUT;
    while !server.has_logged("reason", "SlowConsumer") {
        assert!(get_time() < deadline, "the queue grew without bound");
        for player in &mut players {
            player.client.send_command(Command::Rename("🍎".repeat(16)));
        }
        play_for(&mut players, 100).await;
    }
    assert!(players.iter().all(|player| player.socket.is_some()));
}

#[tokio::test]
async fn a_checksum_mismatch_brings_a_correction() {
    let server = Server::start(&[]);
    let mut players = join_players(server.address, "A", 1).await;
    start_round(&mut players).await;
    let before = players[0].client.correction_count();
    let batch = InputBatch { round: 1, epoch: before as u8, first_index: 0, inputs: Vec::new() };
    let report = Report { batch, time: 0, checksum: Some(0) };
    let message = Message::binary(encode(&ClientMessage::Report(report)));
    players[0].socket.as_mut().unwrap().send(message).await.unwrap();
    play_until(&mut players, "it is corrected", |all| all[0].client.correction_count() > before)
        .await;
}

async fn join_forwarded(server: &Server, number: u8, forwarded_for: &str) -> Player {
    let stream = TcpStream::connect(server.address).await.unwrap();
    let socket = try_open_socket(stream, "A", &[("x-forwarded-for", forwarded_for)]).await;
    join_on_socket(socket.unwrap(), number).await
}

#[tokio::test]
async fn behind_a_trusted_proxy_the_forwarded_address_is_logged_and_limited() {
    let arguments = ["--trusted-proxy", "127.0.0.1,198.51.100.0/24", "--max-per-address", "1"];
    let server = Server::start(&arguments);
    let mut players = Vec::new();
    for (number, (forwarded_for, expected)) in (0..).zip([
        ("192.0.2.1", None),
        ("192.0.2.2:5000", None),
        ("203.0.113.9, 192.0.2.1", Some(Reason::AddressLimit)),
        ("192.0.2.2, 198.51.100.7", Some(Reason::AddressLimit)),
        ("unknown", None),
    ]) {
        players.push(join_forwarded(&server, number, forwarded_for).await);
        assert_eq!(players[usize::from(number)].close_reason, expected, "{forwarded_for}");
    }
    for address in ["192.0.2.1", "192.0.2.2", "127.0.0.1"] {
        server.wait_for_log("address", address).await;
    }
    drop(players);
    let can_join = async || join_forwarded(&server, 0, "192.0.2.1").await.close_reason.is_none();
    wait_until("the address is below its limit", can_join).await;
}

#[tokio::test]
async fn the_forwarded_address_of_an_untrusted_peer_is_ignored() {
    let server = Server::start(&["--trusted-proxy", "198.51.100.7"]);
    let _player = join_forwarded(&server, 0, "192.0.2.1").await;
    server.wait_for_log("address", "127.0.0.1").await;
}
