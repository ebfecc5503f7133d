use crate::Time;
use crate::named::named;

/// The fall step shortens each time this many dice have cleared.
pub const DICE_PER_LEVEL: u32 = 30;
const MIN_STEP: Time = 80;

named! {
    #[derive(Default)]
    Difficulty {
        Easy = "easy",
        #[default]
        Medium = "medium",
        Hard = "hard",
        Expert = "expert",
        Zen = "zen",
    }
}

/// One row of the difficulty table.
#[derive(Clone, Copy, Debug)]
pub struct DifficultySettings {
    pub step: Time,
    pub sides: &'static [u8],
    pub max_dice: usize,
    pub wild_percent: u32,
    pub score_percent: u32,
}

impl Difficulty {
    pub fn settings(self) -> DifficultySettings {
        let (step, sides, max_dice, wild_percent, score_percent): (_, &[u8], _, _, _) = match self {
            Self::Easy => (1000, &[4, 6], 3, 0, 100),
            Self::Medium => (800, &[4, 6, 8, 10], 4, 2, 110),
            Self::Hard => (600, &[6, 8, 10, 12], 5, 5, 125),
            Self::Expert => (400, &[6, 8, 10, 12, 20], 5, 10, 150),
            Self::Zen => (1200, &[4, 6, 8], 4, 5, 90),
        };
        DifficultySettings { step, sides, max_dice, wild_percent, score_percent }
    }

    pub fn level(self, dice_cleared: u32) -> u32 {
        if self == Self::Zen { 1 } else { 1 + dice_cleared / DICE_PER_LEVEL }
    }

    /// Milliseconds per row at `level`.
    ///
    /// ```
    /// use windfall_core::dice::Difficulty;
    ///
    /// assert_eq!([1, 2, 3].map(|level| Difficulty::Easy.step(level)), [1000, 950, 902]);
    /// ```
    pub fn step(self, level: u32) -> Time {
        let mut step = self.settings().step;
        for _ in 1..level {
            step = (step * 95 / 100).max(MIN_STEP);
            if step == MIN_STEP {
                break;
            }
        }
        step
    }
}
