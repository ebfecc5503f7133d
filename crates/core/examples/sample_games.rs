//! Prints seeded, human-paced replays as JSON, for benchmarks and screenshots.

mod players;

use players::Player;
use windfall_core::{Engine, Game, Mode, Options, Time};

const MINUTE: Time = 60_000;

/// Plays until `done`, which must happen before the game ends.
fn sample(mode: Mode, done: impl Fn(&Engine) -> bool) -> String {
    let mut player = Player::new(Options { mode, ..Options::default() }, 1);
    player.play_until(|game| done(game.engine()));
    let (engine, replay) = (player.game.engine(), player.game.replay());
    assert!(done(engine), "the {mode:?} game ended too soon");
    assert_eq!(
        Game::from_replay(&replay).expect("a valid replay").engine().state(),
        engine.state()
    );
    replay
}

fn is_midway(engine: &Engine, time: Time) -> bool {
    let state = engine.state();
    let is_half_full = (8..=12).contains(&engine.render_state().height);
    state.time >= time && state.active.is_some() && is_half_full
}

fn main() {
    let samples = serde_json::json!({
        "sprint": sample(Mode::Sprint, |engine| engine.tally().lines >= 40),
        "marathon": sample(Mode::Marathon, |engine| is_midway(engine, 3 * MINUTE)),
        "dice": sample(Mode::Dice, |engine| is_midway(engine, MINUTE)),
        "hour": sample(Mode::Zen, |engine| engine.time() >= 60 * MINUTE),
        "tenHours": sample(Mode::Zen, |engine| engine.time() >= 600 * MINUTE),
    });
    println!("{samples}");
}
