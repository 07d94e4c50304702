//! Reads a roster from CSV.

use std::collections::HashSet;

use super::{CanvasColumn, Person, Roster, Worksheet, fold};
use crate::base::source::{Diagnostic, Source};
use crate::verbs::submissions::Layout;

/// The most rows of titles above the headings.
const MOST_TITLE_ROWS: usize = 10;
const MOST_ROWS: usize = 100_000;

/// A CSV file.
pub(super) struct Table {
    pub(super) delimiter: u8,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    /// Where it begins in the text.
    start: usize,
    pub(super) cells: Vec<String>,
}

impl Row {
    pub(super) fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.cells.get(column)).map_or("", |cell| cell.trim())
    }
}

/// Where the headings say that each thing is.
#[derive(Default)]
struct Columns {
    name: Option<usize>,
    first_name: Option<usize>,
    last_name: Option<usize>,
    id: Option<usize>,
    student_number: Option<usize>,
    login: Option<usize>,
    email: Option<usize>,
    section: Option<usize>,
}

impl Columns {
    fn of(headings: &Row) -> Self {
        let folded: Vec<String> = headings.cells.iter().map(|cell| fold(cell)).collect();
        // Of the spellings, an earlier one is preferred.
        let find = |spellings: &str| {
            spellings.split(' ').find_map(|it| folded.iter().position(|cell| cell == it))
        };
        let mut columns = Self {
            name: find(
                "fullname studentname student name names students learner pupil participant nom nombre nome naam",
            ),
            first_name: find("firstname first givenname givennames forename prenom vorname"),
            last_name: find("lastname last surname familyname nachname apellido apellidos"),
            id: find(
                "id studentid userid idnumber studentnumber studentno orgdefinedid matrikelnummer identifier",
            ),
            student_number: find("sisuserid idnumber"),
            login: find("sisloginid login loginid username user netid"),
            email: find("email emailaddress mail studentemail emailadresse courriel correo"),
            section: find("section"),
        };
        // Beside a first name, `Name` is the rest of it.
        if columns.first_name.is_some() && columns.last_name.is_none() {
            columns.last_name =
                columns.name.take_if(|name| matches!(folded[*name].as_str(), "name" | "nom"));
        }
        columns
    }

    /// How many things are found, or 0 without a name.
    fn count(&self) -> usize {
        let Self { name, first_name, last_name, id, student_number, login, email, section } = *self;
        let all = [name, first_name, last_name, id, student_number, login, email, section];
        if name.or(last_name).is_some() { all.iter().flatten().count() } else { 0 }
    }

    fn person(&self, row: &Row, is_canvas: bool) -> Person {
        let (first, last) = (row.cell(self.first_name), row.cell(self.last_name));
        let name = match self.name {
            Some(name) => row.cell(name).to_owned(),
            None if is_canvas && !first.is_empty() => format!("{last}, {first}"),
            None => format!("{first} {last}").trim().to_owned(),
        };
        let cell = |column| row.cell(column).to_owned();
        Person {
            name,
            id: cell(self.id),
            student_number: cell(self.student_number),
            login: cell(self.login),
            email: cell(self.email),
            section: cell(self.section),
        }
    }
}

impl Table {
    /// Leaves out the rows that are empty.
    fn read(text: &str, delimiter: u8) -> Self {
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let row = |record: csv::StringRecord| Row {
            start: record.position().map_or(0, |position| position.byte() as usize),
            cells: record.iter().map(str::to_owned).collect(),
        };
        let rows = reader
            .records()
            .flatten()
            .map(row)
            .filter(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()));
        Self { delimiter, rows: rows.take(MOST_ROWS + 1).collect() }
    }

    /// The number of the row that is most like headings, and how many it has.
    fn headings(&self) -> Option<(usize, usize)> {
        let counts = self.rows.iter().take(MOST_TITLE_ROWS + 1).map(|row| Columns::of(row).count());
        counts.enumerate().filter(|&(_, count)| count > 0).max_by_key(|&(_, count)| count)
    }
}

