//! The instructor's marking options.

use std::ops::RangeInclusive;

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
    pub late_penalty_per_day: Option<f64>,
    pub partial_credit: Option<f64>,
    pub missing_mark: Option<f64>,
    /// An assignment's file has these as tables of their own.
    #[serde(skip)]
    pub criteria: Vec<Criterion>,
}

/// A part of the mark that is given by hand, in a column of the exceptions file.
#[derive(Clone, Debug, PartialEq)]
pub struct Criterion {
    pub name: String,
    pub points: f64,
}

/// Which of a student's different attempts counts.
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
            late_penalty_per_day: self.late_penalty_per_day.or(others.late_penalty_per_day),
            criteria: if self.criteria.is_empty() { others.criteria } else { self.criteria },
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
            ("late-penalty-per-day", self.late_penalty_per_day.is_some()),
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
            ("late-penalty-per-day", self.late_penalty_per_day, Self::PERCENTS),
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

    /// What the criteria leave for the tests.
    pub fn points_for_tests(&self) -> f64 {
        in_hundredths(
            self.points() - self.criteria.iter().map(|criterion| criterion.points).sum::<f64>(),
        )
    }

    pub(crate) fn has_late_penalty(&self) -> bool {
        self.late_penalty.or(self.late_penalty_per_day).is_some()
    }

    /// The percent that late work loses. `None` if that depends on the days, and they are not known.
    pub(crate) fn penalty(&self, days_late: Option<u32>) -> Option<f64> {
        let by_the_day = match self.late_penalty_per_day.filter(|&penalty| penalty > 0.0) {
            Some(penalty) => penalty * f64::from(days_late?),
            None => 0.0,
        };
        Some(in_hundredths(self.late_penalty.unwrap_or(0.0) + by_the_day).min(100.0))
    }

    /// The parts of the mark and the late penalties, a sentence for each, for students.
    pub fn terms(&self) -> Vec<String> {
        let by_hand = self
            .criteria
            .iter()
            .map(|criterion| format!("{} for {}", criterion.points, criterion.name));
        let by_hand = by_hand.collect::<Vec<_>>().join(", ");
        let points = match (self.points, self.criteria.is_empty()) {
            (None, true) => None,
            (Some(points), true) => Some(format!("Full marks are {points} points.")),
            (Some(points), false) => Some(format!(
                "Full marks are {points} points: {} for the tests, and, by hand, {by_hand}.",
                self.points_for_tests()
            )),
            // The gradebook will say what full marks are.
            (None, false) => Some(format!(
                "Some points are given by hand: {by_hand}. The rest are for the tests."
            )),
        };
        let several = self.several.filter(|&chosen| chosen != Several::Ask);
        let terms = [
            points,
            several.map(|chosen| format!("If you hand in several attempts, the {chosen} counts.")),
            self.missing_mark.map(|mark| format!("Handing in nothing earns a mark of {mark}.")),
            self.late_penalty.map(|penalty| format!("Late work loses {penalty}% of its mark.")),
            self.late_penalty_per_day.map(|penalty| {
                format!("Late work loses {penalty}% of its mark for each day begun.")
            }),
        ];
        terms.into_iter().flatten().collect()
    }

    pub fn several(&self) -> Several {
        self.several.unwrap_or(Several::Ask)
    }

    /// The options that change marks, in words.
    pub(super) fn in_words(&self, knows_lateness: bool) -> Vec<String> {
        let several = match self.several() {
            Several::Ask => None,
            chosen => Some(format!("the {chosen} of several attempts counts")),
        };
        let options = [
            several,
            self.late_penalty
                .filter(|_| knows_lateness)
                .map(|percent| format!("a late penalty of {percent}%")),
            self.late_penalty_per_day
                .filter(|_| knows_lateness)
                .map(|percent| format!("a late penalty of {percent}% a day")),
            self.partial_credit.map(|percent| format!("partial credit of up to {percent}%")),
            self.missing_mark.map(|mark| format!("a mark of {mark} for missing work")),
        ];
        options.into_iter().flatten().collect()
    }
}

/// Marks have two decimals, as gradebooks do. A half goes up, even if a binary fraction falls just short.
pub fn in_hundredths(number: f64) -> f64 {
    (100.0 * number + 1e-7).round() / 100.0
}
