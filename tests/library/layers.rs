//! The layout of `src/`, as ARCHITECTURE.md gives it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Each floor, and those that it may import.
const FLOORS: [(&str, &[&str]); 7] = [
    ("base", &[]),
    ("engine", &["base"]),
    ("course", &["base"]),
    ("exercises", &["base", "engine"]),
    ("verbs", &["base", "engine", "course"]),
    ("cli", &["base", "engine", "course", "exercises", "verbs"]),
    ("web", &["base", "engine", "exercises", "verbs"]),
];
const EXERCISES: [&str; 3] = ["starfleet", "turtle", "bulldozer"];

/// Each source file under a folder of `src/`, without its comments and its unit tests.
fn code_in(folder: impl AsRef<Path>) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder);
    let mut files = Vec::new();
    for path in folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            files.extend(code_in(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let lines = text.split("\n#[cfg(test)]\nmod tests").next().unwrap().lines();
            let code: Vec<&str> =
                lines.filter(|line| !line.trim_start().starts_with("//")).collect();
            files.push((path, code.join("\n")));
        }
    }
    files
}

/// The word after each `prefix`. It is empty where a brace follows.
fn named_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(prefix)
        .skip(1)
        .map(|rest| rest.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap())
}

#[test]
fn a_floor_imports_only_those_below_it() {
    assert!(code_in("verbs").len() > 10);
    for (floor, below) in FLOORS {
        for (path, code) in code_in(floor) {
            for used in named_after(&code, "crate::") {
                assert!(
                    used == floor || below.contains(&used),
                    "{} uses crate::{used}",
                    path.display()
                );
            }
            assert!(!code.contains("super::super"), "{} climbs out of its folder", path.display());
        }
    }
}

#[test]
fn only_the_list_of_exercises_names_one() {
    for (floor, _) in FLOORS.into_iter().filter(|&(floor, _)| floor != "exercises") {
        for (path, code) in code_in(floor) {
            // The front ends' help has examples.
            let code = code
                .to_lowercase()
                .replace("clearway starfleet", "")
                .replace("clearway turtle", "")
                .replace("clearway bulldozer", "");
            assert!(!EXERCISES.iter().any(|name| code.contains(name)), "{}", path.display());
        }
    }
    for exercise in EXERCISES {
        for (path, code) in code_in(format!("exercises/{exercise}")) {
            assert!(
                named_after(&code, "exercises::").all(|used| used == exercise),
                "{}",
                path.display()
            );
        }
    }
}

#[test]
fn only_a_front_end_knows_of_flags_files_and_processes() {
    for (path, code) in
        ["base", "engine", "course", "exercises", "verbs"].into_iter().flat_map(code_in)
    {
        for barred in [
            "clap",
            "ratatui",
            "std::fs",
            "std::process",
            "std::env",
            "std::time::Instant",
            "println!",
            " --",
            "\"--",
        ] {
            let code = code.replace("\"--share:", "").replace("\"--\"", "");
            assert!(!code.contains(barred), "{} has {barred}", path.display());
        }
    }
}

/// The module paths, from `src/`, that a file's `use` lines name.
fn imports(path: &Path, code: &str) -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folder = path.parent().unwrap();
    let parent = if path.ends_with("mod.rs") { folder.parent().unwrap() } else { folder };
    let mut found = Vec::new();
    for (prefix, start) in [("use crate::", root.as_path()), ("use super::", parent)] {
        for rest in code.split(prefix).skip(1) {
            let line: String = rest.split(';').next().unwrap().split_whitespace().collect();
            let (stem, list) = line.split_once('{').unwrap_or(("", &line));
            for item in list.split([',', '}']).filter(|item| !item.is_empty()) {
                found.push(start.join(format!("{stem}{item}").replace("::", "/")));
            }
        }
    }
    found
}

/// In each folder, among its files and its folders. A file may use what its own `mod.rs` defines.
#[test]
fn nothing_imports_its_neighbour_in_a_circle() {
    let mut uses: BTreeMap<PathBuf, BTreeSet<PathBuf>> = BTreeMap::new();
    for (path, code) in code_in("") {
        for used in imports(&path, &code) {
            let user = path.with_extension("");
            let shared = user.iter().zip(&used).take_while(|(one, other)| one == other).count();
            let [user, used] =
                [&user, &used].map(|it| PathBuf::from_iter(it.iter().take(shared + 1)));
            if user != used && (used.is_dir() || used.with_extension("rs").exists()) {
                uses.entry(user).or_default().insert(used);
            }
        }
    }
    assert!(uses.len() > 100);
    // One that imports none of those left is in no circle.
    while let Some(free) = uses
        .iter()
        .find(|(_, used)| !used.iter().any(|it| uses.contains_key(it)))
        .map(|it| it.0.clone())
    {
        uses.remove(&free);
    }
    assert_eq!(uses, BTreeMap::new());
}
