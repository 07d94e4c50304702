//! Finds a header as Windows does: with `\` between folders, and in any letter case.

use clearway_core::base::names;
use regex_lite::{Captures, Regex};

use super::code::Code;

/// Rewrites each `#include` that names one of the program's files to that file's true path.
pub(super) fn mend(all: &mut [Code]) {
    let Ok(include) = Regex::new(r#"(?m)^([ \t]*#[ \t]*include[ \t]*)(["<])([^">\n]+)[">]"#) else {
        return;
    };
    for index in 0..all.len() {
        let code = &all[index];
        if !code.language.has_headers() {
            continue;
        }
        let text = include.replace_all(&code.text, |found: &Captures| {
            let written = found[3].replace('\\', "/");
            match (&found[2], own_file(&written, code, all)) {
                ("\"", Some(path)) => format!("{}\"{path}\"", &found[1]),
                ("<", None) => format!("{}<{}>", &found[1], written.to_lowercase()),
                _ => found[0].to_owned(),
            }
        });
        if text != code.text {
            all[index] = Code {
                tokens: code.language.tokens(&text),
                text: text.into_owned(),
                ..code.clone()
            };
        }
    }
}

/// The path from `code` to the file that it most likely means.
fn own_file(written: &str, code: &Code, all: &[Code]) -> Option<String> {
    let name = names::file_name(written);
    let ending = written.trim_start_matches(['.', '/']).to_lowercase();
    let alike = all.iter().filter(|other| other.name().eq_ignore_ascii_case(name));
    let meant = alike.min_by_key(|other| {
        (
            !other.path.to_lowercase().ends_with(&ending),
            code.distance_to(other),
            other.name() != name,
        )
    })?;
    Some(match meant.path.strip_prefix(code.folder()) {
        Some(below) => below.to_owned(),
        None => "../".repeat(code.depth()) + &meant.path,
    })
}
