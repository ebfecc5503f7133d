#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod cli_input;
mod local_match;
mod moves;
mod objective;
mod perfect_clear;
mod player;
mod practice;
mod routes;
mod sharing;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use windfall_core::fruit::{Board, Piece};
use windfall_core::{Engine, Mode, Named, Options, Position, RotationSystem, Ruleset, SpinRule};

fn seeded_config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Default::default()
    }
}

fn any_piece() -> impl Strategy<Value = Piece> {
    proptest::sample::select(Piece::ALL)
}

fn any_rotation_rules() -> impl Strategy<Value = (RotationSystem, SpinRule)> {
    (proptest::sample::select(RotationSystem::ALL), proptest::sample::select(SpinRule::ALL))
}

/// Practice with other kicks and spins.
fn create_custom_engine(
    board: &Board,
    queue: &str,
    (rotation_system, spin_rule): (RotationSystem, SpinRule),
) -> Engine {
    let rules = Some(Ruleset { rotation_system, spin_rule, ..Mode::Practice.ruleset() });
    let position =
        Some(Position { board: board.to_lines(), queue: queue.into(), ..Position::default() });
    Engine::new(&Options { mode: Mode::Custom, rules, position, ..Options::default() }, 1).unwrap()
}

/// Scattered cells of any density, with no full row.
fn any_board(max_rows: usize) -> impl Strategy<Value = Board> {
    let rows = move |density| {
        let row = (proptest::array::uniform10(proptest::bool::weighted(density)), 0..10usize);
        let text = |(cells, hole): ([bool; 10], usize)| {
            (0..10).map(|x| if cells[x] && x != hole { '#' } else { '.' }).collect::<String>()
        };
        proptest::collection::vec(row.prop_map(text), 0..=max_rows)
    };
    (0.05..0.7).prop_flat_map(rows).prop_map(|rows| Board::parse(&rows).unwrap())
}

/// `rows` are separated by white space, top row first.
fn create_engine(mode: Mode, rows: &str, queue: &str) -> Engine {
    let board = rows.split_whitespace().map(Into::into).collect();
    let position = Position { board, queue: queue.into(), ..Position::default() };
    Engine::new(&Options { mode, position: Some(position), ..Options::default() }, 1).unwrap()
}
