//! Search and input scheduling together, for a caller that searches on its own thread.

use crate::{BoardVersion, Hands, Level, Next, Skill, Thinker, View};
use windfall_core::Engine;

pub struct Bot {
    skill: Skill,
    pub(crate) seed: u64,
    pub(crate) hands: Hands,
    /// A suspended search, with the index of its piece.
    search: Option<(u32, Thinker)>,
}

impl Bot {
    /// `seed` determines its deliberate mistakes.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { skill: level.skill(), seed, hands: Hands::new(level.timing()), search: None }
    }

    /// Like [`Hands::next`], but evaluates up to about `node_budget` positions when it needs a
    /// choice. [`Next::Think`] then means that the search is incomplete: call again.
    pub fn next(&mut self, engine: &Engine, node_budget: usize) -> Next {
        let next = self.hands.next(engine);
        if next != Next::Think {
            return next;
        }
        let piece_index = BoardVersion::of(engine).pieces;
        let mut thinker = match self.search.take() {
            Some((index, thinker)) if index == piece_index => thinker,
            _ => match View::of(engine) {
                Some(view) => Thinker::new(&view, self.skill, self.seed),
                None => return Next::Done,
            },
        };
        let Some(choice) = thinker.think(node_budget) else {
            self.search = Some((piece_index, thinker));
            return Next::Think;
        };
        self.hands.accept(choice);
        self.hands.next(engine)
    }
}
