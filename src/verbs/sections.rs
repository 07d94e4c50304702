//! The line with which a script says which puzzle it is for.

/// The first line of a script that says which puzzle it is for.
pub(crate) fn heading(puzzle: &str) -> String {
    format!("# puzzle: {puzzle}\n")
}

/// The name in a line such as `# puzzle: q2`.
pub(crate) fn in_heading(line: &str) -> Option<&str> {
    let comment = line.trim().strip_prefix('#')?.trim_start();
    let (word, name) = comment.split_at_checked("puzzle".len())?;
    let name = name.trim_start().strip_prefix([':', '='])?;
    word.eq_ignore_ascii_case("puzzle").then_some(name.trim())
}
