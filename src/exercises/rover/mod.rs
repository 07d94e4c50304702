//! The smallest exercise, to copy from. Only the tests compile it.
//!
//! A rover starts at the west end of a strip of ground, and must stop on the east end.

use crate::base::source::{Fault, ParseError, Source};
use crate::engine::describe::{Describe, FileManual, Manual};
use crate::engine::exercise::{Exercise, Parsed, Sequence, Verdict, Written, sealed::Sealed};
use crate::engine::transcribe::Transcribe;

pub(crate) struct Rover;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    square: u64,
    last_square: u64,
}

impl Sealed for Rover {}

impl Exercise for Rover {
    const NAME: &'static str = "rover";

    type Options = ();
    /// The length of the strip.
    type Field = u64;
    type Script = Vec<Written<u64>>;
    /// The squares to drive.
    type Action = u64;
    type State = Position;
    type Event = ();
    type Verdict = Position;

    fn parse_field(source: &Source, _: &()) -> Result<Parsed<u64>, ParseError> {
        Ok(Parsed::new(number(source, source.text().trim())?))
    }

    fn parse_script(source: &Source, _: &()) -> Result<Self::Script, ParseError> {
        let written =
            |line| Ok(Written { action: number(source, line)?, span: source.span_of(line) });
        source.script_lines().map(written).collect()
    }

    fn sequences(
        script: &Self::Script,
    ) -> impl Iterator<Item = Sequence<impl Iterator<Item = Written<u64>> + Clone>> {
        std::iter::once(Sequence { line: 1, actions: script.iter().cloned() })
    }

    fn start(length: &u64) -> Position {
        Position { square: 1, last_square: *length }
    }

    fn step(_: &u64, position: &mut Position, squares: u64, _: impl FnMut(())) {
        if !Self::is_over(position) {
            position.square = position.square.saturating_add(squares);
        }
    }

    fn is_over(position: &Position) -> bool {
        position.square > position.last_square
    }

    fn verdict(_: &u64, position: &Position, _: bool) -> Position {
        position.clone()
    }
}

fn number(source: &Source, text: &str) -> Result<u64, ParseError> {
    text.parse().map_err(|_| source.reject([Fault::new(text, "this is not a whole number")]))
}

impl Sealed for Position {}

impl Verdict for Position {
    fn outcome_name(&self) -> &'static str {
        if self.passed() { "arrived" } else { "lost" }
    }

    fn passed(&self) -> bool {
        self.square == self.last_square
    }

    fn value(&self) -> u64 {
        self.square
    }
}

impl Describe for Rover {
    const MANUAL: Manual = Manual::new(
        "Mars rover: stop on the last square",
        FileManual::field("The number of squares."),
        FileManual::script("On each line, the squares to drive."),
    );
}

impl Transcribe for Rover {}
