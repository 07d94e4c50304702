//! The reports, one file for each.

mod csv;
mod html;
mod json;
pub mod junit;
mod listing;
mod programs;
mod table;

use std::io;

use clearway_core::base::source::Diagnostic;
use clearway_core::base::styled::StyledWrite;
use strum::{Display, IntoStaticStr, VariantArray};

use super::marks::{Basis, Class, Flag, Outcome, Row};
use super::roster::Roster;
use super::sites::{canvas, gradescope, moodle};

/// The most students for whom a note says how to settle their mark. It keeps the notes to a screen.
const MOST_SETTLED: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Table,
    Csv,
    Json,
    Html,
    Junit,
    Gradescope,
    Canvas,
    Moodle,
}

impl Format {
    pub fn for_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "txt" => Some(Self::Table),
            "csv" => Some(Self::Csv),
            "json" => Some(Self::Json),
            "html" | "htm" => Some(Self::Html),
            "xml" => Some(Self::Junit),
            _ => None,
        }
    }

    /// Whether its marks go straight to a gradebook, and so must not be provisional.
    pub fn is_a_gradebook(self) -> bool {
        matches!(self, Self::Gradescope | Self::Canvas | Self::Moodle)
    }

    /// Refuses a roster with which this format cannot be written.
    pub fn check(self, roster: Option<&Roster>) -> Result<(), Diagnostic> {
        if self == Self::Moodle { moodle::gradebook::check(roster) } else { Ok(()) }
    }

    /// Refuses to write provisional marks into a gradebook.
    pub(crate) fn check_basis(self, basis: &Basis) -> Result<(), Diagnostic> {
        if !self.is_a_gradebook() || !basis.is_provisional() {
            return Ok(());
        }
        let error = format!(
            "the best script is not proven, so the marks would depend on this machine; {self} needs final ones"
        );
        let help = "give a script to mark against with --reference, or a longer --time-limit";
        Err(Diagnostic::error(error).with_help(help))
    }

    pub fn write(
        self,
        out: &mut impl StyledWrite,
        class: &Class,
        roster: Option<&Roster>,
    ) -> io::Result<()> {
        match self {
            Self::Table => table::write(out, class),
            Self::Csv => csv::write(out, class),
            Self::Json => json::write(out, class),
            Self::Html => out.write_all(html::page(class).as_bytes()),
            Self::Junit => junit::write(out, class),
            Self::Gradescope => gradescope::write(out, class),
            Self::Canvas => canvas::gradebook::upload(class, roster).write(out),
            Self::Moodle => moodle::gradebook::upload(class, roster).write(out),
        }
    }

    /// What the instructor must know that the report has no place for.
    pub fn notes(self, class: &Class, roster: Option<&Roster>) -> Vec<Diagnostic> {
        let mut notes = class.warnings.clone();
        if matches!(self, Self::Canvas | Self::Moodle) {
            let is_ambiguous = |row: &Row| row.result.outcome == Outcome::Ambiguous;
            let is_awaited = |row: &Row| {
                row.is_unsettled() && !row.awaited.is_empty() && row.result.percent.is_some()
            };
            let is_flagged = |row: &Row| {
                row.result
                    .flags
                    .iter()
                    .any(|flag| ![Flag::EXCEPTION, Flag::NOT_ON_ROSTER].contains(flag))
            };
            let warnings = [
                class.warning(
                    "there is no mark, as several attempts could count, for",
                    is_ambiguous,
                ),
                class.warning(
                    "there is no mark yet, until a line in the exceptions settles it, for",
                    is_awaited,
                ),
                class.warning("there is no mark, as some work could not be marked, for", |row| {
                    row.is_unsettled()
                        && !is_awaited(row)
                        && !is_ambiguous(row)
                        && row.result.outcome != Outcome::Missing
                }),
                class.warning("the table has flags worth a look for", |row| {
                    !row.is_unsettled() && row.hand_mark.is_none() && is_flagged(row)
                }),
            ];
            notes.extend(warnings.into_iter().flatten());
            notes.extend(marks_that_stay(class));
        }
        if self != Self::Gradescope {
            notes.extend(how_to_settle(class, self == Self::Table));
        }
        if matches!(self, Self::Csv | Self::Canvas | Self::Moodle) {
            notes.extend(
                class.causes().into_iter().map(|line| {
                    Diagnostic::warning(format!("one cause lowers the mark of {line}"))
                }),
            );
            notes.push(Diagnostic::note(class.what_was_found()));
            notes.extend(class.options_used().map(Diagnostic::note));
        }
        if class.basis.is_provisional() {
            notes.push(
                Diagnostic::note("the percents are provisional")
                    .with_option("--time-limit SECONDS gives the solver longer to prove the best"),
            );
        }
        match self {
            Self::Canvas => notes.extend(canvas::gradebook::upload(class, roster).notes),
            Self::Moodle => notes.extend(moodle::gradebook::upload(class, roster).notes),
            _ => {}
        }
        notes
    }
}

