//! The replay viewer's handle. This crate converts values; the logic is in `windfall-core`.

use js_sys::Uint32Array;
use wasm_bindgen::prelude::*;
use windfall_core::replay;
use windfall_js::summary::summary;
use windfall_js::{frame, read_replay, read_time, to_js, to_js_error};

/// Watches a replay, forwards or by seeking. It starts at time 0.
#[wasm_bindgen]
pub struct Playback(replay::Playback);

#[wasm_bindgen]
impl Playback {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "string")] replay: JsValue,
    ) -> Result<Self, JsError> {
        read_replay(replay).and_then(replay::Playback::new).map(Self).map_err(to_js_error)
    }

    /// The time of the replay's last moment.
    #[wasm_bindgen(getter)]
    pub fn duration(&self) -> u32 {
        self.0.recording().end_time
    }

    /// Plays on to `time`, with events.
    pub fn advance(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] time: JsValue,
    ) -> Result<(), JsError> {
        read_time(time).and_then(|time| self.0.advance(time)).map_err(to_js_error)
    }

    /// Jumps to `time`, earlier or later, with no events.
    pub fn seek(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "number")] time: JsValue,
    ) -> Result<(), JsError> {
        read_time(time).and_then(|time| self.0.seek(time)).map_err(to_js_error)
    }

    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn state(&self) -> JsValue {
        to_js(&self.0.engine().state())
    }

    #[wasm_bindgen(unchecked_return_type = "GameEvent[]")]
    pub fn events(&mut self) -> JsValue {
        to_js(&self.0.engine_mut().take_events())
    }

    #[wasm_bindgen(unchecked_return_type = "Summary")]
    pub fn summary(&self) -> JsValue {
        summary(self.0.recording(), self.0.engine())
    }

    /// The recording as a bare replay in the current format.
    pub fn replay(&self) -> String {
        self.0.recording().encode()
    }

    pub fn paint(&mut self, frame: &Uint32Array) {
        let (next_event_time, engine) = (self.0.next_event_time(), self.0.engine_mut());
        let cues = engine.take_cues();
        frame::paint(engine, cues, next_event_time, frame);
    }
}
