//! `handout` and `playground`: pages on which to practise, and the kit for a program.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};
use clearway_assignment::fields::{ProblemSet, Target, best_of};
use clearway_assignment::folder::{ASSIGNMENT_FILE, Folder};
use clearway_assignment::tasks::{Context, scripts};
use clearway_assignment::{Assignable, handout};
use clearway_core::base::files::{self, short_name};
use clearway_core::base::names;
use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::Diagnostic;
use clearway_core::engine::bounds::Teachable;
use clearway_core::engine::settings::Purpose;
use clearway_course::marking::Marking;

use super::solve;
use crate::arguments::{self, EVERY_SCOPE, Limits};
use crate::failure::Failure;
use crate::folder::Bundle;
use crate::output::Destination;
use crate::{console, load};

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
    let context = args.limits.context(arguments::settings(E::OPTIONS, matches), args.hints);
    let folder = args.field.is_dir().then(|| Folder::open::<E>(&args.field)).transpose()?;
    console::tell(folder.as_ref().and_then(|it| it.unread::<E>(&[&args.output])).as_slice());
    if let Some(folder) = folder.as_ref().filter(|it| !it.assignment.task.is_scripts()) {
        return write_kit::<E>(&args, folder, &context);
    }
    let destination = Destination::new(Some(&args.output), [args.field.as_path()])?;
    let page = match &folder {
        Some(folder) => folder.assignment.task.task::<E>().hand_out(folder, &context)?.remove(0),
        None => page_of_one_field::<E>(&args, &context)?,
    };
    destination.write(&|out| out.write_all(&page.content))?;
    Ok(ExitCode::SUCCESS)
}

fn write_kit<E: Assignable>(
    args: &HandoutArgs,
    folder: &Folder,
    context: &Context,
) -> Result<ExitCode, Failure> {
    let task = folder.assignment.task;
    // With hints, a solver's page would hold the solutions.
    if let Some(name) =
        context.settings.0.keys().map(String::as_str).chain(args.hints.then_some("hints")).next()
    {
        let error = format!("a kit says only what {ASSIGNMENT_FILE} does, so it takes no --{name}");
        return Err(Diagnostic::error(error).into());
    }
    if files::is_stdin(&args.output)
        || names::has_extension(&short_name(&args.output), &["html", "htm"])
    {
        let error = Diagnostic::error(format!(
            "the task is `{task}`, so students get a kit of several files"
        ));
        return Err(error.with_help("give --output a .zip, or a new folder").into());
    }
    let mut bundle = Bundle::new(&args.output, [args.field.as_path()])?;
    for file in task.task::<E>().hand_out(folder, context)? {
        bundle.add(&file.path, &file.content)?;
    }
    bundle.finish()?;
    Ok(ExitCode::SUCCESS)
}

fn page_of_one_field<E: Assignable>(
    args: &HandoutArgs,
    context: &Context,
) -> Result<NewFile, Failure> {
    let options = E::options(&context.settings, Purpose::Marking);
    let source = files::read(&args.field, None)?;
    let field = load::parse_field::<E>(&source, &options)?.value;
    let best =
        best_of(&solve::solve_in_view::<E>(args.limits.solver(), &field, &options), source.name())?;
    let identity = handout::Identity::of_field(E::NAME, &args.field, &source);
    let problems = ProblemSet::<E>::of_one_field(options, Target { source, field, best });
    Ok(scripts::page(
        identity,
        &problems,
        context.settings.clone(),
        &Marking::default(),
        &Default::default(),
        context,
    )?)
}

pub(crate) fn write_playground(output: &Path) -> Result<ExitCode, Failure> {
    let lessons = super::CATALOGUE.lessons();
    let page = handout::playground_page(&lessons);
    Destination::new(Some(output), [])?.write(&|out| out.write_all(page.as_bytes()))?;
    Ok(ExitCode::SUCCESS)
}
