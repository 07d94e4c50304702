//! What a task makes of one student's work. The course adds lateness and decisions, and makes a row.

use std::sync::Arc;

use clearway_core::base::percent::Percent;
use clearway_core::base::text::{counted, or_blank};
use serde::Serialize;

use super::{Breakdown, Feedback};

/// Under this, a mark that has one cause is worth an instructor's look.
const LOW_PERCENT: f64 = 70.0;

#[derive(Clone, Default)]
pub struct Assessment {
    /// Those that were marked or refused, and all the valid ones where a person must choose.
    pub files: Vec<String>,
    pub outcome: Outcome,
    pub passed: bool,
    pub value: Option<u64>,
    /// `None` if there is nothing to mark, or a person must decide.
    pub percent: Option<Percent>,
    /// Whether the percent counts as 0 some work that could not be marked. No gradebook gets it.
    pub is_incomplete: bool,
    pub flags: Vec<Flag>,
    pub feedback: Feedback,
    /// Each file that counts, for a report that shows them.
    pub listings: Vec<Listing>,
    /// The kinds of mistake, each once.
    pub mistakes: Vec<String>,
    /// The one error or rule that a low mark comes from, if there is one.
    pub cause: Option<String>,
    /// The file and the line of that text at which a program crashed, or did not build.
    pub marked_lines: Vec<(String, usize)>,
    /// Empty unless the assignment has puzzles.
    pub puzzles: Vec<PuzzleResult>,
    pub breakdown: Option<Arc<Breakdown>>,
}

/// A student's text, as far as a report shows it.
#[derive(Clone)]
pub struct Listing {
    pub name: String,
    pub text: String,
    /// The file's own number for the first line of the text.
    pub first_line: usize,
    /// How many more lines there was no room for.
    pub lines_left_out: usize,
}

/// What a piece of work came to.
#[derive(Clone, Copy, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Outcome {
    /// A script was run, and the exercise has this name for how it ended.
    #[strum(to_string = "{0}")]
    Run(&'static str),
    /// The puzzles have different outcomes.
    Mixed,
    Missing,
    Excused,
    Invalid,
    /// There are several, and a person must choose.
    Ambiguous,
    /// There is work, but a person must mark it.
    #[default]
    Unmarked,
    // The rest are a program's.
    Right,
    /// Only on open choices.
    Differs,
    Wrong,
    DoesNotBuild,
}

impl Serialize for Outcome {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Clone, Serialize)]
pub struct PuzzleResult {
    pub name: String,
    pub file: Option<String>,
    pub outcome: Outcome,
    pub passed: bool,
    pub value: Option<u64>,
    pub percent: Option<Percent>,
    pub feedback: Feedback,
    /// What a solver printed for it.
    #[serde(skip)]
    pub script: Option<String>,
}

/// A reason for a person to look at a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Flag(pub &'static str);

impl Flag {
    pub const SEVERAL_FILES: Self = Self("several-files");
    pub const UNREADABLE: Self = Self("unreadable");
    pub const FORMAT: Self = Self("format");
    pub const OPEN_CASES_ONLY: Self = Self("open-cases-only");
    const ONE_CAUSE: Self = Self("one-cause");
    pub const CLASSIC_RULES: Self = Self("classic-rules");
    pub const TEXT_ENTRY: Self = Self("text-entry");
    pub const OTHER_ATTEMPT: Self = Self("other-attempt");
    pub const UNKNOWN_PUZZLE: Self = Self("unknown-puzzle");
    pub const NOT_ON_ROSTER: Self = Self("not-on-roster");
    pub const SWAPPED: Self = Self("swapped");
    pub const SYNTAX_ERROR: Self = Self("syntax-error");
    pub const ENDLESS_LOOP: Self = Self("endless-loop");
    pub const DOES_NOT_RUN: Self = Self("does-not-run");
    pub(crate) const DRAFT: Self = Self("draft");
    pub(crate) const EXCEPTION: Self = Self("exception");
    pub(crate) const SIMILAR: Self = Self("similar");
}

