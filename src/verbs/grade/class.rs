//! A class's marks: all that a report says.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::marking::{Marking, Percent};
use crate::base::source::Diagnostic;
use crate::base::text::some_of;
use crate::engine::search::{Solution, Solve, Status};
use crate::verbs::roster::Roster;
use crate::verbs::solve::why_none;
use crate::verbs::submissions::{Identity, Layout};

pub(crate) struct Class {
    pub(crate) exercise: &'static str,
    pub(crate) value_name: &'static str,
    pub(crate) marking: Marking,
    pub(crate) basis: Basis,
    pub(crate) layout: Layout,
    pub(crate) rows: Vec<Row>,
    /// Every file that was found and is in no row.
    pub(crate) set_aside: Vec<SetAside>,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// What the percents are measured against.
pub(crate) enum Basis {
    Field(Best),
    Puzzles(Vec<PuzzleHeading>),
    /// Programs are marked, not scripts.
    Checks,
}

/// The value that earns full marks.
#[derive(Clone, Copy)]
pub(crate) enum Best {
    Proven(u128),
    /// That of the instructor's own script.
    Reference(u128),
    /// The best that the solver found, which another machine might better.
    Provisional {
        value: u128,
        bound: u128,
    },
}

#[derive(Serialize)]
pub(crate) struct PuzzleHeading {
    pub(crate) name: String,
    pub(crate) weight: f64,
    /// These differ only where students have fields of their own.
    pub(crate) lowest_best: u128,
    pub(crate) highest_best: u128,
    pub(crate) provisional: bool,
}

#[derive(Serialize)]
pub(crate) struct SetAside {
    pub(crate) file: String,
    pub(crate) reason: String,
}

/// One student's result.
pub(crate) struct Row {
    pub(crate) who: Identity,
    /// Their place on the roster.
    pub(crate) person: Option<usize>,
    /// Those that were marked or refused, and all the valid ones where a person must choose.
    pub(crate) files: Vec<String>,
    pub(crate) outcome: &'static str,
    pub(crate) passed: bool,
    pub(crate) value: Option<u64>,
    /// `None` if there is nothing to mark, or a person must decide.
    pub(crate) percent: Option<Percent>,
    /// Whether the percent counts as 0 some work that could not be marked. No gradebook gets it.
    pub(crate) is_incomplete: bool,
    pub(crate) flags: Vec<Flag>,
    pub(crate) feedback: String,
    /// Why the work is flagged as similar. It names classmates, so no student is shown it.
    pub(crate) similar: Vec<String>,
    /// The kinds of mistake, each once.
    pub(crate) mistakes: Vec<&'static str>,
    /// Empty unless an assignment is marked.
    pub(crate) puzzles: Vec<PuzzleResult>,
}

#[derive(Serialize)]
pub(crate) struct PuzzleResult {
    pub(crate) name: String,
    pub(crate) file: Option<String>,
    pub(crate) outcome: &'static str,
    pub(crate) passed: bool,
    pub(crate) value: Option<u64>,
    pub(crate) percent: Option<Percent>,
    pub(crate) feedback: String,
}

/// A reason for a person to look at a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub(crate) struct Flag(pub(crate) &'static str);

impl Flag {
    pub(crate) const SEVERAL_FILES: Self = Self("several-files");
    pub(crate) const UNREADABLE: Self = Self("unreadable");
    pub(crate) const TEXT_ENTRY: Self = Self("text-entry");
    pub(crate) const OTHER_ATTEMPT: Self = Self("other-attempt");
    pub(crate) const UNKNOWN_PUZZLE: Self = Self("unknown-puzzle");
    pub(crate) const NOT_ON_ROSTER: Self = Self("not-on-roster");
    pub(crate) const SIMILAR: Self = Self("similar");
}

impl Best {
    /// What a solve of the field called `name` established, if it found a script.
    pub(crate) fn of<E: Solve>(solution: &Solution<E>, name: &str) -> Result<Self, Diagnostic> {
        match (solution.value, solution.bound) {
            (Some(value), _) if solution.status == Status::Optimal => Ok(Self::Proven(value)),
            (Some(value), Some(bound)) => Ok(Self::Provisional { value, bound }),
            _ => {
                let (status, reason) = (solution.status, why_none(solution));
                Err(Diagnostic::error(format!(
                    "cannot mark {name}, a field with no known solution ({status}): {reason}"
                )))
            }
        }
    }

    pub(crate) fn value(self) -> u128 {
        let (Self::Proven(value) | Self::Reference(value) | Self::Provisional { value, .. }) = self;
        value
    }

    pub(crate) fn is_provisional(self) -> bool {
        matches!(self, Self::Provisional { .. })
    }
}

impl Basis {
    pub(crate) fn is_provisional(&self) -> bool {
        match self {
            Self::Field(best) => best.is_provisional(),
            _ => self.puzzles().iter().any(|puzzle| puzzle.provisional),
        }
    }

    pub(crate) fn puzzles(&self) -> &[PuzzleHeading] {
        match self {
            Self::Puzzles(puzzles) => puzzles,
            _ => &[],
        }
    }
}

impl Row {
    pub(crate) const MISSING: &'static str = "missing";

