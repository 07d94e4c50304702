//! `handout` and `playground`: pages on which to practise in a browser.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueHint};

use super::arguments::{self, EVERY_SCOPE, Limits};
use super::failure::Failure;
use super::files::{self, short_name};
use super::load::{self, AssignmentFolder};
use super::output::Destination;
use super::{console, solve};
use crate::base::source::Diagnostic;
use crate::engine::front_end::{FrontEnd, Teachable};
use crate::engine::settings::{Purpose, Settings};
use crate::exercises;
use crate::verbs::grade::{Best, Marking, Paper, Target};
use crate::verbs::practice::{self, Handout, Lesson, Module};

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
    let AssignmentFolder { paper, marking, settings, paths } = if args.field.is_dir() {
        load::assignment_with_fields::<E>(&args.field, settings, &args.limits.solver())?
    } else {
        one_field::<E>(&args, settings)?
    };
    let destination = Destination::new(Some(&args.output), paths.iter().map(PathBuf::as_path))?;
    if paper.basis().is_provisional() {
        let warning =
            Diagnostic::warning("the best is not proven, so the page's marks are provisional");
        console::tell(&[warning.with_help("a longer --time-limit may prove it".to_owned())]);
    }
    let handout = Handout::new(&short_name(&args.field), &paper, settings, &marking, args.hints)?;
    let page = practice::handout_page(&handout, Lesson::new::<E>(), MODULE)?;
    destination.write(|out| out.write_all(page.as_bytes()))?;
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
    let best = Best::of(
        &solve::solve_in_view::<E>(args.limits.solver(), &field, &options),
        source.name(),
    )?;
    Ok(AssignmentFolder {
        paper: Paper::of_one_field(options, Target { source, field, best }),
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

pub(super) fn write_playground(output: &Path) -> Result<ExitCode, Failure> {
    let mut lessons = Vec::new();
    exercises::list(&mut lessons);
    let page = practice::playground_page(&lessons, MODULE);
    Destination::new(Some(output), [])?.write(|out| out.write_all(page.as_bytes()))?;
    Ok(ExitCode::SUCCESS)
}
