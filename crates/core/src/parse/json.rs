use super::Value;
use serde_json::Value as Json;

/// ```
/// use windfall_core::parse::parse_options;
///
/// let json = serde_json::json!({ "mode": "daily", "handling": { "arr": 0 } });
/// let options = parse_options(&json, || "2027-01-08".into())?;
/// assert_eq!((options.date.as_deref(), options.handling.arr), (Some("2027-01-08"), 0));
/// # Ok::<(), windfall_core::Error>(())
/// ```
impl Value for &Json {
    fn is_null(&self) -> bool {
        Json::is_null(self)
    }

    fn as_bool(&self) -> Option<bool> {
        Json::as_bool(self)
    }

    /// Accepts `2.0`, which JavaScript cannot tell from `2`.
    fn as_integer(&self) -> Option<i32> {
        self.as_number()?.to_string().trim_end_matches(".0").parse().ok()
    }

    fn as_trimmed_string(&self) -> Option<String> {
        let is_space = |c: char| c.is_whitespace() && c != '\u{85}' || c == '\u{feff}';
        Some(self.as_str()?.trim_matches(is_space).into())
    }

    fn array_length(&self) -> Option<usize> {
        self.as_array().map(Vec::len)
    }

    fn get_item(&self, index: usize) -> Option<Self> {
        self.get(index)
    }

    fn keys(&self) -> Option<Vec<String>> {
        Some(self.as_object()?.keys().cloned().collect())
    }

    fn get_property(&self, key: &str) -> Option<Self> {
        self.get(key)
    }

    fn describe(&self) -> (String, String) {
        let (text, type_name) = match self {
            Json::String(text) => (text.clone(), "string"),
            Json::Bool(value) => (value.to_string(), "boolean"),
            Json::Number(value) => (value.to_string().trim_end_matches(".0").into(), "number"),
            other => (other.to_string(), "object"),
        };
        (text, type_name.into())
    }
}
