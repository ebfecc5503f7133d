//! Latency, disconnections, reloads, hidden pages and seat timeouts.

use crate::garbage::simulate_first_clear;
use crate::simulation::{Simulation, create_client};
use windfall_core::{Action, Button};
use windfall_room::limits::{COUNTDOWN, HIDDEN_SEAT_TIMEOUT, SEAT_TIMEOUT};
use windfall_room::{Command, Notice, Rules};

#[test]
fn the_own_board_responds_immediately_despite_latency() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.players[0].latency = 400;
    sim.run_for(100);
    sim.apply_action(0, Action::Press(Button::HardDrop));
    assert_eq!((sim.client_engine(0).tally().pieces, sim.server_engine(0).tally().pieces), (1, 0));
    sim.run_for(400);
    assert_eq!(sim.players[1].client.opponents()[0].engine.tally().pieces, 1);
    assert_eq!(sim.players[0].client.correction_count(), 0);
}

#[test]
fn a_reload_returns_to_the_same_seat_and_board() {
    let mut sim = simulate_first_clear(4, 2);
    sim.tap_buttons(1, &[Button::Hold, Button::Left, Button::HardDrop]);
    let (id, before) = (sim.players[1].client.id(), sim.client_engine(1).state());
    sim.reload(1);
    assert_eq!((sim.players[1].client.id(), sim.received_rows(1)), (id, 3));
    let after = sim.client_engine(1).state();
    assert_eq!((after.board, after.hold, after.next), (before.board, before.hold, before.next));
}

#[test]
fn inputs_lost_with_a_connection_are_sent_again() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.set_stalled(0, true);
    for _ in 0..30 {
        sim.tap_buttons(0, &[Button::Left, Button::Right]);
    }
    sim.tap_buttons(0, &[Button::HardDrop, Button::Right, Button::HardDrop]);
    let before = sim.client_engine(0).clone();
    sim.connect(0);
    assert_eq!(sim.server_engine(0).state().board, before.state().board);
    assert_eq!(sim.server_engine(0).tally().keys, 63);
}

#[test]
fn inputs_are_ignored_while_disconnected() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.disconnect(0, true);
    sim.tap_buttons(0, &[Button::HardDrop; 5]);
    assert_eq!(sim.client_engine(0).tally().keys, 0);
    sim.connect(0);
    assert_eq!(sim.server_engine(0).tally().keys, 0);
}

#[test]
fn garbage_is_applied_once_whenever_the_connection_fails() {
    for (disconnect_delay, reconnect_delay) in
        [(0, 0), (50, 100), (150, 100), (150, 3000), (250, 1000)]
    {
        let mut sim = Simulation::new_round(Rules::Classic, 2);
        sim.players[1].latency = 100;
        sim.play_until_clear(0, 2);
        sim.run_for(disconnect_delay);
        sim.disconnect(1, false);
        sim.run_for(reconnect_delay);
        sim.connect(1);
        sim.run_for(2000);
        let own = sim.client_engine(1).fruit().unwrap().garbage().inserted;
        assert_eq!((own, sim.received_rows(1)), (sim.sent_rows(0), sim.sent_rows(0)));
    }
}

#[test]
fn a_seat_is_reserved_for_thirty_seconds() {
    let mut sim = Simulation::new_round(Rules::Classic, 3);
    sim.disconnect(1, true);
    sim.disconnect(2, true);
    sim.run_for(SEAT_TIMEOUT - 1);
    assert!(sim.players[0].client.roster().members[1].away);
    sim.connect(1);
    sim.run_for(1);
    sim.connect(2);
    assert_eq!(sim.places(), [0, 0, 3]);
    assert_eq!(sim.players[1].notices, []);
    assert_eq!(sim.players[2].notices, [Notice::SeatLost]);
}

#[test]
fn a_held_button_is_released_when_the_connection_fails() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.apply_action(0, Action::Press(Button::SoftDrop));
    sim.disconnect(0, false);
    sim.run_for(8000);
    assert_eq!(sim.server_engine(0).tally().pieces, 0);

    sim.apply_action(1, Action::Press(Button::Left));
    sim.reload(1);
    assert!(!sim.server_engine(1).is_held(Button::Left));
}

