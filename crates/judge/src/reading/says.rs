//! Words that are known beforehand: the user's, and the usual ones.

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::quoted;
use regex_lite::{Regex, RegexBuilder};

use crate::exam::examine::Answers;
use crate::session::printout::{Printout, numbers};

/// How a program words an outcome or a figure.
#[derive(Clone)]
pub struct Says {
    pub(super) name: String,
    pub(super) pattern: Regex,
}

impl Says {
    /// Reads `OUTCOME=REGEX`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (name, pattern) = text.split_once('=').ok_or("expected OUTCOME=REGEX")?;
        let pattern = RegexBuilder::new(pattern)
            .case_insensitive(true)
            .build()
            .map_err(|it| it.to_string())?;
        Ok(Self { name: name.trim().replace('_', "-"), pattern })
    }

    /// Refuses a name that the exercise does not have.
    pub fn check(&self, answers: &Answers) -> Result<(), Diagnostic> {
        let mut known: Vec<&str> = answers.outcomes.iter().map(|it| it.outcome).collect();
        known.extend(answers.figures.iter().map(|it| it.name));
        known.dedup();
        if known.contains(&&*self.name) {
            return Ok(());
        }
        let error = Diagnostic::error(format!("there is no outcome {}", quoted(&self.name)));
        Err(error
            .with_help(format!("there are: {}", known.join(", ")))
            .suggesting(&self.name, known))
    }

    pub(super) fn usual(name: &str, pattern: &str) -> Option<Self> {
        Self::parse(&format!("{name}={pattern}")).ok()
    }

    /// The number in the pattern's first group, or else all those of the line, in the last line that
    /// fits and has any.
    pub(super) fn numbers(&self, printout: &Printout) -> Option<Vec<i64>> {
        printout.lines().rev().find_map(|line| {
            let group = self.pattern.captures(line)?.get(1).and_then(|it| it.as_str().parse().ok());
            Some(group.map_or_else(|| numbers(line), |number| vec![number]))
                .filter(|it| !it.is_empty())
        })
    }
}

/// The first of `all` that fits the last line that any fits.
pub(super) fn last_said<'a>(all: &'a [Says], printout: &Printout) -> Option<&'a Says> {
    printout.lines().rev().find_map(|line| all.iter().find(|says| says.pattern.is_match(line)))
}

/// A pattern for a line, whatever its numbers, that a shell takes within single quotes.
pub(super) fn pattern_for(line: &str) -> String {
    let words = line
        .split(|character: char| !character.is_alphabetic() && character.is_ascii())
        .filter(|it| !it.is_empty());
    words.map(regex_lite::escape).collect::<Vec<_>>().join(".*")
}

pub(super) fn usual_outcomes(answers: &Answers) -> Vec<Says> {
    answers
        .outcomes
        .iter()
        .filter_map(|outcome| Says::usual(outcome.outcome, outcome.pattern))
        .collect()
}
