//! What an exercise says about a student's run.

use std::ops::Range;

use super::exercise::{Exercise, Written};
use crate::base::source::Source;

pub trait Coach: Exercise {
    /// What a script must do, to follow "no script can".
    fn goal(options: &Self::Options) -> &'static str;

    /// Runs `actions`, and says what happened in the script's own terms.
    fn feedback(
        field: &Self::Field,
        options: &Self::Options,
        actions: impl Iterator<Item = Written<Self::Action>>,
    ) -> Feedback<Self>;
}

pub struct Feedback<E: Exercise> {
    pub verdict: E::Verdict,
    /// The actions done before the run ended.
    pub done: usize,
    /// How the run ended.
    pub ending: Remark,
    pub remarks: Vec<Remark>,
}

impl<E: Exercise> Feedback<E> {
    /// The ending, and then the other remarks.
    pub fn all_remarks(&self) -> impl Iterator<Item = &Remark> {
        std::iter::once(&self.ending).chain(&self.remarks)
    }
}

/// One thing worth telling the script's author.
#[derive(Clone, Debug)]
pub struct Remark {
    pub text: String,
    /// The part of the script that it is about.
    pub span: Option<Range<usize>>,
    pub help: Option<String>,
    /// The kind of mistake, in words that are the same for every student.
    pub mistake: Option<&'static str>,
    /// Whether it points at where the run lost its chance.
    pub is_turning_point: bool,
}

impl Remark {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), span: None, help: None, mistake: None, is_turning_point: false }
    }

    pub fn mistake(kind: &'static str, text: impl Into<String>) -> Self {
        Self { mistake: Some(kind), ..Self::new(text) }
    }

    pub fn turning_point(text: impl Into<String>) -> Self {
        Self { is_turning_point: true, ..Self::new(text) }
    }

    pub fn at(self, span: impl Into<Option<Range<usize>>>) -> Self {
        Self { span: span.into(), ..self }
    }

    pub fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// The line number, the text and the help, on one line.
    pub fn one_line(&self, source: &Source) -> String {
        self.worded(|offset| source.position(offset).line)
    }

    /// The same, where `line_of` gives the line of an offset in the script.
    pub fn worded(&self, line_of: impl FnOnce(usize) -> usize) -> String {
        match &self.span {
            Some(span) => format!("line {}: {}", line_of(span.start), self.with_help()),
            None => self.with_help(),
        }
    }

    /// The text and the help, on one line.
    pub fn with_help(&self) -> String {
        match &self.help {
            Some(help) => format!("{}; {help}", self.text),
            None => self.text.clone(),
        }
    }
}
