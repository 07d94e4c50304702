//! Turns an Excel workbook into CSV, so that both are read by the same rules.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, Xlsx};
use clearway_core::base::limits::check_size;
use clearway_core::base::source::{Diagnostic, Source};

use super::{MOST_ROWS, write_records};
use crate::names;

type Workbook = Xlsx<Cursor<Vec<u8>>>;
type Error = Box<dyn std::error::Error>;

/// The text of a table's file. Of a workbook, that is the one sheet for which `is_the_table` holds.
pub(crate) fn table_source(
    name: &str,
    bytes: Vec<u8>,
    is_the_table: impl Fn(&Source) -> bool,
) -> Result<Source, Diagnostic> {
    if !names::has_extension(name, &["xlsx"]) {
        return Ok(Source::new(name, bytes));
    }
    let sheets = read_sheets(name, bytes).map_err(|error| {
        Diagnostic::error(format!("cannot read the workbook {name}: {error}"))
            .with_help("save it again in Excel, with no password, or as CSV in UTF-8".to_owned())
    })?;
    let mut tables = sheets.iter().filter(|sheet| is_the_table(sheet));
    match (tables.next(), tables.next()) {
        (Some(one), Some(other)) => {
            let message = format!("both {} and {} could be the table", one.name(), other.name());
            Err(Diagnostic::error(message).with_help("keep only one of the sheets".to_owned()))
        }
        // The reader of the table says what the first sheet lacks.
        (table, _) => Ok(table.or(sheets.first()).cloned().unwrap_or(Source::new(name, ""))),
    }
}

/// The sheets that have anything on them.
fn read_sheets(name: &str, bytes: Vec<u8>) -> Result<Vec<Source>, Error> {
    let unpacked = zip::ZipArchive::new(Cursor::new(&bytes))?.decompressed_size();
    check_size(unpacked.unwrap_or_default().try_into()?)?;
    let mut workbook = Workbook::new(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet {
            let text = sheet_as_csv(&mut workbook, &sheet.name)?;
            sheets.push(Source::new(format!("{name}[{}]", sheet.name), text));
        }
    }
    sheets.retain(|sheet| !sheet.text().is_empty());
    Ok(sheets)
}

/// Empty rows are kept, so that an error's line is the sheet's row.
fn sheet_as_csv(workbook: &mut Workbook, sheet: &str) -> Result<Vec<u8>, Error> {
    // Cell by cell, as one stray cell in a far corner would make a whole range huge.
    let mut cells = BTreeMap::new();
    let mut reader = workbook.worksheet_cells_reader(sheet)?;
    while let Some((cell, style)) = reader.next_cell_with_style_id()? {
        let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
        let is_percent = format.is_some_and(|format| format.format_code.contains('%'));
        let text = cell_text(&cell.get_value().clone().into(), is_percent);
        cells.extend((!text.is_empty()).then_some((cell.get_position(), text)));
    }
    drop(reader);
    // A formula that was never worked out must not pass for an empty cell.
    let mut reader = workbook.worksheet_cells_reader(sheet)?;
    while let Some(cell) = reader.next_cell_with_formula()? {
        if let (DataRef::Empty, Some(formula)) = (cell.value, cell.formula) {
            cells.insert(cell.pos, format!("={formula}"));
        }
    }
    let height = cells.keys().map(|&(row, _)| row + 1).max().unwrap_or_default();
    let width = cells.keys().map(|&(_, column)| column + 1).max().unwrap_or_default();
    if height as usize > MOST_ROWS {
        return Err(format!("it has more than the limit of {MOST_ROWS} rows").into());
    }
    check_size(u64::from(height) * u64::from(width) * size_of::<String>() as u64)?;
    let record =
        |row| (0..width).map(|column| cells.remove(&(row, column)).unwrap_or_default()).collect();
    let mut text = Vec::new();
    write_records(&mut text, b',', (0..height).map(record))?;
    Ok(text)
}

fn cell_text(value: &Data, is_percent: bool) -> String {
    match value {
        // Excel stores 75% as 0.75, which must not pass for that many points.
        Data::Float(number) if is_percent => cell_text(&Data::Float(100.0 * number), false) + "%",
        // A sum such as 0.1 + 0.2 is off in its last digits, which Excel does not show.
        Data::Float(number) => {
            format!("{number:.9}").trim_end_matches('0').trim_end_matches('.').to_owned()
        }
        // Excel takes `7/10` for a date, whose number must not pass for a mark.
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
        }
        _ => value.to_string(),
    }
}
