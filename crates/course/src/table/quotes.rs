//! Finds a double quote without its partner, which the `csv` crate would read past in silence.

use std::ops::Range;

use clearway_core::base::source::{Diagnostic, Source};

/// Refuses such a quote in a part of the text. It joins or splits cells, and may hide whole rows.
pub(super) fn check(source: &Source, part: Range<usize>, delimiter: u8) -> Result<(), Diagnostic> {
    let Some(offset) = find_lone(&source.text()[part.clone()], delimiter) else { return Ok(()) };
    let start = part.start + offset;
    let help = "put a `\"` at both ends of the cell, and write one within it as `\"\"`";
    let error = Diagnostic::error("this double quote is not closed, or was never opened");
    Err(error.at(source, start..start + 1).with_help(help))
}

fn find_lone(text: &str, delimiter: u8) -> Option<usize> {
    let bytes = text.as_bytes();
    let ends_a_cell = |byte: &u8| *byte == delimiter || *byte == b'\n';
    let mut start = 0;
    while start < bytes.len() {
        let is_quoted = bytes[start] == b'"';
        let mut after_quotes = start;
        if is_quoted {
            let Some(closing) = closing_quote(bytes, start) else { return Some(start) };
            after_quotes = closing + 1;
        }
        let length = bytes[after_quotes..].iter().take_while(|byte| !ends_a_cell(byte)).count();
        let rest = text[after_quotes..after_quotes + length].trim_end();
        // A quote that has text after it opens a later cell, and does not close this one.
        if is_quoted && !rest.is_empty() && bytes[start..after_quotes].iter().any(ends_a_cell) {
            return Some(start);
        }
        if rest.ends_with('"') && rest.matches('"').count() % 2 == 1 {
            return Some(after_quotes + rest.len() - 1);
        }
        start = after_quotes + length + 1;
    }
    None
}

/// Two quotes in a row stand for one within the cell.
fn closing_quote(bytes: &[u8], opening: usize) -> Option<usize> {
    let mut from = opening + 1;
    loop {
        let quote = from + memchr::memchr(b'"', &bytes[from..])?;
        if bytes.get(quote + 1) != Some(&b'"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}
