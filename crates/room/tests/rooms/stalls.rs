//! A link that stalls in mid-round while the player keeps pressing keys.

use crate::scripted_player::ScriptedPlayer;
use crate::simulation::{Simulation, are_engines_equal};
use windfall_core::{Action, Button, EndReason};
use windfall_room::limits::COUNTDOWN;
use windfall_room::{Command, Millis, Notice, Rules};

const MAX_WARNING_DELAY: Millis = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    BothDirections,
    UplinkOnly,
    DownlinkOnly,
    /// Both directions stall, and then the connection is lost with everything in flight.
    Disconnect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum CaseResult {
    Uninterrupted,
    Resumed,
    Eliminated,
}

fn is_shown_as_away(sim: &Simulation) -> bool {
    sim.players[0].client.roster().members[1].away
}

/// Player 1 places a piece a second on `handicap` rows, before, during and after the fault.
fn run_case(seed: u64, rules: Rules, handicap: u8, fault: Fault, duration: Millis) -> CaseResult {
    let context = format!("seed {seed}, {rules:?}, {handicap} rows, {fault:?}, {duration} ms");
    let mut sim = Simulation::new_lobby(seed, 2);
    sim.send_command(0, Command::Rules(rules));
    sim.send_command(0, Command::Handicap { player: 2, rows: handicap });
    (sim.players[1].latency, sim.players[1].jitter) = (30, 30);
    sim.start_round();
    sim.players[1].script = Some(ScriptedPlayer::new(1000, 0));
    sim.run_for(2000 + seed * 137 % 1000);

    let end_time = sim.now + duration;
    sim.players[1].uplink.is_stalled = fault != Fault::DownlinkOnly;
    sim.players[1].downlink.is_stalled = fault != Fault::UplinkOnly;
    let has_warning = |sim: &Simulation| sim.players[1].client.is_stalled();
    sim.run_for(duration.min(MAX_WARNING_DELAY));
    if duration >= MAX_WARNING_DELAY {
        assert!(has_warning(&sim) && sim.players[1].client.is_suspended(), "{context}");
        assert!(fault == Fault::DownlinkOnly || is_shown_as_away(&sim), "{context}");
    }
    let key_count = sim.client_engine(1).tally().keys;
    sim.run_for(end_time - sim.now);
    // It is lower if the server's board topped out, and its final state has arrived.
    assert!(sim.client_engine(1).tally().keys <= key_count, "{context}: a key acted");
    assert!(duration < 2 * MAX_WARNING_DELAY || is_shown_as_away(&sim), "{context}");

    sim.players[1].script = None;
    let mut displayed = sim.client_engine(1).clone();
    match fault {
        Fault::Disconnect => sim.connect(1),
        _ => sim.set_stalled(1, false),
    }
    sim.run_for(700);
    let player = &sim.players[1];
    assert!(!has_warning(&sim) && !player.client.is_suspended(), "{context}");
    assert!(!is_shown_as_away(&sim), "{context}");
    let was_suspended = player.client.correction_count() > 0;
    if sim.server_engine(1).is_over() && (!was_suspended || !player.notices.is_empty()) {
        assert_eq!(player.notices, [Notice::RoundLost], "{context}");
        return CaseResult::Eliminated;
    }
    // The server's board is the displayed one, plus gravity, and the opponent has a copy of it.
    let actual = sim.server_engine(1);
    displayed.advance(actual.time());
    assert_eq!(actual.state().board, displayed.state().board, "{context}");
    assert_eq!((actual.tally().keys, &player.notices[..]), (key_count, &[][..]), "{context}");
    assert!(are_engines_equal(&sim.players[0].client.opponents()[0].engine, actual), "{context}");

    sim.tap_buttons(1, &[Button::Hold, Button::Left]);
    sim.run_for(100);
    let actual = sim.server_engine(1);
    assert!(
        actual.is_over() || actual.tally().keys == key_count + 2,
        "{context}: keys are ignored"
    );
    if was_suspended { CaseResult::Resumed } else { CaseResult::Uninterrupted }
}

#[test]
fn after_a_stall_of_1_to_25_seconds_the_server_has_the_board_that_was_displayed() {
    let faults = [Fault::BothDirections, Fault::UplinkOnly, Fault::DownlinkOnly, Fault::Disconnect];
    let mut outcomes = Vec::new();
    for rules in [Rules::Classic, Rules::Modern] {
        for (handicap, fault) in [6, 12].into_iter().flat_map(|rows| faults.map(|f| (rows, f))) {
            for seconds in 1..=25 {
                let outcome =
                    run_case(outcomes.len() as u64, rules, handicap, fault, seconds * 1000);
                assert!(outcome != CaseResult::Eliminated || seconds > 5, "{rules:?}, {seconds} s");
                outcomes.push(outcome);
            }
        }
    }
    let count = |expected| outcomes.iter().filter(|&&outcome| outcome == expected).count();
    let counts =
        [CaseResult::Uninterrupted, CaseResult::Resumed, CaseResult::Eliminated].map(count);
    assert!(counts[0] > 0 && counts[1] > 200 && counts[2] > 0, "too little coverage: {counts:?}");
}

