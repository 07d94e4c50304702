//! `grade`: marks for a whole class.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};
use clearway_assignment::fields::{ProblemSet, Target, best_of};
use clearway_assignment::folder::{Feature, Folder, TaskKind};
use clearway_assignment::tasks::GradeOptions;
use clearway_assignment::tasks::scripts::{self, ScriptGrader};
use clearway_assignment::{Assignable, kit};
use clearway_core::base::files;
use clearway_core::base::source::Diagnostic;
use clearway_core::engine::describe::Describe;
use clearway_core::engine::settings::{Purpose, Settings};
use clearway_course::marking::Marking;
use clearway_course::marks::Best;
use clearway_course::reports::Format;
use clearway_practice::explain::Advice;
use clearway_runner::process::sandbox::Sandbox;
use clearway_runner::process::{Confinement, User};

use super::solve;
use crate::arguments::{self, AdviceLevel, EVERY_SCOPE, Limits, one_of};
use crate::class::{self, ClassArgs, Request};
use crate::failure::Failure;
use crate::marking::{self, MarkingArgs};
use crate::sources::Sources;
use crate::{console, load};

/// The part of the time limit that the advice on each script may take.
const ADVICE_SHARE: u32 = 10;

#[derive(Args)]
struct GradeArgs {
    /// The field, or the folder that `assign` made
    #[arg(value_name = "FIELD|FOLDER", value_hint = ValueHint::AnyPath)]
    field: PathBuf,
    /// Files, folders and archives, as they are downloaded
    #[arg(required = true, value_hint = ValueHint::AnyPath)]
    submissions: Vec<PathBuf>,
    /// The report [default: by the extension of --output, or table]
    #[arg(long, value_parser = one_of::<Format>())]
    format: Option<Format>,
    /// Write the report to this file
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    #[command(flatten)]
    class: ClassArgs,
    /// Give full marks for this script's value, instead of searching for the best
    #[arg(long, value_name = "SCRIPT", value_hint = ValueHint::FilePath)]
    reference: Option<PathBuf>,
    /// Put the full advice on each script in the report
    #[arg(long)]
    explain: bool,
    /// Write a file for each student into this new folder, or this .zip
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    feedback: Option<PathBuf>,
    /// Write each student's source files to a new folder, as JPlag and Dolos take them
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    sources: Option<PathBuf>,
    /// Build and run students' programs with all your rights, where there is no bubblewrap
    #[arg(long)]
    no_sandbox: bool,
    /// With --no-sandbox, and as root, run programs as this user
    #[arg(long, value_name = "NAME", requires = "no_sandbox")]
    user: Option<String>,
    #[command(flatten)]
    advice: AdviceLevel,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    marking: MarkingArgs,
}

pub(super) fn define<E: Describe>(command: Command) -> Command {
    arguments::define::<E, GradeArgs>(
        command,
        EVERY_SCOPE,
        "grade week2 submissions.zip --roster export.csv --output marks.html\ngrade FIELD submissions.zip --output marks.csv",
    )
}

pub(super) fn execute<E: Assignable>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let args = GradeArgs::from_arg_matches(matches)?;
    let format = class::format(args.format, args.output.as_deref())?;
    if args.field.is_dir() && args.reference.is_some() {
        return Err(Diagnostic::error(
            "--reference is for one field; an assignment keeps its own bests",
        )
        .into());
    }
    let folder = args.field.is_dir().then(|| Folder::open::<E>(&args.field)).transpose()?;
    let stored = folder.as_ref().map(|it| it.assignment.clone()).unwrap_or_default();
    let marking = &args.marking.marking().or(stored.marking.clone());
    let request = Request {
        class: &args.class,
        assignment: Some(&args.field),
        folder: folder.as_ref(),
        inputs: Vec::from_iter(args.reference.as_deref()),
        marking,
        submissions: &args.submissions,
        format,
        output: args.output.as_deref(),
        feedback: args.feedback.as_deref(),
    };
    let class = request.open()?;
    let settings = arguments::settings(E::OPTIONS, matches);
    warn_of_idle_options(&args, &settings, stored.task, format);
    warn_of_other_points(marking, &stored.marking);
    console::tell(folder.as_ref().and_then(|it| it.unread::<E>(&class.named_paths())).as_slice());
    if args.sources.is_some() && !stored.task.has(Feature::Runs) {
        return Err(Diagnostic::error("--sources is for an assignment to write a program").into());
    }
    let sources = args
        .sources
        .as_deref()
        .map(|path| Sources::new(path, &kit::code::<E>(&stored)?))
        .transpose()?;

    let options = GradeOptions {
        context: args.limits.context(settings, false),
        marking,
        format,
        advice_in_report: args.explain.then(|| args.advice.or(Advice::Full)),
        advice_in_feedback: args.feedback.is_some().then(|| args.advice.or(Advice::Nudge)),
        advice_time: args.limits.time_limit / ADVICE_SHARE,
        confinement: &|| confinement(&args),
    };
    let grader = match &folder {
        Some(folder) => stored.task.task::<E>().grader(folder, options)?,
        None => Box::new(grader_of_one_field::<E>(&args, options)?),
    };
    class.mark(&*grader, sources)
}

