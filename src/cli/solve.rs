//! `solve`: the best script for a field.

use std::io::Write;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Arg, ArgMatches, Command};
use serde_json::json;
use signal_hook::consts::SIGINT;

use super::failure::{Failure, NOT_PASSED};
use super::{Complete, Verb, arguments, console, load};
use crate::base::text::printable;
use crate::engine::exercise::Run;
use crate::engine::present::{Present, Scope, Tone, json_members};
use crate::engine::search::{Progress, Solution, Solver, Status};
use crate::verbs::explain::{Adviser, MOST_SEQUENCES};

pub(super) fn verb<E: Complete>() -> Verb {
    Verb {
        name: "solve",
        about: "Find the best script for a field, and prove it",
        define: define::<E>,
        execute: execute::<E>,
    }
}

fn define<E: Complete>(command: Command) -> Command {
    command
        .args([arguments::field::<E>(), arguments::text_or_json()])
        .args(limits("10"))
        .args(arguments::flags(E::FLAGS, &[Scope::Field, Scope::Goal]))
        .after_help(arguments::epilogue::<E>("solve FIELD > best.txt"))
}

/// The arguments of every verb that runs the solver.
pub(super) fn limits(default_seconds: &'static str) -> [Arg; 2] {
    let seconds = |text: &str| {
        let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        limit.ok_or("expected a number of seconds, 0 or more, such as 2.5")
    };
    let time = Arg::new("time-limit")
        .long("time-limit")
        .value_name("SECONDS")
        .help("How long the solver may search");
    let memory =
        arguments::number("memory-limit", "How much memory the solver may use", 64..=1_000_000);
    [
        time.allow_negative_numbers(true).value_parser(seconds).default_value(default_seconds),
        memory.value_name("MB").default_value("1000"),
    ]
}

pub(super) fn time_limit(matches: &ArgMatches) -> Duration {
    matches.get_one("time-limit").copied().unwrap_or_default()
}

/// A solver with the limits that the arguments give.
pub(super) fn solver(matches: &ArgMatches) -> Solver<'static> {
    let megabytes: u64 = matches.get_one("memory-limit").copied().unwrap_or_default();
    Solver::new()
        .time_limit(time_limit(matches))
        .memory_limit((megabytes * 1_000_000).try_into().unwrap_or(usize::MAX))
}

/// Solves a field from its start, with a progress line if standard error is a terminal.
pub(super) fn solve_in_view<E: Present>(
    solver: Solver,
    field: &E::Field,
    options: &E::Options,
) -> Solution<E> {
    let line = console::progress_line(None, "{spinner} solving, {elapsed}: {msg}");
    let show = |progress| line.set_message(figures::<E>(progress));
    let solution = solver.on_progress(&show).solve(&Run::new(field), options);
    line.finish_and_clear();
    solution
}

/// Solves the field in half the time limit, and shares the rest among so many `sequences`.
pub(super) fn with_adviser<E: Complete, T>(
    matches: &ArgMatches,
    field: &E::Field,
    options: &E::Options,
    sequences: usize,
    consult: impl FnOnce(&Adviser<E>) -> T,
) -> T {
    let (solver, half) = (solver(matches), time_limit(matches) / 2);
    let best = solve_in_view::<E>(solver.clone().time_limit(half), field, options);
    consult(&Adviser {
        field,
        options,
        best: &best,
        solver,
        time: half / sequences.clamp(1, MOST_SEQUENCES) as u32,
    })
}

fn execute<E: Complete>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let began = Instant::now();
    let options = arguments::options::<E>(matches);
    let field = load::field::<E>(matches, &options)?;

    let interrupted = console::catch(&[SIGINT]);
    let solver = solver(matches)
        .time_limit(time_limit(matches).saturating_sub(began.elapsed()))
        .stop_on(&interrupted);
    let mut solution = solve_in_view::<E>(solver, &field, &options);
    let seconds = began.elapsed().as_secs_f64();
    let script = solution.actions.take().map(|actions| E::script_text(&actions));

    let mut out = console::stdout();
    if arguments::wants_json(matches) {
        write!(
            out,
            r#"{{"exercise":"{}",{},"script":"#,
            E::NAME,
            json_members(&solution.status.to_string(), solution.value, solution.bound)
        )?;
        serde_json::to_writer(&mut out, &script).map_err(std::io::Error::from)?;
        write!(out, r#","seconds":{seconds:.3},"remark":{}"#, json!(solution.remark))?;
        E::json_facts(&field)
            .iter()
            .try_for_each(|(key, value)| write!(out, r#","{key}":{value}"#))?;
        writeln!(out, "}}")?;
        out.flush()?;
    } else {
        out.write_all(script.as_deref().unwrap_or_default().as_bytes())?;
        out.flush()?;
        write_summary(&solution, seconds);
    }
    Ok(if script.is_some() { ExitCode::SUCCESS } else { ExitCode::from(NOT_PASSED) })
}

fn write_summary<E: Present>(solution: &Solution<E>, seconds: f64) {
    let tone = match solution.status {
        Status::Optimal => Tone::Good,
        Status::Feasible | Status::Unknown => Tone::Caution,
        Status::Unsolvable => Tone::Danger,
    };
    let figures = solution
        .bound
        .map(|_| figures::<E>(Progress { value: solution.value, bound: solution.bound }));
    let parts: Vec<String> = figures.into_iter().chain(solution.remark.clone()).collect();
    let mut err = console::stderr();
    let _ = writeln!(
        err,
        "{}: {} ({seconds:.2} s)",
        err.paint(tone, solution.status),
        printable(&parts.join("; "))
    );
}

fn figures<E: Present>(Progress { value, bound }: Progress) -> String {
    let best =
        value.map_or("no script found".to_owned(), |value| format!("{} {value}", E::MANUAL.value));
    match (value, bound) {
        (Some(value), Some(bound)) if value != bound => {
            format!(
                "{best}, bound {bound}, gap {:.1}%",
                100.0 * value.abs_diff(bound) as f64 / bound.max(1) as f64
            )
        }
        (_, Some(bound)) => format!("{best}, bound {bound}"),
        (_, None) => best,
    }
}
