//! `grade`: marks for a whole class.

mod programs;
mod sources;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};
use clearway_assignment::Assignable;
use clearway_assignment::fields::{ProblemSet, Target, best_of};
use clearway_assignment::folder::{Assignment, Entries};
use clearway_assignment::tasks::scripts::{self, Advising, Grader};
use clearway_core::base::files;
use clearway_core::base::source::{Diagnostic, OptionHint};
use clearway_core::engine::bounds::Gradable;
use clearway_core::engine::describe::Describe;
use clearway_core::engine::search::Solution;
use clearway_core::engine::settings::{Purpose, Settings};
use clearway_course::marking::Marking;
use clearway_course::marks::Best;
use clearway_course::pipeline::Task;
use clearway_course::reports::Format;
use clearway_course::submissions::Pace;
use clearway_practice::explain::Advice;

use super::solve;
use crate::arguments::{self, AdviceLevel, EVERY_SCOPE, Limits, one_of};
use crate::class::{self, ClassArgs, Request, Setting};
use crate::console;
use crate::failure::Failure;
use crate::load::{self, AssignmentFolder};
use crate::marking::{self, MarkingArgs};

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

/// What the class is marked against.
struct Standard<E: Gradable> {
    problems: ProblemSet<E>,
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
        "grade week2 submissions.zip --roster export.csv --output marks.html\ngrade FIELD submissions.zip --output marks.csv",
    )
}

pub(super) fn execute<E: Assignable>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let args = GradeArgs::from_arg_matches(matches)?;
    let format = class::format(args.format, args.output.as_deref())?;
    let mut inputs = Vec::from_iter(args.reference.as_deref());
    let request = Request {
        class: &args.class,
        assignment: Some(&args.field),
        submissions: &args.submissions,
        format,
        output: args.output.as_deref(),
        feedback: args.feedback.as_deref(),
    };
    let assignment = args.field.is_dir().then(|| assignment::<E>(&args)).transpose()?;
    let criteria = assignment.as_ref().map_or(&[][..], |assignment| &assignment.marking.criteria);
    let class = request.open(&inputs, criteria)?;
    warn_of_idle_options(&args, format);
    if let Some(assignment) = &assignment {
        console::tell(
            Entries::of(&args.field)?.unread::<E>(assignment, &class.named_paths()).as_slice(),
        );
        warn_of_other_points(&args.marking.marking(), &assignment.marking);
    }
    let settings = arguments::settings(E::OPTIONS, matches);
    if let Some(assignment) = assignment.as_ref().filter(|it| !it.task.is_scripts()) {
        return programs::mark::<E>(&args, assignment, settings, class, format);
    }
    if args.sources.is_some() {
        return Err(Diagnostic::error("--sources is for an assignment to write a program").into());
    }
    if args.no_sandbox {
        console::tell(&[Diagnostic::warning(
            "--no-sandbox has no effect, as scripts are not programs",
        )]);
    }
    let standard = standard::<E>(&args, assignment.as_ref(), settings, format)?;
    let problems = &standard.problems;
    inputs.extend(standard.paths.iter().map(PathBuf::as_path));

    let marking = args.marking.marking().or(standard.marking.clone());
    let advising = Advising {
        solver: args.limits.solver(),
        time: args.limits.time_limit / ADVICE_SHARE,
        in_report: args.explain.then(|| args.advice.or(Advice::Full)),
        in_feedback: args.advice.or(Advice::Nudge),
        solution: standard.solution.as_ref(),
    };
    let grader =
        Grader { problems, marking: &marking, advising, shows_scripts: format == Format::Html };
    let setting =
        Setting { inputs, puzzles: problems.puzzle_names(), owners: problems.owners.as_ref() };
    let task = Task {
        exercise: E::NAME,
        value_name: E::MANUAL.value_name,
        basis: problems.basis(),
        sandbox: None,
        marking: marking.clone(),
        // The advice on one script may use every core, and the solver's whole memory.
        pace: if args.explain || args.feedback.is_some() { Pace::OneByOne } else { Pace::Parallel },
        mark: &|work| grader.mark(work),
    };
    class.mark(&setting, task)
}

fn warn_of_idle_options(args: &GradeArgs, format: Format) {
    if args.advice.is_given() && !args.explain && args.feedback.is_none() {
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

fn standard<E: Gradable>(
    args: &GradeArgs,
    assignment: Option<&Assignment>,
    settings: Settings,
    format: Format,
) -> Result<Standard<E>, Failure> {
    let standard = match assignment {
        Some(assignment) => {
            let AssignmentFolder { problems, marking, paths, .. } =
                load::fields_of::<E>(assignment, &args.field, settings, &args.limits.solver())?;
            Standard { problems, marking, paths, solution: None }
        }
        None => field_standard(args, &settings)?,
    };
    if format.is_a_gradebook() && standard.problems.basis().is_provisional() {
        let message = format!(
            "the best script is not proven, so the marks would depend on this machine; {format} needs final ones"
        );
        let help =
            "give a script to mark against with --reference, or a longer --time-limit".to_owned();
        return Err(Diagnostic::error(message).with_help(help).into());
    }
    Ok(standard)
}

fn assignment<E: Assignable>(args: &GradeArgs) -> Result<Assignment, Diagnostic> {
    if args.reference.is_some() {
        return Err(Diagnostic::error(
            "--reference is for one field; an assignment keeps its own bests",
        ));
    }
    load::assignment::<E>(&args.field)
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
                best_of(solved, target.source.name()).map_err(|error| error.with_option(hint))?;
        }
    }
    Ok(Standard {
        problems: ProblemSet::of_one_field(options, target),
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
    scripts::reference_best(target, options, &source, &script).map_err(Failure::from)
}
