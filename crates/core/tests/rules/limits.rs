//! The limits on time, inputs and work, which the live game and the replay reader share.

use crate::format1;
use crate::games::snapshot;
use windfall_core::replay::{MAX_REPLAY_LENGTH, Recording};
use windfall_core::*;

const HOUR: Time = 3_600_000;

/// A Fruit or Dice game that never tops out.
fn zen_options(mode: Mode, soft_drop: u16) -> Options {
    let handling = Handling { das: 0, arr: 0, soft_drop, ..Handling::default() };
    Options { mode, difficulty: dice::Difficulty::Zen, handling, ..Options::default() }
}

/// A recording of `tap_count` taps and then a soft drop, all at time 0, that lasts until `end_time`.
fn hold_soft_drop(options: Options, tap_count: usize, end_time: Time) -> Recording {
    let mut inputs = vec![Input { time: 0, action: Action::Tap(Button::Hold) }; tap_count];
    inputs.push(Input { time: 0, action: Action::Press(Button::SoftDrop) });
    Recording { inputs, end_time, ..Recording::new(options, 1) }
}

#[track_caller]
fn expect_round_trip(game: &Game) {
    assert_eq!(
        snapshot(Game::from_replay(&game.replay()).unwrap().engine()),
        snapshot(game.engine())
    );
}

#[test]
fn a_game_with_no_input_lasts_100_hours() {
    for mode in [Mode::Zen, Mode::Dice] {
        let mut game = Game::new(zen_options(mode, 20), 1).unwrap();
        game.advance(Time::MAX);
        let state = game.engine().state();
        assert_eq!(
            (state.time, state.end_reason, state.won),
            (MAX_TIME, Some(EndReason::Limit), true)
        );
        expect_round_trip(&game);
    }
}

#[test]
fn zen_lasts_48_hours_at_a_human_pace() {
    use Button::*;
    let mut game = Game::new(Options { mode: Mode::Zen, ..Options::default() }, 3).unwrap();
    let buttons = [Left, Left, RotateCw, HardDrop, Right, SoftDrop, Right, HardDrop];
    for (time, &button) in (0..48 * HOUR).step_by(200).zip(buttons.iter().cycle()) {
        game.apply(Action::Press(button), time);
        game.apply(Action::Release(button), time + 80);
        game.take_events();
    }
    assert!(!game.engine().is_over() && game.engine().tally().pieces > 200_000);
    expect_round_trip(&game);
}

#[test]
fn a_held_soft_drop_ends_at_the_work_limit_and_round_trips() {
    for (mode, soft_drop, min_hours) in [(Mode::Zen, 20, 20), (Mode::Dice, 0, 6)] {
        let mut game = Game::new(zen_options(mode, soft_drop), 1).unwrap();
        game.apply(Action::Press(Button::SoftDrop), 0);
        let mut stepped = game.clone();
        game.advance(min_hours * HOUR);
        assert!(!game.engine().is_over());
        expect_round_trip(&game);
        game.advance(MAX_TIME);
        assert_eq!(game.engine().end_reason(), Some(EndReason::Limit));
        expect_round_trip(&game);
        (0..MAX_TIME).step_by(997).for_each(|time| stepped.advance(time));
        assert_eq!(stepped.replay(), game.replay());
    }
}

#[test]
fn a_replay_that_needs_more_work_than_its_inputs_allow_is_rejected() {
    for (mode, soft_drop, tap_count) in
        [(Mode::Zen, 0, 0), (Mode::Zen, 5000, 0), (Mode::Dice, 0, 100_000)]
    {
        let recording = hold_soft_drop(zen_options(mode, soft_drop), tap_count, MAX_TIME);
        for text in [recording.encode(), format1::encode(&recording)] {
            assert_eq!(Game::from_replay(&text).unwrap_err(), ErrorKind::ReplayWorkLimit.into());
        }
    }
}

#[test]
fn a_format_1_replay_just_within_its_work_limit_opens() {
    // Release 1.0.0 accepts this at 32 hours, and rejects it at 33.
    let recording = hold_soft_drop(zen_options(Mode::Dice, 0), 100_000, 32 * HOUR);
    assert_eq!(Game::from_replay(&format1::encode(&recording)).unwrap().engine().time(), 32 * HOUR);
}

#[test]
fn the_input_limit_never_wins_a_sprint() {
    let mut game = Game::new(Options { mode: Mode::Sprint, ..Options::default() }, 0).unwrap();
    for _ in 0..=MAX_INPUTS {
        game.apply(Action::Tap(Button::Hold), 0);
    }
    let state = game.engine().state();
    assert_eq!((state.end_reason, state.won), (Some(EndReason::Limit), false));
    assert_eq!(game.recording().inputs.len(), MAX_INPUTS);
    expect_round_trip(&game);
    let from_format_1 = Game::from_replay(&format1::encode(game.recording())).unwrap();
    assert_eq!(from_format_1.engine().state(), state);
}

#[test]
fn the_longest_possible_inputs_fit_in_a_replay() {
    let mut game = Game::new(Options { mode: Mode::Practice, ..Options::default() }, 0).unwrap();
    for index in 0..MAX_INPUTS as u32 {
        let value = Handling::MAX - index as u16 % 2;
        let handling = Handling {
            das: value,
            arr: value,
            soft_drop: value,
            das_cut_delay: value,
            das_cancel: index % 2 == 0,
            input_buffering: InputBuffering::ALL[1 + index as usize % 2],
        };
        game.apply(Action::SetHandling(handling), index * 179);
    }
    assert_eq!(game.recording().inputs.len(), MAX_INPUTS);
    assert!(game.replay().len() <= MAX_REPLAY_LENGTH);
    expect_round_trip(&game);
}
