//! A file is a student, named by its stem.

use std::collections::{HashMap, HashSet};

use clearway_core::base::names::{self, file_name};
use clearway_core::base::puzzle_name;

use crate::identity::{Identity, Layout};
use crate::submissions::claim::{Claim, Hints};

pub(super) fn claim_all(paths: &[&str], root: &str, hints: &Hints) -> Vec<Option<Claim>> {
    let names = student_names(paths, hints);
    let folder = |path: &'_ str| {
        path.len() - file_name(path.trim_end_matches('/')).len() - usize::from(path.ends_with('/'))
    };
    let mut folders_of_name: HashMap<&str, HashSet<&str>> = HashMap::new();
    for (path, name) in paths.iter().zip(&names) {
        folders_of_name.entry(name).or_default().insert(&path[..folder(path)]);
    }
    let claim = |(path, name): (&&str, &String)| {
        let folders = &path[..folder(path)];
        let below_root = folders.strip_prefix(root).unwrap_or_default();
        if names::is_boilerplate(path.strip_prefix(root).unwrap_or(file_name(path))) {
            return None;
        }
        // Files of one name in two folders are two students.
        let name = if folders_of_name[name.as_str()].len() > 1 {
            &format!("{below_root}{name}")
        } else {
            name
        };
        Some(Claim::new(Identity::plain(name, Layout::Files), folders.len()))
    };
    paths.iter().zip(&names).map(claim).collect()
}

fn student_names(paths: &[&str], hints: &Hints) -> Vec<String> {
    let stems: Vec<&str> =
        paths.iter().map(|path| names::stem(file_name(path.trim_end_matches('/')))).collect();
    // An extension that is not known counts as one if every such file has it. `smith` in `j.smith` does not.
    let whole_names = paths.iter().zip(&stems).filter(|(path, stem)| file_name(path) == **stem);
    let endings: HashSet<&str> =
        whole_names.filter_map(|(_, stem)| names::extension(stem)).collect();
    let shared_ending = if endings.len() == 1 { endings.into_iter().next() } else { None };
    let name = |(path, &stem): (&&str, &&str)| {
        let stem = match stem.rsplit_once('.') {
            Some((before, ending)) if file_name(path) == stem && Some(ending) == shared_ending => {
                before
            }
            _ => stem,
        };
        match puzzle_name::without(stem, hints.puzzles) {
            // `q1.txt` is named by the folder that it is in.
            name if name.is_empty() => path.rsplit('/').nth(1).map_or(stem, names::stem).to_owned(),
            name => name,
        }
    };
    paths.iter().zip(&stems).map(name).collect()
}
