//! What one cell holds: a number, or text that a spreadsheet must not take for a formula.

use std::io::{self, Write};

use clearway_core::base::text::printable_lines;

/// Without it, Excel reads a file in the system's old encoding.
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// A number with a decimal point or comma, and perhaps grouped thousands.
pub(crate) fn read_number(text: &str) -> Option<f64> {
    let text = text.replace([' ', '\'', '’'], "");
    let digits = match text.rfind(['.', ',']).map(|mark| text.split_at(mark)) {
        Some((whole, fraction))
            if !whole.contains(&fraction[..1])
                && whole.split(['.', ',']).skip(1).all(|group| group.len() == 3) =>
        {
            format!("{}.{}", whole.replace(['.', ','], ""), &fraction[1..])
        }
        _ => text,
    };
    let is_plain =
        digits.trim_start_matches('-').bytes().all(|it| it.is_ascii_digit() || it == b'.');
    digits.parse().ok().filter(|number: &f64| is_plain && number.is_finite())
}

/// Whether a number such as `1,500`, which [`read_number`] takes for 1.5, could be 1500.
pub(crate) fn may_be_thousands(text: &str) -> bool {
    let text = text.trim_start_matches(|sign: char| !sign.is_ascii_digit());
    text.split_once(['.', ',']).is_some_and(|(whole, fraction)| {
        whole.len() <= 3 && !whole.starts_with('0') && fraction.len() == 3
    })
}

fn is_formula(text: &str) -> bool {
    text.trim_start_matches(|first: char| first.is_whitespace() || first == '"')
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// `text` as a cell that no spreadsheet takes for a formula.
pub(crate) fn cell(text: &str) -> String {
    let guarded = |part: &str| format!("{}{part}", if is_formula(part) { "'" } else { "" });
    // In many countries a spreadsheet starts a new cell at a semicolon.
    printable_lines(text).split_inclusive(';').map(guarded).collect()
}

/// The text that [`cell`] was given.
pub(crate) fn unguarded(cell: &str) -> String {
    cell.split_inclusive(';')
        .map(|part| part.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(part))
        .collect()
}

/// Writes the cells as they are.
pub(crate) fn write_records(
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
