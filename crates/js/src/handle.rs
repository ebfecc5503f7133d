//! The JavaScript methods that every playable handle has, written once.
//!
//! A `#[wasm_bindgen]` struct implements [`InputTarget`] and calls [`export_input_methods`]. If it
//! shows one board, it also implements [`BoardSource`] and calls [`export_board_methods`].

use crate::{Field, read_button, read_handling, read_time, to_js_error};
use wasm_bindgen::prelude::*;
use windfall_core::grid::WIDTH;
use windfall_core::{Action, Button, Engine, Error, Event, Handling, InputBuffering, Time};

/// A handle's clock: game milliseconds as [`Time`], or `performance.now()` as `u64`.
pub trait Timestamp: Copy + Default {
    fn read(value: JsValue) -> Result<Self, Error>;
}

impl Timestamp for Time {
    fn read(value: JsValue) -> Result<Self, Error> {
        read_time(value)
    }
}

impl Timestamp for u64 {
    /// Validated like a game time, but not clamped.
    fn read(value: JsValue) -> Result<Self, Error> {
        let milliseconds = value.as_f64().unwrap_or_default() as Self;
        read_time(value).map(|_| milliseconds)
    }
}

/// Receives one player's timed inputs. A time before its clock, such as 0, means the current time.
pub trait InputTarget {
    type Time: Timestamp;

    fn apply_action(&mut self, action: Action, time: Self::Time);
    fn advance_to(&mut self, time: Self::Time);
    fn handling(&self) -> Handling;
}

/// The board that a handle shows.
pub trait BoardSource {
    fn engine(&self) -> &Engine;
    fn take_events(&mut self) -> Vec<Event>;
    fn take_cues(&mut self) -> u32;

    /// When the page must next advance and paint.
    fn next_paint_time(&self) -> Option<Time> {
        self.engine().next_event_time()
    }
}

/// Applies `action` if it and `time` are valid.
pub fn apply_input(
    target: &mut impl InputTarget,
    action: Result<Action, Error>,
    time: JsValue,
) -> Result<(), JsError> {
    target.apply_action(action.map_err(to_js_error)?, Timestamp::read(time).map_err(to_js_error)?);
    Ok(())
}

pub fn apply_button(
    target: &mut impl InputTarget,
    to_action: fn(Button) -> Action,
    button: JsValue,
    time: JsValue,
) -> Result<(), JsError> {
    apply_input(target, read_button(button).map(to_action), time)
}

/// Presses `button` as if it had gone down `held_ms` before `time`, while the game took no input.
///
/// A direction is pressed under a `das` shortened by `held_ms`, so replays and rooms need no
/// action for it. The press is its first shift, so the next is at least `arr` later.
pub fn apply_held_button(
    target: &mut impl InputTarget,
    button: JsValue,
    held_ms: JsValue,
    time: JsValue,
) -> Result<(), JsError> {
    let button = read_button(button).map_err(to_js_error)?;
    let held_ms = Field::new("heldMs", held_ms).integer(0, i32::MAX).map_err(to_js_error)?;
    let time = Timestamp::read(time).map_err(to_js_error)?;
    let handling = target.handling();
    let is_buffered =
        handling.input_buffering == InputBuffering::Hold && button != Button::HardDrop;
    let mut das = handling.das;
    if matches!(button, Button::Left | Button::Right) {
        das = das.min((i32::from(das) - held_ms).max(handling.arr.into()) as u16);
    }
    if button.repeats() || is_buffered {
        let charged = Action::SetHandling(Handling { das, ..handling });
        for action in [charged, Action::Press(button), Action::SetHandling(handling)] {
            target.apply_action(action, time);
        }
    }
    Ok(())
}

pub fn apply_steer(
    target: &mut impl InputTarget,
    column: JsValue,
    time: JsValue,
) -> Result<(), JsError> {
    let column = Field::new("column", column).integer(0, i32::from(WIDTH) - 1);
    apply_input(target, column.map(|column| Action::Steer(column as u8)), time)
}

