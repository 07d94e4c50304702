//! Reads what a runtime or a compiler says of an error: what it is, and where.

use std::sync::LazyLock;

use clearway_core::base::text::shortened;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};

use crate::program::{End, Output};

/// How a line begins in the report of an exception that nothing caught, in the usual languages.
const TRACES: [&str; 7] = [
    "Traceback (most recent call last)",
    "Exception in thread",
    "Unhandled exception",
    "Unhandled Exception",
    "terminate called",
    "thread 'main'",
    "panic: ",
];
const ERROR_WORDS: [&str; 5] = ["error", "exception", "invalid", "panic", "assert"];
/// A shell gives a program that a signal ended a status in this range.
const SIGNAL_STATUSES: std::ops::RangeInclusive<i32> = 129..=159;
const LONGEST_ERROR: usize = 160;

/// Python's way to give a file and a line, and that of the other languages.
static PLACE: LazyLock<Result<Regex, regex_lite::Error>> = LazyLock::new(|| {
    Regex::new(
        r#"File "([^"]+)", line (\d+)|([^\s():]+\.(?:java|[cm]?js|rs|go|cs|cpp|cc|c|hpp|h))(?::line |:|\()(\d+)"#,
    )
});

/// A line of the program's own source.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
}

impl Place {
    /// Such as `, in main.py at line 3`, or nothing.
    pub fn in_words(place: Option<&Self>) -> String {
        place.map(|it| format!(", in {} at line {}", it.file, it.line)).unwrap_or_default()
    }

    /// The innermost that these errors name. The program's own files have paths that are not whole.
    pub fn named_in(errors: &str) -> Option<Self> {
        let pattern = PLACE.as_ref().ok()?;
        let place = |text: &str| {
            let text = text.replace("file://", "");
            let found = pattern.captures(&text)?;
            let mut groups = found.iter().skip(1).flatten().map(|group| group.as_str());
            let (file, line) =
                (groups.next()?.trim_start_matches("./"), groups.next()?.parse().ok()?);
            let is_a_librarys = file.starts_with(['/', '<'])
                || file.starts_with("library/")
                || text.contains("at java.");
            (!is_a_librarys).then(|| Self { file: shortened(file, LONGEST_ERROR), line })
        };
        let mut places = errors.lines().filter(|line| !line.contains("warning")).filter_map(place);
        // Python names the innermost last.
        if errors.contains(TRACES[0]) { places.next_back() } else { places.next() }
    }
}

/// The first error of a build that has failed, without its place.
pub fn build_error(printed: &str) -> Option<String> {
    let lines = || printed.lines().map(str::trim).filter(|line| !line.is_empty());
    let error = lines().find_map(|line| match line.split_once("error") {
        _ if line.contains("Error: ") => Some(line),
        Some((_, rest)) if rest.starts_with([':', '[']) || rest.starts_with(" CS") => {
            Some(rest.split_once(": ")?.1)
        }
        _ => line.find("undefined").map(|start| &line[start..]),
    });
    Some(shortened(error.or(lines().next())?, LONGEST_ERROR))
}

impl Output {
    fn lines(&self) -> impl Iterator<Item = &str> {
        self.errors
            .lines()
            .chain(self.out.lines().rev())
            .map(str::trim)
            .filter(|line| !line.is_empty())
    }

    /// Whether a signal or an exception ended it, rather than its own decision.
    pub fn has_crashed(&self) -> bool {
        let is_frame = |line: &str| {
            line.starts_with("at ") && line.contains(['(', ':']) && line.contains(['.', '/'])
        };
        let has_a_frame = || {
            self.errors
                .lines()
                .chain(self.out.lines())
                .any(|it| it.starts_with([' ', '\t']) && is_frame(it.trim()))
        };
        match self.end {
            End::Exited(None) | End::Exceeded(_) => true,
            End::Exited(Some(status)) if SIGNAL_STATUSES.contains(&status) => true,
            End::Flooded => false,
            _ => {
                self.lines().any(|line| TRACES.iter().any(|trace| line.starts_with(trace)))
                    || (has_a_frame() && self.error_line().is_some())
            }
        }
    }

    /// The error that it names, or the signal that ended it.
    pub fn error(&self) -> Option<String> {
        let signal = match self.end {
            End::Flooded => return None,
            End::Exited(Some(134)) => Some("it aborted"),
            End::Exited(Some(136)) => Some("an arithmetic error, such as a division by zero"),
            End::Exited(Some(139)) => Some("a segmentation fault, as from a bad index or pointer"),
            _ => None,
        };
        let line = self.error_line().or(signal)?;
        Some(shortened(line.trim_start_matches("Exception in thread \"main\" "), LONGEST_ERROR))
    }

    fn error_line(&self) -> Option<&str> {
        // Python names the error last, and most others first.
        if self.errors.contains(TRACES[0]) || self.errors.trim_start().starts_with("File \"") {
            return self.errors.lines().rfind(|line| !line.trim().is_empty());
        }
        let names_an_error = |line: &&str| {
            let line = line.to_lowercase();
            ERROR_WORDS.iter().any(|word| line.contains(word))
        };
        // Node shows the line of source first, and C++ and Rust give the message on a line of its own.
        let own_line = self.errors.lines().find(|line| {
            line.split(':').next().is_some_and(|it| it.ends_with("Error") || it.trim() == "what()")
        });
        let after_panic =
            self.errors.lines().skip_while(|line| !line.starts_with("thread '")).nth(1);
        own_line.or(after_panic).map(str::trim).or_else(|| self.lines().find(names_an_error))
    }

    /// How it ended, and the line that says most about why.
    pub fn ending(&self) -> String {
        let how = match self.end {
            End::Exited(Some(0)) | End::StoppedEarly => "no verdict".to_owned(),
            End::Exited(Some(status)) => format!("exit status {status}"),
            End::Exited(None) => "killed by a signal".to_owned(),
            End::TimedOut => return "no verdict in the time".to_owned(),
            End::Flooded => return "more than 1 MiB of output".to_owned(),
            End::Exceeded(resource) => return format!("stopped at the limit on {resource}"),
        };
        match self.error().or(self.lines().next().map(|line| shortened(line, LONGEST_ERROR))) {
            Some(line) => format!("{how}: {line}"),
            None => how,
        }
    }
}
