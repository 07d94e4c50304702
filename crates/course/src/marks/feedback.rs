//! What is said about a piece of work, in parts that each format lays out.

use std::fmt;

use serde::{Serialize, Serializer};

/// Each string is one line.
#[derive(Clone, Default)]
pub struct Feedback {
    /// Why the work has its mark.
    pub reasons: Vec<String>,
    /// A fuller account, which a report gives in place of the reasons. It may give answers away.
    pub advice: Vec<String>,
    /// What else there is to know, such as of a file that was not marked.
    pub asides: Vec<String>,
    /// The instructor's own.
    pub notes: Vec<String>,
}

impl Feedback {
    pub fn of(reason: impl Into<String>) -> Self {
        Self { reasons: vec![reason.into()], ..Self::default() }
    }

    /// For a student's own feedback file.
    pub(crate) fn in_brief(&self) -> impl Iterator<Item = &String> {
        self.reasons.iter().chain(&self.asides).chain(&self.notes)
    }

    /// For a report.
    pub(crate) fn in_full(&self) -> impl Iterator<Item = &String> {
        let account = if self.advice.is_empty() { &self.reasons } else { &self.advice };
        account.iter().chain(&self.asides).chain(&self.notes)
    }
}

impl fmt::Display for Feedback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_full().map(String::as_str).collect::<Vec<_>>().join("\n"))
    }
}

impl Serialize for Feedback {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
