//! The test of a solver: the script that it prints for each unseen field is marked as any script is.

use std::time::Duration;

use clearway_core::base::percent::Percent;
use clearway_core::engine::bounds::Gradable;
use clearway_core::{Diagnostic, Source};
use clearway_course::marks::{Assessment, Basis, Feedback, Listing, Outcome, PuzzleResult};
use clearway_judge::result::FindingKind;
use clearway_practice::attempt::Attempt;
use clearway_runner::errors::Place;
use clearway_runner::program::{End, Output, ProbeResult, Program};

use super::run::MOST_TIMEOUTS;
use crate::fields::ProblemSet;
use crate::programs::Test;
use crate::programs::result::ProgramResult;

/// The most characters of a script that its feedback shows.
const LONGEST_SHOWN: usize = 5000;

pub struct Fields<E: Gradable> {
    pub problems: ProblemSet<E>,
    pub partial_credit: Option<f64>,
    pub timeout: Duration,
}

/// Why there is no script to mark.
pub struct NoScript {
    pub kind: FindingKind,
    pub summary: &'static str,
    pub details: String,
}

impl<E: Gradable> Fields<E> {
    pub fn inputs(&self) -> Vec<String> {
        self.problems.sets[0].iter().map(|target| target.source.text().to_owned()).collect()
    }

    /// Marks the script that the solver printed for a puzzle.
    fn attempt(&self, puzzle: usize, output: Option<&Output>) -> Result<Attempt, NoScript> {
        let Some(output) = output else {
            let details = format!("it took too long on {MOST_TIMEOUTS} smaller fields");
            return Err(NoScript { kind: FindingKind::Timeout, summary: "not tried", details });
        };
        let options = &self.problems.options;
        let source = Source::new("its output", output.out.as_str());
        let has_output = !output.out.trim().is_empty();
        let (kind, summary, details) = match (output.end, E::parse_script(&source, options)) {
            (End::Exited(_), Ok(script)) if has_output => {
                return Ok(self.problems.sets[0][puzzle].attempt(
                    options,
                    self.partial_credit,
                    &source,
                    &script,
                ));
            }
            (End::TimedOut, _) => (FindingKind::Timeout, "it takes too long", output.ending()),
            (End::Exited(Some(0)), Err(error)) if has_output => (
                FindingKind::Fault,
                "what it prints is not a script",
                error.diagnostics()[0].one_line(),
            ),
            (End::Flooded, _) => (FindingKind::Crash, "it prints too much", output.ending()),
            _ if output.has_crashed() => {
                let at = Place::in_words(Place::named_in(&output.errors).as_ref());
                (FindingKind::Crash, "it crashes", output.ending() + &at)
            }
            _ => (FindingKind::Crash, "it prints no script", output.ending()),
        };
        Err(NoScript { kind, summary, details })
    }

    pub fn attempts(&self, runs: &[Option<Output>]) -> Vec<Result<Attempt, NoScript>> {
        let attempt = |puzzle| self.attempt(puzzle, runs.get(puzzle).and_then(Option::as_ref));
        (0..self.problems.puzzles.len()).map(attempt).collect()
    }

    pub fn percent(&self, attempts: &[Result<Attempt, NoScript>]) -> Percent {
        let percents = attempts
            .iter()
            .map(|attempt| attempt.as_ref().map_or(Percent::ZERO, |attempt| attempt.percent));
        Percent::weighted_mean(
            percents.zip(self.problems.puzzles.iter().map(|puzzle| puzzle.weight)),
        )
    }
}

impl<E: Gradable> Test for Fields<E> {
    /// One for each field. `None` where it was not tried.
    type Runs = Vec<Option<Output>>;

    fn basis(&self) -> (&'static str, Basis) {
        (E::MANUAL.value_name, self.problems.basis())
    }

    fn probe(&self, program: &dyn Program) -> Result<ProbeResult, Diagnostic> {
        let mut fields = self.inputs().into_iter().enumerate().collect::<Vec<_>>();
        fields.sort_by_key(|(_, field)| field.len());
        let (puzzle, smallest) = fields.swap_remove(0);
        let output = super::run::run_all(program, &[smallest], false, self.timeout)?.swap_remove(0);
        Ok(match self.attempt(puzzle, output.as_ref()) {
            Ok(attempt) if attempt.passed => ProbeResult::Right,
            Ok(_) => ProbeResult::Answers,
            Err(_) => output.as_ref().map_or(ProbeResult::Nothing, Output::probe_result),
        })
    }

    fn run(&self, program: &dyn Program) -> Result<Self::Runs, Diagnostic> {
        super::run::run_all(program, &self.inputs(), false, self.timeout)
    }

    fn has_barely_run(&self, runs: &Self::Runs) -> bool {
        self.attempts(runs).iter().all(Result::is_err)
    }

    fn mark(&self, runs: Self::Runs) -> (Assessment, ProgramResult) {
        let mut row = Assessment::default();
        let attempts = self.attempts(&runs);
        row.percent = Some(self.percent(&attempts));
        let failures =
            runs.iter().zip(&attempts).filter(|(_, it)| !it.as_ref().is_ok_and(|it| it.passed));
        let mut errors: Vec<_> =
            failures.map(|(output, _)| output.as_ref().and_then(Output::error)).collect();
        errors.dedup();
        if let [Some(error)] = &errors[..] {
            row.put_down_to(error.clone());
        }
        for ((name, attempt), output) in self.problems.names.iter().zip(attempts).zip(runs) {
            // Any other output, and any comment, could show the student an unseen field.
            let script = output.filter(|_| attempt.is_ok()).map(|output| {
                let lines: Vec<String> =
                    Source::new("", output.out).script_lines().map(str::to_owned).collect();
                let Listing { text, lines_left_out, .. } =
                    Listing::new(name, &lines.join("\n"), 1, LONGEST_SHOWN);
                if lines_left_out > 0 { text + "\n..." } else { text }
            });
            let result = PuzzleResult { script, ..puzzle_result(name, attempt, &mut row) };
            row.puzzles.push(result);
        }
        row.passed = row.puzzles.iter().all(|result| result.passed);
        row.outcome = if row.passed { Outcome::Right } else { Outcome::Wrong };
        (row, ProgramResult::default())
    }

    fn mark_unrun(&self, row: &mut Assessment) {
        let result = |name: &String| PuzzleResult {
            outcome: row.outcome,
            percent: row.percent,
            feedback: Feedback::default(),
            ..PuzzleResult::missing(name)
        };
        row.puzzles = self.problems.names.iter().map(result).collect();
    }
}

/// The result on one field. Its flags and mistakes go into `row`.
fn puzzle_result(
    name: &str,
    attempt: Result<Attempt, NoScript>,
    row: &mut Assessment,
) -> PuzzleResult {
    match attempt {
        Ok(attempt) => crate::tasks::scripts::result_of(name, &attempt, row),
        Err(NoScript { summary, details, .. }) => {
            row.add_mistake(summary);
            let feedback = Feedback::of(format!("{summary}: {details}"));
            PuzzleResult { outcome: Outcome::Invalid, feedback, ..PuzzleResult::missing(name) }
        }
    }
}
