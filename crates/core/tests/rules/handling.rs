//! `dasCutDelay`, `dasCancel` and `inputBuffering`.

use crate::runner::*;
use windfall_core::InputBuffering::{Hold, Off, Tap};
use windfall_core::fruit::Piece::*;
use windfall_core::*;

fn start(handling: Handling, board: &str, queue: &str) -> GameRunner {
    let handling = Handling { das: 100, arr: 50, ..handling };
    GameRunner::of(Options { handling, ..setup(Mode::Marathon, board, queue) })
}

#[test]
fn das_cut_delay_suspends_key_repeat_after_a_rotation_and_a_spawn() {
    let columns = |das_cut_delay, script| {
        let mut run = start(Handling { das_cut_delay, ..Handling::default() }, "", "OO");
        run.play("500 +< 110").play(script);
        ["39", "1", "39", "1"].map(|delay| run.play(delay).left())
    };
    assert_eq!(columns(0, "cw"), [2, 1, 1, 1]);
    assert_eq!(columns(80, "cw"), [2, 2, 2, 1]);
    assert_eq!(columns(0, "drop"), [4, 3, 3, 3]);
    assert_eq!(columns(80, "drop"), [4, 4, 4, 3]);
    assert_eq!(columns(80, "cw <"), [1, 1, 1, 0], "a tap still shifts at once");
}

#[test]
fn das_cancel_recharges_the_older_direction() {
    let columns = |das_cancel| {
        let mut run = start(Handling { das_cancel, ..Handling::default() }, "", "O");
        run.play("+< 90 +> 20 ->");
        ["49", "1", "49", "1"].map(|delay| run.play(delay).left())
    };
    assert_eq!(columns(false), [4, 3, 3, 2]);
    assert_eq!(columns(true), [4, 4, 4, 3]);
}

#[test]
fn input_buffering_selects_the_inputs_that_apply_at_spawn() {
    let spawn = |input_buffering, script| {
        let handling = Handling { input_buffering, ..Handling::default() };
        let mut run = start(handling, "#......... ###....###", "ITL");
        run.play("drop 50").play(script).play("150");
        assert_eq!(Game::from_replay(&run.0.replay()).unwrap().engine().state(), run.state());
        run.piece()
    };
    let (tapped, held) = ("+cw +hold 1 -cw -hold", "+cw +hold");
    assert_eq!([spawn(Tap, tapped), spawn(Tap, held)], [(L, 1), (L, 1)]);
    assert_eq!([spawn(Hold, tapped), spawn(Hold, held)], [(T, 0), (L, 1)]);
    assert_eq!([spawn(Off, tapped), spawn(Off, held)], [(T, 0), (T, 0)]);
}

#[test]
fn a_held_rotation_applies_to_every_spawn_until_it_is_released() {
    let handling = Handling { input_buffering: Hold, ..Handling::default() };
    let mut run = start(handling, "", "TJLS");
    assert_eq!(run.play("+ccw drop").piece(), (J, 3));
    assert_eq!(run.play("hold").piece(), (L, 3));
    assert_eq!(run.play("-ccw drop").piece(), (S, 0));
}

#[test]
fn a_held_rotation_applies_once_to_a_dice_piece() {
    let next_piece = |input_buffering, script| {
        let handling = Handling { input_buffering, ..Handling::default() };
        let mut run = GameRunner::of(Options { handling, ..setup(Mode::Dice, "", "") });
        run.play(script).state().active
    };
    assert_eq!(next_piece(Hold, "+cw hold"), next_piece(Tap, "hold cw"));
    assert_ne!(next_piece(Hold, "+cw hold"), next_piece(Tap, "hold"));
    assert_eq!(next_piece(Hold, "+cw drop"), next_piece(Tap, "cw drop cw"));
}
