//! How paths name students. One file for each layout.

pub(crate) mod blackboard;
mod brightspace;
mod canvas;
mod files;
mod folders;
mod moodle;

use serde::Serialize;

use super::names;
use crate::base::source::{Diagnostic, OptionHint};
use crate::base::text::some_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Layout {
    Files,
    Folders,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

impl Layout {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Files => "files",
            Self::Folders => "folders",
            Self::Canvas => "canvas",
            Self::Moodle => "moodle",
            Self::Blackboard => "blackboard",
            Self::Brightspace => "brightspace",
        }
    }

    pub(crate) fn is_a_site(self) -> bool {
        !matches!(self, Self::Files | Self::Folders)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub(crate) name: String,
    /// It means something only to the site whose layout gave it.
    pub(crate) id: Option<String>,
    pub(crate) layout: Layout,
    pub(crate) late: bool,
}

impl Identity {
    pub(crate) fn plain(name: &str, layout: Layout) -> Self {
        Self { name: name.to_owned(), id: None, layout, late: false }
    }

    fn with_id(name: &str, id: &str, layout: Layout) -> Self {
        Self { id: Some(id.to_owned()), ..Self::plain(name, layout) }
    }
}

/// What a file is to its course site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    File,
    /// A page that holds what the student typed.
    TextEntry,
    /// A page that holds only an address.
    Link,
    /// The site's own record of an attempt.
    Receipt,
}

/// Whose a file is.
pub(super) struct Claim {
    pub(super) who: Identity,
    /// Where in the path the student's own name for the file begins.
    pub(super) own_name: usize,
    pub(super) role: Role,
    /// Higher for what was handed in later.
    pub(super) order: Option<u64>,
}

impl Claim {
    fn new(who: Identity, own_name: usize) -> Self {
        Self { who, own_name, role: Role::File, order: None }
    }
}

/// What is known besides the paths.
pub(super) struct Hints<'a> {
    pub(super) layout: Option<Layout>,
    pub(super) is_known_id: &'a dyn Fn(&str) -> bool,
    pub(super) puzzles: &'a [String],
    pub(super) own_files: &'a [String],
}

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
        warnings.push(Diagnostic::warning(format!(
            "no file is named as in the {} layout",
            site.name()
        )));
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

/// The folders that all `paths` begin with, and the `/` after them.
pub(super) fn common_folders<'a>(mut paths: impl Iterator<Item = &'a str>) -> &'a str {
    let folders_of = |path: &'a str| &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    let mut common = folders_of(paths.next().unwrap_or_default().trim_end_matches('/'));
    for path in paths {
        while !path.starts_with(common) {
            common = folders_of(&common[..common.len() - 1]);
        }
    }
    common
}

/// Each folder of a path and then its file, with the offset at which it begins.
fn parts(path: &str) -> impl Iterator<Item = (usize, &str)> {
    path.split('/').scan(0, |next, part| {
        let start = *next;
        *next += part.len() + 1;
        Some((start, part))
    })
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The warning for students whose files may be those of several people.
pub(crate) fn merge_warning(names: &[&str]) -> Diagnostic {
    let names = some_of(names.iter(), names.len() as u64);
    Diagnostic::warning(format!(
        "the work of several people may have been taken for one student's: {names}"
    ))
    .with_option(OptionHint::new("layout", "takes each file for a student").with_value("files"))
}
