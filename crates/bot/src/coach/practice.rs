//! A Practice game with its undo history and its coach.

use super::drill::Drill;
use super::finesse::FinesseTracker;
use super::history::{History, HistoryEntry};
use super::plan::Plan;
use super::position::{build_entry_at, capture_position, record_fruit, record_position};
use super::simulation::release_keys;
use super::{Advice, Goal, PageId, Query, SavedPractice};
use crate::{BotError, Placement};
use windfall_core::fruit::Placed;
use windfall_core::random::{Random, Stream};
use windfall_core::replay::Recording;
use windfall_core::{Action, Button, Engine, Event, Handling, Position, Time};

/// The inputs since the active piece spawned, or was swapped in by a hold.
#[derive(Default)]
struct PieceInputs {
    spawn: Option<Placed>,
    finesse: FinesseTracker,
    has_held: bool,
}

/// The whole Practice mode. A call that returns an error changes nothing.
pub struct Practice {
    engine: Engine,
    history: History,
    handling: Handling,
    random: Random,
    piece_inputs: PieceInputs,
    /// The active query, with its plan or the advice that explains why there is none.
    active_query: Option<(Query, Result<Plan, Advice>)>,
    /// Advice about the last lock.
    lock_feedback: Option<Advice>,
}

impl Practice {
    /// An empty board. `seed` determines its pieces, and those of later positions and drills.
    pub fn new(seed: u64) -> Result<Self, BotError> {
        let entry = HistoryEntry::starting(record_position(Position::default(), seed))?;
        Ok(Self::with_history(History::new(entry), seed))
    }

    /// Continues from [`Self::save`]. `seed` is for later positions and drills.
    pub fn restore(saved: &SavedPractice, seed: u64) -> Result<Self, BotError> {
        let mut practice = Self::with_history(saved.restore_history()?, seed);
        practice.engine.advance(saved.time);
        practice.repeat_hold(saved.has_held);
        Ok(practice)
    }

    /// The recent history and the clock. The active piece is saved at its spawn position.
    pub fn save(&self) -> SavedPractice {
        SavedPractice::new(&self.history, self.engine.time(), self.piece_inputs.has_held)
    }

