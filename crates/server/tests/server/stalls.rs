//! A TCP link that stalls in mid-round while the player keeps pressing keys.

use crate::support::*;
use futures_util::future::join_all;
use std::net::SocketAddr;
use windfall_core::{Action, Button};
use windfall_room::{Command, Millis, Notice, Rules};

fn is_shown_as_away(players: &[Player]) -> bool {
    players[0].client.roster().members[1].away
}

/// Returns true if the stalled player survived.
async fn run_case(server: SocketAddr, rules: Rules, handicap: u8, seconds: Millis) -> bool {
    let code = format!("{rules:?}-{handicap}-{seconds}").to_uppercase();
    let proxy = Proxy::start(server).await;
    let host = join_room(server, &code, 0, None).await;
    let players = &mut [host, join_room(proxy.address, &code, 1, None).await];
    players[0].client.send_command(Command::Rules(rules));
    players[0].client.send_command(Command::Handicap { player: 2, rows: handicap });
    start_round(players).await;
    players[1].script = Some(ScriptedPlayer::new(1000, 0));
    let has_placed = |all: &[Player]| all[1].client.engine().unwrap().tally().pieces >= 2;
    play_until(players, "two pieces are placed", has_placed).await;

    proxy.set_stalled(true);
    let end_time = get_time() + seconds * 1000;
    let mut keys_at_warning = None;
    if seconds > 1 {
        let is_detected = |all: &[Player]| all[1].client.is_suspended() && is_shown_as_away(all);
        play_until(players, "both ends detect the stall", is_detected).await;
        keys_at_warning = Some(players[1].client.engine().unwrap().tally().keys);
    }
    play_for(players, end_time.saturating_sub(get_time())).await;
    players[1].script = None;
    let mut displayed = players[1].client.engine().unwrap().clone();
    let key_count = displayed.tally().keys;
    assert_eq!(keys_at_warning.unwrap_or(key_count), key_count, "{code}: a key acted");

    proxy.set_stalled(false);
    let has_recovered = |all: &[Player]| {
        let (client, relayed) = (&all[1].client, &all[0].client.opponents()[0].engine);
        // The rollback reaches the opponent on another socket, so it can follow the correction.
        let has_keys = relayed.tally().keys >= key_count;
        let is_relayed = relayed.is_over() || has_keys && relayed.time() > displayed.time() + 1000;
        is_relayed && !client.is_stalled() && !client.is_suspended() && !is_shown_as_away(all)
    };
    let is_closed = |all: &[Player]| all[1].socket.is_none();
    play_until(players, "the link recovers", |all| has_recovered(all) || is_closed(all)).await;
    // The server closes a connection after 15 to 20 s of silence.
    if is_closed(players) {
        players[1].attach(open_socket(proxy.address, &code, None).await);
        play_until(players, "the player has reconnected", has_recovered).await;
    }

    let relayed = &players[0].client.opponents()[0].engine;
    let is_eliminated = relayed.is_over();
    displayed.advance(relayed.time());
    if !is_eliminated || relayed.tally().keys == key_count && displayed.is_over() {
        assert_eq!(relayed.state().board, displayed.state().board, "{code}");
    }
    if is_eliminated {
        play_until(players, "the round is over", |all| !all[1].client.roster().playing).await;
        assert!(seconds > 5, "{code}: eliminated by a short stall");
        return false;
    }
    assert_ne!(players[1].client.take_notice(), Some(Notice::InputsLost), "{code}");
    players[1].client.apply_action(Action::Tap(Button::Hold), get_time());
    let is_applied = |all: &[Player]| {
        let relayed = &all[0].client.opponents()[0].engine;
        relayed.tally().keys == key_count + 1 || relayed.is_over()
    };
    play_until(players, "the next key reaches the opponent", is_applied).await;
    true
}

#[tokio::test]
async fn after_a_stall_of_1_to_25_seconds_the_server_has_the_board_that_was_displayed() {
    let server = Server::start(&[]);
    let mut cases = Vec::new();
    for (rules, handicap) in [Rules::Classic, Rules::Modern].map(|r| [(r, 6), (r, 12)]).concat() {
        let durations = [1, 2, 3, 5, 10, 16, 25];
        cases.extend(durations.map(|seconds| run_case(server.address, rules, handicap, seconds)));
    }
    let survivor_count = join_all(cases).await.into_iter().filter(|&survived| survived).count();
    assert!(survivor_count >= 20, "only {survivor_count} of 28 cases resumed");
}
