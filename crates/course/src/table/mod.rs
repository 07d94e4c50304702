//! CSV, as sites export it and as people save it.

mod quotes;
mod workbook;

use std::io::{self, Write};

use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::printable_lines;
pub(crate) use workbook::table_source;

/// The most rows of titles above the headings.
const MOST_TITLE_ROWS: usize = 10;
const MOST_ROWS: usize = 100_000;

#[derive(Clone, Default)]
pub struct Table {
    pub(crate) delimiter: u8,
    pub headings: Record,
    pub rows: Vec<Record>,
    /// Where the text has a double quote without its partner.
    lone_quote: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Record {
    /// Where it begins in the text.
    start: usize,
    pub(crate) cells: Vec<String>,
}

impl Record {
    pub(crate) fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.cells.get(column)).map_or("", |cell| cell.trim())
    }

    pub fn position(&self, heading: &str) -> Option<usize> {
        self.cells.iter().position(|cell| cell.trim().eq_ignore_ascii_case(heading))
    }

    pub(crate) fn point_at(&self, source: &Source, message: Diagnostic) -> Diagnostic {
        let text = source.text();
        let start = text.len() - text[self.start..].trim_start_matches('\n').len();
        message.at(source, start..text.len(), "")
    }
}

impl Table {
    /// The file as parted by tabs, by semicolons and by commas, with no row taken for headings yet.
    /// `what` names it in errors.
    pub fn readings(source: &Source, what: &str) -> Result<[Self; 3], Diagnostic> {
        check_text(source, what)?;
        let tables = [b'\t', b';', b','].map(|delimiter| Self::parse(source.text(), delimiter));
        if tables.iter().any(|table| table.rows.len() > MOST_ROWS) {
            let name = source.name();
            let message = format!("{name} has more than the limit of {MOST_ROWS} rows");
            return Err(Diagnostic::error(message));
        }
        Ok(tables)
    }

    /// Leaves out the rows that are empty.
    fn parse(text: &str, delimiter: u8) -> Self {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let row = |record: csv::StringRecord| Record {
            start: record.position().map_or(0, |position| position.byte() as usize),
            cells: record.iter().map(str::to_owned).collect(),
        };
        let rows = reader.records().flatten().map(row);
        let rows = rows.filter(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()));
        Self {
            delimiter,
            headings: Record::default(),
            rows: rows.take(MOST_ROWS + 1).collect(),
            lone_quote: quotes::find_lone(text, delimiter),
        }
    }

    /// Of all the `readings`, the one with the row in which `count` knows the most headings.
    pub(crate) fn with_known_headings(
        readings: &[Self; 3],
        count: impl Fn(&Record) -> usize,
    ) -> Option<Self> {
        let with_best_row = |(reading, table): (usize, &Self)| {
            let counts = table.rows.iter().take(MOST_TITLE_ROWS + 1).map(&count).enumerate();
            let (row, count) = counts.filter(|it| it.1 > 0).max_by_key(|it| it.1)?;
            Some((reading, row, count))
        };
        // With one column, a comma is part of `Varga, Ilse`, so the earlier delimiters win a tie.
        let (reading, row, _) =
            readings.iter().enumerate().rev().filter_map(with_best_row).max_by_key(|it| it.2)?;
        Some(readings[reading].clone().below(row))
    }

    /// Takes a row for the headings, and drops those above it and any that repeat it.
    pub fn below(mut self, row: usize) -> Self {
        self.headings = self.rows.drain(..=row).next_back().unwrap_or_default();
        self.rows.retain(|row| row.cells != self.headings.cells);
        self
    }

    /// Refuses a quote without its partner, which joins or splits cells and may hide whole rows.
    pub(crate) fn check_quotes(&self, source: &Source) -> Result<(), Diagnostic> {
        let Some(start) = self.lone_quote else { return Ok(()) };
        let help = "put a `\"` at both ends of the cell, and write one within it as `\"\"`";
        let error = Diagnostic::error("this double quote is not closed, or was never opened");
        Err(error.at(source, start..start + 1, "").with_help(help.to_owned()))
    }

    /// Refuses a lone quote, and a row with a cell that has no heading, since its others may have moved too.
    pub(crate) fn check_whole(&self, source: &Source) -> Result<(), Diagnostic> {
        self.check_quotes(source)?;
        let width = self.headings.cells.len();
        let is_too_wide =
            |row: &&Record| row.cells.iter().skip(width).any(|cell| !cell.trim().is_empty());
        let Some(row) = self.rows.iter().find(is_too_wide) else { return Ok(()) };
        let error = Diagnostic::error("this row has more cells than there are headings")
            .with_help("put text that has a comma in double quotes".to_owned());
        Err(row.point_at(source, error))
    }
}

fn check_text(source: &Source, what: &str) -> Result<(), Diagnostic> {
    let error = match (source.kind(), source.text().find(char::REPLACEMENT_CHARACTER)) {
        (Some(kind), _) => {
            Diagnostic::error(format!("{what} {} looks like {}", source.name(), kind.description()))
        }
        (None, Some(start)) => {
            let message = format!("{what} is not UTF-8, so its names cannot be read for certain");
            let end = start + char::REPLACEMENT_CHARACTER.len_utf8();
            Diagnostic::error(message).at(source, start..end, "")
        }
        (None, None) => return Ok(()),
    };
    Err(error.with_help("save it as CSV in UTF-8, or as an .xlsx workbook".to_owned()))
}

/// A number with a decimal point or comma, and perhaps grouped thousands. `1,000` could be either.
pub(crate) fn read_number(text: &str) -> Option<f64> {
    let text = text.replace([' ', '\'', '’'], "");
    let digits = match text.rsplit_once(['.', ',']) {
        Some((_, fraction)) if fraction.len() == 3 => return None,
        Some((whole, fraction)) if whole.split(['.', ',']).skip(1).all(|it| it.len() == 3) => {
            format!("{}.{fraction}", whole.replace(['.', ','], ""))
        }
        _ => text,
    };
    let is_plain =
        digits.trim_start_matches('-').bytes().all(|it| it.is_ascii_digit() || it == b'.');
    digits.parse().ok().filter(|number: &f64| is_plain && number.is_finite())
}

/// Without it, Excel reads a file in the system's old encoding.
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// `text` as a cell that no spreadsheet takes for a formula.
pub(crate) fn cell(text: &str) -> String {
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
