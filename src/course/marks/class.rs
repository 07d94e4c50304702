//! A class's marks: all that a report says.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::basis::Basis;
use super::row::{Row, outcome};
use crate::base::source::Diagnostic;
use crate::base::text::some_of;
use crate::course::identity::Layout;
use crate::course::marking::Marking;

pub(crate) struct Class {
    pub(crate) exercise: &'static str,
    pub(crate) value_name: &'static str,
    pub(crate) marking: Marking,
    pub(crate) basis: Basis,
    pub(crate) layout: Layout,
    pub(crate) rows: Vec<Row>,
    /// Every file that was found and is in no row.
    pub(crate) set_aside: Vec<SetAside>,
    pub(crate) warnings: Vec<Diagnostic>,
}

#[derive(Serialize)]
pub(crate) struct SetAside {
    pub(crate) file: String,
    pub(crate) reason: String,
}

impl Class {
    pub(crate) fn title(&self) -> &str {
        self.marking.assignment.as_deref().unwrap_or(self.exercise)
    }

    /// A row's mark out of `points`.
    pub(crate) fn mark_out_of(&self, row: &Row, points: f64) -> Option<f64> {
        if row.outcome == outcome::MISSING {
            let share = self.marking.missing_mark? / self.marking.points();
            return Some((share * points * 100.0).round() / 100.0);
        }
        Some(row.percent?.of_points(points))
    }

    pub(crate) fn mark(&self, row: &Row) -> Option<f64> {
        self.mark_out_of(row, self.marking.points())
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
        let names: Vec<&str> =
            self.rows.iter().filter(|row| applies(row)).map(|row| row.who.name.as_str()).collect();
        let count = names.len() as u64;
        (count > 0).then(|| {
            Diagnostic::warning(format!("{matter}: {}", some_of(names.into_iter(), count)))
        })
    }
}