pub fn apply_handling(target: &mut impl InputTarget, handling: JsValue) -> Result<(), JsError> {
    let handling = read_handling(handling, target.handling()).map_err(to_js_error)?;
    target.apply_action(Action::SetHandling(handling), Default::default());
    Ok(())
}

pub fn advance(target: &mut impl InputTarget, time: JsValue) -> Result<(), JsError> {
    target.advance_to(Timestamp::read(time).map_err(to_js_error)?);
    Ok(())
}

/// Exports `press`, `release`, `tap`, `pressHeld`, `steer`, `setHandling` and `advance` on an
/// [`InputTarget`]. The calling module must import `wasm_bindgen::prelude::*`.
#[macro_export]
macro_rules! export_input_methods {
    ($handle:ident) => {
        $crate::export_input_methods!($handle, press => Press, release => Release,
            /// A press and its release at one instant. For soft drop, exactly one row.
            tap => Tap
        );
    };
    ($handle:ident, $($(#[$doc:meta])* $method:ident => $action:ident),+) => {
        #[wasm_bindgen]
        impl $handle {
            $(
                $(#[$doc])*
                pub fn $method(
                    &mut self,
                    #[wasm_bindgen(unchecked_param_type = "Button")] button: JsValue,
                    #[wasm_bindgen(unchecked_param_type = "number")] time: JsValue,
                ) -> Result<(), JsError> {
                    $crate::handle::apply_button(self, windfall_core::Action::$action, button, time)
                }
            )+

            /// Presses a button that has been down for `heldMs`, as through a countdown.
            #[wasm_bindgen(js_name = pressHeld)]
            pub fn press_held(
                &mut self,
                #[wasm_bindgen(unchecked_param_type = "Button")] button: JsValue,
                #[wasm_bindgen(js_name = heldMs, unchecked_param_type = "number")] held_ms: JsValue,
                #[wasm_bindgen(unchecked_param_type = "number")] time: JsValue,
            ) -> Result<(), JsError> {
                $crate::handle::apply_held_button(self, button, held_ms, time)
            }

            /// Shifts the piece until its center is in `column`, or it is blocked.
            pub fn steer(
                &mut self,
                #[wasm_bindgen(unchecked_param_type = "number")] column: JsValue,
                #[wasm_bindgen(unchecked_param_type = "number")] time: JsValue,
            ) -> Result<(), JsError> {
                $crate::handle::apply_steer(self, column, time)
            }

            /// Changes the given settings from now on, and keeps the others.
            #[wasm_bindgen(js_name = setHandling)]
            pub fn set_handling(
                &mut self,
                #[wasm_bindgen(unchecked_param_type = "Partial<Handling>")] handling: JsValue,
            ) -> Result<(), JsError> {
                $crate::handle::apply_handling(self, handling)
            }

            pub fn advance(
                &mut self,
                #[wasm_bindgen(unchecked_param_type = "number")] time: JsValue,
            ) -> Result<(), JsError> {
                $crate::handle::advance(self, time)
            }
        }
    };
}

/// Exports `state`, `events` and `paint` on a [`BoardSource`].
/// The calling module must import `wasm_bindgen::prelude::*`.
#[macro_export]
macro_rules! export_board_methods {
    ($handle:ident) => {
        #[wasm_bindgen]
        impl $handle {
            #[wasm_bindgen(unchecked_return_type = "State")]
            pub fn state(&self) -> JsValue {
                $crate::to_js(&$crate::handle::BoardSource::engine(self).state())
            }

            /// The events since the last call.
            #[wasm_bindgen(unchecked_return_type = "GameEvent[]")]
            pub fn events(&mut self) -> JsValue {
                $crate::to_js(&$crate::handle::BoardSource::take_events(self))
            }

            /// @internal
            pub fn paint(&mut self, frame: &js_sys::Uint32Array) {
                use $crate::handle::BoardSource;
                let cues = self.take_cues();
                $crate::frame::paint(self.engine(), cues, self.next_paint_time(), frame);
            }
        }
    };
}
