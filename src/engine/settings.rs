//! An exercise's own options as plain data, which a front end can offer and a file can store.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One option that an exercise or its generator takes.
pub(crate) struct OptionSpec {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) scope: Scope,
    pub(crate) kind: OptionKind,
}

/// What an option is about, which decides the verbs that take it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// How a field is read or made.
    Field,
    /// How a script is read.
    Script,
    /// What counts as the best script.
    Goal,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OptionKind {
    Switch,
    Number { most: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected true, false or a whole number")]
pub(crate) enum Setting {
    Switch(bool),
    Number(u64),
}

/// The options that the user has set, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Settings(pub(crate) BTreeMap<String, Setting>);

impl Settings {
    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.0.get(name) == Some(&Setting::Switch(true))
    }

    pub(crate) fn number(&self, name: &str) -> Option<u64> {
        match self.0.get(name) {
            Some(&Setting::Number(number)) => Some(number),
            _ => None,
        }
    }
}

/// What files are read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// To try them out. A random field that has no seed may take this fresh one.
    Trying { fresh_seed: u64 },
    /// To mark them: a script is one run, and a field must be the one that the students saw.
    Marking,
}
