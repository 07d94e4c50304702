//! What an assignment asks for, and the terms on which a program is run and marked.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

/// In MB.
pub(crate) const USUAL_MEMORY: u64 = 1000;

#[derive(
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum TaskKind {
    #[default]
    Scripts,
    /// The exercise itself.
    Program,
    /// A program that finds a good script.
    Solver,
}

pub(crate) struct ProgramTerms {
    pub(crate) seed: u64,
    pub(crate) timeout: Duration,
    pub(crate) megabytes: u64,
    /// Lines for a shell, which hold for every student.
    pub(crate) build: Option<String>,
    pub(crate) run: Option<String>,
    /// Each check's name and weight. A solver has none.
    pub(crate) weights: Vec<(String, f64)>,
}

impl TaskKind {
    pub(crate) fn is_scripts(&self) -> bool {
        *self == Self::Scripts
    }

    pub(super) fn usual_seconds(self) -> f64 {
        if self == Self::Solver { 10.0 } else { 5.0 }
    }

    /// Whether this key of an assignment's file, or the option of that name, means anything for it.
    pub(crate) fn uses(self, key: &str) -> bool {
        match key {
            "timeout" | "memory" | "build" | "run" => self != Self::Scripts,
            "seed" | "check" => self == Self::Program,
            "example" => self == Self::Solver,
            "own-fields" | "several" => self == Self::Scripts,
            "assignment" | "points" | "pass-mark" | "late-penalty" | "missing-mark" => true,
            // The rest are about fields and scripts, and a program's are Clearway's own.
            _ => self != Self::Program,
        }
    }
}
