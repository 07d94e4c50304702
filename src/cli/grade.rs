//! `grade`: marks for a whole class.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};

use super::arguments::{self, AdviceLevel, EVERY_SCOPE, Limits, one_of};
use super::failure::Failure;
use super::files::{is_stdin, short_name};
use super::folder::Bundle;
use super::marking::{self, ClassArgs, MarkingArgs};
use super::output::Destination;
use super::submissions::Listing;
use super::{console, files, load, solve};
use crate::base::source::{Diagnostic, OptionHint};
use crate::engine::depict::Depict;
use crate::engine::describe::Describe;
use crate::engine::front_end::Gradable;
use crate::engine::search::Solution;
use crate::engine::settings::{Purpose, Settings};
use crate::verbs::explain::Advice;
use crate::verbs::grade::report::Format;
use crate::verbs::grade::{
    self, Advising, Best, Class, FeedbackFile, Graded, Grader, Marking, Paper, Target,
};
use crate::verbs::roster::Roster;
use crate::verbs::submissions::{Inventory, Naming, Students};

/// The part of the time limit that the advice on each script may take.
const ADVICE_SHARE: u32 = 10;

#[derive(Args)]
struct GradeArgs {
    /// The field, or the folder that `assign` made
    #[arg(value_hint = ValueHint::AnyPath)]
    field: PathBuf,
    /// Files, folders and archives, as they are downloaded
    #[arg(required = true, value_hint = ValueHint::AnyPath)]
    submissions: Vec<PathBuf>,
    /// The report [default: by the extension of --output, or table]
    #[arg(long, value_parser = one_of(&Format::ALL, Format::name))]
    format: Option<Format>,
    /// Write the report to this file
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    #[command(flatten)]
    class: ClassArgs,
    /// Take this script's value as the best, with no solve
    #[arg(long, value_name = "SCRIPT", value_hint = ValueHint::FilePath)]
    reference: Option<PathBuf>,
    /// Give each student advice in the report, not one line
    #[arg(long)]
    explain: bool,
    /// Write a file for each student into this new folder, or this .zip
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    feedback: Option<PathBuf>,
    #[command(flatten)]
    advice: AdviceLevel,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    marking: MarkingArgs,
}

/// What the class is marked against.
struct Standard<E: Gradable> {
    paper: Paper<E>,
    /// The options that the assignment's folder holds.
    marking: Marking,
    /// The files that it was read from.
    paths: Vec<PathBuf>,
    solution: Option<Solution<E>>,
}

pub(super) fn define<E: Describe>(command: Command) -> Command {
    arguments::define::<E, GradeArgs>(
        command,
        EVERY_SCOPE,
        "grade FIELD submissions.zip --output marks.csv",
    )
}

