//! One student's result.

use clearway_core::base::percent::Percent;
use clearway_core::base::text::{counted, or_blank};
use serde::Serialize;

use super::feedback::Feedback;
use super::parts::{Awaited, Parts};
use super::program::{CheckResult, ProgramResult};
use crate::identity::Identity;

/// What a piece of work came to.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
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

#[derive(Clone)]
pub struct Row {
    pub who: Identity,
    /// Their place on the roster.
    pub person: Option<usize>,
    /// Those that were marked or refused, and all the valid ones where a person must choose.
    pub files: Vec<String>,
    pub outcome: Outcome,
    pub passed: bool,
    pub value: Option<u64>,
    /// `None` if there is nothing to mark, or a person must decide.
    pub percent: Option<Percent>,
    /// Whether the percent counts as 0 some work that could not be marked. No gradebook gets it.
    pub is_incomplete: bool,
    /// Each day begun, if that is known.
    pub(crate) days_late: Option<u32>,
    pub(crate) parts: Option<Box<Parts>>,
    pub(crate) awaited: Vec<Awaited>,
    /// It is final.
    pub(crate) hand_mark: Option<HandMark>,
    /// What the gradebook has, if that stays whatever the mark is.
    pub kept: Option<Box<str>>,
    /// Clearway's own mark, if the gradebook's stays only because it was there first.
    pub(crate) unwritten_mark: Option<f64>,
    pub flags: Vec<Flag>,
    pub feedback: Feedback,
    /// Why the work is flagged as similar. It names classmates, so no student is shown it.
    pub similar: Vec<String>,
    /// Why there is no mark, and the exception that would give one. No student is shown this either.
    pub(crate) to_settle: Vec<String>,
    /// The name and the text of each file that counts, for a report that shows them.
    pub texts: Vec<(String, String)>,
    /// The kinds of mistake, each once.
    pub mistakes: Vec<String>,
    /// Empty unless an assignment is marked.
    pub puzzles: Vec<PuzzleResult>,
    pub program: Option<Box<ProgramResult>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum HandMark {
    Points(f64),
    Excused,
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

impl Row {
    /// A row with nothing marked.
    pub fn new(who: Identity, person: Option<usize>, outcome: Outcome) -> Self {
        Self {
            who,
            person,
            files: Vec::new(),
            outcome,
            passed: false,
            value: None,
            percent: None,
            is_incomplete: false,
            days_late: None,
            parts: None,
            awaited: Vec::new(),
            hand_mark: None,
            kept: None,
            unwritten_mark: None,
            flags: Vec::new(),
            to_settle: Vec::new(),
            texts: Vec::new(),
            feedback: Feedback::default(),
            similar: Vec::new(),
            mistakes: Vec::new(),
            puzzles: Vec::new(),
            program: None,
        }
    }

    pub fn flag(&mut self, flag: Flag) {
        if !self.flags.contains(&flag) {
            self.flags.push(flag);
        }
    }

    pub fn add_mistake(&mut self, mistake: &str) {
        if !self.mistakes.iter().any(|known| known == mistake) {
            self.mistakes.push(mistake.to_owned());
        }
    }

    pub fn checks(&self) -> &[CheckResult] {
        self.program.as_ref().map_or(&[], |program| &program.checks)
    }

    /// Such as `140/150`, for a program that was run.
    pub(crate) fn cases_passed(&self) -> Option<String> {
        let (passed, all) = CheckResult::count_cases(self.checks());
        (all > 0).then(|| format!("{passed}/{all}"))
    }

    /// The flags, with lateness as one more.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &'static str> {
        self.who.late.then_some("late").into_iter().chain(self.flags.iter().map(|flag| flag.0))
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
    fn solver_line(&self) -> Option<String> {
        if self.program.is_none() || self.has_no_puzzle_results() {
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

    /// The feedback, and what only the instructor is told.
    pub fn remarks(&self) -> Vec<String> {
        let mut lines = self.solver_line().map_or_else(|| self.feedback_lines(), |line| vec![line]);
        lines.extend(self.kept.iter().map(|kept| match kept.trim() {
            "" => "the gradebook's cell is locked".to_owned(),
            kept => format!(
                "the gradebook's {kept} stays{}",
                or_blank(self.unwritten_mark.map(|mark| format!(", though Clearway gives {mark}")))
            ),
        }));
        if let Some(last) = lines.last_mut() {
            last.extend(self.to_settle.iter().map(|how| format!("; {how}")));
        }
        lines.extend_from_slice(&self.similar);
        lines
    }

    /// Whether there is work, or may be, for which a person must settle the mark.
    pub(crate) fn is_unsettled(&self) -> bool {
        let has_no_percent = self.percent.is_none() && self.outcome != Outcome::Missing;
        self.hand_mark.is_none() && (self.is_incomplete || has_no_percent)
    }

    /// The percent that averages count. Work that could not be marked has none.
    pub(crate) fn settled_percent(&self) -> Option<Percent> {
        if self.is_incomplete { None } else { self.percent }
    }

    pub fn summary(&self, value_name: &str) -> String {
        summary(self.outcome, value_name, self.value, self.percent)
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

/// The start of a text that a report shows, with its lines as they are.
pub fn excerpt(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}\n...", &text[..end]),
        None => text.to_owned(),
    }
}
