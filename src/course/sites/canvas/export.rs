//! The gradebook as Canvas exports it: the people, and a column for each assignment.

use crate::base::source::{Diagnostic, Source};
use crate::course::identity::Layout;
use crate::course::roster::{Roster, fold};
use crate::course::table::{Record, Table};

pub(crate) fn is_export(table: &Table) -> bool {
    let has = |heading| table.headings.position(heading).is_some();
    (has("Student") || has("LastName")) && has("ID") && (has("Section") || has("SIS Login ID"))
}

pub(crate) fn read_roster(source: &Source, mut table: Table) -> Result<Roster, Diagnostic> {
    // The rows of points and of posting policies have no ID.
    let id = table.headings.position("ID");
    let other_rows = table.rows.extract_if(.., |row| row.cell(id).is_empty()).collect();
    let mut roster = Roster::from_table(source, table, Some(Layout::Canvas))?;
    roster.other_rows = other_rows;
    Ok(roster)
}

/// An assignment's column.
pub(crate) struct Column<'a> {
    /// Such as `Week 2 (4711)`.
    pub(super) heading: &'a str,
    pub(crate) points: Option<f64>,
}

impl<'a> Column<'a> {
    /// The one with this title, or with this whole heading.
    pub(crate) fn find(roster: &'a Roster, title: &str) -> Option<Self> {
        let headings = &roster.table.headings.cells;
        let index = headings.iter().position(|heading| {
            let Some((own_title, _)) = heading.rsplit_once(" (") else { return false };
            roster.site == Some(Layout::Canvas)
                && (heading == title || fold(own_title) == fold(title))
        })?;
        let has_points = |row: &&Record| row.cells.iter().any(|it| fold(it) == "pointspossible");
        let points = roster.other_rows.iter().find(has_points).map(|row| row.cell(index));
        let points = points.and_then(|text| text.replace(',', ".").parse().ok());
        Some(Self { heading: &headings[index], points: points.filter(|&it| it > 0.0) })
    }
}
