//! `verify --each`: a program from every student.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clearway_assignment::programs::{Command, GraderConfig, ProgramGrader};
use clearway_assignment::verify::Verifier;
use clearway_core::base::names;
use clearway_core::base::source::Diagnostic;
use clearway_course::marking::Several;
use clearway_course::reports::Format;
use clearway_course::submissions::Pace;
use clearway_runner::build::{ProjectFinder, SourceFile};
use clearway_runner::process::runner::Inputs;
use clearway_runner::process::unpack::write_program;
use clearway_runner::temp::TempPath;

use super::command::SUBMISSION;
use super::{VerifyArgs, builder, inputs};
use crate::class::Request;
use crate::failure::Failure;
use crate::marking;

pub(super) fn execute(
    args: &VerifyArgs,
    folder: &Path,
    verifier: &Verifier,
    usual: Inputs,
    format: Format,
) -> Result<ExitCode, Failure> {
    let has_a_command = !args.command.words.is_empty();
    if has_a_command && !args.command.mentions(SUBMISSION) {
        let error = "with --each, the command must say where each student's program goes";
        let help = format!(
            "write {SUBMISSION} for their folder or file, as in `python3 {SUBMISSION}/main.py`"
        );
        return Err(Diagnostic::error(error).with_help(help).into());
    }
    let command: &Command = &|files, work, builder| {
        let scratch = TempPath::scratch()?;
        let is_folder = args.command.needs_a_folder() || !work.are_most_one_file;
        let command = args.command.for_submission(&submission(files, scratch.path(), is_folder)?);
        let shown = [vec![scratch.path().to_owned()], args.command.paths()].concat();
        let runner = command.runner(usual.clone())?.keeping(scratch);
        Ok(if args.no_sandbox { runner } else { builder.confine(runner, shown) })
    };
    let config = GraderConfig {
        exercise: verifier.exam.name,
        finder: ProjectFinder::new(None, None, &[], verifier.is_for_solvers()),
        builder: builder(args)?,
        inputs: args.command.inputs(usual.clone())?,
        command: has_a_command.then_some(command),
        several: Several::Latest,
        pace: Pace::OneByOne,
        shows_source: false,
    };
    let marking = &args.scale.marking();
    marking::warn_of_idle_pass_mark(marking, format);
    let request = Request {
        class: &args.class,
        assignment: None,
        folder: None,
        inputs: inputs(args).collect(),
        marking,
        submissions: &[folder.to_owned()],
        format,
        output: args.output.as_deref(),
        feedback: None,
    };
    request.open()?.mark(&ProgramGrader::new(verifier, config), None)
}

/// A copy of a student's work in `scratch`, as a folder or as its one program.
fn submission(
    files: &[SourceFile],
    scratch: &Path,
    is_folder: bool,
) -> Result<PathBuf, Diagnostic> {
    files.iter().try_for_each(|file| write_program(&scratch.join(&file.path), &file.bytes))?;
    let programs: Vec<&SourceFile> =
        files.iter().filter(|file| names::may_be_a_program(&file.path)).collect();
    match (files, &programs[..]) {
        ([], _) => Err(Diagnostic::error("there is no file")),
        _ if is_folder => Ok(scratch.to_owned()),
        ([only], _) | (_, &[only]) => Ok(scratch.join(&only.path)),
        _ => Err(Diagnostic::error(format!(
            "{SUBMISSION} is one file for this class, but there is no telling which of theirs it is"
        ))),
    }
}