#[test]
fn garbage_sent_during_a_stall_is_inserted_once_after_the_inputs_before_the_warning() {
    for rules in [Rules::Classic, Rules::Modern] {
        let mut sim = Simulation::new_round(rules, 2);
        sim.set_stalled(1, true);
        sim.tap_buttons(1, &[Button::Left, Button::Left, Button::Left, Button::HardDrop]);
        let placed = sim.client_engine(1).state().board;
        sim.play_until_clear(0, 2);
        sim.run_for(4000);
        assert_eq!(sim.server_engine(1).tally().keys, 0);
        sim.set_stalled(1, false);
        sim.run_for(100);

        assert_eq!(
            (sim.server_engine(1).tally().keys, sim.received_rows(1)),
            (4, sim.sent_rows(0))
        );
        let inserted = sim.server_engine(1).fruit().unwrap().garbage().inserted as usize;
        assert_eq!(sim.client_engine(1).state().board[..20 - inserted], placed[inserted..]);
    }
}

#[test]
fn a_stall_in_the_lobby_or_the_countdown_is_detected() {
    for command in [Command::Rules(Rules::Modern), Command::Start] {
        let mut sim = Simulation::new_lobby(1, 2);
        sim.send_command(0, command);
        sim.set_stalled(1, true);
        sim.run_for(MAX_WARNING_DELAY);
        assert!(sim.players[1].client.is_stalled() && is_shown_as_away(&sim));
        sim.run_for(COUNTDOWN);
        sim.tap_buttons(1, &[Button::HardDrop]);
        sim.set_stalled(1, false);
        sim.run_for(100);
        assert!(!sim.players[1].client.is_stalled() && !is_shown_as_away(&sim));
        assert!(sim.room.engine(2).is_none_or(|engine| engine.tally().keys == 0));
    }
}

#[test]
fn a_button_held_through_a_stall_does_not_move_a_later_piece() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.apply_action(1, Action::Press(Button::Left));
    sim.set_stalled(1, true);
    sim.run_for(12_000);
    let displayed = sim.client_engine(1).state().active;
    sim.set_stalled(1, false);
    sim.run_for(0);
    assert_eq!(sim.server_engine(1).tally().pieces, 1);
    assert_eq!(sim.server_engine(1).state().active, displayed);
    assert!(!sim.client_engine(1).is_held(Button::Left));
}

#[test]
fn a_key_pressed_as_a_frozen_page_wakes_is_ignored() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.players[1].is_frozen = true;
    sim.run_for(12_000);
    sim.apply_action(1, Action::Tap(Button::HardDrop));
    sim.players[1].is_frozen = false;
    sim.run_for(100);
    assert_eq!((sim.client_engine(1).tally().keys, sim.server_engine(1).tally().keys), (0, 0));
}

#[test]
fn inputs_that_cannot_be_applied_raise_a_notice() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.set_stalled(1, true);
    // More inputs than a `Resync` holds.
    for button in [Button::Left, Button::Right].repeat(100) {
        sim.apply_action(1, Action::Tap(button));
    }
    sim.run_for(5000);
    sim.connect(1);
    assert_eq!(sim.players[1].notices, [Notice::InputsLost]);
    assert!(are_engines_equal(sim.client_engine(1), sim.server_engine(1)));
}

#[test]
fn a_player_who_wins_during_a_stall_is_not_told_that_the_round_was_lost() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.set_stalled(1, true);
    sim.top_out(0);
    sim.run_for(5000);
    sim.set_stalled(1, false);
    sim.run_for(100);
    let player = &sim.players[1];
    assert_eq!(player.records[0].engine.end_reason(), Some(EndReason::LastStanding));
    assert!(player.records[0].is_won && player.notices.is_empty());
}

#[test]
fn a_round_trip_of_one_second_is_not_a_stall() {
    let mut sim = Simulation::new_lobby(1, 2);
    sim.players[1].latency = 500;
    sim.start_round();
    sim.players[1].script = Some(ScriptedPlayer::new(1000, 0));
    let is_interrupted = |sim: &Simulation| {
        let client = &sim.players[1].client;
        client.is_stalled() || client.is_suspended() || is_shown_as_away(sim)
    };
    assert!(!sim.run_until(20_000, is_interrupted));
}
