use crate::clear_sequences::{ClearSequence, Step, Step::*};
use crate::runner::*;
use crate::spins::{SLOTS, Slot, t_at};
use proptest::prelude::*;
use windfall_core::Mode::{self, Classic, Modern};
use windfall_core::fruit::Piece::*;
use windfall_core::fruit::{Chains, Clear, Spin};
use windfall_core::{Options, State};

fn attacks(mode: Mode, steps: &[Step], has_extra_row: bool) -> Vec<u8> {
    let mut sequence = ClearSequence::new(steps, has_extra_row);
    sequence.options.mode = mode;
    sequence.play().1.iter().map(|played| played.lock.attack).collect()
}

/// The hole of each row made of `cell`, from the floor up.
fn holes(state: &State, cell: char) -> Vec<usize> {
    let rows = state.board.iter().rev().filter(|row| row.matches(cell).count() == 9);
    rows.filter_map(|row| row.find('.')).collect()
}

fn queued(run: &GameRunner) -> u32 {
    run.0.engine().render_state().incoming
}

#[test]
fn classic_sends_one_row_less_than_it_clears_and_nothing_for_bonuses() {
    assert_eq!(attacks(Classic, &[Single, Double, Triple, Four], true), [0, 1, 2, 3]);
    assert_eq!(attacks(Classic, &[Nothing, SpinDouble, Four], true), [0, 1, 3]);
    assert_eq!(attacks(Classic, &[Four, Four], false), [3, 3]);
}

#[test]
fn classic_gravity_is_constant() {
    let mut run = GameRunner::of(Options { level: 9, ..setup(Classic, "", "") });
    assert_eq!(run.lock_time(), 19 * 500 + 500);
}

#[test]
fn garbage_rows_enter_at_the_bottom_and_stack() {
    check((any::<u32>(), 1..4usize, 1..4usize), |(seed, first, second)| {
        let options = Options { seed: Some(seed.to_string()), ..setup(Classic, "TTT.......", "") };
        let mut run = GameRunner::of(options);
        let earlier = holes(&run.play(&format!("!{first}")).state(), 'X');
        let state = run.play(&format!("!{second}")).state();
        assert_eq!((earlier.len(), &holes(&state, 'X')[second..]), (first, &earlier[..]));
        assert_eq!((state.board.len(), &*state.board[19 - first - second]), (20, "TTT......."));
    });
}

#[test]
fn holes_come_from_the_seed_and_leave_the_shared_sequence_alone() {
    let start =
        |seed: &str| GameRunner::of(Options { seed: Some(seed.into()), ..setup(Classic, "", "") });
    let pushed = |seed| start(seed).play("!12").state();
    assert_eq!(pushed("a"), pushed("a"));
    assert_ne!(holes(&pushed("a"), 'X'), holes(&pushed("b"), 'X'));
    let keys = "@0 drop @9 drop drop";
    assert_eq!(start("a").play("!3").play(keys).state().next, start("a").play(keys).state().next);
}

#[test]
fn a_full_garbage_row_stays_while_an_ordinary_one_clears() {
    let mut run = GameRunner::new(Classic, "#####.#### ####X.#### XXXXX.XXXX", "I");
    let lock = run.play("cw drop").lock();
    assert_eq!((lock.rows, lock.attack, lock.perfect_clear), (vec![2], 0, false));
    run.expect_board(".....I.... ####XI#### XXXXXIXXXX");
}

#[test]
fn a_cell_pushed_above_the_visible_rows_tops_out() {
    let mut run = GameRunner::new(Classic, &"#......... ".repeat(18), "");
    assert!(!run.play("!2").state().over);
    let out = run.play("!1").state();
    assert!(out.over && !out.won);
    assert_eq!(run.play("!3").state(), out);
}

#[test]
fn a_falling_piece_is_lifted_by_the_fewest_rows() {
    let bottom =
        |y| GameRunner::of(with_active(setup(Classic, "", ""), O, 0, 4, y)).play("!3").bottom();
    assert_eq!([0, 2, 3, 4].map(bottom), [3, 3, 3, 4]);
}

#[test]
fn solo_modes_ignore_garbage() {
    for mode in [Mode::Marathon, Mode::Dice] {
        let mut run = GameRunner::new(mode, "", "");
        run.play("!3").expect_board("");
        assert!(run.0.recording().inputs.is_empty());
    }
}