pub(super) fn execute<E: Gradable + Depict>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let args = GradeArgs::from_arg_matches(matches)?;
    let named_inputs: Vec<&Path> =
        [Some(&args.field), args.reference.as_ref(), args.class.roster.as_ref()]
            .into_iter()
            .flatten()
            .map(PathBuf::as_path)
            .collect();
    let submissions = || args.submissions.iter().map(PathBuf::as_path);
    if named_inputs.iter().copied().chain(submissions()).filter(|path| is_stdin(path)).count() > 1 {
        return Err(Diagnostic::error("only one input can come from standard input").into());
    }
    let format = marking::format(args.format, args.output.as_deref())?;
    let roster = marking::read_roster(args.class.roster.as_deref())?;
    format.check(roster.as_ref())?;
    let is_one_student = format == Format::Gradescope;
    let mut listing = Listing::new(&args.submissions, is_one_student)?;
    let standard = standard::<E>(&args, arguments::settings(E::OPTIONS, matches), format)?;
    let paper = &standard.paper;
    let roster = if is_one_student { None } else { roster.as_ref().or(paper.owners.as_ref()) };

    let inputs = || named_inputs.iter().copied().chain(standard.paths.iter().map(PathBuf::as_path));
    let destination = Destination::new(args.output.as_deref(), inputs())?;
    let mut feedback =
        args.feedback.as_deref().map(|path| Bundle::new(path, inputs())).transpose()?;
    if args.feedback.is_some() && args.feedback == args.output {
        return Err(Diagnostic::error("--output and --feedback name the same file").into());
    }
    for output in [&args.output, &args.feedback].into_iter().flatten() {
        listing.protect_from(output)?;
    }
    // A reference script among the class's is still its author's work.
    listing.exclude(
        &[Some(args.field.as_path()), args.class.roster.as_deref()]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>(),
    );

    let (disk, arguments, files) = listing.into_parts();
    let inventory = Inventory::new(&disk, arguments, files);
    let own_files = [short_name(&args.field)];
    let naming = Naming {
        layout: args.class.layout,
        is_one_student,
        roster,
        puzzles: paper.puzzle_names(),
        own_files: &own_files,
    };
    let students = Students::new(&inventory, &naming)?;
    let marking = settle_marking(&args, &standard, roster)?;
    let bar = console::progress_line(
        Some(inventory.files.len() as u64),
        "marking {wide_bar} {pos}/{len}",
    );
    let grader = Grader {
        paper,
        marking: &marking,
        roster,
        inventory: &inventory,
        lists_faults: args.explain,
        on_file: &|| bar.inc(1),
    };
    let graded = grader.grade(students);
    bar.finish_and_clear();
    let mut graded = graded?;

    if args.explain || feedback.is_some() {
        advise(&args, &grader, standard.solution.as_ref(), &mut graded, feedback.as_mut())?;
    }
    let class = graded.finish(roster);
    if let Some(bundle) = feedback {
        finish_feedback::<E>(bundle, &class)?;
    }
    destination.write(|out| format.write(out, &class, roster))?;
    console::tell(&format.notes(&class));
    Ok(ExitCode::SUCCESS)
}

fn standard<E: Gradable>(
    args: &GradeArgs,
    settings: Settings,
    format: Format,
) -> Result<Standard<E>, Failure> {
    let standard = if args.field.is_dir() {
        assignment_standard(args, settings)?
    } else {
        field_standard(args, &settings)?
    };
    if format == Format::Gradescope && standard.paper.owners.is_some() {
        return Err(Diagnostic::error(
            "a Gradescope submission names no student, so it cannot be marked on their own fields",
        )
        .into());
    }
    if format.is_a_gradebook() && standard.paper.basis().is_provisional() {
        let message = format!(
            "the best script is not proven, so the marks would depend on this machine; {} needs final ones",
            format.name()
        );
        let help =
            "give a script to mark against with --reference, or a longer --time-limit".to_owned();
        return Err(Diagnostic::error(message).with_help(help).into());
    }
    Ok(standard)
}

fn assignment_standard<E: Gradable>(
    args: &GradeArgs,
    settings: Settings,
) -> Result<Standard<E>, Failure> {
    if args.reference.is_some() {
        return Err(Diagnostic::error(
            "--reference is for one field; an assignment keeps its own bests",
        )
        .into());
    }
    let stored = load::assignment_with_fields::<E>(&args.field, settings, &args.limits.solver())?;
    Ok(Standard {
        paper: stored.paper,
        marking: stored.marking,
        paths: stored.paths,
        solution: None,
    })
}

fn field_standard<E: Gradable>(
    args: &GradeArgs,
    settings: &Settings,
) -> Result<Standard<E>, Failure> {
    let options = E::options(settings, Purpose::Marking);
    let source = files::read(&args.field, None)?;
    let field = load::parse_field::<E>(&source, &options)?.value;
    refuse_a_glob_of_fields::<E>(args, &options)?;
    let mut target = Target::<E> { source, field, best: Best::Reference(0) };
    if let Some(path) = &args.reference {
        target.best = reference(&target, &options, path)?;
    }
    let mut solution = None;
    if args.reference.is_none() || args.explain || args.feedback.is_some() {
        let solved = solution.insert(solve::solve_in_view::<E>(
            args.limits.solver(),
            &target.field,
            &options,
        ));
        if args.reference.is_none() {
            let hint =
                OptionHint::new("reference", "names a script to mark against").with_value("SCRIPT");
            target.best =
                Best::of(solved, target.source.name()).map_err(|error| error.with_option(hint))?;
        }
    }
    Ok(Standard {
        paper: Paper::of_one_field(options, target),
        marking: Marking::default(),
        paths: Vec::new(),
        solution,
    })
}

