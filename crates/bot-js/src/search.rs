use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::Performance;
use windfall_bot::{SearchRequest, Thinker};

/// Positions evaluated between two reads of the clock: a fraction of a millisecond.
const NODES_PER_CLOCK_READ: usize = 100;

/// Decodes a request or a result that another instance of this module encoded.
pub fn decode_message<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, JsError> {
    postcard::from_bytes(bytes).map_err(|_| JsError::new("the search message is malformed"))
}

/// The search for one move. Its request and its result are bytes, so that a worker can run it.
#[wasm_bindgen]
pub struct SearchHandle(Thinker);

#[wasm_bindgen]
impl SearchHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(request: &[u8]) -> Result<Self, JsError> {
        Ok(Self(decode_message::<SearchRequest>(request)?.start_search()))
    }

    /// Searches until `clock` reads `deadline`. Returns the result if the search is complete.
    #[wasm_bindgen(js_name = runUntil)]
    pub fn run_until(&mut self, clock: &Performance, deadline: f64) -> Option<Vec<u8>> {
        loop {
            if let Some(choice) = self.0.think(NODES_PER_CLOCK_READ) {
                return postcard::to_allocvec(&choice).ok();
            }
            if clock.now() >= deadline {
                return None;
            }
        }
    }
}
