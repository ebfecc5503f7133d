//! What the search maximizes.

use crate::evaluation::{ROW, Value};
use serde::{Deserialize, Serialize};
use windfall_core::fruit::{Chains, Clear};
use windfall_core::{AttackTable, RankedBy, Ruleset};

/// The reward for one cleared line.
const LINE_REWARD: Value = 3 * ROW;

/// The reward of a lock. The value network estimates the rest of a position's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Objective {
    /// Garbage rows sent or cancelled.
    Attack(AttackTable),
    /// Lines cleared, as early as possible.
    Lines,
}

impl From<&Ruleset> for Objective {
    /// Without an attack table of their own, rules that rank by score or not at all get Modern's:
    /// it rewards the same spins, back-to-back, combos and perfect clears as the score does.
    fn from(ruleset: &Ruleset) -> Self {
        match (ruleset.attack, ruleset.ranked_by) {
            (AttackTable::None, Some(RankedBy::Time | RankedBy::Lines)) => Self::Lines,
            (AttackTable::None, Some(RankedBy::Score) | None) => Self::Attack(AttackTable::Modern),
            (table, _) => Self::Attack(table),
        }
    }
}

impl Objective {
    /// False if a spin never changes the reward, so that move generation can skip them.
    #[inline(always)]
    pub fn rewards_spins(self) -> bool {
        self == Self::Attack(AttackTable::Modern)
    }

    /// Returns the attack in rows and the reward of `clear`, given the `chains` before it.
    #[inline(always)]
    pub fn evaluate_clear(self, clear: Clear, chains: Chains) -> (u8, Value) {
        match self {
            // Most locks clear nothing, and this spares them a call into core.
            _ if clear.lines == 0 => (0, 0),
            Self::Attack(table) => {
                let rows = table.rows(clear, chains);
                (rows, Value::from(rows) * ROW)
            }
            Self::Lines => (0, Value::from(clear.lines) * LINE_REWARD),
        }
    }
}
