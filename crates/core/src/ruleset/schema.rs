//! The one list of a [`Ruleset`]'s fields, which validation, parsing and replays iterate over.

use super::Ruleset;
use crate::error::check_range;
use crate::{Error, MAX_TIME, Named};

const MAX_LINE_GOAL: u32 = 1_000_000;
const MAX_DELAY: u32 = 60_000;

pub enum RuleType {
    Boolean,
    Integer,
    Name(&'static [&'static str]),
}

/// A field's value, as an integer code. In an `Option`, `None` is 0 and the other codes are 1 more.
pub trait RuleValue {
    fn rule_type(&self) -> RuleType;
    fn code(&self) -> u32;
    /// Returns `None` if no value has that code.
    fn set_code(&mut self, code: u32) -> Option<()>;

    fn is_nullable(&self) -> bool {
        false
    }
}

impl RuleValue for bool {
    fn rule_type(&self) -> RuleType {
        RuleType::Boolean
    }

    fn code(&self) -> u32 {
        (*self).into()
    }

    fn set_code(&mut self, code: u32) -> Option<()> {
        (code <= 1).then(|| *self = code == 1)
    }
}

impl RuleValue for u32 {
    fn rule_type(&self) -> RuleType {
        RuleType::Integer
    }

    fn code(&self) -> u32 {
        *self
    }

    fn set_code(&mut self, code: u32) -> Option<()> {
        *self = code;
        Some(())
    }
}

impl<T: Named> RuleValue for T {
    fn rule_type(&self) -> RuleType {
        RuleType::Name(T::NAMES)
    }

    fn code(&self) -> u32 {
        self.index() as u32
    }

    fn set_code(&mut self, code: u32) -> Option<()> {
        T::ALL.get(code as usize).map(|&value| *self = value)
    }
}

impl<T: RuleValue + Default> RuleValue for Option<T> {
    fn rule_type(&self) -> RuleType {
        T::default().rule_type()
    }

    fn code(&self) -> u32 {
        self.as_ref().map_or(0, |value| value.code().saturating_add(1))
    }

    fn set_code(&mut self, code: u32) -> Option<()> {
        *self = None;
        code.checked_sub(1).map_or(Some(()), |code| self.insert(T::default()).set_code(code))
    }

    fn is_nullable(&self) -> bool {
        true
    }
}

/// One field of a ruleset.
pub struct Rule<'a> {
    pub name: &'static str,
    pub value: &'a mut dyn RuleValue,
    pub is_fruit_only: bool,
    /// The inclusive range of an integer.
    pub range: (i32, i32),
}

impl<'a> Rule<'a> {
    fn new(name: &'static str, value: &'a mut dyn RuleValue) -> Self {
        Self { name, value, is_fruit_only: false, range: (0, i32::MAX) }
    }

    fn fruit_only(name: &'static str, value: &'a mut dyn RuleValue) -> Self {
        Self { is_fruit_only: true, ..Self::new(name, value) }
    }

    fn with_range(self, min: u32, max: u32) -> Self {
        Self { range: (min as i32, max as i32), ..self }
    }

    pub fn code(&self) -> u32 {
        self.value.code()
    }

    pub fn path(&self) -> String {
        String::from("rules.") + self.name
    }

    pub fn check_range(&self) -> Result<(), Error> {
        let (min, max) = self.range;
        match self.code().checked_sub(self.value.is_nullable().into()) {
            Some(value) if !(min..=max).contains(&(value as i32)) => {
                check_range(&self.path(), value as i32, min, max)
            }
            _ => Ok(()),
        }
    }
}

impl Ruleset {
    /// Replays store a rule's index in this list, so only append to it.
    #[inline(never)]
    pub(crate) fn rules_mut(&mut self) -> [Rule<'_>; 18] {
        [
            Rule::new("family", &mut self.family),
            Rule::fruit_only("lineGoal", &mut self.line_goal).with_range(1, MAX_LINE_GOAL),
            Rule::fruit_only("allowsEndless", &mut self.allows_endless),
            Rule::new("timeLimit", &mut self.time_limit).with_range(1, MAX_TIME),
            Rule::fruit_only("hasGravity", &mut self.has_gravity),
            Rule::fruit_only("fixedGravity", &mut self.fixed_gravity).with_range(0, MAX_DELAY),
            Rule::fruit_only("leveling", &mut self.leveling),
            // At 0, instant gravity would lock pieces without end in one millisecond.
            Rule::fruit_only("lockDelay", &mut self.lock_delay).with_range(1, MAX_DELAY),
            Rule::fruit_only("clearDelay", &mut self.clear_delay).with_range(0, MAX_DELAY),
            Rule::fruit_only("garbage", &mut self.garbage),
            Rule::fruit_only("attack", &mut self.attack),
            Rule::fruit_only("targeting", &mut self.targeting),
            Rule::fruit_only("rotationSystem", &mut self.rotation_system),
            Rule::fruit_only("spinRule", &mut self.spin_rule),
            Rule::new("topOut", &mut self.top_out),
            Rule::new("isDaily", &mut self.is_daily),
            Rule::new("hasCountdown", &mut self.has_countdown),
            Rule::new("rankedBy", &mut self.ranked_by),
        ]
    }
}
