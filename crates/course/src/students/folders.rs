//! A folder or an archive is a student. So is a file that lies beside them.

use clearway_core::base::names;

use super::files;
use crate::identity::{Identity, Layout};
use crate::submissions::claim::{Claim, Hints, common_folders};

pub(super) fn claim_all(paths: &[&str], root: &str, hints: &Hints) -> Vec<Option<Claim>> {
    let root = students_root(paths, root, hints);
    let folder_of = |path: &'_ str| Some(path.strip_prefix(root)?.split_once('/')?.0.len());
    let loose: Vec<&str> = paths.iter().copied().filter(|path| folder_of(path).is_none()).collect();
    let mut loose_claims = files::claim_all(&loose, root, hints).into_iter();
    let claim = |path: &&str| {
        let Some(length) = folder_of(path) else { return loose_claims.next().flatten() };
        let folder = &path[root.len()..][..length];
        let name = if names::is_archive(folder) { names::stem(folder) } else { folder };
        let claim = Claim::new(Identity::plain(name, Layout::Folders), root.len() + length + 1);
        (!folder.starts_with('.') || !names::is_boilerplate(folder)).then_some(claim)
    };
    paths.iter().map(claim).collect()
}

/// The folder that the students are in. `root` is the one that holds all the scripts, which is too
/// deep if only one student's folder has any.
fn students_root<'a>(paths: &[&'a str], root: &'a str, hints: &Hints) -> &'a str {
    // Another folder that branches off above the root is a student with no script.
    let branch = |path: &&str| {
        let mut shared = root;
        while !path.starts_with(shared) {
            shared = common_folders(std::iter::once(shared));
        }
        let (folder, _) = path[shared.len()..].split_once('/')?;
        (shared != root && !names::is_boilerplate(folder)).then_some(shared)
    };
    if let Some(outer) = paths.iter().filter_map(branch).min_by_key(|outer| outer.len()) {
        return outer;
    }
    let has_folders =
        paths.iter().any(|path| path.strip_prefix(root).is_some_and(|it| it.contains('/')));
    let is_a_person = |path: &str| (hints.is_a_person)(names::stem(names::file_name(path)));
    let is_named_for_one =
        || is_a_person(root.trim_end_matches('/')) && !paths.iter().any(|path| is_a_person(path));
    if !has_folders && (hints.layout == Some(Layout::Folders) || is_named_for_one()) {
        // One student's own folder.
        return common_folders(std::iter::once(root));
    }
    root
}
