//! Round wins by player, kept while players join and leave.

use super::PlayerId;

#[derive(Clone, Debug)]
pub(super) struct Series {
    pub first_to: Option<u32>,
    /// Only players with at least one win have an entry.
    wins: Vec<(PlayerId, u32)>,
}

impl Series {
    pub fn new(first_to: Option<u32>) -> Self {
        Self { first_to, wins: Vec::new() }
    }

    pub fn wins(&self, id: PlayerId) -> u32 {
        self.wins.iter().find(|entry| entry.0 == id).map_or(0, |entry| entry.1)
    }

    pub fn set_wins(&mut self, id: PlayerId, wins: u32) {
        self.wins.retain(|entry| entry.0 != id);
        self.wins.extend((wins > 0).then_some((id, wins)));
    }

    pub fn add_win(&mut self, id: PlayerId) {
        self.set_wins(id, self.wins(id).saturating_add(1));
    }

    pub fn winners(&self) -> impl Iterator<Item = PlayerId> {
        let has_won = |wins| self.first_to.is_some_and(|first_to| wins >= first_to);
        self.wins.iter().filter(move |entry| has_won(entry.1)).map(|entry| entry.0)
    }

    pub fn reset_if_won(&mut self) {
        if self.winners().next().is_some() {
            self.wins.clear();
        }
    }
}
