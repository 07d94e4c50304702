//! CSV, as sites export it and as people save it. Every line of a file is read, or reported.

mod cells;
mod quotes;
mod sections;
mod workbook;

pub(crate) use cells::{
    BYTE_ORDER_MARK, cell, may_be_thousands, read_number, unguarded, write_records,
};
use clearway_core::base::source::{Diagnostic, Source};
pub(crate) use sections::TableFile;
pub(crate) use workbook::read_file;

const MOST_ROWS: usize = 100_000;

#[derive(Clone, Default)]
pub struct Table {
    pub(crate) delimiter: u8,
    /// If several tables were pasted together, the headings of them all.
    pub headings: Record,
    pub rows: Vec<Record>,
    /// The last row of headings as it was written, which a line that is added must follow.
    pub(crate) last_headings: Record,
    /// The rows above the headings.
    pub(crate) titles: Vec<Record>,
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

    pub(crate) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }

    pub(crate) fn point_at(&self, source: &Source, message: Diagnostic) -> Diagnostic {
        message.at(source, self.start..source.text().len())
    }
}

impl Table {
    /// The first row that has something in this column.
    pub(crate) fn first_use_of(&self, column: usize) -> Option<&Record> {
        self.rows.iter().find(|row| !row.cell(column).is_empty())
    }

    /// Warns of each line above the headings that looks more like a row than a title.
    pub(crate) fn warnings(&self, source: &Source) -> Vec<Diagnostic> {
        let has_one_column = self.headings.filled().count() == 1;
        let doubtful =
            self.titles.iter().filter(|title| has_one_column || title.filled().count() > 1);
        let warning = Diagnostic::warning("this line stands above the headings, so it is not read");
        doubtful.map(|title| title.point_at(source, warning.clone())).collect()
    }
}
