//! The command line: its commands, assignments and handouts, and the files and the terminal around them.

#![warn(clippy::unwrap_used, clippy::expect_used)]

mod arguments;
mod assign;
mod class;
mod commands;
mod console;
mod failure;
mod files;
mod folder;
mod grade;
mod handout;
mod load;
mod marking;
mod output;
mod printer;
mod problem_set;
mod read;
mod replay_page;
mod solver;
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
  clearway playground --output playground.html
  clearway starfleet field.txt script.txt
  clearway turtle settings.json actions.txt --format json
  clearway bulldozer solve map.txt
  clearway starfleet generate --difficulty hard > field.txt
  clearway starfleet grade field.txt submissions.zip --output marks.csv
  clearway turtle replay settings.json actions.txt --best --output replay.html
  clearway bulldozer play map.txt

`clearway EXERCISE --help` gives an exercise's verbs and file formats.
Exit status: 0 done, 1 not passed (with --exit-code) or not solved, 2 bad input or usage.";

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
    let command = Command::new("clearway").subcommands(CATALOGUE.commands());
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
    let words = usage::verb_first(words, command);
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
