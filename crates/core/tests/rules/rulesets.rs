//! Rules as data.

use crate::players::Player;
use crate::runner::*;
use windfall_core::fruit::Piece::*;
use windfall_core::fruit::Spin;
use windfall_core::*;

fn with_rules(rules: Ruleset, options: Options) -> Options {
    Options { mode: Mode::Custom, rules: Some(rules), ..options }
}

fn start(rules: Ruleset, board: &str, queue: &str) -> GameRunner {
    GameRunner::of(with_rules(rules, setup(Mode::Custom, board, queue)))
}

#[test]
fn a_new_timed_mode_takes_one_ruleset_value() {
    const BLITZ: Ruleset = Ruleset {
        time_limit: Some(45_000),
        leveling: Leveling::Lines,
        has_countdown: true,
        ranked_by: Some(RankedBy::Score),
        ..Ruleset::DEFAULT
    };
    let [fast, slow] = [60, 200].map(|key_interval| {
        let mut player = Player::new(with_rules(BLITZ, Options::default()), 5);
        player.key_interval = key_interval;
        player.play_until(|_| false);
        player.game
    });
    let (engine, state) = (fast.engine(), fast.engine().state());
    assert_eq!((state.end_reason, state.time, state.won), (Some(EndReason::TimeUp), 45_000, true));
    assert!(state.level > 1 && engine.ruleset().has_countdown);
    assert_eq!(engine.render_state().deadline, 45_000);
    assert!(engine.ranking_value() > slow.engine().ranking_value());
    assert_eq!(engine.ranking_value(), Some(state.score as i64));
    let copy = Game::from_replay(&fast.replay()).unwrap();
    assert_eq!((copy.engine().ruleset(), copy.engine().state()), (&BLITZ, state));
}

#[test]
fn every_mode_plays_exactly_as_its_ruleset() {
    for &mode in Mode::ALL {
        let named = Options { position: None, ..setup(mode, "", "") };
        let [named, custom] = [named.clone(), with_rules(mode.ruleset(), named)].map(|options| {
            let mut player = Player::new(options, 8);
            player.game.apply(Action::Garbage(2), 0);
            player.play_until(|game| game.engine().tally().pieces >= 60);
            player.game
        });
        assert_eq!(named.engine().state(), custom.engine().state(), "{mode:?}");
        assert!(!custom.recording().options.is_ranked());
    }
}

#[test]
fn gravity_and_delays_follow_the_ruleset() {
    let rules = Ruleset {
        fixed_gravity: Some(10),
        lock_delay: Some(70),
        clear_delay: 33,
        ..Ruleset::DEFAULT
    };
    let mut run = start(rules, "#......... ###....###", "IO");
    assert_eq!(run.lock_time(), 19 * 10 + 70);
    assert!(run.play("32").state().active.is_none());
    assert_eq!(run.play("1").piece(), (O, 0));
}

#[test]
fn a_time_limit_does_not_win_a_line_goal() {
    let rules = Ruleset { line_goal: Some(1), time_limit: Some(100), ..Ruleset::DEFAULT };
    let is_won = |script| start(rules, "###....###", "I").play(script).state().won;
    assert_eq!([is_won("99 drop"), is_won("100 drop")], [true, false]);
}

#[test]
fn only_srs_plus_has_mirror_symmetric_i_kicks() {
    let is_symmetric = |system: RotationSystem| {
        (0..4).all(|from| {
            let mirrored = system.kicks(I, from, Rotation::Cw).map(|(dx, dy)| (-dx, dy));
            mirrored == system.kicks(I, (4 - from) % 4, Rotation::Ccw)
        })
    };
    assert!(is_symmetric(RotationSystem::SrsPlus) && !is_symmetric(RotationSystem::Srs));
    let kicked_column = |rotation_system| {
        let rules = Ruleset { rotation_system, ..Ruleset::DEFAULT };
        let options =
            with_active(setup(Mode::Custom, ".....#.... .......... ..........", ""), I, 0, 3, 3);
        GameRunner::of(with_rules(rules, options)).play("cw").left()
    };
    assert_eq!([RotationSystem::Srs, RotationSystem::SrsPlus].map(kicked_column), [3, 6]);
}

#[test]
fn all_spin_counts_an_immobile_piece_as_a_mini() {
    let lock = |spin_rule, board| {
        let options = with_active(setup(Mode::Custom, board, ""), S, 1, 3, 1);
        let rules = Ruleset { spin_rule, ..Ruleset::DEFAULT };
        let lock = GameRunner::of(with_rules(rules, options)).play("cw drop").lock();
        (lock.lines, lock.spin)
    };
    let (covered, open) = ("####..#### ###..#####", "......#### ###..#####");
    assert_eq!(lock(SpinRule::AllSpin, covered), (2, Spin::Mini));
    assert_eq!(lock(SpinRule::TSpin, covered), (2, Spin::None));
    assert_eq!(lock(SpinRule::AllSpin, open).1, Spin::None);
}

#[test]
fn an_invalid_ruleset_is_rejected_with_the_rule_name() {
    let base = Ruleset::DEFAULT;
    let cases = [
        (Ruleset { lock_delay: Some(0), ..base }, "rules.lockDelay must be a whole number from 1"),
        (Ruleset { time_limit: Some(u32::MAX), ..base }, "rules.timeLimit must be"),
        (Ruleset { clear_delay: 60_001, ..base }, "rules.clearDelay must be"),
        (Ruleset { family: Family::Dice, line_goal: Some(5), ..base }, "rules.lineGoal does not"),
        (Ruleset { garbage: GarbageRule::Solid, clear_delay: 1, ..base }, "of rules.clearDelay"),
        (Ruleset { top_out: TopOut::ClearBoard, ..Mode::Modern.ruleset() }, "of rules.topOut"),
        (Ruleset { ranked_by: Some(RankedBy::Time), ..base }, "of rules.lineGoal"),
        (Ruleset { is_daily: true, ..base }, "date must be"),
    ];
    for (rules, expected) in cases {
        let message = Game::new(with_rules(rules, Options::default()), 0).unwrap_err().to_string();
        assert!(message.contains(expected), "{message:?} should contain {expected:?}");
    }
    let named = Options { rules: Some(base), ..Options::default() };
    assert_eq!(Game::new(named, 0).unwrap_err(), ErrorKind::RulesRequireCustomMode.into());
}
