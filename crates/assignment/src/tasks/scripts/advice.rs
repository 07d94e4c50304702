//! Advice on the scripts that count, for the report and for the student's feedback file.

use std::time::Duration;

use clearway_core::base::source::Source;
use clearway_core::base::text::capitalised;
use clearway_core::engine::bounds::Gradable;
use clearway_core::engine::coach::Remark;
use clearway_core::engine::depict::Depict;
use clearway_core::engine::search::{Solution, Solver, Status};
use clearway_course::handback::{Form, Line};
use clearway_course::marks::Best;
use clearway_course::work::Marked;
use clearway_practice::explain::{Advice, Adviser};
use clearway_practice::replay::{self, Replay};

use super::read::Judged;
use crate::fields::{ProblemSet, Target};

/// How advice is worked out.
pub struct Advising<E: Gradable> {
    pub solver: Solver<'static>,
    /// For each script.
    pub time: Duration,
    /// `None` for a report that gives one line.
    pub in_report: Option<Advice>,
    pub in_feedback: Option<Advice>,
    /// The solution of a field that is marked by itself, where its best is not proven.
    pub solution: Option<Solution<E>>,
}

impl<E: Gradable + Depict> Advising<E> {
    /// `scripts` has the file that counts for each puzzle, and `form` is that of the feedback file.
    pub(super) fn add_to(
        &self,
        marked: &mut Marked,
        form: Option<Form>,
        problems: &ProblemSet<E>,
        set: Option<usize>,
        scripts: &[Option<&Judged>],
    ) {
        if form.is_none() && self.in_report.is_none() {
            return;
        }
        let (options, in_feedback) = (&problems.options, self.in_feedback.unwrap_or(Advice::Nudge));
        let mut replays = Vec::new();
        for (puzzle, judged) in scripts.iter().enumerate() {
            let row = &mut marked.result;
            let feedback =
                row.puzzles.get_mut(puzzle).map_or(&mut row.feedback, |it| &mut it.feedback);
            let source = judged.and_then(Judged::source);
            let script = source.as_ref().and_then(|source| E::parse_script(source, options).ok());
            let (Some(source), Some(script), Some(target)) =
                (&source, script, problems.target(set, puzzle))
            else {
                let mut lines: Vec<Line> =
                    feedback.reasons.iter().cloned().map(Line::Comment).collect();
                lines.extend(source.iter().flat_map(|source| commented(source, &[])));
                marked.handback.texts.push(lines);
                continue;
            };
            let known = known_solution(target);
            let adviser = |level| Adviser {
                field: &target.field,
                options,
                best: self.solution.as_ref().unwrap_or(&known),
                solver: self.solver.clone(),
                time: self.time,
                level,
            };
            let remarks = |level| -> Vec<Remark> {
                adviser(level)
                    .advise(&script)
                    .iter()
                    .flat_map(|it| it.all_remarks())
                    .cloned()
                    .collect()
            };
            if let Some(level) = self.in_report {
                feedback.advice =
                    remarks(level).iter().map(|remark| remark.one_line(source)).collect();
            }
            if form == Some(Form::Text) {
                marked.handback.texts.push(commented(source, &remarks(in_feedback)));
            }
            // A run that is too long to show still has its line of feedback.
            if form == Some(Form::Page)
                && let Ok(mut runs) = replay::record::<E>(&target.field, options, &script, source)
            {
                replay::add_advice(&mut runs, &script, &adviser(in_feedback));
                if !problems.is_one_field() {
                    runs[0].title.clone_from(&problems.puzzles[puzzle].name);
                }
                replays.push(Replay::new(&target.field, &runs, None));
            }
        }
        marked.handback.section = crate::replay_page::player::<E>(&replays);
    }
}

fn known_solution<E: Gradable>(target: &Target<E>) -> Solution<E> {
    let (status, bound) = match target.best {
        Best::Proven(value) => (Status::Optimal, Some(value)),
        Best::Provisional { bound, .. } => (Status::Feasible, Some(bound)),
        Best::Reference(_) => (Status::Feasible, None),
    };
    Solution { status, value: Some(target.best.value()), bound, actions: None, remark: None }
}

/// A script with each remark below its line, and above them all those that are about no line.
fn commented(source: &Source, remarks: &[Remark]) -> Vec<Line> {
    let general = remarks.iter().filter(|remark| remark.span.is_none());
    let mut lines: Vec<Line> =
        general.map(|general| Line::Comment(capitalised(&general.with_help()))).collect();
    for line in source.text().split_inclusive('\n') {
        let span = source.span_of(line);
        let is_about_it =
            |it: &&Remark| it.span.as_ref().is_some_and(|it| span.contains(&it.start));
        lines.push(Line::Work(line.trim_end_matches('\n').to_owned()));
        lines.extend(
            remarks
                .iter()
                .filter(is_about_it)
                .map(|remark| Line::Comment(format!("^ {}", remark.with_help()))),
        );
    }
    lines
}
