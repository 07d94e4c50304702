//! A check: some cases that are aimed at one rule, and the part of the result that it looks at.

use std::ops::RangeInclusive;

use clearway_core::base::random::Random;
use serde::Serialize;

use super::examine::{Answer, Answers};

/// Checks that stand under one heading.
pub struct Group<Case: 'static, Rules: 'static> {
    pub(crate) name: &'static str,
    pub(crate) checks: &'static [CheckRecipe<Case, Rules>],
}

/// How a check is made for any seed and any rules.
pub struct CheckRecipe<Case, Rules> {
    pub(crate) name: &'static str,
    /// An exercise's weights add up to 100.
    pub(crate) weight: u8,
    pub(crate) part: Part,
    /// Gives cases with different answers, so that a program without the rule cannot pass by luck.
    /// The most telling come first, since students are given cases like the first one or two.
    pub(crate) draw: fn(&mut Draw<Rules>) -> Vec<Case>,
}

pub(crate) const fn check<Case, Rules>(
    name: &'static str,
    weight: u8,
    part: Part,
    draw: fn(&mut Draw<Rules>) -> Vec<Case>,
) -> CheckRecipe<Case, Rules> {
    CheckRecipe { name, weight, part, draw }
}

/// What a check looks at. The kit's `check.py` reads this as JSON, and compares in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    Outcome,
    /// The outcome, and whether the score is the 1 of a script with lines to spare.
    Verdict,
    /// Each of these figures of the answer.
    Figures(&'static [usize]),
    /// Either of two figures that show the same thing, so that a slip in one costs nothing here.
    EitherFigure([usize; 2]),
    /// The whole answer.
    Result,
    /// The transcript's headings, and its lines of the script.
    Steps,
    /// The transcript's rows of the field.
    Drawings,
    /// The outcome of each sequence of the script.
    Sequences,
}

impl Part {
    /// Whether `got` is right in this part. `None` if it does not have the part.
    pub(crate) fn is_right(self, got: &Answer, expected: &Answer) -> Option<bool> {
        let outcome = || Some(got.outcome? == expected.outcome?);
        let figure = |index: usize| Some(got.figures[index]? == expected.figures[index]?);
        let has_lines_left = |answer: &Answer| answer.figures[0] == Some(1);
        match self {
            Self::Outcome => outcome(),
            Self::Verdict => Some(outcome()? && has_lines_left(got) == has_lines_left(expected)),
            Self::Figures(all) => {
                all.iter().try_fold(true, |so_far, &index| Some(figure(index)? && so_far))
            }
            Self::EitherFigure(both) => both.into_iter().filter_map(figure).max(),
            Self::Result => (got == expected).then_some(true),
            Self::Steps | Self::Drawings | Self::Sequences => None,
        }
    }

    pub fn is_of_the_transcript(self) -> bool {
        matches!(self, Self::Steps | Self::Drawings)
    }

    /// To follow "it looks at".
    pub fn describe(self, answers: &Answers) -> String {
        match self {
            Self::Outcome => "the outcome".to_owned(),
            Self::Verdict => "the outcome, and whether the score is 1".to_owned(),
            Self::Figures(all) => {
                let mut labels = Vec::from_iter(all.iter().map(|&it| answers.figures[it].label));
                labels.dedup();
                format!("the {}", labels.join(" and the "))
            }
            Self::EitherFigure([one, other]) => {
                format!(
                    "the {} or the {}",
                    answers.figures[one].label, answers.figures[other].label
                )
            }
            Self::Result => "the whole result".to_owned(),
            Self::Steps => "each step's heading and line of the script".to_owned(),
            Self::Drawings => "the drawings of the field".to_owned(),
            Self::Sequences => "each sequence's outcome".to_owned(),
        }
    }
}

/// What cases are drawn from: a stream of random numbers, and the rules that they must suit.
pub struct Draw<'a, Rules> {
    pub(crate) random: Random,
    pub(crate) rules: &'a Rules,
}

impl<Rules> Draw<'_, Rules> {
    pub(crate) fn between(&mut self, range: RangeInclusive<i64>) -> i64 {
        between(&mut self.random, range)
    }

    pub(crate) fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len())]
    }

    /// Another stream, for a case that is built in several steps.
    pub(crate) fn fork(&mut self) -> Self {
        Self { random: Random::new(self.random.bits()), rules: self.rules }
    }
}

pub(crate) fn between(random: &mut Random, range: RangeInclusive<i64>) -> i64 {
    range.start() + random.below((range.end() - range.start() + 1) as usize) as i64
}

/// `other` must be in the range.
pub(crate) fn between_but_not(random: &mut Random, range: RangeInclusive<i64>, other: i64) -> i64 {
    let value = between(random, *range.start()..=range.end() - 1);
    value + i64::from(value >= other)
}
