//! The options parser on JSON. `tests/node/engine.test.js` runs the same error cases on JavaScript.

use crate::games::rulesets;
use crate::runner::check;
use serde_json::{Value, json};
use windfall_core::parse::parse_options;
use windfall_core::*;

fn parse(value: &Value) -> Result<Options, Error> {
    parse_options(value, || "2027-01-08".into())
}

#[test]
fn each_error_has_its_code_parameters_and_message() {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../../../../tests/support/option-errors.json")).unwrap();
    assert!(cases.len() > 10);
    for case in cases {
        let error = parse(&case["options"]).and_then(|options| Game::new(options, 0)).unwrap_err();
        assert_eq!(json!(error), case["error"]);
        assert_eq!(error.to_string(), case["message"]);
    }
}

#[test]
fn absent_and_null_options_have_their_defaults() {
    for value in [json!(null), json!({}), json!({ "mode": null, "handling": { "das": null } })] {
        assert_eq!(parse(&value), Ok(Options::default()));
    }
}

#[test]
fn values_are_read_as_in_javascript() {
    let value = json!({ "mode": "\u{feff} Daily\n", "level": 2.0, "handling": { "inputBuffering": "OFF" } });
    let options = parse(&value).unwrap();
    assert_eq!((options.mode, options.level), (Mode::Daily, 2));
    assert_eq!(options.date.as_deref(), Some("2027-01-08"));
    assert_eq!(
        options.handling,
        Handling { input_buffering: InputBuffering::Off, ..Handling::default() }
    );
}

#[test]
fn every_serialized_ruleset_parses_to_itself() {
    check(rulesets(), |rules| {
        assert_eq!(parse(&json!({ "mode": "custom", "rules": rules })).unwrap().rules, Some(rules));
    });
}
