//! `verify --source`: a program that is built from its files.

use std::path::Path;

use clearway_assignment::verify::Verifier;
use clearway_core::base::names;
use clearway_core::base::source::Diagnostic;
use clearway_course::submissions::{FileFault, Inventory, Pace};
use clearway_judge::verify::{Unjudged, Verification};
use clearway_runner::build::{BuildFailure, ProjectFinder, SourceFile, is_clearway};
use clearway_runner::choose;
use clearway_runner::choose::{Build, Unbuilt};
use clearway_runner::process::runner::Inputs;

use super::{VerifyArgs, builder};
use crate::submissions::Listing;

/// Builds the program at `path`, and verifies it. It also gives how the program was built.
pub(super) fn verify(
    args: &VerifyArgs,
    path: &Path,
    verifier: &Verifier,
    inputs: &Inputs,
    on_run: &(dyn Fn() + Sync),
) -> Result<(Result<Verification, Unjudged>, Build), Diagnostic> {
    let mut files = read(path)?;
    files.retain(|file| !is_clearway(&file.path, &file.bytes));
    let builder = builder(args)?;
    let hand_in = ProjectFinder::new(None, None, &[], verifier.is_for_solvers())
        .read(&files, args.entry.as_deref());
    let built = hand_in.as_ref().map_err(|why| Unbuilt::from(why.clone()));
    Ok(
        match built
            .and_then(|it| choose::build(it, &builder, inputs, &|program| verifier.probe(program)))
        {
            Ok(mut built) => {
                built.runner.on_run = on_run;
                (verifier.verify(&built), built.build)
            }
            Err(Unbuilt { failure, build }) => (Err(why_unbuilt(failure)), *build),
        },
    )
}

fn why_unbuilt(failure: BuildFailure) -> Unjudged {
    let (why, help) = match failure {
        BuildFailure::Program(output) => return Unjudged::DoesNotBuild(output),
        BuildFailure::UnclearEntry(why) => (why, "--entry FILE says which"),
        BuildFailure::Machine(why) => (
            why,
            "a script called `run` in its folder, after one called `build`, says how; or give a command after `--`",
        ),
    };
    Diagnostic::error(format!("it is not judged, as {why}")).with_help(help).into()
}

fn read(path: &Path) -> Result<Vec<SourceFile>, Diagnostic> {
    let (disk, arguments, files) = Listing::new(&[path.to_owned()], false)?.into_parts();
    let inventory = Inventory::new(&disk, arguments, files);
    let is_wanted = |&index: &usize| {
        let file = &inventory.files[index];
        file.fault.is_none() && !file.is_litter() && !names::is_media(&file.place)
    };
    let wanted: Vec<usize> = (0..inventory.files.len()).filter(is_wanted).collect();
    if let (true, Some(FileFault::Unreadable(why))) =
        (wanted.is_empty(), inventory.files.first().and_then(|it| it.fault.as_ref()))
    {
        return Err(Diagnostic::error(format!("cannot read {}: {why}", path.display())));
    }
    // The argument's own name stays, since it may be a package's.
    let own_name = inventory.arguments[0].place.rfind('/').map_or(0, |slash| slash + 1);
    let sent = inventory.read(&wanted, Pace::OneByOne, &|index, content| {
        let file = &inventory.files[index];
        let content = content
            .clone()
            .map_err(|why| Diagnostic::error(format!("cannot read {}: {why}", file.shown)))?;
        Ok(SourceFile {
            path: names::unpacked_path(&file.place[own_name..]),
            bytes: content.bytes,
            mode: content.mode,
        })
    });
    sent.into_iter().collect()
}
