//! What a class is marked against: the puzzles, and each student's fields for them.

pub mod fair;
pub mod load;
pub mod make;

use std::sync::Arc;

use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::engine::bounds::Gradable;
use clearway_core::engine::exercise::Exercise;
use clearway_core::engine::search::{Solution, Solve, Status};
use clearway_course::marks::{Basis, Best, PuzzleHeading};
use clearway_course::roster::Roster;
use clearway_practice::attempt::{Attempt, attempt};
use clearway_practice::solve::why_none;

pub struct ProblemSet<E: Exercise> {
    pub options: E::Options,
    /// A field that is given by itself is one puzzle with no name.
    pub puzzles: Vec<Puzzle>,
    /// Each set has a field for every puzzle. There is one set for all, or one for each of `owners`.
    pub sets: Vec<Vec<Arc<Target<E>>>>,
    pub owners: Option<Roster>,
    /// The puzzles' names, in order.
    pub names: Vec<String>,
}

pub struct Puzzle {
    pub name: String,
    pub weight: f64,
    pub is_own: bool,
}

/// A field, and the value that earns full marks on it.
pub struct Target<E: Exercise> {
    pub source: Source,
    pub field: E::Field,
    pub best: Best,
}

impl<E: Exercise> ProblemSet<E> {
    pub fn new(
        options: E::Options,
        puzzles: Vec<Puzzle>,
        sets: Vec<Vec<Arc<Target<E>>>>,
        owners: Option<Roster>,
    ) -> Self {
        let names = puzzles.iter().map(|puzzle| puzzle.name.clone()).collect();
        Self { options, puzzles, sets, owners, names }
    }

    pub fn of_one_field(options: E::Options, target: Target<E>) -> Self {
        let puzzle = Puzzle { name: String::new(), weight: 1.0, is_own: false };
        Self::new(options, vec![puzzle], vec![vec![Arc::new(target)]], None)
    }

    /// Empty for a field that is given by itself.
    pub fn puzzle_names(&self) -> &[String] {
        if self.is_one_field() { &[] } else { &self.names }
    }

    pub fn is_one_field(&self) -> bool {
        self.names == [""]
    }

    /// The field for a puzzle. Someone who has no set of their own has only the shared fields.
    pub fn target(&self, set: Option<usize>, puzzle: usize) -> Option<&Target<E>> {
        match set {
            None if self.puzzles[puzzle].is_own => None,
            set => Some(&self.sets.get(set.unwrap_or(0))?[puzzle]),
        }
    }

    pub fn basis(&self) -> Basis {
        if self.is_one_field() {
            return Basis::Field(self.sets[0][0].best);
        }
        let heading = |(index, puzzle): (usize, &Puzzle)| {
            let bests = || self.sets.iter().map(|set| set[index].best);
            PuzzleHeading {
                name: puzzle.name.clone(),
                weight: puzzle.weight,
                lowest_best: bests().map(Best::value).min().unwrap_or_default(),
                highest_best: bests().map(Best::value).max().unwrap_or_default(),
                provisional: bests().any(Best::is_provisional),
            }
        };
        Basis::Puzzles(self.puzzles.iter().enumerate().map(heading).collect())
    }
}

impl<E: Gradable> Target<E> {
    pub fn attempt(
        &self,
        options: &E::Options,
        partial_credit: Option<f64>,
        source: &Source,
        script: &E::Script,
    ) -> Attempt {
        attempt::<E>(&self.field, self.best.value(), options, partial_credit, source, script)
    }
}

/// What a solve of the field called `name` established, if it found a script.
pub fn best_of<E: Solve>(solution: &Solution<E>, name: &str) -> Result<Best, Diagnostic> {
    match (solution.value, solution.bound) {
        (Some(value), _) if solution.status == Status::Optimal => Ok(Best::Proven(value)),
        (Some(value), Some(bound)) => Ok(Best::Provisional { value, bound }),
        _ => {
            let status = solution.status;
            let reason = why_none(solution);
            Err(Diagnostic::error(format!(
                "cannot mark {name}, a field with no known solution ({status}): {reason}"
            )))
        }
    }
}
