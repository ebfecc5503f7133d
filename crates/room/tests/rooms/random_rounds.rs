//! Whole seeded rounds with random network faults.

use crate::round_records::assert_replay_matches;
use crate::scripted_player::ScriptedPlayer;
use crate::simulation::{Simulation, are_engines_equal, create_client};
use windfall_core::{Action, Button, Handling};
use windfall_room::{Command, Millis, Rules};

fn draw_below(sim: &mut Simulation, bound: u32) -> Millis {
    sim.random.below(bound).into()
}

fn set_up_round(seed: u64) -> Simulation {
    let mut sim = Simulation::new_lobby(seed, 2 + seed as usize % 3);
    sim.send_command(0, Command::Rules([Rules::Classic, Rules::Modern][seed as usize % 2]));
    for index in 0..sim.players.len() {
        let rows = draw_below(&mut sim, 9) as u8;
        sim.send_command(0, Command::Handicap { player: index as u32 + 1, rows });
        let das = 50 + draw_below(&mut sim, 150) as u16;
        sim.apply_action(index, Action::SetHandling(Handling { das, ..Handling::default() }));
    }
    for index in 0..sim.players.len() {
        let script =
            ScriptedPlayer::new(200 + draw_below(&mut sim, 300), draw_below(&mut sim, 500));
        let player = &mut sim.players[index];
        (player.script, player.latency, player.jitter) = (Some(script), 100, 100);
    }
    sim.start_round();
    sim
}

/// Adds the index of a player who reloads to `reloaded`.
fn inject_fault(sim: &mut Simulation, reloaded: &mut Vec<usize>) {
    let index = draw_below(sim, sim.players.len() as u32) as usize;
    let duration = draw_below(sim, 4000);
    match draw_below(sim, 8) {
        kind @ (0 | 1) => {
            sim.disconnect(index, kind == 0);
            sim.run_for(duration);
            sim.connect(index);
        }
        2 => {
            sim.reload(index);
            reloaded.push(index);
        }
        3 => {
            sim.players[index].is_frozen = true;
            sim.run_for(duration);
            sim.players[index].is_frozen = false;
        }
        4 => {
            sim.players[index].latency = duration;
            sim.run_for(300);
            sim.players[index].latency = 100;
        }
        5 => {
            sim.set_stalled(index, true);
            sim.run_for(duration);
            sim.set_stalled(index, false);
        }
        _ => {
            let button = *sim.random.pick(&[Button::Left, Button::SoftDrop, Button::Hold]);
            sim.apply_action(index, Action::Press(button));
            sim.run_for(duration / 10);
            sim.apply_action(index, Action::Release(button));
        }
    }
}

/// The server sends each player their final board, so equality at the end proves little. This
/// stops all input in mid-round, compares the predicted boards, and returns how many it compared.
fn check_in_mid_round(sim: &mut Simulation, context: &str) -> usize {
    let scripts: Vec<_> = sim.players.iter_mut().map(|player| player.script.take()).collect();
    let sent = |sim: &Simulation| sim.room.roster().standings.iter().map(|s| s.sent).sum::<u32>();
    sim.run_for(5000);
    // A piece that locks by itself may have just sent rows.
    let sent = loop {
        let before = sent(sim);
        sim.run_for(1000);
        if sent(sim) == before {
            break before;
        }
    };
    let mut checked = 0;
    for index in (0..scripts.len()).filter(|&index| !sim.server_engine(index).is_over()) {
        let (mut own, mut expected) =
            (sim.client_engine(index).clone(), sim.server_engine(index).clone());
        let time = own.time().max(expected.time());
        own.advance(time);
        expected.advance(time);
        assert!(are_engines_equal(&own, &expected), "{context}: player {index} has diverged");
        if sim.room.roster().rules == Rules::Classic {
            let from_others = sent - sim.room.roster().standings[index].sent;
            assert_eq!(sim.received_rows(index), from_others, "{context}: rows lost or duplicated");
        }
        checked += 1;
    }
    if checked == scripts.len() && sim.room.roster().rules == Rules::Modern {
        let accounted = (0..checked).map(|index| {
            let garbage = sim.server_engine(index).fruit().unwrap().garbage();
            let queued: u32 = garbage.pending().iter().map(|attack| u32::from(attack.rows)).sum();
            garbage.cancelled + garbage.inserted + queued
        });
        assert_eq!(accounted.sum::<u32>(), sent, "{context}: rows lost or duplicated");
    }
    sim.players.iter_mut().zip(scripts).for_each(|(player, script)| player.script = script);
    checked
}

fn finish_round(sim: &mut Simulation, context: &str) {
    for index in 1..sim.players.len() {
        sim.players[index].script = None;
        sim.apply_action(index, Action::Press(Button::SoftDrop));
    }
    assert!(sim.run_until(600_000, |sim| !sim.room.is_playing()), "{context}: no end");
    sim.run_for(5000);
    sim.assert_in_sync(context);
    assert!(sim.players.iter().all(|player| player.close_reason.is_none()), "{context}");
}

#[test]
fn after_1000_rounds_with_network_faults_all_boards_and_replays_match_the_server() {
    let (mut checked, mut corrections, mut rows) = (0, 0, 0);
    for seed in 0..1000 {
        let (mut sim, context) = (set_up_round(seed), format!("seed {seed}"));
        let mut reloaded = Vec::new();
        for _ in 0..5 {
            let delay = draw_below(&mut sim, 3000);
            sim.run_for(delay);
            inject_fault(&mut sim, &mut reloaded);
        }
        checked += check_in_mid_round(&mut sim, &context);
        corrections +=
            sim.players.iter().map(|player| player.client.correction_count()).sum::<u32>();
        sim.add_client(create_client(sim.players.len()));
        finish_round(&mut sim, &context);
        for (index, player) in sim.players.iter().enumerate().rev().skip(1) {
            if !reloaded.contains(&index) {
                let [record] = &player.records[..] else {
                    panic!("{context}: expected one record")
                };
                assert_eq!(record.engine.state(), sim.server_engine(index).state(), "{context}");
                assert_replay_matches(record, &context);
            }
        }
        rows += sim.room.roster().standings.iter().map(|standing| standing.sent).sum::<u32>();
    }
    println!("{checked} live boards compared, {corrections} corrections, {rows} rows sent");
    assert!(checked > 1000 && corrections > 300 && rows > 3000, "too little coverage");
}

#[test]
fn a_300_ms_round_trip_with_jitter_needs_no_correction_and_loses_no_garbage() {
    for seed in 0..40 {
        let (mut sim, context) = (set_up_round(seed), format!("seed {seed}"));
        sim.run_for(20_000);
        check_in_mid_round(&mut sim, &context);
        finish_round(&mut sim, &context);
        assert!(
            sim.players.iter().all(|player| player.client.correction_count() == 0),
            "{context}"
        );
    }
}
