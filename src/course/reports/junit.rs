//! JUnit XML, for a CI server.

use std::collections::HashMap;
use std::io::{self, Write};

use maud::html;

use crate::base::text::or_blank;
use crate::base::text::printable;
use crate::course::marks::{Class, outcome};

/// Its text must be printable.
pub(crate) struct TestCase {
    pub(crate) name: String,
    /// The kind of failure, if it failed.
    pub(crate) failure: Option<&'static str>,
    pub(crate) details: String,
}

/// One case for each student.
pub(super) fn write(out: &mut impl Write, class: &Class) -> io::Result<()> {
    let mut times_used: HashMap<String, usize> = HashMap::new();
    let mut cases = Vec::new();
    for row in &class.rows {
        let id = or_blank(row.who.id.as_ref().map(|id| format!(" ({id})")));
        let mut name = printable(&format!("{}{id}", row.who.name)).into_owned();
        while let times @ 2.. =
            *times_used.entry(name.clone()).and_modify(|times| *times += 1).or_insert(1)
        {
            name += &format!(" #{times}");
        }
        let passes = class.passes(row.percent) || row.outcome == outcome::EXCUSED;
        let failure = (!passes).then_some(row.outcome);
        cases.push(TestCase { name, failure, details: class.details(row) });
    }
    let summary = [Some(class.full_marks()), Some(class.what_was_found()), class.options_used()];
    let summary: Vec<String> =
        summary.iter().flatten().map(|line| printable(line).into_owned()).collect();
    write_suite(out, class.title(), &cases, &summary.join("\n"))
}

pub(crate) fn write_suite(
    out: &mut impl Write,
    name: &str,
    cases: &[TestCase],
    summary: &str,
) -> io::Result<()> {
    let (name, tests) = (printable(name), cases.len());
    let failures = cases.iter().filter(|case| case.failure.is_some()).count();
    // The template escapes text and attributes as XML does. Some readers need a time, even of 0.
    let suites = html! {
        testsuites name=(name) tests=(tests) failures=(failures) errors="0" time="0" {
            testsuite name=(name) tests=(tests) failures=(failures) errors="0" skipped="0" time="0" {
                "\n"
                @for case in cases {
                    testcase name=(case.name) classname=(name) time="0" {
                        @match case.failure {
                            Some(kind) => failure type=(kind) message=[case.details.lines().next()] { (case.details) },
                            None => system-out { (case.details) },
                        }
                    }
                    "\n"
                }
                system-out { (summary) }
            }
        }
    };
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", suites.into_string())
}
