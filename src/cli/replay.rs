//! `replay`: a run as a page to watch.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::{ArgMatches, Command};

use super::failure::Failure;
use super::load::{self, Inputs};
use super::output::Destination;
use super::{Complete, Verb, arguments, console, solve};
use crate::base::source::{Diagnostic, Source};
use crate::engine::present::{Remark, Scope};
use crate::engine::search::{Solution, Status};
use crate::verbs::explain::{self, MOST_SEQUENCES};
use crate::verbs::replay::{self, MOST_STEPS, RecordedRun};

pub(super) fn verb<E: Complete>() -> Verb {
    Verb {
        name: "replay",
        about: "Write a page that shows a run step by step",
        define: define::<E>,
        execute: execute::<E>,
    }
}

fn define<E: Complete>(command: Command) -> Command {
    command
        .args([arguments::field::<E>(), arguments::script::<E>()])
        .arg(
            arguments::file("output", "The HTML file to write, or - for standard output")
                .short('o')
                .required(true),
        )
        .arg(arguments::switch("best", "Show the solver's run beside the script's"))
        .args(solve::limits(explain::DEFAULT_SECONDS))
        .args(arguments::flags(E::FLAGS, &[Scope::Field, Scope::Script, Scope::Goal]))
        .after_help(arguments::epilogue::<E>("replay FIELD SCRIPT --best --output replay.html"))
}

fn execute<E: Complete>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let options = arguments::options::<E>(matches);
    let paths = [
        load::field_path(matches),
        arguments::path(matches, arguments::SCRIPT).unwrap_or(Path::new("-")),
    ];
    let destination = Destination::new(arguments::path(matches, "output"), paths)?;
    let Inputs { field, script, script_source } =
        load::field_and_script::<E>(matches, paths[1], &options)?;

    let mut accounts = Vec::new();
    let mut steps = 0;
    for sequence in E::sequences(&script) {
        let account = E::account(&field, &options, sequence.actions);
        steps += account.done;
        if steps > MOST_STEPS {
            let error = Diagnostic::error(format!(
                "{} runs for more than the limit of {MOST_STEPS} steps in a replay",
                script_source.name()
            ));
            return Err(error.with_help("replay a part of it, or use `run`".to_owned()).into());
        }
        accounts.push(account);
    }

    let count = accounts.len();
    let (takes, best) = solve::with_adviser::<E, _>(matches, &field, &options, count, |adviser| {
        let take = |(index, (sequence, account)): (usize, (crate::Sequence<_>, _))| {
            let account = if index < MOST_SEQUENCES {
                adviser.advise(Clone::clone(&sequence.actions))
            } else {
                account
            };
            let title = if count > 1 {
                format!("Sequence {}", index + 1)
            } else {
                "This script".to_owned()
            };
            RecordedRun::new(title, &script_source, sequence.line, sequence.actions, account)
        };
        let takes: Vec<RecordedRun<E>> =
            E::sequences(&script).zip(accounts).enumerate().map(take).collect();
        (takes, matches.get_flag("best").then(|| best_take(adviser.best, &field, &options)))
    });
    let best = best.and_then(|best| {
        best.map_err(|why| {
            console::tell(&[Diagnostic::note(format!("the best run is not shown: {why}"))])
        })
        .ok()
    });

    // Only the names, since the page may be passed on.
    let [field_name, script_name] =
        paths.map(|path| path.file_name().unwrap_or_default().to_string_lossy());
    let names =
        [&*field_name, &*script_name].map(|name| if name == "-" { "standard input" } else { name });
    destination.write(|out| {
        out.write_all(replay::page(names, &field, &takes, best.as_ref()).as_bytes())
    })?;
    Ok(ExitCode::SUCCESS)
}

fn best_take<E: Complete>(
    solution: &Solution<E>,
    field: &E::Field,
    options: &E::Options,
) -> Result<RecordedRun<E>, String> {
    let actions = match (&solution.actions, solution.value) {
        (Some(actions), _) if actions.len() <= MOST_STEPS => actions,
        (_, Some(_)) => return Err(format!("it has more than {MOST_STEPS} steps")),
        (_, None) => {
            return Err(solution
                .remark
                .clone()
                .unwrap_or_else(|| "the solver found none in the time".to_owned()));
        }
    };
    let source = Source::new("best", E::script_text(actions));
    let script = E::parse_script(&source, options).map_err(|error| error.to_string())?;
    let actions = || E::sequences(&script).flat_map(|sequence| sequence.actions);
    let mut account = E::account(field, options, actions());
    let (title, claim) = match solution.bound.filter(|_| solution.status != Status::Optimal) {
        None => ("The best script", "no script does better".to_owned()),
        Some(bound) => (
            "The best found",
            format!(
                "it is not proven the best; no script does better than {}",
                E::MANUAL.phrase(bound)
            ),
        ),
    };
    account.remarks.truncate(1);
    account.remarks.push(Remark::new(claim));
    Ok(RecordedRun::new(title.to_owned(), &source, 1, actions(), account))
}
