use crate::{any_board, any_piece, any_rotation_rules, seeded_config};
use proptest::prelude::*;
use std::collections::{BTreeSet, HashSet};
use windfall_bot::{MoveRules, Well, perft, placements};
use windfall_core::fruit::{Board, Piece, Placed, Spin, Tile};
use windfall_core::grid::Point;
use windfall_core::{Rotation, RotationSystem, SpinRule};

pub type Locks = BTreeSet<([Point; 4], Spin)>;

pub fn sort_cells(placed: Placed) -> [Point; 4] {
    let mut cells = placed.cells();
    cells.sort();
    cells
}

pub fn generate_locks(board: &Board, piece: Piece, rules: MoveRules) -> Locks {
    let found = placements(&board.into(), piece, rules);
    let list = found.to_vec();
    let locks: Locks = list.iter().map(|lock| (sort_cells(lock.placed), lock.spin)).collect();
    assert_eq!((locks.len(), list.len()), (found.len(), found.len()), "each is listed once");
    assert!(list.iter().all(|lock| lock.canonical() == *lock));
    locks
}

/// One move at a time, by core's rules alone.
fn search_locks(board: &Board, piece: Piece, rules: MoveRules) -> Locks {
    let entry = board.entry(piece).filter(|&at| rules.raised_spawn || at == Placed::spawn(piece));
    let mut open: Vec<_> = entry.map(|placed| (placed, Spin::None)).into_iter().collect();
    let spin_rule = rules.spin_rule.unwrap_or(SpinRule::TSpin);
    let (mut seen, mut locks) = (HashSet::new(), Locks::new());
    while let Some((placed, spin)) = open.pop() {
        if !board.fits(placed) || !seen.insert((placed, spin)) {
            continue;
        }
        if !board.fits(placed.moved(0, -1)) {
            locks.insert((
                sort_cells(placed),
                if rules.spin_rule.is_some() { spin } else { Spin::None },
            ));
        }
        open.extend([(-1, 0), (1, 0), (0, -1)].map(|(dx, dy)| (placed.moved(dx, dy), Spin::None)));
        for &turn in
            &[Rotation::Cw, Rotation::Ccw, Rotation::Half][..2 + usize::from(rules.half_turns)]
        {
            open.extend(
                board
                    .rotate(placed, turn, rules.rotation_system, spin_rule)
                    .map(|turned| (turned.placed, turned.spin)),
            );
        }
    }
    locks
}

proptest! {
    #![proptest_config(seeded_config(12_000))]

    #[test]
    fn agrees_with_a_plain_search(
        board in any_board(28),
        piece in prop_oneof![any_piece(), Just(Piece::T), Just(Piece::I)],
        (rotation_system, spin_rule) in any_rotation_rules(),
        (half_turns, spins, raised_spawn) in any::<(bool, bool, bool)>(),
    ) {
        let spin_rule = spins.then_some(spin_rule);
        let rules = MoveRules { rotation_system, spin_rule, half_turns, raised_spawn };
        prop_assert_eq!(generate_locks(&board, piece, rules), search_locks(&board, piece, rules));
    }
}

proptest! {
    #![proptest_config(seeded_config(200))]

    #[test]
    fn a_lock_fills_its_cells_and_clears_full_rows(board in any_board(12), piece in any_piece()) {
        let mut board = board;
        for x in 0..10 {
            // Nearly full rows, so that some locks clear.
            for at in (0..board.height()).step_by(2).map(|y| Point(x, y)) {
                if !(3..6).contains(&x) && board.is_free(at) {
                    board.put(at, Tile::Garbage);
                }
            }
        }
        for placement in placements(&(&board).into(), piece, MoveRules::GAME).to_vec() {
            let (mut well, mut after) = (Well::from(&board), board.clone());
            placement.placed.cells().into_iter().for_each(|at| after.put(at, Tile::Garbage));
            prop_assert_eq!(usize::from(well.lock(placement.placed)), after.full_rows().len());
            let mut rows = after.to_lines();
            rows.retain(|row| row.contains('.'));
            prop_assert_eq!(well.to_board(), Board::parse(&rows).unwrap());
        }
    }
}

