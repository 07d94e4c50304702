//! What a file of tests comes to, and what its student is told.

use std::sync::Arc;

use clearway_core::base::percent::Percent;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::{capitalised, counted, printable, quoted};
use clearway_course::marks::{Assessment, Breakdown, Flag, Outcome};
use clearway_judge::mutants::{BadResult, MOST_TESTS};
use clearway_judge::result::CheckResult;
use clearway_pages::with_code;
use clearway_runner::program::CaseFiles;
use maud::html;
use serde::Serialize;

use super::Targets;
use super::file::{self, Written};
use crate::programs::result::check_marks;

#[derive(Default, Serialize)]
pub(super) struct SuiteResult {
    /// One for each wrong program. It passes if a valid test catches that.
    checks: Vec<CheckResult>,
    tests: Vec<TestResult>,
    /// What each of the wrong programs that got through does wrong.
    #[serde(skip)]
    missed: Vec<String>,
    /// How many tests come after the last that is marked.
    #[serde(skip)]
    unmarked: usize,
}

#[derive(Serialize)]
struct TestResult {
    name: String,
    valid: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
    caught: Vec<&'static str>,
    /// What each of those does wrong.
    #[serde(skip)]
    mistakes: Vec<String>,
    #[serde(skip)]
    line: usize,
    /// Whether its result is wrong, as against its form.
    #[serde(skip)]
    is_wrong: bool,
    /// `None` if it cannot be read.
    #[serde(skip)]
    input: Option<CaseFiles>,
    #[serde(skip)]
    is_an_example: bool,
}

impl TestResult {
    fn new(targets: &Targets, Written { name, line, parts }: Written) -> Self {
        let mut test = Self {
            name,
            valid: false,
            why: None,
            caught: Vec::new(),
            mistakes: Vec::new(),
            line,
            is_wrong: false,
            input: None,
            is_an_example: false,
        };
        let read = parts.and_then(|[field, script, result]| {
            Ok((targets.rules.read(&field, &script)?, [field, script, result]))
        });
        let (input, [field, script, result]) = match read {
            Ok(read) => read,
            Err(error) => return Self { why: Some(with_a_line(&error, line)), ..test },
        };
        let files = input.files();
        test.is_an_example = targets.examples.iter().any(|example| example.files == files);
        test.input = Some(files);

        let Err(fault) = input.check(result.text()) else {
            let caught = targets.mutants.iter().filter(|(mutant, _)| input.catches(mutant));
            (test.caught, test.mistakes) =
                caught.map(|(it, _)| (it.name, it.summary.clone())).unzip();
            return Self { valid: true, ..test };
        };
        // A blank line that was only meant to set the result off is a slip of form.
        let without_blanks = Source::new("", script.text().trim_end());
        let has_spare_blanks = targets
            .rules
            .read(&field, &without_blanks)
            .is_ok_and(|it| it.check(result.text()).is_ok());
        let how = match fault {
            BadResult::NotAsAsked => "not written as asked",
            BadResult::Wrong if has_spare_blanks => {
                "wrong, since a blank line at the end of the script is a step"
            }
            BadResult::Wrong => "wrong",
        };
        let right = input
            .right_result()
            .lines()
            .map(|line| Vec::from_iter(line.split_whitespace()).join(" "));
        let why = format!(
            "line {}: the result is {}; the right one is `{}`",
            result.first_line(),
            how,
            Vec::from_iter(right).join("`, `")
        );
        Self { why: Some(why), is_wrong: fault == BadResult::Wrong && !has_spare_blanks, ..test }
    }

    fn is_broken(&self) -> bool {
        !self.valid && !self.is_wrong
    }

    /// To follow its name.
    fn verdict(&self) -> String {
        match (&self.why, &self.mistakes[..]) {
            (Some(why), _) if why.ends_with('?') => format!("is not valid: {why}"),
            (Some(why), _) => format!("is not valid: {why}."),
            (None, []) => "is valid, and catches nothing.".to_owned(),
            (None, mistakes) => {
                format!("is valid, and catches {}: {}.", mistakes.len(), mistakes.join("; "))
            }
        }
    }
}

/// An error in a part of a test may have no place of its own.
fn with_a_line(error: &Diagnostic, line: usize) -> String {
    match error.position() {
        Some(_) => error.one_line(),
        None => format!("line {line}: {}", error.one_line()),
    }
}

