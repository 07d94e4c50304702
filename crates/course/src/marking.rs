//! The instructor's marking options.

use std::ops::RangeInclusive;

use clearway_core::base::percent::Percent;
use clearway_core::base::source::Diagnostic;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// Each is `None` where it was not asked for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Marking {
    /// The assignment's name in reports.
    pub assignment: Option<String>,
    pub points: Option<f64>,
    pub pass_mark: Option<f64>,
    pub several: Option<Several>,
    pub late_penalty: Option<f64>,
    pub partial_credit: Option<f64>,
    pub missing_mark: Option<f64>,
}

/// Which of a student's different valid scripts counts.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Several {
    Ask,
    Latest,
    Best,
}

impl Marking {
    pub const POINTS: RangeInclusive<f64> = 0.01..=1e6;
    pub const PERCENTS: RangeInclusive<f64> = 0.0..=100.0;
    pub const MARKS: RangeInclusive<f64> = 0.0..=1e6;

    /// These options, and `others` where these have none.
    pub fn or(self, others: Self) -> Self {
        Self {
            assignment: self.assignment.or(others.assignment),
            points: self.points.or(others.points),
            pass_mark: self.pass_mark.or(others.pass_mark),
            several: self.several.or(others.several),
            late_penalty: self.late_penalty.or(others.late_penalty),
            partial_credit: self.partial_credit.or(others.partial_credit),
            missing_mark: self.missing_mark.or(others.missing_mark),
        }
    }

    /// The names of those that were asked for.
    pub fn given(&self) -> Vec<&'static str> {
        let options = [
            ("assignment", self.assignment.is_some()),
            ("points", self.points.is_some()),
            ("pass-mark", self.pass_mark.is_some()),
            ("several", self.several.is_some()),
            ("late-penalty", self.late_penalty.is_some()),
            ("partial-credit", self.partial_credit.is_some()),
            ("missing-mark", self.missing_mark.is_some()),
        ];
        options.into_iter().filter_map(|(name, is_given)| is_given.then_some(name)).collect()
    }

    /// The first option that is out of its range: its name, and the range.
    pub fn out_of_range(&self) -> Option<(&'static str, RangeInclusive<f64>)> {
        let options = [
            ("points", self.points, Self::POINTS),
            ("pass-mark", self.pass_mark, Self::PERCENTS),
            ("late-penalty", self.late_penalty, Self::PERCENTS),
            ("partial-credit", self.partial_credit, Self::PERCENTS),
            ("missing-mark", self.missing_mark, 0.0..=self.points()),
        ];
        let is_wrong = |(_, value, range): &(_, Option<f64>, RangeInclusive<f64>)| {
            value.is_some_and(|value| !range.contains(&value))
        };
        options.into_iter().find(is_wrong).map(|(name, _, range)| (name, range))
    }

    /// Refuses options that are each in range, but do not go together.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let Some((name, range)) = self.out_of_range() else { return Ok(()) };
        Err(Diagnostic::error(format!(
            "`{name}` must be from {} to {}",
            range.start(),
            range.end()
        )))
    }

    /// What full marks are worth.
    pub fn points(&self) -> f64 {
        self.points.unwrap_or(100.0)
    }

    pub(crate) fn after_lateness(&self, percent: Percent, is_late: bool) -> Percent {
        match self.late_penalty {
            Some(penalty) if is_late => {
                Percent::rounded(percent.number() * (100.0 - penalty) / 100.0)
            }
            _ => percent,
        }
    }

    pub fn several(&self) -> Several {
        self.several.unwrap_or(Several::Ask)
    }

    /// The options that change marks, in words.
    pub(super) fn in_words(&self, knows_lateness: bool) -> Vec<String> {
        let several = match self.several() {
            Several::Ask => None,
            chosen => Some(format!("the {chosen} of several scripts counts")),
        };
        let options = [
            several,
            self.late_penalty
                .filter(|_| knows_lateness)
                .map(|percent| format!("a late penalty of {percent}%")),
            self.partial_credit.map(|percent| format!("partial credit of up to {percent}%")),
            self.missing_mark.map(|mark| format!("a mark of {mark} for missing work")),
        ];
        options.into_iter().flatten().collect()
    }
}
