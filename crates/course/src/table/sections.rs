//! Finds the rows of headings in a file, and makes one table of the sections below them.
//!
//! People paste tables together, so each section may have its own columns, order and separator.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use clearway_core::base::source::{Diagnostic, Source};

use super::{MOST_ROWS, Record, Table, quotes};
use crate::roster::fold;

/// The most rows of titles above the headings.
const MOST_TITLE_ROWS: usize = 10;
/// The most columns of all the sections together. It bounds the memory that each row takes.
const MOST_PASTED_COLUMNS: usize = 500;
/// With one column, a comma is part of `Varga, Ilse`, so an earlier one wins a tie.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

/// What each cell of a row would mean as a heading. It is empty if the row lacks a heading that the
/// table must have.
pub(crate) type Meanings<'a> = dyn Fn(&Record) -> Vec<Option<String>> + 'a;

/// A file whose separator and headings are not known yet.
pub(crate) struct TableFile {
    pub(crate) source: Source,
    /// Its rows as each of the delimiters parts them.
    readings: [Vec<Record>; 3],
}

/// A row of headings, and the delimiter that parts it.
#[derive(Clone, Copy)]
pub(crate) struct Headings<'a> {
    pub(crate) row: &'a Record,
    pub(crate) delimiter: u8,
}

impl TableFile {
    /// `what` names it in errors.
    pub(super) fn new(source: Source, what: &str) -> Result<Self, Diagnostic> {
        check_text(&source, what)?;
        let text = source.text();
        let readings = DELIMITERS.map(|delimiter| parse(text, 0..text.len(), delimiter));
        if readings.iter().any(|rows| rows.len() > MOST_ROWS) {
            let message = format!("{} has more than the limit of {MOST_ROWS} rows", source.name());
            return Err(Diagnostic::error(message));
        }
        Ok(Self { source, readings })
    }

    /// Each row that is near enough to the top to be the headings, with the rows below it.
    pub(crate) fn top_rows(&self) -> impl Iterator<Item = (Headings<'_>, &[Record])> {
        self.readings.iter().zip(DELIMITERS).flat_map(|(rows, delimiter)| {
            let top = rows.iter().take(MOST_TITLE_ROWS + 1).enumerate();
            top.map(move |(index, row)| (Headings { row, delimiter }, &rows[index + 1..]))
        })
    }

    /// The one of the top rows with the most known headings. Of equals, the upper may be a title.
    pub(crate) fn find_headings(&self, meanings: &Meanings) -> Option<Headings<'_>> {
        let rows = self.top_rows().map(|(it, _)| (meanings(it.row).iter().flatten().count(), it));
        let rank = |(known, it): &(usize, Headings)| {
            (*known, DELIMITERS.iter().rev().position(|&delimiter| delimiter == it.delimiter))
        };
        rows.filter(|&(known, _)| known > 0).max_by_key(rank).map(|(_, headings)| headings)
    }

    /// For a file in which no headings are found, since a lone quote may be what hides them.
    pub(crate) fn check_quotes(&self) -> Result<(), Diagnostic> {
        let whole = 0..self.source.text().len();
        DELIMITERS.into_iter().try_for_each(|it| quotes::check(&self.source, whole.clone(), it))
    }

    /// The table with these headings, and all that was pasted above or below it.
    pub(crate) fn table(&self, main: Headings, meanings: &Meanings) -> Result<Table, Diagnostic> {
        let text = self.source.text();
        let all = self.all_headings(main, meanings);
        let ends = all.iter().skip(1).map(|next| next.row.start).chain([text.len()]);
        let titles = 0..all[0].row.start;
        quotes::check(&self.source, titles.clone(), all[0].delimiter)?;

        let mut table = Table { titles: parse(text, titles, all[0].delimiter), ..Table::default() };
        table.headings.start = all[0].row.start;
        let mut places = HashMap::new();
        for (&Headings { row: headings, delimiter }, end) in all.iter().zip(ends) {
            let columns = add_columns(&mut table.headings, &mut places, headings, meanings);
            if table.headings.cells.len() > MOST_PASTED_COLUMNS.max(main.row.cells.len()) {
                let error = format!("these make more than {MOST_PASTED_COLUMNS} columns in all");
                return Err(headings.point_at(&self.source, Diagnostic::error(error)));
            }
            quotes::check(&self.source, headings.start..end, delimiter)?;
            for row in parse(text, headings.start..end, delimiter).into_iter().skip(1) {
                self.check_width(&row, columns.len(), delimiter)?;
                table.rows.push(rearranged(row, &columns));
            }
            (table.delimiter, table.last_headings) = (delimiter, headings.clone());
        }
        Ok(table)
    }

    /// `main`, and each other row that is mostly known headings or those of `main`, in order.
    fn all_headings<'a>(&'a self, main: Headings<'a>, meanings: &Meanings) -> Vec<Headings<'a>> {
        let own: HashSet<String> =
            main.row.filled().map(fold).filter(|it| !it.is_empty()).collect();
        let mut found = BTreeMap::from([(main.row.start, (usize::MAX, main))]);
        for (rows, delimiter) in self.readings.iter().zip(DELIMITERS) {
            for row in rows {
                let is_own = |cell: &&str| own.contains(&fold(cell));
                let is_repeat = row.filled().eq(main.row.filled());
                let known = meanings(row).iter().flatten().count();
                let count = row.filled().filter(is_own).count().max(known);
                // One word such as `Students` is more likely a title.
                let is_like_main = count > 1 && 2 * count > row.filled().count();
                if (is_repeat || is_like_main)
                    && found.get(&row.start).is_none_or(|&(best, _)| count > best)
                {
                    found.insert(row.start, (count, Headings { row, delimiter }));
                }
            }
        }
        found.into_values().map(|(_, headings)| headings).collect()
    }

    /// Refuses a row with more cells than headings, since its cells may have moved. Empty cells at
    /// its end do no harm, unless a comma in the row could be part of a number or of a phrase.
    fn check_width(&self, row: &Record, width: usize, delimiter: u8) -> Result<(), Diagnostic> {
        let is_split = |(index, pair): (usize, &[String])| {
            let is_in_number = pair[0].ends_with(char::is_numeric)
                && pair[1].starts_with(char::is_numeric)
                // The first cell is an ID more often than a mark.
                && index > 0;
            is_in_number || pair[1].starts_with(' ') && !pair[1].trim().is_empty()
        };
        let has_moved = (width..row.cells.len()).any(|column| !row.cell(column).is_empty())
            || (row.cells.len() > width
                && delimiter == b','
                && row.cells.windows(2).enumerate().any(is_split));
        if !has_moved {
            return Ok(());
        }
        let help = "write decimals after a point, put text that has a comma in double quotes, and start \
                    each row on a new line";
        let error = Diagnostic::error("this row has more cells than there are headings");
        Err(row.point_at(&self.source, error.with_help(help)))
    }
}

