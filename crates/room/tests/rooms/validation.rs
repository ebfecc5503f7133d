//! How the server treats invalid reports, wrong clocks and too many messages.

use crate::simulation::{Simulation, are_engines_equal, create_client};
use windfall_core::{Action, Button, Input, Time};
use windfall_room::limits::{COUNTDOWN, GARBAGE_TIMEOUT, MAX_LAG, MAX_LEAD, RESYNC_WINDOW};
use windfall_room::protocol::{ClientMessage, InputBatch, Report, VERSION, encode};
use windfall_room::{Command, Reason, Rules};

const DROP: Action = Action::Tap(Button::HardDrop);

/// The first inputs of round 1, all at `time`.
fn build_batch(time: Time, actions: &[Action]) -> InputBatch {
    let inputs = actions.iter().map(|&action| Input { time, action }).collect();
    InputBatch { round: 1, epoch: 0, first_index: 0, inputs }
}

fn encode_report(time: Time, actions: &[Action]) -> Vec<u8> {
    encode(&ClientMessage::Report(Report {
        batch: build_batch(time, actions),
        time,
        checksum: None,
    }))
}

#[test]
fn a_slow_or_frozen_clock_never_lags_by_more_than_two_seconds() {
    for percent in [0, 50] {
        let mut sim = Simulation::new_round(Rules::Classic, 2);
        sim.players[1].is_frozen = true;
        for time in (50..20_000).step_by(50) {
            sim.run_for(50);
            sim.send_raw(1, &encode_report(time * percent / 100, &[]));
            assert!(sim.server_engine(1).time() + MAX_LAG >= time);
        }
        assert!(sim.server_engine(1).tally().pieces > 0);
    }
}

#[test]
fn a_lagging_clock_does_not_outlast_an_opponent() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.players[1].is_frozen = true;
    sim.run_for(1000);
    sim.top_out(0);
    assert!(sim.room.is_playing());
    sim.send_raw(1, &encode_report(500, &[DROP; 20]));
    assert_eq!(sim.places(), [1, 2]);
}

#[test]
fn a_report_from_a_fast_clock_is_rejected() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.run_for(1000);
    sim.send_raw(0, &encode_report(1000 + MAX_LEAD, &[DROP]));
    sim.send_raw(1, &encode_report(1001 + MAX_LEAD, &[DROP]));
    assert_eq!([0, 1].map(|index| sim.server_engine(index).tally().pieces), [1, 0]);
}

#[test]
fn reports_during_the_countdown_are_ignored() {
    let mut sim = Simulation::new_lobby(1, 2);
    sim.send_command(0, Command::Start);
    sim.run_for(COUNTDOWN - 100);
    sim.send_raw(1, &encode_report(0, &[DROP]));
    assert_eq!(sim.server_engine(1).tally().pieces, 0);
}

#[test]
fn unreported_garbage_is_inserted_after_the_timeout() {
    for rules in [Rules::Classic, Rules::Modern] {
        let mut sim = Simulation::new_round(rules, 2);
        sim.players[1].is_frozen = true;
        while sim.players[1].garbage.is_empty() {
            sim.tap_buttons(
                0,
                &crate::scripted_player::plan_buttons(sim.client_engine(0), 2).unwrap(),
            );
        }
        sim.run_for(u64::from(GARBAGE_TIMEOUT) - 20);
        assert_eq!(sim.received_rows(1), 0);
        sim.run_for(20);
        assert_eq!(sim.received_rows(1), sim.sent_rows(0));
        sim.players[1].is_frozen = false;
        sim.run_for(1000);
        let own = sim.client_engine(1).fruit().unwrap().garbage().received;
        assert_eq!((own, sim.received_rows(1)), (sim.sent_rows(0), sim.sent_rows(0)));
    }
}

#[test]
fn altered_or_duplicated_garbage_closes_the_connection() {
    for actions in [&[Action::Garbage(0)][..], &[Action::Garbage(1); 20]] {
        let mut sim = Simulation::new_round(Rules::Classic, 2);
        sim.players[1].is_frozen = true;
        sim.play_until_clear(0, 2);
        sim.send_raw(1, &encode_report(0, actions));
        sim.run_for(1000);
        assert_eq!(sim.players[1].close_reason, Some(Reason::MalformedMessage));
        assert_eq!(sim.received_rows(1), sim.sent_rows(0));
    }
}

