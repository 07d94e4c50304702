//! The line with which a script says which puzzle it is for. One file may have several.

use clearway_core::base::puzzle_name::{self, Which};
use clearway_core::base::source::{Source, without_comment};

/// A file with more such lines is no set of scripts, and is read as one.
const MOST_SECTIONS: usize = 100;

/// One script of a file.
pub struct Section {
    pub puzzle: Option<String>,
    pub source: Source,
}

/// Which of the `puzzles` each of a file's `sections` is for.
pub fn puzzles_of(file: &str, sections: &[Section], puzzles: &[String]) -> Vec<Which> {
    let which = |Section { puzzle, .. }: &Section| {
        // The name of a file of several scripts says nothing of those with a heading.
        let file = if sections.len() > 1 && puzzle.is_some() { "" } else { file };
        puzzle_name::which(file, puzzle.as_deref(), puzzles)
    };
    sections.iter().map(which).collect()
}

/// The first line of a script that says which puzzle it is for.
pub fn heading(puzzle: &str) -> String {
    format!("# puzzle: {puzzle}\n")
}

/// The name in a line such as `# puzzle: q2`.
pub fn in_heading(line: &str) -> Option<&str> {
    let comment = line.trim().strip_prefix('#')?.trim_start();
    let (word, name) = comment.split_at_checked("puzzle".len())?;
    let name = name.trim_start().strip_prefix([':', '='])?;
    word.eq_ignore_ascii_case("puzzle").then_some(name.trim())
}

/// The scripts of a file, of which there is at least one.
pub fn split(source: &Source) -> Vec<Section> {
    let text = source.text();
    let lines = text.split_inclusive('\n');
    let headings: Vec<_> = lines
        .filter_map(|line| Some((in_heading(line)?, source.span_of(line))))
        .take(MOST_SECTIONS + 1)
        .collect();
    let before = &text[..headings.first().map_or(0, |(_, span)| span.start)];
    let begins_unnamed = before.lines().filter_map(without_comment).any(|line| !line.is_empty());
    // One such line within a script is only a comment.
    if headings.is_empty()
        || headings.len() > MOST_SECTIONS
        || (begins_unnamed && headings.len() == 1)
    {
        return vec![Section { puzzle: None, source: source.clone() }];
    }
    let mut starts = Vec::from_iter(begins_unnamed.then_some((None, 0..0)));
    starts.extend(headings.into_iter().map(|(name, span)| (Some(name.to_owned()), span)));
    let section =
        |(index, (puzzle, heading)): (usize, &(Option<String>, std::ops::Range<usize>))| {
            // Blank lines before the next heading set it off, and are no steps.
            let end = match starts.get(index + 1) {
                Some((_, next)) => heading.end + text[heading.end..next.start].trim_end().len(),
                None => text.len(),
            };
            Section { puzzle: puzzle.clone(), source: source.part(heading.end..end) }
        };
    starts.iter().enumerate().map(section).collect()
}
