//! The `Game` handle. This crate converts values; every rule is in `windfall-core`.

mod records;

use wasm_bindgen::prelude::*;
use windfall_core::{Action, EndReason, Engine, Event, Handling, Time};
use windfall_js::handle::{BoardSource, InputTarget, apply_input};
use windfall_js::summary::summary;
use windfall_js::{
    Field, export_board_methods, export_input_methods, generate_seed, read_options, read_replay,
    to_js_error,
};

/// One game. Times are game milliseconds; an earlier time than the game's clock counts as now.
#[wasm_bindgen]
pub struct Game(#[wasm_bindgen(skip)] pub windfall_core::Game);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_optional_param_type = "GameOptions")] options: JsValue,
    ) -> Result<Self, JsError> {
        let options = read_options(options).map_err(to_js_error)?;
        windfall_core::Game::new(options, generate_seed()?).map(Self).map_err(to_js_error)
    }

    /// The game at its last moment, from a replay or a link that holds one.
    #[wasm_bindgen(js_name = fromReplay)]
    pub fn from_replay(
        #[wasm_bindgen(unchecked_param_type = "string")] replay: JsValue,
    ) -> Result<Self, JsError> {
        read_replay(replay)
            .and_then(windfall_core::Game::from_recording)
            .map(Self)
            .map_err(to_js_error)
    }

    /// Receives garbage rows from an opponent. Ignored outside Versus.
    pub fn penalty(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] rows: JsValue,
        #[wasm_bindgen(unchecked_param_type = "number")] time: JsValue,
    ) -> Result<(), JsError> {
        apply_input(
            self,
            Field::new("rows", rows).integer(0, 255).map(|rows| Action::Garbage(rows as u8)),
            time,
        )
    }

    /// Ends a running game at its current time, with the end reason `quit`.
    pub fn quit(&mut self) {
        self.0.finish(EndReason::Quit);
    }

    #[wasm_bindgen(unchecked_return_type = "Summary")]
    pub fn summary(&self) -> JsValue {
        summary(self.0.recording(), self.0.engine())
    }

    /// The whole game so far, as a short URL-safe string.
    pub fn replay(&self) -> String {
        self.0.replay()
    }
}

export_input_methods!(Game);
export_board_methods!(Game);

impl InputTarget for Game {
    type Time = Time;

    fn apply_action(&mut self, action: Action, time: Time) {
        self.0.apply(action, time);
    }

    fn advance_to(&mut self, time: Time) {
        self.0.advance(time);
    }

    fn handling(&self) -> Handling {
        self.0.engine().handling()
    }
}

impl BoardSource for Game {
    fn engine(&self) -> &Engine {
        self.0.engine()
    }

    fn take_events(&mut self) -> Vec<Event> {
        self.0.take_events()
    }

    fn take_cues(&mut self) -> u32 {
        self.0.take_cues()
    }
}