fn warn_of_idle_options(args: &GradeArgs, settings: &Settings, task: TaskKind, format: Format) {
    let flags = [
        ("explain", args.explain, Feature::HandedInScripts),
        ("advice", args.advice.is_given(), Feature::HandedInScripts),
        ("no-sandbox", args.no_sandbox, Feature::Runs),
    ];
    let own = settings.0.keys().map(|name| (name.as_str(), true, Feature::Fields));
    for name in task.idle(own.chain(flags)).chain(task.idle_options(&args.marking.marking())) {
        let warning = format!("--{name} has no effect where the task is `{task}`");
        console::tell(&[Diagnostic::warning(warning)]);
    }
    if task.is_scripts() && args.advice.is_given() && !args.explain && args.feedback.is_none() {
        console::tell(&[Diagnostic::warning(
            "--advice has no effect without --explain or --feedback",
        )]);
    }
    marking::warn_of_idle_pass_mark(&args.marking.marking(), format);
}

fn warn_of_other_points(given: &Marking, stored: &Marking) {
    if let Some((given, stored)) =
        given.points.zip(stored.points).filter(|(one, other)| one != other)
    {
        let warning = format!("the marks are out of {given}, but the handout says {stored}");
        console::tell(&[Diagnostic::warning(warning)]);
    }
}

/// The sandbox hides all the files that the command names.
fn confinement(args: &GradeArgs) -> Result<Confinement, Diagnostic> {
    let named =
        [&args.class.roster, &args.class.exceptions, &args.output, &args.feedback, &args.sources];
    let private = args.submissions.iter().chain([&args.field]).chain(named.into_iter().flatten());
    Ok(match &args.user {
        Some(name) => Confinement::OwnUser(User::named(name)?),
        None if args.no_sandbox => Confinement::None,
        None => Confinement::Sandbox(Sandbox::new(private.map(PathBuf::as_path))?),
    })
}

fn grader_of_one_field<'a, E: Assignable>(
    args: &GradeArgs,
    grading: GradeOptions<'a>,
) -> Result<ScriptGrader<'a, E>, Failure> {
    let options = E::options(&grading.context.settings, Purpose::Marking);
    let source = files::read(&args.field, None)?;
    let field = load::parse_field::<E>(&source, &options)?.value;
    refuse_a_glob_of_fields::<E>(args, &options)?;

    let mut target = Target::<E> { source, field, best: Best::Reference(0) };
    if let Some(path) = &args.reference {
        let source = files::read(path, None)?;
        target.best = scripts::reference_best(
            &target,
            &options,
            &source,
            &E::parse_script(&source, &options)?,
        )?;
    }
    let needs_solution = args.reference.is_none() || args.explain || args.feedback.is_some();
    let solution = needs_solution
        .then(|| solve::solve_in_view::<E>(args.limits.solver(), &target.field, &options));
    if let (Some(solution), None) = (&solution, &args.reference) {
        target.best = best_of(solution, target.source.name()).map_err(|error| {
            error.with_option("--reference SCRIPT names a script to mark against")
        })?;
    }
    Ok(ScriptGrader::new(ProblemSet::of_one_field(options, target), solution, grading))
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
