//! What an exercise tells the verbs about itself, beyond its rules. [`Present`] is its help, its
//! flags and its output.

mod coach;
mod controls;
mod generate;
mod printer;
mod scene;

use std::io;

pub(crate) use coach::{Coach, Feedback, Remark, some_of};
pub(crate) use controls::{Controls, Key};
pub(crate) use generate::{Difficulty, Generate, PuzzleSpec, at_most, knob};
pub(crate) use printer::{Printer, Tone};
pub(crate) use scene::{Area, COUNTDOWN, Depict, StepEffects, Tile, TileStyle, URGENCY};

use crate::base::source::{Diagnostic, Source};
use crate::engine::exercise::{Exercise, Run};
use crate::engine::search::Solve;

pub(crate) trait Present: Solve {
    const MANUAL: Manual;

    /// The flags that set the exercise's options.
    const FLAGS: &'static [Flag<Self::Options>];

    /// How to take the script line by line from standard input, if the exercise does that.
    const DIALOGUE: Option<Dialogue<Self>> = None;

    /// Offers a freshly drawn seed, for a field that is random and has none.
    fn lend_seed(_options: &mut Self::Options, _seed: u64) {}

    /// Whether a valid field could be nothing else, so that a message may say that it is one.
    fn is_unmistakable_field(_source: &Source) -> bool {
        true
    }

    /// What the JSON of a solve says of the field.
    fn json_facts(_field: &Self::Field) -> Vec<(&'static str, serde_json::Value)> {
        Vec::new()
    }

    /// Runs `script`, writes the result, and says whether it passed.
    fn report(
        out: &mut Printer,
        view: View,
        field: &Self::Field,
        script: &Self::Script,
        notes: &mut Vec<Diagnostic>,
    ) -> io::Result<bool>;
}

/// How much of a run is written, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    Full,
    Quiet,
    Json,
}

/// The exercise's part of `--help`.
pub(crate) struct Manual {
    pub(crate) about: &'static str,
    /// What usage lines call the two files.
    pub(crate) field: &'static str,
    pub(crate) script: &'static str,
    /// What a verdict's value is.
    pub(crate) value: &'static str,
    /// A value within a sentence: the words before the number, and after it.
    pub(crate) value_phrase: [&'static str; 2],
    pub(crate) example_files: [&'static str; 2],
    pub(crate) field_format: &'static str,
    pub(crate) script_format: &'static str,
}

impl Manual {
    /// Such as `a score of 8`.
    pub(crate) fn phrase(&self, value: u128) -> String {
        let [before, after] = self.value_phrase;
        format!("{before}{value}{}", if value == 1 { after.trim_end_matches('s') } else { after })
    }
}

/// A command-line flag that changes a `T`.
pub(crate) struct Flag<T> {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) scope: Scope,
    pub(crate) setting: Setting<T>,
}

/// What a flag is about, which decides the verbs that take it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// How a field is read.
    Field,
    /// How a script is read.
    Script,
    /// What counts as the best script.
    Goal,
}

pub(crate) enum Setting<T> {
    Switch(fn(&mut T)),
    Number { most: u64, set: fn(&mut T, u64) },
}

/// A run whose script is typed as it goes.
pub(crate) struct Dialogue<E: Exercise> {
    pub(crate) prompt: &'static str,
    pub(crate) write_welcome: fn(&mut Printer, &E::Field) -> io::Result<()>,
    pub(crate) write_progress: fn(&mut Printer, &Run<E>) -> io::Result<()>,
    /// Whether nothing after these whole lines is to be read.
    pub(crate) ends_the_script: fn(&[u8]) -> bool,
}

/// The members that say how good the best script is. By hand, because a value may not fit in the
/// 64 bits of a JSON library's numbers.
pub(crate) fn json_members(status: &str, value: Option<u128>, bound: Option<u128>) -> String {
    let [value, bound] =
        [value, bound].map(|number| number.map_or("null".to_owned(), |number| number.to_string()));
    format!(r#""status":"{status}","value":{value},"bound":{bound}"#)
}
