//! Undo, finesse, hints, solutions and drills, played by presses.

use crate::{any_board, any_piece, seeded_config};
use proptest::prelude::*;
use std::collections::HashSet;
use windfall_bot::BotError;
use windfall_bot::coach::{
    Advice, Goal, KeyHint, Practice, Query, SavedPractice, UnsolvableReason,
};
use windfall_core::Button::{self, *};
use windfall_core::fruit::Board;
use windfall_core::parse::Field;
use windfall_core::{Action, ActiveSetup, Game, Handling, Mode, Named, Options, Position, State};

const OPENER: &str = "#####....# #####...## #####..### #####...##";

pub fn parse_position(rows: &str, queue: &str) -> Position {
    let board = rows.split_whitespace().map(Into::into).collect();
    Position { board, queue: queue.into(), ..Position::default() }
}

pub fn create_practice(rows: &str, queue: &str) -> Practice {
    let mut practice = Practice::new(1).unwrap();
    practice.set_position(parse_position(rows, queue)).unwrap();
    practice
}

fn restore_json(text: &str) -> Result<Practice, BotError> {
    let json: serde_json::Value = text.parse().unwrap();
    Practice::restore(
        &SavedPractice::parse(&Field::<&serde_json::Value>::new("practice", &json))?,
        5,
    )
}

pub fn restore_through_json(practice: &Practice) -> Practice {
    restore_json(&serde_json::to_string(&practice.save()).unwrap()).unwrap()
}

pub fn tap(practice: &mut Practice, buttons: &[Button]) {
    buttons.iter().for_each(|&button| practice.apply(Action::Tap(button), 0));
}

pub fn get_state(practice: &Practice) -> State {
    State { time: 0, ..practice.engine().state() }
}

fn run_query(rows: &str, queue: &str, query: Query) -> Advice {
    let mut practice = create_practice(rows, queue);
    practice.set_query(Some(query));
    practice.advice(true)
}

/// Presses the keys that are shown, as a player would, until no step is.
fn press_shown_keys(practice: &mut Practice) -> u32 {
    let mut pieces = 0;
    while let Advice::Step { keys, .. } = practice.advice(true) {
        assert!(!keys.is_empty());
        for KeyHint { button, held } in keys {
            let now = practice.engine().time();
            practice.apply(if held { Action::Press(button) } else { Action::Tap(button) }, now);
            practice.apply(Action::Release(button), now + 3000);
        }
        pieces += 1;
    }
    pieces
}

#[test]
fn undo_and_redo_walk_through_locks_and_edits() {
    let mut practice = create_practice("###....###", "OIT");
    let mut states = vec![get_state(&practice)];
    for buttons in [&[Hold, HardDrop][..], &[Left, RotateCw, HardDrop]] {
        tap(&mut practice, buttons);
        states.push(get_state(&practice));
    }
    practice.set_position(parse_position("#.........", "Z")).unwrap();
    assert!(states[1].score > 800 && !practice.can_redo());
    for expected in states.iter().rev() {
        practice.undo();
        assert_eq!(&get_state(&practice), expected);
    }
    practice.redo();
    assert_eq!(get_state(&practice), states[1]);
    practice.restart();
    assert_eq!(get_state(&practice), states[0]);
    tap(&mut practice, &[HardDrop]);
    assert!(!practice.can_redo());
}

#[test]
fn undo_takes_back_a_hold_first_and_a_top_out_too() {
    let mut practice = create_practice("", "TO");
    tap(&mut practice, &[HardDrop]);
    let entered = get_state(&practice);
    tap(&mut practice, &[Hold]);
    practice.undo();
    assert_eq!(get_state(&practice), entered);
    tap(&mut practice, &[HardDrop; 30]);
    assert_eq!(practice.advice(true), Advice::ToppedOut);
    practice.undo();
    assert!(!get_state(&practice).over);
}

#[test]
fn a_key_held_across_a_lock_is_not_held_after_an_undo() {
    let mut practice = create_practice("", "OOO");
    practice.apply(Action::SetHandling(Handling { arr: 0, ..Handling::default() }), 0);
    practice.apply(Action::Press(Left), 0);
    practice.apply(Action::Press(HardDrop), 500);
    practice.apply(Action::Press(HardDrop), 600);
    practice.undo();
    practice.engine_mut().advance(5000);
    assert_eq!(get_state(&practice).active.unwrap().cells()[0].0, 4);
    assert_eq!(practice.engine().handling().arr, 0);
}

