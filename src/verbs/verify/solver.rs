//! Marks a program that writes scripts, on fields of rising difficulty.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::finding::{Finding, FindingKind};
use super::program::{End, Job, Output, Program, Typing};
use super::session::FIRST_TIMEOUT;
use super::verdict::{Status, Verification};
use super::{Plan, Unjudged};
use crate::base::parallel;
use crate::base::percent::Percent;
use crate::base::random::{MAX_SEED, Random};
use crate::base::source::{Diagnostic, Source};
use crate::base::text::shortened;
use crate::course::marks::{Best, CheckResult};
use crate::engine::examine::{CaseFiles, Tweak};
use crate::engine::exercise::Run;
use crate::engine::front_end::Gradable;
use crate::engine::generate::{Difficulty, Generate};
use crate::engine::search::{Solver, Status as SolveStatus};
use crate::engine::settings::Settings;
use crate::verbs::attempt::Attempt;
use crate::verbs::generate::{Recipe, generate};
use crate::verbs::problem_set::Target;

const FIELDS: usize = 12;
/// After so many timeouts, the harder fields are not tried.
pub(crate) const MOST_TIMEOUTS: usize = 3;
/// A count of work, unlike a time, picks the same fields on every machine.
const WORK_FOR_A_PROOF: u64 = 3_000_000;
/// The most characters of a program's output that a finding repeats.
const LONGEST_SCRIPT: usize = 20_000;

struct Marked {
    percent: Percent,
    /// Whether a script could be read.
    has_a_script: bool,
    finding: Option<Finding>,
}

pub(crate) fn mark_solver<E: Gradable + Generate>(
    program: &dyn Program,
    plan: &Plan,
    options: &E::Options,
) -> Result<Verification, Unjudged> {
    let count = plan.cases.unwrap_or(FIELDS).max(1);
    let difficulty = |index: usize| Difficulty::ALL[index * Difficulty::ALL.len() / count];
    let field = |index: usize| {
        proven_field::<E>(
            difficulty(index),
            plan.seed.wrapping_mul(1 << 20).wrapping_add(index as u64),
            options,
        )
    };
    let targets = parallel::try_map(&Vec::from_iter(0..count), |&index| field(index))?;

    let (runs, timeouts) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let run = |target: &Target<E>, tweaks: &[Tweak]| {
        runs.fetch_add(1, Ordering::Relaxed);
        let output = run_on(program, target, tweaks, plan.timeout.unwrap_or(FIRST_TIMEOUT))?;
        timeouts.fetch_add(usize::from(output.end == End::TimedOut), Ordering::Relaxed);
        Ok::<_, Diagnostic>((mark(target, options, &output), output))
    };
    // The program may need the files of the current folder, as in `java Solver`.
    let mut tweaks: &[Tweak] = &[];
    let (mut first, first_output) = run(&targets[0], tweaks)?;
    if !first.has_a_script && first_output.end != End::TimedOut {
        let (copied, _) = run(&targets[0], &[Tweak::CopiedFolder])?;
        if copied.has_a_script {
            (first, tweaks) = (copied, &[Tweak::CopiedFolder]);
        }
    }
    let mut marked = vec![Some(first)];
    for batch in targets[1..].chunks(rayon::current_num_threads()) {
        let is_given_up = timeouts.load(Ordering::Relaxed) >= MOST_TIMEOUTS;
        let mark =
            |target| if is_given_up { Ok(None) } else { run(target, tweaks).map(|it| Some(it.0)) };
        marked.extend(parallel::try_map(batch, mark)?);
    }
    if !marked.iter().flatten().any(|it| it.has_a_script) {
        return Err(Unjudged::Unreadable(Box::new(first_output)));
    }

    let percent_of =
        |marked: &Option<Marked>| marked.as_ref().map_or(Percent::ZERO, |it| it.percent);
    let check = |(index, marked): (usize, &Option<Marked>)| CheckResult {
        name: format!("field {} ({})", index + 1, difficulty(index)),
        passed: marked.as_ref().is_some_and(|it| it.finding.is_none()),
        percent: Some(percent_of(marked)),
        weight: None,
    };
    let checks: Vec<CheckResult> = marked.iter().enumerate().map(check).collect();
    let mean = marked.iter().map(|it| percent_of(it).number()).sum::<f64>() / count as f64;
    let findings: Vec<Finding> = marked.into_iter().flatten().filter_map(|it| it.finding).collect();
    Ok(Verification {
        exercise: E::NAME,
        status: if findings.is_empty() { Status::Right } else { Status::Wrong },
        runs: runs.into_inner(),
        percent: Percent::rounded(mean),
        checks,
        findings,
        layout: Vec::new(),
        reading: Vec::new(),
        notes: Vec::new(),
    })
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
        let field =
            E::parse_field(&source, options).map_err(|error| error.diagnostics()[0].clone())?.value;
        let solution = solver.solve(&Run::<E>::new(&field), options);
        if let (SolveStatus::Optimal, Some(best)) = (solution.status, solution.value) {
            return Ok(Target { source, field, best: Best::Proven(best) });
        }
    }
    Err(Diagnostic::error("no field with a proven best was found for this seed"))
}

