//! The list of a class, as a course site exports it or as a person types it.

mod find;
mod index;
mod pair;
mod person;
mod read;

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::listed;
pub use find::Match;
use index::Index;
pub use index::{fold, key};
pub use person::Person;
pub(crate) use read::meanings;

use super::identity::{Identity, Layout};
use super::table::{Record, Table};

pub struct Roster {
    pub people: Vec<Person>,
    /// The course site whose IDs it has, if it is an export.
    pub site: Option<Layout>,
    /// The file as it came, with a row for each person. It is empty if there was none.
    pub table: Table,
    /// The file's rows that are no one's, such as that of the points.
    pub(crate) other_rows: Vec<Record>,
    /// What in the file is not read, or is in doubt.
    pub warnings: Vec<Diagnostic>,
    index: Index,
}

impl Roster {
    /// The `personal` columns of `table` are about who people are, and the rest about their marks.
    pub fn new(
        people: Vec<Person>,
        site: Option<Layout>,
        table: Table,
        personal: &[usize],
    ) -> Self {
        Self {
            index: Index::new(&people, &table, personal),
            people,
            site,
            table,
            other_rows: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The first few of `people`, for a message.
    pub fn describe(&self, people: &[usize]) -> String {
        listed(people.iter().map(|&it| self.people[it].described()))
    }

    /// `who` with a person's name, and with their ID unless only the download's is a site's.
    pub fn identity(&self, person: usize, who: &Identity) -> Identity {
        let Person { name, id, .. } = &self.people[person];
        let mut who = Identity { name: name.clone(), ..who.clone() };
        if !id.is_empty() && (self.site.is_some() || who.id.is_none()) {
            (who.id, who.layout) = (Some(id.clone()), self.site.unwrap_or(Layout::Files));
        }
        who
    }

    pub fn of_people(people: Vec<Person>, site: Option<Layout>) -> Self {
        Self::new(people, site, Table::default(), &[])
    }
}
