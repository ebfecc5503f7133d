use super::Replay;
use crate::{
    EndReason, Engine, Error, ErrorKind, Input, Leveling, MAX_INPUTS, Options, Time, TopOut,
};

/// The work limit is `BASE_WORK`, plus `WORK_PER_INPUT` for each input. It bounds the CPU time
/// that a replay can demand by its size. A game of 100 hours with no input is within it.
const BASE_WORK: u32 = 1_500_000;
const WORK_PER_INPUT: u32 = 64;
/// A live game completes the millisecond in which it exceeds the limit, so playback allows more.
const WORK_TOLERANCE: u32 = 1000;
/// Between two inputs, playback stops after each interval of this much work to check its progress.
const WORK_CHECK_INTERVAL: u32 = 50_000;

/// One player's game: options, seed, inputs and ending.
///
/// ```
/// use windfall_core::replay::Recording;
/// use windfall_core::{Action, Button, Game, Input, Options};
///
/// let mut recording = Recording::new(Options::default(), 7);
/// recording.inputs.push(Input { time: 300, action: Action::Tap(Button::HardDrop) });
/// recording.end_time = 1000;
/// assert_eq!(Recording::decode(&recording.encode())?, recording);
/// assert_eq!(Game::from_recording(recording)?.engine().tally().pieces, 1);
/// # Ok::<(), windfall_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    pub options: Options,
    /// The seed, if `options` does not determine one; otherwise 0.
    pub fallback_seed: u64,
    /// In order of time, and none later than `end_time`.
    pub inputs: Vec<Input>,
    pub end_time: Time,
    /// `None` for an unfinished game, and in format 1, where only playing it gives the reason.
    pub end_reason: Option<EndReason>,
}

impl Recording {
    /// A recording at time 0, with no inputs.
    pub fn new(options: Options, fallback_seed: u64) -> Self {
        let fallback_seed = if options.fixed_seed().is_some() { 0 } else { fallback_seed };
        Self { options, fallback_seed, inputs: Vec::new(), end_time: 0, end_reason: None }
    }

    /// Encodes a one-player [`Replay`].
    pub fn encode(&self) -> String {
        super::encode(std::slice::from_ref(self), 0)
    }

    /// Returns the focused player of [`Replay::decode`].
    pub fn decode(text: &str) -> Result<Self, Error> {
        Replay::decode(text).map(|mut replay| replay.players.swap_remove(replay.focus))
    }

    /// The work limit that the live game and playback share.
    pub(crate) fn max_work(&self) -> u32 {
        BASE_WORK + WORK_PER_INPUT * self.inputs.len().min(MAX_INPUTS) as u32
    }

    /// Plays the inputs from index `next_input` up to `time`. Discards their events and cues.
    pub(crate) fn seek(
        &self,
        engine: &mut Engine,
        next_input: &mut usize,
        time: Time,
    ) -> Result<(), Error> {
        self.play(engine, next_input, time, |engine| {
            engine.take_events();
            engine.take_cues();
        })
    }

    /// Plays the inputs from index `next_input` up to `time`, and calls `on_step` between them.
    pub(super) fn play(
        &self,
        engine: &mut Engine,
        next_input: &mut usize,
        time: Time,
        on_step: fn(&mut Engine),
    ) -> Result<(), Error> {
        let time = time.min(self.end_time);
        let max_work = self.max_work() + WORK_TOLERANCE;
        loop {
            let input = self.inputs.get(*next_input).filter(|input| input.time <= time);
            advance_checked(engine, input.map_or(time, |input| input.time), max_work, on_step)?;
            let Some(input) = input else { break };
            engine.apply(input.action, input.time);
            *next_input += 1;
            if *next_input == MAX_INPUTS {
                engine.finish(EndReason::Limit);
            }
        }
        if let Some(reason) = self.end_reason.filter(|_| time == self.end_time) {
            engine.finish(reason);
            if engine.end_reason() != Some(reason) {
                return Err(ErrorKind::ReplayMalformed.into());
            }
        }
        Ok(())
    }

    /// Copies the ending from `engine`, which has played the whole recording.
    ///
    /// Inputs after the end are moved to `end_time`, where they still have no effect. Removing
    /// them would lower `max_work`.
    pub(crate) fn clamp_to_end(&mut self, engine: &Engine) {
        (self.end_time, self.end_reason) = (engine.time(), engine.end_reason());
        for input in self.inputs.iter_mut().rev().take_while(|input| input.time > engine.time()) {
            input.time = engine.time();
        }
    }
}

/// Advances `engine` to `time` with no input, or fails if that exceeds `max_work`.
fn advance_checked(
    engine: &mut Engine,
    time: Time,
    max_work: u32,
    on_step: fn(&mut Engine),
) -> Result<(), Error> {
    loop {
        let (start_time, start_work) = (engine.time(), engine.work());
        let is_done = engine.advance_within(time, max_work.min(start_work + WORK_CHECK_INTERVAL));
        on_step(engine);
        if is_done {
            return Ok(());
        }
        let remaining_work =
            max_work.checked_sub(engine.work()).ok_or(ErrorKind::ReplayWorkLimit)?;
        // With no input, no top-out and a constant speed, the work rate stays within a few percent.
        // If half of the measured rate would exceed the limit, fail without simulating up to it.
        let ruleset = engine.ruleset();
        let is_steady = ruleset.top_out == TopOut::ClearBoard && ruleset.leveling == Leveling::None;
        let interval_count = time.saturating_sub(engine.time()) / (engine.time() - start_time + 1);
        if is_steady && interval_count / 2 > remaining_work / WORK_CHECK_INTERVAL + 1 {
            return Err(ErrorKind::ReplayWorkLimit.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Difficulty;
    use crate::{Action, Button, Handling, MAX_TIME, Mode, Named};

    #[test]
    fn a_replay_far_over_the_work_limit_is_rejected_after_one_interval() {
        let handling = Handling { soft_drop: 0, ..Handling::default() };
        let options = Options {
            mode: Mode::parse("mode", "dice").unwrap(),
            difficulty: Difficulty::Zen,
            handling,
            ..Options::default()
        };
        let mut engine = Engine::new(&options, 1).unwrap();
        let mut inputs = vec![Input { time: 0, action: Action::Tap(Button::Hold) }; 100_000];
        inputs.push(Input { time: 0, action: Action::Press(Button::SoftDrop) });
        let recording = Recording { inputs, end_time: MAX_TIME, ..Recording::new(options, 1) };
        assert_eq!(
            recording.seek(&mut engine, &mut 0, MAX_TIME),
            Err(ErrorKind::ReplayWorkLimit.into())
        );
        assert!(engine.work() < 2 * WORK_CHECK_INTERVAL);
    }
}
