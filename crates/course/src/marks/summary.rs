//! The figures and sentences that several reports give.

use std::collections::BTreeMap;

use clearway_core::base::percent::Percent;
use clearway_core::base::text::{counted, listed, printable_lines};

use super::basis::{Basis, Best, PuzzleHeading};
use super::class::Class;
use super::{Outcome, Row};

pub(crate) struct Averages {
    pub mean: Percent,
    pub(crate) median: Percent,
}

impl Class {
    /// All that a student is told.
    pub(crate) fn details(&self, row: &Row) -> String {
        let mut lines =
            [vec![row.result.summary(self.value_name)], row.result.feedback_lines()].concat();
        if let Some(breakdown) = &row.result.breakdown {
            lines.splice(1..1, breakdown.sum.clone());
            let evidence = breakdown.evidence.trim_end();
            lines.extend((!evidence.is_empty()).then(|| format!("\n{evidence}")));
        }
        printable_lines(&lines.join("\n"))
    }

    pub(crate) fn passes(&self, percent: Option<Percent>) -> bool {
        percent.is_some_and(|it| {
            it > Percent::ZERO && it.shown() >= self.marking.pass_mark.unwrap_or(0.0)
        })
    }

    /// What the percents are measured against.
    pub(crate) fn full_marks(&self) -> String {
        let name = self.value_name;
        match &self.basis {
            Basis::Field(Best::Proven(value)) => {
                format!("Full marks: {name} {value}, proven the best.")
            }
            Basis::Field(Best::Reference(value)) => {
                format!("Full marks: {name} {value}, as the reference script has.")
            }
            Basis::Field(Best::Provisional { value, bound }) => {
                format!(
                    "The percents are provisional: {name} {value} is the best found, and the bound is {bound}."
                )
            }
            Basis::Checks => "Full marks need every check to pass.".to_owned(),
            Basis::Puzzles(puzzles) => {
                let describe = |PuzzleHeading {
                                    name: puzzle,
                                    weight,
                                    lowest_best,
                                    highest_best,
                                    ..
                                }: &PuzzleHeading| {
                    let up_to = if lowest_best == highest_best {
                        String::new()
                    } else {
                        format!(" to {highest_best}")
                    };
                    format!("{puzzle} {name} {lowest_best}{up_to} (weight {weight})")
                };
                let claim = if self.basis.is_provisional() {
                    "Not all are proven, so the percents are provisional."
                } else {
                    "Each is proven the best."
                };
                format!(
                    "Full marks: {}. {claim}",
                    puzzles.iter().map(describe).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }

    pub(crate) fn what_was_found(&self) -> String {
        let missing = self.handed_in_nothing;
        let mut found = format!(
            "found {} in the {} layout",
            counted(self.rows.len() - missing, "student"),
            self.layout
        );
        if missing > 0 {
            found += &format!("; {missing} more on the roster handed in nothing");
        }
        if !self.set_aside.is_empty() {
            found += &format!("; {} set aside", counted(self.set_aside.len(), "file"));
        }
        found
    }

    pub(crate) fn options_used(&self) -> Option<String> {
        let options = self.marking.in_words(self.knows_lateness);
        (!options.is_empty()).then(|| format!("marking options: {}", options.join("; ")))
    }

    pub(crate) fn count(&self, applies: impl Fn(&Row) -> bool) -> usize {
        self.rows.iter().filter(|row| applies(row)).count()
    }

    /// Says how many rows the averages leave out, if they leave out any.
    pub(crate) fn left_out(&self) -> Option<String> {
        let count = self.count(|row| self.settled_percent(row).is_none());
        (count > 0)
            .then(|| format!("The averages leave out {} with no mark.", counted(count, "student")))
    }

    pub(crate) fn averages(&self) -> Option<Averages> {
        let mut percents: Vec<Percent> =
            self.rows.iter().filter_map(|row| self.settled_percent(row)).collect();
        percents.sort_unstable();
        let count = percents.len();
        let middles = percents.get(count / 2)?.number() + percents[(count - 1) / 2].number();
        let sum: f64 = percents.iter().map(|percent| percent.number()).sum();
        Some(Averages {
            mean: Percent::new(sum / count as f64),
            median: Percent::new(middles / 2.0),
        })
    }

    /// Each check's name, and how many programs fail it.
    pub(crate) fn failures_by_check(&self) -> Vec<(&str, usize)> {
        let checks = self.rows.iter().map(|row| row.result.checks()).find(|it| !it.is_empty());
        let failures = |index: usize| self.count(|row| row.passes_check(index) == Some(false));
        let numbered = checks.unwrap_or_default().iter().enumerate();
        numbered.map(|(index, check)| (check.name.as_str(), failures(index))).collect()
    }

    /// A solver's place in the class, which lateness and marks by hand do not change. Equals share one.
    pub(crate) fn rank(&self, row: &Row) -> Option<usize> {
        let total = |row: &Row| -> Option<f64> {
            row.result.breakdown.as_ref().filter(|_| {
                row.result.outcome != Outcome::DoesNotBuild && !row.result.puzzles.is_empty()
            })?;
            let weighed = row.result.puzzles.iter().zip(self.basis.puzzles());
            weighed.map(|(it, puzzle)| Some(it.percent?.number() * puzzle.weight)).sum()
        };
        let own = total(row)?;
        Some(1 + self.count(|other| total(other).is_some_and(|it| it > own + 1e-6)))
    }

    /// A line on each cause of a `one-cause` flag, the commonest first.
    pub(crate) fn causes(&self) -> Vec<String> {
        let mut groups: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for row in self.rows.iter().filter(|row| row.hand_mark.is_none()) {
            if let Some(cause) = &row.result.cause {
                groups.entry(cause).or_default().push(&row.who.name);
            }
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|(_, names)| std::cmp::Reverse(names.len()));
        let line = |(cause, names): (&str, Vec<&str>)| {
            format!("{}: {cause} ({})", counted(names.len(), "program"), listed(&names))
        };
        groups.into_iter().map(line).collect()
    }

    /// Each kind of mistake and how many students made it, the commonest first.
    pub(crate) fn mistakes(&self) -> Vec<(&str, usize)> {
        let mut counts = BTreeMap::new();
        for mistake in self.rows.iter().flat_map(|row| &row.result.mistakes) {
            *counts.entry(mistake.as_str()).or_insert(0) += 1;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts
    }
}
