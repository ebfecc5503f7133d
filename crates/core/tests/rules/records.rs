//! Table names, what counts as a record, ranking, and which copy of a game is the later.

use proptest::prelude::*;
use std::cmp::Ordering::{Equal, Greater, Less};
use windfall_core::dice::Difficulty;
use windfall_core::records::*;
use windfall_core::{Action, Button, EndReason, Game, Handling, Mode, Named, Options, Position};

fn create_options(mode: Mode) -> Options {
    Options { mode, date: Some("2027-01-05".into()), ..Options::default() }
}

fn create_game(mode: Mode) -> Game {
    Game::new(create_options(mode), 7).unwrap()
}

#[test]
fn tables_keep_the_names_of_format_1() {
    let cases = [
        (create_options(Mode::Marathon), Some("marathon")),
        (Options { endless: true, ..create_options(Mode::Marathon) }, Some("marathon:endless")),
        (Options { endless: true, ..create_options(Mode::Sprint) }, Some("sprint")),
        (create_options(Mode::Ultra), Some("ultra")),
        (create_options(Mode::Zen), Some("zen")),
        (create_options(Mode::Daily), Some("daily:2027-01-05")),
        (Options { difficulty: Difficulty::Hard, ..create_options(Mode::Dice) }, Some("dice:hard")),
        (create_options(Mode::Practice), None),
        (create_options(Mode::Modern), None),
        (Options { seed: Some("chosen".into()), ..Options::default() }, None),
        (Options { position: Some(Position::default()), ..Options::default() }, None),
    ];
    for (options, expected) in cases {
        assert_eq!(table_name(&options).as_deref(), expected, "{options:?}");
    }
    assert_eq!(table_date("daily:2027-01-05"), Some("2027-01-05"));
    assert_eq!(["dice:hard", "zen", "", "é:x"].map(table_date), [None; 4]);
}

#[test]
fn a_game_counts_once_it_has_what_its_mode_ranks_by() {
    let counts_after = |mode, drop_count| {
        let mut game = create_game(mode);
        for index in 0..drop_count {
            game.apply(Action::Tap(Button::HardDrop), 500 * (index + 1));
        }
        game.finish(EndReason::Quit);
        counts_as_record(game.engine())
    };
    assert!(!counts_after(Mode::Marathon, 0));
    assert!(counts_after(Mode::Marathon, 1));
    assert!(!counts_after(Mode::Zen, 3), "it has points but no lines");
    assert!(!counts_after(Mode::Sprint, 40), "it topped out");

    let mut untouched = create_game(Mode::Ultra);
    untouched.advance(120_000);
    assert!(counts_as_record(untouched.engine()), "it ran to its end");
}

#[test]
fn each_table_ranks_by_its_own_measure() {
    // Each result is the best in one measure.
    let results = [(900, 1, 9000), (1, 90, 9000), (1, 1, 10)];
    let find_best = |table| {
        let value = |&index: &usize| {
            ranking_value(table, results[index].0, results[index].1, results[index].2)
        };
        (0..3).max_by_key(value).unwrap()
    };
    let tables = ["marathon:endless", "daily:2027-01-05", "unknown", "zen", "sprint"];
    assert_eq!(tables.map(find_best), [0, 0, 0, 1, 2]);
}

#[test]
fn earlier_days_have_fewer_local_entries() {
    assert_eq!([0, 29, 30, 365, 366].map(local_entry_limit), [10, 10, 1, 1, 0]);
}

#[test]
fn opening_a_save_is_not_progress_but_a_key_press_is() {
    let compare = |a: &Game, b: &Game| compare_progress(a.recording(), b.recording());
    let mut saved = create_game(Mode::Zen);
    saved.apply(Action::Press(Button::Left), 100);

    let mut opened = saved.clone();
    opened.apply(Action::SetHandling(Handling { das: 50, ..Handling::default() }), 100);
    opened.apply(Action::Release(Button::Left), 100);
    assert_eq!(compare(&opened, &saved), Some(Equal));
    opened.advance(9000);
    assert_eq!(compare(&opened, &saved), Some(Greater));

    let mut played = saved.clone();
    played.apply(Action::Tap(Button::HardDrop), 200);
    assert_eq!(compare(&opened, &played), Some(Less));
    opened.apply(Action::Tap(Button::Hold), 9000);
    assert_eq!(compare(&opened, &played), None);
    assert_eq!(compare(&saved, &Game::new(create_options(Mode::Zen), 8).unwrap()), None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(12),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_game_continues_each_of_its_earlier_saves(
        steps in prop::collection::vec((0..Button::ALL.len(), any::<bool>(), 1..300u32), 1..80),
    ) {
        let mut game = create_game(Mode::Zen);
        let mut saves = Vec::new();
        for (index, is_press, delay) in steps {
            saves.push(game.recording().clone());
            let action = if is_press { Action::Press } else { Action::Release };
            game.apply(action(Button::ALL[index]), game.engine().time() + delay);
        }
        for save in &saves {
            prop_assert_eq!(compare_progress(game.recording(), save), Some(Greater));
            prop_assert_eq!(compare_progress(save, game.recording()), Some(Less));
        }
    }
}
