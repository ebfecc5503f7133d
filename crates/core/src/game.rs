use crate::replay::Recording;
use crate::{Action, Button, EndReason, Engine, Error, Event, Input, Options, Time};

/// A recorded game ends with [`EndReason::Limit`] at this many inputs.
pub const MAX_INPUTS: usize = 2_000_000;

/// An [`Engine`] that records its inputs.
///
/// It ends at the limits that the replay reader enforces, so its replay can always be read.
///
/// ```
/// use windfall_core::{Action, Button, Game, Options};
///
/// let mut game = Game::new(Options::default(), 1)?;
/// game.apply(Action::Tap(Button::HardDrop), 500);
/// let mut resumed = Game::from_replay(&game.replay())?;
/// resumed.apply(Action::Tap(Button::HardDrop), 900);
/// assert_eq!(resumed.engine().tally().pieces, 2);
/// # Ok::<(), windfall_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    engine: Engine,
    recording: Recording,
    /// The index of a direction press that may still become a tap, and its first repeat time.
    pending_tap: Option<(usize, Time)>,
}

impl Game {
    /// Uses `fallback_seed` if `options.seed` is `None` and the ruleset is not daily.
    pub fn new(options: Options, fallback_seed: u64) -> Result<Self, Error> {
        let engine = Engine::new(&options, fallback_seed)?;
        let mut game =
            Self { engine, recording: Recording::new(options, fallback_seed), pending_tap: None };
        game.record_end();
        Ok(game)
    }

    /// The focused player's game at the end of the replay. It can continue unless it is over.
    pub fn from_replay(text: &str) -> Result<Self, Error> {
        Self::from_recording(Recording::decode(text)?)
    }

    pub fn from_recording(mut recording: Recording) -> Result<Self, Error> {
        let mut engine = Engine::new(&recording.options, recording.fallback_seed)?;
        recording.seek(&mut engine, &mut 0, Time::MAX)?;
        recording.clamp_to_end(&engine);
        Ok(Self { engine, recording, pending_tap: None })
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The options and the inputs so far.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn replay(&self) -> String {
        self.recording.encode()
    }

    /// Runs every timer up to and including `time`. An earlier time changes nothing.
    pub fn advance(&mut self, time: Time) {
        if !self.engine.advance_within(time, self.recording.max_work()) {
            self.engine.finish(EndReason::Limit);
        }
        self.record_end();
    }

    /// Advances to `time`, then applies `action`. Returns false if the action was ignored.
    /// A `time` before the game's clock is treated as the current time.
    pub fn apply(&mut self, action: Action, time: Time) -> bool {
        self.advance(time);
        let is_applied = self.engine.apply(action, time);
        if is_applied {
            self.record_input(Input { time: self.engine.time(), action });
            let is_log_full = self.recording.inputs.len() >= MAX_INPUTS;
            if is_log_full || self.engine.work() > self.recording.max_work() {
                self.engine.finish(EndReason::Limit);
            }
            self.record_end();
        }
        is_applied
    }

    /// Like [`Engine::finish`]. The replay records `reason`.
    ///
    /// ```
    /// use windfall_core::{EndReason, Game, Mode, Options};
    ///
    /// let mut game = Game::new(Options { mode: Mode::Sprint, ..Options::default() }, 1)?;
    /// game.finish(EndReason::Quit);
    /// let copy = Game::from_replay(&game.replay())?;
    /// assert_eq!(copy.engine().end_reason(), Some(EndReason::Quit));
    /// # Ok::<(), windfall_core::Error>(())
    /// ```
    pub fn finish(&mut self, reason: EndReason) {
        self.engine.finish(reason);
        self.record_end();
    }

    fn record_end(&mut self) {
        self.recording.end_time = self.engine.time();
        self.recording.end_reason = self.engine.end_reason();
    }

    /// Records a press that is released before it repeats as one tap, which shortens the replay.
    fn record_input(&mut self, mut input: Input) {
        let (engine, inputs) = (&self.engine, &mut self.recording.inputs);
        match input.action {
            Action::Press(Button::Left | Button::Right) => {
                let is_only_direction =
                    engine.is_held(Button::Left) != engine.is_held(Button::Right);
                let repeat_time = input.time + Time::from(engine.handling().das);
                self.pending_tap = is_only_direction.then_some((inputs.len(), repeat_time));
            }
            Action::Release(button @ (Button::Left | Button::Right)) => {
                if let Some((index, repeat_time)) = self.pending_tap.take()
                    && input.time < repeat_time
                {
                    inputs[index].action = Action::Tap(button);
                    return;
                }
            }
            Action::Press(button) if !engine.is_held(button) => input.action = Action::Tap(button),
            _ => {}
        }
        // Wasm memory never shrinks, so doubling would keep up to four times the log's size.
        if inputs.len() == inputs.capacity() {
            inputs.reserve_exact(inputs.len() / 4 + 64);
        }
        inputs.push(input);
    }

    /// The events since the last call.
    ///
    /// ```
    /// use windfall_core::{Action, Button, Event, Game, Options};
    ///
    /// let mut game = Game::new(Options::default(), 1)?;
    /// game.apply(Action::Tap(Button::HardDrop), 0);
    /// assert!(matches!(&game.take_events()[..], [Event::Lock(lock)] if lock.lines == 0));
    /// # Ok::<(), windfall_core::Error>(())
    /// ```
    pub fn take_events(&mut self) -> Vec<Event> {
        self.engine.take_events()
    }

    /// The [`crate::Cue`] bits since the last call.
    pub fn take_cues(&mut self) -> u32 {
        self.engine.take_cues()
    }
}
