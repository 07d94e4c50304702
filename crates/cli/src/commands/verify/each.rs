//! `verify --each`: a program from every student.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clearway_assignment::programs;
use clearway_assignment::verify::class;
use clearway_core::base::names;
use clearway_core::base::source::Diagnostic;
use clearway_course::marks::{Basis, Build};
use clearway_course::pipeline::Task;
use clearway_course::reports::Format;
use clearway_course::submissions::Pace;
use clearway_course::work::{Work, WorkFile};
use clearway_judge::process::builder::Builder;
use clearway_judge::process::runner::Inputs;
use clearway_judge::process::unpack;
use clearway_judge::verify::Exam;
use clearway_system::temp::TempPath;

use super::command::SUBMISSION;
use super::{Judge, VerifyArgs, inputs, source};
use crate::class::{Request, Setting};
use crate::failure::Failure;
use crate::marking;

pub(super) fn execute(
    exam: &Exam,
    args: &VerifyArgs,
    folder: &Path,
    format: Format,
    judge: &Judge,
    builder: &Builder,
    usual: &Inputs,
) -> Result<ExitCode, Failure> {
    let has_a_command = !args.command.words.is_empty();
    if has_a_command && !args.command.mentions(SUBMISSION) {
        let error = "with --each, the command must say where each student's program goes";
        let help = format!(
            "write {SUBMISSION} for their folder or file, as in `python3 {SUBMISSION}/main.py`"
        );
        return Err(Diagnostic::error(error).with_help(help).into());
    }
    let by_the_command = |files: &[&WorkFile], work: &Work| {
        let scratch = TempPath::scratch()?;
        let is_folder = args.command.needs_a_folder() || !work.are_most_one_file;
        let command = args.command.for_submission(&submission(files, scratch.path(), is_folder)?);
        let runner = command.runner(usual.clone())?;
        if args.no_sandbox {
            return (judge.verify)(&runner);
        }
        let shown = [vec![scratch.path().to_owned()], args.command.paths()].concat();
        (judge.verify)(&builder.confine(runner, shown))
    };
    let inputs_of_a_build = args.command.inputs(usual.clone())?;
    let verify_files = |files: &[&WorkFile], work: &Work| match has_a_command {
        true => (by_the_command(files, work), Build::default()),
        false => {
            source::judge(programs::read(files).0, work.entry, judge, builder, &inputs_of_a_build)
        }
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
        sandbox: Some(builder.sandbox_name()),
        value_name: "checks",
        basis: Basis::Checks,
        marking: args.scale.marking(),
        pace: Pace::OneByOne,
        mark: &|work| class::mark(exam, work, &|files| verify_files(files, work)),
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
