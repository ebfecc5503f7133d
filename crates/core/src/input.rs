use crate::named::named;
use crate::{Handling, Time};
use serde::{Deserialize, Serialize};

named! {
    /// A logical game button, independent of the input device.
    Button {
        Left = "left",
        Right = "right",
        SoftDrop = "softDrop",
        HardDrop = "hardDrop",
        RotateCw = "rotateCw",
        RotateCcw = "rotateCcw",
        Rotate180 = "rotate180",
        Hold = "hold",
    }
}

impl Button {
    /// Whether the button keeps acting until it is released.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Left | Self::Right | Self::SoftDrop)
    }

    pub fn rotation(self) -> Option<Rotation> {
        match self {
            Self::RotateCw => Some(Rotation::Cw),
            Self::RotateCcw => Some(Rotation::Ccw),
            Self::Rotate180 => Some(Rotation::Half),
            _ => None,
        }
    }
}

/// The discriminant is the number of clockwise quarter turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    Cw = 1,
    Half = 2,
    Ccw = 3,
}

/// An external event that can change a game.
///
/// ```
/// use windfall_core::{Action, Button, Engine, Options};
///
/// let mut engine = Engine::new(&Options::default(), 1)?;
/// assert!(engine.apply(Action::Press(Button::Left), 0));
/// assert!(!engine.apply(Action::Press(Button::Left), 10), "it is already held");
/// # Ok::<(), windfall_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    Press(Button),
    Release(Button),
    /// A press and its release at one instant. For soft drop, exactly one row.
    Tap(Button),
    /// Shifts the piece until its center is in this column, or it is blocked.
    Steer(u8),
    /// This many garbage rows from an opponent. Ignored if the ruleset has no garbage.
    Garbage(u8),
    SetHandling(Handling),
}

/// An action with its game time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input {
    pub time: Time,
    pub action: Action,
}
