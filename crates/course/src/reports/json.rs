//! JSON, for programs.

use std::io::{self, Write};

use clearway_core::base::json::{self, Streamed};
use clearway_core::base::percent::Percent;
use serde::Serialize;

use crate::identity::Layout;
use crate::marking::Several;
use crate::marks::{
    Basis, Best, Build, Class, Flag, Outcome, Parts, ProgramResult, PuzzleHeading, PuzzleResult,
    Row, SetAside,
};

/// Every row of a class of programs has the same keys.
static NO_PROGRAM: ProgramResult = ProgramResult {
    build: Build {
        language: None,
        entry: None,
        build_command: None,
        build_output: None,
        rivals: Vec::new(),
    },
    checks: Vec::new(),
    findings: Vec::new(),
    breaks_the_format: false,
};

#[derive(Serialize)]
struct Report<'a, Rows> {
    exercise: &'static str,
    best: Option<BestJson>,
    provisional: bool,
    #[serde(serialize_with = "json::shortest")]
    points: f64,
    submissions: Rows,
    layout: Layout,
    set_aside: &'a [SetAside],
    marking: MarkingJson,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    puzzles: &'a [PuzzleHeading],
    #[serde(skip_serializing_if = "Option::is_none")]
    sandbox: Option<&'static str>,
}

#[derive(Serialize)]
struct BestJson {
    status: &'static str,
    value: u128,
    bound: Option<u128>,
}

#[derive(Serialize)]
struct MarkingJson {
    several: Several,
    late_penalty: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    late_penalty_per_day: Option<f64>,
    partial_credit: Option<f64>,
    missing_mark: Option<f64>,
}

#[derive(Serialize)]
struct RowJson<'a> {
    name: &'a str,
    id: Option<&'a str>,
    late: bool,
    file: Option<&'a String>,
    files: &'a [String],
    outcome: Outcome,
    passed: bool,
    value: Option<u64>,
    percent: Option<Percent>,
    mark: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<&'a Parts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    days_late: Option<u32>,
    flags: &'a [Flag],
    feedback: String,
    note: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    to_settle: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    similar: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    puzzles: &'a [PuzzleResult],
    #[serde(flatten)]
    program: Option<&'a ProgramResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rank: Option<usize>,
}

pub(super) fn write(out: &mut impl Write, class: &Class) -> io::Result<()> {
    let best = match class.basis {
        Basis::Field(Best::Proven(value)) => {
            Some(BestJson { status: "optimal", value, bound: Some(value) })
        }
        Basis::Field(Best::Reference(value)) => {
            Some(BestJson { status: "reference", value, bound: None })
        }
        Basis::Field(Best::Provisional { value, bound }) => {
            Some(BestJson { status: "feasible", value, bound: Some(bound) })
        }
        _ => None,
    };
    let marking = &class.marking;
    let report = Report {
        exercise: class.exercise,
        best,
        provisional: class.basis.is_provisional(),
        points: marking.points(),
        submissions: Streamed::new(class.rows.iter().map(|row| row_json(class, row))),
        layout: class.layout,
        set_aside: &class.set_aside,
        marking: MarkingJson {
            several: marking.several(),
            late_penalty: marking.late_penalty,
            late_penalty_per_day: marking.late_penalty_per_day,
            partial_credit: marking.partial_credit,
            missing_mark: marking.missing_mark,
        },
        puzzles: class.basis.puzzles(),
        sandbox: class.sandbox,
    };
    json::write_line(out, &report)
}

fn row_json<'a>(class: &Class, row: &'a Row) -> RowJson<'a> {
    RowJson {
        name: &row.who.name,
        id: row.who.id.as_deref(),
        late: row.who.late,
        file: row.files.first(),
        files: &row.files,
        outcome: row.outcome,
        passed: row.passed,
        value: row.value,
        percent: row.percent,
        mark: class.mark(row),
        parts: row.parts.as_deref(),
        days_late: row.days_late.filter(|_| row.who.late),
        flags: &row.flags,
        feedback: row.feedback_lines().join("\n"),
        note: (!row.feedback.notes.is_empty()).then(|| row.feedback.notes.join("\n")),
        to_settle: &row.to_settle,
        similar: &row.similar,
        puzzles: &row.puzzles,
        program: class.is_of_programs().then(|| row.program.as_deref().unwrap_or(&NO_PROGRAM)),
        rank: class.rank(row),
    }
}
