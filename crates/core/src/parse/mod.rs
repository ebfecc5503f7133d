//! The options parser, for any [`Value`]. The feature `json` implements that for `serde_json`.
//!
//! A serde deserializer would not name the rejected field, and its error messages would add
//! float formatting to the WebAssembly download.

mod field;
#[cfg(feature = "json")]
mod json;

pub use field::{Field, Value};

use crate::grid::{HEIGHT, WIDTH};
use crate::named::find_name;
use crate::options::MAX_START_LEVEL;
use crate::ruleset::schema::RuleType;
use crate::{ActiveSetup, DieSetup, Error, Handling, Options, Position, Ruleset};

/// Parses the options of `docs/engine.md`. [`crate::Engine::new`] validates the result.
///
/// Calls `get_today` for the UTC date, as `YYYY-MM-DD`, if a daily game has no `date`.
pub fn parse_options<V: Value>(
    value: V,
    get_today: impl FnOnce() -> String,
) -> Result<Options, Error> {
    let mut options = Options::default();
    let Some(object) = Field::<V>::new("options", value).optional() else { return Ok(options) };
    object.check_keys(&[
        "mode",
        "seed",
        "level",
        "endless",
        "date",
        "difficulty",
        "assist",
        "handling",
        "position",
        "rules",
    ])?;
    let get = |key| object.get(key).optional();
    if let Some(mode) = get("mode") {
        options.mode = mode.name()?;
    }
    if let Some(seed) = get("seed") {
        options.seed = Some(seed.string()?);
    }
    if let Some(level) = get("level") {
        options.level = level.integer(1, MAX_START_LEVEL)? as u8;
    }
    if let Some(endless) = get("endless") {
        options.endless = endless.boolean()?;
    }
    if let Some(difficulty) = get("difficulty") {
        options.difficulty = difficulty.name()?;
    }
    if let Some(assist) = get("assist") {
        options.assist = assist.boolean()?;
    }
    if let Some(handling) = get("handling") {
        options.handling = parse_handling(&handling, options.handling)?;
    }
    if let Some(position) = get("position") {
        options.position = Some(parse_position(&position)?);
    }
    if let Some(rules) = get("rules") {
        options.rules = Some(parse_ruleset(&rules)?);
    }
    if let Some(date) = get("date") {
        options.date = Some(date.string()?);
    } else if options.ruleset().is_daily {
        options.date = Some(get_today());
    }
    Ok(options)
}

/// Returns `handling` with the settings that `object` gives replaced.
pub fn parse_handling<V: Value>(
    object: &Field<V>,
    mut handling: Handling,
) -> Result<Handling, Error> {
    object.check_keys(&["das", "arr", "softDrop", "dasCutDelay", "dasCancel", "inputBuffering"])?;
    let get = |key| object.get(key).optional();
    for (key, setting) in [
        ("das", &mut handling.das),
        ("arr", &mut handling.arr),
        ("softDrop", &mut handling.soft_drop),
        ("dasCutDelay", &mut handling.das_cut_delay),
    ] {
        if let Some(field) = get(key) {
            *setting = field.integer(0, Handling::MAX.into())? as u16;
        }
    }
    if let Some(field) = get("dasCancel") {
        handling.das_cancel = field.boolean()?;
    }
    if let Some(field) = get("inputBuffering") {
        handling.input_buffering = field.name()?;
    }
    Ok(handling)
}

/// An absent rule has its default. Null turns off a rule that is an `Option`.
pub fn parse_ruleset<V: Value>(object: &Field<V>) -> Result<Ruleset, Error> {
    let mut ruleset = Ruleset::DEFAULT;
    let mut rules = ruleset.rules_mut();
    object.check_keys(&rules.each_ref().map(|rule| rule.name))?;
    for rule in &mut rules {
        let field = object.get(rule.name);
        let is_nullable = rule.value.is_nullable();
        if field.is_absent() {
            continue;
        }
        let Some(field) = field.optional() else {
            if is_nullable {
                rule.value.set_code(0);
            }
            continue;
        };
        let code = match rule.value.rule_type() {
            RuleType::Boolean => field.boolean()?.into(),
            RuleType::Integer => field.integer(rule.range.0, rule.range.1)? as u32,
            RuleType::Name(names) => find_name(field.path(), &field.string()?, names)? as u32,
        };
        rule.value.set_code(code + u32::from(is_nullable));
    }
    Ok(ruleset)
}

pub fn parse_position<V: Value>(object: &Field<V>) -> Result<Position, Error> {
    object.check_keys(&["board", "queue", "hold", "active"])?;
    let get = |key| object.get(key).optional();
    let mut position = Position::default();
    if let Some(board) = get("board") {
        for row in board.items()? {
            position.board.push(row.string()?);
        }
    }
    if let Some(queue) = get("queue") {
        position.queue = queue.string()?;
    }
    if let Some(hold) = get("hold") {
        position.hold = Some(hold.name()?);
    }
    if let Some(active) = get("active") {
        position.active = Some(parse_active(&active)?);
    }
    Ok(position)
}

fn parse_active<V: Value>(object: &Field<V>) -> Result<ActiveSetup, Error> {
    let Some(list) = object.get("dice").optional() else {
        object.check_keys(&["piece", "rotation", "x", "y"])?;
        let piece = object.get("piece").name()?;
        let rotation =
            object.get("rotation").optional().map_or(Ok(0), |field| field.integer(0, 3))? as u8;
        let (x, y) = parse_point(object)?;
        return Ok(ActiveSetup::Fruit { piece, rotation, x, y });
    };
    object.check_keys(&["dice"])?;
    let mut dice = Vec::new();
    for item in list.items()? {
        item.check_keys(&["x", "y", "die"])?;
        let (x, y) = parse_point(&item)?;
        dice.push(DieSetup { x, y, die: item.get("die").string()? });
    }
    Ok(ActiveSetup::Dice { dice })
}

fn parse_point<V: Value>(object: &Field<V>) -> Result<(i8, i8), Error> {
    let parse =
        |key, size| object.get(key).integer(0, i32::from(size) - 1).map(|value| value as i8);
    Ok((parse("x", WIDTH)?, parse("y", HEIGHT)?))
}
