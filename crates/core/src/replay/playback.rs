use super::Recording;
use crate::{Engine, Error, Time};

/// The input count between two keyframes, which bounds the cost of a seek.
const KEYFRAME_INTERVAL: usize = 2000;

/// Plays a recording forwards, or seeks in it.
///
/// ```
/// use windfall_core::replay::Playback;
/// use windfall_core::{Action, Button, Game, Options};
///
/// let mut game = Game::new(Options::default(), 1)?;
/// game.apply(Action::Tap(Button::HardDrop), 500);
/// let mut playback = Playback::new(game.recording().clone())?;
/// playback.advance(500)?;
/// assert_eq!(playback.engine().tally().pieces, 1);
/// playback.seek(499)?;
/// assert_eq!(playback.engine().tally().pieces, 0);
/// # Ok::<(), windfall_core::Error>(())
/// ```
pub struct Playback {
    recording: Recording,
    engine: Engine,
    next_input: usize,
    keyframes: Vec<(Engine, usize)>,
}

impl Playback {
    /// Validates `recording` by playing all of it, and starts at time 0.
    pub fn new(mut recording: Recording) -> Result<Self, Error> {
        let mut engine = Engine::new(&recording.options, recording.fallback_seed)?;
        let mut keyframes = vec![(engine.clone(), 0)];
        let mut next_input = 0;
        while let Some(input) = recording.inputs.get(next_input + KEYFRAME_INTERVAL)
            && input.time < recording.end_time
        {
            recording.seek(&mut engine, &mut next_input, input.time)?;
            keyframes.push((engine.clone(), next_input));
        }
        recording.seek(&mut engine, &mut next_input, Time::MAX)?;
        recording.clamp_to_end(&engine);
        Ok(Self { engine: keyframes[0].0.clone(), recording, next_input: 0, keyframes })
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// For taking events and cues.
    pub fn engine_mut(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// The time of the next change; `None` at the end.
    pub fn next_event_time(&self) -> Option<Time> {
        let Recording { inputs, end_time, end_reason, .. } = &self.recording;
        let input_time = inputs.get(self.next_input).map(|input| input.time);
        let is_end_pending = self.engine.time() < *end_time || end_reason.is_some();
        let time = input_time.or(is_end_pending.then_some(*end_time))?;
        Some(self.engine.next_event_time()?.min(time))
    }

    /// Plays forwards to `time`, with events and cues.
    pub fn advance(&mut self, time: Time) -> Result<(), Error> {
        self.recording.play(&mut self.engine, &mut self.next_input, time, |_| {})
    }

    /// Jumps to `time`, with no events or cues.
    pub fn seek(&mut self, time: Time) -> Result<(), Error> {
        let count = self.keyframes.iter().take_while(|(engine, _)| engine.time() <= time).count();
        (self.engine, self.next_input) = self.keyframes[count - 1].clone();
        self.recording.seek(&mut self.engine, &mut self.next_input, time)
    }
}
