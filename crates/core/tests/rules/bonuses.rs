use crate::clear_sequences::{Step::*, *};
use crate::runner::*;
use std::collections::BTreeSet;
use windfall_core::fruit::{Chains, Clear, LockScore, Spin};
use windfall_core::{Game, MAX_COUNT, Mode, Options, Tally};

/// Checks every lock of a random sequence. The last lock names the case.
fn check_locks(kinds: &[&str], test: impl Fn(&LockResult) -> String) {
    check_kinds(400, any_clear_sequence(), kinds, |sequence| {
        sequence.play().1.iter().map(&test).collect::<Vec<_>>().pop().unwrap()
    });
}

fn level(played: &LockResult) -> u64 {
    played.before.level.into()
}

// Feature: advanced-tetris-features, Property 11: Difficult clear classification
#[test]
fn only_four_lines_and_spins_that_clear_are_difficult() {
    check_locks(&["Nothing", "Single", "Double", "Triple", "Four", "SpinDouble"], |played| {
        let grew = played.after.back_to_back > played.before.back_to_back;
        assert_eq!(grew, matches!(played.step, Four | SpinDouble));
        format!("{:?}", played.step)
    });
    for (board, at, _, lines) in crate::spins::SLOTS {
        let state = GameRunner::of(crate::spins::t_at(board, at)).play("cw drop").state();
        assert_eq!(state.back_to_back, u32::from(lines > 0), "{board}");
    }
}

// Feature: advanced-tetris-features, Property 12: Back-to-back activation
#[test]
fn a_difficult_clear_after_another_earns_the_bonus() {
    check_locks(&["true Some(Nothing)", "true Some(Four)", "true Some(SpinDouble)"], |played| {
        let chained = played.step.is_difficult() && played.chain() > 0;
        assert_eq!(played.lock.score.back_to_back > 0, chained);
        assert_eq!(played.before.back_to_back as usize, played.chain());
        format!("{chained} {:?}", played.earlier.last())
    });
}

// Feature: advanced-tetris-features, Property 13: Back-to-back multiplier value
#[test]
fn the_bonus_makes_a_clear_worth_half_as_much_again() {
    check_locks(&["Four", "SpinDouble"], |played| {
        if !played.step.is_difficult() || played.chain() == 0 {
            return String::new();
        }
        let score = played.lock.score;
        let plain = level(played) * if played.step == Four { 800 } else { 300 + 1200 };
        assert_eq!(2 * (score.base + score.spin + score.back_to_back), 3 * plain);
        format!("{:?}", played.step)
    });
}

// Feature: advanced-tetris-features, Property 14: Back-to-back reset
#[test]
fn an_ordinary_clear_ends_the_chain() {
    check_locks(&["Single true", "Double true", "Triple true"], |played| {
        if matches!(played.step, Single | Double | Triple) {
            assert_eq!((played.after.back_to_back, played.lock.score.back_to_back), (0, 0));
        }
        format!("{:?} {}", played.step, played.before.back_to_back > 0)
    });
}

/// Whether the lock took away as many cells as the board and the piece had.
fn empties_board(played: &LockResult) -> bool {
    played.before.board.concat().replace('.', "").len() + 4 == 10 * played.step.lines()
}

// Feature: advanced-tetris-features, Property 15: Perfect clear detection
#[test]
fn a_clear_is_perfect_exactly_when_nothing_is_left() {
    check_locks(&["true", "false"], |played| {
        assert_eq!(played.lock.perfect_clear, empties_board(played));
        assert_eq!(played.after.board == vec![".........."; 20], empties_board(played));
        empties_board(played).to_string()
    });
}

fn perfect_points(played: &LockResult) -> u64 {
    u64::from(empties_board(played)) * [0, 800, 1200, 1800, 2000][played.step.lines()]
}

// Feature: advanced-tetris-features, Property 16: Perfect clear scoring
#[test]
fn a_perfect_clear_scores_by_lines_and_level() {
    check_locks(&["0", "800", "1200", "1800", "2000"], |played| {
        assert_eq!(played.lock.score.perfect_clear, perfect_points(played) * level(played));
        perfect_points(played).to_string()
    });
}

