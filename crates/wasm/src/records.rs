//! Core's `records` module, for the page's storage.

use crate::Game;
use wasm_bindgen::prelude::*;
use windfall_core::records;
use windfall_core::replay::Recording;

#[wasm_bindgen]
impl Game {
    /// The table for games with these options, if they set records.
    /// @internal
    #[wasm_bindgen(js_name = getTableName)]
    pub fn table_name(&self) -> Option<String> {
        records::table_name(&self.0.recording().options)
    }

    /// The table that this game's result enters, now that it has ended.
    /// @internal
    #[wasm_bindgen(js_name = getRecordTable)]
    pub fn record_table(&self) -> Option<String> {
        self.table_name().filter(|_| records::counts_as_record(self.0.engine()))
    }
}

/// @internal
#[wasm_bindgen(js_name = getTableSize)]
pub fn table_size() -> usize {
    records::TABLE_SIZE
}

/// @internal
#[wasm_bindgen(js_name = getTableDate)]
pub fn table_date(table: &str) -> Option<String> {
    records::table_date(table).map(String::from)
}

/// @internal
#[wasm_bindgen(js_name = getRankingValue)]
pub fn ranking_value(table: &str, score: f64, lines: u32, time: u32) -> f64 {
    records::ranking_value(table, score as i64, lines, time) as f64
}

/// @internal
#[wasm_bindgen(js_name = getLocalEntryLimit)]
pub fn local_entry_limit(later_day_count: usize) -> usize {
    records::local_entry_limit(later_day_count)
}

/// 1 if replay `a` continues `b`, -1 if `b` continues `a`, 0 if they are level. Nothing if they have
/// diverged or one cannot be read.
/// @internal
#[wasm_bindgen(js_name = compareProgress)]
pub fn compare_progress(a: &str, b: &str) -> Option<i32> {
    let (a, b) = (Recording::decode(a).ok()?, Recording::decode(b).ok()?);
    records::compare_progress(&a, &b).map(|order| order as i32)
}
