//! The interface between the engine and a family of rules, Fruit or Dice.

use crate::render::RenderState;
use crate::{
    Button, Cue, EndReason, Event, Handling, InputBuffering, Named, Rotation, Ruleset, State,
    Tally, Time,
};
use serde::{Deserialize, Serialize};

/// A hard drop within this many milliseconds of an automatic lock is ignored.
const HARD_DROP_GUARD: Time = 100;

/// The board and pieces of one family.
pub(crate) trait Playfield {
    /// The time at which `tick` must next be called.
    fn next_event_time(&self, common: &CommonState) -> Option<Time>;
    fn tick(&mut self, common: &mut CommonState);
    /// The center column of the active piece, if there is one.
    fn active_column(&self) -> Option<i8>;
    fn shift(&mut self, dx: i8, common: &mut CommonState) -> bool;
    fn rotate(&mut self, rotation: Rotation, common: &mut CommonState);
    fn hold(&mut self, common: &mut CommonState);
    /// One row of soft drop, which never locks.
    fn move_down(&mut self, common: &mut CommonState);
    fn hard_drop(&mut self, common: &mut CommonState);
    /// Recomputes the fall and lock timers from the piece's position and fall speed.
    fn update_timers(&mut self, common: &mut CommonState);
    fn level(&self, common: &CommonState) -> u32;
    fn write_state(&self, state: &mut State);
    fn render(&self, target: &mut RenderState);
}

/// The hold and rotation to apply to a piece as it spawns: IHS and IRS.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct InputBuffer {
    pub hold: bool,
    quarter_turns: u8,
}

impl InputBuffer {
    pub fn push(&mut self, button: Button) {
        self.hold |= button == Button::Hold;
        let quarter_turns = button.rotation().map_or(0, |rotation| rotation as u8);
        self.quarter_turns = (self.quarter_turns + quarter_turns) % 4;
    }

    pub fn rotation(self) -> Option<Rotation> {
        let rotations = [None, Some(Rotation::Cw), Some(Rotation::Half), Some(Rotation::Ccw)];
        rotations[usize::from(self.quarter_turns % 4)]
    }
}

/// The state that is the same in every family.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CommonState {
    pub ruleset: Ruleset,
    pub now: Time,
    pub handling: Handling,
    pub assist: bool,
    pub is_soft_dropping: bool,
    /// The presses since the last piece locked.
    pub input_buffer: InputBuffer,
    /// One bit for each held rotation or hold button. Tracked only for `InputBuffering::Hold`.
    pub held_buttons: u8,
    pub hard_drop_ignored_until: Time,
    pub repeat_suspended_until: Time,
    pub tally: Tally,
    pub end_reason: Option<EndReason>,
    #[serde(skip)]
    pub events: Vec<Event>,
    #[serde(skip)]
    pub cues: u32,
}

impl CommonState {
    pub fn emit_cue(&mut self, cue: Cue) {
        self.cues |= cue as u32;
    }

    pub fn start_hard_drop_guard(&mut self) {
        self.hard_drop_ignored_until = self.now + HARD_DROP_GUARD;
    }

    /// Suspends key repeat for `handling.das_cut_delay`.
    pub fn start_das_cut(&mut self) {
        self.repeat_suspended_until = self.now + Time::from(self.handling.das_cut_delay);
    }

    /// The inputs of the buttons in `held_buttons`.
    pub fn held_inputs(&self) -> InputBuffer {
        let mut buffer = InputBuffer::default();
        for &button in Button::ALL {
            if self.held_buttons >> button as u8 & 1 == 1 {
                buffer.push(button);
            }
        }
        buffer
    }

    /// Empties `input_buffer`, and returns the inputs that apply to the next piece.
    pub fn take_spawn_inputs(&mut self) -> InputBuffer {
        let tapped = std::mem::take(&mut self.input_buffer);
        match self.handling.input_buffering {
            InputBuffering::Tap => tapped,
            InputBuffering::Hold => self.held_inputs(),
            InputBuffering::Off => InputBuffer::default(),
        }
    }

    /// Milliseconds per row for `gravity`, with the assist and soft drop applied; 0 is instant.
    pub fn fall_interval(&self, gravity: Time) -> Time {
        let gravity = self.apply_assist(gravity);
        match (self.is_soft_dropping, Time::from(self.handling.soft_drop)) {
            (false, _) => gravity,
            (true, 0) => 0,
            (true, factor) => (gravity / factor).max(1).min(gravity),
        }
    }

    /// With the assist on, doubles `delay` and raises it to at least 250 ms.
    pub fn apply_assist(&self, delay: Time) -> Time {
        if self.assist { (delay * 2).max(250) } else { delay }
    }
}
