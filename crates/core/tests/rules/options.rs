//! Bad options are refused with their cause.

use crate::games::{apply_inputs, inputs, snapshot};
use crate::runner::*;
use proptest::prelude::*;
use windfall_core::dice::Difficulty::{self, Easy};
use windfall_core::fruit::Piece::*;
use windfall_core::*;

#[test]
fn each_error_names_its_cause() {
    let plain = Options::default;
    let fruit = |board: &str, queue: &str| setup(Mode::Marathon, board, queue);
    let daily =
        |date: Option<&str>| Options { mode: Mode::Daily, date: date.map(Into::into), ..plain() };
    let cases = [
        (Options { level: 0, ..plain() }, "level must be a whole number from 1 to 15"),
        (Options { level: 16, ..plain() }, "level must be a whole number from 1 to 15"),
        (Options { seed: Some("x".repeat(1001)), ..plain() }, "seed's length"),
        (
            Options { handling: Handling { arr: 5001, ..Handling::default() }, ..plain() },
            "handling.arr",
        ),
        (daily(None), "date"),
        (daily(Some("2027-02-29")), "date"),
        (daily(Some("27-1-2")), "date"),
        (fruit("###", ""), "position.board[0] must be a row of 10 cells"),
        (fruit(".......... ....é.....", ""), "a cell of position.board[1]"),
        (fruit(&".......... ".repeat(41), ""), "position.board's length must be at most 40"),
        (fruit("", "TIQ"), "position.queue must be one of I O T S Z J L, not \"Q\""),
        (fruit("", &"T".repeat(10_001)), "position.queue's length"),
        (with_active(plain(), T, 4, 0, 0), "position.active.rotation"),
        (with_active(plain(), T, 0, -1, 0), "position.active.x"),
        (with_active(plain(), T, 0, 0, 127), "position.active.y"),
        (with_active(plain(), I, 0, 7, 0), "leaves the grid"),
        (with_active(fruit("#.........", ""), O, 0, 0, 0), "overlaps"),
        (setup(Mode::Dice, "7.........", ""), "face/sides"),
        (setup(Mode::Dice, "123", ""), "a row of 10 cells"),
        (setup(Mode::Dice, "", "T"), "position.queue"),
        (
            with_active(setup(Mode::Dice, "", ""), T, 0, 0, 0),
            "position.active.piece does not apply to a game of Dice",
        ),
        (
            Options { mode: Mode::Zen, ..dice_setup(Easy, "1", 0, "") },
            "position.active.dice does not apply",
        ),
        (dice_setup(Easy, "", 0, ""), "from 1 to 5"),
        (dice_setup(Easy, "111 111", 0, ""), "from 1 to 5"),
        (dice_setup(Easy, "1....1", 0, ""), "5 by 5"),
        (dice_setup(Easy, "1", 0, "2........."), "overlaps"),
        (dice_setup(Easy, "1", -1, ""), "leaves the grid"),
        (dice_setup(Easy, "0", 0, ""), "a die of position.active"),
    ];
    for (options, cause) in cases {
        let error = Game::new(options, 0).expect_err(cause).to_string();
        assert!(error.contains(cause), "{error:?} should mention {cause:?}");
    }
    assert!(Game::new(daily(Some("2028-02-29")), 0).is_ok());
}

#[test]
fn names_ignore_case_and_space_and_list_the_choices() {
    assert_eq!(Difficulty::parse("difficulty", " HARD\n"), Ok(Difficulty::Hard));
    let error = Difficulty::parse("difficulty", "brutal").unwrap_err().to_string();
    assert_eq!(error, "difficulty must be one of easy medium hard expert zen, not \"brutal\"");
}

#[test]
fn a_pasted_position_works_like_the_clean_one() {
    let mut pasted = setup(Mode::Zen, "", "t, i\no");
    pasted.position.as_mut().unwrap().board = vec![" tt##x...ll\r".into()];
    assert_eq!(
        GameRunner::of(pasted).state(),
        GameRunner::new(Mode::Zen, "TT##X...LL", "TIO").state()
    );
}

#[test]
fn any_position_is_rejected_or_plays_and_replays() {
    let near = |limit: i8| prop_oneof![8 => 0..limit, 1 => any::<i8>()];
    let fruit = (any_of(), 0..5u8, near(10), near(40))
        .prop_map(|(piece, rotation, x, y)| ActiveSetup::Fruit { piece, rotation, x, y });
    let die = (near(5), prop_oneof![8 => 35..40i8, 1 => any::<i8>()], "[1-4]/(4|6|20)|\\*")
        .prop_map(|(x, y, die)| DieSetup { x, y, die });
    let dice = prop::collection::vec(die, 0..7).prop_map(|dice| ActiveSetup::Dice { dice });
    let board = |row: &'static str| prop::collection::vec(row, 0..42);
    let position = prop_oneof![
        (any_of(), board("[.]{10}|#{10}|[.#TX]{10}"), prop::option::of(fruit)),
        (Just(Mode::Dice), board("(([1-3]/20|\\*|\\.|\\.) ){10}"), prop::option::of(dice)),
        (any_of(), board(".{0,12}"), Just(None)),
    ];
    check_kinds(
        900,
        (position, inputs()),
        &["refused", "Dice", "Zen"],
        |((mode, board, active), inputs)| {
            let position = Some(Position { board, active, ..Position::default() });
            let Ok(mut game) = Game::new(Options { position, ..setup(mode, "", "") }, 1) else {
                return "refused".into();
            };
            for input in inputs {
                apply_inputs(&mut game, &[input]);
                game.engine().render_state();
            }
            let copy = Game::from_replay(&game.replay()).unwrap();
            assert_eq!(snapshot(copy.engine()), snapshot(game.engine()));
            assert_eq!(copy.engine().state(), game.engine().state());
            format!("{mode:?}")
        },
    );
}
