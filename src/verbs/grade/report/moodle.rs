//! Moodle's own grading worksheet, with the grades and comments filled in.

use std::io::{self, Write};

use maud::html;

use super::csv::{BYTE_ORDER_MARK, cell, write_records};
use crate::verbs::grade::class::Class;
use crate::verbs::page::with_code;
use crate::verbs::roster::Roster;

/// Writes nothing for a roster that [`Format::check`](super::Format::check) refuses.
pub(super) fn write(
    out: &mut impl Write,
    class: &Class,
    roster: Option<&Roster>,
) -> io::Result<()> {
    let Some(worksheet) = roster.and_then(|roster| roster.worksheet.as_ref()) else {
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
    let mut records: Vec<Vec<String>> =
        worksheet.rows.iter().map(|cells| cells.iter().map(guarded).collect()).collect();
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
        worksheet.delimiter,
        std::iter::once(worksheet.headings.clone()).chain(records),
    )
}
