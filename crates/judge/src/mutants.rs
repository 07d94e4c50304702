//! Mutation testing: a test is worth the wrong programs that it catches.
//!
//! A mutant is the exercise's model with one known fault. None is ever run as a process.

use std::collections::HashSet;

use clearway_core::base::random::Random;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_runner::program::CaseFiles;

use crate::exam::Exam;
use crate::exam::case::Case;
use crate::exam::checks::{Check, Purpose};
use crate::exam::examine::{Answer, Answers, Examine};
use crate::exam::set::VariantSet;
use crate::marking::OpenCase;
use crate::session::lines::Lines;

/// A student may hand in this many tests. There are no more mutants, so a test for each catches all.
pub const MOST_TESTS: usize = 20;
const FEWEST_MUTANTS: usize = 15;
/// A fault that more of the random cases show is taken only to make up the number.
const MOST_CAUGHT_BY_CHANCE: f64 = 0.1;

/// The cases by which faults are compared: so many draws of each aimed check, and so many random ones.
const AIMED_DRAWS: u64 = 4;
const RANDOM_CASES: usize = 400;

/// The rules, and all the faults that they could have.
pub struct Mutants {
    /// The last stage has every rule, and takes a bill without its heading.
    exam: Exam,
    /// Its cases are aimed at each rule in turn.
    whole: Exam,
}

#[derive(Clone)]
pub struct Mutant {
    pub name: &'static str,
    /// What it does wrong.
    pub summary: String,
    variants: VariantSet,
}

/// A field and a script that a test gives a result for.
pub struct Input {
    case: Case,
    right: String,
    right_answer: Answer,
    answers: Answers,
}

/// Why a test's result does not count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BadResult {
    Wrong,
    /// It lacks a line that the statement asks for.
    NotAsAsked,
}

impl Mutants {
    pub fn new<E: Examine>(rules: E::Rules) -> Self {
        Self {
            exam: Exam::new::<E>(rules.clone(), E::STAGES.last()),
            whole: Exam::with_rules::<E>(rules),
        }
    }

    pub fn exam(&self) -> &Exam {
        &self.exam
    }

    /// One for each fault that changes these rules.
    pub fn all(&self) -> Vec<Mutant> {
        let variants = self.exam.variants.iter().enumerate();
        variants
            .map(|(index, it)| Mutant {
                name: it.name,
                summary: it.summary.clone(),
                variants: VariantSet::EMPTY.with(index),
            })
            .collect()
    }

    /// Those that can be caught, but that chance seldom does. No two are caught by the same cases.
    pub fn subtlest(&self) -> Vec<Mutant> {
        let pool = self.pool();
        let mut behaviours = HashSet::new();
        let mut ranked = Vec::new();
        for (place, mutant) in self.all().into_iter().enumerate() {
            let caught: Vec<bool> = pool.iter().map(|input| input.catches(&mutant)).collect();
            let by_chance = caught.iter().rev().take(RANDOM_CASES).filter(|&&it| it).count();
            if caught.contains(&true) && behaviours.insert(caught) {
                ranked.push((by_chance, place, mutant));
            }
        }
        ranked.sort_by_key(|&(by_chance, place, _)| (by_chance, place));
        let is_subtle =
            |by_chance: usize| by_chance as f64 <= MOST_CAUGHT_BY_CHANCE * RANDOM_CASES as f64;
        ranked.truncate(
            ranked.iter().filter(|it| is_subtle(it.0)).count().clamp(FEWEST_MUTANTS, MOST_TESTS),
        );
        ranked.sort_by_key(|&(_, place, _)| place);
        ranked.into_iter().map(|(.., mutant)| mutant).collect()
    }

    /// Aimed cases and then random ones, as a student could write them. They depend on the rules alone.
    pub fn pool(&self) -> Vec<Input> {
        let draws = (0..AIMED_DRAWS)
            .flat_map(|seed| self.aimed(Purpose::Verify(seed)).flat_map(|check| check.cases));
        let random = self.whole.random_cases(Random::new(0)).take(RANDOM_CASES);
        draws.chain(random).filter_map(|case| self.as_written(&case)).collect()
    }

    /// An endless stream of random inputs.
    pub fn random(&self, seed: u64) -> impl Iterator<Item = Input> {
        self.whole.random_cases(Random::new(seed)).filter_map(|case| self.as_written(&case))
    }

    /// The open cases that all of these mutants pass, and that can therefore be given as examples.
    pub fn harmless_cases(&self, mutants: &[&Mutant]) -> Vec<OpenCase> {
        let open = self.aimed(Purpose::Open).flat_map(|check| check.cases);
        open.filter_map(|case| self.as_written(&case))
            .filter(|input| !mutants.iter().any(|mutant| input.catches(mutant)))
            .map(|input| OpenCase::of(&input.case))
            .collect()
    }

    fn aimed(&self, purpose: Purpose) -> impl Iterator<Item = Check> {
        self.whole.recipes.iter().map(move |recipe| Check::drawn(recipe, purpose))
    }

    /// A double space does not survive every way of handing in, so no mutant may need one.
    fn as_written(&self, case: &Case) -> Option<Input> {
        let CaseFiles { field, script } = case.files();
        self.read(&Source::new("", field), &Source::new("", script.replace("  ", " "))).ok()
    }

    pub fn read(&self, field: &Source, script: &Source) -> Result<Input, Diagnostic> {
        let case = (self.exam.read_case)(field, script)?;
        Ok(Input {
            right: case.right_text().result,
            right_answer: case.right_answer(),
            case,
            answers: self.exam.answers,
        })
    }
}

impl Input {
    /// In Clearway's own layout, whatever the student's was.
    pub fn files(&self) -> CaseFiles {
        self.case.files()
    }

    pub fn right_result(&self) -> &str {
        &self.right
    }

    /// Compares a result as a program's is.
    pub fn check(&self, result: &str) -> Result<(), BadResult> {
        let lines = Lines::of(result);
        let first = (self.answers.read_exact)(&lines.plain).ok_or(BadResult::NotAsAsked)?;
        let is_right = match self.answers.has_several_sequences(&self.right) {
            true => lines.sequence_mismatch(&self.right).is_none(),
            false => first == self.right_answer,
        };
        if is_right { Ok(()) } else { Err(BadResult::Wrong) }
    }

    pub fn catches(&self, mutant: &Mutant) -> bool {
        match self.answers.has_several_sequences(&self.right) {
            true => self.case.text(mutant.variants).result != self.right,
            false => self.case.predict(mutant.variants) != self.right_answer,
        }
    }
}
