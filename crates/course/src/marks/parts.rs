//! How the tests, the criteria, lateness and an adjustment come to one mark.

use clearway_core::base::percent::Percent;
use serde::Serialize;

use super::Row;
use crate::exceptions::Decision;
use crate::marking::{Marking, in_hundredths};

/// In points. A row has these only if its mark is more than a share of the points.
#[derive(Clone, Serialize)]
pub struct Parts {
    pub tests: f64,
    /// In the order of the marking's. `None` while it is blank.
    pub criteria: Vec<Option<f64>>,
    pub adjust: Option<f64>,
    #[serde(skip)]
    pub(crate) total: f64,
}

/// What the instructor must still give before a row has a mark.
#[derive(Clone, PartialEq)]
pub(crate) enum Awaited {
    Criterion(String),
    DaysLate,
}

impl Row {
    /// Turns the percent of the tests into that of the whole mark. While anything is awaited, the
    /// percent stays that of the tests.
    pub(crate) fn add_up(&mut self, marking: &Marking, decision: &Decision) {
        let Some(percent) = self.percent else { return };
        let penalty = if self.who.late { marking.penalty(self.days_late) } else { Some(0.0) };
        let criteria: Vec<Option<f64>> =
            (0..marking.criteria.len()).map(|index| decision.points_for(index)).collect();
        let blanks = marking.criteria.iter().zip(&criteria).filter(|(_, points)| points.is_none());
        self.awaited =
            blanks.map(|(criterion, _)| Awaited::Criterion(criterion.name.clone())).collect();
        self.awaited.extend(penalty.is_none().then_some(Awaited::DaysLate));
        self.is_incomplete |= !self.awaited.is_empty();

        let kept = (100.0 - penalty.unwrap_or(0.0)) / 100.0;
        if criteria.is_empty() && decision.adjust.is_none() {
            self.percent = Some(Percent::rounded(percent.number() * kept));
            return;
        }
        let tests = percent.of_points(marking.points_for_tests());
        let earned = criteria.iter().flatten().fold(tests, |sum, points| sum + points);
        let total = in_hundredths(earned * kept + decision.adjust.unwrap_or(0.0))
            .clamp(0.0, marking.points());
        if self.awaited.is_empty() {
            self.percent = Some(Percent::rounded(100.0 * total / marking.points()));
        }
        let parts = Parts { tests, criteria, adjust: decision.adjust, total };
        self.feedback.asides.push(parts.in_words(marking, percent, penalty));
        self.parts = Some(Box::new(parts));
    }
}

impl Parts {
    /// Such as `tests 12 of 15 (80%), style 4 of 5, less 10% for lateness, adjusted by -2`.
    fn in_words(&self, marking: &Marking, percent: Percent, penalty: Option<f64>) -> String {
        let mut words =
            vec![format!("tests {} of {} ({percent}%)", self.tests, marking.points_for_tests())];
        words.extend(marking.criteria.iter().zip(&self.criteria).map(|(criterion, points)| {
            match points {
                Some(points) => format!("{} {points} of {}", criterion.name, criterion.points),
                None => format!("{} not marked yet", criterion.name),
            }
        }));
        words.extend(
            penalty
                .filter(|&penalty| penalty > 0.0)
                .map(|penalty| format!("less {penalty}% for lateness")),
        );
        words.extend(self.adjust.map(|points| format!("adjusted by {points:+}")));
        words.join(", ")
    }
}
