//! Draws the cases of each check from a seed.
//!
//! A check starts with its open cases, which are the same for every seed, and which students are
//! given. The rest are drawn afresh, so no table of answers passes them.

use std::collections::HashSet;

use clearway_core::base::random::{Random, mix};
use clearway_runner::program::CaseFiles;

use super::case::Case;
use super::recipe::Part;
use super::{CheckMaker, Exam};
use crate::result::CheckResult;

const RANDOM_CHECK: &str = "random cases";
/// How many of them `verify` runs, unless it is told.
const RANDOM_CASES: usize = 150;
/// The most open cases that a check has.
const MOST_OPEN: usize = 2;
/// A small case may be drawn twice by chance, so its check is drawn up to this many times.
const MOST_DRAWS: usize = 8;

pub struct Check {
    pub name: String,
    pub group: &'static str,
    pub weight: f64,
    pub part: Part,
    pub(crate) cases: Vec<Case>,
    /// How many of the first cases are open.
    pub(crate) open: usize,
    /// How many of the last cases are the instructor's own, and unseen.
    pub(crate) own_unseen: usize,
    /// The index of its stage, or 0 if there are none.
    pub(crate) stage: usize,
}

/// Whose cases are drawn. The same seed gives each its own, so `verify` shows none of an assignment's.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Open,
    Assignment(u64),
    Verify(u64),
}

impl Purpose {
    /// Each check has a stream of its own, so that a change to one leaves the others' cases alone.
    fn stream(self, check: &str) -> Random {
        let start = match self {
            Self::Open => 0,
            Self::Assignment(seed) => mix(mix(seed) ^ 1),
            Self::Verify(seed) => mix(mix(seed) ^ 2),
        };
        Random::new(check.bytes().fold(start, |bits, byte| mix(bits ^ u64::from(byte))))
    }
}

impl Check {
    pub(crate) fn drawn(recipe: &CheckMaker, purpose: Purpose) -> Self {
        let mut cases = (recipe.draw)(Purpose::Open.stream(recipe.name));
        cases.truncate(cases.len().div_ceil(2).min(MOST_OPEN));
        let open: HashSet<CaseFiles> = cases.iter().map(|case| case.files()).collect();

        let mut stream = purpose.stream(recipe.name);
        let mut draws: Vec<Vec<Case>> =
            (0..MOST_DRAWS).map(|_| (recipe.draw)(Random::new(stream.bits()))).collect();
        let seen_before =
            |cases: &Vec<Case>| cases.iter().filter(|case| open.contains(&case.files())).count();
        draws.sort_by_cached_key(seen_before);

        let with_unseen = |unseen: &Vec<Case>| Self {
            open: cases.len(),
            cases: [&cases[..], unseen].concat(),
            ..Self::new(recipe.name, recipe.group, recipe.weight, recipe.part)
        };
        let telling = draws.iter().map(with_unseen).find(|check| !check.is_free());
        telling.unwrap_or_else(|| with_unseen(&draws[0]))
    }

    /// With no case yet.
    pub(crate) fn new(name: &str, group: &'static str, weight: u8, part: Part) -> Self {
        let (name, weight) = (name.to_owned(), weight.into());
        Self { name, group, weight, part, cases: Vec::new(), open: 0, own_unseen: 0, stage: 0 }
    }

    /// The last check, which has `count` cases in all.
    pub(crate) fn random(exam: &Exam, purpose: Purpose, count: usize) -> Self {
        let open = MOST_OPEN.min(count / 2);
        let cases = |purpose: Purpose| exam.random_cases(purpose.stream(RANDOM_CHECK));
        Self {
            cases: cases(Purpose::Open).take(open).chain(cases(purpose)).take(count).collect(),
            open,
            ..Self::new(RANDOM_CHECK, "all the rules together", exam.random_weight, Part::Result)
        }
    }

    /// It passes if all of its cases do.
    pub(crate) fn result(&self, passes: impl Fn(&Case) -> bool) -> CheckResult {
        let cases_passed = self.cases.iter().filter(|case| passes(case)).count();
        CheckResult::new(&self.name, self.group, self.weight, cases_passed, self.cases.len())
    }

    /// Whether it looks at the answer, and not at other lines of the output.
    pub(crate) fn is_of_the_answer(&self) -> bool {
        !self.part.is_of_the_transcript() && self.part != Part::Sequences
    }

    /// Whether one output would pass all of its cases.
    pub fn is_free(&self) -> bool {
        let Some(first) = self.cases.first() else { return false };
        let (answer, text) = (first.right_answer(), first.right_text());
        self.cases.iter().all(|case| match self.part {
            Part::Steps | Part::Drawings => case.right_text().transcript == text.transcript,
            Part::Sequences => case.right_text().result == text.result,
            part => part.is_right(&answer, &case.right_answer()) == Some(true),
        })
    }
}

/// `verify` takes any wording and layout, so it has only the checks of the answer.
pub(crate) fn for_verify(exam: &Exam, seed: u64, random_cases: Option<usize>) -> Vec<Check> {
    let purpose = Purpose::Verify(seed);
    let aimed = exam.recipes.iter().map(|recipe| Check::drawn(recipe, purpose));
    let random = Check::random(exam, purpose, random_cases.unwrap_or(RANDOM_CASES));
    aimed
        .chain([random])
        .filter(|check| check.is_of_the_answer() && !check.cases.is_empty())
        .collect()
}
