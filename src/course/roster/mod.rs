//! The list of a class, as a course site exports it or as a person types it.

mod find;
mod read;

use serde::{Deserialize, Serialize};

use super::identity::{Identity, Layout};
use super::table::{Record, Table};
use find::Index;
pub(crate) use find::fold;

pub(crate) struct Roster {
    pub(crate) people: Vec<Person>,
    /// The course site whose IDs it has, if it is an export.
    pub(crate) site: Option<Layout>,
    /// The file as it came, with a row for each person. It is empty if there was none.
    pub(crate) table: Table,
    /// The file's rows that are no one's, such as that of the points.
    pub(crate) other_rows: Vec<Record>,
    index: Index,
}

/// All but the name may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub(crate) struct Person {
    pub(crate) name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) id: String,
    /// The school's own number for them.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) student_number: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) login: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) email: String,
    #[serde(skip)]
    pub(crate) section: String,
}

impl Roster {
    pub(crate) fn new(people: Vec<Person>, site: Option<Layout>, table: Table) -> Self {
        Self { index: Index::new(&people), people, site, table, other_rows: Vec::new() }
    }

    /// `who` with a person's name, and with their ID unless only the download's is a site's.
    pub(super) fn identity(&self, person: usize, who: &Identity) -> Identity {
        let Person { name, id, .. } = &self.people[person];
        let mut who = Identity { name: name.clone(), ..who.clone() };
        if !id.is_empty() && (self.site.is_some() || who.id.is_none()) {
            (who.id, who.layout) = (Some(id.clone()), self.site.unwrap_or(Layout::Files));
        }
        who
    }

    pub(crate) fn of_people(people: Vec<Person>, site: Option<Layout>) -> Self {
        Self::new(people, site, Table::default())
    }
}

impl Person {
    /// What a student could type or name a file by, besides their name.
    pub(crate) fn handles(&self) -> impl Iterator<Item = &str> {
        let mailbox = self.email.split('@').next().unwrap_or_default();
        [self.id.as_str(), &self.student_number, &self.login, &self.email, mailbox]
            .into_iter()
            .filter(|it| !it.is_empty())
    }
}
