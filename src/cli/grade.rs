//! `grade`: marks for a whole class.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};
use rayon::prelude::*;

use super::failure::Failure;
use super::output::{Destination, OutputFile};
use super::{Complete, Verb, arguments, console, files, load, solve};
use crate::base::source::{Diagnostic, Source};
use crate::cli::disk::is_stdin;
use crate::engine::present::Scope;
use crate::engine::search::{Solution, Status};
use crate::verbs::explain::Adviser;
use crate::verbs::grade::{self, Best, Class, FORMATS, Format, Gathering, Marker, Scale};

/// The part of the time limit that each student's advice may take.
const ADVICE_SHARE: u32 = 10;

pub(super) fn verb<E: Complete>() -> Verb {
    Verb {
        name: "grade",
        about: "Mark a class's scripts against the best",
        define: define::<E>,
        execute: execute::<E>,
    }
}

fn define<E: Complete>(command: Command) -> Command {
    let submissions = Arg::new("submissions")
        .value_name("SUBMISSIONS")
        .help("Files, folders and zip archives, as they are downloaded");
    let format = Arg::new("format")
        .long("format")
        .value_name("FORMAT")
        .help("The report [default: by the extension of --output, or table]");
    command
        .arg(arguments::field::<E>())
        .arg(
            submissions
                .required(true)
                .num_args(1..)
                .value_parser(value_parser!(PathBuf))
                .value_hint(ValueHint::AnyPath),
        )
        .arg(format.value_parser(PossibleValuesParser::new(FORMATS.map(|format| format.name))))
        .arg(arguments::file("output", "Write the report to this file").short('o'))
        .arg(
            arguments::file(
                "reference",
                "RecordedRun this script's value as the best, with no solve",
            )
            .value_name("SCRIPT"),
        )
        .arg(
            arguments::decimal("points", "What full marks are worth", 0.01..=1e6)
                .default_value("100"),
        )
        .arg(
            arguments::decimal(
                "pass-mark",
                "The least percent that passes a JUnit or Gradescope case",
                0.0..=100.0,
            )
            .default_value("0"),
        )
        .arg(
            Arg::new("assignment")
                .long("assignment")
                .value_name("NAME")
                .help("The assignment's name in reports")
                .default_value(E::NAME),
        )
        .arg(arguments::switch("explain", "Give each student the full advice, not one line"))
        .args(solve::limits("10"))
        .args(arguments::flags(E::FLAGS, &[Scope::Field, Scope::Script, Scope::Goal]))
        .after_help(arguments::epilogue::<E>("grade FIELD submissions.zip --output marks.csv"))
}

fn execute<E: Complete>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    // No seed is lent: no student has seen the mines that a fresh one would lay.
    let mut options = arguments::settings(E::FLAGS, matches);
    E::prepare_to_mark(&mut options);
    let paths: Vec<&Path> = matches
        .get_many::<PathBuf>("submissions")
        .into_iter()
        .flatten()
        .map(PathBuf::as_path)
        .collect();
    let (output_path, reference_path) =
        (arguments::path(matches, "output"), arguments::path(matches, "reference"));
    let named_inputs = || std::iter::once(load::field_path(matches)).chain(reference_path);
    if named_inputs().chain(paths.iter().copied()).filter(|path| is_stdin(path)).count() > 1 {
        return Err(Diagnostic::error("only one input can come from standard input").into());
    }
    let format = format(matches, output_path)?;
    let destination = Destination::new(output_path, named_inputs())?;
    let field_source = load::field_source::<E>(matches)?;
    let field = load::parse_field::<E>(&field_source, &options)?;
    let marker = Marker::<E> {
        field: &field,
        options: &options,
        keeps_scripts: matches.get_flag("explain"),
    };
    let reference = reference_path.map(|path| reference_value(&marker, path)).transpose()?;

    let output = destination.0.as_ref().map(OutputFile::path);
    let students =
        gather(&marker, &paths, (load::field_path(matches), &field_source), output, format)?;
    let solve = || solve::solve_in_view::<E>(solve::solver(matches), &field, &options);
    let solution = (reference.is_none() || marker.keeps_scripts).then(solve);
    let best = match (reference, &solution) {
        (None, Some(solution)) => solved_best(solution, format)?,
        _ => Best::Reference(reference.unwrap_or_default()),
    };

    let time = solve::time_limit(matches) / ADVICE_SHARE;
    let adviser = solution.as_ref().filter(|_| marker.keeps_scripts).map(|best| Adviser {
        field: &field,
        options: &options,
        best,
        solver: solve::solver(matches),
        time,
    });
    let rows = match &adviser {
        // One at a time, since each may use the solver's whole memory.
        Some(adviser) => {
            let bar = console::progress_line(
                Some(students.len() as u64),
                "advising {wide_bar} {pos}/{len}",
            );
            let rows = bar
                .wrap_iter(students.into_iter())
                .map(|student| marker.row(student, best, Some(adviser)))
                .collect();
            bar.finish_and_clear();
            rows
        }
        None => students.into_par_iter().map(|student| marker.row(student, best, None)).collect(),
    };
    let number = |name| matches.get_one(name).copied().unwrap_or_default();
    let class = Class {
        exercise: E::NAME,
        value_name: E::MANUAL.value,
        assignment: matches.get_one::<String>("assignment").cloned().unwrap_or_default(),
        scale: Scale { points: number("points"), pass_mark: number("pass-mark") },
        best,
        rows,
    };
    destination.write(|out| (format.write)(out, &class))?;
    console::tell(&(format.notes)(&class));
    Ok(ExitCode::SUCCESS)
}

