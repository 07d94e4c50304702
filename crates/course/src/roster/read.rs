//! Reads the people from a table, by its headings.

use std::collections::HashSet;

use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::quoted;

use super::Roster;
use super::index::{fold, name_words};
use super::person::Person;
use crate::identity::Layout;
use crate::table::{Record, Table};

/// Headings for a whole name, or for the half of it that no other column has.
const WHOLE_OR_HALF: [&str; 5] = ["name", "nom", "nombre", "nome", "naam"];

/// Where the headings say that each thing is.
struct Columns {
    name: Option<usize>,
    first_name: Option<usize>,
    last_name: Option<usize>,
    id: Option<usize>,
    student_number: Option<usize>,
    login: Option<usize>,
    email: Option<usize>,
    section: Option<usize>,
    name_may_be_half: bool,
}

impl Columns {
    fn of(headings: &Record) -> Self {
        let folded: Vec<String> = headings.cells.iter().map(|cell| fold(cell)).collect();
        // Of the spellings, an earlier one is preferred.
        let find = |spellings: &str| {
            spellings.split(' ').find_map(|it| folded.iter().position(|cell| cell == it))
        };
        // Such as `Preferred/First Name`, if no other heading is like it.
        let find_within = |parts: &[&str]| {
            let is_like = |&column: &usize| {
                !headings.cell(column).contains([',', ';', '\t'])
                    && parts.iter().any(|part| folded[column].contains(part))
            };
            let mut found = (0..folded.len()).filter(is_like);
            found.next().filter(|_| found.next().is_none())
        };
        let name = find(
            "fullname studentname student name names students learner pupil participant nom nombre nome naam",
        );
        Self {
            name,
            first_name: find("firstname first givenname givennames forename prenom vorname")
                .or_else(|| find_within(&["firstname", "givenname", "forename"])),
            last_name: find("lastname last surname familyname nachname apellido apellidos")
                .or_else(|| find_within(&["lastname", "surname", "familyname"])),
            id: find(
                "id studentid userid idnumber studentnumber studentno orgdefinedid matrikelnummer identifier",
            ),
            student_number: find("sisuserid idnumber sid"),
            login: find("sisloginid login loginid username user netid githubusername"),
            email: find("email emailaddress mail studentemail emailadresse courriel correo"),
            section: find("section"),
            name_may_be_half: name.is_some_and(|name| WHOLE_OR_HALF.contains(&&*folded[name])),
        }
    }

    fn all(&self) -> [(&'static str, Option<usize>); 8] {
        [
            ("name", self.name),
            ("first name", self.first_name),
            ("last name", self.last_name),
            ("id", self.id),
            ("student number", self.student_number),
            ("login", self.login),
            ("email", self.email),
            ("section", self.section),
        ]
    }

    fn meaning(&self, column: usize) -> Option<&'static str> {
        self.all().into_iter().find(|&(_, place)| place == Some(column)).map(|(meaning, _)| meaning)
    }

    fn person(&self, row: &Record, is_canvas: bool) -> Person {
        let [name, first, last] =
            [self.name, self.first_name, self.last_name].map(|it| row.cell(it));
        let is_other_half = |half: &str| {
            let has_word = |word: &str| name_words(name).any(|own| fold(own) == fold(word));
            self.name_may_be_half && !name_words(half).all(has_word)
        };
        let name = match (name, first, last) {
            ("", _, _) if is_canvas && !first.is_empty() => format!("{last}, {first}"),
            ("", _, _) => format!("{first} {last}").trim().to_owned(),
            (_, _, "") if is_other_half(first) => format!("{first} {name}"),
            (_, "", _) if is_other_half(last) => format!("{name} {last}"),
            _ => name.to_owned(),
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

    /// Refuses a roster of surnames if another column seems to have the rest of each name.
    fn check_names(&self, source: &Source, headings: &Record) -> Result<(), Diagnostic> {
        let may_be_names = |&column: &usize| {
            self.meaning(column).is_none() && fold(headings.cell(column)).contains("name")
        };
        match (0..headings.cells.len()).find(may_be_names) {
            Some(other) if self.name.or(self.first_name).is_none() => {
                let error = Diagnostic::error(format!(
                    "{} is only half of a name, and {} may or may not be the other half",
                    quoted(headings.cell(self.last_name)),
                    quoted(headings.cell(other))
                ));
                let help = "call the column of first names `First name`";
                Err(headings.point_at(source, error.with_help(help)))
            }
            _ => Ok(()),
        }
    }

    fn warnings(&self, source: &Source, table: &Table) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        if self.name.or(self.first_name).is_none() {
            let heading = quoted(table.headings.cell(self.last_name));
            let warning = Diagnostic::warning(format!("{heading} is only half of a name"))
                .with_help("if there is a column of first names, call it `First name`");
            warnings.push(table.headings.point_at(source, warning));
        }
        let unnamed =
            (0..table.headings.cells.len()).filter(|&it| table.headings.cell(it).is_empty());
        warnings.extend(unnamed.filter_map(|column| {
            let row = table.first_use_of(column)?;
            let warning = format!("{} is in a column with no heading", quoted(row.cell(column)));
            Some(row.point_at(source, Diagnostic::warning(warning)))
        }));
        warnings
    }
}

/// What each cell of a row would mean as a roster's heading.
pub(crate) fn meanings(row: &Record) -> Vec<Option<String>> {
    let columns = Columns::of(row);
    let width = columns.name.or(columns.last_name).map_or(0, |_| row.cells.len());
    (0..width).map(|column| columns.meaning(column).map(str::to_owned)).collect()
}

impl Roster {
    /// Each row of `table` must be a person.
    pub(crate) fn from_table(
        source: &Source,
        table: Table,
        site: Option<Layout>,
    ) -> Result<Self, Diagnostic> {
        let columns = Columns::of(&table.headings);
        columns.check_names(source, &table.headings)?;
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
        let warnings = columns.warnings(source, &table);
        Ok(Self { warnings, ..Self::new(people, site, table, &Vec::from_iter(0..width)) })
    }
}