impl Assessment {
    /// With nothing marked.
    pub fn new(outcome: Outcome, reason: impl Into<String>) -> Self {
        Self { outcome, feedback: Feedback::of(reason), ..Self::default() }
    }

    pub fn flag(&mut self, flag: Flag) {
        if !self.flags.contains(&flag) {
            self.flags.push(flag);
        }
    }

    /// Flags a low mark that one small change may mend.
    pub fn put_down_to(&mut self, cause: String) {
        if self.percent.is_some_and(|percent| percent.shown() < LOW_PERCENT) {
            self.flag(Flag::ONE_CAUSE);
            self.cause = Some(cause);
        }
    }

    pub fn add_mistake(&mut self, mistake: &str) {
        if !self.mistakes.iter().any(|known| known == mistake) {
            self.mistakes.push(mistake.to_owned());
        }
    }

    pub fn checks(&self) -> &[super::CheckMark] {
        self.breakdown.as_ref().map_or(&[], |breakdown| &breakdown.checks)
    }

    pub(crate) fn summary(&self, value_name: &str) -> String {
        summary(self.outcome, value_name, self.value, self.percent)
    }

    /// Whether one thing is to be said for all the puzzles, such as that nothing was handed in.
    pub(crate) fn has_no_puzzle_results(&self) -> bool {
        let is_blank = |it: &PuzzleResult| it.feedback.reasons.is_empty();
        self.puzzles.iter().all(is_blank)
            || (self.files.is_empty() && self.puzzles.iter().all(|it| it.percent.is_none()))
    }

    /// Each puzzle's feedback with its name before every line, and then the row's own.
    pub(crate) fn feedback_lines(&self) -> Vec<String> {
        let puzzles = if self.has_no_puzzle_results() { &[][..] } else { &self.puzzles };
        let on_puzzles = puzzles.iter().flat_map(|result| {
            result.feedback.in_full().map(|line| format!("{}: {line}", result.name))
        });
        on_puzzles.chain(self.feedback.in_full().cloned()).collect()
    }

    /// A solver has many fields, so the class's report sums them up.
    pub(super) fn solver_line(&self) -> Option<String> {
        if self.breakdown.is_none() || self.has_no_puzzle_results() {
            return None;
        }
        let count = |applies: fn(&PuzzleResult) -> bool| {
            self.puzzles.iter().filter(|result| applies(result)).count()
        };
        let (passed, best) =
            (count(|result| result.passed), count(|result| result.percent == Some(Percent::FULL)));
        let mut line = format!(
            "it passes {passed} of {}, with the best on {best}",
            counted(self.puzzles.len(), "field")
        );
        if let Some(failed) = self.puzzles.iter().find(|result| !result.passed) {
            line += &format!("; {}: {}", failed.name, or_blank(failed.feedback.reasons.first()));
        }
        line.extend(self.feedback.in_full().map(|remark| format!("; {remark}")));
        Some(line)
    }
}

impl PuzzleResult {
    pub fn missing(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            file: None,
            outcome: Outcome::Missing,
            passed: false,
            value: None,
            percent: Some(Percent::ZERO),
            feedback: Feedback::of("no script was handed in"),
            script: None,
        }
    }

    pub fn summary(&self, value_name: &str) -> String {
        summary(self.outcome, value_name, self.value, self.percent)
    }
}

/// Such as `cleared, score 8, 44.4% of full marks`.
fn summary(
    outcome: Outcome,
    value_name: &str,
    value: Option<u64>,
    percent: Option<Percent>,
) -> String {
    let value = or_blank(value.map(|value| format!(", {value_name} {value}")));
    let percent = or_blank(percent.map(|percent| format!(", {percent}% of full marks")));
    format!("{outcome}{value}{percent}")
}

impl Listing {
    /// With at most `room` characters of the text.
    pub fn new(name: &str, text: &str, first_line: usize, room: usize) -> Self {
        let (shown, rest) =
            text.split_at(text.char_indices().nth(room).map_or(text.len(), |it| it.0));
        Self {
            name: name.to_owned(),
            text: shown.to_owned(),
            first_line,
            lines_left_out: rest.lines().count(),
        }
    }
}
