//! Starfleet mine clearing: a ship falls through a box of mines, and must destroy them all before
//! it passes one.

pub mod field;
pub mod rules;
mod script;
mod solve;

// These serve the verbs.
mod coach;
mod controls;
mod depict;
mod describe;
mod drawing;

mod generate;
mod mark;
pub mod teach;
mod transcribe;

pub use field::{Field, Mine};
pub use rules::{Event, Outcome, State, Verdict};
pub use script::{Script, Step, Volley};

use crate::base::source::{ParseError, Source};
use crate::engine::exercise::{Exercise, Parsed, Sequence, Written};

/// The Starfleet [`Exercise`].
#[derive(Clone, Copy, Debug)]
pub struct Starfleet;

/// How Starfleet files are read.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Drop the blank lines at the end of a script, which would otherwise be steps.
    pub ignore_trailing_blanks: bool,
}

impl Exercise for Starfleet {
    const NAME: &'static str = "starfleet";

    type Options = Options;
    type Field = Field;
    type Script = Script;
    type Action = Step;
    type State = State;
    type Event = Event;
    type Verdict = Verdict;

    fn parse_field(source: &Source, _: &Options) -> Result<Parsed<Field>, ParseError> {
        Field::parse(source)
    }

    fn parse_script(source: &Source, options: &Options) -> Result<Script, ParseError> {
        let script = Script::parse(source)?;
        Ok(if options.ignore_trailing_blanks { script.without_trailing_blanks() } else { script })
    }

    fn sequences(
        script: &Script,
    ) -> impl Iterator<Item = Sequence<impl Iterator<Item = Written<Step>> + Clone>> {
        std::iter::once(script.sequence())
    }

    fn start(field: &Field) -> State {
        State::new(field)
    }

    fn step(field: &Field, state: &mut State, step: Step, observe: impl FnMut(Event)) {
        state.step(field, step, observe);
    }

    fn is_over(state: &State) -> bool {
        state.is_over()
    }

    fn verdict(field: &Field, state: &State, steps_left: bool) -> Verdict {
        state.verdict(field, steps_left)
    }
}
