//! The recorded games that core's own tests play natively end the same way in WebAssembly.
#![cfg(target_family = "wasm")]

use serde_json::Value;
use wasm_bindgen::JsValue;
use wasm_bindgen_test::wasm_bindgen_test;
use windfall_wasm::Game;

fn as_json(value: JsValue) -> Value {
    serde_json::from_str(&String::from(js_sys::JSON::stringify(&value).unwrap())).unwrap()
}

fn golden_games() -> Vec<Value> {
    let games: Vec<Value> =
        serde_json::from_str(include_str!("../../../tests/golden/replays.json")).unwrap();
    assert!(games.len() >= 9);
    games
}

#[wasm_bindgen_test]
fn recorded_games_end_as_they_do_natively() {
    for golden in golden_games() {
        let game = Game::from_replay(golden["replay"].as_str().into()).unwrap();
        let state = as_json(game.state());
        for (field, expected) in golden["state"].as_object().unwrap() {
            assert_eq!(&state[field], expected, "{field} of {}", golden["name"]);
        }
        assert_eq!(as_json(Game::from_replay(game.replay().into()).unwrap().state()), state);
    }
}
