//! An exercise's own options as plain data, which a front end can offer and a file can store.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// One option that an exercise or its generator takes.
pub struct OptionSpec {
    pub name: &'static str,
    pub help: &'static str,
    pub scope: Scope,
    pub kind: OptionKind,
}

/// What an option is about, which decides the verbs that take it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// How a field is read or made.
    Field,
    /// How a script is read.
    Script,
    /// What counts as the best script.
    Goal,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OptionKind {
    Switch,
    Number { most: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected true, false or a whole number")]
pub enum Setting {
    Switch(bool),
    Number(u64),
}

/// The options that the user has set, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Settings(pub BTreeMap<String, Setting>);

impl Settings {
    pub fn is_on(&self, name: &str) -> bool {
        self.0.get(name) == Some(&Setting::Switch(true))
    }

    pub fn number(&self, name: &str) -> Option<u64> {
        match self.0.get(name) {
            Some(&Setting::Number(number)) => Some(number),
            _ => None,
        }
    }
}

/// What files are read for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To try them out. A random field that has no seed may take this fresh one.
    Trying { fresh_seed: u64 },
    /// To mark them: a script is one run, and a field must be the one that the students saw.
    Marking,
}
