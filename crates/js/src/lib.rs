//! What the WebAssembly modules share: values to and from JavaScript, and the allocator.

pub mod frame;
pub mod handle;
mod input;
pub mod summary;

pub use input::{
    Field, JsInput, read_button, read_handling, read_options, read_position, read_replay, read_time,
};

use js_sys::Object;
use serde::Serialize;
use std::fmt::Display;
use wasm_bindgen::prelude::*;

/// Smaller and faster than the standard allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Without this, a panic shows in the console only as "unreachable". Releases keep no panic text.
#[cfg(debug_assertions)]
#[wasm_bindgen(start, private)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        if let Some(location) = panic.location() {
            web_sys::console::error_3(
                &"Windfall has a bug at".into(),
                &location.file().into(),
                &location.line().into(),
            );
        }
    }));
}

/// A plain JavaScript value, with `null` for `None`.
pub fn to_js(value: &impl Serialize) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true);
    value.serialize(&serializer).unwrap_or_else(JsValue::from)
}

/// An `Error` to throw. Its message is `error`'s `Display`, and it has `error`'s serde fields:
/// `code` and the parameters.
pub fn to_js_error(error: impl Display + Serialize) -> JsError {
    let js_error = JsError::new(&format!("{error}"));
    let target: Object = JsValue::from(js_error.clone()).unchecked_into();
    Object::assign(&target, to_js(&error).unchecked_ref::<Object>());
    js_error
}

/// A random seed, for a game whose options do not determine one.
pub fn generate_seed() -> Result<u64, JsError> {
    getrandom::u64().map_err(|_| JsError::new("this runtime has no source of randomness"))
}
