//! The stored form of Practice: the recent history, with the progress at each entry.
//!
//! As JSON it is `{ at, time, hasHeld, pages: [[replay, isStart, progress]] }`. Storage format 1
//! has no `time`, `hasHeld` or `progress`. The keys are stored data, so they never change.

use super::drill::Drill;
use super::history::{History, HistoryEntry, PageId};
use super::position::build_entry_at;
use crate::BotError;
use serde::Serialize;
use windfall_core::fruit::Chains;
use windfall_core::parse::{Field, Value};
use windfall_core::replay::Recording;
use windfall_core::{Error, MAX_TIME, Tally, Time};

/// On each side of the current entry.
const MAX_SAVED_STEPS: usize = 30;
/// Fewer steps are saved if their replays would exceed about this many characters.
const MAX_SAVED_LENGTH: usize = 20_000;
/// Larger totals are saved as this.
const MAX_SAVED_COUNT: i32 = i32::MAX;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SavedPractice {
    /// The index of the current entry in `entries`.
    #[serde(rename = "at")]
    pub index: u32,
    pub time: Time,
    /// Whether hold was used since the current entry.
    #[serde(rename = "hasHeld")]
    pub has_held: bool,
    #[serde(rename = "pages")]
    pub entries: Vec<SavedEntry>,
}

/// The position as a replay with no inputs, whether a restart returns to it, and the progress.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SavedEntry(String, bool, Progress);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Progress {
    score: u32,
    lines: u32,
    pieces: u32,
    back_to_back: u32,
    combo: u32,
    drill: Option<Drill>,
    page: Option<PageId>,
}

fn parse_count<V: Value>(field: Field<V>, max: i32) -> Result<u32, Error> {
    field.optional().map_or(Ok(0), |field| Ok(field.integer(0, max)? as u32))
}

impl Progress {
    fn parse<V: Value>(object: &Field<V>) -> Result<Self, Error> {
        let parse_total = |key| parse_count(object.get(key), MAX_SAVED_COUNT);
        let parse_drill = |drill: Field<V>| {
            Ok::<_, Error>(Drill {
                goal: drill.get("goal").name()?,
                pieces: parse_count(drill.get("pieces"), u8::MAX.into())? as u8,
                is_solved: drill.get("isSolved").boolean()?,
            })
        };
        let parse_page = |page: Field<V>| {
            let parse_number = |key| parse_count(page.get(key), MAX_SAVED_COUNT);
            Ok::<_, Error>(PageId {
                document: parse_number("document")?,
                index: parse_number("index")?,
            })
        };
        Ok(Self {
            score: parse_total("score")?,
            lines: parse_total("lines")?,
            pieces: parse_total("pieces")?,
            back_to_back: parse_total("backToBack")?,
            combo: parse_total("combo")?,
            drill: object.get("drill").optional().map(parse_drill).transpose()?,
            page: object.get("page").optional().map(parse_page).transpose()?,
        })
    }
}

impl SavedEntry {
    fn new(
        &HistoryEntry { ref engine, ref recording, is_start, drill, page }: &HistoryEntry,
    ) -> Self {
        let &Tally { score, lines, pieces, .. } = engine.tally();
        let score = score.min(MAX_SAVED_COUNT as u64) as u32;
        let Chains { back_to_back, streak: combo } =
            engine.fruit().map(|fruit| fruit.chains()).unwrap_or_default();
        Self(
            recording.encode(),
            is_start,
            Progress { score, lines, pieces, back_to_back, combo, drill, page },
        )
    }

    fn parse<V: Value>(array: &Field<V>) -> Result<Self, Error> {
        let mut entry = Self(String::new(), false, Progress::default());
        for (index, item) in array.items()?.iter().enumerate() {
            match index {
                0 => entry.0 = item.string()?,
                1 => entry.1 = item.boolean()?,
                2 => entry.2 = Progress::parse(item)?,
                _ => break,
            }
        }
        Ok(entry)
    }

    fn restore(&self) -> Result<HistoryEntry, BotError> {
        let Self(
            ref replay,
            is_start,
            Progress { score, lines, pieces, back_to_back, combo, drill, page },
        ) = *self;
        let mut entry = build_entry_at(Recording::decode(replay)?, 0)?;
        let tally = Tally { score: score.into(), lines, pieces, ..Tally::default() };
        entry.engine.restore_totals(tally, Chains { back_to_back, streak: combo });
        Ok(HistoryEntry { is_start, drill, page, ..entry })
    }
}

impl SavedPractice {
    pub(super) fn new(history: &History, time: Time, has_held: bool) -> Self {
        let (index, all) = (history.index(), history.entries());
        let replay_length = history.current().recording.encode().len();
        let steps = MAX_SAVED_STEPS.min(MAX_SAVED_LENGTH / 2 / replay_length);
        let window = index.saturating_sub(steps)..all.len().min(index + steps + 1);
        // A restart needs the last start, however far back it is.
        let start = Some(history.start_index()).filter(|start| !window.contains(start));
        Self {
            index: (usize::from(start.is_some()) + index - window.start) as u32,
            time,
            has_held,
            entries: start
                .into_iter()
                .chain(window)
                .map(|index| SavedEntry::new(&all[index]))
                .collect(),
        }
    }

    /// Reads the JSON form of any release.
    pub fn parse<V: Value>(object: &Field<V>) -> Result<Self, Error> {
        let mut entries = Vec::new();
        for item in object.get("pages").items()? {
            entries.push(SavedEntry::parse(&item)?);
        }
        let index = parse_count(object.get("at"), MAX_SAVED_COUNT)?;
        let time = parse_count(object.get("time"), MAX_TIME as i32)?;
        let has_held =
            object.get("hasHeld").optional().map_or(Ok(false), |field| field.boolean())?;
        Ok(Self { index, time, has_held, entries })
    }

    pub(super) fn restore_history(&self) -> Result<History, BotError> {
        let (first, rest) = self.entries.split_first().ok_or(BotError::EmptyHistory)?;
        let mut history = History::new(first.restore()?);
        for entry in rest {
            history.push(entry.restore()?);
        }
        history.set_index(self.index as usize);
        Ok(history)
    }
}
