//! Bytes to text with positions, and the errors that point into that text.

mod decode;
mod diagnostic;
mod fault;
mod kind;
mod rectangle;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use diagnostic::{Diagnostic, ParseError, Position, Severity};
pub use fault::{Fault, MOST_FAULTS};
pub use kind::FileKind;
pub(crate) use rectangle::{Legend, read_rectangle};

/// The characters that separate words. No-break spaces have become plain ones by now.
pub(crate) const BLANKS: [char; 2] = [' ', '\t'];

/// A named file, reduced to clean text. Clones share the text.
#[derive(Clone)]
pub struct Source(Arc<Content>);

struct Content {
    name: String,
    text: String,
    /// The file's own number for the first line of `text`, which a code fence pushes down.
    first_line: usize,
    /// What the file seems to be, if that is not plain text.
    kind: Option<FileKind>,
}

impl Source {
    /// Decodes a file. `name` is what messages call it.
    ///
    /// Reads UTF-8, and UTF-16 with a byte-order mark. Line ends become `\n`, no-break spaces
    /// become spaces, and a Markdown code fence around the content is taken off. Anything else
    /// that is amiss is left for the parser to point at.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let (mut text, kind) = decode::clean_text(bytes.into());
        let first_line = 1 + decode::strip_fence(&mut text);
        Self(Arc::new(Content { name: name.into(), text, first_line, kind }))
    }

    /// Some whole lines of the file, read as a file by themselves but with their own line numbers.
    pub fn part(&self, lines: Range<usize>) -> Self {
        let mut text = self.text()[lines.clone()].to_owned();
        let first_line = self.position(lines.start).line + decode::strip_fence(&mut text);
        Self(Arc::new(Content {
            name: self.name().to_owned(),
            text,
            first_line,
            kind: self.kind(),
        }))
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The clean text.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// Where in the file the byte at `offset` of [`text`](Self::text) stands.
    pub fn position(&self, offset: usize) -> Position {
        let before = &self.text().as_bytes()[..offset.min(self.text().len())];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        let starts_character = |byte: &&u8| **byte & 0xC0 != 0x80;
        Position {
            line: self.first_line() + memchr::memchr_iter(b'\n', before).count(),
            column: 1 + before[line_start..].iter().filter(starts_character).count(),
        }
    }

    pub fn first_line(&self) -> usize {
        self.0.first_line
    }

    /// What the file seems to be, if that is not plain text.
    pub fn kind(&self) -> Option<FileKind> {
        self.0.kind
    }

    /// Where `part`, which must be a slice of the text, lies in it.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text().as_ptr().addr();
        start..start + part.len()
    }

    /// The lines of a script, each without its comment and the blanks around the rest.
    ///
    /// A line that holds only a comment is no line, and the last line end starts none.
    pub fn script_lines(&self) -> impl Iterator<Item = &str> + Clone {
        let text = self.text().trim_end_matches(BLANKS);
        text.split_terminator('\n').filter_map(without_comment)
    }
}

/// `line` without its comment and outer blanks, or `None` if it is only a comment.
pub fn without_comment(line: &str) -> Option<&str> {
    match memchr::memchr(b'#', line.as_bytes()) {
        Some(start) if trim(&line[..start]).is_empty() => None,
        Some(start) => Some(trim(&line[..start])),
        None => Some(trim(line)),
    }
}

/// `text` without the blanks around it.
pub fn trim(text: &str) -> &str {
    text.trim_matches(BLANKS)
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name()).finish_non_exhaustive()
    }
}
