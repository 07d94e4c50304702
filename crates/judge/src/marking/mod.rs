//! Marks a program that was written to an assignment's statement.
//!
//! The statement settles every choice and fixes the lines of the result. A check passes if all of its
//! cases do, and each case is judged by its own output alone. The diagnosis is only feedback.

mod checked;
mod findings;
mod marker;

pub use checked::{Checked, mark_program, probe};
use clearway_core::base::random::Random;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_runner::program::CaseFiles;
pub use findings::{Scope, Shown};

use crate::exam::Exam;
use crate::exam::case::Case;
pub use crate::exam::checks::Check;
use crate::exam::checks::Purpose;
use crate::exam::examine::{Examine, Rules, Text, Way};
use crate::exam::recipe::Part;
pub use crate::session::lines::MOST_LINES;

/// A right program is run once on each, so this is what a class costs.
const CASES: usize = 150;
/// However many cases the instructor adds.
const FEWEST_RANDOM_CASES: usize = 8;

/// The most of the weight that a right program for the classic rules may earn under drawn ones.
const MOST_FOR_CLASSIC_RULES: f64 = 0.7;
/// In bytes. It is what a pipe holds on every system, and keeps the shrinking of a case quick.
pub const LARGEST_OWN_FILE: usize = 4000;

/// Under half of what a run may print, since a right program may put a space after each square.
const LARGEST_OWN_TRANSCRIPT: usize = 500_000;

/// The checks of an assignment, with their cases.
pub struct Contract {
    /// That of the latest stage, if there are stages.
    pub exam: Exam,
    /// The stages before it. Each is checked again, on its own terms.
    earlier: Vec<Exam>,
    /// In the order of their stages.
    pub checks: Vec<Check>,
    seed: u64,
}

/// A case that students are given, which is also one of those that they are marked on.
pub struct OpenCase {
    pub files: CaseFiles,
    pub text: Text,
    pub way: Way,
}

/// A case of the instructor's.
pub struct OwnCase {
    pub check: String,
    pub field: Source,
    pub script: Source,
    pub is_open: bool,
}

impl Contract {
    /// With every check of the exercise, at its usual weight.
    pub fn new(exam: Exam, seed: u64) -> Self {
        let (exam, purpose) = (exam.under_contract(), Purpose::Assignment(seed));
        let mut checks: Vec<Check> =
            exam.recipes.iter().map(|recipe| Check::drawn(recipe, purpose)).collect();
        let aimed: usize = checks.iter().map(|check| check.cases.len()).sum();
        checks.push(Check::random(
            &exam,
            purpose,
            CASES.saturating_sub(aimed).max(FEWEST_RANDOM_CASES),
        ));
        Self { exam, earlier: Vec::new(), checks, seed }
    }

    /// For the whole exercise, or up to a `stage`, which counts from 1.
    pub fn of<E: Examine>(rules: E::Rules, stage: Option<usize>, seed: u64) -> Self {
        let stages = E::STAGES.iter().take(stage.unwrap_or(0));
        let mut exams: Vec<Exam> = stages
            .map(|stage| Exam::new::<E>(rules.clone(), Some(stage)).under_contract())
            .collect();
        let mut checks = Vec::new();
        for (stage, exam) in exams.iter().enumerate() {
            let drawn = |recipe| Check { stage, ..Check::drawn(recipe, Purpose::Assignment(seed)) };
            checks.extend(exam.recipes.iter().map(drawn));
        }
        match exams.pop() {
            Some(exam) => Self { exam, earlier: exams, checks, seed },
            None => Self::new(Exam::with_rules::<E>(rules), seed),
        }
    }

    /// That of the check's own stage.
    pub fn exam_of(&self, check: &Check) -> &Exam {
        self.earlier.get(check.stage).unwrap_or(&self.exam)
    }

    /// Adds a case to its check. A new check looks at the whole result, and has no weight yet.
    pub fn add(&mut self, own: &OwnCase) -> Result<(), Diagnostic> {
        let too_large = |what: String| {
            Diagnostic::error(format!("the case {} is too large: {what}", own.field.name()))
        };
        if own.field.text().len().max(own.script.text().len()) > LARGEST_OWN_FILE {
            return Err(too_large(format!("each file may have {LARGEST_OWN_FILE} bytes")));
        }
        let place = self.checks.iter().position(|check| check.name == own.check);
        let exam = place.map_or(&self.exam, |place| self.exam_of(&self.checks[place]));
        let case = (exam.read_case)(&own.field, &own.script)?;
        let right = case.right_text();
        if right.transcript.lines().count() > MOST_LINES / 2 {
            return Err(too_large(format!("its transcript may have {} lines", MOST_LINES / 2)));
        }
        if right.transcript.len() > LARGEST_OWN_TRANSCRIPT {
            return Err(too_large(format!(
                "its transcript may have {LARGEST_OWN_TRANSCRIPT} bytes"
            )));
        }
        let has_sequences = exam.answers.has_several_sequences(&right.result);
        let place = place.unwrap_or_else(|| {
            let check = Check::new(&own.check, "the instructor's cases", 0, Part::Result);
            self.checks.push(Check { stage: self.earlier.len(), ..check });
            self.checks.len() - 1
        });
        let check = &mut self.checks[place];
        if has_sequences {
            check.part = Part::Sequences;
        }
        check.cases.insert(if own.is_open { check.open } else { check.cases.len() }, case);
        *(if own.is_open { &mut check.open } else { &mut check.own_unseen }) += 1;
        Ok(())
    }

    /// Every case that a program is run on.
    pub fn files(&self) -> impl Iterator<Item = CaseFiles> {
        self.checks.iter().flat_map(|check| &check.cases).map(|case| case.files())
    }

    /// The checks that have a weight, which alone the statement and the feedback speak of.
    pub fn weighted_checks(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(|check| check.weight > 0.0)
    }

    /// The share of the weight, from 0 to 1, that a right program for the classic rules earns. Its
    /// transcript is taken to be right, so the true share is no higher.
    fn share_for_classic_rules(&self) -> f64 {
        let passes = |check: &&Check| {
            let is_right =
                |case: &Case| check.part.is_right(&case.classic_answer(), &case.right_answer());
            !check.is_of_the_answer() || check.cases.iter().all(|case| is_right(case) == Some(true))
        };
        let weight = |check: &Check| check.weight;
        self.checks.iter().filter(passes).map(weight).sum::<f64>()
            / self.checks.iter().map(weight).sum::<f64>()
    }
}

/// Rules that are drawn from a seed, and that last year's programs do not get by on.
pub fn varied_rules<E: Examine>(seed: u64) -> E::Rules {
    let mut random = Random::new(seed);
    loop {
        let rules = E::Rules::draw(&mut random);
        let is_good = |contract: Contract| {
            contract.share_for_classic_rules() <= MOST_FOR_CLASSIC_RULES
                && !contract.checks.iter().any(Check::is_free)
        };
        if rules.validate().is_ok()
            && is_good(Contract::new(Exam::with_rules::<E>(rules.clone()), seed))
        {
            return rules;
        }
    }
}

impl OpenCase {
    pub(crate) fn of(case: &Case) -> Self {
        Self { files: case.files(), text: case.right_text(), way: case.way() }
    }
}

impl Check {
    pub fn open_cases(&self) -> impl Iterator<Item = OpenCase> {
        self.cases[..self.open].iter().map(OpenCase::of)
    }

    pub fn case_count(&self) -> usize {
        self.cases.len()
    }
}
