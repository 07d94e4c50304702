//! The Turtle minefield: a turtle must walk from its start to the exit without stepping on a mine.

mod field;
mod json;
mod other_layouts;
mod rules;
mod scatter;
mod script;
mod settings;
mod solve;

// These serve the verbs.
mod coach;
mod controls;
mod depict;
mod describe;
mod drawing;

mod generate;
mod mark;
mod teach;
mod transcribe;

pub use field::{Field, Square};
pub use rules::{Event, Outcome, State, Verdict};
pub use script::{Action, Script};

use crate::base::source::{ParseError, Source};
use crate::engine::exercise::{Exercise, Parsed, Sequence, Written};

/// The Turtle [`Exercise`].
#[derive(Clone, Copy, Debug)]
pub struct Turtle;

/// How Turtle files are read.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The seed for random mines, in place of the settings' own.
    pub seed: Option<u64>,
    /// The seed for random mines if neither [`seed`](Self::seed) nor the settings give one.
    /// With no seed at all, settings with random mines are refused.
    pub fallback_seed: Option<u64>,
    /// Read a whole file of actions as one sequence, instead of one sequence a line.
    pub join: bool,
}

impl Exercise for Turtle {
    const NAME: &'static str = "turtle";

    type Options = Options;
    type Field = Field;
    type Script = Script;
    type Action = Action;
    type State = State;
    type Event = Event;
    type Verdict = Verdict;

    fn parse_field(source: &Source, options: &Options) -> Result<Parsed<Field>, ParseError> {
        settings::read(source, options)
    }

    fn parse_script(source: &Source, options: &Options) -> Result<Script, ParseError> {
        let script = Script::parse(source)?;
        Ok(if options.join { script.joined() } else { script })
    }

    fn sequences(
        script: &Script,
    ) -> impl Iterator<Item = Sequence<impl Iterator<Item = Written<Action>> + Clone>> {
        script.sequences()
    }

    fn start(field: &Field) -> State {
        State::new(field)
    }

    #[inline(always)]
    fn step(field: &Field, state: &mut State, action: Action, observe: impl FnMut(Event)) {
        state.step(field, action, observe);
    }

    #[inline]
    fn is_over(state: &State) -> bool {
        state.is_over()
    }

    fn verdict(_: &Field, state: &State, _: bool) -> Verdict {
        state.verdict()
    }
}
