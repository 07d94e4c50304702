//! An exercise in three parts, for a week each.

use super::examine::{Answers, Text};
use super::recipe::Part;

pub const STAGE_COUNT: usize = 3;

/// The exercise with the rules so far. A finished program is right at every stage.
pub struct Stage<Case, Rules> {
    /// The heading of its checks.
    pub(crate) title: &'static str,
    /// They weigh twice as much as those of all earlier stages together.
    pub(crate) checks: &'static [StageCheck],
    /// Takes out of a drawn case what only a later stage speaks of.
    pub(crate) simplify: fn(&mut Case),
    /// What in a case needs a later stage's rules, if anything does.
    pub(crate) too_early: fn(&Case, &Rules) -> Option<&'static str>,
    pub(crate) answers: Answers,
    /// Cuts the finished program's output down to what this stage asks for.
    pub(crate) asked_text: fn(Text) -> Text,
}

pub(crate) struct StageCheck {
    pub(crate) name: &'static str,
    pub(crate) weight: u8,
    /// The whole exercise's check whose cases it has. `None` for random ones.
    pub(crate) source: Option<&'static str>,
    /// `None` to look at what that check does.
    pub(crate) part: Option<Part>,
}

/// A check of the whole exercise, without the cases that are too early.
pub(crate) const fn usual(name: &'static str, weight: u8) -> StageCheck {
    StageCheck { name, weight, source: Some(name), part: None }
}

pub(crate) const fn random(name: &'static str, weight: u8) -> StageCheck {
    StageCheck { name, weight, source: None, part: None }
}

impl StageCheck {
    pub(crate) const fn called(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub(crate) const fn looking_at(self, part: Part) -> Self {
        Self { part: Some(part), ..self }
    }
}
