//! A script as the file that is handed in, which says in its first line which puzzle it is for.

use clearway_core::base::source::Source;
use clearway_practice::sections;

use super::puzzle::{Refusal, source};

/// The line that goes above `script` in its file. It is empty if none is needed.
pub(super) fn heading(puzzle: &str, script: &str) -> String {
    let is_there = script
        .lines()
        .filter_map(sections::in_heading)
        .any(|name| name.eq_ignore_ascii_case(puzzle));
    if puzzle.is_empty() || is_there { String::new() } else { sections::heading(puzzle) }
}

/// The script as `grade` reads it from that file, so that both give a line the same number.
pub(super) fn as_marked(puzzle: &str, script: &str) -> Result<Source, Refusal> {
    let file = source("script", &(heading(puzzle, script) + script))?;
    match &sections::split(&file)[..] {
        [only] => Ok(only.source.clone()),
        _ => Err(Refusal::new("a `# puzzle:` line begins another script; take it out")),
    }
}
