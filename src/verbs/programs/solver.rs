//! The test of a solver: the script that it prints for each unseen field is marked as any script is.

use std::time::Duration;

use super::Test;
use crate::base::percent::Percent;
use crate::base::source::Diagnostic;
use crate::course::marks::{Feedback, Flag, PuzzleResult, Row, outcome};
use crate::engine::front_end::Gradable;
use crate::verbs::problem_set::{ProblemSet, Target};
use crate::verbs::verify::solver::{MOST_TIMEOUTS, NoScript, attempt, run_on};
use crate::verbs::verify::{End, Output, Program};

/// The most characters that are kept of output that is no script.
const LONGEST_KEPT: usize = 4000;

pub(crate) struct Fields<'a, E: Gradable> {
    pub(crate) problems: &'a ProblemSet<E>,
    pub(crate) partial_credit: Option<f64>,
    pub(crate) timeout: Duration,
}

impl<E: Gradable> Test for Fields<'_, E> {
    /// One for each field. `None` where it was not tried.
    type Runs = Vec<Option<Output>>;

    fn inputs(&self) -> Vec<String> {
        self.problems.sets[0].iter().map(|target| target.source.text().to_owned()).collect()
    }

    /// The smallest fields go first, so that a slow solver loses none that it could have done.
    fn run(&self, program: &dyn Program) -> Result<Self::Runs, Diagnostic> {
        let targets = &self.problems.sets[0];
        let mut order: Vec<usize> = (0..targets.len()).collect();
        order.sort_by_key(|&index| targets[index].source.text().len());
        let (mut runs, mut timeouts) = (vec![None; targets.len()], 0);
        for index in order {
            let mut output = run_on(program, &targets[index], &[], self.timeout)?;
            output.errors = last_part(&output.errors);
            if !matches!(output.end, End::Exited(_)) {
                output.out = last_part(&output.out);
            }
            timeouts += usize::from(output.end == End::TimedOut);
            runs[index] = Some(output);
            if timeouts == MOST_TIMEOUTS {
                break;
            }
        }
        Ok(runs)
    }

    fn mark(&self, runs: Self::Runs, row: &mut Row) {
        let problems = self.problems;
        let mut parts = Vec::new();
        for (index, puzzle) in problems.puzzles.iter().enumerate() {
            let output = runs.get(index).and_then(Option::as_ref);
            let result = self.result(&puzzle.name, &problems.sets[0][index], output, row);
            parts.push((result.percent.unwrap_or_default(), puzzle.weight));
            row.puzzles.push(result);
        }
        row.percent = Some(Percent::weighted_mean(parts));
        row.passed = row.puzzles.iter().all(|result| result.passed);
        row.outcome = if row.passed { outcome::RIGHT } else { outcome::WRONG };
    }

    fn mark_unrun(&self, row: &mut Row) {
        let result = |name: &String| PuzzleResult {
            outcome: row.outcome,
            percent: row.percent,
            feedback: Feedback::default(),
            ..PuzzleResult::missing(name)
        };
        row.puzzles = self.problems.names.iter().map(result).collect();
    }
}

impl<E: Gradable> Fields<'_, E> {
    /// The result on one field. Its flags and mistakes go into `row`.
    fn result(
        &self,
        name: &str,
        target: &Target<E>,
        output: Option<&Output>,
        row: &mut Row,
    ) -> PuzzleResult {
        let none = |why: String| PuzzleResult {
            outcome: outcome::INVALID,
            feedback: Feedback::of(why),
            ..PuzzleResult::missing(name)
        };
        let Some(output) = output else {
            return none(format!(
                "not tried, as it took too long on {MOST_TIMEOUTS} smaller fields"
            ));
        };
        let (result, mistakes) =
            match attempt(target, &self.problems.options, self.partial_credit, output) {
                Err(NoScript { summary, details, .. }) => {
                    (none(format!("{summary}: {details}")), vec![summary])
                }
                Ok(attempt) => {
                    attempt.flag.inspect(|flag| row.flag(Flag(flag)));
                    let result = PuzzleResult {
                        outcome: attempt.outcome,
                        passed: attempt.passed,
                        value: Some(attempt.value),
                        percent: Some(attempt.percent),
                        ..none(attempt.feedback)
                    };
                    (result, attempt.mistakes)
                }
            };
        for mistake in mistakes {
            if !row.mistakes.contains(&mistake) {
                row.mistakes.push(mistake);
            }
        }
        result
    }
}

fn last_part(text: &str) -> String {
    let start = text.char_indices().nth_back(LONGEST_KEPT).map_or(0, |(index, _)| index);
    text[start..].to_owned()
}
