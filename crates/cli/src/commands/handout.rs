//! `handout` and `playground`: pages on which to practise, and the kit for a program.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};
use clearway_assignment::Assignable;
use clearway_assignment::fields::{ProblemSet, Target, best_of};
use clearway_assignment::folder::{ASSIGNMENT_FILE, Assignment, Entries, TaskKind};
use clearway_assignment::handout::{self, Handout, Lesson, intro};
use clearway_assignment::kit::{Kit, SolverFields};
use clearway_core::base::files::{self, short_name};
use clearway_core::base::names;
use clearway_core::base::source::Diagnostic;
use clearway_core::engine::bounds::Teachable;
use clearway_core::engine::settings::{Purpose, Settings};
use clearway_course::marking::Marking;

use super::solve;
use crate::arguments::{self, EVERY_SCOPE, Limits};
use crate::console;
use crate::failure::Failure;
use crate::folder::Bundle;
use crate::load::{self, AssignmentFolder};
use crate::output::Destination;

#[derive(Args)]
struct HandoutArgs {
    /// A field's file, or the folder that `assign` made
    #[arg(value_name = "FIELD|FOLDER", value_hint = ValueHint::AnyPath)]
    field: PathBuf,
    /// The HTML file to write, or - for standard output; for a kit, a .zip or a new folder
    #[arg(short, long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    output: PathBuf,
    /// Let students ask the solver for a good next action
    #[arg(long)]
    hints: bool,
    #[command(flatten)]
    limits: Limits,
}

pub(super) fn define<E: Teachable>(command: Command) -> Command {
    let example = "handout FIELD --output handout.html";
    Limits::aside(
        arguments::define::<E, HandoutArgs>(command, EVERY_SCOPE, example),
        "For the best",
        "10",
    )
}

pub(super) fn execute<E: Assignable>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let args = HandoutArgs::from_arg_matches(matches)?;
    let settings = arguments::settings(E::OPTIONS, matches);
    let AssignmentFolder { problems, marking, settings, paths } = if args.field.is_dir() {
        let assignment = load::assignment::<E>(&args.field)?;
        console::tell(
            Entries::of(&args.field)?.unread::<E>(&assignment, &[&args.output]).as_slice(),
        );
        if !assignment.task.is_scripts() {
            return write_kit::<E>(&args, &assignment, &settings);
        }
        load::fields_of::<E>(&assignment, &args.field, settings, &args.limits.solver())?
    } else {
        one_field::<E>(&args, settings)?
    };
    let destination = Destination::new(Some(&args.output), paths.iter().map(PathBuf::as_path))?;
    if problems.basis().is_provisional() {
        let warning =
            Diagnostic::warning("the best is not proven, so the page's marks are provisional");
        console::tell(&[warning.with_help("a longer --time-limit may prove it".to_owned())]);
    }
    let handout =
        Handout::new(&short_name(&args.field), &problems, settings, &marking, args.hints)?;
    let page = handout::handout_page(
        &handout,
        &intro::read(&args.field)?,
        Lesson::new::<E>(&problems.options),
    )?;
    destination.write(&|out| out.write_all(page.as_bytes()))?;
    Ok(ExitCode::SUCCESS)
}

fn write_kit<E: Assignable>(
    args: &HandoutArgs,
    assignment: &Assignment,
    given: &Settings,
) -> Result<ExitCode, Failure> {
    // With hints, a solver's page would hold the solutions.
    if let Some(name) =
        given.0.keys().map(String::as_str).chain(args.hints.then_some("hints")).next()
    {
        let error = format!("a kit says only what {ASSIGNMENT_FILE} does, so it takes no --{name}");
        return Err(Diagnostic::error(error).into());
    }
    if files::is_stdin(&args.output)
        || names::has_extension(&short_name(&args.output), &["html", "htm"])
    {
        let error = Diagnostic::error(format!(
            "the task is `{}`, so students get a kit of several files",
            assignment.task
        ));
        return Err(error.with_help("give --output a .zip, or a new folder".to_owned()).into());
    }
    let mut bundle = Bundle::new(&args.output, [args.field.as_path()])?;
    let title = assignment.marking.assignment.clone().unwrap_or_else(|| short_name(&args.field));
    let kit = Kit {
        title: &title,
        intro: intro::read(&args.field)?,
        terms: &assignment.terms(),
        marking: &assignment.marking,
        options: &assignment.options,
    };
    let files = if assignment.task == TaskKind::Solver {
        let load =
            |it| load::fields_of::<E>(it, &args.field, Settings::default(), &args.limits.solver());
        let examples = assignment.of_examples();
        let open = load(&examples)?;
        let unseen = load(assignment)?;
        // Nothing is handed in from this page, so it says nothing of points or lateness.
        let marking = Marking { partial_credit: open.marking.partial_credit, ..Marking::default() };
        let handout = Handout::new(&title, &open.problems, open.settings, &marking, false)?;
        let page =
            handout::handout_page(&handout, &kit.intro, Lesson::new::<E>(&open.problems.options))?;
        kit.for_a_solver(&SolverFields { open: &open.problems, unseen: &unseen.problems }, page)?
    } else {
        kit.for_a_program::<E>(assignment.contract()?)?
    };
    for file in files {
        bundle.add(&file.path, &file.content)?;
    }
    bundle.finish()?;
    Ok(ExitCode::SUCCESS)
}

/// A field by itself, as an assignment of one puzzle.
fn one_field<E: Teachable>(
    args: &HandoutArgs,
    settings: Settings,
) -> Result<AssignmentFolder<E>, Failure> {
    let options = E::options(&settings, Purpose::Marking);
    let source = files::read(&args.field, None)?;
    let field = load::parse_field::<E>(&source, &options)?.value;
    let best =
        best_of(&solve::solve_in_view::<E>(args.limits.solver(), &field, &options), source.name())?;
    Ok(AssignmentFolder {
        problems: ProblemSet::of_one_field(options, Target { source, field, best }),
        marking: Marking::default(),
        settings,
        paths: vec![args.field.clone()],
    })
}

pub(crate) fn write_playground(output: &Path) -> Result<ExitCode, Failure> {
    let lessons = super::CATALOGUE.lessons();
    let page = handout::playground_page(&lessons);
    Destination::new(Some(output), [])?.write(&|out| out.write_all(page.as_bytes()))?;
    Ok(ExitCode::SUCCESS)
}
