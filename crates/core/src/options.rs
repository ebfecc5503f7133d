//! The initial conditions of a game. [`crate::Engine::new`] validates them.

use crate::dice::Difficulty;
use crate::error::{check_length, check_range, excerpt};
use crate::fruit::Piece;
use crate::random::hash_seed;
use crate::{Error, ErrorKind, Family, Handling, Mode, Ruleset, TopOut};
use serde::Serialize;

pub(crate) const MAX_START_LEVEL: i32 = 15;
const MAX_SEED_BYTES: usize = 1000;
const MAX_QUEUE_BYTES: usize = 10_000;

/// A mode, and the player's choices within it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Options {
    pub mode: Mode,
    /// Random if absent.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub seed: Option<String>,
    /// The start level, 1 to 15, if the level rises with lines.
    pub level: u8,
    /// Removes the line goal, if the ruleset allows that.
    pub endless: bool,
    /// A daily game's date, as `YYYY-MM-DD`.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub date: Option<String>,
    pub difficulty: Difficulty,
    /// Pieces fall and lock more slowly.
    pub assist: bool,
    pub handling: Handling,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub position: Option<Position>,
    /// The rules of the mode `custom`.
    #[cfg_attr(feature = "typescript", tsify(optional, type = "Partial<Ruleset>"))]
    pub rules: Option<Ruleset>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            seed: None,
            level: 1,
            endless: false,
            date: None,
            difficulty: Difficulty::default(),
            assist: false,
            handling: Handling::default(),
            position: None,
            rules: None,
        }
    }
}

/// A starting board, with its pieces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Position {
    /// Top row first; the last row is `y = 0`.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub board: Vec<String>,
    /// Fruit pieces that are dealt before the bags.
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub queue: String,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub hold: Option<Piece>,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub active: Option<ActiveSetup>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(untagged)]
pub enum ActiveSetup {
    /// `x` and `y` are the minimum coordinates of its cells.
    Fruit {
        piece: Piece,
        rotation: u8,
        x: i8,
        y: i8,
    },
    Dice {
        dice: Vec<DieSetup>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct DieSetup {
    pub x: i8,
    pub y: i8,
    /// `face/sides`, or `*` for a wild die.
    pub die: String,
}

impl Options {
    /// The rules of the mode, or `rules`, with `endless` and `difficulty` applied.
    ///
    /// ```
    /// use windfall_core::Options;
    ///
    /// let endless = Options { endless: true, ..Options::default() };
    /// assert_eq!(endless.ruleset().line_goal, None);
    /// assert!(endless.is_ranked());
    /// assert!(!Options { seed: Some("orchard".into()), ..endless }.is_ranked());
    /// ```
    pub fn ruleset(&self) -> Ruleset {
        let mut ruleset = self.rules.unwrap_or(self.mode.ruleset());
        if self.endless && ruleset.allows_endless {
            ruleset.line_goal = None;
        }
        if ruleset.family == Family::Dice && self.difficulty == Difficulty::Zen {
            ruleset.top_out = TopOut::ClearBoard;
        }
        ruleset
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        check_range("level", self.level.into(), 1, MAX_START_LEVEL)?;
        check_length("seed", self.seed.as_ref().map_or(0, String::len), MAX_SEED_BYTES)?;
        let queue_length = self.position.as_ref().map_or(0, |position| position.queue.len());
        check_length("position.queue", queue_length, MAX_QUEUE_BYTES)?;
        match self.rules {
            Some(_) if !self.mode.is_custom() => {
                return Err(ErrorKind::RulesRequireCustomMode.into());
            }
            Some(rules) => rules.validate()?,
            None => {}
        }
        let date = self.date.as_deref().unwrap_or_default();
        if (self.ruleset().is_daily || self.date.is_some()) && !is_date(date) {
            return Err(ErrorKind::InvalidDate { found: excerpt(date) }.into());
        }
        self.handling.validate()
    }

    /// The seed that `date` or `seed` determines, if either does.
    pub(crate) fn fixed_seed(&self) -> Option<u64> {
        match &self.date {
            Some(date) if self.ruleset().is_daily => Some(hash_seed(&format!("daily {date}"))),
            _ => self.seed.as_deref().map(hash_seed),
        }
    }

    /// Whether a game with these options can set a record in its mode's table.
    pub fn is_ranked(&self) -> bool {
        let ruleset = self.mode.ruleset();
        ruleset.ranked_by.is_some()
            && self.position.is_none()
            && (ruleset.is_daily || self.seed.is_none())
    }
}

fn is_date(text: &str) -> bool {
    let number = |digits: &[u8]| {
        let push =
            |sum, &digit: &u8| digit.is_ascii_digit().then(|| sum * 10 + u32::from(digit - b'0'));
        digits.iter().try_fold(0, push)
    };
    let [year @ .., b'-', m1, m2, b'-', d1, d2] = text.as_bytes() else { return false };
    if year.len() != 4 {
        return false;
    }
    let (Some(year), Some(month), Some(day)) =
        (number(year), number(&[*m1, *m2]), number(&[*d1, *d2]))
    else {
        return false;
    };
    let days = match month {
        2 => 28 + u32::from(year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    (1..=days).contains(&day)
}
