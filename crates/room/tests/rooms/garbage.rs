//! Garbage between players: amounts, targets and handicaps.

use crate::simulation::Simulation;
use windfall_core::Button;
use windfall_core::fruit::Tile;
use windfall_core::grid::Point;
use windfall_room::{Command, Rules};

/// A Classic round in which player 0's first clear was of `lines` lines.
pub fn simulate_first_clear(lines: u8, players: usize) -> Simulation {
    let attempt = |seed| {
        let mut sim = Simulation::new_lobby(seed, players);
        sim.start_round();
        while sim.players[0].locks.iter().all(|lock| lock.0 == 0) {
            sim.tap_buttons(
                0,
                &crate::scripted_player::plan_buttons(sim.client_engine(0), lines.into())?,
            );
        }
        sim.run_for(20);
        (sim.players[0].locks.last()?.0 == lines).then_some(sim)
    };
    (0..200).find_map(attempt).expect("some seed allows it")
}

fn get_garbage_rows(sim: &Simulation, index: usize) -> Vec<String> {
    let board = sim.server_engine(index).state().board;
    assert_eq!(board, sim.client_engine(index).state().board);
    board.into_iter().filter(|row| row.contains('X')).collect()
}

#[test]
fn a_classic_clear_sends_lines_minus_one_to_every_opponent() {
    for (lines, rows) in [(1, 0), (2, 1), (3, 2), (4, 3)] {
        let sim = simulate_first_clear(lines, 4);
        assert!(get_garbage_rows(&sim, 0).is_empty());
        for opponent in 1..4 {
            assert_eq!(get_garbage_rows(&sim, opponent).len(), rows, "{lines} lines");
        }
        assert_eq!(sim.room.roster().standings[0].sent, rows as u32);
    }
}

#[test]
fn garbage_enters_at_the_bottom_with_one_hole() {
    let board = simulate_first_clear(4, 2).server_engine(1).state().board;
    assert_eq!(board.len(), 20);
    assert!(board[..17].iter().all(|row| row == ".........."));
    for row in &board[17..] {
        assert_eq!((row.len(), row.matches('X').count(), row.matches('.').count()), (10, 9, 1));
    }
}

/// Drops pieces until one has filled the hole in the bottom row.
fn fill_hole(sim: &mut Simulation, index: usize) {
    let turns = [vec![], vec![Button::RotateCw], vec![Button::RotateCcw], vec![Button::Rotate180]];
    let mut sequences = Vec::new();
    for hold in [vec![], vec![Button::Hold]] {
        for (turn, steps) in turns.iter().flat_map(|turn| (0..10).map(move |steps| (turn, steps))) {
            let shifts = [vec![Button::Left; 5], vec![Button::Right; steps]].concat();
            sequences.push([&hold[..], turn, &shifts, &[Button::HardDrop]].concat());
        }
    }
    let fills_hole = |sequence: &&Vec<Button>| {
        let mut engine = sim.client_engine(index).clone();
        sequence.iter().for_each(|&button| _ = engine.apply(windfall_core::Action::Tap(button), 0));
        !engine.state().board[19].contains('.')
    };
    let sequence = sequences.iter().find(fills_hole).expect("only O cannot reach into a hole");
    sim.tap_buttons(index, sequence);
}

#[test]
fn a_filled_solid_garbage_row_stays_while_other_rows_clear() {
    let mut sim = simulate_first_clear(2, 2);
    fill_hole(&mut sim, 1);
    let filled = get_garbage_rows(&sim, 1);
    assert_eq!((filled[0].matches('X').count(), filled[0].contains('.')), (9, false));
    assert_eq!(sim.server_engine(1).tally().lines, 0);

    sim.play_until_clear(1, 1);
    assert!(sim.server_engine(1).tally().lines > 0);
    assert_eq!(get_garbage_rows(&sim, 1), filled);
}

#[test]
fn garbage_accumulates() {
    let mut sim = simulate_first_clear(2, 2);
    let first = get_garbage_rows(&sim, 1);
    sim.play_until_clear(0, 2);
    let rows = get_garbage_rows(&sim, 1);
    assert!(rows.len() > 1);
    assert_eq!((rows.len() as u32, &rows[0]), (sim.sent_rows(0), &first[0]));
}

#[test]
fn a_sole_player_sends_no_garbage_and_wins_nothing() {
    let mut sim = simulate_first_clear(4, 1);
    assert!(sim.room.is_playing() && sim.players[0].garbage.is_empty());
    sim.top_out(0);
    let roster = sim.room.roster();
    assert_eq!((roster.playing, roster.standings[0].sent, roster.members[0].wins), (false, 0, 0));
}

