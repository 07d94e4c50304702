//! A script's own lines, cut into the pieces that the page marks.

use clearway_core::base::text::shortened;
use clearway_core::engine::exercise::Exercise;
use serde::Serialize;

use super::recording::RecordedRun;

/// The most characters of one piece, and the most lines with no action in a row.
const LONGEST_PIECE: usize = 120;
const LONGEST_GAP: usize = 20;

#[derive(Serialize)]
pub(super) struct Line {
    number: usize,
    pieces: Vec<Piece>,
}

#[derive(Serialize)]
struct Piece {
    text: String,
    /// The number of the step, if the piece is an action.
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<usize>,
}

pub(super) fn lines<E: Exercise>(run: &RecordedRun<E>) -> Vec<Line> {
    let text = run.source.text();
    let mut lines = vec![Line { number: run.first_line, pieces: Vec::new() }];
    let mut add = |number: usize, piece: &str, step: Option<usize>| {
        if lines.last().is_some_and(|last| last.number < number) {
            lines.push(Line { number, pieces: Vec::new() });
        }
        if let Some(line) = lines.last_mut()
            && (step.is_some() || !piece.is_empty())
        {
            line.pieces.push(Piece { text: shortened(piece, LONGEST_PIECE), step });
        }
    };
    let (mut number, mut from) = (run.first_line, run.start);
    for (step, written) in (1..).zip(&run.actions) {
        let gap = &text[from..written.span.start];
        let line_ends = gap.matches('\n').count();
        for (index, piece) in gap.split('\n').enumerate() {
            if index < LONGEST_GAP || index == line_ends {
                add(number + index, piece, None);
            }
        }
        number += line_ends;
        from = written.span.end;
        add(number, &text[written.span.clone()], Some(step));
    }
    add(number, text[from..].split('\n').next().unwrap_or_default(), None);
    lines
}
