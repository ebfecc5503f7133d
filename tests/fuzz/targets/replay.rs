//! Decodes a replay body of either format, plays it, continues it and writes it again.
#![no_main]

use base64ct::{Base64UrlUnpadded, Encoding};
use libfuzzer_sys::{Corpus, fuzz_target};
use windfall_core::replay::{Playback, Recording, Replay};
use windfall_core::{Action, Button, Game, Time};

/// Longer games repeat the same code at a much lower execution rate.
const MAX_END_TIME: Time = 300_000;

fn check_recording(recording: Recording) {
    let playback = Playback::new(recording.clone());
    let game = Game::from_recording(recording);
    assert_eq!(playback.as_ref().err(), game.as_ref().err());
    let (Ok(mut playback), Ok(mut game)) = (playback, game) else { return };

    let end_time = game.engine().time();
    playback.seek(end_time / 2).unwrap();
    playback.engine().render_state();
    playback.advance(end_time).unwrap();
    assert_eq!(playback.engine().state(), game.engine().state());

    game.advance(0);
    game.apply(Action::Tap(Button::HardDrop), end_time + 100);
    let copy = Game::from_replay(&game.replay()).unwrap();
    assert_eq!(copy.engine().state(), game.engine().state());
    assert_eq!(copy.replay(), game.replay());
}

fuzz_target!(|data: &[u8]| -> Corpus {
    _ = Replay::decode(&String::from_utf8_lossy(data));
    // The first byte selects the format. The checksum is added, so that mutations pass it.
    let Some((selector, body)) = data.split_first() else { return Corpus::Reject };
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body).to_be_bytes();
    let code = Base64UrlUnpadded::encode_string(&[body, &checksum].concat());
    if let Ok(replay) = Replay::decode(&format!("WF{}.{code}", 1 + selector % 2)) {
        assert_eq!(Replay::decode(&replay.encode()).as_ref(), Ok(&replay));
        if replay.players.iter().any(|player| player.end_time > MAX_END_TIME) {
            return Corpus::Reject;
        }
        replay.players.into_iter().for_each(check_recording);
    }
    Corpus::Keep
});