impl SuiteResult {
    pub(super) fn new(targets: &Targets, source: &Source) -> Self {
        let (written, count) = file::read(source, MOST_TESTS);
        let tests: Vec<TestResult> =
            written.into_iter().map(|test| TestResult::new(targets, test)).collect();
        let mut result = Self { unmarked: count - tests.len(), tests, ..Self::default() };
        for (mutant, weight) in &targets.mutants {
            let is_caught = result.tests.iter().any(|test| test.caught.contains(&mutant.name));
            result.checks.push(CheckResult::new(
                mutant.name,
                "wrong programs",
                *weight,
                is_caught.into(),
                1,
            ));
            result.missed.extend((!is_caught).then(|| mutant.summary.clone()));
        }
        result
    }

    pub(super) fn percent(&self) -> Percent {
        CheckResult::mark(&self.checks)
    }

    pub(super) fn has_a_readable_test(&self) -> bool {
        self.tests.iter().any(|test| test.input.is_some())
    }

    pub(super) fn has_own_tests(&self) -> bool {
        self.tests.iter().any(|test| !test.is_an_example)
    }

    /// The field and the script of each test that is not one of the statement's.
    pub(super) fn own_inputs(&self) -> Vec<(&str, &str)> {
        let own = self.tests.iter().filter(|test| !test.is_an_example).flat_map(|test| &test.input);
        own.map(|files| (files.field.as_str(), files.script.as_str())).collect()
    }

    fn count(&self, applies: fn(&TestResult) -> bool) -> usize {
        self.tests.iter().filter(|test| applies(test)).count()
    }

    /// It gives no result and no mistake away.
    fn counts(&self) -> String {
        let faults = [
            (self.count(|it| it.is_wrong), "with a wrong result"),
            (self.count(TestResult::is_broken), "not written as asked"),
        ];
        let faults = faults
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, how)| format!(", {count} {how}"));
        format!(
            "{}: {} valid{}; {} of {} caught",
            counted(self.tests.len(), "test"),
            self.count(|test| test.valid),
            String::from_iter(faults),
            self.checks.len() - self.missed.len(),
            counted(self.checks.len(), "wrong program")
        )
    }

    /// `file` is the name of the student's.
    pub(super) fn assessment(&self, file: &str) -> Assessment {
        let passed = self.missed.is_empty();
        let mut row = Assessment {
            passed,
            value: Some((self.checks.len() - self.missed.len()) as u64),
            percent: Some(self.percent()),
            breakdown: Some(Arc::new(self.breakdown())),
            ..Assessment::new(if passed { Outcome::Right } else { Outcome::Wrong }, self.counts())
        };
        for test in self.tests.iter().filter(|test| !test.valid) {
            row.add_mistake(if test.is_wrong {
                "a test has a wrong result"
            } else {
                "a test is not written as asked"
            });
            row.marked_lines.push((file.to_owned(), test.line));
        }
        // Its student may have lost marks by a slip, and not by the rules.
        if !passed && self.count(TestResult::is_broken) > 0 {
            row.flag(Flag::FORMAT);
        }
        if !self.has_own_tests() {
            row.feedback.asides.push("the file has only the statement's examples".to_owned());
        }
        if self.unmarked > 0 {
            let more = counted(self.unmarked, "more test");
            row.feedback.asides.push(format!(
                "only the first {MOST_TESTS} tests are marked, and the file has {more}"
            ));
        }
        row
    }

    pub(super) fn breakdown(&self) -> Breakdown {
        let ([caught, all], percent) = (CheckResult::weights(&self.checks), self.percent());
        let sum = format!(
            "The wrong programs that are caught weigh {caught} of {all}, which is {percent}%."
        );
        let mut evidence = String::new();
        for test in &self.tests {
            evidence += &format!("{} {}\n", quoted(&test.name), printable(&test.verdict()));
        }
        evidence.extend((!self.missed.is_empty()).then_some("\nThe mistakes that got through:\n"));
        evidence.extend(self.missed.iter().map(|summary| format!("- {summary}\n")));

        Breakdown {
            checks: check_marks(&self.checks),
            cases: (self.count(|test| test.valid), self.tests.len()),
            language: None,
            outline: capitalised(&self.counts()) + ".\n",
            hides_checks: true,
            evidence,
            evidence_cards: html! {
                section.card {
                    h2 { "The tests" }
                    ol.tests { @for test in &self.tests {
                        li {
                            span.verdict.(if test.valid { "pass" } else { "fail" }) { (printable(&test.name)) }
                            " " (with_code(&test.verdict()))
                        }
                    } }
                }
                @if !self.missed.is_empty() {
                    section.card {
                        h2 { "The mistakes that got through" }
                        ul.tests { @for summary in &self.missed { li { (with_code(&capitalised(summary))) "." } } }
                    }
                }
            },
            check_list: format!("{sum}\n"),
            check_card: html! { section.card { p { (sum) } } },
            sum: Some(sum),
            json: serde_json::json!(self).as_object().cloned().unwrap_or_default(),
        }
    }
}
