//! The command line: arguments, files, processes and the terminal, around the verbs.

mod arguments;
mod class;
mod commands;
mod console;
mod drafts;
mod failure;
mod files;
mod folder;
mod identify;
mod load;
mod marking;
mod output;
mod printer;
mod process;
mod signals;
mod submissions;
mod usage;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Command, FromArgMatches, Subcommand, ValueHint};
use clap_complete::Shell;

use commands::{CATALOGUE, handout};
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
        .about(env!("CARGO_PKG_DESCRIPTION"))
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
        General::Playground { output } => handout::write_playground(&output),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::json;
    use crate::engine::transcribe::{Detail, Transcribe};
    use crate::exercises::rover::Rover;
    use crate::verbs::run::Report;
    use crate::{Exercise, Source};

    #[test]
    fn the_smallest_exercise_has_run_and_no_other_verb() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name).into_os_string();
        std::fs::write(path("field"), "4").unwrap();
        for (script, status) in [("1\n2", ExitCode::SUCCESS), ("5", ExitCode::from(1))] {
            std::fs::write(path("script"), script).unwrap();
            let words = ["clearway", "rover", "--exit-code"].map(OsString::from);
            assert_eq!(
                dispatch([&words[..], &[path("field"), path("script")]].concat()).unwrap(),
                status
            );
        }
        let mut command = command();
        command.build();
        let verbs = command.find_subcommand("rover").unwrap().get_subcommands();
        assert_eq!(verbs.map(Command::get_name).collect::<Vec<_>>(), ["run"]);
    }

    #[test]
    fn the_smallest_exercise_gets_text_and_json_for_nothing() {
        let script = Rover::parse_script(&Source::new("script", "1\n2"), &()).unwrap();
        let report = Report::<Rover>::new(&4, &script);
        let mut out = Vec::new();
        Rover::write_text(&mut out, &4, Detail::Transcript, report.results()).unwrap();
        json::write_line(&mut out, &report.json()).unwrap();
        let expected = r#"arrived (4)
{"exercise":"rover","sequences":[{"outcome":"arrived","value":4}],"passed":true}
"#;
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
