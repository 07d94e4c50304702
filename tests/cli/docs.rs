//! Runs every `$ command` in the `console` blocks of the README and the docs, page by page.
//!
//! The lines under a command are its output, both streams together. In them, a line of `...`
//! stands for any lines, and `[..]` for any text. After `console`, a block names any programs that it needs.

use std::path::Path;
use std::process::Command;

use crate::support::{BINARY, Desk, ROOT, Ran, has};

fn line_matches(pattern: &str, line: &str) -> bool {
    match pattern.split_once("[..]") {
        None => pattern == line,
        Some((start, rest)) => line.strip_prefix(start).is_some_and(|line| {
            (0..=line.len())
                .filter_map(|skipped| line.get(skipped..))
                .any(|end| line_matches(rest, end))
        }),
    }
}

fn lines_match(patterns: &[&str], lines: &[&str]) -> bool {
    match patterns {
        [] => lines.is_empty(),
        ["...", rest @ ..] => (0..=lines.len()).any(|skipped| lines_match(rest, &lines[skipped..])),
        [pattern, rest @ ..] => {
            lines.first().is_some_and(|line| line_matches(pattern, line))
                && lines_match(rest, &lines[1..])
        }
    }
}

/// Returns the number of commands run.
fn check(page: &Path) -> usize {
    let (desk, text) = (Desk::new(), std::fs::read_to_string(page).unwrap());
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let blocks = text.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
    let commands: Vec<_> = blocks
        .filter(|block| has(&Vec::from_iter(block.lines().next().unwrap().split_whitespace())))
        .flat_map(|block| block.split("\n$ ").skip(1))
        .map(|entry| entry.replace("\\\n", ""))
        .collect();
    for entry in &commands {
        let [command, expected @ ..] = &entry.lines().collect::<Vec<_>>()[..] else {
            panic!("an empty command")
        };
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {command}")])
            .env("PATH", &path)
            .current_dir(desk.path(""));
        let output = Ran::from(shell.output().unwrap()).out;
        assert!(
            lines_match(expected, &output.lines().map(str::trim_end).collect::<Vec<_>>()),
            "{}: $ {command}\n{output}",
            page.display()
        );
    }
    commands.len()
}

#[test]
fn the_readmes_commands_print_what_it_says() {
    assert!(check(&Path::new(ROOT).join("README.md")) > 0);
}

#[test]
fn the_docs_commands_print_what_they_say() {
    let pages =
        std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    assert!(
        pages
            .filter(|page| page.extension().is_some_and(|end| end == "md"))
            .map(|page| check(&page))
            .sum::<usize>()
            > 0
    );
}
