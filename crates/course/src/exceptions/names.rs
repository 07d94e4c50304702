//! What the exceptions file and its columns may be called.

use clearway_core::base::names;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{printable, quoted};

use crate::marking::Criterion;
use crate::roster::fold;

/// In any letter case.
const FILE_NAMES: [&str; 2] = ["exceptions.csv", "exceptions.xlsx"];
pub(super) const HEADINGS: [&str; 7] =
    ["student", "mark", "late", "work", "note", "adjust", "entry"];

pub(super) fn known_heading(cell: &str) -> Option<&'static str> {
    let folded = fold(cell);
    HEADINGS.into_iter().find(|heading| *heading == folded.trim_end_matches('s'))
}

/// Why a criterion cannot have this name, and so this column, beside the `earlier` ones.
pub fn fault_in_criterion(name: &str, earlier: &[Criterion]) -> Option<String> {
    let why = if !name.starts_with(char::is_alphanumeric)
        || name.trim() != name
        || printable(name) != name
    {
        "must begin with a letter or a digit, and be one line"
    } else if known_heading(name).is_some() {
        "is a column that the exceptions file has already"
    } else if earlier.iter().any(|criterion| fold(&criterion.name) == fold(name)) {
        "is given twice"
    } else {
        return None;
    };
    Some(format!("the criterion {} {why}", quoted(name)))
}

/// Whether a file in an assignment's folder is called like the exceptions file, or nearly so.
pub fn is_named_like_exceptions(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_near =
        |word: &str| word.contains("exception") || strsim::osa_distance(word, "exceptions") <= 2;
    !names::is_litter(&name) && name.split(|sign: char| !sign.is_alphabetic()).any(is_near)
}

/// The exceptions file among the files of an assignment's folder. To pass over one that was meant
/// to be it would lose the instructor's decisions, so that is an error.
pub fn find_file<'a>(folder: &str, files: &'a [String]) -> Result<Option<&'a str>, Diagnostic> {
    let mut found: Vec<&str> =
        files.iter().map(String::as_str).filter(|name| is_named_like_exceptions(name)).collect();
    found.retain(|name| {
        !names::backed_up(name).is_some_and(|original| files.iter().any(|file| file == original))
    });
    found.sort_unstable();
    let message = match found[..] {
        [] => return Ok(None),
        [name] if FILE_NAMES.contains(&&*name.to_lowercase()) => return Ok(Some(name)),
        [name] => {
            format!("{folder} has {}, which is not the name of an exceptions file", quoted(name))
        }
        [one, other, ..] => format!(
            "{folder} has both {} and {}, and either could hold the exceptions",
            quoted(one),
            quoted(other)
        ),
    };
    let help = format!("keep one such file there, and call it {}", FILE_NAMES.join(" or "));
    Err(Diagnostic::error(message).with_help(help))
}
