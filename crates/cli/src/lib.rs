//! The command line: it parses arguments, and reads and writes the files and the terminal.

#![warn(clippy::unwrap_used, clippy::expect_used)]

mod arguments;
mod class;
mod commands;
mod console;
mod failure;
mod folder;
mod load;
mod marking;
mod output;
mod printer;
mod read;
mod sources;
mod submissions;
mod usage;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Command, FromArgMatches, Subcommand, ValueHint};
use clap_complete::Shell;
use commands::CATALOGUE;
use failure::Failure;

const EXAMPLES: &str = "Examples:
  clearway starfleet field.txt script.txt              run a script
  clearway bulldozer solve map.txt                     find the best one
  clearway turtle assign week1                         set an assignment
  clearway handout week1 --output week1.html           make what students get
  clearway grade week1 class.zip --output marks.csv    mark what they hand in
  clearway starfleet verify --source candidate.zip     test someone's program
  clearway playground --output playground.html         try everything in a browser

`clearway EXERCISE --help` lists an exercise's commands, and describes its files.
The exit status is 0 if the job was done, 1 if a script or a program did not pass where that was
asked, and 2 for bad input or usage.";

#[derive(Subcommand)]
enum General {
    /// Write a page on which to try every exercise in a browser
    Playground {
        /// The HTML file to write, or - for standard output
        #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
        output: PathBuf,
    },
    /// Print a completion script for a shell
    Completions { shell: Shell },
}

fn command() -> Command {
    let command = Command::new("clearway")
        .subcommands(CATALOGUE.commands())
        .subcommands(CATALOGUE.shortcuts());
    General::augment_subcommands(command)
        .version(env!("CARGO_PKG_VERSION"))
        .about(
            "Run, solve, mark and replay the Starfleet, Turtle and bulldozer programming exercises",
        )
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .propagate_version(true)
        .max_term_width(100)
}

fn dispatch(words: Vec<OsString>) -> Result<ExitCode, Failure> {
    let words = usage::verb_first(usage::exercise_first(words), command);
    // Only after a failure, since it builds every command.
    execute(&words)
        .or_else(|failure| usage::check(&words, command).map_err(Failure::from).and(Err(failure)))
}

fn execute(words: &[OsString]) -> Result<ExitCode, Failure> {
    let matches = command().try_get_matches_from(words)?;
    if let Some((name, matches)) = matches.subcommand()
        && let Some(exercise) = CATALOGUE.find(name)
    {
        return exercise.execute(matches);
    }
    match General::from_arg_matches(&matches)? {
        General::Playground { output } => commands::handout::write_playground(&output),
        General::Completions { shell } => write_completions(shell),
    }
}

fn write_completions(shell: Shell) -> Result<ExitCode, Failure> {
    // Into memory first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "clearway", &mut script);
    let mut out = console::stdout();
    out.write_all(&script)?;
    out.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// Does what the process's arguments ask.
pub fn main() -> ExitCode {
    // No shell on Windows expands a wildcard, so there this does.
    dispatch(wild::args_os().collect()).unwrap_or_else(Failure::report)
}
