//! `handout` and `playground`: pages on which to practise in a browser.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};

use super::solve;
use crate::base::source::Diagnostic;
use crate::cli::arguments::{self, EVERY_SCOPE, Limits};
use crate::cli::console;
use crate::cli::failure::Failure;
use crate::cli::files::{self, short_name};
use crate::cli::load::{self, AssignmentFolder};
use crate::cli::output::Destination;
use crate::course::marking::Marking;
use crate::engine::front_end::{FrontEnd, Teachable};
use crate::engine::settings::{Purpose, Settings};
use crate::exercises;
use crate::verbs::handout::{self, Handout, Lesson, Module};
use crate::verbs::problem_set::{ProblemSet, Target, best_of};

/// `scripts/build-module` writes both.
const MODULE: Module = Module {
    gzipped: include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/pages/module/clearway.wasm.gz")),
    glue: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/pages/module/clearway.js")),
};

#[derive(Args)]
struct HandoutArgs {
    /// A field's file, or the folder that `assign` made
    #[arg(value_hint = ValueHint::AnyPath)]
    field: PathBuf,
    /// The HTML file to write, or - for standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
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

pub(super) fn execute<E: Teachable>(matches: &ArgMatches) -> Result<ExitCode, Failure> {
    let args = HandoutArgs::from_arg_matches(matches)?;
    let settings = arguments::settings(E::OPTIONS, matches);
    let AssignmentFolder { problems, marking, settings, paths } = if args.field.is_dir() {
        load::assignment_with_fields::<E>(&args.field, settings, &args.limits.solver())?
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
    let page = handout::handout_page(&handout, Lesson::new::<E>(), MODULE)?;
    destination.write(&|out| out.write_all(page.as_bytes()))?;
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

impl FrontEnd for Vec<Lesson> {
    fn practice<E: Teachable>(&mut self) {
        self.push(Lesson::new::<E>());
    }
}

pub(in crate::cli) fn write_playground(output: &Path) -> Result<ExitCode, Failure> {
    let mut lessons = Vec::new();
    exercises::list(&mut lessons);
    let page = handout::playground_page(&lessons, MODULE);
    Destination::new(Some(output), [])?.write(&|out| out.write_all(page.as_bytes()))?;
    Ok(ExitCode::SUCCESS)
}
