//! Why a command stopped early, and the exit status for that.

use std::io;
use std::process::ExitCode;

use clearway_core::base::source::{Diagnostic, ParseError};
use clearway_core::base::text::cause;

use super::console;

/// The status for a job that was done, with no pass or no script to show for it.
pub(super) const NOT_PASSED: u8 = 1;
const BAD_INPUT: u8 = 2;

#[derive(Debug)]
pub(super) enum Failure {
    /// Bad input or usage.
    Refused(Vec<Diagnostic>),
    /// What the parser of arguments has to say: an error, or the help that was asked for.
    Usage(clap::Error),
    /// The result could not be written.
    Output(io::Error),
}

impl Failure {
    pub(super) fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    pub(super) fn report(self) -> ExitCode {
        match self {
            _ if self.is_closed_pipe() => return ExitCode::SUCCESS,
            Self::Usage(error) => error.exit(),
            Self::Refused(diagnostics) => console::tell(&diagnostics),
            Self::Output(error) => console::tell(&[Diagnostic::error(format!(
                "cannot write the result: {}",
                cause(&error)
            ))]),
        }
        ExitCode::from(BAD_INPUT)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(vec![diagnostic])
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self::Refused(error.into())
    }
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self::Refused(diagnostics)
    }
}

impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        Self::Usage(error)
    }
}
