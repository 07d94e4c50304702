//! `grade`: students' files in, marks out.
//!
//! Each file is judged by itself, then one is chosen for each student and puzzle, and those make
//! the student's row. Advice and feedback read the chosen files once more.

mod advice;
mod choose;
mod class;
mod feedback;
mod fingerprint;
mod judge;
mod marking;
mod paper;
pub(crate) mod report;
mod rows;
mod similar;
mod text_entry;

use std::collections::HashMap;

use rayon::prelude::*;

use crate::base::source::Diagnostic;
use crate::engine::front_end::Gradable;
use crate::verbs::roster::Roster;
use crate::verbs::submissions::{HandedIn, Inventory, Pace, Student, Students, merge_warning};
pub(crate) use advice::Advising;
use choose::Choices;
pub(crate) use class::{Basis, Best, Class, Flag, Row, SetAside};
pub(crate) use feedback::FeedbackFile;
use judge::{Content, Judged};
pub(crate) use judge::{attempt, reference_best};
pub(crate) use marking::{Marking, Percent, Several};
pub(crate) use paper::{Paper, Puzzle, Target};

/// One class's work, and all that it is marked by.
pub(crate) struct Grader<'a, E: Gradable> {
    pub(crate) paper: &'a Paper<E>,
    pub(crate) marking: &'a Marking,
    pub(crate) roster: Option<&'a Roster>,
    pub(crate) inventory: &'a Inventory<'a>,
    /// Whether a file that is no script gets its first few faults as feedback, or only one.
    pub(crate) lists_faults: bool,
    /// Called for each file that has been judged.
    pub(crate) on_file: &'a (dyn Fn() + Sync),
}

/// A student, with what became of their files.
struct Marked {
    student: Student,
    /// Which of the paper's sets of fields is theirs, if one is.
    set: Option<usize>,
    /// One for each of their files.
    judged: Vec<Judged>,
    choices: Choices,
}

/// The marks, and what it takes to go back to the scripts behind them.
pub(crate) struct Graded {
    pub(crate) class: Class,
    /// Parallel to the first rows, until the class is finished.
    marked: Vec<Marked>,
}

impl<E: Gradable> Grader<'_, E> {
    pub(crate) fn grade(&self, mut found: Students) -> Result<Graded, Diagnostic> {
        if let Some(roster) = self.roster {
            found.find_on(roster);
        }
        let Students { layout, students, unowned, mut warnings } = found;
        let sets: Vec<Option<usize>> =
            students.iter().map(|student| self.set_of(student)).collect();
        let judged = self.judge_all(&students, &sets);

        let mut set_aside: Vec<(usize, String)> =
            unowned.into_iter().map(|(file, why)| (file, why.to_owned())).collect();
        let mut marked = Vec::with_capacity(students.len());
        for ((mut student, set), judged) in students.into_iter().zip(sets).zip(judged) {
            take_name_from_receipt(&mut student, &judged);
            let choices = choose::choose(
                self.inventory,
                &student,
                &judged,
                self.paper.puzzles.len(),
                self.marking.several(),
            );
            set_aside.extend(
                choices
                    .set_aside
                    .iter()
                    .map(|(index, why)| (student.files[*index].file, why.clone())),
            );
            let is_no_one = !student.who.layout.is_a_site()
                && student.person.is_none()
                && choices.has_only_instructors_files;
            if !is_no_one {
                marked.push(Marked { student, set, judged, choices });
            }
        }
        if marked.is_empty() && self.roster.is_none() {
            return Err(Diagnostic::error("there are no submissions to mark"));
        }
        let merged: Vec<&str> = marked
            .iter()
            .filter(|it| it.may_be_several_people())
            .map(|it| it.student.who.name.as_str())
            .collect();
        if !merged.is_empty() {
            warnings.push(merge_warning(&merged));
        }

        let mut rows: Vec<Row> = marked.par_iter().map(|marked| rows::row(self, marked)).collect();
        for row in &mut rows {
            if let (Some(roster), Some(person)) = (self.roster, row.person) {
                row.take_identity(roster, person);
            }
        }
        similar::flag(self.paper, &marked, &mut rows);
        set_aside.sort();
        let set_aside = set_aside.into_iter().map(|(file, reason)| SetAside {
            file: self.inventory.files[file].shown.clone(),
            reason,
        });
        let class = Class {
            exercise: E::NAME,
            value_name: E::MANUAL.value_name,
            marking: self.marking.clone(),
            basis: self.paper.basis(),
            layout,
            rows,
            set_aside: set_aside.collect(),
            warnings,
        };
        Ok(Graded { class, marked })
    }

    fn set_of(&self, student: &Student) -> Option<usize> {
        let Some(owners) = &self.paper.owners else { return Some(0) };
        owners.find_person(&self.roster?.people[student.person?])
    }

    /// For each student, what each of their files holds.
    fn judge_all(&self, students: &[Student], sets: &[Option<usize>]) -> Vec<Vec<Judged>> {
        let mut owners = HashMap::new();
        for (student, set) in students.iter().zip(sets) {
            owners
                .extend(student.files.iter().map(|handed_in| (handed_in.file, (handed_in, *set))));
        }
        let mut wanted: Vec<usize> = owners
            .keys()
            .copied()
            .filter(|&file| judge::needs_reading(&self.inventory.files[file]))
            .collect();
        wanted.sort_unstable();
        let mut read = self.inventory.read(&wanted, Pace::Parallel, &|file, content| {
            (self.on_file)();
            let (handed_in, set) = owners[&file];
            Some(judge::judge(self, handed_in, set, content))
        });
        let mut judged = |handed_in: &HandedIn| {
            let found =
                wanted.binary_search(&handed_in.file).ok().and_then(|index| read[index].take());
            found.unwrap_or_else(|| judge::unread(self, handed_in))
        };
        students.iter().map(|student| student.files.iter().map(&mut judged).collect()).collect()
    }
}

impl Marked {
    fn may_be_several_people(&self) -> bool {
        let attempts = self.choices.most_attempts;
        !self.student.who.layout.is_a_site()
            && (attempts > 2 || (attempts > 1 && self.student.is_doubtful))
    }
}

/// Blackboard's paths have only usernames.
fn take_name_from_receipt(student: &mut Student, judged: &[Judged]) {
    for judged in judged {
        if let Content::Receipt { name, user } = &judged.content {
            student.who.name.clone_from(name);
            student.who.id = Some(user.clone());
        }
    }
}

impl Graded {
    /// Adds those who handed in nothing, and puts the rows in order.
    pub(crate) fn finish(self, roster: Option<&Roster>) -> Class {
        self.class.finish(roster)
    }
}
