//! Sorts what the user named into downloads, each of which has one layout.
//!
//! `class/*` names one class as many arguments, while `first.zip second.zip` may name two classes.

use std::collections::{BTreeMap, HashMap, HashSet};

use clearway_core::base::names::{self, file_name};

use super::layout;
use crate::submissions::Inventory;
use crate::submissions::claim::{Hints, common_folders};

/// The files of each download. The first holds the first argument.
pub(super) fn split(inventory: &Inventory, files: Vec<usize>, hints: &Hints) -> Vec<Vec<usize>> {
    if inventory.downloaded().count() == 1 {
        return vec![files];
    }
    let mut by_argument: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for file in files {
        by_argument.entry(inventory.files[file].argument).or_default().push(file);
    }
    let place = |argument: usize| inventory.arguments[argument].place.as_str();
    let places = |files: &[usize]| {
        files.iter().map(|&file| inventory.files[file].place.as_str()).collect::<Vec<_>>()
    };
    let is_container = |argument: usize| {
        inventory.arguments[argument].is_folder || names::is_archive(place(argument))
    };

    let mut parent_counts: HashMap<&str, usize> = HashMap::new();
    let mut name_counts: HashMap<&str, usize> = HashMap::new();
    for &argument in by_argument.keys() {
        *parent_counts.entry(parent(place(argument))).or_default() += 1;
        *name_counts.entry(file_name(place(argument))).or_default() += 1;
    }
    let mut containers = by_argument.iter().filter(|(argument, _)| is_container(**argument));
    let are_sections = containers.all(|(_, files)| holds_only_folders(&places(files)));

    let mut downloads = Vec::new();
    let mut pool_index = None;
    for (&argument, files) in &by_argument {
        let stands_alone = parent_counts[parent(place(argument))] == 1
            && name_counts[file_name(place(argument))] == 1;
        let holds_a_class = is_container(argument) && {
            let claimed = layout::claim(&places(files), hints);
            let students: HashSet<_> =
                claimed.claims.iter().flatten().map(|claim| &claim.who.name).collect();
            students.len() > 1 && (claimed.layout.is_a_site() || are_sections || stands_alone)
        };
        if holds_a_class {
            downloads.push(files.clone());
        } else {
            let index = *pool_index.get_or_insert_with(|| {
                downloads.push(Vec::new());
                downloads.len() - 1
            });
            downloads[index].extend(files);
        }
    }
    downloads
}

pub(super) fn parent(place: &str) -> &str {
    place.rsplit_once('/').map_or("", |(parent, _)| parent)
}

fn holds_only_folders(places: &[&str]) -> bool {
    let common = common_folders(places.iter().copied()).len();
    places.iter().all(|place| place[common..].contains('/'))
}