/// Gives both marks wherever the gradebook's stays and Clearway's differs.
fn marks_that_stay(class: &Class) -> Option<Diagnostic> {
    let both = |row: &Row| {
        Some(format!(
            "{} keeps {}, not {}",
            row.who.name,
            row.kept.as_ref()?.trim(),
            row.unwritten_mark?
        ))
    };
    let lines: Vec<String> = class.rows.iter().filter_map(both).collect();
    let warning =
        format!("the gradebook's marks stay where Clearway's differ: {}", lines.join("; "));
    (!lines.is_empty()).then(|| {
        Diagnostic::warning(warning).with_option("--overwrite writes Clearway's marks over them")
    })
}

/// With `is_in_the_report`, the rows themselves have their lines.
fn how_to_settle(class: &Class, is_in_the_report: bool) -> Vec<Diagnostic> {
    let has_a_line = |row: &&Row| row.has_suggestion;
    // A student who has dropped the course is named once, by a warning.
    let is_told = |row: &&Row| {
        !is_in_the_report
            && (row.is_unsettled() || !row.result.flags.contains(&Flag::NOT_ON_ROSTER))
    };
    let mut unsettled = class.rows.iter().filter(has_a_line).filter(is_told);
    let note =
        |row: &Row| Diagnostic::note(format!("{}: {}", row.who.name, row.to_settle.join("; ")));
    let mut notes: Vec<Diagnostic> = unsettled.by_ref().take(MOST_SETTLED).map(note).collect();
    if let more @ 1.. = unsettled.count() {
        notes.push(Diagnostic::note(format!("the table has such lines for {more} more")));
    }
    let is_needed =
        !notes.is_empty() || (is_in_the_report && class.rows.iter().any(|row| has_a_line(&row)));
    if let Some(headings) = class.new_exceptions_headings.as_ref().filter(|_| is_needed) {
        let note = format!("a file of exceptions begins with the line `{}`", headings.join(","));
        notes.push(Diagnostic::note(note).with_option("--exceptions FILE names the file, if it is not exceptions.csv in the assignment's folder"));
    }
    notes
}

/// Whether `text` begins as one of the reports does.
pub fn is_report(text: &str) -> bool {
    let first_line = text.trim_start_matches('\u{FEFF}').lines().next().unwrap_or_default();
    let is_table = first_line.starts_with("Name  ")
        && first_line.contains("  Outcome  ")
        && first_line.ends_with("  Feedback");
    let is_page = first_line.starts_with("<!DOCTYPE html>")
        && text.contains(r#"<p class="eyebrow">Clearway · "#);
    let is_junit = first_line.starts_with("<?xml") && text.contains("\n<testsuites name=");
    let starts = [
        "Name,ID,Late,File,Outcome,",
        "Student,ID,SIS User ID,",
        "Identifier,",
        r#"{"exercise":""#,
        r#"{"score":"#,
        r#"{"output":"#,
    ];
    is_table || is_page || is_junit || starts.iter().any(|start| first_line.starts_with(start))
}