    fn with_history(history: History, seed: u64) -> Self {
        let mut practice = Self {
            engine: history.current().engine.clone(),
            history,
            handling: Handling::default(),
            random: Random::new(seed, Stream::Holes),
            piece_inputs: PieceInputs::default(),
            active_query: None,
            lock_feedback: None,
        };
        practice.reset_piece_inputs();
        practice
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// For advancing the clock, and taking events and cues. Inputs go through [`Self::apply`].
    pub fn engine_mut(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// The index of the current history entry.
    pub fn history_index(&self) -> usize {
        self.history.index()
    }

    /// The index of the entry that [`Self::restart`] returns to.
    pub fn start_index(&self) -> usize {
        self.history.start_index()
    }

    /// The page that the current entry was loaded, played or edited from.
    pub fn page(&self) -> Option<PageId> {
        self.history.current().page
    }

    pub fn set_page(&mut self, page: Option<PageId>) {
        self.history.current_mut().page = page;
    }

    /// The game at the spawn of the active piece, which a hold may have swapped in.
    fn build_engine_at_spawn(&self) -> Engine {
        let mut engine = self.history.current().engine.clone();
        if self.piece_inputs.has_held {
            engine.apply(Action::Tap(Button::Hold), 0);
        }
        engine
    }

    /// [`Self::position`] as a game with no inputs, which [`Self::take_over`] accepts.
    pub fn recording(&self) -> Recording {
        match self.build_engine_at_spawn().fruit() {
            Some(fruit) if self.piece_inputs.has_held => record_fruit(fruit),
            _ => self.history.current().recording.clone(),
        }
    }

    /// The position at the spawn of the active piece.
    pub fn position(&self) -> Position {
        let engine = self.build_engine_at_spawn();
        match engine.fruit().filter(|_| !engine.is_over()) {
            Some(fruit) => capture_position(fruit),
            None => self.history.current().recording.options.position.clone().unwrap_or_default(),
        }
    }

    /// Starts from `position`, on the same [`Self::page`].
    pub fn set_position(&mut self, position: Position) -> Result<(), BotError> {
        let entry = HistoryEntry::starting(record_position(position, self.generate_seed()))?;
        self.start_entry(HistoryEntry { page: self.page(), ..entry });
        Ok(())
    }

    /// Starts from the position of any Fruit game at `time`.
    pub fn take_over(&mut self, recording: Recording, time: Time) -> Result<(), BotError> {
        self.start_entry(build_entry_at(recording, time)?);
        Ok(())
    }

    /// Continues a Practice game that a [`windfall_core::Game`] began, with its handling, clock
    /// and score.
    pub fn continue_game(&mut self, recording: Recording) -> Result<(), BotError> {
        let Recording { options, fallback_seed, inputs, end_time, .. } = recording;
        let handling = options.handling;
        let entry = build_entry_at(Recording::new(options, fallback_seed), 0)?;
        (self.handling, self.engine) = (handling, entry.engine.clone());
        self.start_entry(entry);
        inputs.iter().for_each(|input| self.apply(input.action, input.time));
        self.engine.advance(end_time);
        release_keys(&mut self.engine);
        self.engine.take_events();
        self.engine.take_cues();
        Ok(())
    }

    /// Starts from a new position in which `goal` can be reached.
    pub fn start_drill(&mut self, goal: Goal) -> Result<(), BotError> {
        let (drill, position) = Drill::generate(goal, &mut self.random);
        let entry = HistoryEntry::starting(record_position(position, self.generate_seed()))?;
        self.start_entry(HistoryEntry { drill: Some(drill), ..entry });
        Ok(())
    }

    fn generate_seed(&mut self) -> u64 {
        self.random.below(u32::MAX).into()
    }

    fn start_entry(&mut self, entry: HistoryEntry) {
        self.active_query = None;
        self.history.push(entry);
        self.go_to_entry(self.history.index());
    }

    /// Loads a history entry. With the current index, it resets the active piece. The clock runs
    /// on.
    pub fn go_to_entry(&mut self, index: usize) {
        let time = self.engine.time();
        self.history.set_index(index);
        self.engine = self.history.current().engine.clone();
        self.engine.apply(Action::SetHandling(self.handling), time);
        self.lock_feedback = None;
        self.reset_piece_inputs();
        self.update_plan();
    }

    /// Returns the active piece to its spawn position. A hold stays in effect.
    pub fn respawn_piece(&mut self) {
        let has_held = self.piece_inputs.has_held;
        self.go_to_entry(self.history.index());
        self.repeat_hold(has_held);
    }

    fn repeat_hold(&mut self, has_held: bool) {
        if has_held {
            self.apply(Action::Tap(Button::Hold), 0);
            self.engine.take_cues();
        }
    }

    fn reset_piece_inputs(&mut self) {
        let spawn = self.history.current().engine.fruit().and_then(|fruit| fruit.active());
        self.piece_inputs = PieceInputs { spawn, ..PieceInputs::default() };
    }

    /// Whether the active piece has had a hold or a soft drop, which no other key reverses.
    fn has_irreversible_input(&self) -> bool {
        self.piece_inputs.has_held || self.piece_inputs.finesse.has_soft_drop
    }

    pub fn can_undo(&self) -> bool {
        self.history.index() > 0 || self.has_irreversible_input()
    }

    /// Reverts a hold or a soft drop of the active piece, or else the last piece or edit.
    pub fn undo(&mut self) {
        let steps = usize::from(!self.has_irreversible_input());
        self.go_to_entry(self.history.index().saturating_sub(steps));
    }

    pub fn can_redo(&self) -> bool {
        self.history.index() + 1 < self.history.entries().len()
    }

    pub fn redo(&mut self) {
        if self.can_redo() {
            self.go_to_entry(self.history.index() + 1);
        }
    }

    /// Returns to the position that play started from. The later entries can still be redone.
    pub fn restart(&mut self) {
        self.go_to_entry(self.history.start_index());
    }

    /// Advances to `time`, then applies `action`.
    pub fn apply(&mut self, action: Action, time: Time) {
        self.engine.advance(time);
        match action {
            Action::Press(Button::HardDrop) | Action::Tap(Button::HardDrop) => {
                return self.hard_drop();
            }
            Action::SetHandling(handling) if handling.validate().is_ok() => {
                self.handling = handling
            }
            _ => {}
        }
        let could_hold = self.engine.fruit().is_some_and(|fruit| fruit.can_hold());
        let is_accepted = self.engine.apply(action, time);
        let (Action::Press(button) | Action::Tap(button)) = action else { return };
        match self.engine.fruit() {
            Some(fruit) if button == Button::Hold && could_hold => {
                let spawn = fruit.active().and_then(|placed| fruit.board().entry(placed.piece));
                self.piece_inputs = PieceInputs { spawn, has_held: true, ..PieceInputs::default() };
            }
            _ if is_accepted => self.piece_inputs.finesse.record_press(button),
            _ => {}
        }
    }

    /// The only way that a piece locks in Practice.
    fn hard_drop(&mut self) {
        const HARD_DROP: Action = Action::Tap(Button::HardDrop);
        let Some(fruit) = self.engine.fruit() else { return };
        let Some(active) = fruit.active() else { return };
        // The history entry needs the next piece at its spawn, before a held key moves it.
        let mut engine = self.engine.clone();
        release_keys(&mut engine);
        engine.apply(HARD_DROP, 0);
        engine.take_cues();
        let Some(Event::Lock(lock)) = engine.take_events().pop() else { return };

        let locked = Placement { placed: fruit.board().landing(active), spin: lock.spin };
        let reached_goal = self.plan().and_then(Plan::goal).filter(|goal| goal.is_met_by(&lock));
        let PieceInputs { spawn, finesse, .. } = self.piece_inputs;
        let find_fault = || finesse.find_fault(fruit.board(), spawn?, locked);
        self.lock_feedback = reached_goal.map(|goal| Advice::Solved { goal }).or_else(find_fault);
        let Some(recording) = engine.fruit().map(record_fruit) else { return };
        let drill = self.history.current().drill.and_then(|drill| drill.apply_lock(&lock));
        self.history.push(HistoryEntry {
            engine,
            recording,
            is_start: false,
            drill,
            page: self.page(),
        });
        self.engine.apply(HARD_DROP, 0);
        self.reset_piece_inputs();
        if reached_goal.is_some() {
            self.active_query = None;
        }
        self.update_plan();
    }

    fn plan(&self) -> Option<&Plan> {
        self.active_query.as_ref()?.1.as_ref().ok()
    }

    pub fn query(&self) -> Option<Query> {
        self.active_query.as_ref().map(|(query, _)| *query)
    }

    /// A hint lasts for one piece. The other queries stay active until they are set to `None`.
    pub fn set_query(&mut self, query: Option<Query>) {
        let HistoryEntry { engine: engine_at_spawn, drill, .. } = self.history.current();
        let drill = drill.filter(|drill| drill.pieces > 0 && !drill.is_solved);
        self.active_query = query.map(|query| {
            // A plan that a hold or a soft drop has ruled out is still one undo away.
            let plan_from_spawn = |advice| match self.has_irreversible_input() {
                true => Plan::new(engine_at_spawn, query, drill).or(Err(advice)),
                false => Err(advice),
            };
            (query, Plan::new(&self.engine, query, drill).or_else(plan_from_spawn))
        });
    }

    /// Moves the plan to the current entry, or searches again if the game has left the plan.
    fn update_plan(&mut self) {
        match &mut self.active_query {
            None => {}
            Some((Query::Hint, _)) => self.active_query = None,
            Some((query, plan)) => {
                let query = *query;
                if !plan.as_mut().is_ok_and(|plan| plan.sync_step(&self.history.current().engine)) {
                    self.set_query(Some(query));
                }
            }
        }
    }

    /// Applies the inputs of the plan's current step.
    pub fn play_step(&mut self, time: Time) {
        if self.plan().is_some_and(|plan| plan.find_inputs(&self.engine).is_none()) {
            let active_query = self.active_query.take();
            self.go_to_entry(self.history.index());
            self.active_query = active_query;
        }
        self.engine.advance(time);
        release_keys(&mut self.engine);
        let Some(inputs) = self.plan().and_then(|plan| plan.find_inputs(&self.engine)) else {
            return;
        };
        inputs.actions().for_each(|action| self.apply(action, time));
        self.lock_feedback.take_if(|advice| matches!(advice, Advice::Finesse { .. }));
    }

    /// The advice with the highest priority.
    pub fn advice(&self, includes_finesse: bool) -> Advice {
        let is_included =
            |advice: &&Advice| includes_finesse || !matches!(advice, Advice::Finesse { .. });
        let lock_feedback = self.lock_feedback.as_ref().filter(is_included);
        match (self.history.current().drill, &self.active_query, lock_feedback) {
            _ if self.engine.is_over() => Advice::ToppedOut,
            (_, Some((_, Ok(plan))), _) => plan.describe_step(&self.engine),
            (Some(Drill { goal, is_solved: true, .. }), None, _) => Advice::Solved { goal },
            (Some(Drill { goal, pieces: 0, is_solved: false }), ..) => Advice::Missed { goal },
            (_, Some((_, Err(advice))), _) | (_, None, Some(advice)) => advice.clone(),
            (Some(Drill { goal, pieces, .. }), ..) => Advice::Drill { goal, pieces },
            (None, None, None) => Advice::None,
        }
    }

    /// The goal of the drill that the current entry belongs to.
    pub fn drill_goal(&self) -> Option<Goal> {
        self.history.current().drill.map(|drill| drill.goal)
    }
}
