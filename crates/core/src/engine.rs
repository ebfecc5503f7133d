use crate::dice::Dice;
use crate::fruit::{Chains, Fruit};
use crate::grid::WIDTH;
use crate::handling::KeyRepeat;
use crate::playfield::{CommonState, Playfield};
use crate::render::RenderState;
use crate::{
    Action, Button, EndReason, Error, Event, Family, Handling, InputBuffering, Options, Position,
    RankedBy, Ruleset, State, Tally, Time,
};
use serde::{Deserialize, Serialize};

/// Every game ends after 100 hours.
pub const MAX_TIME: Time = 100 * 3_600_000;
/// Work is measured in timer events, and a locked piece counts as this many more.
const WORK_PER_PIECE: u32 = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
enum FamilyState {
    Fruit(Fruit),
    Dice(Dice),
}

impl FamilyState {
    fn playfield(&self) -> &dyn Playfield {
        match self {
            Self::Fruit(fruit) => fruit,
            Self::Dice(dice) => dice,
        }
    }

    fn playfield_mut(&mut self) -> &mut dyn Playfield {
        match self {
            Self::Fruit(fruit) => fruit,
            Self::Dice(dice) => dice,
        }
    }
}

/// The state of one game: clock, held buttons and board. [`crate::Game`] adds the input log.
///
/// Its serde form is a snapshot for a peer of the same build, not a stored format.
///
/// ```
/// use windfall_core::{Action, Button, Engine, Options};
///
/// let mut engine = Engine::new(&Options::default(), 1)?;
/// assert_eq!(engine.next_event_time(), Some(1000), "the first row of gravity");
/// engine.apply(Action::Tap(Button::HardDrop), 400);
/// assert_eq!((engine.time(), engine.tally().pieces), (400, 1));
/// # Ok::<(), windfall_core::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Engine {
    family: FamilyState,
    common: CommonState,
    key_repeat: KeyRepeat,
    #[serde(skip)]
    tick_count: u32,
}

fn to_direction(button: Button) -> Option<i8> {
    match button {
        Button::Left => Some(-1),
        Button::Right => Some(1),
        _ => None,
    }
}

impl Engine {
    /// Uses `fallback_seed` if `options.seed` is `None` and the ruleset is not daily.
    ///
    /// ```
    /// use windfall_core::fruit::Piece;
    /// use windfall_core::{Engine, Options, Position};
    ///
    /// let position = Position { queue: "OT".into(), ..Position::default() };
    /// let engine = Engine::new(&Options { position: Some(position), ..Options::default() }, 1)?;
    /// assert_eq!(engine.fruit().unwrap().previews()[0], Piece::T);
    /// # Ok::<(), windfall_core::Error>(())
    /// ```
    pub fn new(options: &Options, fallback_seed: u64) -> Result<Self, Error> {
        options.validate()?;
        let seed = options.fixed_seed().unwrap_or(fallback_seed);
        let empty = Position::default();
        let position = options.position.as_ref().unwrap_or(&empty);
        let mut common = CommonState {
            ruleset: options.ruleset(),
            handling: options.handling,
            assist: options.assist,
            ..CommonState::default()
        };
        let family = match common.ruleset.family {
            Family::Fruit => {
                FamilyState::Fruit(Fruit::new(options.level, position, seed, &mut common)?)
            }
            Family::Dice => {
                FamilyState::Dice(Dice::new(options.difficulty, position, seed, &mut common)?)
            }
        };
        Ok(Self { family, common, key_repeat: KeyRepeat::default(), tick_count: 0 })
    }

    pub fn ruleset(&self) -> &Ruleset {
        &self.common.ruleset
    }

    /// The game's clock, which stops when the game ends.
    pub fn time(&self) -> Time {
        self.common.now
    }

    pub fn end_reason(&self) -> Option<EndReason> {
        self.common.end_reason
    }

    pub fn is_over(&self) -> bool {
        self.common.end_reason.is_some()
    }

    pub fn is_won(&self) -> bool {
        self.end_reason().is_some_and(|reason| self.ruleset().is_won_by(reason))
    }

    /// The result by the ruleset's `ranked_by`; a greater value ranks higher. `None` if the
    /// ruleset has no ranking, or ranks by time and the goal was not reached.
    pub fn ranking_value(&self) -> Option<i64> {
        let ranked_by = self.ruleset().ranked_by?;
        let Tally { score, lines, .. } = *self.tally();
        (ranked_by != RankedBy::Time || self.is_won())
            .then(|| ranked_by.select_value(score as i64, lines, self.time()))
    }

