//! What a parser finds wrong, before it is located and worded for the user.

use super::{Diagnostic, ParseError, Severity, Source};

/// The most faults, or warnings, that are shown for one file.
pub const MOST_FAULTS: usize = 5;

/// Something wrong with a part of a source's text.
#[derive(Clone, Debug)]
pub struct Fault<'text> {
    /// A slice of the text, which is how the fault knows its place.
    at: &'text str,
    message: String,
    label: String,
    help: Option<String>,
    option: Option<String>,
}

impl<'text> Fault<'text> {
    pub fn new(at: &'text str, message: impl Into<String>) -> Self {
        Self { at, message: message.into(), label: String::new(), help: None, option: None }
    }

    pub fn expected(self, what: impl std::fmt::Display) -> Self {
        Self { label: format!("expected {what}"), ..self }
    }

    pub fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn option(self, advice: String) -> Self {
        Self { option: Some(advice), ..self }
    }

    pub fn locate(self, severity: Severity, source: &Source) -> Diagnostic {
        let help = if self.at.contains(char::REPLACEMENT_CHARACTER) {
            Some("these bytes are not valid text; save the file as UTF-8".to_owned())
        } else if self.at.starts_with(['`', '~']) {
            Some(
                "a code fence must open and close on lines of its own, with no text outside it"
                    .to_owned(),
            )
        } else {
            self.help
        };
        let mut diagnostic = Diagnostic::new(severity, self.message);
        (diagnostic.help, diagnostic.option) = (help, self.option);
        diagnostic.labelled_at(source, source.span_of(self.at), &self.label)
    }
}

impl Source {
    /// Fails with the first few of `faults`, if there are any. Does not look for the rest.
    pub fn check<'text>(
        &'text self,
        faults: impl IntoIterator<Item = Fault<'text>>,
    ) -> Result<(), ParseError> {
        let mut faults = faults.into_iter().peekable();
        if faults.peek().is_some() { Err(self.reject(faults)) } else { Ok(()) }
    }

    /// The error for `faults`, of which there must be at least one.
    pub fn reject<'text>(
        &'text self,
        faults: impl IntoIterator<Item = Fault<'text>>,
    ) -> ParseError {
        if let Some(kind) = self.kind() {
            let format = kind.description();
            let message = format!("{} looks like {format}, not plain UTF-8 text", self.name());
            let start = self.text().chars().next().map_or(0, char::len_utf8);
            let diagnostic =
                Diagnostic::error(message).labelled_at(self, 0..start, "expected plain text");
            return ParseError(vec![diagnostic.with_help("save it as plain text, in UTF-8")]);
        }
        ParseError(self.first_few(Severity::Error, faults))
    }

    /// Locates the first few of `faults`, with a note if there are more.
    pub(crate) fn first_few<'text>(
        &'text self,
        severity: Severity,
        faults: impl IntoIterator<Item = Fault<'text>>,
    ) -> Vec<Diagnostic> {
        let mut faults = faults.into_iter();
        let mut shown: Vec<_> =
            faults.by_ref().take(MOST_FAULTS).map(|fault| fault.locate(severity, self)).collect();
        if shown.len() == MOST_FAULTS && faults.next().is_some() {
            let kind = if severity == Severity::Error { "faults" } else { "warnings" };
            let name = self.name();
            shown.push(Diagnostic::note(format!(
                "{name} has more {kind}; these are the first {MOST_FAULTS}"
            )));
        }
        shown
    }
}
