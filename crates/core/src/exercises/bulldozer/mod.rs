//! Bulldozer site clearing: a trainee drives over a building site, and is billed for the work and
//! for what is left undone.

mod bill;
mod field;
pub mod rules;
pub mod script;
mod solve;
mod uncleared;

// These serve the verbs.
mod coach;
mod controls;
mod depict;
mod describe;
mod dialogue;

mod generate;
mod mark;
pub mod teach;
mod transcribe;

pub use bill::{Bill, Item};
pub use field::{Site, Terrain};
pub use rules::{Event, Outcome, State, Verdict};
pub use script::{Command, Script};

use crate::base::source::{ParseError, Source};
use crate::engine::exercise::{Exercise, Parsed, Sequence, Written};

/// The bulldozer [`Exercise`].
#[derive(Clone, Copy, Debug)]
pub struct Bulldozer;

/// What a bulldozer script is asked to do.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Solve for the cheapest run that clears every square within reach, not the cheapest of all.
    pub clear_all: bool,
}

impl Exercise for Bulldozer {
    const NAME: &'static str = "bulldozer";

    type Options = Options;
    type Field = Site;
    type Script = Script;
    type Action = Command;
    type State = State;
    type Event = Event;
    type Verdict = Verdict;

    fn parse_field(source: &Source, _: &Options) -> Result<Parsed<Site>, ParseError> {
        Ok(Parsed::new(Site::parse(source)?))
    }

    fn parse_script(source: &Source, _: &Options) -> Result<Script, ParseError> {
        Script::parse(source)
    }

    fn sequences(
        script: &Script,
    ) -> impl Iterator<Item = Sequence<impl Iterator<Item = Written<Command>> + Clone>> {
        std::iter::once(script.sequence())
    }

    fn start(site: &Site) -> State {
        State::new(site)
    }

    fn step(site: &Site, state: &mut State, command: Command, observe: impl FnMut(Event)) {
        state.step(site, command, observe);
    }

    fn is_over(state: &State) -> bool {
        state.is_over()
    }

    fn verdict(_: &Site, state: &State, _: bool) -> Verdict {
        state.verdict()
    }
}
