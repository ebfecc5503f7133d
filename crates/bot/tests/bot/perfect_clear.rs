//! The solver, against a published count and against brute force.

use crate::{any_piece, seeded_config};
use proptest::prelude::*;
use std::collections::HashSet;
use windfall_bot::coach::{Puzzle, SolveResult, verify_perfect_clear};
use windfall_bot::{MoveRules, Well, placements};
use windfall_core::Named;
use windfall_core::fruit::{Board, Piece, Placed, Queue};
use windfall_core::grid::{Point, bounds};

fn parse_puzzle(rows: &str, queue: &str) -> Puzzle {
    let rows: Vec<_> = rows.split_whitespace().collect();
    let board = Board::parse(&rows).unwrap();
    Puzzle::new((&board).into(), Piece::parse_queue("queue", queue).unwrap(), rows.len() as i8)
}

/// Every solution is verified by key presses.
fn is_solved(puzzle: &Puzzle) -> bool {
    match puzzle.solve(u64::MAX) {
        SolveResult::Solved(found) => {
            assert!(verify_perfect_clear(&puzzle.engine().unwrap(), &found), "{puzzle:?}")
        }
        SolveResult::Unsolvable => return false,
        SolveResult::LimitReached => panic!("cut off with no limit"),
    }
    true
}

/// Tries every placement of every piece that the hold allows, under a ceiling of `rows`.
fn solve_by_brute_force(
    well: Well,
    queue: &[Piece],
    rows: i8,
    rules: MoveRules,
    seen: &mut HashSet<(Well, Vec<Piece>, i8)>,
) -> bool {
    seen.insert((well, queue.to_vec(), rows))
        && (0..queue.len().min(2)).any(|index| {
            let mut rest = queue.to_vec();
            let found = placements(&well, rest.remove(index), rules).to_vec();
            found.iter().filter(|found| bounds(found.placed.cells()).1.1 < rows).any(|found| {
                let mut after = well;
                let lines = after.lock(found.placed) as i8;
                after.height() == 0 || solve_by_brute_force(after, &rest, rows - lines, rules, seen)
            })
        })
}

/// Full rows with piece-shaped cutouts, some across a row, so that many can be cleared.
fn any_carved_puzzle() -> impl Strategy<Value = Puzzle> {
    let cutout = (any_piece(), 0..4u8, 0..7i8, 0..4i8, 0..8i8);
    let cutouts = proptest::collection::vec(cutout, 10);
    (1..=6i8, cutouts, 0..4i8, any_piece(), any::<bool>()).prop_map(
        |(rows, cutouts, left, hold_piece, half_turns)| {
            let (mut empty, mut queue) = (Vec::new(), vec![hold_piece]);
            for (piece, rotation, x, y, gap) in cutouts {
                let cells =
                    Placed::with_corner(piece, rotation, Point(left + x % 4, rows - 1 - y)).cells();
                let cells = cells.map(|at| at.moved(0, i8::from(at.1 >= gap && gap > 0)));
                if queue.len() < 6
                    && cells.iter().all(|at| at.is_on_grid() && at.1 < rows && !empty.contains(at))
                {
                    empty.extend(cells);
                    queue.insert(0, piece);
                }
            }
            let all = (0..10).flat_map(|x| (0..rows).map(move |y| Point(x, y)));
            Puzzle {
                half_turns,
                ..Puzzle::new(all.filter(|at| !empty.contains(at)).collect(), queue, rows)
            }
        },
    )
}

#[test]
fn it_agrees_with_brute_force() {
    let results = std::cell::RefCell::new([0; 2]);
    proptest!(seeded_config(4000), |(puzzle in any_carved_puzzle())| {
        let rules = MoveRules { half_turns: puzzle.half_turns, ..MoveRules::GAME };
        let expected = solve_by_brute_force(puzzle.well, &puzzle.queue, puzzle.rows, rules, &mut HashSet::new());
        prop_assert_eq!(is_solved(&puzzle), expected);
        results.borrow_mut()[usize::from(expected)] += 1;
    });
    assert!(results.borrow().iter().all(|&count| count > 500), "{results:?}");
}

