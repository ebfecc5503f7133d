//! Arbitrary games: any mode, position, handling and inputs.

use crate::clear_sequences::any_clear_sequence;
use crate::runner::*;
use proptest::prelude::*;
use windfall_core::*;

fn handling() -> impl Strategy<Value = Handling> {
    let value = || prop_oneof![Just(0), 1..200u16, Just(Handling::MAX)];
    (value(), value(), value(), prop_oneof![Just(0), 1..100u16], any::<bool>(), any_of()).prop_map(
        |(das, arr, soft_drop, das_cut_delay, das_cancel, input_buffering)| Handling {
            das,
            arr,
            soft_drop,
            das_cut_delay,
            das_cancel,
            input_buffering,
        },
    )
}

/// Dice of few faces, with wilds and gaps, so that cascades are common.
pub fn dice_board() -> impl Strategy<Value = String> {
    let cell = prop::sample::select(&['1', '1', '2', '2', '3', '3', '4', '5', '6', '*', '.'][..]);
    let row = prop::collection::vec(cell, 10).prop_map(String::from_iter);
    prop::collection::vec(row, 0..12).prop_map(|rows| rows.join(" "))
}

/// Valid Fruit rulesets.
pub fn rulesets() -> impl Strategy<Value = Ruleset> {
    use prop::option::of;
    let limits = (of(1..5u32), of(1..20_000u32), of(0..900u32), of(1..900u32), 0..300u32);
    let names =
        (any_of(), any_of(), any_of(), any_of(), any_of(), any_of(), any_of(), of(any_of()));
    let to_ruleset =
        |(limits, names, flags): ((_, _, _, _, _), (_, _, _, _, _, _, _, _), [bool; 4])| Ruleset {
            family: Family::Fruit,
            line_goal: limits.0,
            time_limit: limits.1,
            fixed_gravity: limits.2,
            lock_delay: limits.3,
            clear_delay: limits.4,
            leveling: names.0,
            garbage: names.1,
            attack: names.2,
            targeting: names.3,
            rotation_system: names.4,
            spin_rule: names.5,
            top_out: names.6,
            ranked_by: names.7,
            allows_endless: flags[0],
            has_gravity: flags[1],
            is_daily: flags[2],
            has_countdown: flags[3],
        };
    (limits, names, any::<[bool; 4]>())
        .prop_map(to_ruleset)
        .prop_filter("valid", |rules| rules.validate().is_ok())
}

/// Valid options.
pub fn options() -> impl Strategy<Value = Options> {
    let fruit = prop_oneof![
        any_ragged_position(any_of(), 36),
        any_clear_sequence().prop_map(|sequence| sequence.options)
    ];
    let position = (fruit, prop::option::of(any_of()), dice_board(), any::<bool>());
    let settings = (1..=15u8, any::<[bool; 2]>(), handling(), any_of(), rulesets());
    let mode = prop_oneof![3 => any_of(), 1 => Just(Mode::Dice), 1 => Just(Mode::Custom)];
    (mode, prop::option::of(position), prop::option::of(".{0,12}"), settings).prop_map(
        |(mode, position, seed, (level, [endless, assist], handling, difficulty, rules))| {
            let position = position.and_then(|(fruit, hold, dice, dealt)| match mode {
                Mode::Dice if dealt => setup(mode, &dice, "").position,
                Mode::Dice => dice_setup(difficulty, "...1*2.... ....3.....", 36, &dice).position,
                _ => Some(Position { hold, ..fruit.position? }),
            });
            let rules = (mode == Mode::Custom).then_some(rules);
            let date = rules.unwrap_or(mode.ruleset()).is_daily.then(|| "2027-01-02".into());
            Options {
                mode,
                seed,
                level,
                endless,
                date,
                difficulty,
                assist,
                handling,
                position,
                rules,
            }
        },
    )
}

/// Actions, each with the delay before it.
pub fn inputs() -> impl Strategy<Value = Vec<(Time, Action)>> {
    let steering = || prop::sample::select(&Button::ALL[..3]);
    let action = prop_oneof![
        12 => prop_oneof![any_of(), steering()].prop_map(Action::Press),
        12 => prop_oneof![any_of(), steering(), steering()].prop_map(Action::Release),
        6 => any_of().prop_map(Action::Tap),
        2 => prop_oneof![0..10u8, any::<u8>()].prop_map(Action::Steer),
        1 => prop_oneof![9 => 0..4u8, 1 => any::<u8>()].prop_map(Action::Garbage),
        1 => handling().prop_map(Action::SetHandling),
    ];
    let wait = prop_oneof![5 => Just(0), 10 => 0..200u32, 1 => 0..3000u32];
    prop::collection::vec((wait, action), 0..200)
}

pub fn apply_inputs(game: &mut Game, inputs: &[(Time, Action)]) {
    for &(wait, action) in inputs {
        game.apply(action, game.engine().time() + wait);
    }
}

/// The full engine state, including timers and random generators.
pub fn snapshot(engine: &Engine) -> String {
    serde_json::to_string(engine).unwrap()
}

#[test]
fn any_refresh_rate_gives_the_same_game() {
    let frame = prop::sample::select(&[1, 4, 17, 33][..]);
    check((options(), inputs(), frame), |(options, inputs, frame)| {
        let mut whole = Game::new(options, 3).unwrap();
        let mut stepped = whole.clone();
        for (wait, action) in inputs {
            let now = whole.engine().time();
            (now..now + wait).step_by(frame).for_each(|time| stepped.advance(time));
            stepped.apply(action, now + wait);
            whole.apply(action, now + wait);
        }
        assert_eq!(snapshot(stepped.engine()), snapshot(whole.engine()));
        assert_eq!(
            (stepped.take_events(), stepped.replay()),
            (whole.take_events(), whole.replay())
        );
    });
}

#[test]
fn every_state_is_valid() {
    check_kinds(400, (options(), inputs()), &["true", "false"], |(options, inputs)| {
        let mut game = Game::new(options, 5).unwrap();
        for input in inputs {
            let before = game.engine().tally().score;
            apply_inputs(&mut game, &[input]);
            let (engine, state) = (game.engine(), game.engine().state());
            assert!(state.score >= before && (20..=40).contains(&state.board.len()));
            assert!(engine.next_event_time().is_none_or(|due| due > state.time));
            assert!(engine.render_state().rows >= 22 && state.next.len() == PREVIEWS);
            for &at in state.active.iter().flat_map(ActiveState::cells) {
                let is_free = engine.fruit().map(|fruit| fruit.board().is_free(at));
                assert_eq!(
                    is_free.or(engine.dice().map(|dice| dice.board().is_free(at))),
                    Some(true)
                );
            }
        }
        game.engine().is_over().to_string()
    });
}

#[test]
fn a_snapshot_continues_like_its_game() {
    check((options(), inputs(), inputs()), |(options, first, second)| {
        let mut game = Game::new(options, 9).unwrap();
        apply_inputs(&mut game, &first[..first.len() / 4]);
        let mut copy: Engine = serde_json::from_str(&snapshot(game.engine())).unwrap();
        for (wait, action) in second {
            copy.apply(action, copy.time() + wait);
            apply_inputs(&mut game, &[(wait, action)]);
        }
        assert_eq!(snapshot(&copy), snapshot(game.engine()));
    });
}
