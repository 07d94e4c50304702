//! CSV for a spreadsheet, and for Canvas's gradebook import.

use std::io::{self, Write};

use super::{Class, Row, capitalised, or_blank, printable_lines};
use crate::base::source::{Diagnostic, Severity};
use crate::base::text::printable;
use crate::engine::present::{Printer, some_of};

/// `text` as a cell that no spreadsheet takes for a formula.
fn cell(text: &str) -> String {
    let guarded = |part: &str| {
        let is_formula = part
            .trim_start_matches(|first: char| first.is_whitespace() || first == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    // In many countries a spreadsheet starts a new cell at a semicolon.
    printable_lines(text).split_inclusive(';').map(guarded).collect()
}

fn write_records<const N: usize>(
    out: &mut Printer,
    headings: [&str; N],
    records: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    writer.write_record(headings.map(cell))?;
    for record in records {
        writer.write_record(record.iter().map(|text| cell(text)))?;
    }
    out.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

pub(super) fn write_csv(out: &mut Printer, class: &Class) -> io::Result<()> {
    // Without a byte-order mark, Excel reads the file in the system's old encoding.
    out.write_all("\u{FEFF}".as_bytes())?;
    let value = capitalised(class.value_name);
    let headings = [
        "Name", "ID", "Late", "File", "Outcome", "Passed", &value, "Percent", "Mark", "Basis",
        "Flags", "Feedback",
    ];
    let yes_or_no = |is_so| if is_so { "yes" } else { "no" }.to_owned();
    let record = |row: &Row| {
        [
            printable(&row.who.name).into_owned(),
            or_blank(row.who.id.as_ref()),
            yes_or_no(row.who.late),
            printable(&row.files.join(", ")).into_owned(),
            row.outcome.to_owned(),
            yes_or_no(row.passed),
            or_blank(row.value),
            or_blank(row.percent),
            or_blank(class.mark(row)),
            if class.best.is_provisional() { "provisional" } else { "final" }.to_owned(),
            row.flags.join(" "),
            row.feedback.clone(),
        ]
    };
    write_records(out, headings, class.rows.iter().map(record))
}

pub(super) fn write_canvas(out: &mut Printer, class: &Class) -> io::Result<()> {
    let headings = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", &class.assignment];
    let record = |row: &Row| {
        let name = printable(&row.who.name).into_owned();
        [
            name,
            or_blank(row.who.id.as_ref()),
            String::new(),
            String::new(),
            String::new(),
            or_blank(class.mark(row)),
        ]
    };
    write_records(out, headings, class.rows.iter().map(record))
}

pub(super) fn canvas_notes(class: &Class) -> Vec<Diagnostic> {
    let warning = |matter: &str, applies: fn(&Row) -> bool| {
        let names = || class.rows.iter().filter(|row| applies(row)).map(|row| &row.who.name);
        let count = names().count() as u64;
        (count > 0).then(|| {
            Diagnostic::new(Severity::Warning, format!("{matter}: {}", some_of(names(), count)))
        })
    };
    let warnings = [
        warning("the file names give no Canvas ID for", |row| row.who.id.is_none()),
        warning("the mark is blank, as several files are valid, for", |row| row.percent.is_none()),
        warning("the table has flags worth a look for", |row| {
            row.percent.is_some() && !row.flags.is_empty()
        }),
    ];
    warnings.into_iter().flatten().collect()
}