    /// The totals so far.
    ///
    /// ```
    /// use windfall_core::{Action, Button, Engine, Options};
    ///
    /// let mut engine = Engine::new(&Options::default(), 1)?;
    /// engine.apply(Action::Tap(Button::HardDrop), 0);
    /// assert_eq!((engine.tally().keys, engine.tally().drops), (1, 2 * 19));
    /// # Ok::<(), windfall_core::Error>(())
    /// ```
    pub fn tally(&self) -> &Tally {
        &self.common.tally
    }

    pub fn level(&self) -> u32 {
        self.family.playfield().level(&self.common)
    }

    /// Milliseconds per row in Fruit, before soft drop and the assist; 0 is instant.
    pub fn gravity(&self) -> Option<Time> {
        self.fruit().map(|fruit| fruit.gravity(&self.common))
    }

    pub fn handling(&self) -> Handling {
        self.common.handling
    }

    pub fn fruit(&self) -> Option<&Fruit> {
        if let FamilyState::Fruit(fruit) = &self.family { Some(fruit) } else { None }
    }

    pub fn dice(&self) -> Option<&Dice> {
        if let FamilyState::Dice(dice) = &self.family { Some(dice) } else { None }
    }

    /// Rotation and hold buttons count as held only with [`InputBuffering::Hold`].
    pub fn is_held(&self, button: Button) -> bool {
        match to_direction(button) {
            Some(direction) => self.key_repeat.is_held(direction),
            None if button == Button::SoftDrop => self.common.is_soft_dropping,
            None => self.common.held_buttons >> button as u8 & 1 == 1,
        }
    }

    fn deadline(&self) -> Time {
        self.ruleset().time_limit.unwrap_or(MAX_TIME)
    }

    /// The time of the next change if no input arrives; `None` once the game is over.
    pub fn next_event_time(&self) -> Option<Time> {
        if self.is_over() {
            return None;
        }
        let piece_time = self.family.playfield().next_event_time(&self.common);
        let repeat_time = self.key_repeat.next_event_time().unwrap_or(Time::MAX);
        let repeat_time = repeat_time.max(self.common.repeat_suspended_until);
        Some(piece_time.unwrap_or(Time::MAX).min(repeat_time).min(self.deadline()))
    }

    /// Runs every timer up to and including `time`. An earlier time changes nothing.
    pub fn advance(&mut self, time: Time) {
        self.advance_within(time, u32::MAX);
    }

    /// The simulation cost of the game so far.
    pub(crate) fn work(&self) -> u32 {
        self.tick_count.saturating_add(self.tally().pieces.saturating_mul(WORK_PER_PIECE))
    }

    /// Like `advance`, but returns false after the millisecond in which `work` exceeds `max_work`.
    pub(crate) fn advance_within(&mut self, time: Time, max_work: u32) -> bool {
        let time = time.max(self.common.now);
        while let Some(event_time) = self.next_event_time() {
            if event_time > self.common.now {
                if self.work() > max_work {
                    return false;
                }
                self.common.now = event_time.min(time);
                if event_time > time {
                    break;
                }
            }
            self.tick();
        }
        true
    }

    fn tick(&mut self) {
        self.tick_count = self.tick_count.saturating_add(1);
        let (now, deadline) = (self.common.now, self.deadline());
        let (playfield, common) = (self.family.playfield_mut(), &mut self.common);
        if now == deadline {
            let is_timed = common.ruleset.time_limit.is_some();
            common.end_reason = Some(if is_timed { EndReason::TimeUp } else { EndReason::Limit });
        } else if playfield.next_event_time(common) == Some(now) {
            playfield.tick(common);
            self.key_repeat.retry_blocked(now, &common.handling);
        } else {
            let has_moved = playfield.shift(self.key_repeat.direction(), common);
            self.key_repeat.schedule_next(has_moved, now, &common.handling);
        }
    }

    /// Advances to `time`, then applies `action`. Returns false if the action was ignored.
    pub fn apply(&mut self, action: Action, time: Time) -> bool {
        self.advance(time);
        if self.is_over() || !self.handle_action(action) {
            return false;
        }
        self.key_repeat.retry_blocked(self.common.now, &self.common.handling);
        self.advance(time);
        true
    }

    fn handle_action(&mut self, action: Action) -> bool {
        match action {
            Action::Press(button) if self.is_held(button) => return false,
            Action::Release(button) if !self.is_held(button) => return false,
            Action::Steer(column) if column >= WIDTH as u8 => return false,
            Action::Press(button) => {
                self.set_held(button, true);
                self.handle_press(button);
            }
            Action::Release(button) => self.set_held(button, false),
            Action::Tap(button) => {
                self.handle_press(button);
                if button == Button::SoftDrop {
                    self.family.playfield_mut().move_down(&mut self.common);
                }
            }
            Action::Steer(column) => self.steer(column as i8),
            Action::Garbage(row_count) => {
                let FamilyState::Fruit(fruit) = &mut self.family else { return false };
                return fruit.receive_garbage(row_count, &mut self.common);
            }
            Action::SetHandling(handling) => return self.set_handling(handling),
        }
        true
    }

