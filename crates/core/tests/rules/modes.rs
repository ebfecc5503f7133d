//! How games start and end.

use crate::players::Player;
use crate::runner::*;
use windfall_core::fruit::Piece::*;
use windfall_core::render::Look;
use windfall_core::{Cue, Game, MAX_TIME, Mode, Options};

fn of(mode: Mode) -> Options {
    Options { position: None, ..setup(mode, "", "") }
}

#[test]
fn marathon_gains_a_level_every_ten_lines_and_is_won_at_150() {
    for endless in [false, true] {
        let mut player = Player::new(Options { level: 2, endless, ..of(Mode::Marathon) }, 1);
        player.key_interval = 1;
        player.play_until(|game| {
            let (engine, lines) = (game.engine(), game.engine().tally().lines);
            assert_eq!(engine.level(), 2 + lines / 10);
            lines >= 155
        });
        let state = player.game.engine().state();
        assert_eq!((state.over, state.won), (!endless, !endless));
        assert!(if endless { state.lines >= 155 } else { (150..154).contains(&state.lines) });
    }
}

#[test]
fn sprint_stops_the_clock_at_40_lines() {
    let mut player = Player::new(Options { level: 9, ..of(Mode::Sprint) }, 2);
    player.play_until(|_| false);
    let state = player.game.engine().state();
    assert!(state.won && (40..44).contains(&state.lines) && state.level == 1);
    assert_eq!(state.time, player.game.recording().inputs.last().unwrap().time);
}

#[test]
fn ultra_and_daily_end_at_two_minutes() {
    for mode in [Mode::Ultra, Mode::Daily] {
        let mut run = GameRunner::of(of(mode));
        assert!(!run.play("119999").state().over);
        let state = run.play("1").state();
        assert_eq!((state.over, state.won, state.time, state.level), (true, true, 120_000, 1));
        assert_eq!(run.play("drop 500").state(), state);
    }
}

#[test]
fn only_the_date_chooses_the_daily_pieces() {
    let pieces = |date: &str, seed: &str, fallback_seed| {
        let options =
            Options { date: Some(date.into()), seed: Some(seed.into()), ..of(Mode::Daily) };
        Game::new(options, fallback_seed).unwrap().engine().state().next
    };
    assert_eq!(pieces("2027-01-02", "a", 1), pieces("2027-01-02", "b", 2));
    assert_ne!(pieces("2027-01-02", "a", 1), pieces("2027-01-03", "a", 1));
}

#[test]
fn zen_empties_the_well_and_continues() {
    let mut run = GameRunner::new(Mode::Zen, &"....#..... ".repeat(19), "OO");
    let state = run.play("drop").state();
    run.expect_board("");
    assert!(!state.over && run.0.take_cues() & Cue::Wipe as u32 != 0);
    assert_eq!(run.piece(), (O, 0));
}

#[test]
fn practice_has_no_gravity_and_locks_only_by_hard_drop() {
    let mut run = GameRunner::new(Mode::Practice, "", "O");
    assert_eq!(run.play("60000").bottom(), 19);
    assert_eq!(run.play("+v 100 -v 60000").bottom(), 16);
    assert_eq!(run.play("+v 60000").play(&"< > ".repeat(20)).play("60000").pieces(), 0);
    assert_eq!(run.play("drop").pieces(), 1);
    run.0.advance(u32::MAX);
    assert_eq!((run.state().over, run.state().time), (true, MAX_TIME));
}

#[test]
fn a_blocked_piece_spawns_one_row_higher_or_not_at_all() {
    let stack = |height| GameRunner::new(Mode::Marathon, &"....#..... ".repeat(height), "T");
    assert_eq!((stack(19).bottom(), stack(20).bottom()), (19, 20));
    assert_eq!((stack(21).state().over, stack(21).state().won), (true, false));
}

#[test]
fn locking_entirely_above_the_visible_rows_ends_the_game_unless_it_clears() {
    let over = |top: &str, height, queue, keys| {
        let board = format!("{top} {}", "####..#... ".repeat(height));
        let options = with_active(setup(Mode::Sprint, &board, "T"), queue, 0, 0, height as i8);
        GameRunner::of(options).play(keys).state().over
    };
    assert!(over("", 20, O, "drop"));
    assert!(over("", 20, O, "500"));
    assert!(!over("", 19, O, "drop"));
    assert!(!over("....######", 20, I, "drop"));
}

#[test]
fn only_games_with_a_random_seed_and_the_daily_are_ranked() {
    assert!([Mode::Marathon, Mode::Daily, Mode::Dice].map(of).iter().all(Options::is_ranked));
    let seeded = Options { seed: Some("a".into()), ..of(Mode::Sprint) };
    let unranked = [seeded, setup(Mode::Daily, "", "I"), of(Mode::Practice), of(Mode::Classic)];
    assert!(!unranked.iter().any(Options::is_ranked));
}

#[test]
fn the_render_state_has_y_zero_first_and_joins_only_bunches() {
    let cells = GameRunner::new(Mode::Marathon, "TT......OO TTT....#XO", "I")
        .0
        .engine()
        .render_state()
        .cells;
    let (up, up_right, right, left) = (1 << 8, 2 << 8, 4 << 8, 64 << 8);
    assert_eq!([cells[0], cells[2]], [3 | up | up_right | right, 3 | left]);
    assert_eq!(cells[7..10], [8, 9, 2]);
    assert_eq!([cells[3], cells[193]], [1 | Look::Ghost as u32, 1 | Look::Falling as u32]);
}
