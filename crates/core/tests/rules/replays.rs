use crate::games::*;
use crate::players::Player;
use crate::runner::*;
use base64ct::{Base64UrlUnpadded as Base64, Encoding};
use proptest::prelude::*;
use proptest::sample::Index;
use windfall_core::replay::{MAX_REPLAY_LENGTH, Playback, Recording, Replay};
use windfall_core::*;

fn played(options: Options, inputs: &[(Time, Action)]) -> Game {
    let mut game = Game::new(options, 0x1234_5678_9abc_def0).unwrap();
    apply_inputs(&mut game, inputs);
    game
}

fn sample() -> String {
    GameRunner::of(Options::default()).play("+< 300 -< cw drop 100 hold > drop 900").0.replay()
}

fn get_error_message(text: &str) -> String {
    Game::from_replay(text).expect_err("a refusal").to_string()
}

/// Gives `body` the prefix of `format` and a valid checksum.
pub fn encode_with_checksum(format: u8, body: &[u8]) -> String {
    let sum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(body).to_be_bytes();
    format!("WF{format}.{}", Base64::encode_string(&[body, &sum].concat()))
}

#[test]
fn a_replay_reproduces_its_game() {
    check_kinds(600, (options(), inputs(), 0..2000u32), Mode::NAMES, |(options, inputs, rest)| {
        let mut game = played(options, &inputs);
        game.advance(game.engine().time() + rest);
        let text = game.replay();
        let copy = Game::from_replay(&text).unwrap();
        assert_eq!(snapshot(copy.engine()), snapshot(game.engine()));
        assert_eq!((copy.recording(), &copy.replay()), (game.recording(), &text));
        assert!(text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(&byte)));
        game.recording().options.mode.name().into()
    });
}

#[test]
fn a_game_resumed_midway_continues_the_same() {
    check_kinds(600, (options(), inputs(), any::<Index>()), &["true"], |(options, inputs, cut)| {
        let (first, second) = inputs.split_at(cut.index(inputs.len() + 1));
        let mut resumed = Game::from_replay(&played(options.clone(), first).replay()).unwrap();
        let mid_press = resumed.engine().is_held(Button::Left) && !resumed.engine().is_over();
        apply_inputs(&mut resumed, second);
        let expected = snapshot(played(options, &inputs).engine());
        assert_eq!(snapshot(resumed.engine()), expected);
        assert_eq!(snapshot(Game::from_replay(&resumed.replay()).unwrap().engine()), expected);
        mid_press.to_string()
    });
}

/// Seeks to each of `times`, plays on a little, and compares with a game fed the same inputs.
fn expect_seeks(record: &Recording, times: &[Time]) {
    let linear = |time: Time| {
        let mut engine = Engine::new(&record.options, record.fallback_seed).unwrap();
        for input in record.inputs.iter().take_while(|input| input.time <= time) {
            engine.apply(input.action, input.time);
        }
        engine.advance(time.min(record.end_time));
        snapshot(&engine)
    };
    let mut playback = Playback::new(record.clone()).unwrap();
    for &time in times.iter().chain(&[0]) {
        playback.seek(time).unwrap();
        assert_eq!(snapshot(playback.engine()), linear(time));
        assert_eq!(
            (playback.engine_mut().take_events(), playback.engine_mut().take_cues()),
            (vec![], 0)
        );
        playback.advance(time + 700).unwrap();
        assert_eq!(snapshot(playback.engine()), linear(time + 700));
    }
}

#[test]
fn seeking_back_and_forth_equals_playing_through() {
    check((options(), inputs(), any::<[Index; 4]>()), |(options, inputs, times)| {
        let game = played(options, &inputs);
        let span = game.recording().end_time as usize + 50;
        expect_seeks(game.recording(), &times.map(|time| time.index(span) as Time));
    });
    let mut player = Player::new(Options { mode: Mode::Zen, ..Options::default() }, 4);
    player.play_until(|game| game.recording().inputs.len() > 6500);
    // Playback keeps a moment about every 2,000 inputs; these fall on both sides of each.
    let record = player.game.recording();
    for near in [6002, 2000, 4001].map(|input| record.inputs[input].time) {
        expect_seeks(record, &[near + 1, near - 1, near, near + 60_000]);
    }
}

#[test]
fn watching_from_one_change_to_the_next_shows_every_event() {
    check((options(), inputs()), |(options, inputs)| {
        let mut game = played(options, &inputs);
        let mut playback = Playback::new(game.recording().clone()).unwrap();
        while let Some(due) = playback.next_event_time() {
            playback.advance(due).unwrap();
        }
        assert_eq!(playback.engine_mut().take_events(), game.take_events());
        assert_eq!(snapshot(playback.engine()), snapshot(game.engine()));
    });
}

#[test]
fn arbitrary_text_is_rejected() {
    check(".{0,40}|WF[0-9]\\.[A-Za-z0-9_=-]{0,60}", |text| {
        assert!(get_error_message(&text).contains("replay"))
    });
}

