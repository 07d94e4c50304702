//! Runs every `$ command` in the `console` blocks of the README and the docs, page by page.
//!
//! The lines under a command are its output, both streams together. In them, a line of `...`
//! stands for any lines, and `[..]` for any text. After `console`, a block names any programs that it needs.

use std::path::Path;
use std::process::Command;

use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::support::{BINARY, ROOT, Ran, TestDir, has};

/// The exit status that a reader would expect from this output.
fn status_shown(output: &str) -> i32 {
    let has_line = |start| output.lines().any(|line| line.starts_with(start));
    if has_line("error: ") { 2 } else { (has_line("wrong: ") || has_line("unsolvable")).into() }
}

/// Returns the number of commands run.
fn check(page: &Path) -> usize {
    let dir = TestDir::new();
    let text = std::fs::read_to_string(page).unwrap();
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let blocks = text.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
    let entries: Vec<_> = blocks
        .filter(|block| has(&Vec::from_iter(block.lines().next().unwrap().split_whitespace())))
        .flat_map(|block| block.split("\n$ ").skip(1))
        .map(|entry| entry.replace("\\\n", "") + "\n")
        .collect();
    for entry in &entries {
        let (command, expected) = entry.split_once('\n').unwrap();
        println!("{}: $ {command}", page.display());
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &format!("exec 2>&1; {command}")])
            .env("PATH", &path)
            .current_dir(dir.path(""));
        let ran = Ran::from(shell.output().unwrap());
        let output: String = ran.out.lines().map(|line| format!("{}\n", line.trim_end())).collect();
        snapbox::Assert::new().normalize_paths(false).eq(output, expected);
        assert_eq!(ran.status, status_shown(expected));
    }
    entries.len()
}

#[test]
fn the_readmes_commands_print_what_it_says() {
    assert!(check(&Path::new(ROOT).join("README.md")) > 0);
}

#[test]
fn the_docs_commands_print_what_they_say() {
    let files =
        std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|page| page.extension().is_some_and(|end| end == "md"));
    assert!(pages.par_bridge().map(|page| check(&page)).sum::<usize>() > 0);
}
