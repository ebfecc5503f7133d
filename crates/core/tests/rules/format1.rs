//! Format 1 replays still open, and are no longer when rewritten as format 2.

use crate::players::Player;
use crate::replays::encode_with_checksum;
use windfall_core::replay::Recording;
use windfall_core::*;

/// The writer of release 1.0.0, for button inputs with no seed, date or position.
pub fn encode(recording: &Recording) -> String {
    use Button::*;
    let number = |value: u32| {
        let binary = format!("{:b}", value + 128);
        "0".repeat(binary.len() - 8) + &binary
    };
    let taps = [Left, Right, HardDrop, RotateCw, RotateCcw, Hold, SoftDrop, Rotate180];
    let repeating = [Left, Right, SoftDrop];
    let actions = [
        &taps.map(Action::Tap)[..],
        &repeating.map(Action::Press),
        &repeating.map(Action::Release),
    ]
    .concat();
    let Options { mode, difficulty, level, endless, assist, handling, .. } = recording.options;
    let mut bits = format!("{:04b}{:04b}{level:04b}", mode.index(), difficulty.index());
    bits += &format!("{}{}", u8::from(endless), u8::from(assist));
    bits += &format!("{:013b}{:013b}{:013b}000", handling.das, handling.arr, handling.soft_drop);
    bits += &format!("{:064b}{}", recording.fallback_seed, number(recording.inputs.len() as u32));
    let mut time = 0;
    for input in &recording.inputs {
        bits += &number(input.time - std::mem::replace(&mut time, input.time));
        bits += &match actions.iter().position(|&action| action == input.action).unwrap() {
            code @ ..7 => format!("{code:03b}"),
            code => format!("111{:04b}", code - 7),
        };
    }
    bits += &(number(recording.end_time - time) + "0000000");
    let to_byte = |bits: &[u8]| bits.iter().fold(0, |byte, bit| byte << 1 | (bit - b'0'));
    encode_with_checksum(1, &bits.as_bytes().chunks_exact(8).map(to_byte).collect::<Vec<_>>())
}

#[test]
fn the_test_writer_reproduces_a_released_replay() {
    let cases = crate::golden::stored();
    let text =
        cases.iter().find(|case| case["name"] == "sprint").unwrap()["replay"].as_str().unwrap();
    assert_eq!(encode(&Recording::decode(text).unwrap()), text);
}

#[test]
fn no_released_replay_is_longer_in_format_2() {
    for case in crate::golden::stored() {
        let text = case["replay"].as_str().unwrap();
        assert!(Game::from_replay(text).unwrap().replay().len() <= text.len(), "{}", case["name"]);
    }
}

#[test]
fn a_sprint_with_changed_settings_is_no_longer_in_format_2() {
    let handling = Handling { das: 133, arr: 10, soft_drop: 40, ..Handling::default() };
    let difficulty = dice::Difficulty::Hard;
    for seed in 0..20 {
        let options =
            Options { mode: Mode::Sprint, level: 9, difficulty, handling, ..Options::default() };
        let mut player = Player::new(options, seed);
        player.play_until(|_| false);
        assert!(player.game.replay().len() <= encode(player.game.recording()).len());
    }
}

#[test]
fn inputs_after_the_end_are_ignored() {
    let text = "WF1.ARAU4CEAoAAAAAAAAABNjGsTWJrE1iaxNYmsTWJrE1iaxWQgAB96n_Y";
    let mut game = Game::from_replay(text).unwrap();
    let state = game.engine().state();
    assert!(
        state.over && state.time < Recording::decode(text).unwrap().inputs.last().unwrap().time
    );
    game.advance(0);
    assert_eq!(Game::from_replay(&game.replay()).unwrap().engine().state(), state);
    let playback = replay::Playback::new(Recording::decode(text).unwrap()).unwrap();
    assert_eq!(playback.recording().end_time, state.time);
}