    /// A row with nothing marked.
    pub(crate) fn new(
        who: Identity,
        person: Option<usize>,
        outcome: &'static str,
        feedback: String,
    ) -> Self {
        Self {
            who,
            person,
            files: Vec::new(),
            outcome,
            passed: false,
            value: None,
            percent: None,
            is_incomplete: false,
            flags: Vec::new(),
            feedback,
            similar: Vec::new(),
            mistakes: Vec::new(),
            puzzles: Vec::new(),
        }
    }

    /// Takes the roster's name, and its ID unless only the download's is a site's.
    pub(super) fn take_identity(&mut self, roster: &Roster, person: usize) {
        let person = &roster.people[person];
        self.who.name.clone_from(&person.name);
        if !person.id.is_empty() && (roster.site.is_some() || self.who.id.is_none()) {
            self.who.id = Some(person.id.clone());
            self.who.layout = roster.site.unwrap_or(Layout::Files);
        }
    }

    pub(crate) fn flag(&mut self, flag: Flag) {
        if !self.flags.contains(&flag) {
            self.flags.push(flag);
        }
    }
}

impl PuzzleResult {
    pub(super) fn missing(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            file: None,
            outcome: Row::MISSING,
            passed: false,
            value: None,
            percent: Some(Percent::ZERO),
            feedback: "no script was handed in".to_owned(),
        }
    }
}

impl Class {
    pub(crate) fn title(&self) -> &str {
        self.marking.assignment.as_deref().unwrap_or(self.exercise)
    }

    /// A row's mark out of `points`.
    pub(crate) fn mark_out_of(&self, row: &Row, points: f64) -> Option<f64> {
        if row.outcome == Row::MISSING {
            let share = self.marking.missing_mark? / self.marking.points();
            return Some((share * points * 100.0).round() / 100.0);
        }
        Some(row.percent?.of_points(points))
    }

    pub(crate) fn mark(&self, row: &Row) -> Option<f64> {
        self.mark_out_of(row, self.marking.points())
    }

    /// Takes names from the roster, adds those who handed in nothing, and puts the rows in order.
    pub(crate) fn finish(mut self, roster: Option<&Roster>) -> Self {
        if let Some(roster) = roster {
            self.enrol(roster);
        }
        self.rows.sort_by_cached_key(|row| {
            (SortKey::of(&row.who.name), row.who.name.clone(), row.who.id.clone())
        });
        let shared = self.shared_ids();
        let shares_an_id = |row: &Row| row.who.id.as_ref().is_some_and(|id| shared.contains(id));
        let warnings = [
            self.warning("a file cannot be read, so look at it by hand, for", |row| {
                row.flags.contains(&Flag::UNREADABLE)
            }),
            self.warning("a script names no puzzle, so it is not marked, for", |row| {
                row.flags.contains(&Flag::UNKNOWN_PUZZLE)
            }),
            self.warning("work was handed in by someone who is not on the roster", |row| {
                row.flags.contains(&Flag::NOT_ON_ROSTER)
            }),
            self.warning("these rows share an ID", shares_an_id),
        ];
        self.warnings.extend(warnings.into_iter().flatten());
        self
    }

    fn enrol(&mut self, roster: &Roster) {
        let mut has_row = vec![false; roster.people.len()];
        for row in &mut self.rows {
            match row.person {
                Some(person) => {
                    has_row[person] = true;
                    row.take_identity(roster, person);
                }
                None => row.flag(Flag::NOT_ON_ROSTER),
            }
        }
        for person in (0..has_row.len()).filter(|&person| !has_row[person]) {
            let who = Identity::plain("", Layout::Files);
            let mut row =
                Row::new(who, Some(person), Row::MISSING, "nothing was handed in".to_owned());
            row.puzzles = self
                .basis
                .puzzles()
                .iter()
                .map(|it| PuzzleResult { percent: None, ..PuzzleResult::missing(&it.name) })
                .collect();
            row.take_identity(roster, person);
            self.rows.push(row);
        }
    }

    /// The IDs that more than one row has.
    pub(super) fn shared_ids(&self) -> HashSet<String> {
        let mut counts: HashMap<(&str, &str), usize> = HashMap::new();
        for who in self.rows.iter().map(|row| &row.who) {
            if let Some(id) = &who.id {
                *counts.entry((who.layout.name(), id)).or_default() += 1;
            }
        }
        counts
            .into_iter()
            .filter(|&(_, count)| count > 1)
            .map(|((_, id), _)| id.to_owned())
            .collect()
    }

    /// A warning that names the students to whom a `matter` applies, if there are any.
    pub(super) fn warning(
        &self,
        matter: &str,
        applies: impl Fn(&Row) -> bool,
    ) -> Option<Diagnostic> {
        let names: Vec<&str> =
            self.rows.iter().filter(|row| applies(row)).map(|row| row.who.name.as_str()).collect();
        let count = names.len() as u64;
        (count > 0).then(|| {
            Diagnostic::warning(format!("{matter}: {}", some_of(names.into_iter(), count)))
        })
    }
}

/// Orders names as a person would: without regard to case or accents, and numbers by their value.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey(Vec<u8>);

impl SortKey {
    fn of(name: &str) -> Self {
        let plain = deunicode::deunicode(name).to_ascii_lowercase();
        let mut key = Vec::with_capacity(plain.len() + 4);
        for run in
            plain.as_bytes().chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit())
        {
            let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
            if run[0].is_ascii_digit() {
                // A longer number is a higher one.
                key.extend([b'0', (run.len() - zeros).min(255) as u8]);
            }
            key.extend(&run[zeros..]);
        }
        Self(key)
    }
}
