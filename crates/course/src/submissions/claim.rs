//! What a path says about whose a file is. Each layout makes such claims.

use clearway_core::base::source::Diagnostic;

use crate::identity::{Identity, Layout};

/// What a file is to its course site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    File,
    /// A page that holds what the student typed.
    TextEntry,
    /// A page that holds only an address.
    Link,
    /// The site's own record of an attempt.
    Receipt,
}

/// Whose a file is.
pub struct Claim {
    pub who: Identity,
    /// Where in the path the student's own name for the file begins.
    pub own_name: usize,
    pub role: Role,
    /// Higher for what was handed in later.
    pub order: Option<u64>,
}

impl Claim {
    pub fn new(who: Identity, own_name: usize) -> Self {
        Self { who, own_name, role: Role::File, order: None }
    }
}

/// What is known besides the paths.
pub struct Hints<'a> {
    pub layout: Option<Layout>,
    pub(crate) is_known_id: &'a dyn Fn(&str) -> bool,
    /// Whether a name is that of someone on the roster.
    pub(crate) is_a_person: &'a dyn Fn(&str) -> bool,
    /// Whether a path is one that the user named, rather than one within that.
    pub(crate) is_an_argument: &'a dyn Fn(&str) -> bool,
    pub puzzles: &'a [String],
    pub own_files: &'a [String],
}

/// The folders that all `paths` begin with, and the `/` after them.
pub(crate) fn common_folders<'a>(mut paths: impl Iterator<Item = &'a str>) -> &'a str {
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
pub fn parts(path: &str) -> impl Iterator<Item = (usize, &str)> {
    path.split('/').scan(0, |next, part| {
        let start = *next;
        *next += part.len() + 1;
        Some((start, part))
    })
}

/// The warning for students whose files may be those of several people.
pub(crate) fn merge_warning(names: &[&str]) -> Option<Diagnostic> {
    let matter = "the work of several people may have been taken for one student's";
    let warning = Diagnostic::warning_for(matter, names)?;
    Some(warning.with_option("--layout files takes each file for a student"))
}