#[test]
fn a_seat_requires_its_key() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    let namesake = sim.add_client(windfall_room::Client::new([9; 16], "P0", true));
    sim.send_raw(namesake, &encode_report(0, &[DROP]));
    assert_eq!((sim.server_engine(0).tally().pieces, sim.players[0].close_reason), (0, None));

    let hello =
        ClientMessage::Hello { version: *VERSION, key: [0; 16], name: "".into(), may_create: true };
    sim.send_raw(1, &encode(&hello));
    assert_eq!(
        (sim.players[0].close_reason, sim.players[1].close_reason),
        (None, Some(Reason::MalformedMessage))
    );

    let second_tab = sim.add_client(create_client(0));
    assert_eq!(sim.players[0].close_reason, Some(Reason::Replaced));
    assert_eq!(sim.players[second_tab].client.id(), 1);
}

#[test]
fn a_client_that_lost_a_report_is_resynchronized() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.players[0].latency = 150;
    let time = sim.client_time() + 10;
    sim.players[0].client.apply_action(Action::Tap(Button::HardDrop), time);
    while sim.players[0].client.take_message().is_some() {}
    sim.run_for(1500);
    assert_eq!(sim.players[0].client.correction_count(), 1);
    assert_eq!(sim.server_engine(0).tally().pieces, 1);
    sim.players[0].latency = 0;
    sim.run_for(1000);
    sim.tap_buttons(0, &[Button::HardDrop]);
    sim.run_until(1000, |sim| sim.server_engine(0).time() == sim.client_engine(0).time());
    assert!(are_engines_equal(sim.client_engine(0), sim.server_engine(0)));
    assert_eq!(sim.players[0].client.correction_count(), 1);
}

#[test]
fn exceeding_the_rate_limit_closes_only_that_connection() {
    let mut sim = Simulation::new_round(Rules::Classic, 3);
    for _ in 0..601 {
        sim.send_raw(1, &[]);
    }
    for _ in 0..61 {
        sim.send_command(2, Command::Rename("Flood".into()));
    }
    assert_eq!([1, 2].map(|index| sim.players[index].close_reason), [Some(Reason::RateLimited); 2]);
    sim.tap_buttons(0, &[Button::HardDrop]);
    assert_eq!(sim.server_engine(0).tally().pieces, 1);
}

#[test]
fn very_fast_input_stays_within_the_rate_limit() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    for _ in 0..3000 {
        for button in [Button::Left, Button::Right] {
            sim.apply_action(0, Action::Press(button));
            sim.run_for(4);
            sim.apply_action(0, Action::Release(button));
        }
    }
    assert_eq!((sim.players[0].close_reason, sim.players[0].client.correction_count()), (None, 0));
}

#[test]
fn a_hello_of_another_version_is_a_version_mismatch() {
    let hello = [encode(&(0u8, *VERSION ^ 1)), vec![0xff; 40]].concat();
    assert_eq!(ClientMessage::decode(&hello), Err(Reason::VersionMismatch));
    assert!(Reason::VersionMismatch.to_string().contains("Reload"));
}

#[test]
fn a_resync_cannot_apply_inputs_beyond_the_window() {
    for (time, expected_keys) in [(RESYNC_WINDOW, 1), (RESYNC_WINDOW + 1, 0)] {
        let mut sim = Simulation::new_round(Rules::Classic, 2);
        sim.players[1].is_frozen = true;
        sim.run_for(8000);
        sim.send_raw(1, &encode(&ClientMessage::Resync(build_batch(time, &[DROP]))));
        let engine = sim.server_engine(1);
        assert_eq!((engine.tally().keys, engine.time()), (expected_keys, 8000));
    }
}

#[test]
fn a_checksum_mismatch_replaces_the_clients_board() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.send_raw(1, &encode_report(0, &[DROP]));
    sim.run_for(1000);
    assert_eq!(sim.players[1].client.correction_count(), 1);
    assert_eq!(sim.client_engine(1).state().board, sim.server_engine(1).state().board);
    assert_eq!(sim.client_engine(1).tally().pieces, 1);
}