#[test]
fn the_modern_attack_table() {
    let alone = |step| attacks(Modern, &[step], true)[0];
    assert_eq!([Nothing, Single, Double, Triple, Four].map(alone), [0, 0, 1, 2, 4]);
    let get_spin_attack = |(board, at, ..): Slot| {
        let mut options = Options { mode: Modern, ..t_at(board, at) };
        options.position.as_mut().unwrap().board.insert(0, ".........#".into());
        GameRunner::of(options).play("cw drop").lock().attack
    };
    assert_eq!(SLOTS.map(get_spin_attack), [0, 0, 0, 2, 4, 6]);
    assert_eq!(attacks(Modern, &[Four, SpinDouble, Four, Single], true), [4, 5, 6, 1]);
    assert_eq!(attacks(Modern, &[Four, Four], false), [4, 10]);
    let mini_double = Clear { lines: 2, spin: Spin::Mini, perfect: false };
    let nth = |streak| {
        windfall_core::AttackTable::Modern.rows(mini_double, Chains { back_to_back: 0, streak }) - 1
    };
    assert!((0..13).map(nth).eq([0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]));
}

#[test]
fn modern_rows_wait_500_ms_and_a_lock_that_clears_nothing() {
    let mut run = GameRunner::new(Modern, "###....###", "OIO");
    assert_eq!(queued(run.play("!3 499 @0 drop")), 3);
    assert_eq!(queued(run.play("1 drop")), 3);
    assert_eq!(queued(run.play("drop")), 0);
    let holes = holes(&run.state(), '#');
    assert_eq!(holes, [holes[0]; 3]);
}

#[test]
fn at_most_eight_modern_rows_enter_at_once_and_they_clear() {
    let mut run = GameRunner::new(Modern, "", "OOI");
    assert_eq!(queued(run.play("!10 500 @0 drop")), 2);
    let holes = holes(&run.play("@0 drop").state(), '#');
    assert_eq!(holes, [holes[0]; 10]);
    assert!(holes[0] > 1, "this seed's hole is open to the sky");
    assert_eq!(run.play(&format!("cw @{} drop", holes[0])).state().lines, 4);
}

#[test]
fn an_attack_first_cancels_the_senders_own_rows() {
    for (incoming, left, sent) in [("!1 !2", 0, 1), ("!3 !3", 2, 0)] {
        let mut run = GameRunner::new(Modern, &"#####.#### ".repeat(5), "I");
        run.play(incoming).play("cw drop");
        assert_eq!((queued(&run), run.lock().attack), (left, sent));
    }
}

#[test]
fn every_modern_row_is_cancelled_queued_or_inserted_once() {
    let moves = script("!1 !2 !5 300 600 drop", 10);
    check_kinds(300, moves, &["true"], |moves| {
        // Upright bananas go down the open column: only the first has an attack.
        let mut run = GameRunner::new(Modern, &"#########. ".repeat(5), &"I".repeat(10));
        let mut received = 0;
        for word in moves.split_whitespace() {
            if run.state().over {
                break;
            }
            received += word.strip_prefix('!').map_or(0, |rows| rows.parse().unwrap());
            run.play(if word == "drop" { "cw @9 drop" } else { word });
        }
        let locks = run.locks();
        let cancelled: usize = locks.iter().take(1).map(|lock| usize::from(4 - lock.attack)).sum();
        let cells = run.state().board.concat().replace('.', "").len();
        let inserted = (cells + 10 * run.state().lines as usize - 45 - 4 * locks.len()) / 9;
        assert_eq!(received, cancelled + inserted + queued(&run) as usize);
        (cancelled > 0 && inserted > 0 && queued(&run) > 0).to_string()
    });
}

#[test]
fn a_queue_of_more_than_500_attacks_tops_out() {
    let mut run = GameRunner::new(Modern, "", "");
    assert!(!run.play(&"!1 ".repeat(500)).state().over);
    assert!(run.play("!1").state().over);
}

#[test]
fn modern_gravity_rises_every_30_seconds() {
    let mut run = GameRunner::new(Modern, "", "");
    assert_eq!([run.play("29999").state().level, run.play("1").state().level], [1, 2]);
    assert_eq!([run.play("drop 792").bottom(), run.play("1").bottom()], [19, 18]);
}

#[test]
fn a_lifted_piece_can_still_earn_new_resets_by_falling() {
    let mut run = GameRunner::of(with_active(setup(Classic, "###.......", ""), O, 0, 1, 1));
    run.play(&"< > ".repeat(7)).play("!3 > > v");
    assert_eq!((run.bottom(), run.lock_time()), (3, 500));
}

#[test]
fn modern_rows_top_out_only_past_the_buffer() {
    let after = |height| {
        GameRunner::new(Modern, &"#......... ".repeat(height), "").play("!8 500 drop").state()
    };
    assert_eq!([after(32).over, after(33).over], [false, true]);
}
