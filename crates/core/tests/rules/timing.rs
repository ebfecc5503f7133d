//! Gravity, lock delay and key repeat.

use crate::players::Player;
use crate::runner::*;
use proptest::prelude::*;
use windfall_core::fruit::Piece::*;
use windfall_core::fruit::gravity;
use windfall_core::{Action, Button, Handling, Mode, Options};

fn start_with_handling(das: u16, arr: u16, soft_drop: u16, queue: &str) -> GameRunner {
    GameRunner::of(Options {
        handling: Handling { das, arr, soft_drop, ..Handling::default() },
        ..setup(Mode::Marathon, "", queue)
    })
}

fn o_at(board: &str, x: i8, y: i8) -> GameRunner {
    GameRunner::of(with_active(setup(Mode::Marathon, board, "T"), O, 0, x, y))
}

#[test]
fn gravity_follows_its_formula() {
    for level in 1..=18 {
        let seconds = (0.8 - 0.007 * f64::from(level - 1)).powi(level - 1);
        assert_eq!(gravity(level as u32), (seconds * 1000.0).round() as u32, "level {level}");
    }
    assert_eq!([19, 20, u32::MAX].map(gravity), [0; 3]);
    for (level, time) in [(1, 1000), (2, 793), (15, 7)] {
        let mut run = GameRunner::of(Options { level, ..Options::default() });
        assert_eq!(run.play(&(3 * time - 1).to_string()).bottom(), 17);
        assert_eq!(run.play("1").bottom(), 16);
        assert_eq!((run.lock_time(), run.state().score), (19 * time + 500, 0));
    }
}

#[test]
fn from_level_19_a_piece_lands_at_once() {
    let mut player = Player::new(Options { level: 15, ..Options::default() }, 1);
    player.key_interval = 1;
    player.play_until(|game| game.engine().level() == 19);
    let mut run = GameRunner(player.game);
    let score = run.play("200").state().score;
    assert_eq!((run.play("hold").cells(), run.state().score), (run.ghost(), score));
}

#[test]
fn a_move_or_rotation_that_succeeds_restarts_the_lock_delay() {
    assert_eq!(o_at("", 0, 0).lock_time(), 500);
    assert_eq!(o_at("", 0, 0).play("400 >").lock_time(), 900);
    assert_eq!(o_at("", 0, 0).play("400 cw").lock_time(), 900);
    assert_eq!(o_at("", 0, 0).play("400 < v +v").lock_time(), 500);
}

#[test]
fn the_delay_restarts_at_most_fifteen_times() {
    let mut run = o_at("", 4, 0);
    assert_eq!(run.play(&"100 < 100 > ".repeat(9)).lock_time(), 1500 + 500);
}

#[test]
fn a_new_lowest_row_renews_the_lock_resets() {
    let mut run = o_at("###.......", 1, 1);
    run.play(&"< > ".repeat(7)).play("> > v");
    assert_eq!(run.bottom(), 0);
    assert_eq!(run.play(&"100 > 100 < ".repeat(9)).lock_time(), 1500 + 500);
}

#[test]
fn the_timer_stops_in_the_air_and_restarts_on_landing() {
    assert_eq!(o_at("#.........", 0, 1).play("400 >").lock_time(), 400 + 1000 + 500);
    assert_eq!(o_at("#.........", 0, 1).play("400 > 900 <").lock_time(), 1300 + 500);
}

#[test]
fn with_no_resets_left_touching_the_ground_locks_at_once() {
    for back in ["<", "@0", "+<"] {
        let mut run = o_at("...#......", 3, 1);
        run.play(&"< > ".repeat(7)).play("> 300");
        assert_eq!(run.pieces(), 0);
        assert_eq!(sorted(&run.play(back).lock().cells)[0], (3, 1), "{back}");
    }
}

#[test]
fn no_pattern_stalls_a_piece() {
    let moves = script("< > cw ccw half @0 @9 +< -< +> -> +v -v 40", 6);
    let start = prop_oneof![
        any_ragged_position(any_of(), 10),
        any_of().prop_map(|piece| with_active(setup(Mode::Zen, "....#.....", ""), piece, 0, 3, 1)),
        (any_of(), crate::games::dice_board()).prop_map(|(difficulty, board)| Options {
            difficulty,
            ..setup(Mode::Dice, &board, "")
        }),
    ];
    check_kinds(1500, (start, moves, 100..500u32), &[], |(options, moves, wait)| {
        let mut run = GameRunner::of(options);
        while run.pieces() == 0 {
            // Generous: every row could bring 15 resets and 15 lifts.
            assert!(run.0.engine().time() < 300_000, "stalled");
            run.play(&moves).play(&wait.to_string());
        }
        String::new()
    });
    let mut run = o_at("....#.....", 4, 1);
    assert!(run.play(&"@0 400 @9 400 ".repeat(20)).pieces() > 0);
}

