//! What a class is marked against: the puzzles, and each student's fields for them.

use std::sync::Arc;

use super::class::{Basis, Best, PuzzleHeading};
use crate::base::source::Source;
use crate::engine::exercise::Exercise;
use crate::verbs::roster::Roster;

pub(crate) struct Paper<E: Exercise> {
    pub(crate) options: E::Options,
    /// A field that is given by itself is one puzzle with no name.
    pub(crate) puzzles: Vec<Puzzle>,
    /// Each set has a field for every puzzle. There is one set for all, or one for each of `owners`.
    pub(crate) sets: Vec<Vec<Arc<Target<E>>>>,
    pub(crate) owners: Option<Roster>,
    /// The puzzles' names, in order.
    pub(super) names: Vec<String>,
}

pub(crate) struct Puzzle {
    pub(crate) name: String,
    pub(crate) weight: f64,
    pub(crate) is_own: bool,
}

/// A field, and the value that earns full marks on it.
pub(crate) struct Target<E: Exercise> {
    pub(crate) source: Source,
    pub(crate) field: E::Field,
    pub(crate) best: Best,
}

impl<E: Exercise> Paper<E> {
    pub(crate) fn new(
        options: E::Options,
        puzzles: Vec<Puzzle>,
        sets: Vec<Vec<Arc<Target<E>>>>,
        owners: Option<Roster>,
    ) -> Self {
        let names = puzzles.iter().map(|puzzle| puzzle.name.clone()).collect();
        Self { options, puzzles, sets, owners, names }
    }

    pub(crate) fn of_one_field(options: E::Options, target: Target<E>) -> Self {
        let puzzle = Puzzle { name: String::new(), weight: 1.0, is_own: false };
        Self::new(options, vec![puzzle], vec![vec![Arc::new(target)]], None)
    }

    /// Empty for a field that is given by itself.
    pub(crate) fn puzzle_names(&self) -> &[String] {
        if self.is_one_field() { &[] } else { &self.names }
    }

    pub(crate) fn is_one_field(&self) -> bool {
        self.names == [""]
    }

    /// The field for a puzzle. Someone who has no set of their own has only the shared fields.
    pub(super) fn target(&self, set: Option<usize>, puzzle: usize) -> Option<&Target<E>> {
        match set {
            None if self.puzzles[puzzle].is_own => None,
            set => Some(&self.sets.get(set.unwrap_or(0))?[puzzle]),
        }
    }

    pub(crate) fn basis(&self) -> Basis {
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
