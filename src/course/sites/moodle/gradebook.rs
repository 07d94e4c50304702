//! Moodle's own grading worksheet, with the grades and comments filled in.

use std::io::{self, Write};

use maud::html;

use super::worksheet::Worksheet;
use crate::base::page::with_code;
use crate::base::source::{Diagnostic, OptionHint};
use crate::course::marks::Class;
use crate::course::roster::Roster;
use crate::course::table::{BYTE_ORDER_MARK, Record, cell, write_records};

/// Refuses a roster that cannot be filled in.
pub(crate) fn check(roster: Option<&Roster>) -> Result<(), Diagnostic> {
    match roster.and_then(Worksheet::of) {
        Some(Worksheet { grades: Some(_), .. }) => Ok(()),
        Some(_) => Err(Diagnostic::error(
            "the worksheet has no maximum grade; a scale cannot be filled in",
        )),
        None => Err(Diagnostic::error("Moodle takes marks only in its own grading worksheet")
            .with_option(OptionHint::new("roster", "names it").with_value("FILE"))),
    }
}

/// Writes nothing for a roster that [`check`] refuses.
pub(crate) fn write(
    out: &mut impl Write,
    class: &Class,
    roster: Option<&Roster>,
) -> io::Result<()> {
    let (Some(Roster { table, .. }), Some(worksheet)) = (roster, roster.and_then(Worksheet::of))
    else {
        return Ok(());
    };
    let Some(grades) = worksheet.grades else { return Ok(()) };
    // Moodle reads its own dashes back, so only cells that could hold a formula are guarded.
    let guarded = |text: &String| {
        if text.len() > 1 && text.starts_with(['=', '+', '-', '@']) {
            cell(text)
        } else {
            text.clone()
        }
    };
    let padded = |row: &Record| {
        let cells = row.cells.iter().map(guarded).chain(std::iter::repeat(String::new()));
        cells.take(table.headings.cells.len()).collect()
    };
    let mut records: Vec<Vec<String>> = table.rows.iter().map(padded).collect();
    for row in &class.rows {
        let Some(record) = row.person.map(|person| &mut records[person]) else { continue };
        let Some(mark) = class.final_mark(row, grades.maximum) else { continue };
        let mark = format!("{:.2}", mark.min(grades.maximum));
        record[grades.column] =
            if grades.has_decimal_comma { mark.replace('.', ",") } else { mark };
        if let Some(column) = worksheet.comments {
            // Moodle shows a comment as HTML.
            let comment =
                html! { @for line in class.details(row).lines() { p { (with_code(line)) } } };
            record[column] = cell(&comment.into_string());
        }
    }
    out.write_all(BYTE_ORDER_MARK)?;
    write_records(
        out,
        table.delimiter,
        std::iter::once(table.headings.cells.clone()).chain(records),
    )
}
