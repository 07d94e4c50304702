//! A script as the file that is handed in, which says in its first line which puzzle it is for.

use clearway_core::base::puzzle_name::Which;
use clearway_core::base::source::Source;
use clearway_practice::sections;
use serde::Serialize;

use super::puzzle::{Refusal, source};

/// One script of a file that a student has opened.
#[derive(Serialize)]
pub(super) struct Opened {
    /// The index of its puzzle, if the file tells.
    puzzle: Option<usize>,
    script: String,
}

/// Each script goes to the puzzle that `grade` would mark it for.
pub(super) fn open(name: &str, file: &Source, puzzles: &[String]) -> Result<Vec<Opened>, Refusal> {
    let sections = sections::split(file);
    let mut opened: Vec<Opened> = Vec::new();
    for (section, which) in sections.iter().zip(sections::puzzles_of(name, &sections, puzzles)) {
        let puzzle = match which {
            Which::Puzzle(puzzle) => Some(puzzle),
            Which::Unclear if !puzzles.is_empty() => {
                return Err(Refusal::new(
                    "that file's name and its `# puzzle:` line do not name one puzzle of this page",
                ));
            }
            _ => None,
        };
        if puzzle.is_some() && opened.iter().any(|earlier| earlier.puzzle == puzzle) {
            return Err(Refusal::new("that file has two scripts for one puzzle"));
        }
        opened.push(Opened { puzzle, script: section.source.text().to_owned() });
    }
    Ok(opened)
}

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