#[test]
fn spinning_against_a_wall_does_not_stop_the_fall() {
    let mut run = GameRunner::new(Mode::Marathon, "", "T");
    assert_eq!(run.play("+<").play(&"250 cw ".repeat(40)).bottom(), 9);
}

#[test]
fn a_held_direction_shifts_at_once_then_repeats() {
    let mut run = GameRunner::new(Mode::Marathon, "", "O");
    let seen = ["+<", "166", "1", "32", "1", "+<", "-< 500"].map(|step| run.play(step).left());
    assert_eq!(seen, [3, 3, 2, 2, 1, 1, 1]);
    let mut run = start_with_handling(100, 0, 20, "O");
    assert_eq!(["+> 99", "1"].map(|step| run.play(step).left()), [5, 8]);
}

#[test]
fn the_newest_direction_wins_and_the_older_resumes() {
    let mut run = GameRunner::new(Mode::Marathon, "", "O");
    let seen = ["+> 200", "+<", "100", "-< 33", "33"].map(|step| run.play(step).left());
    assert_eq!(seen, [7, 6, 6, 7, 8]);
    assert_eq!(GameRunner::new(Mode::Marathon, "", "O").play("+> +< -> 167").left(), 3);
}

#[test]
fn a_held_direction_continues_through_rotations_and_new_pieces() {
    let mut run = start_with_handling(100, 0, 20, "IO");
    assert_eq!(run.play("+< 100 cw").cells(), [(0, 17), (0, 18), (0, 19), (0, 20)]);
    assert_eq!(run.play("drop").left(), 0);
}

#[test]
fn soft_drop_divides_gravity_and_scores_a_point_a_row() {
    for (factor, script, rows) in [
        (20, "+v 149", 2),
        (20, "+v 150 -v 999", 3),
        (5000, "+v 7", 7),
        (0, "+v", 19),
        (20, "v v", 2),
    ] {
        let mut run = start_with_handling(167, 33, factor, "O");
        run.play(script);
        assert_eq!((run.bottom(), run.state().score, run.pieces()), (19 - rows, rows as u64, 0));
    }
}

#[test]
fn drops_ignore_the_level() {
    let mut run = GameRunner::of(Options { level: 5, ..Options::default() });
    assert_eq!(run.play("v v v drop").state().score, 3 + 2 * 16);
}

#[test]
fn a_hard_drop_just_after_a_piece_locked_by_itself_is_ignored() {
    assert_eq!(o_at("", 0, 0).play("530 +drop").bottom(), 19);
    assert_eq!(o_at("", 0, 0).play("599 drop").pieces(), 1);
    assert_eq!(o_at("", 0, 0).play("600 drop").pieces(), 2);
    assert_eq!(o_at("", 0, 0).play("drop drop").pieces(), 2);
}

#[test]
fn only_marathon_and_zen_have_a_clear_delay() {
    use Mode::*;
    for mode in [Marathon, Zen, Sprint, Ultra, Daily, Practice, Classic, Modern] {
        let mut run = GameRunner::new(mode, "###....###", "I");
        let waits = matches!(mode, Marathon | Zen);
        assert_eq!(run.play("drop 199").state().active.is_none(), waits, "{mode:?}");
        assert_eq!(run.play("1").bottom(), 19);
    }
}

#[test]
fn presses_in_the_clear_delay_apply_to_the_next_piece() {
    let after =
        |keys| GameRunner::new(Mode::Marathon, "###....###", "ITL").play("drop").play(keys).clone();
    assert_eq!(after("100 cw 100").piece(), (T, 1));
    assert_eq!(after("ccw hold 200").piece(), (L, 3));
    assert!(!after("hold 200").state().can_hold);
    assert_eq!(after("drop 200").pieces(), 1);
    assert_eq!(
        ["+< 200", "+< 233", "10 +< 199", "10 +< 200"].map(|keys| after(keys).left()),
        [2, 1, 3, 2]
    );
}

#[test]
fn the_assist_doubles_the_delays() {
    let assisted = |level| GameRunner::of(Options { assist: true, level, ..Options::default() });
    assert_eq!(assisted(1).lock_time(), 19 * 2000 + 1000);
    assert_eq!(assisted(15).lock_time(), 19 * 250 + 1000);
}

#[test]
fn an_earlier_time_counts_as_now() {
    let mut run = GameRunner::new(Mode::Marathon, "", "O");
    run.play("2500").0.apply(Action::Tap(Button::Left), 10);
    run.0.advance(0);
    assert_eq!((run.state().time, run.cells()[0]), (2500, (3, 17)));
}

#[test]
fn at_most_fifteen_rotations_kick_a_piece_up_in_the_air() {
    for (mode, rotation) in [(Mode::Marathon, 0), (Mode::Practice, 1)] {
        let mut run = GameRunner::of(with_active(setup(mode, "", ""), I, 0, 3, 1));
        for _ in 0..15 {
            assert_eq!(run.play("cw").piece(), (I, 1));
            run.play("ccw < v v");
        }
        assert_eq!(run.play("cw").piece(), (I, rotation));
    }
}
