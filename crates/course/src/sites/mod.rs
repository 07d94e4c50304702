//! What is known of each course site: the names in its download, its roster and its uploads.

pub(crate) mod blackboard;
pub(crate) mod brightspace;
pub mod canvas;
pub mod gradescope;
pub mod moodle;
mod upload;

use clearway_core::base::source::Diagnostic;

use super::roster::{self, Roster};
use super::table::{self, TableFile};

/// Reads a site's export, or any other table with names.
pub fn read_roster(name: &str, bytes: Vec<u8>) -> Result<Roster, Diagnostic> {
    let has_people = |file: &TableFile| {
        file.find_headings(&roster::meanings).is_some()
            || !matches!(moodle::read_roster(file), Ok(None))
    };
    let (file, on_sheets) = table::read_file(name, bytes, "the roster", has_people)?;
    let source = &file.source;
    let mut roster = match (moodle::read_roster(&file)?, file.find_headings(&roster::meanings)) {
        (Some(worksheet), _) => worksheet,
        (None, Some(headings)) => match file.table(headings, &roster::meanings)? {
            table if canvas::is_export(&table) => canvas::read_roster(source, table)?,
            table => Roster::from_table(source, table, None)?,
        },
        (None, None) => {
            file.check_quotes()?;
            let error = format!("the roster {} has no column of names", source.name());
            let help = "begin it with a row of headings, such as `Name,ID,Email`";
            return Err(Diagnostic::error(error).with_help(help));
        }
    };
    roster.warnings.extend(on_sheets.into_iter().chain(roster.table.warnings(source)));
    // Two missing quotes can make one cell of several rows.
    for (person, row) in roster.people.iter().zip(&roster.table.rows) {
        if person.handles().chain([&*person.name, &person.section]).any(|text| text.contains('\n'))
        {
            let error = Diagnostic::error(
                "this person runs over several lines; a double quote may be missing",
            );
            return Err(row.point_at(source, error));
        }
    }
    if roster.people.is_empty() {
        return Err(Diagnostic::error(format!("the roster {} has no one on it", source.name())));
    }
    Ok(roster)
}
