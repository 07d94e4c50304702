//! Gradescope's autograder, which marks one submission: who handed it in, and its `results.json`.

use std::io::{self, Write};

use clearway_core::base::json;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::{or_blank, printable_lines};
use serde::{Deserialize, Serialize};

use crate::marks::{CheckResult, Class, Outcome};
use crate::roster::{Person, Roster};

/// It lies beside the submission's folder.
pub const METADATA_FILE: &str = "submission_metadata.json";

/// The student who handed the submission in, or those of the group.
pub fn submitters(metadata: &Source) -> Result<Roster, Diagnostic> {
    #[derive(Deserialize)]
    struct Metadata {
        users: Vec<User>,
    }
    #[derive(Deserialize)]
    struct User {
        name: Option<String>,
        email: Option<String>,
        sid: Option<serde_json::Value>,
    }
    let Metadata { users } = serde_json::from_str(metadata.text())
        .map_err(|error| Diagnostic::error(format!("cannot read {}: {error}", metadata.name())))?;
    let person = |User { name, email, sid }| Person {
        name: name.unwrap_or_default(),
        email: email.unwrap_or_default(),
        student_number: or_blank(sid).trim_matches('"').to_owned(),
        ..Person::default()
    };
    Ok(Roster::of_people(users.into_iter().map(person).collect(), None))
}

#[derive(Serialize)]
pub struct Results {
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    output: String,
    output_format: &'static str,
    /// Of the output and of every test. The score is shown only where all of them are.
    #[serde(skip_serializing_if = "Option::is_none")]
    visibility: Option<&'static str>,
    tests: Vec<Test>,
}

#[derive(Serialize)]
pub struct Test {
    name: String,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
    output_format: &'static str,
}

impl Results {
    pub fn new(score: f64, output: String, tests: Vec<Test>) -> Self {
        Self { score: Some(score), output, output_format: "text", visibility: None, tests }
    }
}

impl Test {
    fn new(name: &str, score: f64, max_score: f64, passed: bool, output: String) -> Self {
        let status = if passed { "passed" } else { "failed" };
        Self { name: name.to_owned(), score, max_score, status, output, output_format: "text" }
    }
}

/// A test for each check, with its share of the points.
pub fn check_tests(checks: &[CheckResult], points: f64) -> Vec<Test> {
    let all_weights: f64 = checks.iter().map(|check| check.weight).sum();
    let test = |check: &CheckResult| {
        let most = (100.0 * points * check.weight / all_weights).round() / 100.0;
        Test::new(&check.name, check.percent().of_points(most), most, check.passed, String::new())
    };
    checks.iter().map(test).collect()
}

/// A script that cannot be read gets 0, and its student can hand in again. Where that would not help, as with
/// a missing compiler or no field of their own, there is no score.
pub fn write(out: &mut impl Write, class: &Class) -> io::Result<()> {
    let points = class.marking.points();
    let all_weights: f64 = class.basis.puzzles().iter().map(|puzzle| puzzle.weight).sum();
    let mut results = Results::new(0.0, class.full_marks(), Vec::new());
    if let Some(row) = class.rows.first() {
        let may_not_be_their_fault = class.sandbox.is_some() || row.outcome == Outcome::Unmarked;
        if row.outcome == Outcome::Excused || (row.is_unsettled() && may_not_be_their_fault) {
            let output = format!("Not marked: ask your instructor.\n{}", class.details(row));
            return json::write_line(out, &Results { score: None, output, ..results });
        }
        let score = class.mark(row).unwrap_or_default();
        results.score = Some(score);
        if class.sandbox.is_some() && !row.checks().is_empty() {
            results.output = class.details(row);
            results.tests = check_tests(row.checks(), points);
        } else if row.puzzles.is_empty() {
            results.tests.push(Test::new(
                class.title(),
                score,
                points,
                class.passes(row.percent),
                class.details(row),
            ));
        } else {
            results.output = format!("{}\n{}", class.details(row), results.output);
        }
        for (result, puzzle) in row.puzzles.iter().zip(class.basis.puzzles()) {
            let most = (100.0 * points * puzzle.weight / all_weights).round() / 100.0;
            let score = result.percent.unwrap_or_default().of_points(most);
            let line = result.summary(class.value_name);
            let output = printable_lines(&format!("{line}\n{}", result.feedback));
            results.tests.push(Test::new(
                &result.name,
                score,
                most,
                class.passes(result.percent),
                output,
            ));
        }
    }
    json::write_line(out, &results)
}
