//! `run`: a script's transcript and verdict, with advice and a dialogue where the exercise has them.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::thread;

use clap::{ArgMatches, Args, Command, FromArgMatches};
use clearway_core::base::files::is_stdin;
use clearway_core::base::json;
use clearway_core::base::source::Diagnostic;
use clearway_core::engine::bounds::Explainable;
use clearway_core::engine::describe::Describe;
use clearway_core::engine::dialogue::Dialogue;
use clearway_core::engine::exercise::Verdict;
use clearway_core::engine::report::Report;
use clearway_core::engine::transcribe::{Detail, Transcribe};
use clearway_practice::explain::Advice;

use super::{dialogue, solve};
use crate::arguments::{self, AdviceLevel, EVERY_SCOPE, FieldAndScript, Limits, TextOrJson};
use crate::failure::{Failure, NOT_PASSED};
use crate::read::Inputs;
use crate::{console, load};

/// The bytes in a script whose notes are worth a second thread.
const LONG_SCRIPT: usize = 1 << 20;

#[derive(Args)]
struct RunArgs {
    #[command(flatten)]
    paths: FieldAndScript,
    /// How to write the result
    #[arg(long, default_value = "text")]
    format: TextOrJson,
    /// Print the verdict alone
    #[arg(short, long)]
    quiet: bool,
    /// Exit with status 1 if the script does not pass
    #[arg(long)]
    exit_code: bool,
}

#[derive(Args)]
struct AdviceArgs {
    /// Say on standard error why it ended so, and what would help
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    advice: AdviceLevel,
    #[command(flatten)]
    limits: Limits,
}

impl RunArgs {
    fn detail(&self) -> Detail {
        if self.quiet || self.format == TextOrJson::Json {
            Detail::Verdict
        } else {
            Detail::Transcript
        }
    }
}

pub(super) fn define<E: Describe>(command: Command) -> Command {
    let command = arguments::define::<E, RunArgs>(command, EVERY_SCOPE, "run FIELD SCRIPT");
    Limits::aside(AdviceArgs::augment_args(command), "With --explain", "2")
}

pub(super) fn define_with_dialogue<E: Describe>(command: Command) -> Command {
    let file = E::MANUAL.script.name.to_lowercase();
    let help = format!("The {file} file. Without it, they are read from standard input");
    define::<E>(command).mut_arg("script", |arg| arg.required(false).help(help))
}

pub(super) fn execute<E: Explainable>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let args = RunArgs::from_arg_matches(matches)?;
    let inputs = load::field_and_script::<E>(&args.paths, matches, None)?;
    let status = show(&args, &inputs, |_| Ok(()))?;
    advise(&AdviceArgs::from_arg_matches(matches)?, &inputs);
    Ok(status)
}

pub(super) fn execute_with_dialogue<E: Explainable + Dialogue>(
    matches: &ArgMatches,
) -> Result<ExitCode, Failure> {
    let args = RunArgs::from_arg_matches(matches)?;
    let is_typed = is_stdin(args.paths.script_or_stdin())
        && !is_stdin(&args.paths.field)
        && io::stdin().is_terminal();
    let inputs = if is_typed {
        let options = arguments::options::<E>(matches);
        let field = load::field::<E>(&args.paths.field, &options)?;
        let source = dialogue::prompt_loop::<E>(&field.value, &options, args.detail())?;
        Inputs { field, script: E::parse_script(&source, &options)?, source, options }
    } else {
        load::field_and_script::<E>(&args.paths, matches, Some(E::ends_the_script))?
    };
    let needs_welcome = args.detail() == Detail::Transcript && !is_typed;
    let status = show(&args, &inputs, |out| {
        if is_typed && args.format == TextOrJson::Text {
            console::fit_to_terminal(out, &io::stdout());
        }
        if needs_welcome { E::write_welcome(out, &inputs.field.value) } else { Ok(()) }
    })?;
    advise(&AdviceArgs::from_arg_matches(matches)?, &inputs);
    Ok(status)
}

/// Prints the result after its opening, then the notes.
fn show<E: Describe + Transcribe>(
    args: &RunArgs,
    inputs: &Inputs<E>,
    write_opening: impl FnOnce(&mut console::Printer) -> io::Result<()>,
) -> Result<ExitCode, Failure> {
    let field = &inputs.field.value;
    let script = &inputs.script;
    let detail = args.detail();
    let report = Report::<E>::new(field, script);
    let write = || -> Result<(), Failure> {
        let mut out = console::stdout();
        write_opening(&mut out)?;
        match args.format {
            TextOrJson::Text => E::write_text(&mut out, field, detail, report.results())?,
            TextOrJson::Json => json::write_line(&mut out, &report.json())?,
        }
        Ok(out.flush()?)
    };
    let find_notes = || E::notes(field, script, detail);
    let (written, notes) = thread::scope(|scope| {
        // The notes may take another run of the whole script.
        let is_long = inputs.source.text().len() > LONG_SCRIPT;
        let helper = if is_long {
            thread::Builder::new().spawn_scoped(scope, find_notes).ok()
        } else {
            None
        };
        (write(), helper.and_then(|helper| helper.join().ok()).unwrap_or_else(find_notes))
    });
    let passed = match written {
        Ok(()) => {
            console::tell(&notes);
            report.all_passed()
        }
        // The reader has closed the pipe, so some sequences were not run. The status needs them all.
        Err(failure) if failure.is_closed_pipe() && args.exit_code => {
            report.results().all(|result| result.verdict.passed())
        }
        Err(failure) => return Err(failure),
    };
    Ok(if args.exit_code && !passed { ExitCode::from(NOT_PASSED) } else { ExitCode::SUCCESS })
}

fn advise<E: Explainable>(args: &AdviceArgs, inputs: &Inputs<E>) {
    if args.explain {
        solve::with_adviser::<E, _>(
            args.limits,
            args.advice.or(Advice::Full),
            &inputs.field.value,
            &inputs.options,
            |adviser| console::tell(&adviser.notes(&inputs.script, &inputs.source)),
        );
    } else if args.advice.is_given() {
        console::tell(&[Diagnostic::warning("--advice has no effect without --explain")]);
    }
}