pub(crate) fn run_on<E: Gradable>(
    program: &dyn Program,
    target: &Target<E>,
    tweaks: &[Tweak],
    timeout: Duration,
) -> Result<Output, Diagnostic> {
    let files = CaseFiles { field: target.source.text().to_owned(), script: String::new() };
    program.run(&Job { files, tweaks, typing: Typing::AtOnce, timeout, lingering: None })
}

/// Why a solver's run gave no script to mark.
pub(crate) struct NoScript {
    pub(crate) kind: FindingKind,
    pub(crate) summary: &'static str,
    pub(crate) details: String,
}

/// Marks the script that a solver printed.
pub(crate) fn attempt<E: Gradable>(
    target: &Target<E>,
    options: &E::Options,
    partial_credit: Option<f64>,
    output: &Output,
) -> Result<Attempt, NoScript> {
    let source = Source::new("its output", output.out.as_str());
    let (kind, summary, details) = match (output.end, E::parse_script(&source, options)) {
        (End::Exited(_), Ok(script)) if !output.out.trim().is_empty() => {
            return Ok(target.attempt(options, partial_credit, &source, &script));
        }
        (End::TimedOut, _) => (FindingKind::Timeout, "it takes too long", output.ending()),
        (End::Exited(Some(0)), Err(error)) if !output.out.trim().is_empty() => (
            FindingKind::Fault,
            "what it prints is not a script",
            error.diagnostics()[0].one_line(),
        ),
        _ => (FindingKind::Crash, "it crashes, or prints no script", output.ending()),
    };
    Err(NoScript { kind, summary, details })
}

fn mark<E: Gradable>(target: &Target<E>, options: &E::Options, output: &Output) -> Marked {
    let finding = |kind, summary: &str, got: &str| Finding {
        kind,
        rule: None,
        summary: summary.to_owned(),
        field: target.source.text().to_owned(),
        script: output.out.chars().take(LONGEST_SCRIPT).collect(),
        expected: format!(
            "a script that passes; the best has {}",
            E::MANUAL.phrase(target.best.value())
        ),
        got: shortened(got, 300),
    };
    match attempt(target, options, None, output) {
        Ok(Attempt { percent, passed, feedback, .. }) => Marked {
            percent,
            has_a_script: true,
            finding: (!passed).then(|| finding(FindingKind::Fault, "its script fails", &feedback)),
        },
        Err(NoScript { kind, summary, details }) => Marked {
            percent: Percent::ZERO,
            has_a_script: false,
            finding: Some(finding(kind, summary, &details)),
        },
    }
}
