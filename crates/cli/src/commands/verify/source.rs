//! `verify --source`: a program that is built from its files.

use std::path::Path;

use clearway_core::base::source::Diagnostic;
use clearway_course::names;
use clearway_course::submissions::{FileFault, Inventory, Pace};
use clearway_judge::build::{BuildFailure, ProjectFinder, Sent};
use clearway_judge::process::builder::Builder;
use clearway_judge::process::runner::{Inputs, Runner};

use crate::submissions::Listing;

pub(super) fn build<'a>(
    builder: &'a Builder,
    path: &Path,
    inputs: Inputs,
) -> Result<Runner<'a>, Vec<Diagnostic>> {
    let cannot_build = |why: String| {
        let help = "a script called `run` in its folder, after one called `build`, says how; or give a command after `--`";
        vec![
            Diagnostic::error(format!("cannot build {}: {why}", path.display()))
                .with_help(help.to_owned()),
        ]
    };
    let project = ProjectFinder::default()
        .project(&read(path).map_err(|it| vec![it])?)
        .map_err(cannot_build)?;
    builder.build(&project, inputs).map_err(|failure| match failure {
        BuildFailure::Machine(why) => cannot_build(why),
        BuildFailure::Program(output) => {
            let error = format!("{} does not build, so it is not judged", path.display());
            let lines = output.lines().filter(|line| !line.trim().is_empty()).map(Diagnostic::note);
            [Diagnostic::error(error)].into_iter().chain(lines).collect()
        }
    })
}

fn read(path: &Path) -> Result<Vec<Sent>, Diagnostic> {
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
