//! Tells two programs that differ only in names, comments and white space.

use std::collections::HashMap;

use clearway_core::base::{digest, names};

use super::code::{Code, is_string};

/// Two programs with fewer tokens of their own than this may be the same by chance.
const FEWEST_OWN_TOKENS: usize = 30;

/// `None` if little has been added to the `starters`.
pub(super) fn of(all: &[Code], starters: &[Code]) -> Option<u64> {
    let mut given: HashMap<&str, usize> = HashMap::new();
    let is_used =
        |starter: &&Code| all.iter().any(|code| code.language.name == starter.language.name);
    for token in starters.iter().filter(is_used).flat_map(|starter| &starter.tokens) {
        *given.entry(masked(token, all)).or_default() += 1;
    }
    let is_own = |token: &&String| match given.get_mut(masked(token, all)) {
        Some(left @ 1..) => {
            *left -= 1;
            false
        }
        _ => true,
    };
    if all.iter().flat_map(|code| &code.tokens).filter(is_own).count() < FEWEST_OWN_TOKENS {
        return None;
    }
    let of_file = |code: &Code| {
        digest(code.tokens.iter().map(|token| masked(token, all)).collect::<Vec<_>>())
    };
    let mut digests: Vec<u64> =
        all.iter().filter(|code| !code.tokens.is_empty()).map(of_file).collect();
    digests.sort_unstable();
    Some(digest(digests))
}

/// Every word is the same, and so is every string that names one of the program's files.
fn masked<'a>(token: &'a str, all: &[Code]) -> &'a str {
    let names_a_file = || {
        let name = names::file_name(token.trim_matches(['"', '\'']));
        token.contains(['.', '/'])
            && all.iter().any(|code| code.name() == name || code.stem() == name)
    };
    let is_a_word = token.starts_with(|first: char| first.is_alphabetic() || first == '_');
    if is_a_word || (is_string(token) && names_a_file()) { "name" } else { token }
}