#[test]
fn a_bad_position_changes_nothing() {
    let mut practice = create_practice(OPENER, "TIO");
    let before = get_state(&practice);
    assert!(
        practice
            .set_position(parse_position("###", ""))
            .unwrap_err()
            .to_string()
            .contains("10 cells")
    );
    let dice = Game::new(Options { mode: Mode::Dice, ..Options::default() }, 1).unwrap();
    assert_eq!(practice.take_over(dice.recording().clone(), 0), Err(BotError::NotFruit));
    assert_eq!((get_state(&practice), practice.history_index()), (before, 1));
}

#[test]
fn finesse_shows_the_fewest_keys_only_after_more() {
    let advice = |queue, buttons: &[Button]| {
        let mut practice = create_practice("", queue);
        tap(&mut practice, buttons);
        tap(&mut practice, &[HardDrop]);
        assert_eq!(practice.advice(false), Advice::None);
        practice.advice(true)
    };
    let better =
        |used, button, held| Advice::Finesse { used, keys: vec![KeyHint { button, held }] };
    assert_eq!(advice("O", &[Left; 4]), better(4, Left, true));
    assert_eq!(advice("T", &[RotateCw; 3]), better(3, RotateCcw, false));
    assert_eq!(advice("T", &[Left, Right]), Advice::Finesse { used: 2, keys: vec![] });
    for fine in [
        &[RotateCw, RotateCw][..],
        &[Rotate180],
        &[Left, SoftDrop, SoftDrop],
        &[Left, Left, Hold, Right],
    ] {
        assert_eq!(advice("TT", fine), Advice::None, "{fine:?}");
    }
}

#[test]
fn a_hint_is_one_playable_move() {
    let mut practice =
        create_practice("#########. #########. #########. #########. #.########", "OI");
    practice.set_query(Some(Query::Hint));
    let Advice::Step { goal: None, cells, piece, .. } = practice.advice(true) else { panic!() };
    assert_eq!(press_shown_keys(&mut practice), 1);
    let Some(windfall_core::Event::Lock(lock)) = practice.engine_mut().take_events().pop() else {
        panic!()
    };
    assert_eq!(
        (lock.piece, HashSet::<_>::from_iter(lock.cells)),
        (piece, HashSet::from_iter(cells))
    );
}

#[test]
fn a_solution_recovers_from_mistakes() {
    let mut practice = create_practice(OPENER, "TJISZO");
    practice.set_query(Some(Query::Solve));
    let first = practice.advice(true);
    assert!(matches!(first, Advice::Step { number: 1, count: 3, .. }));
    tap(&mut practice, &[Left, Left, Left, HardDrop]);
    assert_eq!(practice.advice(true), Advice::Unsolvable { reason: UnsolvableReason::TooTall });
    practice.undo();
    assert_eq!(practice.advice(true), first);
    practice.play_step(0);
    assert!(matches!(practice.advice(true), Advice::Step { number: 2, .. }));
    // The wrong piece goes into the hold, or the right one does.
    tap(&mut practice, &[Hold]);
    practice.play_step(0);
    assert_eq!(press_shown_keys(&mut practice), 1);
    assert_eq!(practice.advice(true), Advice::Solved { goal: Goal::PerfectClear });
}

#[test]
fn an_unsolvable_position_reports_its_reason() {
    for (rows, queue, reason) in [
        ("#......... #......... #......... #......... ##........", "", UnsolvableReason::TooTall),
        ("XXX....XXX", "I", UnsolvableReason::SolidGarbage),
        ("#.........", "", UnsolvableReason::CellCount),
        ("##........ ##........ ##........ ##........", "", UnsolvableReason::TooFewPieces),
        ("", "SSSSSS", UnsolvableReason::NoSolutionInView),
        (OPENER, "OOOO", UnsolvableReason::NoSolution),
    ] {
        assert_eq!(run_query(rows, queue, Query::Solve), Advice::Unsolvable { reason }, "{rows}");
    }
}

#[test]
fn only_looking_ahead_sees_past_the_previews() {
    let queue = "TSZIOJLTSZI";
    assert_eq!(
        run_query("", queue, Query::Solve),
        Advice::Unsolvable { reason: UnsolvableReason::NoSolutionInView }
    );
    assert!(matches!(run_query("", queue, Query::SolveAhead), Advice::Step { count: 10, .. }));
}