/// The fruit combo, worked out one cleared cell at a time.
fn fruit_points(played: &LockResult) -> u64 {
    let piece = sorted(played.before.ghost.as_ref().unwrap());
    let at = |(x, y)| match piece.contains(&(x, y)) {
        true => format!("{:?}", played.lock.piece).as_bytes()[0],
        false => letter(&played.before.board, x, y),
    };
    let full = (0..20).filter(|&y| (0..10).all(|x| at((x, y)) != b'.'));
    let compute_points = |cell: (i8, i8)| {
        let Some(fruit) = b"IOTSZJL".iter().position(|&fruit| fruit == at(cell)) else { return 0 };
        let (mut bunch, mut open) = (BTreeSet::new(), vec![cell]);
        while let Some((x, y)) = open.pop() {
            if at((x, y)) == at(cell) && bunch.insert((x, y)) {
                open.extend([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]);
            }
        }
        let size = bunch.len() as u64;
        if size < 5 { 0 } else { [20, 10, 15, 12, 12, 14, 14][fruit] * size.div_ceil(4) }
    };
    full.flat_map(|y| (0..10).map(move |x| (x, y))).map(compute_points).sum()
}

fn expected_score(played: &LockResult) -> LockScore {
    let (step, level) = (played.step, level(played));
    let base = level * [0, 100, 300, 500, 800][step.lines()];
    let spin = if step == SpinDouble { level * 1200 } else { 0 };
    let back_to_back =
        if step.is_difficult() && played.chain() > 0 { (base + spin) / 2 } else { 0 };
    let run = played.earlier.iter().rev().take_while(|step| step.lines() > 0).count() as u64;
    let streak = if step == Nothing { 0 } else { level * 50 * run };
    let (perfect_clear, fruit) = (level * perfect_points(played), level * fruit_points(played));
    let total = base + spin + back_to_back + perfect_clear + fruit + streak;
    LockScore { base, spin, back_to_back, perfect_clear, fruit, streak, total }
}

// Feature: advanced-tetris-features, Property 17: Bonus stacking
#[test]
fn the_bonuses_of_one_lock_add_up() {
    check_locks(&["spin chain fruit", "chain perfect fruit"], |played| {
        let score = expected_score(played);
        assert_eq!(played.lock.score, score);
        let parts = [score.spin, score.back_to_back, score.perfect_clear, score.fruit];
        let names = ["spin", "chain", "perfect", "fruit"].into_iter().zip(parts);
        names.filter(|part| part.1 > 0).map(|part| part.0).collect::<Vec<_>>().join(" ")
    });
}

// Feature: advanced-tetris-features, Property 18: Score update synchronization
#[test]
fn the_score_is_complete_at_the_instant_of_the_lock() {
    check_locks(&["Four", "SpinDouble"], |played @ LockResult { before, after, .. }| {
        let rows =
            before.active.as_ref().unwrap().cells()[0].1 - before.ghost.as_ref().unwrap()[0].1;
        assert_eq!(after.time, before.time);
        assert_eq!(after.score - before.score, expected_score(played).total + 2 * rows as u64);
        format!("{:?}", played.step)
    });
}

fn expect_clean_restart(run: &mut GameRunner) {
    assert!(run.play("hold").state().hold.is_some());
    let mut fresh =
        Game::new(Options { position: None, ..run.0.recording().options.clone() }, 1).unwrap();
    let state = fresh.engine().state();
    assert_eq!((state.hold, state.can_hold, state.back_to_back), (None, true, 0));
    assert_eq!(state.board, vec![".........."; 20]);
    assert_eq!(fresh.engine().tally(), &Tally::default());
    assert_eq!((fresh.take_events(), fresh.take_cues()), (vec![], 0));
}

// Feature: advanced-tetris-features, Property 19: Game reset cleanup
#[test]
fn a_new_game_inherits_nothing() {
    check_kinds(200, any_clear_sequence(), &["true"], |sequence| {
        let (mut run, _) = sequence.play();
        expect_clean_restart(&mut run);
        (run.state().back_to_back > 0).to_string()
    });
}

