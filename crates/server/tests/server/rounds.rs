//! Whole rounds through the delaying proxy.

use crate::support::*;
use windfall_core::{Action, Button, Engine};
use windfall_room::protocol::encode;
use windfall_room::{Command, Rules};

fn get_engine(player: &Player) -> &Engine {
    player.client.engine().unwrap()
}

fn is_live(player: &Player) -> bool {
    !player.client.is_stalled() && !player.client.is_suspended()
}

/// Rows that were cancelled, inserted or are queued.
fn count_received_rows(engine: &Engine) -> u32 {
    let garbage = engine.fruit().unwrap().garbage();
    let queued: u32 = garbage.pending().iter().map(|attack| u32::from(attack.rows)).sum();
    garbage.cancelled + garbage.inserted + queued
}

/// Rows that Classic rules send for a board's clears, computed from its tally.
fn count_classic_rows(engine: &Engine) -> u32 {
    (0..).zip(engine.tally().clears.lines).map(|(rows, clears)| rows * clears).sum()
}

/// Player 0 attacks until it has cleared two lines or more, `times` times.
async fn send_attacks(players: &mut [Player], times: u32) {
    let attacks =
        |player: &Player| get_engine(player).tally().clears.lines[1..].iter().sum::<u32>();
    let goal = attacks(&players[0]) + times;
    players[0].script = Some(ScriptedPlayer::new(60, 0));
    let is_done = |all: &[Player]| attacks(&all[0]) >= goal || get_engine(&all[0]).is_over();
    play_until(players, "rows are sent", is_done).await;
    players[0].script = None;
}

async fn finish_round(players: &mut [Player]) {
    while players[1].client.roster().playing {
        for _ in 0..10 {
            players[1].client.apply_action(Action::Tap(Button::HardDrop), get_time());
        }
        play_for(players, 200).await;
    }
    play_until(players, "the round is over", |all| !all[0].client.roster().playing).await;
    for (player, other) in [(0, 1), (1, 0)] {
        let relayed = &players[other].client.opponents()[0].engine;
        assert_eq!(encode(get_engine(&players[player])), encode(relayed));
    }
}

async fn play_with_reconnections(rules: Rules) {
    let server = Server::start(&[]);
    let proxy = Proxy::start(server.address).await;
    let mut players = join_players(proxy.address, "A", 2).await;
    players[0].client.send_command(Command::Rules(rules));
    start_round(&mut players).await;

    send_attacks(&mut players, 1).await;
    proxy.drop_connections();
    play_until(&mut players, "all are disconnected", |all| all.iter().all(|p| p.socket.is_none()))
        .await;
    for player in &mut players {
        player.attach(open_socket(proxy.address, "A", None).await);
    }
    play_until(&mut players, "all resume", |all| all.iter().all(is_live)).await;
    send_attacks(&mut players, 1).await;

    let id = players[1].client.id();
    players[1] = join_room(proxy.address, "A", 1, None).await;
    assert_eq!(players[1].client.id(), id);
    let has_received_all = |all: &[Player]| {
        let sent_by_client = all[0].sent_rows;
        is_live(&all[1]) && count_received_rows(get_engine(&all[1])) >= sent_by_client
    };
    play_until(&mut players, "all garbage has arrived", has_received_all).await;
    let received = count_received_rows(get_engine(&players[1]));
    finish_round(&mut players).await;
    let sent = players[0].client.roster().standings[0].sent;
    assert!(sent > 0);
    assert_eq!((received, count_received_rows(get_engine(&players[1]))), (sent, sent));
    assert!(rules == Rules::Modern || sent == count_classic_rows(get_engine(&players[0])));
}

#[tokio::test]
async fn with_latency_a_disconnection_and_a_reload_every_garbage_row_counts_once() {
    tokio::join!(play_with_reconnections(Rules::Classic), play_with_reconnections(Rules::Modern));
}

#[tokio::test]
async fn gravity_and_garbage_continue_while_a_page_is_frozen() {
    let server = Server::start(&["--silence-seconds", "60"]);
    let proxy = Proxy::start(server.address).await;
    let mut players = join_players(proxy.address, "A", 2).await;
    start_round(&mut players).await;
    send_attacks(&mut players[..1], 1).await;
    let has_advanced = |all: &[Player]| {
        let relayed = &all[0].client.opponents()[0].engine;
        relayed.time() > 3000
            && count_received_rows(relayed) == count_classic_rows(get_engine(&all[0]))
    };
    play_until(&mut players[..1], "the server has advanced the board", has_advanced).await;
    play_until(&mut players, "the page resumes", |all| all[1].client.correction_count() > 0).await;
    assert_eq!(
        count_received_rows(get_engine(&players[1])),
        count_classic_rows(get_engine(&players[0]))
    );
    finish_round(&mut players).await;
}
