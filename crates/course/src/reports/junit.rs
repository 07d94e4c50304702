//! JUnit XML, for a CI server.

use std::collections::HashMap;
use std::io::{self, Write};

use clearway_core::base::text::{or_blank, printable};
use quick_xml::Writer;
use quick_xml::events::BytesText;

use crate::marks::{Class, Outcome};

/// Its text must be printable.
pub struct TestCase {
    pub name: String,
    /// The kind of failure, if it failed.
    pub failure: Option<Outcome>,
    pub details: String,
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
        let passes = class.passes(row.result.percent) || row.result.outcome == Outcome::Excused;
        let failure = (!passes).then_some(row.result.outcome);
        cases.push(TestCase { name, failure, details: class.details(row) });
    }
    let summary = [Some(class.full_marks()), Some(class.what_was_found()), class.options_used()];
    let summary: Vec<String> =
        summary.iter().flatten().map(|line| printable(line).into_owned()).collect();
    write_suite(out, class.title(), &cases, &summary.join("\n"))
}

pub fn write_suite(
    out: &mut impl Write,
    name: &str,
    cases: &[TestCase],
    summary: &str,
) -> io::Result<()> {
    let name = printable(name);
    let tests = cases.len().to_string();
    let failures = cases.iter().filter(|case| case.failure.is_some()).count().to_string();
    // Some readers need a time, even of 0.
    let totals = [
        ("name", &*name),
        ("tests", &tests),
        ("failures", &failures),
        ("errors", "0"),
        ("time", "0"),
    ];
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    let mut xml = Writer::new_with_indent(&mut *out, b' ', 2);
    xml.create_element("testsuites").with_attributes(totals).write_inner_content(|xml| {
        let suite = xml
            .create_element("testsuite")
            .with_attributes(totals)
            .with_attribute(("skipped", "0"));
        suite
            .write_inner_content(|xml| {
                cases.iter().try_for_each(|case| write_case(xml, &name, case))?;
                xml.create_element("system-out")
                    .write_text_content(BytesText::new(summary))
                    .map(drop)
            })
            .map(drop)
    })?;
    writeln!(out)
}

fn write_case(xml: &mut Writer<impl Write>, suite: &str, case: &TestCase) -> io::Result<()> {
    let attributes = [("name", &*case.name), ("classname", suite), ("time", "0")];
    let element = xml.create_element("testcase").with_attributes(attributes);
    element
        .write_inner_content(|xml| {
            let details = match case.failure {
                Some(outcome) => xml
                    .create_element("failure")
                    .with_attribute(("type", &*outcome.to_string()))
                    .with_attributes(case.details.lines().next().map(|line| ("message", line))),
                None => xml.create_element("system-out"),
            };
            details.write_text_content(BytesText::new(&case.details)).map(drop)
        })
        .map(drop)
}
