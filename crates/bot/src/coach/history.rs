//! The undo history.

use super::drill::Drill;
use serde::Serialize;
use windfall_core::replay::Recording;
use windfall_core::{Engine, Error};

/// The oldest entries are dropped beyond this.
const MAX_ENTRIES: usize = 1000;

/// One page of an imported document, such as a fumen. The caller keeps the document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct PageId {
    pub document: u32,
    pub index: u32,
}

/// A game at the moment that a piece spawns.
pub(super) struct HistoryEntry {
    pub engine: Engine,
    /// A game with no inputs that starts from the same position.
    pub recording: Recording,
    /// True if it was set up rather than reached by play. A restart returns to such an entry.
    pub is_start: bool,
    pub drill: Option<Drill>,
    /// The page that it was loaded, played or edited from.
    pub page: Option<PageId>,
}

impl HistoryEntry {
    /// The start of the game that `recording` describes. Its inputs are not played.
    pub fn starting(recording: Recording) -> Result<Self, Error> {
        let Recording { options, fallback_seed, .. } = recording;
        let engine = Engine::new(&options, fallback_seed)?;
        let recording = Recording::new(options, fallback_seed);
        Ok(Self { engine, recording, is_start: true, drill: None, page: None })
    }
}

/// Never empty.
pub(super) struct History {
    entries: Vec<HistoryEntry>,
    index: usize,
}

impl History {
    pub fn new(first: HistoryEntry) -> Self {
        Self { entries: vec![first], index: 0 }
    }

    pub fn entries(&self) -> &[HistoryEntry] {
        &self.entries
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn current(&self) -> &HistoryEntry {
        &self.entries[self.index]
    }

    pub fn current_mut(&mut self) -> &mut HistoryEntry {
        &mut self.entries[self.index]
    }

    /// Discards the entries that could have been redone.
    pub fn push(&mut self, entry: HistoryEntry) {
        self.entries.truncate(self.index + 1);
        if self.entries.len() == MAX_ENTRIES {
            self.entries.remove(0);
        }
        self.index = self.entries.len();
        self.entries.push(entry);
    }

    /// `index` is clamped to the last entry.
    pub fn set_index(&mut self, index: usize) {
        self.index = index.min(self.entries.len() - 1);
    }

    /// The index of the nearest start at or before the current entry.
    pub fn start_index(&self) -> usize {
        self.entries[..=self.index].iter().rposition(|entry| entry.is_start).unwrap_or(0)
    }
}
