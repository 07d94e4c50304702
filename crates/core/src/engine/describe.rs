//! What an exercise calls things, and which options it takes.

use super::exercise::Exercise;
use super::settings::{OptionSpec, Purpose, Settings};
use crate::base::text::counted;

pub trait Describe: Exercise {
    const MANUAL: Manual;

    const OPTIONS: &'static [OptionSpec] = &[];

    /// The options that `settings` ask for.
    fn options(_settings: &Settings, _purpose: Purpose) -> Self::Options {
        Self::Options::default()
    }
}

/// The exercise's words, for help and messages.
pub struct Manual {
    pub about: &'static str,
    pub field: FileManual,
    pub script: FileManual,
    /// Text that a valid field must hold before a message may say that it is this exercise's.
    pub field_hallmark: &'static str,
    pub script_layout: ScriptLayout,
    /// What a verdict's value is, as a heading.
    pub value_name: &'static str,
    pub(crate) value_wording: ValueWording,
}

/// The words for one of the two files.
pub struct FileManual {
    /// What a usage line calls it.
    pub name: &'static str,
    pub example: &'static str,
    pub format: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScriptLayout {
    ActionPerLine,
    /// A whole run on one line, one letter an action.
    RunPerLine,
}

/// How a value stands in a sentence.
pub(crate) enum ValueWording {
    /// `a score of 8`
    Amount(&'static str),
    /// `8 actions`
    Count(&'static str),
}

impl FileManual {
    pub const fn field(format: &'static str) -> Self {
        Self { name: "FIELD", example: "field.txt", format }
    }

    pub const fn script(format: &'static str) -> Self {
        Self { name: "SCRIPT", example: "script.txt", format }
    }
}

impl Manual {
    /// A manual with the usual words.
    pub const fn new(about: &'static str, field: FileManual, script: FileManual) -> Self {
        Self {
            about,
            field,
            script,
            field_hallmark: "",
            script_layout: ScriptLayout::ActionPerLine,
            value_name: "score",
            value_wording: ValueWording::Amount("score"),
        }
    }

    pub fn phrase(&self, value: u128) -> String {
        match self.value_wording {
            ValueWording::Amount(noun) => format!("a {noun} of {value}"),
            ValueWording::Count(noun) => counted(value, noun),
        }
    }

    /// Spells actions on one line, as in a sentence.
    pub fn spell<Action: ToString + PartialEq>(&self, actions: &[Action]) -> String {
        match self.script_layout {
            ScriptLayout::ActionPerLine => {
                actions.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
            }
            ScriptLayout::RunPerLine => {
                let repeats = actions.chunk_by(PartialEq::eq);
                let words = repeats.map(|same| same[0].to_string().repeat(same.len()));
                words.collect::<Vec<_>>().join(" ")
            }
        }
    }
}
