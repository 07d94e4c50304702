//! The reports, one file for each.

mod canvas;
mod csv;
mod gradescope;
mod html;
mod json;
mod junit;
mod moodle;
mod summary;
mod table;

use std::io;

use super::class::{Class, Row};
use super::marking::Percent;
use crate::base::source::{Diagnostic, OptionHint};
use crate::base::styled::StyledWrite;
use crate::verbs::roster::Roster;
pub(crate) use gradescope::{GradescopeResults, GradescopeTest};
pub(crate) use junit::{TestCase, write_suite};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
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
    pub(crate) const ALL: [Self; 8] = [
        Self::Table,
        Self::Csv,
        Self::Json,
        Self::Html,
        Self::Junit,
        Self::Gradescope,
        Self::Canvas,
        Self::Moodle,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Html => "html",
            Self::Junit => "junit",
            Self::Gradescope => "gradescope",
            Self::Canvas => "canvas",
            Self::Moodle => "moodle",
        }
    }

    pub(crate) fn for_extension(extension: &str) -> Option<Self> {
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
    pub(crate) fn is_a_gradebook(self) -> bool {
        matches!(self, Self::Gradescope | Self::Canvas | Self::Moodle)
    }

    /// Refuses a roster with which this format cannot be written.
    pub(crate) fn check(self, roster: Option<&Roster>) -> Result<(), Diagnostic> {
        match roster.and_then(|roster| roster.worksheet.as_ref()) {
            _ if self != Self::Moodle => Ok(()),
            Some(worksheet) if worksheet.grades.is_some() => Ok(()),
            Some(_) => Err(Diagnostic::error(
                "the worksheet has no maximum grade; a scale cannot be filled in",
            )),
            None => {
                let hint = OptionHint::new("roster", "names it").with_value("FILE");
                Err(Diagnostic::error("Moodle takes marks only in its own grading worksheet")
                    .with_option(hint))
            }
        }
    }

    pub(crate) fn write(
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
            Self::Canvas => canvas::write(out, class, roster),
            Self::Moodle => moodle::write(out, class, roster),
        }
    }

    /// What the instructor must know that the report has no place for.
    pub(crate) fn notes(self, class: &Class) -> Vec<Diagnostic> {
        let mut notes = class.warnings.clone();
        if matches!(self, Self::Canvas | Self::Moodle) {
            let is_ambiguous = |row: &Row| row.outcome == "ambiguous";
            let is_blank = |row: &Row| {
                row.is_incomplete || (row.percent.is_none() && row.outcome != Row::MISSING)
            };
            let warnings = [
                if self == Self::Canvas { canvas::warning(class) } else { None },
                class.warning("the mark is blank, as several files are valid, for", is_ambiguous),
                class.warning("the mark is blank, as some work could not be marked, for", |row| {
                    is_blank(row) && !is_ambiguous(row)
                }),
                class.warning("the table has flags worth a look for", |row| {
                    !is_blank(row) && !row.flags.is_empty()
                }),
            ];
            notes.extend(warnings.into_iter().flatten());
        }
        if matches!(self, Self::Csv | Self::Canvas | Self::Moodle) {
            notes.push(Diagnostic::note(class.what_was_found()));
            notes.extend(class.options_used().map(Diagnostic::note));
        }
        if class.basis.is_provisional() {
            let hint = OptionHint::new("time-limit", "gives the solver longer to prove the best")
                .with_value("SECONDS");
            notes.push(Diagnostic::note("the percents are provisional").with_option(hint));
        }
        notes
    }
}

/// Whether `text` begins as one of the reports does.
pub(crate) fn is_report(text: &str) -> bool {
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
    ];
    is_table || is_page || is_junit || starts.iter().any(|start| first_line.starts_with(start))
}

/// Such as `cleared, score 8, 44.4% of full marks`.
pub(super) fn result_line(
    outcome: &str,
    value_name: &str,
    value: Option<u64>,
    percent: Option<Percent>,
) -> String {
    let value = or_blank(value.map(|value| format!(", {value_name} {value}")));
    let percent = or_blank(percent.map(|percent| format!(", {percent}% of full marks")));
    format!("{outcome}{value}{percent}")
}

/// The text of a value that may be missing.
fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
