//! What an exercise knows about testing other people's programs for it.

use std::fmt::Display;
use std::hash::Hash;

use serde::Serialize;

use super::exercise::Exercise;
use crate::base::random::Random;

pub(crate) trait Examine: Exercise {
    /// A field and a script that use only what the classic statement defines.
    type Case: Clone + Eq + Hash + Send + Sync;
    /// What a program says of a case. It may leave things out.
    type Answer: Clone + Display + Send + Sync;

    /// The wrong rules, and the other readings of the statement, that programs are known to have.
    const VARIANTS: &'static [Variant];
    /// The kinds of case on which a program may fail as a whole.
    const KINDS: &'static [CaseKind<Self::Case>];
    /// The ways of laying out the input that a program may need.
    const TWEAKS: &'static [Tweak];
    /// Each outcome that a user may give a program's words for, and the usual ones as a pattern.
    /// Where a line fits several, the first counts.
    const WORDINGS: &'static [Wording];
    const CONVENTION: Convention;

    /// Cases for each rule and boundary, the simplest first. The first check finds the layout.
    fn aimed_cases() -> Vec<Check<Self::Case>>;

    fn random_case(random: &mut Random) -> Self::Case;

    /// Cases that are each a little smaller, the smallest first.
    fn smaller_cases(case: &Self::Case) -> Vec<Self::Case>;

    /// The two files, in Clearway's own formats.
    fn files(case: &Self::Case) -> CaseFiles;

    /// What a template may use, besides the files' text and lines.
    fn template_values(case: &Self::Case) -> impl Serialize;

    fn right_answer(verdict: &Self::Verdict) -> Self::Answer;

    /// What a program with these variants would say.
    fn predict(case: &Self::Case, variants: &Variants) -> Self::Answer;

    /// Reads a program's output. `said` has each line that fits one of the wordings.
    fn read_answer(output: &str, said: &[Said]) -> Option<Self::Answer>;

    /// The parts of `got` that differ from `expected`.
    fn differences(got: &Self::Answer, expected: &Self::Answer) -> Vec<&'static str>;

    /// `answer`, with only the parts that `like` has and that bear on how they differ.
    fn contrast(answer: &Self::Answer, _like: &Self::Answer) -> String {
        answer.to_string()
    }

    /// The kinds of case that a program which gives such an answer need not handle.
    fn excuses(_answer: &Self::Answer, _kind: &CaseKind<Self::Case>) -> bool {
        false
    }
}

/// How the exercise's programs usually take their script, and what they must print.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Convention {
    /// Two files; the statement fixes every line of the output.
    FilesAndTranscript,
    /// Two files, and any words.
    Files,
    /// The field is a file, and the script is typed.
    TypedScript,
}

#[derive(Clone)]
pub(crate) struct CaseFiles {
    pub(crate) field: String,
    pub(crate) script: String,
}

/// The cases that are aimed at one rule.
pub(crate) struct Check<Case> {
    pub(crate) name: &'static str,
    pub(crate) cases: Vec<Case>,
}

/// A rule that differs from Clearway's.
pub(crate) struct Variant {
    pub(crate) name: &'static str,
    /// What the model looks it up by. Variants that share it exclude each other.
    pub(crate) setting: u8,
    pub(crate) value: i64,
    /// Whether the statement allows it.
    pub(crate) is_choice: bool,
    pub(crate) summary: &'static str,
}

impl Variant {
    pub(crate) const fn fault(
        name: &'static str,
        setting: u8,
        value: i64,
        summary: &'static str,
    ) -> Self {
        Self { name, setting, value, is_choice: false, summary }
    }

    pub(crate) const fn choice(
        name: &'static str,
        setting: u8,
        value: i64,
        summary: &'static str,
    ) -> Self {
        Self { is_choice: true, ..Self::fault(name, setting, value, summary) }
    }
}

/// The value of each setting under some variants.
#[derive(Clone)]
pub(crate) struct Variants([Option<i64>; 32]);

impl Variants {
    pub(crate) fn new<'a>(variants: impl IntoIterator<Item = &'a Variant>) -> Self {
        let mut values = [None; 32];
        for variant in variants {
            values[usize::from(variant.setting)] = Some(variant.value);
        }
        Self(values)
    }

    pub(crate) fn get(&self, setting: u8) -> Option<i64> {
        self.0[usize::from(setting)]
    }

    pub(crate) fn has(&self, setting: u8) -> bool {
        self.get(setting).is_some()
    }
}

pub(crate) struct CaseKind<Case> {
    /// To follow "on", such as `a field that is not square`.
    pub(crate) description: &'static str,
    pub(crate) latitude: Latitude,
    pub(crate) applies: fn(&Case) -> bool,
}

/// What the statement leaves to a program on a kind of case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Latitude {
    None,
    /// It may refuse the case. The choice has this name.
    MayRefuse(&'static str),
    /// It may do anything. The choice has this name.
    Any(&'static str),
    /// The case has this outcome, which a program may word as it likes.
    Wording(&'static str),
}

pub(crate) struct Wording {
    pub(crate) outcome: &'static str,
    /// Matched without regard to case. Its first group, if it has one, is a number.
    pub(crate) pattern: &'static str,
}

/// A line of output that words an outcome.
pub(crate) struct Said<'a> {
    pub(crate) outcome: &'static str,
    pub(crate) number: Option<i64>,
    pub(crate) line: &'a str,
    /// Whether it is in the words that the user gave.
    pub(crate) is_certain: bool,
}

/// A change to how a program is given its input, or how its output is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tweak {
    AfterEachPrompt,
    SpacedSquares,
    NoFinalLineEnd,
    BlankLineAfterField,
    FieldTyped,
    ScriptOnOneLine,
    SpacedActions,
    /// It runs among links to the files of the current folder.
    LinkedFolder,
    ReadErrors,
}

/// `items` without a half, and then without each one or two in a row.
pub(crate) fn shorter_lists<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
    let mut lengths = vec![items.len() / 2, items.len() / 4, 2, 1];
    lengths.sort_unstable_by(|one, other| other.cmp(one));
    lengths.dedup();
    let mut lists = Vec::new();
    for length in lengths.into_iter().filter(|&length| (1..=items.len()).contains(&length)) {
        let stride = if length > 2 { length } else { 1 };
        for start in (0..=items.len() - length).rev().step_by(stride) {
            lists.push([&items[..start], &items[start + length..]].concat());
        }
    }
    lists
}

/// The rows of a grid as a file.
pub(crate) fn grid_text(rows: &[Vec<u8>]) -> String {
    rows.iter().flat_map(|row| row.iter().chain(b"\n")).map(|&symbol| char::from(symbol)).collect()
}

/// A grid's size, for templates.
#[derive(Serialize)]
pub(crate) struct GridSize {
    pub(crate) width: usize,
    pub(crate) height: usize,
}
