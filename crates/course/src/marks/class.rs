//! A class's marks: all that a report says.

use std::collections::{HashMap, HashSet};

use clearway_core::base::percent::Percent;
use clearway_core::base::source::Diagnostic;
use serde::Serialize;

use super::Outcome;
use super::basis::Basis;
use super::gradebook::Column;
use super::row::{HandMark, Row};
use crate::identity::Layout;
use crate::marking::{Marking, in_hundredths};

pub struct Class {
    pub exercise: &'static str,
    pub value_name: &'static str,
    pub marking: Marking,
    pub basis: Basis,
    /// What the programs ran in, if the assignment is to write one.
    pub sandbox: Option<&'static str>,
    /// The keys that a row of the JSON report has in place of a breakdown.
    pub(crate) blank_json: serde_json::Map<String, serde_json::Value>,
    pub layout: Layout,
    /// Where the marks go, if the roster is a gradebook's export that has the assignment.
    pub(crate) column: Option<Column>,
    /// Whether anything says who was late.
    pub(crate) knows_lateness: bool,
    /// What an exceptions file should begin with, if there is none yet.
    pub(crate) new_exceptions_headings: Option<Vec<String>>,
    pub(crate) rows: Vec<Row>,
    /// How many of the rows have no work.
    pub(crate) handed_in_nothing: usize,
    /// Every file that was found and is in no row.
    pub set_aside: Vec<SetAside>,
    /// Where there are criteria, an exceptions file with a line to fill in for each student.
    pub exceptions_template: Option<Vec<u8>>,
    pub(crate) warnings: Vec<Diagnostic>,
}

#[derive(Serialize)]
pub struct SetAside {
    pub file: String,
    pub reason: String,
}

impl Class {
    pub fn title(&self) -> &str {
        self.marking.assignment.as_deref().unwrap_or(self.exercise)
    }

    /// A row's mark, in which work that could not be marked counts as 0.
    pub(crate) fn mark(&self, row: &Row) -> Option<f64> {
        match row.hand_mark {
            Some(HandMark::Points(points)) => Some(in_hundredths(points)),
            Some(HandMark::Excused) => None,
            None if !row.awaited.is_empty() => None,
            None if row.result.outcome != Outcome::Missing => {
                Some(in_hundredths(row.result.percent?.of(self.marking.points())))
            }
            None if row.result.is_incomplete || row.kept.is_some() => None,
            None => self.marking.missing_mark.map(in_hundredths),
        }
    }

    /// A row's mark for a gradebook, which must not take unmarked work for a 0.
    pub(crate) fn final_mark(&self, row: &Row) -> Option<f64> {
        if row.is_unsettled() || row.kept.is_some() { None } else { self.mark(row) }
    }

    /// A row's percent, with that of any mark for missing work.
    pub(crate) fn percent(&self, row: &Row) -> Option<Percent> {
        let of_the_mark = || Some(Percent::new(100.0 * self.mark(row)? / self.marking.points()));
        row.result.percent.or_else(of_the_mark)
    }

    /// The percent that averages count. Work that a person must still settle has none.
    pub(crate) fn settled_percent(&self, row: &Row) -> Option<Percent> {
        self.percent(row).filter(|_| !row.is_unsettled())
    }

    /// The IDs that more than one row has.
    pub(crate) fn shared_ids(&self) -> HashSet<String> {
        let mut counts: HashMap<(Layout, &str), usize> = HashMap::new();
        for who in self.rows.iter().map(|row| &row.who) {
            if let Some(id) = &who.id {
                *counts.entry((who.layout, id)).or_default() += 1;
            }
        }
        counts
            .into_iter()
            .filter(|&(_, count)| count > 1)
            .map(|((_, id), _)| id.to_owned())
            .collect()
    }

    /// A warning that names the students to whom a `matter` applies, if there are any.
    pub(crate) fn warning(
        &self,
        matter: &str,
        applies: impl Fn(&Row) -> bool,
    ) -> Option<Diagnostic> {
        let rows = self.rows.iter().filter(|row| applies(row));
        Diagnostic::warning_for(matter, rows.map(|row| &row.who.name))
    }
}
