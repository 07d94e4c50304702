//! Reads an assignment's fields, and solves again any whose stored best no longer holds.

use std::sync::Arc;

use clearway_core::base::parallel;
use clearway_core::base::source::Diagnostic;
use clearway_core::engine::describe::Describe;
use clearway_core::engine::exercise::Run;
use clearway_core::engine::search::Solve;
use clearway_core::engine::settings::Purpose;
use clearway_course::marks::Best;

use super::{ProblemSet, Puzzle, Target, best_of};
use crate::folder::{self, Folder, Proof, STUDENTS_FILE, Students, field_path, weight_of};
use crate::tasks::{Context, Outcome};

impl<E: Describe + Solve> ProblemSet<E> {
    /// `listed` are the folder's puzzles, or its examples.
    pub(crate) fn load(
        folder: &Folder,
        listed: &[folder::Puzzle],
        context: &Context,
    ) -> Outcome<Self> {
        let settings = folder.assignment.options_under(&context.settings);
        let options = E::options(&settings, Purpose::Marking);
        let has_own_fields = listed.iter().any(|puzzle| puzzle.own_fields);
        let students =
            has_own_fields.then(|| Students::read(&folder.read(STUDENTS_FILE)?)).transpose()?;

        let parse = |(path, proof): &(String, Option<Proof>)| -> Outcome<_> {
            let source = folder.read(path)?;
            let field = E::parse_field(&source, &options)?.value;
            let holds = |proof: &&Proof| **proof == Proof::new::<E>(&source, &settings, proof.best);
            let best = proof.as_ref().filter(holds).map(|proof| proof.best);
            Ok((source, field, best))
        };
        let mut sets = vec![Vec::new(); students.as_ref().map_or(1, |it| it.students.len())];
        for puzzle in listed {
            let mut targets = Vec::new();
            for parsed in parallel::map(&fields_of::<E>(puzzle, students.as_ref()), parse) {
                let (source, field, best) = parsed?;
                let best = match best {
                    Some(best) => Best::Proven(best.into()),
                    None => {
                        let (solution, name) =
                            (context.solver.solve(&Run::<E>::new(&field), &options), source.name());
                        let best = best_of(&solution, name)?;
                        let value = E::MANUAL.phrase(best.value());
                        let note = format!(
                            "{name} has changed since its best was stored, so it was solved again: {value}"
                        );
                        let help = "the new best counts; leave `best` and `checksum` as they are";
                        (context.tell)(&[Diagnostic::note(note).with_help(help)]);
                        best
                    }
                };
                targets.push(Arc::new(Target { source, field, best }));
            }
            // A field that the class shares goes into every set.
            for (set, target) in sets.iter_mut().zip(targets.iter().cycle()) {
                set.push(Arc::clone(target));
            }
        }

        let puzzles = listed.iter().map(|puzzle| Puzzle {
            name: puzzle.name.get_ref().clone(),
            weight: weight_of(&puzzle.weight),
            is_own: puzzle.own_fields,
        });
        Ok(Self::new(options, puzzles.collect(), sets, students.as_ref().map(Students::roster)))
    }
}

/// The path and the stored best of a puzzle's one field, or of each student's.
fn fields_of<E: Describe>(
    puzzle: &folder::Puzzle,
    students: Option<&Students>,
) -> Vec<(String, Option<Proof>)> {
    let name = puzzle.name.get_ref();
    match students.filter(|_| puzzle.own_fields) {
        Some(Students { students, .. }) => students
            .iter()
            .map(|it| (field_path::<E>(Some(&it.key), name), it.proofs.get(name).cloned()))
            .collect(),
        None => {
            let proof = puzzle.best.zip(puzzle.checksum.clone());
            vec![(
                field_path::<E>(None, name),
                proof.map(|(best, checksum)| Proof { best, checksum }),
            )]
        }
    }
}
