//! `solve`: the best script for a field.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};
use clearway_core::base::styled::{StyledWrite, Tone};
use clearway_core::base::text::printable;
use clearway_core::base::{files, json};
use clearway_core::engine::bounds::Explainable;
use clearway_core::engine::describe::Describe;
use clearway_core::engine::exercise::Run;
use clearway_core::engine::search::{Progress, Solution, Solve, Solver, Status};
use clearway_core::engine::settings::Scope;
use clearway_practice::explain::{Advice, Adviser};
use clearway_practice::solve::{Solved, describe_progress};
use clearway_runner::signals;

use crate::arguments::{self, Limits, TextOrJson};
use crate::failure::{Failure, NOT_PASSED};
use crate::{console, load};

#[derive(Args)]
struct SolveArgs {
    #[arg(value_hint = ValueHint::FilePath)]
    field: PathBuf,
    /// How to write the result
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    #[command(flatten)]
    limits: Limits,
}

pub(super) fn define<E: Describe>(command: Command) -> Command {
    arguments::define::<E, SolveArgs>(
        command,
        &[Scope::Field, Scope::Goal],
        "solve FIELD > best.txt",
    )
}

pub(super) fn execute<E: Describe + Solve>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let began = Instant::now();
    let args = SolveArgs::from_arg_matches(matches)?;
    let options = arguments::options::<E>(matches);
    let source = files::read(&args.field, None)?;
    let field = load::parse_field::<E>(&source, &options)?;
    let lacks_a_seed = || E::parse_field(&source, &E::Options::default()).is_err();
    let seed_line =
        field.seed.filter(|_| lacks_a_seed()).map(|seed| format!("{}{seed}\n", load::SEED_LINE));

    let interrupted = signals::catch(signals::Requests::CtrlC);
    let time_left = args.limits.time_limit.saturating_sub(began.elapsed());
    let solver = args.limits.solver().time_limit(time_left).stop_on(&interrupted);
    let solution = solve_in_view::<E>(solver, &field.value, &options);
    let solved = Solved::new(solution, field.seed, began.elapsed());

    let mut out = console::stdout();
    match args.format {
        TextOrJson::Json => json::write_line(&mut out, &solved)?,
        TextOrJson::Text => {
            if let Some(script) = &solved.script {
                write!(out, "{}{script}", seed_line.unwrap_or_default())?;
            }
        }
    }
    out.flush()?;
    if args.format == TextOrJson::Text {
        let _ = write_summary::<E>(&solved);
    }
    Ok(if solved.script.is_some() { ExitCode::SUCCESS } else { ExitCode::from(NOT_PASSED) })
}

fn write_summary<E: Describe>(solved: &Solved) -> io::Result<()> {
    let tone = match solved.status {
        Status::Optimal => Tone::Good,
        Status::Feasible | Status::Unknown => Tone::Caution,
        Status::Unsolvable => Tone::Danger,
    };
    let mut parts = Vec::new();
    if solved.bound.is_some() {
        parts.push(describe_progress::<E>(Progress { value: solved.value, bound: solved.bound }));
    }
    parts.extend(solved.remark.clone());
    let mut err = console::stderr();
    err.write_in(tone, solved.status)?;
    writeln!(err, ": {} ({:.2} s)", printable(&parts.join("; ")), solved.seconds)
}

/// Solves a field from its start, with a progress line if standard error is a terminal.
pub(super) fn solve_in_view<E: Describe + Solve>(
    solver: Solver,
    field: &E::Field,
    options: &E::Options,
) -> Solution<E> {
    let line = console::progress_line(None, "{spinner} solving, {elapsed}: {msg}");
    let show = |progress| line.set_message(describe_progress::<E>(progress));
    let solution = solver.on_progress(&show).solve(&Run::new(field), options);
    line.finish_and_clear();
    solution
}

/// Solves the field in half the time limit, and leaves the other half for advice.
pub(super) fn with_adviser<E: Explainable, T>(
    limits: Limits,
    level: Advice,
    field: &E::Field,
    options: &E::Options,
    consult: impl FnOnce(&Adviser<E>) -> T,
) -> T {
    let time = limits.time_limit / 2;
    let best = solve_in_view::<E>(limits.solver().time_limit(time), field, options);
    consult(&Adviser { field, options, best: &best, solver: limits.solver(), time, level })
}
