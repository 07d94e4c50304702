//! The runs that a replay shows, within its limits.

use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::engine::bounds::Explainable;
use clearway_core::engine::coach::{Feedback, Remark};
use clearway_core::engine::exercise::{Exercise, Written};
use clearway_core::engine::search::{Solution, Status};

use crate::explain::Adviser;
use crate::solve::why_none;

/// The most steps in a page, for the learner's runs together, and again for the best.
const MOST_STEPS: usize = 10_000;
/// The most actions after a run's end that are listed, for one run and for all together.
const MOST_LEFT_OVER: usize = 200;
const MOST_LEFT_OVER_IN_ALL: usize = 20_000;

/// One run to show.
pub struct RecordedRun<E: Exercise> {
    pub title: String,
    pub(super) source: Source,
    /// The number of the run's first line, and where in the text that begins.
    pub(super) first_line: usize,
    pub(super) start: usize,
    pub(super) actions: Vec<Written<E::Action>>,
    pub feedback: Feedback<E>,
    /// Whether it does all that the options ask, as `grade` has it.
    pub(super) meets_goal: bool,
}

impl<E: Exercise> RecordedRun<E> {
    /// Counts lines from the run's start, since a file may hold thousands of runs.
    pub(super) fn one_line(&self, remark: &Remark) -> String {
        remark.worded(|offset| {
            let above = &self.source.text().as_bytes()[self.start..offset];
            self.first_line + memchr::memchr_iter(b'\n', above).count()
        })
    }

    /// The number of the step that `remark` points at.
    pub(super) fn step_of(&self, remark: &Remark) -> Option<usize> {
        let start = remark.span.as_ref()?.start;
        let index = self.actions.binary_search_by_key(&start, |written| written.span.start).ok()?;
        Some(index + 1)
    }
}

/// Runs each of the script's sequences.
pub fn record<E: Explainable>(
    field: &E::Field,
    options: &E::Options,
    script: &E::Script,
    source: &Source,
) -> Result<Vec<RecordedRun<E>>, Diagnostic> {
    let count = E::sequences(script).take(MOST_STEPS).count();
    let left_over = MOST_LEFT_OVER.min(MOST_LEFT_OVER_IN_ALL / count.max(1));
    let mut runs = Vec::new();
    let mut steps = 0;
    for (number, sequence) in (1..).zip(E::sequences(script)) {
        let feedback = E::feedback(field, options, sequence.actions.clone());
        steps += feedback.done;
        if steps > MOST_STEPS {
            let name = source.name();
            let error = Diagnostic::error(format!(
                "{name} runs for more than the limit of {MOST_STEPS} steps in a replay"
            ));
            return Err(error.with_help("replay a part of it, or use `run`"));
        }
        let actions: Vec<_> = sequence.actions.take(feedback.done + left_over).collect();
        let start = match actions.first() {
            Some(first) if sequence.line > source.first_line() => {
                source.text()[..first.span.start].rfind('\n').map_or(0, |end| end + 1)
            }
            _ => 0,
        };
        let title = if count > 1 { format!("Sequence {number}") } else { "This script".to_owned() };
        runs.push(RecordedRun {
            title,
            source: source.clone(),
            first_line: sequence.line,
            start,
            actions,
            meets_goal: E::meets_goal(field, options, &feedback.verdict),
            feedback,
        });
    }
    Ok(runs)
}

/// The run of a script that has not been begun.
pub fn record_nothing<E: Explainable>(field: &E::Field, options: &E::Options) -> RecordedRun<E> {
    let feedback = E::feedback(field, options, std::iter::empty());
    RecordedRun {
        title: String::new(),
        source: Source::new("", ""),
        first_line: 1,
        start: 0,
        actions: Vec::new(),
        meets_goal: E::meets_goal(field, options, &feedback.verdict),
        feedback,
    }
}

/// Gives advice to the first few of the `runs` that were recorded from `script`.
pub fn add_advice<E: Explainable>(
    runs: &mut [RecordedRun<E>],
    script: &E::Script,
    adviser: &Adviser<E>,
) {
    for (run, feedback) in runs.iter_mut().zip(adviser.advise(script)) {
        run.feedback = feedback;
    }
}

/// The solver's run, or why it cannot be shown.
pub fn record_best<E: Explainable>(
    field: &E::Field,
    options: &E::Options,
    solution: &Solution<E>,
) -> Result<RecordedRun<E>, String> {
    let actions = match (&solution.actions, solution.value) {
        (Some(actions), _) if actions.len() <= MOST_STEPS => actions,
        (_, Some(_)) => return Err(format!("it has more than {MOST_STEPS} steps")),
        (_, None) => return Err(why_none(solution)),
    };
    let source = Source::new("best", E::script_text(actions));
    let script = E::parse_script(&source, options).map_err(|error| error.to_string())?;
    let mut runs =
        record::<E>(field, options, &script, &source).map_err(|error| error.to_string())?;
    let mut run = runs.pop().ok_or("it has no run")?;
    let (title, claim) = match solution.bound {
        Some(bound) if solution.status != Status::Optimal => {
            let bound = E::MANUAL.phrase(bound);
            (
                "The best found",
                format!("it is not proven the best; no script does better than {bound}"),
            )
        }
        _ => ("The best script", "no script does better".to_owned()),
    };
    run.title = title.to_owned();
    run.feedback.remarks = vec![Remark::new(claim)];
    Ok(run)
}
