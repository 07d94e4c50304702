//! How the tests, the criteria, lateness and an adjustment come to one mark.

use clearway_core::base::percent::Percent;
use clearway_core::base::text::counted;
use serde::Serialize;

use super::{Outcome, Row};
use crate::exceptions::Decision;
use crate::marking::{Marking, in_hundredths};

/// In points. A row has these only if it has criteria or an adjustment.
#[derive(Clone, Serialize)]
pub struct Parts {
    pub tests: f64,
    /// In the order of the marking's. `None` while it is blank.
    pub criteria: Vec<Option<f64>>,
    pub adjust: Option<f64>,
    /// The mark if every criterion were 0.
    #[serde(skip)]
    pub(crate) without_criteria: f64,
}

/// What the instructor must still give before a row has a mark.
#[derive(Clone, PartialEq)]
pub(crate) enum Awaited {
    Criterion(String),
    DaysLate,
    /// They gave points for work that is not there.
    MarkForNoWork,
}

impl Row {
    /// Turns the percent of the tests into that of the whole mark, and tells the student each step.
    /// While anything is awaited, the percent stays that of the tests.
    pub(crate) fn add_up(&mut self, marking: &Marking, decision: &Decision) {
        if self.result.outcome == Outcome::Missing && decision.gives_points() {
            (self.awaited, self.result.is_incomplete) = (vec![Awaited::MarkForNoWork], true);
        }
        let Some(percent) = self.result.percent else { return };
        let penalty = if self.who.late { marking.penalty(self.days_late) } else { Some(0.0) };
        let criteria: Vec<Option<f64>> =
            (0..marking.criteria.len()).map(|index| decision.points_for(index)).collect();
        let blanks = marking.criteria.iter().zip(&criteria).filter(|(_, points)| points.is_none());
        self.awaited =
            blanks.map(|(criterion, _)| Awaited::Criterion(criterion.name.clone())).collect();
        self.awaited.extend(penalty.is_none().then_some(Awaited::DaysLate));
        self.result.is_incomplete |= !self.awaited.is_empty();
        let (penalty, has_parts) =
            (penalty.unwrap_or(0.0), !criteria.is_empty() || decision.adjust.is_some());
        if !has_parts && penalty == 0.0 {
            return;
        }

        let tests = percent.of(marking.points_for_tests());
        let mark_for = |earned: f64| {
            let mark = earned * (100.0 - penalty) / 100.0 + decision.adjust.unwrap_or(0.0);
            mark.clamp(0.0, marking.points())
        };
        let mark = mark_for(criteria.iter().flatten().fold(tests, |sum, points| sum + points));
        let parts = Parts {
            tests: in_hundredths(tests),
            criteria: criteria.into_iter().map(|points| points.map(in_hundredths)).collect(),
            adjust: decision.adjust.map(in_hundredths),
            without_criteria: in_hundredths(mark_for(tests)),
        };
        let mut steps = parts.steps(marking, percent, penalty, self.days_late);
        if self.awaited.is_empty() {
            self.result.percent = Some(Percent::new(100.0 * mark / marking.points()));
            steps += &format!(": {} of {}", in_hundredths(mark), marking.points());
        }
        self.result.feedback.asides.push(steps);
        self.parts = has_parts.then(|| Box::new(parts));
    }
}

impl Parts {
    /// Such as `tests 12 of 15 (80%), style 4 of 5, less 20% for 2 days late, adjusted by -2`.
    fn steps(&self, marking: &Marking, tests: Percent, penalty: f64, days: Option<u32>) -> String {
        let mut steps =
            vec![format!("tests {} of {} ({tests}%)", self.tests, marking.points_for_tests())];
        steps.extend(marking.criteria.iter().zip(&self.criteria).map(|(criterion, points)| {
            match points {
                Some(points) => format!("{} {points} of {}", criterion.name, criterion.points),
                None => format!("{} not marked yet", criterion.name),
            }
        }));
        if penalty > 0.0 {
            let how_late =
                days.map_or("lateness".to_owned(), |days| counted(days, "day") + " late");
            steps.push(format!("less {penalty}% for {how_late}"));
        }
        steps.extend(self.adjust.map(|points| format!("adjusted by {points:+}")));
        steps.join(", ")
    }
}