impl Roster {
    pub(crate) fn read(source: &Source) -> Result<Self, Diagnostic> {
        check_text(source)?;
        let tables = [b'\t', b';', b','].map(|delimiter| Table::read(source.text(), delimiter));
        if tables.iter().any(|table| table.rows.len() > MOST_ROWS) {
            return Err(Diagnostic::error(format!(
                "{} has more than the limit of {MOST_ROWS} rows",
                source.name()
            )));
        }
        let roster = match tables.iter().find_map(Worksheet::read) {
            Some((worksheet, people)) => {
                Self { worksheet: Some(worksheet), ..Self::new(people, Some(Layout::Moodle)) }
            }
            None => {
                // With one column, a comma is part of `Varga, Ilse`, so the earlier delimiters win a tie.
                let with_headings =
                    tables.iter().rev().filter_map(|table| Some((table, table.headings()?)));
                let best = with_headings.max_by_key(|&(_, (_, count))| count);
                let (table, (headings, _)) = best.ok_or_else(|| no_headings(source))?;
                Self::from_rows(source, &table.rows[headings], &table.rows[headings + 1..])?
            }
        };
        if roster.people.is_empty() {
            return Err(Diagnostic::error(format!(
                "the roster {} has no one on it",
                source.name()
            )));
        }
        Ok(roster)
    }

    fn from_rows(source: &Source, headings: &Row, rows: &[Row]) -> Result<Self, Diagnostic> {
        let columns = Columns::of(headings);
        let has = |heading: &str| {
            headings.cells.iter().any(|cell| cell.trim().eq_ignore_ascii_case(heading))
        };
        let is_canvas = (has("Student") || has("LastName"))
            && has("ID")
            && (has("Section") || has("SIS Login ID"));
        let at = |row: &Row, message: String| {
            let start = row.start
                + source.text()[row.start..].bytes().take_while(|&byte| byte == b'\n').count();
            Diagnostic::error(message).at(source, start..source.text().len(), "")
        };
        let mut people = Vec::new();
        let mut ids = HashSet::new();
        for row in rows {
            let mut person = columns.person(row, is_canvas);
            let is_repeated_heading = row.cells == headings.cells;
            // Canvas's rows of points and of posting policies have no ID.
            if is_repeated_heading || (is_canvas && person.id.is_empty()) {
                continue;
            }
            if row.cells.iter().skip(headings.cells.len()).any(|cell| !cell.trim().is_empty()) {
                let error = at(
                    row,
                    "this row of the roster has more cells than there are headings".to_owned(),
                );
                return Err(error.with_help("put a name with a comma in double quotes".to_owned()));
            }
            if !person.id.is_empty() && !ids.insert(person.id.clone()) {
                return Err(at(row, format!("the ID {} is on the roster twice", person.id)));
            }
            if person.name.is_empty() {
                let handle = person.handles().next().map(str::to_owned);
                person.name = handle
                    .ok_or_else(|| at(row, "this row of the roster names no one".to_owned()))?;
            }
            people.push(person);
        }
        let mut roster = Self::new(people, is_canvas.then_some(Layout::Canvas));
        let points =
            rows.iter().find(|row| row.cells.iter().any(|cell| fold(cell) == "pointspossible"));
        for (column, heading) in
            headings.cells.iter().enumerate().filter(|(_, it)| is_canvas && it.ends_with(')'))
        {
            let points = points.and_then(|row| row.cell(column).replace(',', ".").parse().ok());
            roster.assignments.push(CanvasColumn {
                heading: heading.clone(),
                points: points.filter(|&it| it > 0.0),
            });
        }
        Ok(roster)
    }
}

fn check_text(source: &Source) -> Result<(), Diagnostic> {
    let how_to_save = "save it as CSV in UTF-8".to_owned();
    if let Some(kind) = source.kind() {
        let error = Diagnostic::error(format!(
            "the roster {} looks like {}",
            source.name(),
            kind.description()
        ));
        return Err(error.with_help(how_to_save));
    }
    match source.text().find(char::REPLACEMENT_CHARACTER) {
        None => Ok(()),
        Some(start) => {
            let error = Diagnostic::error(
                "the roster is not UTF-8, so its names cannot be read for certain",
            );
            Err(error
                .at(source, start..start + char::REPLACEMENT_CHARACTER.len_utf8(), "")
                .with_help(how_to_save))
        }
    }
}

fn no_headings(source: &Source) -> Diagnostic {
    Diagnostic::error(format!("the roster {} has no column of names", source.name()))
        .with_help("begin it with a row of headings, such as `Name,ID,Email`".to_owned())
}
