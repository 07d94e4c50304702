//! The list of a class, as a course site exports it or as a person types it.

mod find;
mod moodle;
mod read;

use serde::{Deserialize, Serialize};

use super::submissions::Layout;
use find::Index;
pub(crate) use find::fold;
pub(crate) use moodle::Worksheet;

pub(crate) struct Roster {
    pub(crate) people: Vec<Person>,
    /// The course site whose IDs it has, if it is an export.
    pub(crate) site: Option<Layout>,
    /// The columns of a Canvas export that hold marks.
    pub(crate) assignments: Vec<CanvasColumn>,
    pub(crate) worksheet: Option<Worksheet>,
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

pub(crate) struct CanvasColumn {
    /// Such as `Week 2 (4711)`.
    pub(crate) heading: String,
    pub(crate) points: Option<f64>,
}

impl Roster {
    pub(crate) fn new(people: Vec<Person>, site: Option<Layout>) -> Self {
        Self { index: Index::new(&people), people, site, assignments: Vec::new(), worksheet: None }
    }

    /// The column of the Canvas assignment with this title, or with this whole heading.
    pub(crate) fn canvas_column(&self, title: &str) -> Option<&CanvasColumn> {
        self.assignments.iter().find(|column| {
            let own_title = column.heading.rsplit_once(" (").map_or("", |(title, _)| title);
            column.heading == title || fold(own_title) == fold(title)
        })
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