#[test]
fn it_agrees_with_brute_force_halfway_through_real_openers() {
    let mut results = [0; 2];
    for seed in 0..400 {
        let opener = Puzzle::new(Well::default(), Queue::new(Vec::new(), seed).peek(11), 4);
        let SolveResult::Solved(found) = opener.solve(u64::MAX) else { panic!("seed {seed}") };
        assert!(verify_perfect_clear(&opener.engine().unwrap(), &found));
        let mut well = Well::default();
        let lines: u8 = found[..found.len() - 4].iter().map(|found| well.lock(found.placed)).sum();
        let rest =
            Puzzle::new(well, Queue::new(Vec::new(), !seed).peek(5)[..5].into(), 4 - lines as i8);
        let expected = solve_by_brute_force(
            well,
            &rest.queue,
            rest.rows,
            MoveRules::QUARTER_TURNS,
            &mut HashSet::new(),
        );
        assert_eq!(is_solved(&rest), expected, "seed {seed}");
        results[usize::from(expected)] += 1;
    }
    assert!(results.iter().all(|&count| count > 15), "{results:?}");
}

/// The count is that of knewjade's solution-finder.
#[test]
fn the_classic_opener_clears_with_514_of_840_queues() {
    let opener = parse_puzzle("#####....# #####...## #####..### #####...##", "");
    let queues =
        (0..7usize.pow(4)).map(|n| [n % 7, n / 7 % 7, n / 49 % 7, n / 343].map(|n| Piece::ALL[n]));
    let distinct: Vec<_> = queues.filter(|queue| HashSet::from(*queue).len() == 4).collect();
    let solved = distinct
        .iter()
        .filter(|queue| is_solved(&Puzzle { queue: queue.to_vec(), ..opener.clone() }));
    assert_eq!((solved.count(), distinct.len()), (514, 840));
}

#[test]
fn the_hold_reaches_one_piece_ahead_unless_it_was_used() {
    assert!(is_solved(&parse_puzzle("###....###", "I")));
    assert!(is_solved(&parse_puzzle("###....###", "SI")));
    assert!(!is_solved(&parse_puzzle("###....###", "SZI")));
    assert!(!is_solved(&Puzzle { can_hold: false, ..parse_puzzle("###....###", "SI") }));
    assert!(!is_solved(&parse_puzzle("###....###", "")));
}

#[test]
fn a_piece_that_has_dropped_into_a_well_cannot_leave_it() {
    let wells = parse_puzzle(".#####.### .#####.### .#####.### .#####.###", "II");
    let inside = |x| Some(Placed::with_corner(Piece::I, 1, Point(x, 0)));
    for x in [0, 6] {
        let found = Puzzle { from: inside(x), can_hold: false, ..wells.clone() }.solve(u64::MAX);
        let SolveResult::Solved(found) = found else { panic!("{x}") };
        assert_eq!(found[0].placed.cells()[0].0, x);
    }
}

#[test]
fn full_and_floating_rows_follow_the_rules() {
    // A full row goes with the first lock, and until then nothing passes it.
    assert!(is_solved(&parse_puzzle("###....### ##########", "I")));
    assert!(!is_solved(&parse_puzzle("########## ###....###", "I")));
    // The empty row under a floating one need not be filled.
    assert!(is_solved(&parse_puzzle("#####...## ######.### ..........", "T")));
}

#[test]
fn it_takes_the_fewest_lines_and_stays_within_its_rows() {
    let two_or_four = parse_puzzle(".......... .......... ########.. ########..", "OIIIIIO");
    assert!(matches!(two_or_four.solve(u64::MAX), SolveResult::Solved(found) if found.len() == 1));
    let needs_four =
        Puzzle { queue: Piece::parse_queue("queue", "IIIIOOZ").unwrap(), ..two_or_four };
    assert!(is_solved(&needs_four));
    assert!(!is_solved(&Puzzle { rows: 3, ..needs_four }));
}

#[test]
fn a_search_that_reaches_its_limit_never_reports_unsolvable() {
    let opener = Puzzle::new(Well::default(), Queue::new(Vec::new(), 1).peek(11), 4);
    let results: Vec<_> =
        (0..3000).step_by(7).map(|step_budget| opener.solve(step_budget)).collect();
    assert!(!results.contains(&SolveResult::Unsolvable));
    assert_eq!(results[0], SolveResult::LimitReached);
    assert!(matches!(opener.solve(u64::MAX), SolveResult::Solved(_)));
}
