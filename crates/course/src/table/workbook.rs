//! Turns an Excel workbook into CSV, so that both are read by the same rules.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};
use clearway_core::base::limits::check_size;
use clearway_core::base::names;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::quoted;

use super::{MOST_ROWS, TableFile, may_be_thousands, write_records};

type Workbook = Xlsx<Cursor<Vec<u8>>>;
type Error = Box<dyn std::error::Error>;
/// By row and column, from 0.
type Cells = BTreeMap<(u32, u32), String>;

struct Sheet {
    source: Source,
    is_hidden: bool,
    /// The name and the text of the first formula that has no value.
    uncalculated: Option<(String, String)>,
}

/// Reads a table's file, which `what` names in errors. Of a workbook, it reads the one visible sheet
/// for which `is_the_table` holds, and gives a warning for each other sheet.
pub(crate) fn read_file(
    name: &str,
    bytes: Vec<u8>,
    what: &str,
    is_the_table: impl Fn(&TableFile) -> bool,
) -> Result<(TableFile, Vec<Diagnostic>), Diagnostic> {
    if !names::has_extension(name, &["xlsx"]) {
        return Ok((TableFile::new(Source::new(name, bytes), what)?, Vec::new()));
    }
    let sheets = read_sheets(name, bytes).map_err(|error| {
        Diagnostic::error(format!("cannot read the workbook {name}: {error}"))
            .with_help("save it again in Excel, with no password, or as CSV in UTF-8")
    })?;
    let visible = || sheets.iter().filter(|sheet| !sheet.is_hidden);
    let mut tables = visible().filter(|sheet| {
        TableFile::new(sheet.source.clone(), what).is_ok_and(|it| is_the_table(&it))
    });
    let chosen = match (tables.next(), tables.next()) {
        (Some(one), Some(other)) => {
            let (one, other) = (one.source.name(), other.source.name());
            let error = Diagnostic::error(format!("both {one} and {other} could be the table"));
            return Err(error.with_help("keep only one of the sheets"));
        }
        // The reader of the table says what the first sheet lacks.
        (table, _) => table.or(visible().next()),
    };
    if let Some(Sheet { source, uncalculated: Some((cell, formula)), .. }) = chosen {
        let (sheet, formula) = (source.name(), quoted(formula));
        let error = format!("the formula {formula} in cell {cell} of {sheet} was never calculated");
        let help = "open the workbook in a spreadsheet program, and save it again";
        return Err(Diagnostic::error(error).with_help(help));
    }
    let source = chosen.map_or(Source::new(name, ""), |sheet| sheet.source.clone());
    let unread = |sheet: &Sheet| {
        let why = if sheet.is_hidden { "is hidden" } else { "lacks the headings" };
        Diagnostic::warning(format!("the sheet {} {why}, so it is not read", sheet.source.name()))
    };
    let others = sheets.iter().filter(|sheet| sheet.source.name() != source.name());
    let warnings = others.map(unread).collect();
    Ok((TableFile::new(source, what)?, warnings))
}

/// The sheets that have anything on them.
fn read_sheets(name: &str, bytes: Vec<u8>) -> Result<Vec<Sheet>, Error> {
    let mut archive = zip::ZipArchive::new(Cursor::new(&bytes))?;
    check_size(archive.decompressed_size().unwrap_or_default().try_into()?)?;
    let mut settings = String::new();
    archive.by_name("xl/workbook.xml")?.read_to_string(&mut settings)?;
    // A program that cannot calculate stores 0 for a formula, and leaves the rest to Excel.
    let has_false_zeros =
        ["1", "true"].iter().any(|on| settings.contains(&format!("fullCalcOnLoad=\"{on}\"")));

    let mut workbook = Workbook::new(Cursor::new(bytes))?;
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ == SheetType::WorkSheet {
            let cells = read_cells(&mut workbook, &sheet.name)?;
            let merged = workbook.merge_cells_by_sheet_name(&sheet.name)?;
            sheets.push(Sheet {
                source: Source::new(format!("{name}[{}]", sheet.name), as_csv(cells, &merged)?),
                is_hidden: sheet.visible != SheetVisible::Visible,
                uncalculated: find_uncalculated(&mut workbook, &sheet.name, has_false_zeros)?,
            });
        }
    }
    sheets.retain(|sheet| !sheet.source.text().is_empty());
    Ok(sheets)
}

/// Cell by cell, as one stray cell in a far corner would make a whole range huge.
fn read_cells(workbook: &mut Workbook, sheet: &str) -> Result<Cells, Error> {
    let mut cells = Cells::new();
    let mut reader = workbook.worksheet_cells_reader(sheet)?;
    while let Some((cell, style)) = reader.next_cell_with_style_id()? {
        let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
        let is_percent = format.is_some_and(|format| format.format_code.contains('%'));
        let text = cell_text(&cell.get_value().clone().into(), is_percent);
        cells.extend((!text.is_empty()).then_some((cell.get_position(), text)));
    }
    Ok(cells)
}

fn find_uncalculated(
    workbook: &mut Workbook,
    sheet: &str,
    has_false_zeros: bool,
) -> Result<Option<(String, String)>, Error> {
    let mut reader = workbook.worksheet_cells_reader(sheet)?;
    while let Some(cell) = reader.next_cell_with_formula()? {
        let has_no_value =
            cell.value == DataRef::Empty || (has_false_zeros && cell.value == DataRef::Float(0.0));
        if let Some(formula) = cell.formula.filter(|_| has_no_value) {
            let (row, column) = cell.pos;
            return Ok(Some((
                format!("{}{}", column_name(column), row + 1),
                format!("={formula}"),
            )));
        }
    }
    Ok(None)
}

/// `A` for 0, and `AA` for 26.
fn column_name(column: u32) -> String {
    let before = (column / 26).checked_sub(1).map(column_name).unwrap_or_default();
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// Empty rows are kept, so that an error's line is the sheet's row.
fn as_csv(mut cells: Cells, merged: &[Dimensions]) -> Result<Vec<u8>, Error> {
    let height = cells.keys().map(|&(row, _)| row + 1).max().unwrap_or_default();
    let width = cells.keys().map(|&(_, column)| column + 1).max().unwrap_or_default();
    if height as usize > MOST_ROWS {
        return Err(format!("it has more than the limit of {MOST_ROWS} rows").into());
    }
    let mut size = u64::from(height) * u64::from(width) * size_of::<String>() as u64;
    check_size(size)?;
    // A cell that is merged over several rows says the same of each.
    for &Dimensions { start: (top, column), end: (bottom, _) } in merged {
        let Some(text) = cells.get(&(top, column)).cloned() else { continue };
        for row in (top + 1..height).take_while(|&row| row <= bottom) {
            size += (text.len() + size_of::<String>()) as u64;
            check_size(size)?;
            cells.insert((row, column), text.clone());
        }
    }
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
        Data::Float(number) => {
            // A sum such as 0.1 + 0.2 is off in its last digits, which Excel does not show.
            let text = format!("{number:.9}");
            let text = text.trim_end_matches('0').trim_end_matches('.');
            format!("{text}{}", if may_be_thousands(text) { "0" } else { "" })
        }
        // Excel takes `7/10` for a date, whose number must not pass for a mark.
        Data::DateTime(time) => {
            let (year, month, day, hour, minute, ..) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
        }
        _ => value.to_string(),
    }
}