#[test]
fn eliminated_players_receive_no_garbage() {
    let mut sim = Simulation::new_round(Rules::Classic, 3);
    sim.top_out(2);
    sim.play_until_clear(0, 2);
    assert_eq!((sim.received_rows(1), sim.received_rows(2)), (sim.sent_rows(0), 0));
    assert!(sim.players[2].garbage.is_empty());
}

#[test]
fn garbage_that_overflows_the_well_eliminates_the_player() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    while sim.client_engine(1).fruit().unwrap().board().height() < 17 {
        sim.tap_buttons(1, &[Button::HardDrop]);
    }
    sim.tap_buttons(1, &[Button::RotateCw, Button::Left, Button::Left, Button::Left, Button::Left]);
    let pieces = sim.server_engine(1).tally().pieces;
    while sim.room.is_playing() {
        sim.tap_buttons(0, &crate::scripted_player::plan_buttons(sim.client_engine(0), 2).unwrap());
        sim.run_for(20);
    }
    assert_eq!((sim.places(), sim.server_engine(1).tally().pieces), (vec![1, 2], pieces));
    assert!(sim.server_engine(1).fruit().unwrap().board().height() > 20);
}

#[test]
fn garbage_lifts_an_overlapping_active_piece() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    while sim.players[0].locks.iter().all(|lock| lock.1 == 0) {
        let buttons = crate::scripted_player::plan_buttons(sim.client_engine(0), 2).unwrap();
        let mut preview = sim.client_engine(0).clone();
        buttons.iter().for_each(|&button| _ = preview.apply(windfall_core::Action::Tap(button), 0));
        if preview.tally().lines > sim.client_engine(0).tally().lines + 1 {
            sim.tap_buttons(1, &[Button::SoftDrop; 20]);
        }
        sim.tap_buttons(0, &buttons);
    }
    let fruit = sim.server_engine(1).fruit().unwrap();
    let active = fruit.active().unwrap();
    assert!(fruit.board().fits(active) && !fruit.board().fits(active.moved(0, -1)));
    assert_eq!((sim.server_engine(1).tally().pieces, sim.received_rows(1)), (0, sim.sent_rows(0)));
}

#[test]
fn classic_gravity_is_one_row_in_500_ms() {
    let mut sim = Simulation::new_round(Rules::Classic, 2);
    sim.run_for(2000);
    assert_eq!(sim.client_engine(0).fruit().unwrap().active().unwrap().lowest_row(), 15);
}

#[test]
fn modern_targets_round_robin_and_queues_the_garbage() {
    let mut sim = Simulation::new_round(Rules::Modern, 3);
    for _ in 0..4 {
        sim.play_until_clear(0, 2);
    }
    let rows = |index: usize| sim.players[index].garbage.iter().map(|garbage| garbage.rows);
    let attacks: Vec<_> =
        sim.players[0].locks.iter().map(|lock| lock.1).filter(|&a| a > 0).collect();
    assert!(rows(1).eq(attacks.iter().copied().step_by(2)));
    assert!(rows(2).eq(attacks.iter().copied().skip(1).step_by(2)));
    let queued = sim.server_engine(1).render_state().incoming;
    assert_eq!(queued, sim.received_rows(1));

    sim.run_for(500);
    sim.tap_buttons(1, &[Button::HardDrop]);
    assert_eq!(sim.server_engine(1).render_state().incoming, queued.saturating_sub(8));
    assert_eq!(sim.server_engine(1).state().board[19].matches('#').count(), 9);
}

#[test]
fn a_handicap_uses_the_garbage_type_of_the_rules() {
    for (rules, tile) in [(Rules::Classic, Tile::SolidGarbage), (Rules::Modern, Tile::Garbage)] {
        let mut sim = Simulation::new_lobby(1, 2);
        sim.send_command(0, Command::Rules(rules));
        sim.send_command(0, Command::Handicap { player: 2, rows: 5 });
        sim.start_round();
        let cells = |index| sim.client_engine(index).fruit().unwrap().board().cells();
        assert!(cells(0).is_empty());
        assert_eq!(cells(1).len(), 45);
        assert!(cells(1).iter().all(|&(Point(_, y), other)| y < 5 && other == tile));
    }
}

#[test]
fn all_players_get_the_same_unbounded_piece_sequence() {
    let [first, second] = [0, 1].map(|index| {
        // Modern garbage stays queued until a lock, so the idle opponent survives.
        let mut sim = Simulation::new_round(Rules::Modern, 2);
        let place_piece = |_| {
            sim.tap_buttons(
                index,
                &crate::scripted_player::plan_buttons(sim.client_engine(index), 1)
                    .expect("the game is not over"),
            );
            sim.server_engine(index).fruit().unwrap().active().unwrap().piece
        };
        (0..250).map(place_piece).collect::<Vec<_>>()
    });
    assert_eq!(first, second);
}