/// A shell turns `fields/*` into a field, and more fields that would be taken for students.
fn refuse_a_glob_of_fields<E: Describe>(
    args: &GradeArgs,
    options: &E::Options,
) -> Result<(), Diagnostic> {
    let next = &args.submissions[0];
    let is_its_like = next.extension() == args.field.extension()
        && (next.parent() == args.field.parent() || next.file_name() == args.field.file_name());
    if !is_its_like || !next.is_file() || *next == args.field {
        return Ok(());
    }
    let Ok(source) = files::read(next, None) else { return Ok(()) };
    let is_a_field =
        E::parse_field(&source, options).is_ok() && E::parse_script(&source, options).is_err();
    // One misspelt word may be a valid field too.
    let has_hallmark =
        E::MANUAL.field_hallmark.chars().take(1).all(|mark| source.text().contains(mark));
    if is_a_field && has_hallmark {
        let error = Diagnostic::error(format!(
            "{} is a field too, and `grade` takes only one",
            next.display()
        ));
        return Err(error.with_help(format!(
            "make an assignment of them with `clearway {} assign FOLDER FIELD...`, and grade that",
            E::NAME
        )));
    }
    Ok(())
}

fn reference<E: Gradable>(
    target: &Target<E>,
    options: &E::Options,
    path: &Path,
) -> Result<Best, Failure> {
    let source = files::read(path, None)?;
    let script = E::parse_script(&source, options)?;
    grade::reference_best(target, options, &source, &script).map_err(Failure::from)
}

/// The command line comes first, then the assignment's folder, then what Canvas's export says.
fn settle_marking<E: Gradable>(
    args: &GradeArgs,
    standard: &Standard<E>,
    roster: Option<&Roster>,
) -> Result<Marking, Diagnostic> {
    let mut marking = args.marking.marking().or(standard.marking.clone());
    let column = roster
        .zip(marking.assignment.as_deref())
        .and_then(|(roster, title)| roster.canvas_column(title));
    marking.points = marking.points.or(column.and_then(|column| column.points));
    marking::check(&marking)?;
    Ok(marking)
}

fn advise<E: Gradable + Depict>(
    args: &GradeArgs,
    grader: &Grader<E>,
    solution: Option<&Solution<E>>,
    graded: &mut Graded,
    mut feedback: Option<&mut Bundle>,
) -> Result<(), Diagnostic> {
    let advising = |usual: Advice| Advising {
        solver: args.limits.solver(),
        time: args.limits.time_limit / ADVICE_SHARE,
        level: args.advice.or(usual),
        solution,
    };
    let bar = console::progress_line(
        Some(graded.class.rows.len() as u64),
        "advising {wide_bar} {pos}/{len}",
    );
    let mut written = Ok(());
    grader.each_student(graded, &mut |student| {
        // The feedback comes first, as it must not repeat the report's fuller advice.
        if let (Some(bundle), Ok(())) = (&mut feedback, &written) {
            let file = advising(Advice::Nudge).feedback(grader, student);
            written = bundle.add(&file.path, &file.content);
        }
        if args.explain {
            advising(Advice::Full).explain(grader, student);
        }
        bar.inc(1);
    });
    bar.finish_and_clear();
    written
}

fn finish_feedback<E: Depict>(mut bundle: Bundle, class: &Class) -> Result<(), Diagnostic> {
    for file in
        class.rows.iter().filter_map(|row| FeedbackFile::for_missing_work::<E>(&class.marking, row))
    {
        bundle.add(&file.path, &file.content)?;
    }
    bundle.finish()
}
