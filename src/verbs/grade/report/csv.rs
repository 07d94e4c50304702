//! CSV for a spreadsheet.

use std::io::{self, Write};

use super::or_blank;
use crate::base::text::printable_lines;
use crate::base::text::{capitalised, printable};
use crate::verbs::grade::class::{Class, Row};

/// Without it, Excel reads a file in the system's old encoding.
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// `text` as a cell that no spreadsheet takes for a formula.
pub(super) fn cell(text: &str) -> String {
    let guarded = |part: &str| {
        let is_formula = part
            .trim_start_matches(|first: char| first.is_whitespace() || first == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    // In many countries a spreadsheet starts a new cell at a semicolon.
    printable_lines(text).split_inclusive(';').map(guarded).collect()
}

/// Writes the cells as they are.
pub(super) fn write_records(
    out: &mut impl Write,
    delimiter: u8,
    records: impl Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::new());
    for record in records {
        writer.write_record(record)?;
    }
    out.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

pub(super) fn write(out: &mut impl Write, class: &Class) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK)?;
    let value = capitalised(class.value_name);
    let fixed = [
        "Name", "ID", "Late", "File", "Outcome", "Passed", &value, "Percent", "Mark", "Basis",
        "Flags", "Feedback",
    ];
    let puzzles = class.basis.puzzles().iter().map(|puzzle| puzzle.name.as_str());
    let headings = fixed.into_iter().chain(puzzles).map(cell).collect();
    let yes_or_no = |is_so| if is_so { "yes" } else { "no" }.to_owned();
    let record = |row: &Row| {
        let mut cells = vec![
            printable(&row.who.name).into_owned(),
            or_blank(row.who.id.as_ref()),
            yes_or_no(row.who.late),
            printable(&row.files.join(", ")).into_owned(),
            row.outcome.to_owned(),
            yes_or_no(row.passed),
            or_blank(row.value),
            or_blank(row.percent),
            or_blank(class.final_mark(row, class.marking.points())),
            if class.basis.is_provisional() { "provisional" } else { "final" }.to_owned(),
            row.flags.iter().map(|flag| flag.0).collect::<Vec<_>>().join(" "),
            row.remarks().collect::<Vec<_>>().join("\n"),
        ];
        cells.extend(row.puzzles.iter().map(|result| or_blank(result.percent)));
        cells.iter().map(|text| cell(text)).collect()
    };
    write_records(out, b',', std::iter::once(headings).chain(class.rows.iter().map(record)))
}
