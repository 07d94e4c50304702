//! Reads the scripts that count once more, to give each student advice.
//!
//! Only one student's scripts are held at a time, and each may use the solver's whole memory.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use super::class::{Best, Row};
use super::paper::Target;
use super::{Graded, Grader, Marked, judge, rows};
use crate::base::source::Source;
use crate::engine::front_end::Gradable;
use crate::engine::search::{Solution, Solver, Status};
use crate::verbs::explain::{Advice, Adviser};
use crate::verbs::submissions::Pace;

/// How advice is worked out.
pub(crate) struct Advising<'a, E: Gradable> {
    pub(crate) solver: Solver<'a>,
    /// For each script.
    pub(crate) time: Duration,
    pub(crate) level: Advice,
    /// The solution of a field that is marked by itself, where its best is not proven.
    pub(crate) solution: Option<&'a Solution<E>>,
}

/// A student's row and scripts.
pub(crate) struct ForStudent<'a, E: Gradable> {
    pub(super) marked: &'a Marked,
    pub(super) row: &'a mut Row,
    /// For each puzzle, the text that counts, if there is one.
    pub(super) texts: Vec<Option<Text<'a, E>>>,
}

pub(super) struct Text<'a, E: Gradable> {
    pub(super) source: Source,
    /// `None` if it is no valid script, or there is no field for it.
    pub(super) run: Option<(E::Script, &'a Target<E>)>,
}

impl<E: Gradable> Advising<'_, E> {
    pub(super) fn with_adviser<T>(
        &self,
        target: &Target<E>,
        options: &E::Options,
        consult: impl FnOnce(&Adviser<E>) -> T,
    ) -> T {
        let (status, bound) = match target.best {
            Best::Proven(value) => (Status::Optimal, Some(value)),
            Best::Provisional { bound, .. } => (Status::Feasible, Some(bound)),
            Best::Reference(_) => (Status::Feasible, None),
        };
        let known = Solution {
            status,
            value: Some(target.best.value()),
            bound,
            actions: None,
            remark: None,
        };
        let best = self.solution.unwrap_or(&known);
        consult(&Adviser {
            field: &target.field,
            options,
            best,
            solver: self.solver.clone(),
            time: self.time,
            level: self.level,
        })
    }

    /// Puts the full advice in a student's row, in place of its one line.
    pub(crate) fn explain(&self, grader: &Grader<E>, student: &mut ForStudent<E>) {
        let row = &mut *student.row;
        let one_line_feedback = rows::feedback_on_puzzles(&row.puzzles);
        for (puzzle, text) in student.texts.iter().enumerate() {
            let Some(Text { source, run: Some((script, target)) }) = text else { continue };
            let feedbacks =
                self.with_adviser(target, &grader.paper.options, |adviser| adviser.advise(script));
            let remarks = feedbacks.iter().flat_map(|feedback| feedback.all_remarks());
            let advice =
                remarks.map(|remark| remark.one_line(source)).collect::<Vec<_>>().join("\n");
            match row.puzzles.get_mut(puzzle) {
                Some(result) => result.feedback = advice,
                None => row.feedback = advice,
            }
        }
        if !row.puzzles.is_empty() {
            row.feedback = row.feedback.replacen(
                &one_line_feedback,
                &rows::feedback_on_puzzles(&row.puzzles),
                1,
            );
        }
    }
}

impl<E: Gradable> Grader<'_, E> {
    /// Calls `visit` once for each student who handed something in.
    pub(crate) fn each_student(
        &self,
        graded: &mut Graded,
        visit: &mut (dyn FnMut(&mut ForStudent<E>) + Send),
    ) {
        let marked = &graded.marked;
        let mut places = HashMap::new();
        let mut files_to_come = vec![0; marked.len()];
        for (student, marked) in marked.iter().enumerate() {
            for (puzzle, files) in marked.choices.by_puzzle.iter().enumerate() {
                if let [file] = files[..]
                    && marked.judged[file].content.is_text()
                {
                    places.insert(marked.student.files[file].file, (student, puzzle, file));
                    files_to_come[student] += 1;
                }
            }
        }
        let no_texts = || self.paper.puzzles.iter().map(|_| None).collect::<Vec<_>>();
        let rows = &mut graded.class.rows;
        for student in (0..marked.len()).filter(|&student| files_to_come[student] == 0) {
            visit(&mut ForStudent {
                marked: &marked[student],
                row: &mut rows[student],
                texts: no_texts(),
            });
        }

        let mut wanted: Vec<usize> = places.keys().copied().collect();
        wanted.sort_unstable();
        let waiting: HashMap<usize, Vec<Option<Text<E>>>> = HashMap::new();
        let state = Mutex::new((waiting, files_to_come, rows, visit));
        self.inventory.read(&wanted, Pace::OneByOne, &|file, content| {
            let Ok(mut state) = state.lock() else { return };
            let (waiting, files_to_come, rows, visit) = &mut *state;
            let (student, puzzle, own_index) = places[&file];
            let marked = &marked[student];
            waiting.entry(student).or_insert_with(no_texts)[puzzle] = content.ok().map(|content| {
                let source = judge::source_of(
                    &self.inventory.files[file],
                    &marked.student.files[own_index],
                    content.bytes,
                );
                let run = E::parse_script(&source, &self.paper.options)
                    .ok()
                    .zip(self.paper.target(marked.set, puzzle));
                Text { source, run }
            });
            files_to_come[student] -= 1;
            if files_to_come[student] == 0 {
                let texts = waiting.remove(&student).unwrap_or_default();
                visit(&mut ForStudent { marked, row: &mut rows[student], texts });
            }
        });
    }
}
