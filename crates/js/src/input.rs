//! Reads JavaScript values through core's options parser.

use js_sys::{Array, JSON, JsString, Reflect};
use wasm_bindgen::prelude::*;
use windfall_core::parse::{self, Value};
use windfall_core::replay::Recording;
use windfall_core::{Button, Error, Handling, MAX_TIME, Options, Position, Time, ValueType};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Time = number;
export type GameEvent = Event;
export type GameOptions = Partial<Omit<Options, "handling">> & { handling?: Partial<Handling> };
"#;

// A proxy can throw from these. An exception that unwound through WebAssembly frames would leak
// their part of the shadow stack, so every call on a caller's object uses `catch`.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Object, js_name = keys)]
    fn try_keys(value: &JsValue) -> Result<Array, JsValue>;
    #[wasm_bindgen(catch, js_namespace = Array, js_name = isArray)]
    fn try_is_array(value: &JsValue) -> Result<bool, JsValue>;
    #[wasm_bindgen(js_name = String)]
    fn primitive_to_string(value: &JsValue) -> String;
}

/// A JavaScript value that implements core's [`Value`].
pub struct JsInput(JsValue);

pub type Field = parse::Field<JsInput>;

impl From<JsValue> for JsInput {
    fn from(value: JsValue) -> Self {
        Self(value)
    }
}

impl Value for JsInput {
    fn is_null(&self) -> bool {
        self.0.is_null_or_undefined()
    }

    fn as_bool(&self) -> Option<bool> {
        self.0.as_bool()
    }

    fn as_integer(&self) -> Option<i32> {
        let number = self.0.as_f64()?;
        (number == f64::from(number as i32)).then_some(number as i32)
    }

    fn as_trimmed_string(&self) -> Option<String> {
        self.0.dyn_ref::<JsString>()?.trim().as_string()
    }

    fn array_length(&self) -> Option<usize> {
        try_is_array(&self.0).ok().filter(|&is_array| is_array)?;
        Some(self.get_property("length")?.0.as_f64()? as usize)
    }

    fn get_item(&self, index: usize) -> Option<Self> {
        Reflect::get(&self.0, &(index as u32).into()).ok().map(Self)
    }

    fn keys(&self) -> Option<Vec<String>> {
        if !self.0.is_object() || try_is_array(&self.0).ok()? {
            return None;
        }
        let (array, mut keys) = (try_keys(&self.0).ok()?, Vec::new());
        for key in array.iter() {
            keys.push(key.as_string()?);
        }
        Some(keys)
    }

    /// If a getter throws, its exception is the value, which then fails the type check.
    fn get_property(&self, key: &str) -> Option<Self> {
        let value = Reflect::get(&self.0, &key.into()).unwrap_or_else(|exception| exception);
        (!value.is_undefined()).then_some(Self(value))
    }

    fn describe(&self) -> (String, String) {
        let text = if self.0.is_string() || self.0.as_f64().is_some() {
            Some(primitive_to_string(&self.0))
        } else {
            JSON::stringify(&self.0).ok().and_then(|text| text.as_string())
        };
        (text.unwrap_or_default(), self.0.js_typeof().as_string().unwrap_or_default())
    }
}

pub fn read_options(value: JsValue) -> Result<Options, Error> {
    let get_today = || js_sys::Date::new_0().to_iso_string().slice(0, 10).into();
    parse::parse_options(JsInput(value), get_today)
}

/// Returns `current` with the settings that `value` gives replaced.
pub fn read_handling(value: JsValue, current: Handling) -> Result<Handling, Error> {
    parse::parse_handling(&Field::new("handling", value), current)
}

pub fn read_position(value: JsValue) -> Result<Position, Error> {
    parse::parse_position(&Field::new("position", value))
}

/// Returns the focused player's recording.
pub fn read_replay(text: JsValue) -> Result<Recording, Error> {
    Recording::decode(&Field::new("a replay", text).string()?)
}

pub fn read_button(name: JsValue) -> Result<Button, Error> {
    Field::new("button", name).name()
}

/// Game milliseconds. Drops a fraction, and clamps to [`MAX_TIME`].
pub fn read_time(value: JsValue) -> Result<Time, Error> {
    match value.as_f64() {
        Some(time) if time.is_finite() && time >= 0.0 => Ok((time as Time).min(MAX_TIME)),
        _ => Err(Field::new("time", value).to_type_error(ValueType::Time)),
    }
}
