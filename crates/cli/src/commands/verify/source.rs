//! `verify --source`: a program that is built from its files.

use std::path::Path;

use clearway_assignment::verify::class::Judged;
use clearway_core::base::names;
use clearway_core::base::source::Diagnostic;
use clearway_course::marks::Build;
use clearway_course::submissions::{FileFault, Inventory, Pace};
use clearway_judge::build::{BuildFailure, ProjectFinder, Sent, is_clearway};
use clearway_judge::choose::{self, Unbuilt};
use clearway_judge::process::builder::Builder;
use clearway_judge::process::runner::Inputs;
use clearway_judge::verify::Unjudged;

use super::Judge;
use crate::submissions::Listing;

/// Builds a program from its files, and judges it. It also gives how the program was built.
pub(super) fn judge(
    sent: Vec<Sent>,
    entry: Option<&str>,
    judge: &Judge,
    builder: &Builder,
    inputs: &Inputs,
) -> Judged {
    let sent: Vec<Sent> =
        sent.into_iter().filter(|file| !is_clearway(&file.path, &file.bytes)).collect();
    let finder = ProjectFinder::new(None, None, &[], judge.is_for_solvers);
    let hand_in = match finder.read(&sent, entry) {
        Ok(hand_in) => hand_in,
        Err(why) => return (Err(cannot_build(&why)), Build::default()),
    };
    match choose::build(&hand_in, builder, inputs, judge.probe) {
        Ok(mut built) => {
            built.runner.on_run = judge.on_run;
            ((judge.verify)(&built), built.build)
        }
        Err(Unbuilt { failure: BuildFailure::Machine(why), build }) => {
            (Err(cannot_build(&why)), *build)
        }
        Err(Unbuilt { failure: BuildFailure::Program(output), build }) => {
            (Err(Unjudged::DoesNotBuild(output)), *build)
        }
    }
}

fn cannot_build(why: &str) -> Unjudged {
    let help = match why.contains(choose::NO_TELLING) {
        true => "--entry FILE says which",
        false => {
            "a script called `run` in its folder, after one called `build`, says how; or give a command after `--`"
        }
    };
    Diagnostic::error(format!("it is not judged, as {why}")).with_help(help.to_owned()).into()
}

pub(super) fn read(path: &Path) -> Result<Vec<Sent>, Diagnostic> {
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
        Ok(Sent {
            path: names::unpacked_path(&file.place[own_name..]),
            bytes: content.bytes,
            mode: content.mode,
        })
    });
    sent.into_iter().collect()
}
