//! Stored replays must play the same in every later release.

use crate::clear_sequences::{ClearSequence, Step::*};
use crate::players::Player;
use crate::runner::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use windfall_core::dice::Difficulty;
use windfall_core::fruit::Piece;
use windfall_core::*;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/golden/replays.json");

pub fn stored() -> Vec<Value> {
    serde_json::from_str(&std::fs::read_to_string(FILE).unwrap()).unwrap()
}

fn game(case: &Value) -> Game {
    Game::from_replay(case["replay"].as_str().unwrap()).unwrap()
}

#[test]
fn every_stored_replay_reaches_its_stored_state() {
    for case in stored() {
        let state = json!(game(&case).engine().state());
        // A later release may add fields, so only the stored ones are compared.
        for (field, expected) in case["state"].as_object().unwrap() {
            assert_eq!(&state[field], expected, "{field} of {}", case["name"]);
        }
        let rewritten = Game::from_replay(&game(&case).replay()).unwrap();
        assert_eq!(json!(rewritten.engine().state()), state, "{}", case["name"]);
    }
}

#[test]
fn the_stored_replays_cover_every_mode_action_and_bonus() {
    let games: Vec<_> = stored().iter().map(game).collect();
    let any = |test: &dyn Fn(&Options, &Clears) -> bool| {
        games.iter().any(|game| test(&game.recording().options, &game.engine().tally().clears))
    };
    assert!(Mode::ALL[..9].iter().all(|&mode| any(&|options, _| options.mode == mode)));
    for &difficulty in Difficulty::ALL {
        assert!(any(&|options, clears| {
            (options.mode, options.difficulty) == (Mode::Dice, difficulty) && clears.longest > 1
        }));
    }
    assert!((0..4).all(|lines| any(&|_, clears| clears.lines[lines] > 0)));
    assert!(any(&|_, clears| clears.minis > 0) && any(&|_, clears| clears.spins > 0));
    assert!(any(&|_, clears| clears.perfect > 0 && clears.longest > 1));
    let inputs = games.iter().flat_map(|game| &game.recording().inputs);
    let kind = |input: &Input| match input.action {
        Action::Steer(_) => "steer".into(),
        Action::Garbage(_) => "garbage".into(),
        Action::SetHandling(_) => "handling".into(),
        plain => format!("{plain:?}"),
    };
    assert_eq!(inputs.map(kind).collect::<BTreeSet<_>>().len(), 8 + 2 * 3 + 3);
}

/// A simulated player's game, with `interruption` played after every ten pieces.
fn simulated(options: Options, pieces: u32, interruption: &str) -> Game {
    let mut player = Player::new(options, 2027);
    for piece_count in (10..=pieces).step_by(10) {
        player.play_until(|game| game.engine().tally().pieces >= piece_count);
        player.game = GameRunner(player.game).play(interruption).0.clone();
    }
    player.game
}

fn sample_games() -> Vec<(String, Game)> {
    let of = |mode| Options { position: None, ..setup(mode, "", "") };
    let scripted = |options, script: &str| GameRunner::of(options).play(script).0.clone();
    let every_key = "+< 400 +> 250 -> 90 -< cw 80 ccw half +v 300 -v v @7 hold 1200 drop 250 > ";
    let mut with_new_handling =
        scripted(Options { seed: Some("Päron 🍐".into()), ..of(Mode::Zen) }, every_key);
    with_new_handling.apply(
        Action::SetHandling(Handling { das: 80, arr: 0, soft_drop: 0, ..Handling::default() }),
        0,
    );
    let mut held = setup(Mode::Practice, "SS.....ZZX JJ#...LLOO", "ti");
    held.position.as_mut().unwrap().hold = Some(Piece::L);
    let [mini, triple] = [1, 5]
        .map(|slot| crate::spins::SLOTS[slot])
        .map(|(board, at, ..)| scripted(crate::spins::t_at(board, at), "cw 600 cw hold 100"));
    let fast = Options { level: 15, endless: true, ..of(Mode::Marathon) };
    let mut instant = Player::new(fast, 1);
    instant.key_interval = 1;
    instant.play_until(|game| game.engine().level() > 19);
    let ledge = with_active(setup(Mode::Sprint, "....#.....", ""), Piece::T, 0, 3, 1);
    let cascade = dice_setup(Difficulty::Easy, "..2 ..1", 5, ".2....5*.. 11.2..44..");
    let mut sample_games: Vec<_> = [
        ("marathon", simulated(of(Mode::Marathon), 120, "hold")),
        ("marathon at instant gravity", instant.game),
        (
            "marathon with the assist",
            scripted(Options { assist: true, ..of(Mode::Marathon) }, "900000"),
        ),
        ("sprint", simulated(of(Mode::Sprint), 150, "")),
        ("ultra", simulated(of(Mode::Ultra), 200, "")),
        ("daily", simulated(of(Mode::Daily), 200, "hold")),
        ("zen with every key", GameRunner(with_new_handling).play(&every_key.repeat(30)).0.clone()),
        ("practice", scripted(held, &every_key.repeat(3))),
        ("classic with penalties", simulated(of(Mode::Classic), 60, "!1")),
        ("modern with penalties", simulated(of(Mode::Modern), 120, "!2 !1")),
        ("mini spin", mini),
        ("triple spin", triple),
        ("spin chain", ClearSequence::new(&[Four, Nothing, SpinDouble, Triple], true).play().0.0),
        ("perfect clear", ClearSequence::new(&[Double, Four, Four], false).play().0.0),
        ("resets on a ledge", scripted(ledge, &"@0 cw 300 @9 half 300 ".repeat(20))),
        (
            "dice cascade",
            scripted(cascade, &format!("drop 100 cw hold 700 {}", every_key.repeat(9))),
        ),
    ]
    .map(|(name, game)| (name.into(), game))
    .into();
    for &difficulty in Difficulty::ALL {
        let game = simulated(Options { difficulty, ..of(Mode::Dice) }, 100, "hold");
        sample_games.push((format!("dice {}", difficulty.name()), game));
    }
    sample_games
}

/// With `WINDFALL_ADD_GOLDEN` set, stores the sample_games that are new. It never changes an old one.
#[test]
fn every_sample_game_is_stored() {
    let mut cases = stored();
    let count = cases.len();
    for (name, game) in sample_games() {
        if !cases.iter().any(|case| case["name"] == name) {
            cases.push(
                json!({ "name": name, "replay": game.replay(), "state": game.engine().state() }),
            );
        }
    }
    if cases.len() > count {
        assert!(std::env::var_os("WINDFALL_ADD_GOLDEN").is_some(), "set WINDFALL_ADD_GOLDEN=1");
        let lines: Vec<_> = cases.iter().map(Value::to_string).collect();
        std::fs::write(FILE, format!("[\n{}\n]\n", lines.join(",\n"))).unwrap();
    }
}