#[test]
fn all_spin_makes_an_immobile_piece_a_mini() {
    let board = Board::parse(&["####..####", "###..#####"]).unwrap();
    let count_minis = |spin_rule| {
        let rules = MoveRules { spin_rule: Some(spin_rule), ..MoveRules::GAME };
        generate_locks(&board, Piece::S, rules).iter().filter(|lock| lock.1 == Spin::Mini).count()
    };
    assert_eq!([SpinRule::TSpin, SpinRule::AllSpin].map(count_minis), [0, 1]);
}

#[test]
fn a_piece_that_spawns_immobile_locks_with_and_without_a_spin() {
    let mut rows = vec!["##########"; 22];
    (rows[1], rows[2]) = ("####..####", "####..####");
    let rows: Vec<_> = rows.iter().map(|row| row.replacen('#', ".", 1)).collect();
    let board = Board::parse(&rows).unwrap();
    let rules = MoveRules { spin_rule: Some(SpinRule::AllSpin), ..MoveRules::GAME };
    let locks = generate_locks(&board, Piece::O, rules);
    assert_eq!(locks, search_locks(&board, Piece::O, rules));
    assert_eq!(locks.len(), 2);
}

#[test]
fn srs_plus_changes_the_placements_of_the_i_piece_only() {
    let changed_pieces = std::cell::RefCell::new(HashSet::new());
    proptest!(seeded_config(1000), |(board in any_board(12), piece in any_piece())| {
        let srs_plus = MoveRules { rotation_system: RotationSystem::SrsPlus, ..MoveRules::GAME };
        if search_locks(&board, piece, srs_plus) != search_locks(&board, piece, MoveRules::GAME) {
            changed_pieces.borrow_mut().insert(piece);
        }
    });
    assert_eq!(changed_pieces.into_inner(), HashSet::from([Piece::I]));
}

fn count_leaves(queue: &str, rules: MoveRules) -> u64 {
    perft(&Well::default(), &Piece::parse_queue("queue", queue).unwrap(), rules)
}

#[test]
fn perft_counts_are_the_published_ones() {
    let counts = [17, 153, 5_266, 188_374, 3_497_187, 67_002_200];
    for (depth, count) in counts.into_iter().enumerate() {
        assert_eq!(count_leaves(&"IOLJSZ"[..=depth], MoveRules::PERFT), count);
    }
    assert_eq!(count_leaves("IIIIII", MoveRules::PERFT), 33_325_345);
    // Only five upright pieces in one of four columns block the entry, and each tower has 17 moves.
    let raised_spawn = MoveRules { raised_spawn: true, ..MoveRules::PERFT };
    assert_eq!(count_leaves("IIIIII", raised_spawn), 33_325_345 + 4 * 17);
}

#[test]
#[ignore = "needs the directory WINDFALL_CASES"]
fn agrees_with_an_independent_engine() {
    #[derive(serde::Deserialize)]
    struct Case {
        board: Vec<String>,
        piece: Piece,
        placements: BTreeSet<[Point; 4]>,
        #[serde(default)]
        mini: BTreeSet<[Point; 4]>,
        #[serde(default)]
        full: BTreeSet<[Point; 4]>,
    }
    let cases_directory =
        std::env::var("WINDFALL_CASES").expect("WINDFALL_CASES names a directory");
    let text = std::fs::read_to_string(format!("{cases_directory}/placements.jsonl")).unwrap();
    let mut spins = 0;
    for line in text.lines() {
        let case: Case = serde_json::from_str(line).unwrap();
        let board = Board::parse(&case.board).unwrap();
        let locks = generate_locks(&board, case.piece, MoveRules::QUARTER_TURNS);
        let of = |kinds: &[Spin]| -> BTreeSet<_> {
            locks.iter().filter(|lock| kinds.contains(&lock.1)).map(|lock| lock.0).collect()
        };
        assert_eq!(of(&[Spin::None, Spin::Mini, Spin::Full]), case.placements, "{line}");
        assert_eq!(of(&[Spin::Mini]), case.mini, "{line}");
        assert_eq!(of(&[Spin::Full]), case.full, "{line}");
        spins += case.mini.len().min(case.full.len());
    }
    assert!(spins > 0, "the cases hold spins of both kinds");
}