fn format(matches: &ArgMatches, output: Option<&Path>) -> Result<Format, Diagnostic> {
    let named = matches
        .get_one::<String>("format")
        .and_then(|name| FORMATS.into_iter().find(|format| format.name == name));
    match (named, output.and_then(Path::extension)) {
        (Some(format), _) => Ok(format),
        (None, None) => Ok(FORMATS[0]),
        (None, Some(extension)) => {
            FORMATS.into_iter().find(|format| format.has_extension(extension)).ok_or_else(|| {
                let error = Diagnostic::error(format!(
                    "no report has the extension .{}",
                    extension.display()
                ));
                error.with_help(
                    "use .txt, .csv, .json, .html or .xml, or choose with --format".to_owned(),
                )
            })
        }
    }
}

fn reference_value<E: Complete>(marker: &Marker<E>, path: &Path) -> Result<u128, Failure> {
    let source = files::read(path, None)?;
    let script = E::parse_script(&source, marker.options)?;
    let attempt = marker.attempt(&source, &script);
    if attempt.passed {
        return Ok(attempt.value.into());
    }
    Err(Diagnostic::error(format!(
        "the reference script {} does not pass: {}",
        source.name(),
        attempt.feedback
    ))
    .into())
}

fn gather<E: Complete>(
    marker: &Marker<E>,
    paths: &[&Path],
    (field_path, field): (&Path, &Source),
    output: Option<&Path>,
    format: Format,
) -> Result<Vec<grade::Student<E>>, Diagnostic> {
    let bar = console::progress_line(Some(0), "reading {wide_bar} {pos}/{len}");
    let gathering = Gathering {
        marker,
        field_path,
        field,
        output,
        is_one_student: format.is_for_one_student,
        progress: &bar,
    };
    let students = gathering.students(paths);
    bar.finish_and_clear();
    students
}

fn solved_best<E: Complete>(solution: &Solution<E>, format: Format) -> Result<Best, Diagnostic> {
    let advice =
        || "give a script to mark against with --reference, or a longer --time-limit".to_owned();
    match (solution.value, solution.bound) {
        (Some(value), _) if solution.status == Status::Optimal => Ok(Best::Proven(value)),
        (Some(value), Some(bound)) if !format.is_final => Ok(Best::Provisional { value, bound }),
        (Some(_), _) => {
            let message = format!(
                "the best script is not proven, so the marks would depend on this machine; {} needs final ones",
                format.name
            );
            Err(Diagnostic::error(message).with_help(advice()))
        }
        (None, _) => {
            let reason = solution
                .remark
                .clone()
                .unwrap_or_else(|| "the solver found none in the time".to_owned());
            let error = Diagnostic::error(format!(
                "cannot mark a field with no known solution ({}): {reason}",
                solution.status
            ));
            Err(error.with_help((solution.status == Status::Unknown).then(advice)))
        }
    }
}