#[test]
fn gravity_and_garbage_continue_for_a_frozen_page() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.players[1].is_frozen = true;
    sim.play_until_clear(0, 2);
    sim.run_for(30_000);
    assert!(sim.server_engine(1).tally().pieces >= 3);
    assert_eq!(sim.received_rows(1), sim.sent_rows(0));
    sim.players[1].is_frozen = false;
    sim.run_for(1000);
    sim.tap_buttons(1, &[Button::HardDrop]);
    assert_eq!(sim.client_engine(1).state().board, sim.server_engine(1).state().board);
    assert_eq!((sim.received_rows(1), sim.places()), (sim.sent_rows(0), vec![0, 0]));
    assert!(sim.server_engine(1).time() + 20 >= sim.server_engine(0).time());
}

#[test]
fn a_page_frozen_for_five_minutes_in_the_lobby_keeps_its_seat() {
    let mut sim = Simulation::new_lobby(1, 2);
    sim.players[0].is_frozen = true;
    sim.run_for(300_000);
    sim.players[0].is_frozen = false;
    sim.start_round();
    assert_eq!((sim.room.roster().host, sim.places().len()), (1, 2));
}

#[test]
fn a_disconnected_hidden_page_keeps_its_seat_but_not_the_round_or_the_host_role() {
    let mut sim = Simulation::new_round(Rules::Classic, 3);
    for index in [0, 2] {
        sim.players[index].client.set_hidden(true);
        sim.run_for(0);
        sim.disconnect(index, true);
    }
    sim.run_for(SEAT_TIMEOUT + 1000);
    let roster = sim.players[1].client.roster();
    assert_eq!((roster.host, roster.winner, roster.members.len()), (2, 2, 3));

    sim.run_for(300_000);
    sim.connect(0);
    assert_eq!((sim.players[0].client.id(), sim.room.roster().host), (1, 1));
    sim.run_for(HIDDEN_SEAT_TIMEOUT - 300_000);
    assert_eq!(sim.room.roster().members.len(), 2);
}

#[test]
fn a_dormant_member_is_evicted_from_a_full_room() {
    let mut sim = Simulation::new_lobby(1, 16);
    sim.players[5].client.set_hidden(true);
    sim.run_for(0);
    sim.disconnect(5, true);
    sim.run_for(SEAT_TIMEOUT);
    let late = sim.add_client(create_client(16));
    assert_eq!((sim.players[late].close_reason, sim.room.roster().members.len()), (None, 16));
}

#[test]
fn wins_and_handicap_outlive_a_seat_timeout_and_leaving() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.top_out(0);
    sim.run_for(100);
    sim.send_command(0, Command::Handicap { player: 2, rows: 3 });
    let expected = sim.room.roster().members;
    assert_eq!(expected[1].wins, 1);

    sim.disconnect(1, true);
    sim.run_for(10 * SEAT_TIMEOUT);
    assert_eq!(sim.room.roster().members.len(), 1);
    sim.connect(1);
    assert_eq!(sim.room.roster().members, expected);

    sim.send_command(1, Command::Leave);
    sim.reload(1);
    assert_eq!(sim.room.roster().members, expected);
    assert_eq!(sim.players[1].notices, [Notice::SeatLost]);
}

#[test]
fn a_reload_during_the_countdown_keeps_the_player_in_the_round() {
    let mut sim = Simulation::new_lobby(1, 2);
    sim.send_command(0, Command::Start);
    sim.run_for(1000);
    sim.reload(1);
    sim.run_for(COUNTDOWN - 1000);
    sim.tap_buttons(1, &[Button::HardDrop]);
    assert_eq!((sim.server_engine(1).tally().pieces, sim.places()), (1, vec![0, 0]));
}

#[test]
fn a_member_who_is_reloading_as_the_rematch_starts_joins_it_during_the_countdown() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.top_out(0);
    sim.run_for(100);
    sim.disconnect(1, true);
    sim.send_command(0, Command::Start);
    sim.run_for(1000);
    assert_eq!(sim.places(), [0]);
    sim.reload(1);
    sim.run_for(COUNTDOWN - 1000);
    sim.top_out(0);
    sim.run_for(100);
    sim.assert_in_sync("after the rematch");
    assert_eq!(sim.room.roster().members[1].wins, 2);
}
