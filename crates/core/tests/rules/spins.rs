use crate::runner::*;
use proptest::prelude::*;
use serde_json::{Value, from_value};
use windfall_core::fruit::{Board, Piece, Placed, Spin};
use windfall_core::grid::{Point, bounds};
use windfall_core::{Mode, Options, Rotation};

/// A board, the T's rotation, x and y, and what a clockwise rotation then locks as.
pub type Slot = (&'static str, (u8, i8, i8), Spin, u8);

pub const SLOTS: [Slot; 6] = [
    (".########.", (0, 0, 1), Spin::Mini, 0),
    (".#########", (0, 0, 1), Spin::Mini, 1),
    ("##........ #...#####. ##.######.", (1, 2, 0), Spin::Full, 0),
    ("##........ #...#####. ##.#######", (1, 2, 0), Spin::Full, 1),
    ("##........ #...###### ##.#######", (1, 2, 0), Spin::Full, 2),
    ("##........ #......... #.######## #..####### #.########", (0, 1, 3), Spin::Full, 3),
];

pub fn t_at(board: &str, (rotation, x, y): (u8, i8, i8)) -> Options {
    with_active(setup(Mode::Marathon, board, ""), Piece::T, rotation, x, y)
}

/// The centre of a T and the way that it points, from its cells alone.
fn find_center_and_direction(cells: &[(i8, i8)]) -> ((i8, i8), (i8, i8)) {
    let touches = |&&(x, y): &&(i8, i8)| {
        cells.iter().filter(|at| (at.0 - x).abs() + (at.1 - y).abs() == 1).count() == 3
    };
    let &(x, y) = cells.iter().find(touches).unwrap();
    ((x, y), cells.iter().fold((0, 0), |sum, at| (sum.0 + at.0 - x, sum.1 + at.1 - y)))
}

/// How many corners of a T are blocked, and how many of those are in front.
fn corners(board: &[String], cells: &[(i8, i8)]) -> (usize, usize) {
    let ((x, y), nose) = find_center_and_direction(cells);
    let all = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
    let blocked = all.iter().filter(|(dx, dy)| letter(board, x + dx, y + dy) != b'.');
    (blocked.clone().count(), blocked.filter(|(dx, dy)| dx * nose.0 + dy * nose.1 > 0).count())
}

// Feature: advanced-tetris-features, Property 8: T-Spin rotation requirement
#[test]
fn a_spin_needs_a_rotation_as_the_last_successful_move() {
    let kinds = ["rotated true cornered true", "rotated false cornered true"];
    let values = (any_ragged_position(Just(Piece::T), 6), script("< > v cw ccw half", 5));
    check_kinds(1000, values, &kinds, |(options, moves)| {
        let mut run = GameRunner::of(options);
        let mut rotated = false;
        for word in moves.split_whitespace() {
            let before = run.cells();
            if run.play(word).cells() != before {
                rotated = word.len() > 1;
            }
        }
        rotated &= run.cells() == run.ghost();
        let cornered = corners(&run.state().board, &run.ghost()).0 >= 3;
        assert_eq!(run.play("drop").lock().spin != Spin::None, rotated && cornered);
        format!("rotated {rotated} cornered {cornered}")
    });
}

// Feature: advanced-tetris-features, Property 9: T-Spin corner requirement
#[test]
fn the_corners_decide_the_kind_of_spin() {
    let kinds = ["2 None", "3 Mini", "3 Full", "4 Full", "fifth test"];
    let values =
        (any_ragged_position(Just(Piece::T), 6), prop::sample::select(&["cw", "ccw", "half"][..]));
    check_kinds(4000, values, &kinds, |(options, script)| {
        let mut run = GameRunner::of(options);
        let (from, to) = (run.cells(), run.play(script).cells());
        let (blocked, front) = corners(&run.state().board, &to);
        let (start, end) = (find_center_and_direction(&from).0, find_center_and_direction(&to).0);
        // Only the fifth test moves a T one column and two rows.
        let fifth = ((start.0 - end.0).abs(), (start.1 - end.1).abs()) == (1, 2);
        let expected = match () {
            _ if from == to || to != run.ghost() || blocked < 3 => Spin::None,
            _ if front == 2 || fifth => Spin::Full,
            _ => Spin::Mini,
        };
        assert_eq!(run.play("drop").lock().spin, expected);
        match (expected, front) {
            (Spin::Full, 1) => "fifth test".into(),
            _ => format!("{blocked} {expected:?}"),
        }
    });
}

// Feature: advanced-tetris-features, Property 10: T-Spin scoring consistency
#[test]
fn a_spin_scores_by_its_lines_and_a_mini_scores_the_mini_value() {
    let kinds = ["Mini 0", "Mini 1", "Full 0", "Full 1", "Full 2", "Full 3"];
    let values = (prop::sample::select(&SLOTS[..]), 1..=15u8, 0..10i8);
    check_kinds(200, values, &kinds, |((board, (rotation, x, y), spin, lines), level, depth)| {
        let board = format!("{board} {}", "#########. ".repeat(depth as usize));
        let mut run = GameRunner::of(Options { level, ..t_at(&board, (rotation, x, y + depth)) });
        let lock = run.play("cw drop").lock();
        let points = if spin == Spin::Mini { 100 } else { [100, 800, 1200, 1600][lines as usize] };
        assert_eq!((lock.spin, lock.lines), (spin, lines));
        assert_eq!(lock.score.spin, points * u64::from(level));
        format!("{spin:?} {lines}")
    });
}

fn spin(board: &str, at: (u8, i8, i8), keys: &str) -> Spin {
    GameRunner::of(t_at(board, at)).play(keys).lock().spin
}

// Feature: advanced-tetris-features, Unit: Valid T-Spin with 3 corners filled
#[test]
fn three_corners_make_a_spin_however_the_piece_locks() {
    for keys in ["cw drop", "cw 500", "cw < > v drop"] {
        assert_eq!(spin("##........ #...###### ##.#######", (1, 2, 0), keys), Spin::Full);
    }
}

// Feature: advanced-tetris-features, Unit: Invalid T-Spin with only 2 corners
#[test]
fn two_corners_do_not() {
    assert_eq!(spin("#...###### ##.#######", (1, 2, 0), "cw drop"), Spin::None);
    assert_eq!(spin("", (1, 4, 0), "cw drop"), Spin::None);
}

// Feature: advanced-tetris-features, Unit: T-Spin mini vs regular distinction
#[test]
fn the_front_corners_tell_mini_from_full() {
    let board = "##........ #...###### ##.#######";
    assert_eq!(spin(board, (1, 2, 0), "cw drop"), Spin::Full);
    assert_eq!(spin(board, (1, 2, 0), "ccw drop"), Spin::Mini);
}

// Feature: advanced-tetris-features, Unit: T-Spin at board edges
#[test]
fn walls_and_floor_count_as_corners() {
    assert_eq!(spin(".#########", (0, 0, 1), "cw drop"), Spin::Mini);
    assert_eq!(spin("#########.", (0, 7, 1), "ccw drop"), Spin::Mini);
    assert_eq!(spin("#......... ..........", (1, 1, 0), "ccw drop"), Spin::None);
    assert_eq!(spin("#..####### ...######.", (3, 1, 0), "cw drop"), Spin::Mini);
}

// Feature: advanced-tetris-features, Unit: Non-rotation lock (should not detect T-Spin)
#[test]
fn a_piece_that_falls_or_slides_into_place_is_no_spin() {
    assert_eq!(spin(".#########", (0, 0, 5), "cw < drop"), Spin::None);
    assert_eq!(spin("##........ #...###### ##.#######", (2, 1, 0), "drop"), Spin::None);
    assert_eq!(spin("#......... ....######", (0, 1, 0), "< drop"), Spin::None);
}

#[test]
fn a_half_turn_tries_its_five_kicks_in_order() {
    // The T's centre is at (4, 2), pointing up. Each board blocks one more test.
    for (board, centre) in [
        ("", (4, 2)),
        ("....#..... ..........", (4, 3)),
        ("...#...... .......... ....#..... ..........", (5, 2)),
        ("...#...... ......#... ....#..... ..........", (3, 2)),
    ] {
        let cells = GameRunner::of(t_at(board, (0, 3, 2))).play("half").cells();
        assert_eq!(find_center_and_direction(&cells), (centre, (0, -1)), "{board}");
    }
    let cells = GameRunner::of(t_at("...###.... .......... .......... ..........", (2, 3, 1)))
        .play("half")
        .cells();
    assert_eq!(find_center_and_direction(&cells), ((4, 1), (0, 1)));
}

#[test]
#[ignore = "needs WINDFALL_CASES, a directory with rotations.jsonl"]
fn every_rotation_agrees_with_an_independent_engine() {
    let directory = std::env::var("WINDFALL_CASES").expect("WINDFALL_CASES names a directory");
    let text = std::fs::read_to_string(format!("{directory}/rotations.jsonl")).unwrap();
    let differs = |line: &&str| {
        let case: Value = serde_json::from_str(line).unwrap();
        let cells =
            |name| from_value::<Option<Vec<Point>>>(case.get(name).cloned().unwrap()).unwrap();
        let board =
            Board::parse(&from_value::<Vec<String>>(case["board"].clone()).unwrap()).unwrap();
        let rotation = "NESW".find(case["from"].as_str().unwrap()).unwrap() as u8;
        let from = cells("cells").unwrap();
        let piece = from_value(case["piece"].clone()).unwrap();
        let placed = Placed::with_corner(piece, rotation, bounds(from.clone()).0);
        assert_eq!(sorted(&placed.cells()), sorted(&from), "{line}");
        let rotation = if case["turn"] == "cw" { Rotation::Cw } else { Rotation::Ccw };
        let found = board
            .rotate(
                placed,
                rotation,
                windfall_core::RotationSystem::Srs,
                windfall_core::SpinRule::TSpin,
            )
            .map(|to| (sorted(&to.placed.cells()), to.kick, to.spin));
        let expected = cells("to_cells").map(|to| {
            let kick = case["kick"].as_u64().unwrap() as u8;
            (sorted(&to), kick, from_value(case["spin"].clone()).unwrap())
        });
        found != expected
    };
    let differences: Vec<_> = text.lines().filter(differs).collect();
    println!("{} rotations, {} differences", text.lines().count(), differences.len());
    assert!(!text.is_empty() && differences.is_empty(), "{differences:#?}");
}
