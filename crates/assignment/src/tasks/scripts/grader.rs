//! The marking of one student's scripts: each file is read by itself, then one is chosen for each
//! puzzle, and those make the result.

use std::collections::HashSet;

use clearway_core::base::source::Source;
use clearway_core::engine::bounds::Gradable;
use clearway_core::engine::depict::Depict;
use clearway_core::engine::search::Solution;
use clearway_course::marking::Marking;
use clearway_course::marks::{Assessment, Flag, Listing};
use clearway_course::pipeline::{Grader, Scheme};
use clearway_course::reports::Format;
use clearway_course::submissions::Pace;
use clearway_course::work::{Marked, Work};

use super::advice::Advising;
use super::choose::{self, Choices};
use super::fingerprint::{NEARLY_THE_BEST, actions, solves};
use super::read::{Content, Judged};
use super::{assess, read};
use crate::fields::ProblemSet;
use crate::tasks::GradeOptions;

/// The most characters of a script that a report shows, which keeps a class's page small.
const LONGEST_SHOWN: usize = 4000;

pub struct ScriptGrader<'a, E: Gradable> {
    problems: ProblemSet<E>,
    marking: &'a Marking,
    advising: Advising<E>,
    /// Whether the report shows the scripts themselves.
    shows_scripts: bool,
}

impl<E: Gradable + Depict> Grader for ScriptGrader<'_, E> {
    fn scheme(&self) -> Scheme<'_> {
        let has_advice = self.advising.in_report.or(self.advising.in_feedback).is_some();
        Scheme {
            exercise: E::NAME,
            value_name: E::MANUAL.value_name,
            basis: self.problems.basis(),
            sandbox: None,
            // The advice on one script may use every core, and the solver's whole memory.
            pace: if has_advice { Pace::OneByOne } else { Pace::Parallel },
            puzzles: self.problems.puzzle_names(),
            owners: self.problems.owners.as_ref(),
            blank_json: Default::default(),
        }
    }

    fn mark(&self, work: &Work) -> Marked {
        let problems = &self.problems;
        let set = if problems.owners.is_some() { work.own_fields } else { Some(0) };
        let reader = read::Reader {
            problems,
            set,
            partial_credit: self.marking.partial_credit,
            lists_faults: self.advising.in_report.is_some(),
        };
        let judged: Vec<Judged> = work
            .files
            .iter()
            .enumerate()
            .flat_map(|(index, file)| reader.file(index, file))
            .collect();
        let choices = choose::choose(work, &judged, problems.puzzles.len(), self.marking.several());
        let mut marked = Marked {
            set_aside: set_aside(&judged, &choices),
            rivals: choices.most_attempts,
            is_instructors: choices.has_only_instructors_files,
            ..assess::assess(&problems.puzzles, &judged, &choices).into()
        };
        let scripts = chosen_scripts(&judged, &choices);
        for judged in scripts.iter().flatten() {
            if let Content::Script { fingerprint: Some(fingerprint), .. } = &judged.content {
                marked.fingerprints.push(fingerprint.clone());
            }
        }
        self.flag_swapped(&mut marked.result, set, &scripts);
        if self.shows_scripts {
            let counted = choices.by_puzzle.iter().flatten().map(|&file| &judged[file]);
            let listing =
                |it: Source| Listing::new(it.name(), it.text(), it.first_line(), LONGEST_SHOWN);
            marked.result.listings = counted.filter_map(Judged::source).map(listing).collect();
        }
        self.advising.add_to(&mut marked, work.form, problems, set, &scripts);
        marked
    }
}

impl<'a, E: Gradable> ScriptGrader<'a, E> {
    /// `solution` is that of a field that is marked by itself, whose best may not be proven.
    pub fn new(
        problems: ProblemSet<E>,
        solution: Option<Solution<E>>,
        options: GradeOptions<'a>,
    ) -> Self {
        let advising = Advising {
            solver: options.context.solver,
            time: options.advice_time,
            in_report: options.advice_in_report,
            in_feedback: options.advice_in_feedback,
            solution,
        };
        Self {
            problems,
            marking: options.marking,
            advising,
            shows_scripts: options.format == Format::Html,
        }
    }

    /// Flags a script that does badly on its own puzzle, and solves one that has no good script.
    fn flag_swapped(&self, row: &mut Assessment, set: Option<usize>, scripts: &[Option<&Judged>]) {
        let problems = &self.problems;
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
