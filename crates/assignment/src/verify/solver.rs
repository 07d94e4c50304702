//! `verify --solver`: draws fields, and marks a solver on them as `grade` would.

use std::sync::Arc;
use std::time::Duration;

use clearway_core::base::parallel;
use clearway_core::base::percent::Percent;
use clearway_core::base::random::{MAX_SEED, Random};
use clearway_core::base::text::shortened;
use clearway_core::engine::bounds::Gradable;
use clearway_core::engine::generate::{Difficulty, Generate};
use clearway_core::engine::settings::Settings;
use clearway_core::{Diagnostic, Run, Solver, Source, Status as SolveStatus};
use clearway_course::marks::Best;
use clearway_judge::result::{CheckResult, Finding, FindingKind};
use clearway_judge::verify::{Plan, Status, Unjudged, Verification};
use clearway_practice::generate::{Recipe, generate};
use clearway_runner::program::{End, Program};

use crate::fields::{ProblemSet, Puzzle, Target};
use crate::folder::TaskKind;
use crate::programs::Test;
use crate::tasks::solver::fields::{Fields, NoScript};
use crate::tasks::solver::run::run_all;

const FIELDS: usize = 12;
/// A count of work, unlike a time, picks the same fields on every machine.
const WORK_FOR_A_PROOF: u64 = 3_000_000;
/// The most characters of a program's output that a finding repeats.
const LONGEST_SCRIPT: usize = 20_000;

pub fn mark<E: Gradable + Generate>(
    program: &dyn Program,
    plan: &Plan,
    options: E::Options,
) -> Result<Verification, Unjudged> {
    let timeout = plan.timeout.unwrap_or(Duration::from_secs_f64(TaskKind::Solver.usual_seconds()));
    let test = Fields { problems: draw_fields::<E>(plan, options)?, partial_credit: None, timeout };
    let problems = &test.problems;
    let mut runs = test.run(program)?;
    let has_a_script = |runs: &[_]| test.attempts(runs).iter().any(Result::is_ok);
    if let Some(first) = runs.iter().flatten().next().filter(|_| !has_a_script(&runs)).cloned() {
        // The program may need the files of the current folder, as in `java Solver`.
        if first.end != End::TimedOut {
            runs = run_all(program, &test.inputs(), true, timeout)?;
        }
        if !has_a_script(&runs) {
            return Err(Unjudged::Unreadable(Box::new(first)));
        }
    }

    let attempts = test.attempts(&runs);
    let mut checks = Vec::new();
    let mut findings = Vec::new();
    for (puzzle, attempt) in attempts.iter().enumerate() {
        let passed = attempt.as_ref().is_ok_and(|attempt| attempt.passed);
        let percent = attempt.as_ref().map_or(Percent::ZERO, |attempt| attempt.percent);
        checks.push(CheckResult {
            percent: Some(percent),
            ..CheckResult::new(&problems.names[puzzle], "fields", 1.0, passed.into(), 1)
        });
        let Some(output) = runs[puzzle].as_ref().filter(|_| !passed) else { continue };
        let (kind, summary, got) = match attempt {
            Ok(attempt) => (FindingKind::Fault, "its script fails", &attempt.feedback),
            Err(NoScript { kind, summary, details }) => (*kind, *summary, details),
        };
        let target = &problems.sets[0][puzzle];
        findings.push(Finding {
            kind,
            rule: None,
            summary: summary.to_owned(),
            cause: summary.to_owned(),
            field: target.source.text().to_owned(),
            script: output.out.chars().take(LONGEST_SCRIPT).collect(),
            expected: format!(
                "a script that passes; the best has {}",
                E::MANUAL.phrase(target.best.value())
            ),
            got: shortened(got, 300),
            place: None,
        });
    }
    Ok(Verification {
        exercise: E::NAME,
        status: if findings.is_empty() { Status::Right } else { Status::Wrong },
        runs: runs.iter().flatten().count(),
        percent: test.percent(&attempts),
        checks,
        findings,
        build: None,
        layout: Vec::new(),
        reading: Vec::new(),
        notes: Vec::new(),
    })
}

/// Fields of rising difficulty.
fn draw_fields<E: Gradable + Generate>(
    plan: &Plan,
    options: E::Options,
) -> Result<ProblemSet<E>, Diagnostic> {
    let count = plan.cases.unwrap_or(FIELDS).max(1);
    let difficulty = |index: usize| Difficulty::ALL[index * Difficulty::ALL.len() / count];
    let field = |&index: &usize| {
        let seed = plan.seed.wrapping_mul(1 << 20).wrapping_add(index as u64);
        proven_field::<E>(difficulty(index), seed, &options).map(Arc::new)
    };
    let targets = parallel::try_map(&Vec::from_iter(0..count), field)?;
    let puzzle = |index| Puzzle {
        name: format!("field {} ({})", index + 1, difficulty(index)),
        weight: 1.0,
        is_own: false,
    };
    Ok(ProblemSet::new(options, (0..count).map(puzzle).collect(), vec![targets], None))
}

fn proven_field<E: Gradable + Generate>(
    difficulty: Difficulty,
    seed: u64,
    options: &E::Options,
) -> Result<Target<E>, Diagnostic> {
    let solver =
        Solver::new().time_limit(None).work_limit(WORK_FOR_A_PROOF).memory_limit(250_000_000);
    let recipe = Recipe { difficulty, size: None, options: Settings::default() };
    let mut random = Random::new(seed);
    for _ in 0..20 {
        let source = Source::new("field", generate::<E>(&recipe, random.bits() & MAX_SEED)?);
        let field = E::parse_field(&source, options)?.value;
        let solution = solver.solve(&Run::<E>::new(&field), options);
        if let (SolveStatus::Optimal, Some(best)) = (solution.status, solution.value) {
            return Ok(Target { source, field, best: Best::Proven(best) });
        }
    }
    Err(Diagnostic::error("no field with a proven best was found for this seed"))
}
