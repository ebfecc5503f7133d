//! Schedules a [`Bot`] on a match's clock. Local matches and rooms both use it.

use crate::{Bot, Choice, InputTiming, Level, Next, Thinker, View};
use serde::{Deserialize, Serialize};
use windfall_core::{Action, Engine, Time};

/// Where a [`BotDriver`] runs its searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchMode {
    /// Inside [`BotDriver::step`], for about `node_budget` positions a call.
    Inline { node_budget: usize },
    /// Wherever the caller sends each [`SearchRequest`], such as a worker.
    External,
}

impl SearchMode {
    /// Every search finishes within one step, so it takes no game time.
    pub const BLOCKING: Self = Self::Inline { node_budget: usize::MAX };
}

/// All inputs of the search for one move.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SearchRequest {
    view: View,
    level: Level,
    seed: u64,
}

impl SearchRequest {
    pub fn start_search(&self) -> Thinker {
        Thinker::new(&self.view, self.level.skill(), self.seed)
    }
}

/// A bot in a seat of a match. It reads the board, and the caller applies its actions.
///
/// ```
/// use windfall_bot::{BotDriver, Level, SearchMode};
/// use windfall_core::{Engine, Mode, Options};
///
/// let mut engine = Engine::new(&Options { mode: Mode::Modern, ..Options::default() }, 7)?;
/// let mut driver = BotDriver::new(Level::Picker, 1, SearchMode::BLOCKING);
/// let now = 10_000;
/// while let Some(time) = driver.next_step_time().filter(|&time| time <= now) {
///     engine.advance(time);
///     if let Some(action) = driver.step(&engine, now) {
///         engine.apply(action, time);
///     }
/// }
/// assert!(engine.tally().pieces >= 8);
/// # Ok::<(), windfall_core::Error>(())
/// ```
pub struct BotDriver {
    bot: Bot,
    level: Level,
    search_mode: SearchMode,
    next_step_time: Option<Time>,
    search_request: Option<SearchRequest>,
}

impl BotDriver {
    /// `seed` determines the bot's deliberate mistakes.
    pub fn new(level: Level, seed: u64, search_mode: SearchMode) -> Self {
        let bot = Bot::new(level, seed);
        Self { bot, level, search_mode, next_step_time: Some(0), search_request: None }
    }

    /// Adds `eighths` / 8 to the reaction time, so that equal bots with the same pieces differ.
    pub fn with_slower_reaction(mut self, eighths: u32) -> Self {
        let timing = self.level.timing();
        let reaction = timing.reaction + timing.reaction * eighths / 8;
        self.bot.hands = crate::Hands::new(InputTiming { reaction, ..timing });
        self
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// The game time of the next [`Self::step`]. `None` while it waits for an external search, and
    /// once the game is over.
    pub fn next_step_time(&self) -> Option<Time> {
        self.next_step_time
    }

    /// Returns the action to apply now, if any. `engine` must have been advanced to
    /// [`Self::next_step_time`]. An unfinished inline search continues after `now`, the caller's
    /// clock, so that one pass over the due steps spends at most one budget on it.
    pub fn step(&mut self, engine: &Engine, now: Time) -> Option<Action> {
        let next = match self.search_mode {
            SearchMode::Inline { node_budget } => self.bot.next(engine, node_budget),
            SearchMode::External => self.bot.hands.next(engine),
        };
        self.next_step_time = match next {
            Next::Press(action) => return Some(action),
            Next::Wait(time) => Some(time.max(engine.time() + 1)),
            Next::Think if self.search_mode == SearchMode::External => {
                let (level, seed) = (self.level, self.bot.seed);
                self.search_request =
                    View::of(engine).map(|view| SearchRequest { view, level, seed });
                None
            }
            Next::Think => Some(now + 1),
            Next::Done => None,
        };
        None
    }

    /// Returns each external request once. The piece keeps falling until [`Self::accept_choice`].
    pub fn take_search_request(&mut self) -> Option<SearchRequest> {
        self.search_request.take()
    }

    /// Takes the result of an external search, and schedules a step at `now`.
    pub fn accept_choice(&mut self, choice: Choice, now: Time) {
        self.bot.hands.accept(choice);
        self.next_step_time = Some(now);
    }
}
