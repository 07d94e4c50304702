//! Reads the people from a table, by its headings.

use std::collections::HashSet;

use clearway_core::base::source::{Diagnostic, Source};

use super::Roster;
use super::index::fold;
use super::person::Person;
use crate::identity::Layout;
use crate::table::{Record, Table};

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
    fn of(headings: &Record) -> Self {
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
            student_number: find("sisuserid idnumber sid"),
            login: find("sisloginid login loginid username user netid githubusername"),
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

    fn person(&self, row: &Record, is_canvas: bool) -> Person {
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

impl Roster {
    /// The one of a file's `readings` that has a roster's headings.
    pub fn table(source: &Source, readings: &[Table; 3]) -> Result<Table, Diagnostic> {
        if let Some(table) = Table::with_known_headings(readings, |row| Columns::of(row).count()) {
            return Ok(table);
        }
        readings.iter().try_for_each(|reading| reading.check_quotes(source))?;
        Err(Diagnostic::error(format!("the roster {} has no column of names", source.name()))
            .with_help("begin it with a row of headings, such as `Name,ID,Email`".to_owned()))
    }

    /// Each row of `table` must be a person.
    pub(crate) fn from_table(
        source: &Source,
        table: Table,
        site: Option<Layout>,
    ) -> Result<Self, Diagnostic> {
        table.check_whole(source)?;
        let columns = Columns::of(&table.headings);
        let mut people = Vec::new();
        let mut ids = HashSet::new();
        for row in &table.rows {
            let error = |message: &str| row.point_at(source, Diagnostic::error(message));
            let mut person = columns.person(row, site == Some(Layout::Canvas));
            if !person.id.is_empty() && !ids.insert(person.id.clone()) {
                return Err(error(&format!("the ID {} is on the roster twice", person.id)));
            }
            if person.name.is_empty() {
                let handle = person.handles().next().map(str::to_owned);
                person.name = handle.ok_or_else(|| error("this row of the roster names no one"))?;
            }
            people.push(person);
        }
        // After the section, Canvas has marks, which may all differ by chance.
        let width =
            columns.section.filter(|_| site.is_some()).unwrap_or(table.headings.cells.len());
        Ok(Self::new(people, site, table, &Vec::from_iter(0..width)))
    }
}
