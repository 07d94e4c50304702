//! Gradescope: its export of a class's submissions, and its autograder, which marks one.

use std::io::{self, Write};

use clearway_core::base::json;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::{or_blank, printable_lines};
use serde::{Deserialize, Serialize};
use time::{Duration, OffsetDateTime};
use yaml_rust2::{Yaml, YamlLoader};

use crate::identity::{Identity, Layout};
use crate::marking::in_hundredths;
use crate::marks::{Awaited, CheckMark, Class, Outcome, PuzzleHeading, PuzzleResult, Row};
use crate::roster::{Person, Roster};

/// It lies beside the submission's folder.
pub const METADATA_FILE: &str = "submission_metadata.json";

/// It lies beside the folders of an export, which are called `submission_N`.
pub(crate) const EXPORT_FILE: &str = "submission_metadata.yml";

/// Each folder of an export, and those who handed it in. Their ID is the school's, or else their email.
pub(crate) fn exported(metadata: &Source) -> Result<Vec<(String, Vec<Identity>)>, Diagnostic> {
    let cannot_read =
        |why: String| Diagnostic::error(format!("cannot read {}: {why}", metadata.name()));
    let documents = YamlLoader::load_from_str(metadata.text())
        .map_err(|error| cannot_read(error.to_string()))?;
    let submissions = documents
        .first()
        .and_then(Yaml::as_hash)
        .ok_or_else(|| cannot_read("it lists no submission".to_owned()))?;
    let text = |value: &Yaml| match value {
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()).filter(|text| !text.is_empty()),
        _ => None,
    };
    let identity = |submitter: &Yaml| {
        let id = text(&submitter[":sid"]).or(text(&submitter[":email"]));
        Some(Identity {
            name: text(&submitter[":name"]).or(id.clone())?,
            id,
            layout: Layout::Gradescope,
            late: false,
        })
    };
    let submission = |(folder, about): (&Yaml, &Yaml)| {
        Some((text(folder)?, about[":submitters"].as_vec()?.iter().filter_map(identity).collect()))
    };
    Ok(submissions.iter().filter_map(submission).collect())
}

/// What an autograder is told of the one submission that it marks.
pub struct Submission {
    /// The student who handed it in, or those of the group.
    pub people: Roster,
    /// The days begun since the due date, if there is one.
    pub days_late: Option<u32>,
}

#[derive(Deserialize)]
struct Dates {
    #[serde(default, with = "time::serde::rfc3339::option")]
    due_date: Option<OffsetDateTime>,
}

pub fn submission(metadata: &Source) -> Result<Submission, Diagnostic> {
    #[derive(Deserialize)]
    struct Metadata {
        #[serde(default, with = "time::serde::rfc3339::option")]
        created_at: Option<OffsetDateTime>,
        assignment: Option<Dates>,
        users: Vec<User>,
    }
    #[derive(Deserialize)]
    struct User {
        name: Option<String>,
        email: Option<String>,
        sid: Option<serde_json::Value>,
        /// With their own extension, or their section's dates.
        assignment: Option<Dates>,
    }
    let Metadata { created_at, assignment, users } = serde_json::from_str(metadata.text())
        .map_err(|error| Diagnostic::error(format!("cannot read {}: {error}", metadata.name())))?;
    let usual_due_date = assignment.and_then(|dates| dates.due_date);
    let due_date_of =
        |user: &User| user.assignment.as_ref().and_then(|it| it.due_date).or(usual_due_date);
    let due_date = users.iter().filter_map(due_date_of).max().or(usual_due_date);
    let days_late = created_at.zip(due_date).map(|(created_at, due_date)| {
        ((created_at - due_date) / Duration::DAY).ceil().max(0.0) as u32
    });
    let person = |User { name, email, sid, .. }| Person {
        name: name.unwrap_or_default(),
        email: email.unwrap_or_default(),
        student_number: or_blank(sid).trim_matches('"').to_owned(),
        ..Person::default()
    };
    Ok(Submission {
        people: Roster::of_people(users.into_iter().map(person).collect(), None),
        days_late,
    })
}

#[derive(Serialize)]
pub struct Results {
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    output: String,
    output_format: &'static str,

    tests: Vec<Test>,
}

#[derive(Serialize)]
pub struct Test {
    name: String,
    score: f64,
    max_score: f64,
    status: &'static str,
    /// Without it, students see the test at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    visibility: Option<&'static str>,
    output: String,
    output_format: &'static str,
}

