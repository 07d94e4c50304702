//! Gradescope's `results.json`, for one submission.

use std::io::{self, Write};

use serde::Serialize;

use crate::base::json;
use crate::base::text::printable_lines;
use crate::course::marks::Class;

#[derive(Serialize)]
pub(crate) struct Results {
    score: f64,
    output: String,
    output_format: &'static str,
    tests: Vec<Test>,
}

#[derive(Serialize)]
pub(crate) struct Test {
    name: String,
    score: f64,
    max_score: f64,
    status: &'static str,
    output: String,
    output_format: &'static str,
}

impl Results {
    pub(crate) fn new(score: f64, output: String, tests: Vec<Test>) -> Self {
        Self { score, output, output_format: "text", tests }
    }
}

impl Test {
    pub(crate) fn new(
        name: &str,
        score: f64,
        max_score: f64,
        passed: bool,
        output: String,
    ) -> Self {
        let status = if passed { "passed" } else { "failed" };
        Self { name: name.to_owned(), score, max_score, status, output, output_format: "text" }
    }
}

/// Gradescope has no blank mark. What cannot be marked gets 0, and a student can hand in again.
pub(crate) fn write(out: &mut impl Write, class: &Class) -> io::Result<()> {
    let points = class.marking.points();
    let all_weights: f64 = class.basis.puzzles().iter().map(|puzzle| puzzle.weight).sum();
    let mut results = Results::new(0.0, class.full_marks(), Vec::new());
    if let Some(row) = class.rows.first() {
        results.score = class.mark(row).unwrap_or_default();
        if row.puzzles.is_empty() {
            results.tests.push(Test::new(
                class.title(),
                results.score,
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
