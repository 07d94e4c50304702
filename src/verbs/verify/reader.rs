//! Reads a program's verdict out of whatever it prints.

use regex_lite::{Regex, RegexBuilder};

use super::exam::Exam;
use crate::base::source::Diagnostic;
use crate::base::text::{did_you_mean, quoted};
use crate::engine::examine::{Answer, Said};

/// The most lines that are read at each end of an output, and the most bytes in a line of them.
const MOST_LINES: usize = 400;
const LONGEST_LINE: usize = 4000;

/// How the user says that a program words an outcome.
#[derive(Clone)]
pub(crate) struct Says {
    outcome: String,
    pattern: Regex,
}

impl Says {
    /// Reads `OUTCOME=REGEX`.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let (outcome, pattern) = text.split_once('=').ok_or("expected OUTCOME=REGEX")?;
        Ok(Self {
            outcome: outcome.trim().replace('_', "-"),
            pattern: compile(pattern).map_err(|error| error.to_string())?,
        })
    }
}

fn compile(pattern: &str) -> Result<Regex, regex_lite::Error> {
    RegexBuilder::new(pattern).case_insensitive(true).build()
}

struct Pattern {
    outcome: &'static str,
    regex: Regex,
    is_users: bool,
}

pub(super) struct Reader(Vec<Pattern>);

impl Reader {
    /// The user's words for an outcome replace the usual ones, and are tried first.
    pub(super) fn new(exam: &Exam, says: &[Says]) -> Result<Self, Diagnostic> {
        let outcomes = || exam.answers.wordings.iter().map(|wording| wording.outcome);
        let mut patterns = Vec::new();
        for Says { outcome, pattern } in says {
            let Some(outcome) = outcomes().find(|known| known == outcome) else {
                let mut known: Vec<&str> = outcomes().collect();
                known.sort_unstable();
                known.dedup();
                let help = did_you_mean(outcome, outcomes())
                    .unwrap_or(format!("there are: {}", known.join(", ")));
                return Err(Diagnostic::error(format!("there is no outcome {}", quoted(outcome)))
                    .with_help(help));
            };
            patterns.push(Pattern { outcome, regex: pattern.clone(), is_users: true });
        }
        for wording in exam
            .answers
            .wordings
            .iter()
            .filter(|wording| says.iter().all(|it| it.outcome != wording.outcome))
        {
            let regex =
                compile(wording.pattern).map_err(|error| Diagnostic::error(error.to_string()))?;
            patterns.push(Pattern { outcome: wording.outcome, regex, is_users: false });
        }
        Ok(Self(patterns))
    }

    pub(super) fn read(&self, exam: &Exam, output: &str) -> Option<Answer> {
        let output = strip_ansi_escapes::strip_str(output.replace('\r', "\n").replace('\t', " "));
        let lines = output.lines();
        let mut lines: Vec<&str> =
            lines.filter(|line| line.len() <= LONGEST_LINE && has_words(line)).collect();
        if lines.len() > 2 * MOST_LINES {
            lines.drain(MOST_LINES..lines.len() - MOST_LINES);
        }
        let said: Vec<Said> = lines.into_iter().filter_map(|line| self.said_in(line)).collect();
        (exam.answers.read)(&output, &said)
    }

    fn said_in<'a>(&self, line: &'a str) -> Option<Said<'a>> {
        let Pattern { outcome, regex, is_users } =
            self.0.iter().find(|pattern| pattern.regex.is_match(line))?;
        let number = regex.captures(line).and_then(|groups| groups.get(1)?.as_str().parse().ok());
        Some(Said { outcome, number, line, is_certain: *is_users })
    }
}

/// Passes over the rows of a drawing quickly.
fn has_words(line: &str) -> bool {
    line.bytes().any(|byte| byte != b'.' && byte != b' ')
        && line.bytes().filter(|&byte| byte == b'.').count() * 2 <= line.len()
}
