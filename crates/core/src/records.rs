//! Which games set a record, in which table and in what order, and which of two copies of a game is the later.

use crate::replay::Recording;
use crate::{Action, EndReason, Engine, Family, Input, Mode, Named, Options, RankedBy, Time};
use std::cmp::Ordering;

/// The number of results in a full table.
pub const TABLE_SIZE: usize = 10;
/// The number of latest days whose whole table is in the page's small synchronous store.
const FULL_DAY_COUNT: usize = 30;
/// The number of latest days whose best result is in that store.
const LOCAL_DAY_COUNT: usize = 366;

/// The name of the table for games with `options`, or `None` if they set no record.
///
/// ```
/// use windfall_core::{Options, records::table_name};
///
/// let endless = Options { endless: true, ..Options::default() };
/// assert_eq!(table_name(&endless).as_deref(), Some("marathon:endless"));
/// assert_eq!(table_name(&Options { seed: Some("chosen".into()), ..endless }), None);
/// ```
pub fn table_name(options: &Options) -> Option<String> {
    let ruleset = options.ruleset();
    let mut name = String::from(options.mode.name());
    let variant = if ruleset.is_daily {
        options.date.as_deref()
    } else if ruleset.family == Family::Dice {
        Some(options.difficulty.name())
    } else {
        (ruleset.allows_endless && options.endless).then_some("endless")
    };
    if let Some(variant) = variant {
        name.push(':');
        name.push_str(variant);
    }
    options.is_ranked().then_some(name)
}

/// Whether a game that has ended has a result worth a row in its table. A race must have been won.
pub fn counts_as_record(engine: &Engine) -> bool {
    let tally = engine.tally();
    match engine.ruleset().ranked_by {
        Some(RankedBy::Time) => engine.is_won(),
        Some(RankedBy::Lines) => tally.lines > 0,
        Some(RankedBy::Score) => tally.score > 0 || engine.end_reason() != Some(EndReason::Quit),
        None => false,
    }
}

/// The mode of a table, if this version knows it, and the rest of its name.
fn split_table_name(table: &str) -> (Option<Mode>, &str) {
    let end = table.bytes().position(|byte| byte == b':').unwrap_or(table.len());
    let mode = Mode::ALL.iter().find(|mode| mode.name().as_bytes() == &table.as_bytes()[..end]);
    (mode.copied(), table.get(end + 1..).unwrap_or_default())
}

/// The day of a table that has one, as `YYYY-MM-DD`.
pub fn table_date(table: &str) -> Option<&str> {
    let (mode, date) = split_table_name(table);
    mode?.ruleset().is_daily.then_some(date)
}

/// A number that is greater for the better of two results in `table`. An unknown table ranks by score.
///
/// ```
/// use windfall_core::records::ranking_value;
///
/// assert!(ranking_value("sprint", 100, 40, 60_000) > ranking_value("sprint", 900, 40, 90_000));
/// ```
pub fn ranking_value(table: &str, score: i64, lines: u32, time: Time) -> i64 {
    let ranked_by = split_table_name(table).0.and_then(|mode| mode.ruleset().ranked_by);
    ranked_by.unwrap_or_default().select_value(score, lines, time)
}

/// How many results of a table belong in the synchronous store, given how many later days have a table.
/// Pass 0 for a table with no date.
pub fn local_entry_limit(later_day_count: usize) -> usize {
    match later_day_count {
        ..FULL_DAY_COUNT => TABLE_SIZE,
        FULL_DAY_COUNT..LOCAL_DAY_COUNT => 1,
        _ => 0,
    }
}

/// Compares two copies of one game. The greater has all the key presses of the other, and more of them or more time.
/// Returns `None` if they have diverged, so that each has play that the other lacks.
///
/// Releases and changes of handling are ignored, because merely opening a saved game appends some.
pub fn compare_progress(a: &Recording, b: &Recording) -> Option<Ordering> {
    if a.fallback_seed != b.fallback_seed {
        return None;
    }
    let mut presses = [a, b].map(|recording| recording.inputs.iter().filter_map(to_press));
    loop {
        match presses.each_mut().map(Iterator::next) {
            [Some(left), Some(right)] if left == right => {}
            [Some(_), Some(_)] => return None,
            [None, None] => return Some(a.end_time.cmp(&b.end_time)),
            [left, right] => return Some(left.is_some().cmp(&right.is_some())),
        }
    }
}

/// A tap counts as a press, because the log rewrites a press as a tap once it is released.
fn to_press(input: &Input) -> Option<Input> {
    match input.action {
        Action::Release(_) | Action::SetHandling(_) => None,
        Action::Tap(button) => Some(Input { action: Action::Press(button), ..*input }),
        _ => Some(*input),
    }
}
