//! Gives files back the names that they had, before a course site, a browser or an editor changed them.

use std::collections::HashSet;

use clearway_core::base::names;
use clearway_core::base::new_file::NewFile;

use super::classes;
use super::code::Code;
use super::language::Language;

/// Only so small a file is looked through for the names of others.
const LARGEST_SEARCHED: usize = 100_000;

/// `main.py` for Canvas's `main-1.py`, and for a browser's `main (1).py`.
pub(super) fn without_copy_number(name: &str) -> Option<String> {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let (before, number) = match stem.strip_suffix(')') {
        Some(stem) => stem.rsplit_once('(')?,
        None => stem.rsplit_once('-')?,
    };
    let is_a_copy = !before.is_empty() && number.parse::<u16>().is_ok();
    is_a_copy.then(|| format!("{}{extension}", before.trim_end()))
}

/// Takes off a copy's number, and the `.txt` after a source's name. A file keeps a name that another
/// mentions, or whose loss would make it another's twin.
pub(super) fn restore_files(files: &mut [NewFile]) {
    // Nothing renames a file within a folder, but it may have been so before it was put there.
    let may_be_renamed =
        |path: &str| !path.contains('/') || Language::of(path.trim_end_matches(".txt")).is_some();
    let mut taken: HashSet<String> = files.iter().map(|file| file.path.clone()).collect();
    for index in 0..files.len() {
        let path = &files[index].path;
        let name = names::file_name(path);
        let unnumbered = without_copy_number(name).unwrap_or(name.to_owned());
        let restored =
            match unnumbered.strip_suffix(".txt").filter(|source| Language::of(source).is_some()) {
                Some(source) => without_copy_number(source).unwrap_or(source.to_owned()),
                None => unnumbered,
            };
        let mentions_it = |other: &NewFile| {
            other.path != *path
                && other.content.len() <= LARGEST_SEARCHED
                && may_be_renamed(&other.path)
                && memchr::memmem::find(&other.content, name.as_bytes()).is_some()
        };
        let restored = format!("{}{restored}", &path[..path.len() - name.len()]);
        if may_be_renamed(path) && !taken.contains(&restored) && !files.iter().any(mentions_it) {
            taken.insert(restored.clone());
            files[index].path = restored;
        }
    }
}

/// Gives each Java file the name that its class needs, unless another has that.
pub(super) fn restore_classes(all: &mut [Code]) {
    let mut taken: HashSet<String> = all.iter().map(|code| code.path.clone()).collect();
    for code in all.iter_mut().filter(|code| code.language.named_by_class) {
        let path =
            classes::public_class(code).map(|class| format!("{}{class}.java", code.folder()));
        if let Some(path) = path.filter(|path| taken.insert(path.clone())) {
            code.path = path;
        }
    }
}

/// The folder that a Python program's files were in, if its imports show that it is a package. The
/// folder around a hand-in is otherwise taken off.
pub(super) fn lost_package(all: &[Code]) -> Option<String> {
    let python = || all.iter().filter(|code| code.language.package_file.is_some());
    let at_the_top: HashSet<&str> =
        python().filter_map(|code| code.path.split(['/', '.']).next()).collect();
    let mut imports = python().flat_map(|code| code.tokens.windows(4));
    let by_name = imports.find_map(|words| {
        let is_an_import = matches!(words[0].as_str(), "from" | "import")
            && matches!(words[2].as_str(), "." | "import");
        let is_unknown =
            words[1].starts_with(char::is_alphabetic) && !at_the_top.contains(words[1].as_str());
        (is_an_import && is_unknown && at_the_top.contains(words[3].as_str()))
            .then(|| words[1].clone())
    });
    by_name.or_else(|| {
        python()
            .any(|code| code.depth() == 0 && code.has_relative_import())
            .then(|| "program".to_owned())
    })
}
