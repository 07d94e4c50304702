//! Reads a student's file of tests. The kit's `own_tests.py` reads it in the same way.

use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::{quoted, shortened};
use clearway_judge::marking::LARGEST_OWN_FILE;

/// Each part's name, and then what the exercises' statements call it.
const PARTS: [&[&str]; 3] =
    [&["field", "settings", "map"], &["script", "actions", "commands"], &["result"]];
const LONGEST_NAME: usize = 80;

/// A word processor turns three hyphens into one of the others.
const DASHES: [char; 3] = ['-', '–', '—'];

/// One test, as it is written.
pub(super) struct Written {
    pub(super) name: String,
    pub(super) line: usize,
    /// The field, the script and the result.
    pub(super) parts: Result<[Source; 3], Diagnostic>,
}

/// The first `most` tests, and how many there are in all.
pub(super) fn read(source: &Source, most: usize) -> (Vec<Written>, usize) {
    let source = as_typed(source);
    let lines: Vec<&str> = source.text().split_inclusive('\n').collect();
    // The first test may have lost its title.
    let is_a_part = |line: &str| heading(line).and_then(part_called).is_some();
    let start = lines.iter().position(|line| is_a_title(line) || is_a_part(line));
    let mut blocks: Vec<&[&str]> = Vec::new();
    for block in lines[start.unwrap_or(lines.len())..].chunk_by(|_, next| !is_a_title(next)) {
        // A bare line of signs may underline a title, or close a test.
        let is_a_rule = is_a_title(block[0])
            && name_in(block[0]).is_empty()
            && block[1..].iter().all(|line| {
                line.trim().is_empty() || (blocks.is_empty() && heading(line).is_none())
            });
        if !is_a_rule {
            blocks.push(block);
        }
    }

    let written = |(block, number): (&&[&str], usize)| Written {
        name: Some(name_in(block[0]))
            .filter(|it| is_a_title(block[0]) && !it.is_empty())
            .map_or(format!("test {number}"), |it| shortened(it, LONGEST_NAME)),
        line: source.position(source.span_of(block[0]).start).line,
        parts: parts(&source, block),
    };
    (blocks.iter().zip(1..).take(most).map(written).collect(), blocks.len())
}

/// Undoes what a word processor does to quotation marks and to three dots.
fn as_typed(source: &Source) -> Source {
    let text = source.text().replace(['“', '”'], "\"").replace('…', "...");
    Source::new(source.name(), "\n".repeat(source.first_line() - 1) + &text)
}

fn is_a_title(line: &str) -> bool {
    line.trim_start().starts_with("===")
}

fn name_in(title: &str) -> &str {
    title.trim().trim_matches('=').trim()
}

/// The word of a line such as `--- field`.
fn heading(line: &str) -> Option<&str> {
    let line = line.trim();
    let word = line.trim_matches(|sign| DASHES.contains(&sign) || sign == ':' || sign == ' ');
    let has_dashes = line.starts_with("--") || line.starts_with(&DASHES[1..]);
    (has_dashes && !word.is_empty()).then_some(word)
}

/// The part's place in [`PARTS`].
fn part_called(word: &str) -> Option<usize> {
    PARTS.iter().position(|names| names.contains(&word.to_lowercase().as_str()))
}

/// Text between the title and the first heading is the student's own comment.
fn parts(source: &Source, block: &[&str]) -> Result<[Source; 3], Diagnostic> {
    let mut parts: [Option<Source>; 3] = Default::default();
    for lines in block.chunk_by(|_, next| heading(next).is_none()) {
        let Some(word) = heading(lines[0]).map(str::to_lowercase) else { continue };
        let error = |message: String| {
            Diagnostic::error(message).at(source, source.span_of(lines[0].trim()))
        };
        let Some(index) = part_called(&word) else {
            let error = error(format!("a test has no part called {}", quoted(&word)));
            return Err(error.suggesting(&word, PARTS.map(|names| names[0])));
        };

        let text = source.span_of(lines[0]).end..source.span_of(lines[lines.len() - 1]).end;
        if text.len() > LARGEST_OWN_FILE {
            return Err(error(format!("the {word} has more than {LARGEST_OWN_FILE} bytes")));
        }
        if parts[index].replace(source.part(text)).is_some() {
            let help = "each test starts with a line of `===` and its name";
            return Err(error(format!("the test has a second {word}")).with_help(help));
        }
    }

    match parts {
        [Some(field), Some(script), Some(result)] => Ok([field, script, result]),
        _ => {
            let lacking = PARTS[parts.iter().position(Option::is_none).unwrap_or_default()][0];
            let error = Diagnostic::error(format!("the test has no line `--- {lacking}`"));
            Err(error.at(source, source.span_of(block[0].trim())))
        }
    }
}
