//! The rules of a game, as data.

pub(crate) mod schema;

use crate::fruit::LOCK_DELAY;
use crate::named::named;
use crate::{
    AttackTable, EndReason, Error, ErrorKind, GarbageRule, RotationSystem, SpinRule, Time,
};
use serde::{Deserialize, Serialize};

named! {
    /// The kind of pieces and clears.
    Family {
        Fruit = "fruit",
        Dice = "dice",
    }
}

named! {
    /// How the level rises in Fruit. The level sets the gravity and multiplies the score.
    Leveling {
        /// Always level 1.
        None = "none",
        /// [`crate::Options::level`], plus 1 for every 10 lines.
        Lines = "lines",
        /// Level 1, plus 1 for every 30 seconds.
        Time = "time",
    }
}

named! {
    /// Which opponents receive an attack.
    Targeting {
        All = "all",
        /// The remaining opponents in turn, one for each attack.
        RoundRobin = "roundRobin",
    }
}

named! {
    /// What a top-out does.
    TopOut {
        EndGame = "endGame",
        ClearBoard = "clearBoard",
    }
}

named! {
    /// The measure by which results are compared.
    #[derive(Default)]
    RankedBy {
        #[default]
        Score = "score",
        /// The shortest time to reach the goal.
        Time = "time",
        Lines = "lines",
    }
}

impl RankedBy {
    /// The measure of a result, signed so that a greater value ranks higher.
    pub fn select_value(self, score: i64, lines: u32, time: Time) -> i64 {
        match self {
            Self::Score => score,
            Self::Time => -i64::from(time),
            Self::Lines => lines.into(),
        }
    }
}

/// Everything that distinguishes one mode from another. [`crate::Engine::new`] validates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Ruleset {
    pub family: Family,
    /// The line count that wins the game.
    pub line_goal: Option<u32>,
    /// Whether the `endless` option removes `line_goal`.
    pub allows_endless: bool,
    /// The game time at which the game ends.
    pub time_limit: Option<Time>,
    /// If false, only a soft drop moves the piece down.
    pub has_gravity: bool,
    /// Milliseconds per row, in place of the level's; 0 is instant.
    pub fixed_gravity: Option<Time>,
    pub leveling: Leveling,
    /// Milliseconds on the ground until a piece locks. With none, only a hard drop locks.
    pub lock_delay: Option<Time>,
    /// Milliseconds between a line clear and the next spawn.
    pub clear_delay: Time,
    pub garbage: GarbageRule,
    pub attack: AttackTable,
    pub targeting: Targeting,
    pub rotation_system: RotationSystem,
    pub spin_rule: SpinRule,
    pub top_out: TopOut,
    /// Whether the `date` option seeds the game.
    pub is_daily: bool,
    /// Whether a frontend shows a countdown before time 0.
    pub has_countdown: bool,
    pub ranked_by: Option<RankedBy>,
}

impl Default for Ruleset {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Start from [`Ruleset::DEFAULT`] or a mode's ruleset, and play the result as the mode `custom`.
///
/// ```
/// use windfall_core::{EndReason, Engine, Mode, Options, Ruleset};
///
/// let rules = Ruleset { time_limit: Some(10_000), ..Ruleset::DEFAULT };
/// let options = Options { mode: Mode::Custom, rules: Some(rules), ..Options::default() };
/// let mut engine = Engine::new(&options, 1)?;
/// engine.advance(60_000);
/// assert_eq!((engine.time(), engine.end_reason()), (10_000, Some(EndReason::TimeUp)));
/// # Ok::<(), windfall_core::Error>(())
/// ```
impl Ruleset {
    /// Fruit at level 1 until top-out. Replays store differences from this, so it never changes.
    pub const DEFAULT: Self = Self {
        family: Family::Fruit,
        line_goal: None,
        allows_endless: false,
        time_limit: None,
        has_gravity: true,
        fixed_gravity: None,
        leveling: Leveling::None,
        lock_delay: Some(LOCK_DELAY),
        clear_delay: 0,
        garbage: GarbageRule::None,
        attack: AttackTable::None,
        targeting: Targeting::All,
        rotation_system: RotationSystem::Srs,
        spin_rule: SpinRule::TSpin,
        top_out: TopOut::EndGame,
        is_daily: false,
        has_countdown: false,
        ranked_by: None,
    };

    /// Checks each rule's range, and that the rules can be combined.
    pub fn validate(mut self) -> Result<(), Error> {
        let mut defaults = Self::DEFAULT;
        let family = self.family;
        for (rule, default) in self.rules_mut().iter().zip(&defaults.rules_mut()) {
            rule.check_range()?;
            if family == Family::Dice && rule.is_fruit_only && rule.code() != default.code() {
                return Err(ErrorKind::WrongFamily { field: rule.path(), family }.into());
            }
        }
        let (rule, other_rule) = if self.garbage == GarbageRule::Solid && self.clear_delay > 0 {
            ("garbage", "clearDelay")
        } else if self.is_versus() && self.top_out == TopOut::ClearBoard {
            ("garbage", "topOut")
        } else if self.ranked_by == Some(RankedBy::Time) && self.line_goal.is_none() {
            ("rankedBy", "lineGoal")
        } else {
            return Ok(());
        };
        Err(ErrorKind::ConflictingRules { rule, other_rule }.into())
    }

    /// Whether the board receives garbage from opponents.
    pub fn is_versus(&self) -> bool {
        self.garbage != GarbageRule::None
    }

    /// Whether a game that ends for `reason` is won. A goal is only ever won by reaching it.
    pub fn is_won_by(&self, reason: EndReason) -> bool {
        let has_goal = self.line_goal.is_some();
        match reason {
            EndReason::GoalReached => true,
            EndReason::LastStanding => self.is_versus(),
            EndReason::TimeUp => !has_goal && !self.is_versus(),
            EndReason::Limit => !has_goal && !self.is_versus() && self.time_limit.is_none(),
            EndReason::OutOfPieces | EndReason::ToppedOut | EndReason::Quit => false,
        }
    }
}