#[test]
fn every_drill_is_new_and_is_solved_by_the_keys_shown() {
    for goal in [Goal::PerfectClear, Goal::SpinDouble, Goal::SpinTriple] {
        let (mut practice, mut boards) = (Practice::new(2).unwrap(), HashSet::new());
        for _ in 0..100 {
            practice.start_drill(goal).unwrap();
            boards.insert(practice.position().board);
            let Advice::Drill { pieces, .. } = practice.advice(true) else { panic!() };
            assert!(pieces >= 2);
            practice.set_query(Some(Query::Solve));
            assert!(press_shown_keys(&mut practice) <= pieces.into());
            assert_eq!(practice.advice(true), Advice::Solved { goal });
            let tally = practice.engine().tally();
            assert!(tally.score > 1500 && tally.lines >= 2);
        }
        assert!(boards.len() > 90, "{goal:?}: {}", boards.len());
    }
}

#[test]
fn a_drill_is_missed_when_its_pieces_run_out() {
    let mut practice = Practice::new(3).unwrap();
    practice.start_drill(Goal::SpinDouble).unwrap();
    let candidate = practice.advice(true);
    while let Advice::Drill { .. } = practice.advice(true) {
        tap(&mut practice, &[HardDrop]);
    }
    assert_eq!(practice.advice(true), Advice::Missed { goal: Goal::SpinDouble });
    practice.restart();
    assert_eq!(practice.advice(true), candidate);
}

#[test]
fn a_game_is_taken_over_at_any_moment_with_the_pieces_that_it_had_to_come() {
    let mut game = Game::new(Options { mode: Mode::Sprint, ..Options::default() }, 9).unwrap();
    let mut moments = Vec::new();
    for (step, button) in
        (1..).zip([Left, HardDrop, Hold, RotateCw, HardDrop, Right, SoftDrop, HardDrop].repeat(2))
    {
        game.apply(Action::Tap(button), step * 700);
        moments.push(game.engine().clone());
    }
    for engine in moments {
        let mut practice = Practice::new(1).unwrap();
        practice.take_over(game.recording().clone(), engine.time()).unwrap();
        let (actual, expected) = (get_state(&practice), engine.state());
        assert_eq!(
            (actual.board, actual.active, actual.hold),
            (expected.board, expected.active, expected.hold)
        );
        let coming = |engine: &windfall_core::Engine| {
            engine.fruit().unwrap().queue().peek(70)[..70].to_vec()
        };
        assert_eq!(coming(practice.engine()), coming(&engine));
    }
}

#[test]
fn a_restored_history_has_its_boards_score_chains_and_clock() {
    let quads = "#####.#### ".repeat(12) + "#.########";
    let mut practice = create_practice(&quads, "IIIT");
    tap(&mut practice, &[RotateCw, HardDrop].repeat(3));
    practice.engine_mut().advance(61_000);
    practice.undo();
    let mut restored = restore_through_json(&practice);
    let state = restored.engine().state();
    assert_eq!((state.time, state.lines, state.back_to_back), (61_000, 8, 2));
    let play_quad = |practice: &mut Practice| tap(practice, &[RotateCw, HardDrop]);
    for change in [Practice::redo, Practice::undo, play_quad, Practice::undo, Practice::restart] {
        change(&mut practice);
        change(&mut restored);
        assert_eq!(restored.engine().state(), practice.engine().state());
    }
    assert_eq!(restored.recording().options.position, Some(parse_position(&quads, "IIIT")));
}

#[test]
fn a_restored_drill_keeps_its_goal_and_remaining_pieces() {
    for &goal in Goal::ALL {
        let mut practice = Practice::new(4).unwrap();
        practice.start_drill(goal).unwrap();
        practice.set_query(Some(Query::Hint));
        practice.play_step(0);
        let mut restored = restore_through_json(&practice);
        assert!(matches!(restored.advice(false), Advice::Drill { .. }));
        assert_eq!(restored.advice(false), practice.advice(false));
        restored.set_query(Some(Query::Solve));
        press_shown_keys(&mut restored);
        assert_eq!(restored.advice(false), Advice::Solved { goal });
    }
}

#[test]
fn a_save_keeps_30_steps_each_way_and_the_start() {
    let mut practice = create_practice("", &"O".repeat(100));
    for column in [0, 2, 4, 6, 8].repeat(20) {
        practice.apply(Action::Steer(column), 0);
        tap(&mut practice, &[HardDrop]);
    }
    (0..40).for_each(|_| practice.undo());
    let saved = practice.save();
    assert_eq!((saved.entries.len(), saved.index), (62, 31));
    let mut restored = Practice::restore(&saved, 5).unwrap();
    assert_eq!(restored.engine().tally().lines, 24);
    restored.restart();
    assert_eq!(restored.engine().tally().pieces, 0);
}

