//! The command line: arguments, files and the terminal. Each verb is written once, for any exercise.

mod arguments;
mod console;
mod dialogue;
pub(crate) mod disk;
mod failure;
mod files;
mod generate;
mod grade;
mod load;
mod output;
mod play;
mod replay;
mod run;
mod solve;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, Command, value_parser};
use clap_complete::Shell;

use crate::base::source::Source;
use crate::engine::present::{Controls, Generate};
use crate::{Bulldozer, Starfleet, Turtle};
use failure::Failure;

/// The exercises. A new one needs only a line here.
const EXERCISES: [Entry; 3] =
    [Entry::of::<Starfleet>(), Entry::of::<Turtle>(), Entry::of::<Bulldozer>()];

/// All that an exercise must implement for every verb to work on it. `Controls` takes in `Depict`,
/// `Coach`, `Present`, `Solve` and `Exercise`.
trait Complete: Controls + Generate {}

impl<E: Controls + Generate> Complete for E {}

/// The verbs. The first is the one meant when none is named.
fn verbs<E: Complete>() -> [Verb; 6] {
    [
        run::verb::<E>(),
        solve::verb::<E>(),
        grade::verb::<E>(),
        generate::verb::<E>(),
        replay::verb::<E>(),
        play::verb::<E>(),
    ]
}

struct Verb {
    name: &'static str,
    about: &'static str,
    /// Adds the verb's arguments and help to a command.
    define: fn(Command) -> Command,
    execute: fn(&ArgMatches) -> Result<ExitCode, Failure>,
}

/// An exercise, with its type erased.
struct Entry {
    name: &'static str,
    command: fn() -> Command,
    execute: fn(&ArgMatches) -> Result<ExitCode, Failure>,
    /// What the exercise calls a file, if it can read it.
    recognise: fn(&Source) -> Option<&'static str>,
}

impl Entry {
    const fn of<E: Complete>() -> Self {
        Self {
            name: E::NAME,
            command: exercise_command::<E>,
            execute: execute::<E>,
            recognise: load::recognise::<E>,
        }
    }
}

fn exercise_command<E: Complete>() -> Command {
    // Deferred, so that start-up builds only the verb in use.
    Command::new(E::NAME).about(E::MANUAL.about).defer(|command| {
        let verbs = verbs::<E>();
        (verbs[0].define)(command)
            .subcommands(
                verbs.map(|verb| Command::new(verb.name).about(verb.about).defer(verb.define)),
            )
            .args_conflicts_with_subcommands(true)
            .subcommand_negates_reqs(true)
            .arg_required_else_help(true)
            .disable_help_subcommand(true)
            .subcommand_value_name("VERB")
            .subcommand_help_heading("Verbs")
    })
}

fn execute<E: Complete>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let verbs = verbs::<E>();
    let (name, matches) = matches.subcommand().unwrap_or((verbs[0].name, matches));
    (verbs.iter().find(|verb| verb.name == name).unwrap_or(&verbs[0]).execute)(matches)
}

fn command() -> Command {
    let shell = Arg::new("SHELL").required(true).value_parser(value_parser!(Shell));
    Command::new("clearway")
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .after_help(
            "Examples:
  clearway starfleet field.txt script.txt
  clearway turtle settings.json actions.txt --format json
  clearway bulldozer solve map.txt
  clearway starfleet generate --difficulty hard > field.txt
  clearway starfleet grade field.txt submissions.zip --output marks.csv
  clearway turtle replay settings.json actions.txt --best --output replay.html
  clearway bulldozer play map.txt

`clearway EXERCISE --help` gives an exercise's verbs and file formats.
Exit status: 0 done, 1 not passed (with --exit-code) or not solved, 2 bad input or usage.",
        )
        .subcommand_required(true)
        .arg_required_else_help(true)
        .propagate_version(true)
        .max_term_width(100)
        .subcommands(EXERCISES.iter().map(|exercise| (exercise.command)()))
        .subcommand(
            Command::new("completions").about("Print a completion script for a shell").arg(shell),
        )
}

fn dispatch(words: Vec<OsString>) -> Result<ExitCode, Failure> {
    let matches = command().get_matches_from(arguments::verb_first(words, command));
    let Some((name, matches)) = matches.subcommand() else { return Ok(ExitCode::SUCCESS) };
    match EXERCISES.iter().find(|exercise| exercise.name == name) {
        Some(exercise) => (exercise.execute)(matches),
        None => write_completions(matches),
    }
}

fn write_completions(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    // Into memory first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    if let Some(&shell) = matches.get_one::<Shell>("SHELL") {
        clap_complete::generate(shell, &mut command(), "clearway", &mut script);
    }
    let mut out = console::stdout();
    out.write_all(&script)?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// Does what the process's arguments ask.
pub fn main() -> ExitCode {
    dispatch(std::env::args_os().collect()).unwrap_or_else(Failure::report)
}
