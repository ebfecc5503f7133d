use crate::to_js;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;
use windfall_core::dice::Difficulty;
use windfall_core::replay::Recording;
use windfall_core::{EndReason, Engine, Family, Mode, Options, RankedBy, Tally, Time};

/// What kind of game this is, and its totals so far.
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    mode: Mode,
    difficulty: Difficulty,
    level: u8,
    endless: bool,
    date: Option<String>,
    seed: Option<String>,
    assist: bool,
    /// Whether it can set a record.
    ranked: bool,
    ranked_by: Option<RankedBy>,
    family: Family,
    has_countdown: bool,
    line_goal: Option<u32>,
    time_limit: Option<Time>,
    end_reason: Option<EndReason>,
    tally: Tally,
}

impl Summary {
    pub fn new(options: &Options, engine: &Engine) -> Self {
        let ruleset = engine.ruleset();
        Self {
            mode: options.mode,
            difficulty: options.difficulty,
            level: options.level,
            endless: options.endless,
            date: options.date.clone(),
            seed: options.seed.clone(),
            assist: options.assist,
            ranked: options.is_ranked(),
            ranked_by: ruleset.ranked_by,
            family: ruleset.family,
            has_countdown: ruleset.has_countdown,
            line_goal: ruleset.line_goal,
            time_limit: ruleset.time_limit,
            end_reason: engine.end_reason(),
            tally: engine.tally().clone(),
        }
    }
}

pub fn summary(recording: &Recording, engine: &Engine) -> JsValue {
    to_js(&Summary::new(&recording.options, engine))
}
