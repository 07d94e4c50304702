//! What `verify` asks of the front end that runs a program.

use std::time::Duration;

use crate::base::source::Diagnostic;
use crate::base::text::shortened;
use crate::engine::examine::{CaseFiles, Tweak};

pub(crate) trait Program: Sync {
    /// Runs the program once. Fails only if it cannot be started.
    fn run(&self, job: &Job) -> Result<Output, Diagnostic>;
}

pub(crate) struct Job<'a> {
    pub(crate) files: CaseFiles,
    pub(crate) tweaks: &'a [Tweak],
    /// Each line is typed once this has been printed again. If it is empty, nothing is typed.
    pub(crate) prompt: Option<&'a str>,
    pub(crate) timeout: Duration,
    /// Whether the output so far is enough. The program is then stopped as soon as it falls quiet.
    pub(crate) is_enough: &'a (dyn Fn(&str) -> bool + Sync),
}

#[derive(Clone)]
pub(crate) struct Output {
    /// As a person would type it.
    pub(crate) command: String,
    pub(crate) out: String,
    pub(crate) errors: String,
    pub(crate) end: End,
    pub(crate) took: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    /// With no status, a signal ended it.
    Exited(Option<i32>),
    /// It was stopped, having said enough.
    Lingered,
    TimedOut,
    /// It was stopped for printing too much.
    Flooded,
}

impl Output {
    /// Whether nothing suggests that the program went wrong.
    pub(super) fn is_clean(&self) -> bool {
        let out = self.out.to_lowercase();
        let speaks_of_errors = ["exception", "error", "invalid", "traceback", "panic"]
            .iter()
            .any(|word| out.contains(word));
        self.end == End::Exited(Some(0))
            && self.errors.trim().is_empty()
            && !out.trim().is_empty()
            && !speaks_of_errors
    }

    /// How it ended, and the line that says most about why.
    pub(crate) fn ending(&self) -> String {
        let how = match self.end {
            End::Exited(Some(0)) | End::Lingered => "no verdict".to_owned(),
            End::Exited(Some(status)) => format!("exit status {status}"),
            End::Exited(None) => "killed by a signal".to_owned(),
            End::TimedOut => return "no verdict in the time".to_owned(),
            End::Flooded => return "output without end".to_owned(),
        };
        let lines = || {
            self.errors
                .lines()
                .chain(self.out.lines().rev())
                .map(str::trim)
                .filter(|line| !line.is_empty())
        };
        let names_an_error = |line: &&str| {
            ["Error", "Exception", "error", "Invalid"].iter().any(|word| line.contains(word))
        };
        // Python names the error last, and most others first.
        let error = match self.errors.starts_with("Traceback") {
            true => self.errors.lines().last(),
            false => lines().find(names_an_error),
        };
        match error.or(lines().next()) {
            Some(line) => format!("{how}: {}", shortened(line, 160)),
            None => how,
        }
    }
}
