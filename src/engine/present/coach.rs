//! What an exercise says about a student's run, and how it marks one.

use std::fmt::Display;
use std::ops::Range;

use super::Present;
use crate::base::source::Source;
use crate::engine::exercise::{Exercise, Written};

pub(crate) trait Coach: Present {
    /// What a script must do, to follow "no script can".
    fn goal(options: &Self::Options) -> &'static str;

    /// Runs `actions`, and says what happened in the script's own terms.
    fn account(
        field: &Self::Field,
        options: &Self::Options,
        actions: impl Iterator<Item = Written<Self::Action>>,
    ) -> Feedback<Self>;

    /// Spells actions within a sentence.
    fn spell(actions: &[Self::Action]) -> String {
        actions.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    }

    /// Sets the options that every submission is read with.
    fn prepare_to_mark(_options: &mut Self::Options) {}

    /// The part of full marks that a passing `value` earns, as a fraction. It is worse than `best`.
    fn share(field: &Self::Field, value: u128, best: u128) -> (u128, u128);

    /// Why the mark for this script may be unfair, if it may.
    fn review_flag(
        _field: &Self::Field,
        _script: &Self::Script,
        _verdict: &Self::Verdict,
    ) -> Option<&'static str> {
        None
    }
}

pub(crate) struct Feedback<E: Exercise> {
    pub(crate) verdict: E::Verdict,
    /// The actions done before the run ended.
    pub(crate) done: usize,
    /// The first says how the run ended.
    pub(crate) remarks: Vec<Remark>,
}

/// One thing worth telling the script's author.
#[derive(Clone, Debug)]
pub(crate) struct Remark {
    pub(crate) text: String,
    /// The part of the script that it is about.
    pub(crate) span: Option<Range<usize>>,
    pub(crate) help: Option<String>,
    /// The kind of mistake, in words that are the same for every student.
    pub(crate) mistake: Option<&'static str>,
}

impl Remark {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), span: None, help: None, mistake: None }
    }

    pub(crate) fn mistake(kind: &'static str, text: impl Into<String>) -> Self {
        Self { mistake: Some(kind), ..Self::new(text) }
    }

    pub(crate) fn at(self, span: impl Into<Option<Range<usize>>>) -> Self {
        Self { span: span.into(), ..self }
    }

    pub(crate) fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// The line number, the text and the help, on one line.
    pub(crate) fn one_line(&self, source: &Source) -> String {
        let line =
            self.span.as_ref().map(|span| format!("line {}: ", source.position(span.start).line));
        let help = self.help.as_ref().map(|help| format!("; {help}"));
        [line.as_deref(), Some(&self.text), help.as_deref()].into_iter().flatten().collect()
    }
}

/// The first few of `count` things: `a, b, c and 4 more`.
pub(crate) fn some_of(things: impl Iterator<Item = impl Display>, count: u64) -> String {
    let mut names: Vec<String> = things.take(3).map(|thing| thing.to_string()).collect();
    let more = count.saturating_sub(names.len() as u64);
    names.extend((more > 0).then(|| format!("{more} more")));
    match names.split_last() {
        Some((last, [_, ..])) => format!("{} and {last}", names[..names.len() - 1].join(", ")),
        _ => names.concat(),
    }
}