// Feature: advanced-tetris-features, Property 20: High score persistence
#[test]
fn the_final_score_holds_every_bonus_and_survives_the_replay() {
    check(any_clear_sequence(), |sequence| {
        let (mut run, played) = sequence.play();
        // Left alone, pieces pile up in the middle and score nothing more.
        let state = run.play("1000000").state();
        let later: u64 = run.locks().iter().map(|lock| lock.score.total).sum();
        let locks: u64 = played.iter().map(|played| expected_score(played).total).sum();
        assert!(state.over);
        assert_eq!(state.score, locks + later + run.0.engine().tally().drops);
        assert_eq!(Game::from_replay(&run.0.replay()).unwrap().engine().state(), state);
    });
}

/// The back-to-back bonus and the chain's length after each step.
fn chain(steps: &[Step]) -> Vec<(u64, u32)> {
    let (_, played) = ClearSequence::new(steps, true).play();
    played
        .iter()
        .map(|played| (played.lock.score.back_to_back, played.after.back_to_back))
        .collect()
}

// Feature: advanced-tetris-features, Unit: Tetris → Tetris chain
#[test]
fn quad_then_quad() {
    assert_eq!(chain(&[Four, Four]), [(0, 1), (400, 2)]);
}

// Feature: advanced-tetris-features, Unit: T-Spin → T-Spin chain
#[test]
fn spin_then_spin() {
    assert_eq!(chain(&[SpinDouble, SpinDouble]), [(0, 1), (750, 2)]);
}

// Feature: advanced-tetris-features, Unit: T-Spin → Tetris chain
#[test]
fn spin_then_quad() {
    assert_eq!(chain(&[SpinDouble, Four]), [(0, 1), (400, 2)]);
}

// Feature: advanced-tetris-features, Unit: Chain break with single line clear
#[test]
fn a_single_breaks_the_chain() {
    assert_eq!(chain(&[Four, Single, Four]), [(0, 1), (0, 0), (0, 1)]);
}

// Feature: advanced-tetris-features, Unit: Chain break with no line clear
#[test]
fn a_lock_that_clears_nothing_keeps_the_chain() {
    assert_eq!(chain(&[Four, Nothing, Four]), [(0, 1), (0, 1), (400, 2)]);
}

fn perfect(board: &str, queue: &str, keys: &str) -> (u8, bool, u64) {
    let lock = GameRunner::new(Mode::Marathon, board, queue).play(keys).locks().pop().unwrap();
    (lock.lines, lock.perfect_clear, lock.score.perfect_clear)
}

// Feature: advanced-tetris-features, Unit: Perfect clear with 1 line
#[test]
fn a_perfect_single_with_the_first_piece() {
    assert_eq!(perfect("###....###", "I", "drop"), (1, true, 800));
}

// Feature: advanced-tetris-features, Unit: Perfect clear with 4 lines (Tetris)
#[test]
fn a_perfect_quad() {
    assert_eq!(perfect(&"#####.#### ".repeat(4), "I", "cw drop"), (4, true, 2000));
}

// Feature: advanced-tetris-features, Unit: Near-perfect clear (1 block remaining)
#[test]
fn one_cell_left_is_not_perfect() {
    assert_eq!(perfect("#......... ###....###", "I", "drop"), (1, false, 0));
}

// Feature: advanced-tetris-features, Unit: Perfect clear on empty board (edge case)
#[test]
fn an_empty_board_must_be_filled_and_cleared() {
    assert_eq!(perfect("", "I", "drop"), (0, false, 0));
    assert_eq!(perfect("", "OOOOO", "@0 drop @2 drop drop @6 drop @8 drop"), (2, true, 1200));
}

// Feature: advanced-tetris-features, Unit: T-Spin + Back-to-Back + Fruit Combo
#[test]
fn spin_chain_and_fruit_together() {
    // The T's four cells and five apples make a bunch of nine, all in the cleared rows.
    let mut sequence = ClearSequence::new(&[Four, Nothing, SpinDouble], false);
    sequence.options.level = 2;
    sequence.options.position.as_mut().unwrap().board[5] = "#...TTTTT#".into();
    let score = sequence.play().1[2].lock.score;
    assert_eq!((score.fruit, score.total), (2 * 9 * 15 * 3, 2 * (300 + 1200 + 750 + 405)));
}

