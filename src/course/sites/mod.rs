//! What is known of each course site: the names in its download, its roster and its uploads.

pub(crate) mod blackboard;
pub(crate) mod brightspace;
pub(crate) mod canvas;
pub(crate) mod gradescope;
pub(crate) mod moodle;
mod upload;

use super::roster::Roster;
use super::table::Table;
use crate::base::source::{Diagnostic, Source};

/// Reads a site's export, or any other table with names.
pub(crate) fn read_roster(source: &Source) -> Result<Roster, Diagnostic> {
    let readings = Table::readings(source, "the roster")?;
    let roster = match readings.iter().find_map(moodle::read_roster) {
        Some(worksheet) => worksheet,
        None => match Roster::table(source, readings)? {
            table if canvas::is_export(&table) => canvas::read_roster(source, table)?,
            table => Roster::from_table(source, table, None)?,
        },
    };
    if roster.people.is_empty() {
        return Err(Diagnostic::error(format!("the roster {} has no one on it", source.name())));
    }
    Ok(roster)
}