#[test]
fn a_history_of_storage_format_1_opens() {
    let mut practice =
        restore_json(include_str!("../../../../tests/golden/practice-1.json")).unwrap();
    assert_eq!(practice.position().board, ["#.########"]);
    assert!(practice.position().queue.starts_with("TO") && practice.can_redo());
    practice.restart();
    assert_eq!(practice.position().board, ["###....###", "#.########"]);
}

#[test]
fn an_invalid_history_is_rejected_with_its_cause() {
    let replay = Practice::new(1).unwrap().recording().encode();
    for (json, cause) in [
        ("null".into(), "practice.pages"),
        (r#"{"at":0,"pages":[]}"#.into(), "at least 1 entry"),
        (r#"{"at":0,"pages":[["text",true]]}"#.into(), "not a Windfall replay"),
        (
            format!(r#"{{"at":0,"pages":[["{replay}",true,{{"score":-1}}]]}}"#),
            "practice.pages[0][2].score",
        ),
    ] {
        let message = restore_json(&json).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded_config(300))]

    #[test]
    fn any_use_of_any_position_leaves_a_history_that_can_be_stored(
        board in prop_oneof![any_board(4), any_board(22), any_board(40), Just(Board::default())],
        active in proptest::option::of((any_piece(), 0..4u8, 0..10i8, 0..40i8)),
        uses in proptest::collection::vec(0..16usize, 0..25),
    ) {
        let active = active.map(|(piece, rotation, x, y)| ActiveSetup::Fruit { piece, rotation, x, y });
        let mut practice = Practice::new(1).unwrap();
        let is_set_up = practice.set_position(Position { board: board.to_lines(), active, ..Position::default() }).is_ok();
        prop_assert_eq!(practice.history_index(), usize::from(is_set_up));
        for choice in uses {
            match choice {
                ..8 => tap(&mut practice, &[Button::ALL[choice]]),
                8 => practice.undo(),
                9 => practice.redo(),
                10 => practice.restart(),
                11 => practice.play_step(0),
                12 => practice.set_position(practice.position()).unwrap(),
                _ => practice.set_query(Some([Query::Hint, Query::Solve, Query::SolveAhead][choice - 13])),
            }
            let is_over = practice.engine().is_over();
            prop_assert_eq!(practice.advice(true) == Advice::ToppedOut, is_over);
        }
        let restored = restore_through_json(&practice);
        prop_assert_eq!(get_state(&restored).board, get_state(&practice).board);
    }
}

#[test]
fn hints_alone_solve_a_drill() {
    for seed in 0..30 {
        let mut practice = Practice::new(seed).unwrap();
        practice
            .start_drill(
                [Goal::PerfectClear, Goal::SpinDouble, Goal::SpinTriple][seed as usize % 3],
            )
            .unwrap();
        while let Advice::Drill { .. } = practice.advice(false) {
            practice.set_query(Some(Query::Hint));
            practice.play_step(0);
        }
        assert!(matches!(practice.advice(false), Advice::Solved { .. }), "{seed}");
    }
}

#[test]
fn a_missed_drill_stays_missed_after_another_lock() {
    let mut practice = Practice::new(5).unwrap();
    practice.start_drill(Goal::SpinDouble).unwrap();
    while let Advice::Drill { .. } = practice.advice(false) {
        practice.apply(Action::Tap(Button::HardDrop), 0);
    }
    practice.apply(Action::Tap(Button::HardDrop), 0);
    assert_eq!(practice.advice(false), Advice::Missed { goal: Goal::SpinDouble });
}

#[test]
fn painted_full_rows_do_not_count_towards_the_four_lines() {
    let (well, full) = ("#########. ", "########## ");
    for (rows, queue) in [
        (well.repeat(4) + full, "I"),
        (well.repeat(4) + &full.repeat(9), "I"),
        (["######.... ", full, "######.... ", full, full].concat(), "II"),
        (["######.... ", full].concat().repeat(4), "IIII"),
    ] {
        let mut practice = create_practice(&rows, queue);
        practice.set_query(Some(Query::Solve));
        press_shown_keys(&mut practice);
        assert_eq!(practice.advice(false), Advice::Solved { goal: Goal::PerfectClear }, "{rows}");
    }
    let advice = run_query(&(well.repeat(5) + full), "I", Query::Solve);
    assert_eq!(advice, Advice::Unsolvable { reason: UnsolvableReason::TooTall });
}
