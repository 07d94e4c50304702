//! JSON, for programs.

use std::io::{self, Write};

use clearway_core::base::json::{self, Streamed};
use clearway_core::base::percent::Percent;
use serde::Serialize;

use crate::identity::Layout;
use crate::marking::Several;
use crate::marks::{
    Basis, Best, Class, Flag, Outcome, Parts, PuzzleHeading, PuzzleResult, Row, SetAside,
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
    breakdown: &'a serde_json::Map<String, serde_json::Value>,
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

fn row_json<'a>(class: &'a Class, row: &'a Row) -> RowJson<'a> {
    RowJson {
        name: &row.who.name,
        id: row.who.id.as_deref(),
        late: row.who.late,
        file: row.result.files.first(),
        files: &row.result.files,
        outcome: row.result.outcome,
        passed: row.result.passed,
        value: row.result.value,
        percent: row.result.percent,
        mark: class.mark(row),
        parts: row.parts.as_deref(),
        days_late: row.days_late.filter(|_| row.who.late),
        flags: &row.result.flags,
        feedback: row.result.feedback_lines().join("\n"),
        note: (!row.result.feedback.notes.is_empty()).then(|| row.result.feedback.notes.join("\n")),
        to_settle: &row.to_settle,
        similar: &row.similar,
        puzzles: &row.result.puzzles,
        breakdown: row.result.breakdown.as_ref().map_or(&class.blank_json, |it| &it.json),
        rank: class.rank(row),
    }
}