impl Results {
    pub fn new(score: f64, output: String, tests: Vec<Test>) -> Self {
        Self { score: Some(score), output, output_format: "text", tests }
    }
}

impl Test {
    fn new(name: &str, score: f64, max_score: f64, passed: bool, output: String) -> Self {
        let status = if passed { "passed" } else { "failed" };
        Self {
            name: name.to_owned(),
            score,
            max_score,
            status,
            visibility: None,
            output,
            output_format: "text",
        }
    }
}

/// A test for each check, with its share of the points.
pub fn check_tests(checks: &[CheckMark], points: f64) -> Vec<Test> {
    let all_weights: f64 = checks.iter().map(|check| check.weight).sum();
    let test = |check: &CheckMark| {
        let most = in_hundredths(points * check.weight / all_weights);
        Test::new(
            &check.name,
            in_hundredths(check.percent.of(most)),
            most,
            check.passed,
            String::new(),
        )
    };
    checks.iter().map(test).collect()
}

/// Work that cannot be marked gets 0 for now, and its student can hand in again. Criteria are left to
/// Gradescope's own rubric.
///
/// A student may hand in many times, so a program's cases stay hidden until the marks are published.
pub(crate) fn write(out: &mut impl Write, class: &Class) -> io::Result<()> {
    let Some(row) = class.rows.first() else {
        return json::write_line(out, &Results::new(0.0, class.full_marks(), Vec::new()));
    };
    let points = class.marking.points_for_tests();
    let score = row
        .parts
        .as_ref()
        .filter(|parts| !parts.criteria.is_empty())
        .map(|parts| parts.without_criteria);
    let score = score.or(class.mark(row));
    let is_a_program = class.sandbox.is_some();
    let has_no_mark = row.result.percent.is_none() || row.awaited.contains(&Awaited::DaysLate);
    if row.result.outcome == Outcome::Excused
        || (has_no_mark && (is_a_program || row.result.outcome == Outcome::Unmarked))
    {
        let output = format!("Not marked: ask your instructor.\n{}", class.details(row));
        let test = Test::new("not marked", 0.0, points, false, String::new());
        return json::write_line(
            out,
            &Results { score: None, ..Results::new(0.0, output, vec![test]) },
        );
    }

    let score = score.unwrap_or_default();
    let mut tests = puzzle_tests(class, row, points);
    let output = match &row.result.breakdown {
        Some(breakdown) if matches!(row.result.outcome, Outcome::Right | Outcome::Wrong) => {
            tests.extend(
                (!row.result.passed)
                    .then(|| Test::new("what went wrong", 0.0, 0.0, false, class.details(row))),
            );
            tests.iter_mut().for_each(|test| test.visibility = Some("after_published"));
            if !breakdown.hides_checks {
                tests.splice(..0, check_tests(row.result.checks(), points));
            }
            let lines =
                [row.result.summary(class.value_name)].into_iter().chain(breakdown.sum.clone());
            let lines: Vec<String> = lines.chain(row.result.feedback.asides.clone()).collect();
            printable_lines(&lines.join("\n")) + "\n" + &breakdown.outline
        }
        _ if tests.is_empty() => {
            tests.push(Test::new(
                class.title(),
                score,
                points,
                class.passes(row.result.percent),
                class.details(row),
            ));
            class.full_marks()
        }
        // A solver's bests are those of unseen fields.
        Some(_) => class.details(row),
        None => format!("{}\n{}", class.details(row), class.full_marks()),
    };
    let without_criteria = (!class.marking.criteria.is_empty() && row.hand_mark.is_none())
        .then(|| format!("\nThe autograder's {score} points leave out the criteria, which are marked by hand."));
    json::write_line(out, &Results::new(score, output + &or_blank(without_criteria), tests))
}

fn puzzle_tests(class: &Class, row: &Row, points: f64) -> Vec<Test> {
    let all_weights: f64 = class.basis.puzzles().iter().map(|puzzle| puzzle.weight).sum();
    let test = |(result, puzzle): (&PuzzleResult, &PuzzleHeading)| {
        let most = in_hundredths(points * puzzle.weight / all_weights);
        let output =
            printable_lines(&format!("{}\n{}", result.summary(class.value_name), result.feedback));
        let score = in_hundredths(result.percent.unwrap_or_default().of(most));
        Test::new(&result.name, score, most, class.passes(result.percent), output)
    };
    row.result.puzzles.iter().zip(class.basis.puzzles()).map(test).collect()
}
