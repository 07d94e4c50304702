//! Works out which files an entry needs, so that a backup, a scratch file or a unit test does no harm.

use std::collections::{HashMap, HashSet};

use super::code::Code;

/// The entry, and each file that defines a name which it uses, and so on. Where several define a
/// name, the nearest counts.
pub(super) fn needed<'a>(entry: &'a Code, all: &'a [Code]) -> Vec<&'a Code> {
    let mut definers: HashMap<String, &Code> = HashMap::new();
    for code in [entry].into_iter().chain(linkable(entry, all)) {
        for name in code.definitions() {
            definers.entry(name).or_insert(code);
        }
    }
    // A header or an included file may use names too.
    let mut by_name: HashMap<&str, &Code> = HashMap::new();
    for code in nearest_first(entry, all.iter().collect()) {
        by_name.entry(code.name()).or_insert(code);
    }
    let (mut reached, mut seen) = (vec![entry], HashSet::from([entry.file]));
    let mut next = 0;
    while let Some(&code) = reached.get(next) {
        let defining = code.tokens.iter().filter_map(|token| definers.get(token));
        let included = code.names_mentioned().filter_map(|name| by_name.get(name));
        reached.extend(defining.chain(included).filter(|other| seen.insert(other.file)));
        next += 1;
    }
    [entry]
        .into_iter()
        .chain(linkable(entry, all).into_iter().filter(|code| seen.contains(&code.file)))
        .collect()
}

/// The entry and all that may belong with it, for a program that uses what [`needed`] cannot see,
/// such as a global variable.
pub(super) fn all_that_fit<'a>(entry: &'a Code, all: &'a [Code]) -> Vec<&'a Code> {
    let mut names = HashSet::from([entry.name()]);
    let fits = |code: &&'a Code| !code.is_test() && !code.has_main() && names.insert(code.name());
    [entry].into_iter().chain(linkable(entry, all).into_iter().filter(fits)).collect()
}

/// The other files that its compiler could be given, the likeliest first.
fn linkable<'a>(entry: &Code, all: &'a [Code]) -> Vec<&'a Code> {
    let language = entry.language;
    let included: HashSet<&str> = all.iter().flat_map(Code::names_mentioned).collect();
    let may_be_linked = |code: &&Code| {
        let is_its_language = [Some(&language.name), language.also_links.as_ref()]
            .contains(&Some(&code.language.name));
        // Java alone lets several files have a main function.
        let is_twice =
            !language.named_by_class && (code.has_main() || included.contains(code.name()));
        is_its_language
            && code.language.is_source(&code.path)
            && code.file != entry.file
            && !is_twice
            && (!language.is_one_folder || code.folder() == entry.folder())
    };
    nearest_first(entry, all.iter().filter(may_be_linked).collect())
}

/// A copy's name, such as `util_old.c`, is longer than the original's.
fn nearest_first<'a>(entry: &Code, mut files: Vec<&'a Code>) -> Vec<&'a Code> {
    let is_set_aside = |code: &Code| {
        let words = code.folder().split(|character: char| !character.is_alphabetic());
        words
            .map(str::to_lowercase)
            .any(|word| ["backup", "bak", "old", "copy"].contains(&word.as_str()))
    };
    files.sort_by_key(|code| {
        (code.is_test(), is_set_aside(code), entry.distance_to(code), code.name().len())
    });
    files
}
