//! Chooses the layout of a download, and has it name each file's owner.

use clearway_core::base::names;
use clearway_core::base::source::Diagnostic;

use super::{files, folders};
use crate::identity::Layout;
use crate::sites::{blackboard, brightspace, canvas, moodle};
use crate::submissions::claim::{Claim, Hints, common_folders};

pub(super) struct Claimed {
    /// The layout that named the most files.
    pub(super) layout: Layout,
    /// For each path. `None` if it is no student's.
    pub(super) claims: Vec<Option<Claim>>,
    pub(super) warnings: Vec<Diagnostic>,
}

/// Names the owner of each path of one download.
///
/// A site's layout is chosen from all the paths. Files that were added by hand do not fit it, and
/// are named as files or folders, so that no one is lost.
pub(super) fn claim(paths: &[&str], hints: &Hints) -> Claimed {
    let is_work = |path: &&str| !is_instructors(path, hints);
    let root = match common_folders(paths.iter().copied().filter(is_work)) {
        "" if !paths.iter().any(is_work) => common_folders(paths.iter().copied()),
        root => root,
    };
    let mut claims: Vec<Option<Claim>> = paths.iter().map(|_| None).collect();
    let mut warnings = Vec::new();
    let (mut chosen, mut most) = (None, 0);
    // Canvas comes last, as its pattern is the loosest.
    for site in [Layout::Moodle, Layout::Blackboard, Layout::Brightspace, Layout::Canvas] {
        let open: Vec<usize> = (0..paths.len()).filter(|&index| claims[index].is_none()).collect();
        let open_paths: Vec<&str> = open.iter().map(|&index| paths[index]).collect();
        let found = match site {
            _ if hints.layout.is_some_and(|layout| layout != site) => continue,
            Layout::Moodle => open_paths.iter().map(|path| moodle::claim(path)).collect(),
            Layout::Blackboard => blackboard::claim_all(&open_paths),
            Layout::Brightspace => open_paths.iter().map(|path| brightspace::claim(path)).collect(),
            _ => canvas::claim_all(&open_paths, root, hints, &mut warnings),
        };
        let count = found.iter().flatten().count();
        if count > most {
            (chosen, most) = (Some(site), count);
        }
        for (index, claim) in open.into_iter().zip(found) {
            claims[index] = claim;
        }
    }
    if let Some(site) = hints.layout.filter(|layout| layout.is_a_site() && chosen.is_none()) {
        warnings.push(Diagnostic::warning(format!("no file is named as in the {site} layout")));
    }

    let is_index =
        |path: &str| chosen == Some(Layout::Brightspace) && names::file_name(path) == "index.html";
    let open: Vec<usize> = (0..paths.len())
        .filter(|&index| claims[index].is_none() && !is_index(paths[index]))
        .collect();
    let open_paths: Vec<&str> = open.iter().map(|&index| paths[index]).collect();
    let found = match hints.layout {
        Some(Layout::Files) => files::claim_all(&open_paths, root, hints),
        _ => folders::claim_all(&open_paths, root, hints),
    };
    let has_folders = found.iter().flatten().any(|claim| claim.who.layout == Layout::Folders);
    for (index, claim) in open.into_iter().zip(found) {
        claims[index] = claim;
    }
    let plain = if has_folders { Layout::Folders } else { Layout::Files };
    Claimed { layout: chosen.unwrap_or(plain), claims, warnings }
}

/// Whether a file may be the instructor's or the site's. One beside the class's folder must not
/// make that folder a student.
fn is_instructors(path: &str, hints: &Hints) -> bool {
    let name = names::file_name(path);
    hints.own_files.iter().any(|own| own == name)
        || names::has_extension(name, &["csv", "json", "html", "toml", "xml", "xlsx"])
        || names::is_boilerplate(name)
}