#[test]
fn a_mutated_replay_with_a_valid_checksum_plays_or_is_rejected() {
    let flips = prop::collection::vec((any::<Index>(), 0..8u8), 1..4);
    let values = (options(), inputs(), flips, prop::option::weighted(0.1, any::<Index>()));
    check_kinds(1500, values, &["played", "refused"], |(options, inputs, flips, cut)| {
        let text = played(options, &inputs[..inputs.len() / 4]).replay();
        let mut body = Base64::decode_vec(&text[4..]).unwrap();
        body.truncate(body.len() - 4);
        assert_eq!(encode_with_checksum(2, &body), text);
        for (byte, bit) in flips {
            *byte.get_mut(&mut body) ^= 1 << bit;
        }
        body.truncate(cut.map_or(body.len(), |cut| cut.index(body.len())));
        let Ok(game) = Game::from_replay(&encode_with_checksum(2, &body)) else {
            return "refused".into();
        };
        game.engine().render_state();
        assert_eq!(
            Game::from_replay(&game.replay()).unwrap().engine().state(),
            game.engine().state()
        );
        "played".into()
    });
}

#[test]
fn each_error_names_its_cause() {
    let text = sample();
    for at in 4..text.len() {
        let other = if &text[at..=at] == "A" { "g" } else { "A" };
        assert!(
            get_error_message(&[&text[..at], other, &text[at + 1..]].concat()).contains("damaged")
        );
        assert!(get_error_message(&text[..at]).contains("truncated"));
    }
    assert!(get_error_message("hello").contains("not a Windfall replay"));
    assert!(get_error_message(&text.replace("WF2.", "WF3.")).contains("newer version"));
    assert!(get_error_message(&encode_with_checksum(2, &[0xff; 30])).contains("not a game"));
    assert!(get_error_message(&(text + &"A".repeat(MAX_REPLAY_LENGTH))).contains("too large"));
}

#[test]
fn a_pasted_replay_works_like_the_clean_one() {
    let text = sample();
    let (start, end) = text.split_at(15);
    for pasted in [
        format!("  {text}\r\n"),
        format!("{start}\r\n\t{end}"),
        format!("\u{feff}\"{text}\".\u{a0}"),
        format!("https://example.com/WF1.0/?a=1#replay={text}&b=2"),
    ] {
        assert_eq!(Recording::decode(&pasted), Recording::decode(&text), "{pasted}");
    }
}

#[test]
fn a_beginners_sprint_makes_a_short_link() {
    for seed in 0..10 {
        let mut player = Player::new(Options { mode: Mode::Sprint, ..Options::default() }, seed);
        (player.is_beginner, player.key_interval) = (true, 300);
        player.play_until(|_| false);
        let (engine, length) = (player.game.engine(), player.game.replay().len());
        let Tally { keys, pieces, .. } = *engine.tally();
        println!("{length} characters for {keys} keys, {pieces} pieces and {} ms", engine.time());
        assert!(engine.state().won && keys > 5 * pieces);
        assert!(length < 1800 && length <= crate::format1::encode(player.game.recording()).len());
    }
}

#[test]
fn a_growing_game_keeps_the_prefix_of_its_replay() {
    let mut player = Player::new(Options { mode: Mode::Zen, ..Options::default() }, 4);
    let mut previous = player.game.replay();
    for piece_count in (7..700).step_by(7) {
        player.play_until(|game| game.engine().tally().pieces >= piece_count);
        let text = player.game.replay();
        // The suffix holds the end time, the end reason and the checksum.
        assert!(text.starts_with(&previous[..previous.len() - 12]), "at {piece_count} pieces");
        previous = text;
    }
}

#[test]
fn a_replay_of_several_players_reproduces_each_game() {
    let player = (options(), inputs(), prop::option::of(any_of()));
    check((prop::collection::vec(player, 1..4), any::<Index>()), |(players, focus)| {
        let play = |(options, inputs, reason): (_, Vec<_>, Option<_>)| {
            let mut game = played(options, &inputs);
            reason.into_iter().for_each(|reason| game.finish(reason));
            game
        };
        let games: Vec<_> = players.into_iter().map(play).collect();
        let players = games.iter().map(|game| game.recording().clone()).collect();
        let replay = Replay { players, focus: focus.index(games.len()) };
        let text = replay.encode();
        assert_eq!(Replay::decode(&text).as_ref(), Ok(&replay));
        let focused = Game::from_replay(&text).unwrap();
        assert_eq!(snapshot(focused.engine()), snapshot(games[replay.focus].engine()));
    });
}

#[test]
fn a_replay_needs_a_focused_player_and_at_most_64() {
    let decode = |player_count, focus| {
        let players = vec![Recording::new(Options::default(), 1); player_count];
        Replay::decode(&Replay { players, focus }.encode()).map(|replay| replay.focus)
    };
    assert_eq!(decode(64, 63), Ok(63));
    assert_eq!(
        [decode(65, 0), decode(2, 2)],
        [(); 2].map(|()| Err(ErrorKind::ReplayMalformed.into()))
    );
}