    fn set_handling(&mut self, handling: Handling) -> bool {
        if handling == self.common.handling || handling.validate().is_err() {
            return false;
        }
        self.common.handling = handling;
        if handling.input_buffering != InputBuffering::Hold {
            self.common.held_buttons = 0;
        }
        self.family.playfield_mut().update_timers(&mut self.common);
        true
    }

    fn set_held(&mut self, button: Button, is_held: bool) {
        let common = &mut self.common;
        match (to_direction(button), button) {
            (Some(direction), _) if is_held => {
                self.key_repeat.press(direction, common.now, &common.handling)
            }
            (Some(direction), _) => {
                self.key_repeat.release(direction, common.now, &common.handling)
            }
            (_, Button::SoftDrop) => {
                common.is_soft_dropping = is_held;
                self.family.playfield_mut().update_timers(common);
            }
            (_, Button::HardDrop) => {}
            _ if common.handling.input_buffering == InputBuffering::Hold => {
                common.held_buttons &= !(1 << button as u8);
                common.held_buttons |= u8::from(is_held) << button as u8;
            }
            _ => {}
        }
    }

    /// Applies the immediate effect of pressing `button`.
    fn handle_press(&mut self, button: Button) {
        let (playfield, common) = (self.family.playfield_mut(), &mut self.common);
        common.tally.keys = common.tally.keys.saturating_add(1);
        if let Some(direction) = to_direction(button) {
            playfield.shift(direction, common);
        } else if playfield.active_column().is_none() {
            common.input_buffer.push(button);
        } else if let Some(rotation) = button.rotation() {
            playfield.rotate(rotation, common);
        } else if button == Button::Hold {
            playfield.hold(common);
        } else if button == Button::HardDrop && common.now >= common.hard_drop_ignored_until {
            playfield.hard_drop(common);
        }
    }

    fn steer(&mut self, column: i8) {
        self.common.tally.keys = self.common.tally.keys.saturating_add(1);
        let distance = self.family.playfield().active_column().map_or(0, |from| column - from);
        let piece_count = self.common.tally.pieces;
        for _ in 0..distance.abs() {
            if self.common.tally.pieces != piece_count
                || !self.family.playfield_mut().shift(distance.signum(), &mut self.common)
            {
                break;
            }
            // A piece with no lock resets left locks as soon as a step grounds it.
            self.advance(self.common.now);
        }
    }

    /// Ends a running game at its current time.
    ///
    /// Ignores `GoalReached`, `TimeUp` and `OutOfPieces`, which only the ruleset can produce.
    pub fn finish(&mut self, reason: EndReason) {
        if reason.is_external() {
            self.common.end_reason.get_or_insert(reason);
        }
    }

    /// Replaces the tally, combo and back-to-back, for a saved position that has no input log.
    pub fn restore_totals(&mut self, tally: Tally, chains: Chains) {
        self.common.tally = tally;
        if let FamilyState::Fruit(fruit) = &mut self.family {
            fruit.chains = chains;
        }
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.common.events)
    }

    /// The [`crate::Cue`] bits since the last call.
    pub fn take_cues(&mut self) -> u32 {
        std::mem::take(&mut self.common.cues)
    }

    /// A readable copy of everything that the player can see.
    ///
    /// ```
    /// use windfall_core::{Engine, Options};
    ///
    /// let state = Engine::new(&Options::default(), 1)?.state();
    /// assert_eq!((state.board.len(), state.next.len(), state.end_reason), (20, 5, None));
    /// # Ok::<(), windfall_core::Error>(())
    /// ```
    pub fn state(&self) -> State {
        let mut state = State {
            over: self.is_over(),
            won: self.is_won(),
            end_reason: self.end_reason(),
            time: self.time(),
            score: self.tally().score,
            lines: self.tally().lines,
            level: self.level(),
            ..State::default()
        };
        self.family.playfield().write_state(&mut state);
        if state.over {
            (state.active, state.ghost, state.can_hold) = (None, None, false);
        }
        state
    }

    pub fn render_state(&self) -> RenderState {
        let ruleset = self.ruleset();
        let mut target = RenderState {
            goal: ruleset.line_goal.unwrap_or(0),
            is_race: ruleset.ranked_by == Some(RankedBy::Time),
            deadline: ruleset.time_limit.unwrap_or(0),
            ..RenderState::default()
        };
        self.family.playfield().render(&mut target);
        target
    }
}