/// Gives the table's column for each of a section's headings, and adds those that it lacks. `places`
/// has the columns by their meaning, and by how many before them in their row have that meaning.
fn add_columns(
    all: &mut Record,
    places: &mut HashMap<(String, usize), usize>,
    section: &Record,
    meanings: &Meanings,
) -> Vec<usize> {
    let mut meanings = meanings(section).into_iter();
    let mut counts: HashMap<String, usize> = HashMap::new();
    let column = |heading: &String| {
        let meaning = meanings.next().flatten().unwrap_or_else(|| fold(heading));
        let count = counts.entry(meaning.clone()).and_modify(|count| *count += 1).or_default();
        *places.entry((meaning, *count)).or_insert_with(|| {
            all.cells.push(heading.clone());
            all.cells.len() - 1
        })
    };
    section.cells.iter().map(column).collect()
}

fn rearranged(row: Record, columns: &[usize]) -> Record {
    let width = columns.iter().take(row.cells.len()).max().map_or(0, |last| last + 1);
    let mut cells = vec![String::new(); width];
    for (cell, &column) in row.cells.into_iter().zip(columns) {
        cells[column] = cell;
    }
    Record { cells, ..row }
}

/// The rows of a part of the text, without those that are empty.
fn parse(text: &str, part: Range<usize>, delimiter: u8) -> Vec<Record> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text[part.clone()].as_bytes());
    let row = |record: csv::StringRecord| {
        let start = part.start + record.position().map_or(0, |position| position.byte() as usize);
        // Files that are joined keep their byte-order marks.
        let line = text[start..].trim_start_matches(['\n', '\u{FEFF}']);
        let cells = record.iter().map(|cell| cell.trim_start_matches('\u{FEFF}').to_owned());
        Record { start: text.len() - line.len(), cells: cells.collect() }
    };
    let rows = reader.records().flatten().map(row).filter(|row| row.filled().next().is_some());
    rows.take(MOST_ROWS + 1).collect()
}

fn check_text(source: &Source, what: &str) -> Result<(), Diagnostic> {
    let error = match (source.kind(), source.text().find(char::REPLACEMENT_CHARACTER)) {
        (Some(kind), _) => {
            Diagnostic::error(format!("{what} {} looks like {}", source.name(), kind.description()))
        }
        (None, Some(start)) => {
            let message = format!("{what} is not UTF-8, so its names cannot be read for certain");
            let end = start + char::REPLACEMENT_CHARACTER.len_utf8();
            Diagnostic::error(message).at(source, start..end)
        }
        (None, None) => return Ok(()),
    };
    Err(error.with_help("save it as CSV in UTF-8, or as an .xlsx workbook"))
}
