//! Errors, warnings and notes, laid out as rustc lays out its own.

use std::fmt;
use std::ops::Range;

use super::Source;
use crate::base::text::{columns, printable, shortened};

/// The most characters shown before, of and after the part of a line that a message is about.
const CONTEXT: usize = 40;

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Position {
    /// The file's own line number, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The job cannot be done.
    Error,
    /// Something was ignored.
    Warning,
    /// Something is worth knowing.
    Note,
}

/// One message for the user. It displays with the line that it is about, and is safe to print.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    severity: Severity,
    message: String,
    excerpt: Option<Box<Excerpt>>,
    help: Option<String>,
}

#[derive(Clone, Debug)]
struct Excerpt {
    file: String,
    position: Position,
    /// The text before, at and after the carets.
    parts: [String; 3],
    label: String,
}

/// The pieces of a diagnostic that a terminal may colour.
#[derive(Clone, Copy)]
pub(crate) enum Piece {
    Severity,
    Message,
    Margin,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), excerpt: None, help: None }
    }

    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub(crate) fn note(message: impl Into<String>) -> Self {
        Self::new(Severity::Note, message)
    }

    pub(crate) fn with_help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Shows the line of `source` on which `span` starts, with carets under the span.
    pub(crate) fn at(self, source: &Source, span: Range<usize>, label: impl Into<String>) -> Self {
        let (before, rest) = source.text().split_at(span.start);
        let before = before.rsplit('\n').next().unwrap_or_default();
        let rest = rest.split('\n').next().unwrap_or_default();
        let (marked, after) = rest.split_at(span.len().min(rest.len()));
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((start, _)) if start > 0 => format!("...{}", printable(&before[start..])),
            _ => printable(before).into_owned(),
        };
        let excerpt = Excerpt {
            file: printable(source.name()).into_owned(),
            position: source.position(span.start),
            parts: [before, shortened(marked, CONTEXT), shortened(after, CONTEXT)],
            label: label.into(),
        };
        Self { excerpt: Some(Box::new(excerpt)), ..self }
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is the matter, in one line. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The place in the file, if the message is about one.
    pub fn position(&self) -> Option<Position> {
        self.excerpt.as_ref().map(|excerpt| excerpt.position)
    }

    /// What to do about it, such as the word that was probably meant.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The place, the message and the advice, on one line.
    #[cfg(feature = "cli")]
    pub(crate) fn one_line(&self) -> String {
        let place = self.position().map(|position| format!("{position}: ")).unwrap_or_default();
        let label = self
            .excerpt
            .as_ref()
            .map(|excerpt| excerpt.label.as_str())
            .filter(|label| !label.is_empty());
        let advice = self.help().or(label).map(|advice| format!("; {advice}")).unwrap_or_default();
        printable(&format!("{place}{}{advice}", self.message)).into_owned()
    }

    /// The whole message, without a final line end. `paint` may dress up its pieces.
    pub(crate) fn render(&self, paint: impl Fn(Piece, &str) -> String) -> String {
        let severity = match self.severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        };
        let message = paint(Piece::Message, &printable(&self.message));
        let mut lines = vec![format!("{}: {message}", paint(Piece::Severity, severity))];
        let number =
            self.position().map_or_else(|| " ".into(), |position| position.line.to_string());
        let margin = |mark| paint(Piece::Margin, &format!("{:1$}{mark}", "", number.len()));
        if let Some(Excerpt { file, position, parts, label }) = self.excerpt.as_deref() {
            let carets = format!("{} {label}", "^".repeat(columns(&parts[1]).max(1)));
            let indent = " ".repeat(columns(&parts[0]));
            let line =
                format!("{} {}", paint(Piece::Margin, &format!("{number} |")), parts.concat());
            lines.extend([
                format!("{} {file}:{}:{}", margin("-->"), position.line, position.column),
                margin(" |"),
                line.trim_end().to_owned(),
                format!("{} {indent}{}", margin(" |"), paint(Piece::Severity, carets.trim_end())),
            ]);
        }
        if let Some(help) = &self.help {
            lines.push(format!(
                "{} {}: {}",
                margin(" ="),
                paint(Piece::Message, "help"),
                printable(help)
            ));
        }
        lines.join("\n")
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(|_, text| text.to_owned()))
    }
}

/// Why a file could not be read.
#[derive(Clone, Debug)]
pub struct ParseError(pub(super) Vec<Diagnostic>);

impl ParseError {
    /// The file's first few faults, and a note if it has more. Never empty.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for ParseError {}
