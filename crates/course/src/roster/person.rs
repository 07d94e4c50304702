//! Someone on a roster.

use serde::{Deserialize, Serialize};

/// All but the name may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Person {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub id: String,
    /// The school's own number for them.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) student_number: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub login: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub email: String,
    #[serde(skip)]
    pub section: String,
}

impl Person {
    /// What a student could type or name a file by, besides their name.
    pub fn handles(&self) -> impl Iterator<Item = &str> {
        let all =
            [self.id.as_str(), &self.student_number, &self.login, &self.email, self.mailbox()];
        all.into_iter().filter(|it| !it.is_empty())
    }

    pub(super) fn mailbox(&self) -> &str {
        self.email.split('@').next().unwrap_or_default()
    }

    /// Such as `Ilse Varga (4101)`.
    pub fn described(&self) -> String {
        match self.handles().next() {
            Some(handle) if handle != self.name => format!("{} ({handle})", self.name),
            _ => self.name.clone(),
        }
    }
}
