//! A script's own lines, cut into the pieces that the page marks.

use std::ops::Range;

use serde_json::{Value, json};

use crate::base::source::Source;
use crate::base::text::shortened;

/// The most characters of one piece, and the most lines with no action in a row.
const LONGEST_PIECE: usize = 120;
const LONGEST_GAP: usize = 20;

/// Each line's number and pieces. A piece is its text, and the step that it is or 0.
pub(super) fn lines(
    source: &Source,
    first_line: usize,
    spans: impl Iterator<Item = Range<usize>>,
) -> Vec<Value> {
    let text = source.text();
    let mut spans = spans.peekable();
    let start_of_line = |offset: usize| text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let mut from = spans
        .peek()
        .filter(|_| first_line > source.first_line())
        .map_or(0, |span| start_of_line(span.start));
    let mut lines = vec![(first_line, Vec::new())];
    let mut add = |line: usize, piece: &str, step: usize| {
        if lines.last().is_some_and(|last| last.0 < line) {
            lines.push((line, Vec::new()));
        }
        if let Some((_, pieces)) = lines.last_mut().filter(|_| step > 0 || !piece.is_empty()) {
            pieces.push(json!([shortened(piece, LONGEST_PIECE), step]));
        }
    };
    let mut line = first_line;
    for (step, span) in (1..).zip(spans) {
        let gap = &text[from..span.start];
        let last = gap.matches('\n').count();
        for (index, piece) in
            gap.split('\n').enumerate().filter(|&(index, _)| index < LONGEST_GAP || index == last)
        {
            add(line + index, piece, 0);
        }
        (line, from) = (line + last, span.end);
        add(line, &text[span], step);
    }
    add(line, text[from..].split('\n').next().unwrap_or_default(), 0);
    lines.into_iter().map(|(number, pieces)| json!({"number": number, "pieces": pieces})).collect()
}
