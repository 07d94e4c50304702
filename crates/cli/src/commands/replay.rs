//! `replay`: a run as a page to watch.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};
use clearway_core::base::files::short_name;
use clearway_core::base::source::Diagnostic;
use clearway_core::engine::bounds::Explainable;
use clearway_core::engine::depict::Depict;
use clearway_core::engine::describe::Describe;
use clearway_practice::explain::Advice;
use clearway_practice::replay::{self, Replay};

use super::solve;
use crate::arguments::{self, AdviceLevel, EVERY_SCOPE, FieldAndScript, Limits};
use crate::failure::Failure;
use crate::output::Destination;
use crate::{console, load};

#[derive(Args)]
struct ReplayArgs {
    #[command(flatten)]
    paths: FieldAndScript,
    /// The HTML file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// Show the solver's run beside the script's
    #[arg(long)]
    best: bool,
    #[command(flatten)]
    advice: AdviceLevel,
    #[command(flatten)]
    limits: Limits,
}

pub(super) fn define<E: Describe>(command: Command) -> Command {
    let example = "replay FIELD SCRIPT --best --output replay.html";
    Limits::aside(
        arguments::define::<E, ReplayArgs>(command, EVERY_SCOPE, example),
        "For advice and --best",
        "2",
    )
}

pub(super) fn execute<E: Explainable + Depict>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let args = ReplayArgs::from_arg_matches(matches)?;
    let field_path = args.paths.field.as_path();
    let script_path = args.paths.script_or_stdin();
    let destination = Destination::new(Some(&args.output), [field_path, script_path])?;
    let inputs = load::field_and_script::<E>(&args.paths, matches, None)?;
    let (field, options) = (&inputs.field.value, &inputs.options);

    let mut runs = replay::record::<E>(field, options, &inputs.script, &inputs.source)?;
    let mut best = None;
    let level = args.advice.or(if args.best { Advice::Full } else { Advice::Nudge });
    solve::with_adviser::<E, _>(args.limits, level, field, options, |adviser| {
        replay::add_advice(&mut runs, &inputs.script, adviser);
        if args.best {
            match replay::record_best(field, options, adviser.best) {
                Ok(run) => best = Some(run),
                Err(why) => {
                    console::tell(&[Diagnostic::note(format!("the best run is not shown: {why}"))])
                }
            }
        }
    });
    let replay = Replay::new(field, &runs, best.as_ref());
    // Only the names, since the page may be passed on.
    let page = clearway_assignment::replay_page::page_for_files::<E>(
        &short_name(field_path),
        &short_name(script_path),
        inputs.field.seed,
        replay,
    );
    destination.write(&|out| out.write_all(page.as_bytes()))?;
    Ok(ExitCode::SUCCESS)
}
