//! Reads an assignment's fields, and solves again any whose stored best no longer holds.

use std::sync::Arc;

use clearway_core::base::parallel;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::engine::describe::Describe;
use clearway_core::engine::exercise::Run;
use clearway_core::engine::search::{Solve, Solver};
use clearway_core::engine::settings::{Purpose, Settings};
use clearway_course::marks::Best;

use super::{ProblemSet, Puzzle, Target, best_of};
use crate::folder::format::{Assignment, Proof, STUDENTS_FILE, Students, field_path, weight_of};

/// Reads a file by its path within the assignment's folder.
pub type ReadFile<'a> = dyn Fn(&str) -> Result<Source, Diagnostic> + Sync + 'a;

pub struct StoredFields<E: Describe> {
    pub problems: ProblemSet<E>,
    /// The paths of all the files that were read.
    pub paths: Vec<String>,
    pub notes: Vec<Diagnostic>,
}

/// One field in the folder.
struct Stored {
    path: String,
    proof: Option<Proof>,
}

impl<E: Describe + Solve> StoredFields<E> {
    /// `settings` are the exercise's options as they now stand.
    pub fn load(
        assignment: &Assignment,
        settings: &Settings,
        read: &ReadFile,
        solver: &Solver,
    ) -> Result<Self, Vec<Diagnostic>> {
        let options = E::options(settings, Purpose::Marking);
        let students = assignment
            .has_own_fields()
            .then(|| Students::read(&read(STUDENTS_FILE)?))
            .transpose()?;
        let mut stored = Vec::new();
        // For each puzzle, the index of its first field.
        let mut firsts = Vec::new();
        for puzzle in &assignment.puzzles {
            let name = puzzle.name.get_ref();
            firsts.push(stored.len());
            match &students {
                Some(students) if puzzle.own_fields => {
                    stored.extend(students.students.iter().map(|student| Stored {
                        path: field_path::<E>(Some(&student.key), name),
                        proof: student.proofs.get(name).cloned(),
                    }))
                }
                _ => {
                    let proof = puzzle
                        .best
                        .zip(puzzle.checksum.clone())
                        .map(|(best, checksum)| Proof { best, checksum });
                    stored.push(Stored { path: field_path::<E>(None, name), proof });
                }
            }
        }

        let parse = |stored: &Stored| -> Result<_, Vec<Diagnostic>> {
            let source = read(&stored.path)?;
            let field = E::parse_field(&source, &options)?.value;
            let holds = |proof: &&Proof| **proof == Proof::new::<E>(&source, settings, proof.best);
            let best = stored.proof.as_ref().filter(holds).map(|proof| proof.best);
            Ok((source, field, best))
        };
        let parsed = parallel::map(&stored, parse);
        let mut notes = Vec::new();
        let mut targets = Vec::new();
        for parsed in parsed {
            let (source, field, best) = parsed?;
            let best = match best {
                Some(best) => Best::Proven(best.into()),
                None => {
                    let best =
                        best_of(&solver.solve(&Run::<E>::new(&field), &options), source.name())?;
                    let name = source.name();
                    let value = E::MANUAL.phrase(best.value());
                    notes.push(Diagnostic::note(format!("{name} has changed since its best was stored, so it was solved again: {value}")));
                    best
                }
            };
            targets.push(Arc::new(Target { source, field, best }));
        }

        let sets = (0..students.as_ref().map_or(1, |it| it.students.len())).map(|set| {
            let indices = assignment
                .puzzles
                .iter()
                .zip(&firsts)
                .map(|(it, first)| first + if it.own_fields { set } else { 0 });
            indices.map(|index| Arc::clone(&targets[index])).collect()
        });
        let puzzles = assignment.puzzles.iter().map(|puzzle| Puzzle {
            name: puzzle.name.get_ref().clone(),
            weight: weight_of(&puzzle.weight),
            is_own: puzzle.own_fields,
        });
        let problems = ProblemSet::new(
            options,
            puzzles.collect(),
            sets.collect(),
            students.as_ref().map(Students::roster),
        );
        Ok(Self { problems, paths: stored.into_iter().map(|stored| stored.path).collect(), notes })
    }
}
