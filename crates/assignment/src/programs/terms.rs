//! The terms on which an assignment runs and marks a program.

use std::time::Duration;

/// In MB.
pub const USUAL_MEMORY: u64 = 1000;

pub struct ProgramTerms {
    pub timeout: Duration,
    pub megabytes: u64,
    /// Lines for a shell, which hold for every student.
    pub build: Option<String>,
    pub run: Option<String>,
}
