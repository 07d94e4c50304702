//! The gradebook's column, which is the instructor's: what may be written there, and what then changes.

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{counted, listed};

use super::Outcome;
use super::row::Row;
use crate::table::read_number;

/// The assignment's column in a site's export.
pub struct Column {
    pub heading: String,
    /// `None` if the export does not say.
    pub points: Option<f64>,
    /// One for each person on the roster.
    pub(crate) cells: Vec<Cell>,
}

pub struct Cell {
    /// As it came.
    pub text: String,
    /// Whether it is excused or locked.
    pub(crate) is_protected: bool,
}

impl Cell {
    /// Whether it stays in place of a row's `mark`. A mark by hand replaces any cell, and the mark for
    /// missing work fills only an empty one.
    pub(crate) fn outranks(&self, row: &Row, mark: Option<f64>, overwrites: bool) -> bool {
        let has_another_mark = !self.text.trim().is_empty()
            && (mark.is_none() || mark != read_number(self.text.trim()));
        let may_be_replaced = overwrites && row.result.outcome != Outcome::Missing;
        row.hand_mark.is_none() && (self.is_protected || (has_another_mark && !may_be_replaced))
    }
}

/// What importing a file will do.
#[derive(Default)]
pub struct Changes {
    new: usize,
    changed: Vec<String>,
    kept: usize,
    empty: usize,
}

impl Changes {
    /// The text to write in the cell of the student called `name`. With no `new` one, or one that is
    /// the same number, that is the `old` one as it came.
    pub fn settle(&mut self, name: &str, old: &str, new: Option<String>) -> String {
        let before = old.trim();
        let is_same = |new: &str| {
            new.eq_ignore_ascii_case(before)
                || read_number(new).is_some_and(|it| Some(it) == read_number(before))
        };
        let new = new.filter(|new| !is_same(new));
        match (&new, before) {
            (None, "") => self.empty += 1,
            (None, _) => self.kept += 1,
            (Some(_), "") => self.new += 1,
            (Some(new), _) => self.changed.push(format!("{name} from {before} to {new}")),
        }
        new.unwrap_or_else(|| old.to_owned())
    }

    pub fn note(&self, more: Option<String>) -> Diagnostic {
        let count = self.changed.len();
        let mut note = format!("on import: {} new, {count} changed", counted(self.new, "mark"));
        if count > 0 {
            note += &format!(" ({})", listed(&self.changed));
        }
        note += &format!(", {} kept", self.kept);
        if self.empty > 0 {
            note += &format!(", {} left empty", self.empty);
        }
        Diagnostic::note(note + &more.map(|more| format!("; {more}")).unwrap_or_default())
    }
}
