//! The mode table. A mode is a name for a [`Ruleset`].

use crate::named::named;
use crate::{AttackTable, Family, GarbageRule, Leveling, RankedBy, Ruleset, Targeting, TopOut};

/// Each row is a variant, its public name, and the rules that differ from [`Ruleset::DEFAULT`].
macro_rules! modes {
    ($($(#[$meta:meta])* $variant:ident = $name:literal { $($rule:ident: $value:expr,)* })+) => {
        named! {
            /// A named [`Ruleset`].
            #[derive(Default)]
            Mode { $($(#[$meta])* $variant = $name,)+ }
        }

        const RULESETS: &[Ruleset] = &[$(Ruleset { $($rule: $value,)* ..Ruleset::DEFAULT }),+];
    };
}

// Replays store a row's index, so only append rows.
modes! {
    #[default]
    Marathon = "marathon" {
        line_goal: Some(150),
        allows_endless: true,
        leveling: Leveling::Lines,
        clear_delay: 200,
        ranked_by: Some(RankedBy::Score),
    }
    Sprint = "sprint" {
        line_goal: Some(40),
        has_countdown: true,
        ranked_by: Some(RankedBy::Time),
    }
    Ultra = "ultra" {
        time_limit: Some(120_000),
        has_countdown: true,
        ranked_by: Some(RankedBy::Score),
    }
    Daily = "daily" {
        time_limit: Some(120_000),
        is_daily: true,
        has_countdown: true,
        ranked_by: Some(RankedBy::Score),
    }
    Zen = "zen" {
        clear_delay: 200,
        top_out: TopOut::ClearBoard,
        ranked_by: Some(RankedBy::Lines),
    }
    Practice = "practice" {
        has_gravity: false,
        lock_delay: None,
    }
    Dice = "dice" {
        family: Family::Dice,
        ranked_by: Some(RankedBy::Score),
    }
    Classic = "classic" {
        fixed_gravity: Some(500),
        garbage: GarbageRule::Solid,
        attack: AttackTable::Classic,
    }
    Modern = "modern" {
        leveling: Leveling::Time,
        garbage: GarbageRule::Queued,
        attack: AttackTable::Modern,
        targeting: Targeting::RoundRobin,
    }
    /// Plays [`crate::Options::rules`].
    Custom = "custom" {}
}

impl Mode {
    /// The mode's rules with default options. [`crate::Options::ruleset`] applies the options.
    ///
    /// ```
    /// use windfall_core::Mode;
    ///
    /// assert_eq!(Mode::Sprint.ruleset().line_goal, Some(40));
    /// ```
    pub const fn ruleset(self) -> Ruleset {
        RULESETS[self as usize]
    }

    pub(crate) fn is_custom(self) -> bool {
        self == Self::Custom
    }
}
