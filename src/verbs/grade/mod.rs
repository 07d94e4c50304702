//! `grade`: the marking of one student's scripts.
//!
//! Each file is judged by itself, then one is chosen for each puzzle, and those make the student's
//! row. The rest of marking a class is `course`'s.

mod advice;
mod choose;
mod fingerprint;
mod judge;
mod rows;

use super::problem_set::ProblemSet;
use crate::course::marking::Marking;
use crate::course::work::{Marked, Work};
use crate::engine::depict::Depict;
use crate::engine::front_end::Gradable;
pub(crate) use advice::Advising;
use choose::Choices;
pub(crate) use judge::reference_best;
use judge::{Content, Judged};

pub(crate) struct Grader<'a, E: Gradable> {
    pub(crate) problems: &'a ProblemSet<E>,
    pub(crate) marking: &'a Marking,
    pub(crate) advising: Advising<'a, E>,
}

impl<E: Gradable + Depict> Grader<'_, E> {
    pub(crate) fn mark(&self, work: &Work) -> Marked {
        let problems = self.problems;
        let set = if problems.owners.is_some() { work.own_fields } else { Some(0) };
        let judge = judge::Judge {
            problems,
            set,
            partial_credit: self.marking.partial_credit,
            lists_faults: self.advising.in_report.is_some(),
        };
        let judged: Vec<Judged> = work.files.iter().map(|file| judge.file(file)).collect();
        let choices = choose::choose(&judged, problems.puzzles.len(), self.marking.several());
        let mut marked = Marked {
            set_aside: choices.set_aside.clone(),
            rivals: choices.most_attempts,
            is_no_ones: choices.has_only_instructors_files,
            ..Marked::new(rows::row(work, &problems.puzzles, &judged, &choices))
        };
        let scripts = chosen_scripts(&judged, &choices);
        for judged in scripts.iter().flatten() {
            if let Content::Script { fingerprint: Some(fingerprint), .. } = &judged.content {
                marked.fingerprints.push(fingerprint.clone());
            }
        }
        self.advising.add_to(&mut marked, work.form, problems, set, &scripts);
        marked
    }
}

/// For each puzzle, the one file that counts, if there is one.
fn chosen_scripts<'a>(judged: &'a [Judged<'a>], choices: &Choices) -> Vec<Option<&'a Judged<'a>>> {
    let only = |files: &Vec<usize>| if let [file] = files[..] { Some(&judged[file]) } else { None };
    choices.by_puzzle.iter().map(only).collect()
}
