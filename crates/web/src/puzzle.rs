//! The field that a question is about, and why a question may be refused.

use clearway_core::base::source::{Diagnostic, ParseError, Source};
use clearway_core::engine::bounds::Teachable;
use clearway_core::engine::settings::{Purpose, Settings};
use clearway_practice::page_terms::LONGEST_TEXT;
use serde::Serialize;

/// The most squares of a field that is painted or printed.
pub(super) const MOST_SQUARES: i128 = 10_000;

/// Why there is no answer.
#[derive(Serialize)]
pub(super) struct Refusal {
    error: String,
}

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Self {
        Self { error: error.one_line() }
    }
}

impl From<ParseError> for Refusal {
    fn from(error: ParseError) -> Self {
        error.diagnostics()[0].clone().into()
    }
}

impl Refusal {
    pub(super) fn new(error: impl ToString) -> Self {
        Self { error: error.to_string() }
    }
}

/// A request's field, read as `grade` reads it.
pub(super) struct Puzzle<E: Teachable> {
    pub(super) field: E::Field,
    pub(super) options: E::Options,
}

impl<E: Teachable> Puzzle<E> {
    pub(super) fn read(field: &str, settings: &Settings) -> Result<Self, Refusal> {
        let options = E::options(settings, Purpose::Marking);
        let field = E::parse_field(&source("field", field)?, &options)?.value;
        Ok(Self { field, options })
    }

    pub(super) fn squares(&self) -> i128 {
        let last = E::last_square(&self.field);
        (i128::from(last.x) + 1) * (i128::from(last.y) + 1)
    }
}

pub(super) fn source(name: &str, text: &str) -> Result<Source, Refusal> {
    if text.len() > LONGEST_TEXT {
        return Err(Refusal::new(format!(
            "the {name} is over the page's limit of {LONGEST_TEXT} bytes"
        )));
    }
    Ok(Source::new(name, text))
}
