//! Errors, warnings and notes, laid out as rustc lays out its own.

use std::ops::Range;
use std::{fmt, io};

use super::Source;
use crate::base::styled::{StyledWrite, Tone};
use crate::base::text::{columns, did_you_mean, listed, printable, shortened};

/// The most characters shown before, of and after the part of a line that a message is about.
const CONTEXT: usize = 40;

/// A place in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    pub(super) help: Option<String>,
    pub(super) option: Option<String>,
}

#[derive(Clone, Debug)]
struct Excerpt {
    file: String,
    position: Position,
    /// The line's text before, at and after the carets.
    before: String,
    marked: String,
    after: String,
    label: String,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), excerpt: None, help: None, option: None }
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    pub fn note(message: impl Into<String>) -> Self {
        Self::new(Severity::Note, message)
    }

    /// A warning that ends with the first few `names`, if there are any.
    pub fn warning_for(
        matter: &str,
        names: impl IntoIterator<Item = impl fmt::Display>,
    ) -> Option<Self> {
        let mut names = names.into_iter().peekable();
        names.peek()?;
        Some(Self::warning(format!("{matter}: {}", listed(names))))
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Asks whether one of `known` was meant, if `word` is near one.
    pub fn suggesting<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self { help: did_you_mean(word, known).or(self.help), ..self }
    }

    /// An option that would help, such as `--size WxH makes them larger`. Only the command line shows it.
    pub fn with_option(self, advice: impl Into<String>) -> Self {
        Self { option: Some(advice.into()), ..self }
    }

    pub fn option(&self) -> Option<&str> {
        self.option.as_deref()
    }

    /// Shows the line of `source` on which `span` starts, with carets under the span.
    pub fn at(self, source: &Source, span: Range<usize>) -> Self {
        self.labelled_at(source, span, "")
    }

    /// The same, with a `label` after the carets.
    pub(super) fn labelled_at(self, source: &Source, span: Range<usize>, label: &str) -> Self {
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
            before,
            marked: shortened(marked, CONTEXT),
            after: shortened(after, CONTEXT),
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
    pub fn one_line(&self) -> String {
        let place = self.position().map(|position| format!("{position}: ")).unwrap_or_default();
        place + &self.with_advice()
    }

    /// How many characters it points at.
    pub fn marked_length(&self) -> usize {
        self.excerpt.as_ref().map_or(0, |excerpt| excerpt.marked.chars().count())
    }

    /// The message and the advice, on one line.
    pub fn with_advice(&self) -> String {
        let label = self
            .excerpt
            .as_ref()
            .map(|excerpt| excerpt.label.as_str())
            .filter(|label| !label.is_empty());
        let advice = self.help().or(label).map(|advice| format!("; {advice}")).unwrap_or_default();
        printable(&format!("{}{advice}", self.message)).into_owned()
    }

    /// Writes the whole message, without a final line end.
    pub fn write(&self, out: &mut impl StyledWrite) -> io::Result<()> {
        let (severity, tone) = match self.severity {
            Severity::Error => ("error", Tone::Danger),
            Severity::Warning => ("warning", Tone::Caution),
            Severity::Note => ("note", Tone::Margin),
        };
        out.write_in(tone, severity)?;
        write!(out, ": ")?;
        out.write_in(Tone::Strong, printable(&self.message))?;
        let digits = self.position().map_or(1, |position| position.line.to_string().len());
        let margin = format!("\n{}", " ".repeat(digits));
        if let Some(Excerpt { file, position, before, marked, after, label }) =
            self.excerpt.as_deref()
        {
            out.write_in(Tone::Margin, format_args!("{margin}-->"))?;
            write!(out, " {file}:{}:{}", position.line, position.column)?;
            out.write_in(Tone::Margin, format_args!("{margin} |\n{} |", position.line))?;
            write!(out, "{}", format!(" {before}{marked}{after}").trim_end())?;
            out.write_in(Tone::Margin, format_args!("{margin} |"))?;
            write!(out, " {}", " ".repeat(columns(before)))?;
            let carets = "^".repeat(columns(marked).max(1));
            out.write_in(tone, format!("{carets} {label}").trim_end())?;
        }
        if let Some(help) = &self.help {
            out.write_in(Tone::Margin, format_args!("{margin} = "))?;
            out.write_in(Tone::Strong, "help")?;
            write!(out, ": {}", printable(help))?;
        }
        Ok(())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))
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

/// The first fault.
impl From<ParseError> for Diagnostic {
    fn from(mut error: ParseError) -> Self {
        error.0.swap_remove(0)
    }
}

impl From<ParseError> for Vec<Diagnostic> {
    fn from(error: ParseError) -> Self {
        error.0
    }
}

impl From<Diagnostic> for Vec<Diagnostic> {
    fn from(diagnostic: Diagnostic) -> Self {
        vec![diagnostic]
    }
}
