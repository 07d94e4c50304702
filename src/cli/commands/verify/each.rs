//! `verify --each`: a program from every student.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::command::{CommandArgs, SUBMISSION};
use super::{VerifyArgs, inputs};
use crate::base::source::Diagnostic;
use crate::base::text::cause;
use crate::cli::class::{Request, Setting};
use crate::cli::drafts::Draft;
use crate::cli::failure::Failure;
use crate::cli::folder::write_with_folders;
use crate::cli::marking;
use crate::course::identity::Layout;
use crate::course::marks::Basis;
use crate::course::names;
use crate::course::pipeline::Task;
use crate::course::reports::Format;
use crate::course::submissions::Pace;
use crate::course::work::WorkFile;
use crate::verbs::verify::{Unjudged, Verification, student};

type Verify<'a> = dyn Fn(&CommandArgs) -> Result<Verification, Unjudged> + Sync + 'a;

pub(super) fn execute(
    exercise: &'static str,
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
    let verify_files = |files: &[&WorkFile]| {
        let cannot =
            |error| Diagnostic::error(format!("the files cannot be unpacked: {}", cause(&error)));
        let scratch = Draft::folder_in(&std::env::temp_dir()).map_err(cannot)?;
        verify(&args.command.for_submission(&submission(files, scratch.path()).map_err(cannot)?))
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
        exercise,
        value_name: "checks",
        basis: Basis::Checks,
        marking: args.scale.marking(),
        pace: Pace::OneByOne,
        mark: &|work| student::mark(work, &verify_files),
    };
    request.open(&[])?.mark(&Setting { inputs: inputs(args).collect(), ..Setting::default() }, task)
}

/// A student's folder or file. One that is packed, or that a course site has renamed, is first
/// written into `scratch` under the student's own names.
fn submission(files: &[&WorkFile], scratch: &Path) -> io::Result<PathBuf> {
    let first = files.first().ok_or(io::ErrorKind::NotFound)?;
    let (place, layout) = (&first.file.place, first.handed_in.layout);
    let folder = &place[..first.handed_in.own_name];
    let is_a_folder = folder.ends_with('/') && layout != Layout::Files;
    if is_a_folder && Path::new(folder).is_dir() {
        return Ok(Path::new(folder).components().collect());
    }
    if !is_a_folder && !layout.is_a_site() && files.len() == 1 && Path::new(place).is_file() {
        return Ok(place.into());
    }

    let mut paths = Vec::new();
    for file in files {
        let Ok(content) = file.read() else { continue };
        let parts = file.own_name().trim_start_matches([' ', '-', '_']).split('/');
        // An archive's files stand in its place.
        let parts =
            parts.filter(|part| !matches!(*part, "" | "." | "..") && !names::is_archive(part));
        let path = scratch.join(parts.map(|it| it.replace(['\\', ':'], "_")).collect::<PathBuf>());
        write_with_folders(&path, &content.bytes)?;
        #[cfg(unix)]
        std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        paths.push(path);
    }
    if !is_a_folder && paths.len() == 1 && !first.own_name().contains('/') {
        return Ok(paths.remove(0));
    }
    // Most people pack a folder, not its files.
    match &scratch.read_dir()?.collect::<io::Result<Vec<_>>>()?[..] {
        [only] if only.path().is_dir() => Ok(only.path()),
        _ => Ok(scratch.to_owned()),
    }
}
