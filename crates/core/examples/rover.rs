//! The smallest exercise, to copy from. Try it with `cargo run --example rover`.
//!
//! A rover starts at the west end of a strip of ground, and must stop on the east end.

use clearway_core::base::source::{Fault, ParseError, Source};
use clearway_core::engine::describe::{Describe, FileManual, Manual};
use clearway_core::engine::exercise::{Exercise, Parsed, Sequence, Verdict, Written};
use clearway_core::engine::report::Report;
use clearway_core::engine::transcribe::{Detail, Transcribe};

struct Rover;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Position {
    square: u64,
    last_square: u64,
}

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

/// What `run` would print.
fn run(field: &str, script: &str) -> Result<String, Box<dyn std::error::Error>> {
    let field = Rover::parse_field(&Source::new("field", field), &())?.value;
    let script = Rover::parse_script(&Source::new("script", script), &())?;
    let mut text = Vec::new();
    Rover::write_text(
        &mut text,
        &field,
        Detail::Transcript,
        Report::<Rover>::new(&field, &script).results(),
    )?;
    Ok(String::from_utf8(text)?)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    print!("{}", run("4", "1\n2")?);
    Ok(())
}

#[test]
fn the_smallest_exercise_needs_no_code_of_its_own_to_print_a_verdict() {
    assert_eq!(run("4", "1\n2").unwrap(), "arrived (4)\n");
    assert_eq!(run("4", "5").unwrap(), "lost (6)\n");
}
