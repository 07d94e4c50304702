//! `verify --each`: a program from every student.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clearway_core::base::source::Diagnostic;
use clearway_course::marks::Basis;
use clearway_course::names;
use clearway_course::pipeline::Task;
use clearway_course::reports::Format;
use clearway_course::submissions::Pace;
use clearway_course::work::WorkFile;
use clearway_judge::process::unpack;
use clearway_judge::verify::{Exam, Unjudged, Verification, student};
use clearway_system::temp::TempPath;

use super::command::{CommandArgs, SUBMISSION};
use super::{VerifyArgs, inputs};
use crate::class::{Request, Setting};
use crate::failure::Failure;
use crate::marking;

type Verify<'a> = dyn Fn(&CommandArgs) -> Result<Verification, Unjudged> + Sync + 'a;

pub(super) fn execute(
    exam: &Exam,
    args: &VerifyArgs,
    folder: &Path,
    format: Format,
    verify: &Verify,
) -> Result<ExitCode, Failure> {
    if !args.command.mentions(SUBMISSION) {
        let error = "with --each, the command must say where each student's program goes";
        let help = format!(
            "write {SUBMISSION} for their folder or file, as in `python3 {SUBMISSION}/main.py`"
        );
        return Err(Diagnostic::error(error).with_help(help).into());
    }
    let verify_files = |files: &[&WorkFile], are_most_one_file: bool| {
        let scratch = TempPath::scratch()?;
        let is_folder = args.command.needs_a_folder() || !are_most_one_file;
        verify(&args.command.for_submission(&submission(files, scratch.path(), is_folder)?))
    };
    let request = Request {
        class: &args.class,
        assignment: None,
        submissions: &[folder.to_owned()],
        format,
        output: args.output.as_deref(),
        feedback: None,
    };
    marking::warn_of_idle_pass_mark(&args.scale.marking(), format);
    let task = Task {
        exercise: exam.name,
        sandbox: None,
        value_name: "checks",
        basis: Basis::Checks,
        marking: args.scale.marking(),
        pace: Pace::OneByOne,
        mark: &|work| {
            student::mark(exam, work, &|files| verify_files(files, work.are_most_one_file))
        },
    };
    request
        .open(&[], &[])?
        .mark(&Setting { inputs: inputs(args).collect(), ..Setting::default() }, task)
}

/// A copy of a student's work in `scratch`, as a folder or as its one program.
fn submission(files: &[&WorkFile], scratch: &Path, is_folder: bool) -> Result<PathBuf, Diagnostic> {
    let paths = unpack::files(files, scratch)?;
    if is_folder {
        return Ok(scratch.to_owned());
    }
    let is_a_program = |path: &&PathBuf| {
        names::may_be_a_program(&path.strip_prefix(scratch).unwrap_or(path).to_string_lossy())
    };
    match (&paths[..], &paths.iter().filter(is_a_program).collect::<Vec<_>>()[..]) {
        ([only], _) | (_, &[only]) => Ok(only.clone()),
        _ => Err(Diagnostic::error(format!(
            "{SUBMISSION} is one file for this class, but there is no telling which of theirs it is"
        ))),
    }
}
