//! `run`: a script's transcript and verdict.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{ArgMatches, Command};

use super::failure::{Failure, NOT_PASSED};
use super::load::{self, Inputs};
use super::{Complete, Verb, arguments, console, dialogue, solve};
use crate::base::source::{Diagnostic, Source};
use crate::cli::disk::is_stdin;
use crate::engine::exercise::{Verdict, run};
use crate::engine::present::{Scope, View};
use crate::verbs::explain::{self, MOST_SEQUENCES};

pub(super) fn verb<E: Complete>() -> Verb {
    Verb {
        name: "run",
        about: "Run a script and give its verdict (the default)",
        define: define::<E>,
        execute: execute::<E>,
    }
}

fn define<E: Complete>(command: Command) -> Command {
    let mut script = arguments::script::<E>();
    if E::DIALOGUE.is_some() {
        script = script
            .required(false)
            .help("The commands file. Without it, they are read from standard input");
    }
    command
        .args([arguments::field::<E>(), script, arguments::text_or_json()])
        .arg(arguments::switch("quiet", "Print the verdict alone").short('q'))
        .arg(arguments::switch("exit-code", "Exit with status 1 if the script does not pass"))
        .arg(arguments::switch(
            "explain",
            "Say on standard error why it ended so, and what would help",
        ))
        .args(arguments::flags(E::FLAGS, &[Scope::Field, Scope::Script, Scope::Goal]))
        .args(
            solve::limits(explain::DEFAULT_SECONDS)
                .map(|limit| limit.help_heading("With --explain")),
        )
        .after_help(arguments::epilogue::<E>("run FIELD SCRIPT"))
}

fn execute<E: Complete>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let options = arguments::options::<E>(matches);
    let view = match (arguments::wants_json(matches), matches.get_flag("quiet")) {
        (true, _) => View::Json,
        (false, true) => View::Quiet,
        (false, false) => View::Full,
    };
    let script_path = arguments::path(matches, arguments::SCRIPT).unwrap_or(Path::new("-"));
    let is_typed =
        is_stdin(script_path) && !is_stdin(load::field_path(matches)) && io::stdin().is_terminal();
    let typed_dialogue = E::DIALOGUE.filter(|_| is_typed);
    let Inputs { field, script, script_source } = match &typed_dialogue {
        Some(dialogue) => {
            let field = load::field::<E>(matches, &options)?;
            let script_source = dialogue::hold(dialogue, &field, &options, view)?;
            Inputs::<E> { field, script: E::parse_script(&script_source, &options)?, script_source }
        }
        None => load::field_and_script::<E>(matches, script_path, &options)?,
    };

    let mut notes = Vec::new();
    let mut write_report = || -> io::Result<bool> {
        let mut out = console::stdout();
        if let Some(dialogue) =
            E::DIALOGUE.filter(|_| view == View::Full && typed_dialogue.is_none())
        {
            (dialogue.write_welcome)(&mut out, &field)?;
        }
        let passed = E::report(&mut out, view, &field, &script, &mut notes)?;
        out.flush().map(|()| passed)
    };
    let wants_exit_code = matches.get_flag("exit-code");
    let passed = match write_report().map_err(Failure::from) {
        // The status still owes the verdict to a reader that has seen enough.
        Err(failure) if failure.is_closed_pipe() && wants_exit_code => {
            run::<E>(&field, &script).all(|verdict| verdict.passed())
        }
        other => other?,
    };
    console::tell(&notes);
    if matches.get_flag("explain") {
        console::tell(&explanation::<E>(matches, &field, &options, &script, &script_source));
    }
    Ok(if wants_exit_code && !passed { ExitCode::from(NOT_PASSED) } else { ExitCode::SUCCESS })
}

fn explanation<E: Complete>(
    matches: &ArgMatches,
    field: &E::Field,
    options: &E::Options,
    script: &E::Script,
    source: &Source,
) -> Vec<Diagnostic> {
    let count = E::sequences(script).take(MOST_SEQUENCES + 1).count();
    let accounts: Vec<_> = solve::with_adviser::<E, _>(matches, field, options, count, |adviser| {
        E::sequences(script)
            .take(MOST_SEQUENCES)
            .map(|sequence| adviser.advise(sequence.actions))
            .collect()
    });
    let mut notes = Vec::new();
    for (number, account) in (1..).zip(accounts) {
        let prefix = if count > 1 { format!("sequence {number}: ") } else { String::new() };
        notes.extend(account.remarks.into_iter().map(|remark| {
            let note = Diagnostic::note(format!("{prefix}{}", remark.text)).with_help(remark.help);
            match remark.span {
                Some(span) => note.at(source, span, ""),
                None => note,
            }
        }));
    }
    notes.extend((count > MOST_SEQUENCES).then(|| {
        Diagnostic::note(format!("only the first {MOST_SEQUENCES} sequences are explained"))
    }));
    notes
}
