//! Each round yields exactly one record on each of its players' clients.

use crate::simulation::{Simulation, create_client};
use windfall_core::{Button, EndReason, Game};
use windfall_room::limits::{COUNTDOWN, SEAT_TIMEOUT};
use windfall_room::{Command, Notice, Room, RoundRecord, Rules};

/// Asserts that the encoded replay of `record` reproduces its final state.
pub fn assert_replay_matches(record: &RoundRecord, context: &str) {
    let recording = record.recording.as_ref().unwrap_or_else(|| panic!("{context}: no replay"));
    let game = Game::from_replay(&recording.encode()).unwrap();
    assert_eq!(game.engine().state(), record.engine.state(), "{context}");
}

/// The end reason, the place and `is_won` of each record of the player at `index`.
fn list_results(sim: &Simulation, index: usize) -> Vec<(EndReason, u8, bool)> {
    let summarize = |record: &RoundRecord| {
        assert_replay_matches(record, &format!("player {index}"));
        (record.engine.end_reason().unwrap(), record.place, record.is_won)
    };
    sim.players[index].records.iter().map(summarize).collect()
}

#[test]
fn a_win_and_a_loss_are_recorded_with_the_handicap_and_the_garbage() {
    for rules in [Rules::Classic, Rules::Modern] {
        let mut sim = Simulation::new_lobby(1, 3);
        sim.send_command(0, Command::Rules(rules));
        sim.send_command(0, Command::Handicap { player: 2, rows: 4 });
        sim.start_round();
        let spectator = sim.add_client(create_client(3));
        sim.play_until_clear(0, 2);
        sim.top_out(2);
        assert_eq!(list_results(&sim, 2), [(EndReason::ToppedOut, 3, false)]);
        sim.top_out(1);
        sim.run_for(100);
        sim.connect(0);
        sim.start_round();
        assert_eq!(list_results(&sim, 0), [(EndReason::LastStanding, 1, true)]);
        assert_eq!(list_results(&sim, 1), [(EndReason::ToppedOut, 2, false)]);
        assert_eq!((list_results(&sim, 2).len(), list_results(&sim, spectator).len()), (1, 0));
    }
}

#[test]
fn a_restart_by_the_host_is_recorded_as_quit() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.tap_buttons(1, &[Button::HardDrop]);
    sim.start_round();
    for index in 0..2 {
        assert_eq!(list_results(&sim, index), [(EndReason::Quit, 2, false)]);
    }
    assert_eq!(sim.players[1].records[0].engine.tally().pieces, 1);
}

#[test]
fn leaving_is_recorded_once_as_quit() {
    let mut sim = Simulation::new_round(Rules::Classic, 3);
    sim.tap_buttons(1, &[Button::HardDrop]);
    sim.players[1].client.quit_round();
    sim.send_command(1, Command::Leave);
    sim.players[1].client.quit_round();
    sim.run_for(100);
    assert_eq!(list_results(&sim, 1), [(EndReason::Quit, 3, false)]);
}

#[test]
fn a_round_that_ends_in_its_countdown_counts_for_nobody() {
    let mut sim = Simulation::new_lobby(1, 2);
    sim.send_command(0, Command::Start);
    sim.send_command(1, Command::Leave);
    assert_eq!(list_results(&sim, 0), [(EndReason::Quit, 1, false)]);
    sim.send_command(0, Command::Start);
    sim.run_for(COUNTDOWN);
    assert_eq!((sim.room.is_playing(), sim.room.roster().members[0].wins), (true, 0));
}

#[test]
fn a_seat_timeout_is_recorded_as_quit() {
    let mut sim = Simulation::new_round(Rules::Modern, 3);
    sim.tap_buttons(1, &[Button::Left, Button::HardDrop]);
    sim.disconnect(1, true);
    sim.run_for(SEAT_TIMEOUT);
    sim.connect(1);
    assert_eq!(list_results(&sim, 1), [(EndReason::Quit, 3, false)]);
    assert_eq!(sim.players[1].notices, [Notice::SeatLost]);
}

#[test]
fn a_server_restart_is_recorded_as_quit() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.tap_buttons(1, &[Button::HardDrop]);
    sim.room = Room::new(2);
    (0..2).for_each(|index| sim.disconnect(index, false));
    sim.connect(1);
    assert_eq!(list_results(&sim, 1), [(EndReason::Quit, 2, false)]);
    assert_eq!(sim.players[1].notices, [Notice::RoomLost]);
    assert!(sim.players[1].client.engine().is_none());
}

#[test]
fn after_a_reload_in_mid_round_the_record_has_no_replay() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.tap_buttons(1, &[Button::HardDrop]);
    sim.reload(1);
    sim.top_out(1);
    sim.run_for(100);
    let [record] = &sim.players[1].records[..] else { panic!("expected one record") };
    assert_eq!(record.engine.state(), sim.server_engine(1).state());
    assert!(record.recording.is_none());
}

#[test]
fn leaving_before_the_first_report_gives_the_opponent_the_win() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.run_for(100);
    sim.send_command(1, Command::Leave);
    sim.run_for(100);
    assert_eq!(list_results(&sim, 0), [(EndReason::LastStanding, 1, true)]);
}
