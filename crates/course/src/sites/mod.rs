//! What is known of each course site: the names in its download, its roster and its uploads.

pub(crate) mod blackboard;
pub(crate) mod brightspace;
pub mod canvas;
pub mod gradescope;
pub mod moodle;
mod upload;

use clearway_core::base::source::{Diagnostic, Source};

use super::roster::Roster;
use super::table::{Table, table_source};

/// Reads a site's export, or any other table with names.
pub fn read_roster(name: &str, bytes: Vec<u8>) -> Result<Roster, Diagnostic> {
    let has_people = |sheet: &Source| {
        Table::readings(sheet, "").is_ok_and(|readings| {
            readings.iter().any(|table| moodle::read_roster(table).is_some())
                || Roster::table(sheet, &readings).is_ok()
        })
    };
    let source = &table_source(name, bytes, has_people)?;
    let readings = Table::readings(source, "the roster")?;
    let roster = match readings.iter().find_map(moodle::read_roster) {
        Some(worksheet) => {
            worksheet.table.check_whole(source)?;
            worksheet
        }
        None => match Roster::table(source, &readings)? {
            table if canvas::is_export(&table) => canvas::read_roster(source, table)?,
            table => Roster::from_table(source, table, None)?,
        },
    };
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
