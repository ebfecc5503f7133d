//! End reasons, live and in replays.

use crate::players::Player;
use crate::runner::*;
use windfall_core::EndReason::*;
use windfall_core::replay::{Playback, Recording};
use windfall_core::*;

/// The end reason and `won`, after checking that the replay and its playback agree.
fn get_ending(game: &Game) -> (Option<EndReason>, bool) {
    let state = game.engine().state();
    assert_eq!(Game::from_replay(&game.replay()).unwrap().engine().state(), state);
    let mut playback = Playback::new(Recording::decode(&game.replay()).unwrap()).unwrap();
    while let Some(time) = playback.next_event_time() {
        playback.advance(time).unwrap();
    }
    assert_eq!(playback.engine().state(), state);
    (state.end_reason, state.won)
}

fn finish(mode: Mode, script: &str, reason: EndReason) -> Game {
    let mut game = GameRunner::new(mode, "", "").play(script).0.clone();
    game.finish(reason);
    game
}

#[test]
fn the_rules_end_a_game_with_a_reason() {
    let play = |mode, script: &str| get_ending(&GameRunner::new(mode, "", "").play(script).0);
    assert_eq!(play(Mode::Sprint, "drop 100"), (None, false));
    assert_eq!(play(Mode::Ultra, "120000"), (Some(TimeUp), true));
    assert_eq!(play(Mode::Sprint, &"drop ".repeat(30)), (Some(ToppedOut), false));
    assert_eq!(play(Mode::Dice, "900000"), (Some(ToppedOut), false));
    assert_eq!(play(Mode::Classic, "!21"), (Some(ToppedOut), false));
    let mut player = Player::new(Options { mode: Mode::Sprint, ..Options::default() }, 2);
    player.play_until(|_| false);
    assert_eq!(get_ending(&player.game), (Some(GoalReached), true));
}

#[test]
fn a_caller_ends_a_game_with_a_reason() {
    for script in ["", "drop", "drop 300"] {
        assert_eq!(get_ending(&finish(Mode::Zen, script, Quit)), (Some(Quit), false));
        let winner = finish(Mode::Modern, script, LastStanding);
        assert_eq!(get_ending(&winner), (Some(LastStanding), true));
    }
}

#[test]
fn the_first_ending_is_final() {
    let mut game = finish(Mode::Ultra, "120000", Quit);
    assert!(!game.apply(Action::Tap(Button::HardDrop), 130_000));
    assert_eq!((get_ending(&game), game.engine().time()), ((Some(TimeUp), true), 120_000));
}

#[test]
fn no_caller_or_replay_can_claim_an_unearned_win() {
    for &reason in EndReason::ALL {
        for mode in [Mode::Sprint, Mode::Marathon, Mode::Ultra] {
            assert!(!get_ending(&finish(mode, "drop", reason)).1, "{reason:?} won {mode:?}");
        }
    }
    let recording = GameRunner::new(Mode::Sprint, "", "").play("drop 100").0.recording().clone();
    for reason in [GoalReached, TimeUp, OutOfPieces] {
        let forged = Recording { end_reason: Some(reason), ..recording.clone() };
        assert_eq!(
            Game::from_replay(&forged.encode()).unwrap_err(),
            ErrorKind::ReplayMalformed.into()
        );
    }
}
