//! `grade`: the marking of one student's scripts.
//!
//! Each file is judged by itself, then one is chosen for each puzzle, and those make the student's
//! row. The rest of marking a class is `course`'s.

mod advice;
mod choose;
mod fingerprint;
mod judge;
mod rows;

use std::collections::HashSet;

pub use advice::Advising;
use choose::Choices;
use clearway_core::base::source::Source;
use clearway_core::engine::bounds::Gradable;
use clearway_core::engine::depict::Depict;
use clearway_course::marking::Marking;
use clearway_course::marks::{Flag, Row};
use clearway_course::work::{Marked, Work};
use fingerprint::{NEARLY_THE_BEST, actions, solves};
pub use judge::reference_best;
use judge::{Content, Judged};
pub use rows::result_of;

use crate::fields::ProblemSet;

/// The most characters of a script that a report shows, which keeps a class's page small.
const LONGEST_SHOWN: usize = 4000;

pub struct Grader<'a, E: Gradable> {
    pub problems: &'a ProblemSet<E>,
    pub marking: &'a Marking,
    pub advising: Advising<'a, E>,
    /// Whether the report shows the scripts themselves.
    pub shows_scripts: bool,
}

impl<E: Gradable + Depict> Grader<'_, E> {
    pub fn mark(&self, work: &Work) -> Marked {
        let problems = self.problems;
        let set = if problems.owners.is_some() { work.own_fields } else { Some(0) };
        let judge = judge::Judge {
            problems,
            set,
            partial_credit: self.marking.partial_credit,
            lists_faults: self.advising.in_report.is_some(),
        };
        let judged: Vec<Judged> = work
            .files
            .iter()
            .enumerate()
            .flat_map(|(index, file)| judge.file(index, file))
            .collect();
        let choices = choose::choose(work, &judged, problems.puzzles.len(), self.marking.several());
        let mut marked = Marked {
            set_aside: set_aside(&judged, &choices),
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
        self.flag_swapped(&mut marked.row, set, &scripts);
        if self.shows_scripts {
            let counted = choices.by_puzzle.iter().flatten().map(|&file| &judged[file]);
            marked.row.texts = counted.filter_map(Judged::source).map(excerpt).collect();
        }
        self.advising.add_to(&mut marked, work.form, problems, set, &scripts);
        marked
    }

    /// Flags a script that does badly on its own puzzle, and solves one that has no good script.
    fn flag_swapped(&self, row: &mut Row, set: Option<usize>, scripts: &[Option<&Judged>]) {
        let problems = self.problems;
        let is_poor = |&puzzle: &usize| {
            row.puzzles[puzzle]
                .percent
                .is_some_and(|percent| percent.number() < 100.0 * NEARLY_THE_BEST)
        };
        let poor: Vec<usize> = (0..row.puzzles.len()).filter(is_poor).collect();
        for &own in poor.iter().filter(|_| poor.len() > 1) {
            let source = scripts[own].and_then(Judged::source);
            let Some(script) =
                source.and_then(|source| E::parse_script(&source, &problems.options).ok())
            else {
                continue;
            };
            let actions = actions::<E>(&script);
            let fits = |&&other: &&usize| {
                other != own
                    && !actions.is_empty()
                    && problems
                        .target(set, other)
                        .is_some_and(|it| solves(it, &problems.options, &actions))
            };
            if let Some(&other) = poor.iter().find(fits) {
                row.flag(Flag::SWAPPED);
                let aside = format!(
                    "this script solves {}, so it may be under the wrong name",
                    problems.names[other]
                );
                row.puzzles[own].feedback.asides.push(aside);
            }
        }
    }
}

/// For each puzzle, the one file that counts, if there is one.
fn chosen_scripts<'a>(judged: &'a [Judged<'a>], choices: &Choices) -> Vec<Option<&'a Judged<'a>>> {
    let only = |files: &Vec<usize>| if let [file] = files[..] { Some(&judged[file]) } else { None };
    choices.by_puzzle.iter().map(only).collect()
}

/// The files of which no script counts, each with the reason.
fn set_aside(judged: &[Judged], choices: &Choices) -> Vec<(usize, String)> {
    let counted: HashSet<usize> =
        choices.by_puzzle.iter().flatten().map(|&it| judged[it].index).collect();
    let all = choices.set_aside.iter().map(|(file, why)| (judged[*file].index, why.clone()));
    all.filter(|(index, _)| !counted.contains(index)).collect()
}

fn excerpt(source: Source) -> (String, String) {
    let shown = clearway_course::marks::excerpt(source.text(), LONGEST_SHOWN);
    match source.first_line() {
        1 => (source.name().to_owned(), shown),
        line => (format!("{}, from line {line}", source.name()), shown),
    }
}
