//! `verify --each`: a program from every student, through `grade`'s layouts and reports.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::command::{CommandArgs, SUBMISSION};
use super::{VerifyArgs, inputs};
use crate::base::source::Diagnostic;
use crate::base::text::cause;
use crate::cli::drafts::Draft;
use crate::cli::failure::Failure;
use crate::cli::folder::write_with_folders;
use crate::cli::output::Destination;
use crate::cli::submissions::Listing;
use crate::cli::{console, marking};
use crate::engine::describe::Describe;
use crate::verbs::grade::report::Format;
use crate::verbs::grade::{Basis, Class, SetAside};
use crate::verbs::submissions::{
    FileContent, Inventory, Layout, Naming, Pace, Student, Students, names,
};
use crate::verbs::verify::{Unjudged, Verification, report};

type Judge<'a> = dyn Fn(&CommandArgs) -> Result<Verification, Unjudged> + 'a;

pub(super) fn execute<E: Describe>(
    args: &VerifyArgs,
    folder: &Path,
    format: Format,
    judge: &Judge,
) -> Result<ExitCode, Failure> {
    if !args.command.mentions(SUBMISSION) {
        let error = Diagnostic::error(
            "with --each, the command must say where each student's program goes",
        );
        return Err(error
            .with_help(format!(
                "write {SUBMISSION} for their folder or file, as in `python3 {SUBMISSION}/main.py`"
            ))
            .into());
    }
    let roster = marking::read_roster(args.class.roster.as_deref())?;
    format.check(roster.as_ref())?;
    let destination = Destination::new(args.output.as_deref(), inputs(args))?;
    let is_one_student = format == Format::Gradescope;
    let mut listing = Listing::new(&[folder.to_owned()], is_one_student)?;
    if let Some(output) = &args.output {
        listing.protect_from(output)?;
    }
    listing.exclude(args.class.roster.as_deref().as_slice());
    let (disk, arguments, files) = listing.into_parts();
    let inventory = Inventory::new(&disk, arguments, files);
    let naming = Naming {
        layout: args.class.layout,
        is_one_student,
        roster: roster.as_ref(),
        ..Naming::default()
    };
    let mut found = Students::new(&inventory, &naming)?;
    if let Some(roster) = &roster {
        found.find_on(roster);
    }
    found.set_aside_reports(&inventory);
    if found.students.is_empty() {
        return Err(Diagnostic::error("there are no submissions to verify").into());
    }

    let marking = args.scale.marking();
    let bar = console::progress_line(
        Some(found.students.len() as u64),
        "verifying {wide_bar} {pos}/{len}",
    );
    let mut rows = Vec::new();
    for student in &found.students {
        let verify =
            || {
                let cannot = |error| {
                    Diagnostic::error(format!("the files cannot be unpacked: {}", cause(&error)))
                };
                let scratch = Draft::folder_in(&std::env::temp_dir()).map_err(cannot)?;
                judge(&args.command.for_submission(
                    &submission(&inventory, student, scratch.path()).map_err(cannot)?,
                ))
            };
        let files = student.files.iter().map(|it| inventory.files[it.file].shown.clone()).collect();
        rows.push(report::row(student, files, verify(), &marking));
        bar.inc(1);
    }
    bar.finish_and_clear();

    let set_aside = found.unowned.iter().map(|&(file, why)| SetAside {
        file: inventory.files[file].shown.clone(),
        reason: why.to_owned(),
    });
    let class = Class {
        exercise: E::NAME,
        value_name: "checks",
        marking,
        basis: Basis::Checks,
        layout: found.layout,
        rows,
        set_aside: set_aside.collect(),
        warnings: found.warnings,
    };
    let class = class.finish(roster.as_ref());
    destination.write(|out| format.write(out, &class, roster.as_ref()))?;
    console::tell(&format.notes(&class));
    Ok(ExitCode::SUCCESS)
}

/// A student's folder or file. One that is packed, or that a course site has renamed, is first
/// written into `scratch` under the student's own names.
fn submission(inventory: &Inventory, student: &Student, scratch: &Path) -> io::Result<PathBuf> {
    let first = student.files.first().ok_or(io::ErrorKind::NotFound)?;
    let place = &inventory.files[first.file].place;
    let is_a_folder = place[..first.own_name].ends_with('/') && student.who.layout != Layout::Files;
    let in_place = Path::new(if is_a_folder { &place[..first.own_name] } else { place });
    if (is_a_folder && in_place.is_dir())
        || (!student.who.layout.is_a_site()
            && student.files.len() == 1
            && in_place.is_file()
            && !is_a_folder)
    {
        return Ok(in_place.components().collect());
    }

    let own_path = |file: usize| {
        let own_name = student.files.iter().find(|it| it.file == file).map_or(0, |it| it.own_name);
        let parts =
            inventory.files[file].place[own_name..].trim_start_matches([' ', '-', '_']).split('/');
        // An archive's files stand in its place.
        let parts =
            parts.filter(|part| !matches!(*part, "" | "." | "..") && !names::is_archive(part));
        scratch.join(parts.map(|part| part.replace(['\\', ':'], "_")).collect::<PathBuf>())
    };
    let mut wanted: Vec<usize> = student
        .files
        .iter()
        .map(|it| it.file)
        .filter(|&it| inventory.files[it].fault.is_none())
        .collect();
    wanted.sort_unstable();
    let unpack = |file: usize, content: Result<FileContent, String>| {
        write_with_folders(&own_path(file), &content.map_err(io::Error::other)?.bytes)?;
        #[cfg(unix)]
        std::fs::set_permissions(
            own_path(file),
            std::os::unix::fs::PermissionsExt::from_mode(0o700),
        )?;
        Ok(())
    };
    inventory.read(&wanted, Pace::OneByOne, &unpack).into_iter().collect::<io::Result<()>>()?;
    let is_one_file = !is_a_folder && wanted.len() == 1 && !place[first.own_name..].contains('/');
    if is_one_file {
        return Ok(own_path(wanted[0]));
    }
    // Most people pack a folder, not its files.
    match &scratch.read_dir()?.collect::<io::Result<Vec<_>>>()?[..] {
        [only] if only.path().is_dir() => Ok(only.path()),
        _ => Ok(scratch.to_owned()),
    }
}
