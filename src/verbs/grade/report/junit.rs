//! JUnit XML, for a CI server: one case for each student.

use std::collections::HashSet;
use std::io::{self, Write};

use maud::html;

use super::{Class, Row, or_blank};
use crate::base::text::printable;
use crate::engine::present::Printer;

pub(super) fn write(out: &mut Printer, class: &Class) -> io::Result<()> {
    let mut names = HashSet::new();
    let mut unique_name = |row: &Row| {
        let name = printable(&row.who.name).into_owned()
            + &or_blank(row.who.id.as_ref().map(|id| format!(" ({id})")));
        let candidates =
            std::iter::once(name.clone()).chain((2..).map(|number| format!("{name} #{number}")));
        candidates.into_iter().find(|candidate| names.insert(candidate.clone()))
    };
    let (tests, failures) =
        (class.rows.len(), class.rows.iter().filter(|row| !class.scale.passes(row)).count());
    let assignment = printable(&class.assignment);
    // The template escapes text and attributes as XML does.
    let suites = html! {
        testsuites name=(assignment) tests=(tests) failures=(failures) errors="0" {
            testsuite name=(assignment) tests=(tests) failures=(failures) errors="0" skipped="0" {
                "\n"
                @for row in &class.rows {
                    testcase name=[unique_name(row)] classname=(assignment) {
                        @let details = row.details(class);
                        @if class.scale.passes(row) {
                            system-out { (details) }
                        } @else {
                            failure type=(row.outcome) message=[details.lines().next()] { (details) }
                        }
                    }
                    "\n"
                }
                system-out { (class.yardstick()) }
            }
        }
    };
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", suites.into_string())
}