#[test]
fn the_worked_example_scores_4770() {
    // A bunch always holds the T's own four cells, so the three-cell figure is given directly.
    let clear = Clear { lines: 2, spin: Spin::Full, perfect: false };
    assert_eq!(clear.score(Chains { back_to_back: 1, streak: 0 }, 3 * 15 * 3, 2).total, 4770);
    let apples = "TTT....... TTT....... TTT....###";
    assert_eq!(
        GameRunner::new(Mode::Marathon, apples, "I").play("drop").lock().score.fruit,
        3 * 15 * 3
    );
}

// Feature: advanced-tetris-features, Unit: Perfect Clear + Back-to-Back
#[test]
fn perfect_clear_and_chain_together() {
    let score = ClearSequence::new(&[Four, Four], false).play().1[1].lock.score;
    assert_eq!(score.total, 800 + 400 + 2000 + 50);
}

// Feature: advanced-tetris-features, Unit: Multiple bonuses in sequence
#[test]
fn bonuses_in_sequence_use_the_level_before_each_clear() {
    let (_, played) = ClearSequence::new(&[Four, SpinDouble, Four, Single], true).play();
    let totals: Vec<_> = played.iter().map(|played| played.lock.score.total).collect();
    assert_eq!(totals, [800, 1500 + 750 + 50, 800 + 400 + 100, 2 * (100 + 150)]);
}

// Feature: advanced-tetris-features, Unit: Game reset clears all states
#[test]
fn a_restart_after_a_chain_is_clean() {
    expect_clean_restart(&mut ClearSequence::new(&[Four, Four], false).play().0);
}

// Feature: advanced-tetris-features, Unit: High score saves with bonuses
#[test]
fn a_finished_game_keeps_its_bonuses() {
    let mut run = GameRunner::new(Mode::Ultra, "###....###", "I");
    let saved = Game::from_replay(&run.play("drop 120000").0.replay()).unwrap().engine().state();
    assert_eq!((saved.over, saved.score), (true, 2 * 19 + 100 + 800));
}

#[test]
fn a_bunch_needs_five_cells_side_by_side() {
    let fruit = |board| GameRunner::new(Mode::Marathon, board, "I").play("drop").lock().score.fruit;
    assert_eq!(fruit("###....###"), 0);
    assert_eq!(fruit("..I....... ###....###"), 0);
    assert_eq!(fruit("##I....###"), 5 * 20 * 2);
}

#[test]
fn exactly_the_full_rows_clear() {
    let board = "S......... #####.#### ZZ.ZZ.ZZZZ #####.#### LLLL..LLLL";
    let mut run = GameRunner::new(Mode::Sprint, board, "I");
    assert_eq!(run.play("cw drop").lock().rows, [1, 3]);
    run.expect_board("S......... ZZ.ZZIZZZZ LLLL.ILLLL");
}

#[test]
fn scores_saturate() {
    let clear = Clear { lines: 4, spin: Spin::None, perfect: true };
    let max = Chains { back_to_back: u32::MAX, streak: u32::MAX };
    let score = clear.score(max, u32::MAX, u32::MAX);
    assert_eq!((score.fruit, score.total, MAX_COUNT), (MAX_COUNT, MAX_COUNT, (1 << 53) - 1));
    assert_eq!((clear.extend(max), windfall_core::AttackTable::Modern.rows(clear, max)), (max, 10));

    // No game can be played this far, so a snapshot is edited.
    let run = GameRunner::new(Mode::Marathon, "###....###", "I");
    let mut snapshot = serde_json::to_value(run.0.engine()).unwrap();
    snapshot["common"]["tally"]["score"] = (MAX_COUNT - 50).into();
    let mut engine: windfall_core::Engine = serde_json::from_value(snapshot).unwrap();
    engine.apply(windfall_core::Action::Tap(windfall_core::Button::HardDrop), 0);
    assert_eq!(engine.state().score, MAX_COUNT);
}
