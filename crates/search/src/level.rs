//! Difficulty levels: search settings and input timing.

use serde::{Deserialize, Serialize};
use windfall_core::{Named, PREVIEWS, Time};

/// Weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Seedling,
    Sprout,
    Picker,
    Grower,
    Storm,
}

impl Named for Level {
    const ALL: &'static [Self] =
        &[Self::Seedling, Self::Sprout, Self::Picker, Self::Grower, Self::Storm];
    const NAMES: &'static [&'static str] = &["seedling", "sprout", "picker", "grower", "storm"];

    fn index(self) -> usize {
        self as usize
    }
}

/// The settings of a [`crate::Thinker`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    /// The search depth in pieces, including the active one.
    pub depth: usize,
    /// The beam width. A search evaluates about `50 * width * depth` positions.
    pub width: usize,
    pub holds: bool,
    /// Uses 180-degree rotations.
    pub half_turns: bool,
    pub soft_drops: bool,
    /// Gravity faster than this, in milliseconds a row, is treated as instant.
    pub instant_gravity_threshold: Time,
    /// The maximum random error in a move's value, in tenths of a row.
    pub evaluation_noise: u32,
    /// How many pieces in a thousand are dropped one column off.
    pub misdrops_per_thousand: u32,
}

impl Skill {
    /// Full depth and every move, with no noise and no misdrops.
    pub const fn without_mistakes(width: usize) -> Self {
        Self {
            depth: PREVIEWS + 1,
            width,
            holds: true,
            half_turns: true,
            soft_drops: true,
            instant_gravity_threshold: 1,
            evaluation_noise: 0,
            misdrops_per_thousand: 0,
        }
    }
}

/// The delays between the key presses of `Hands`, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputTiming {
    /// From a piece's spawn to its first key.
    pub reaction: Time,
    /// From one key to the next.
    pub key_interval: Time,
    /// Between the repeats of a held key.
    pub repeat_interval: Time,
}

impl Level {
    pub const fn timing(self) -> InputTiming {
        let (reaction, key_interval, repeat_interval) = match self {
            Self::Seedling => (1000, 320, 140),
            Self::Sprout => (700, 220, 70),
            Self::Picker => (420, 150, 30),
            Self::Grower => (250, 90, 12),
            Self::Storm => (90, 30, 2),
        };
        InputTiming { reaction, key_interval, repeat_interval }
    }

    pub fn skill(self) -> Skill {
        let (depth, width, evaluation_noise, misdrops_per_thousand) = match self {
            Self::Seedling => (1, 1, 35, 70),
            Self::Sprout => (1, 1, 22, 25),
            Self::Picker => (2, 3, 14, 10),
            Self::Grower => (3, 10, 5, 0),
            Self::Storm => (PREVIEWS + 1, 100, 0, 0),
        };
        let InputTiming { reaction, key_interval, .. } = self.timing();
        Skill {
            depth,
            width,
            holds: self > Self::Seedling,
            half_turns: self > Self::Picker,
            soft_drops: self > Self::Seedling,
            // Four keys must fit in a fall of ten rows.
            instant_gravity_threshold: (reaction + 4 * key_interval) / 10,
            evaluation_noise,
            misdrops_per_thousand,
        }
    }
}
