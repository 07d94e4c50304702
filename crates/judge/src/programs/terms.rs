//! The terms on which an assignment runs and marks a program.

use std::time::Duration;

/// In MB.
pub const USUAL_MEMORY: u64 = 1000;

pub struct ProgramTerms {
    pub seed: u64,
    pub timeout: Duration,
    pub megabytes: u64,
    /// Lines for a shell, which hold for every student.
    pub build: Option<String>,
    pub run: Option<String>,
    /// Each check's name and weight. A solver has none.
    pub weights: Vec<(String, f64)>,
}
