//! What an exercise says about a student's run.

use std::ops::Range;

use super::exercise::{Exercise, Written};
use crate::base::source::Source;

pub(crate) trait Coach: Exercise {
    /// What a script must do, to follow "no script can".
    fn goal(options: &Self::Options) -> &'static str;

    /// Runs `actions`, and says what happened in the script's own terms.
    fn feedback(
        field: &Self::Field,
        options: &Self::Options,
        actions: impl Iterator<Item = Written<Self::Action>>,
    ) -> Feedback<Self>;
}

pub(crate) struct Feedback<E: Exercise> {
    pub(crate) verdict: E::Verdict,
    /// The actions done before the run ended.
    pub(crate) done: usize,
    /// How the run ended.
    pub(crate) ending: Remark,
    pub(crate) remarks: Vec<Remark>,
}

impl<E: Exercise> Feedback<E> {
    /// The ending, and then the other remarks.
    pub(crate) fn all_remarks(&self) -> impl Iterator<Item = &Remark> {
        std::iter::once(&self.ending).chain(&self.remarks)
    }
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
    /// Whether it points at where the run lost its chance.
    pub(crate) is_turning_point: bool,
}

impl Remark {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), span: None, help: None, mistake: None, is_turning_point: false }
    }

    pub(crate) fn mistake(kind: &'static str, text: impl Into<String>) -> Self {
        Self { mistake: Some(kind), ..Self::new(text) }
    }

    pub(crate) fn turning_point(text: impl Into<String>) -> Self {
        Self { is_turning_point: true, ..Self::new(text) }
    }

    pub(crate) fn at(self, span: impl Into<Option<Range<usize>>>) -> Self {
        Self { span: span.into(), ..self }
    }

    pub(crate) fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// The line number, the text and the help, on one line.
    pub(crate) fn one_line(&self, source: &Source) -> String {
        self.worded(|offset| source.position(offset).line)
    }

    /// The same, where `line_of` gives the line of an offset in the script.
    pub(crate) fn worded(&self, line_of: impl FnOnce(usize) -> usize) -> String {
        match &self.span {
            Some(span) => format!("line {}: {}", line_of(span.start), self.with_help()),
            None => self.with_help(),
        }
    }

    /// The text and the help, on one line.
    pub(crate) fn with_help(&self) -> String {
        match &self.help {
            Some(help) => format!("{}; {help}", self.text),
            None => self.text.clone(),
        }
    }
}
