//! Handling settings and key repeat: DAS and ARR.

use crate::error::check_range;
use crate::named::named;
use crate::{Error, Time};
use serde::{Deserialize, Serialize};

named! {
    /// IRS and IHS: which rotation and hold inputs apply to a piece as it spawns.
    InputBuffering {
        /// Those pressed since the previous piece locked.
        Tap = "tap",
        /// Those whose buttons are still held.
        Hold = "hold",
        Off = "off",
    }
}

/// A player's key repeat and input buffering settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Handling {
    /// Milliseconds until a held direction repeats.
    pub das: u16,
    /// Milliseconds between repeats; 0 moves to the wall.
    pub arr: u16,
    /// The factor by which a soft drop multiplies the fall speed; 0 is instant.
    pub soft_drop: u16,
    /// Milliseconds for which key repeat is suspended after a rotation or a spawn.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub das_cut_delay: u16,
    /// Whether DAS restarts on returning to the older of two held directions.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub das_cancel: bool,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub input_buffering: InputBuffering,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            das: 167,
            arr: 33,
            soft_drop: 20,
            das_cut_delay: 0,
            das_cancel: false,
            input_buffering: InputBuffering::Tap,
        }
    }
}

/// Pass a `Handling` in the options, or change it with [`crate::Action::SetHandling`].
///
/// ```
/// use windfall_core::{Action, Button, Engine, Handling, Options};
///
/// let handling = Handling { das: 100, arr: 0, ..Handling::default() };
/// let mut engine = Engine::new(&Options { handling, ..Options::default() }, 1)?;
/// engine.apply(Action::Press(Button::Left), 0);
/// engine.advance(100);
/// assert!(engine.state().active.unwrap().cells().iter().any(|cell| cell.0 == 0));
/// # Ok::<(), windfall_core::Error>(())
/// ```
impl Handling {
    /// The maximum of each numeric setting.
    pub const MAX: u16 = 5000;

    pub fn validate(self) -> Result<(), Error> {
        let check = |field, value: u16| check_range(field, value.into(), 0, Self::MAX.into());
        check("handling.das", self.das)?;
        check("handling.arr", self.arr)?;
        check("handling.softDrop", self.soft_drop)?;
        check("handling.dasCutDelay", self.das_cut_delay)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum RepeatTimer {
    #[default]
    Idle,
    ScheduledAt(Time),
    /// A repeat was blocked at this time. No timer runs until the game state changes.
    BlockedAt(Time),
}

/// The auto-repeat state of the two direction buttons. A direction is -1 or 1.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct KeyRepeat {
    /// The press times of left and right.
    pressed_at: [Option<Time>; 2],
    direction: i8,
    timer: RepeatTimer,
}

fn to_index(direction: i8) -> usize {
    usize::from(direction > 0)
}

impl KeyRepeat {
    pub fn is_held(&self, direction: i8) -> bool {
        self.pressed_at[to_index(direction)].is_some()
    }

    pub fn direction(&self) -> i8 {
        self.direction
    }

    pub fn next_event_time(&self) -> Option<Time> {
        match self.timer {
            RepeatTimer::ScheduledAt(time) => Some(time),
            RepeatTimer::Idle | RepeatTimer::BlockedAt(_) => None,
        }
    }

    pub fn press(&mut self, direction: i8, now: Time, handling: &Handling) {
        self.pressed_at[to_index(direction)] = Some(now);
        self.direction = direction;
        self.timer = RepeatTimer::ScheduledAt(now + Time::from(handling.das));
    }

    pub fn release(&mut self, direction: i8, now: Time, handling: &Handling) {
        self.pressed_at[to_index(direction)] = None;
        if self.direction != direction {
            return;
        }
        match self.pressed_at[to_index(-direction)] {
            Some(_) if handling.das_cancel => self.press(-direction, now, handling),
            Some(pressed_at) => {
                let charged_at = pressed_at + Time::from(handling.das);
                self.direction = -direction;
                self.timer =
                    RepeatTimer::ScheduledAt(charged_at.max(now + Time::from(handling.arr)));
            }
            None => (self.direction, self.timer) = (0, RepeatTimer::Idle),
        }
    }

    /// Schedules the repeat after the one at `now`, unless that one was blocked.
    pub fn schedule_next(&mut self, has_moved: bool, now: Time, handling: &Handling) {
        self.timer = if has_moved {
            RepeatTimer::ScheduledAt(now + Time::from(handling.arr))
        } else {
            RepeatTimer::BlockedAt(now)
        };
    }

    /// Reschedules a blocked repeat, at the next multiple of ARR since it was blocked.
    pub fn retry_blocked(&mut self, now: Time, handling: &Handling) {
        if let RepeatTimer::BlockedAt(since) = self.timer {
            let delay = (now - since).max(1).checked_next_multiple_of(handling.arr.into());
            self.timer = RepeatTimer::ScheduledAt(delay.map_or(now, |delay| since + delay));
        }
    }
}
