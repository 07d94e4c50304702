//! JSON, for programs.

use std::io::{self, Write};

use serde_json::json;

use super::{Best, Class, Percent};
use crate::engine::present::{Printer, json_members};

pub(super) fn write(out: &mut Printer, class: &Class) -> io::Result<()> {
    let best = match class.best {
        Best::Proven(value) => json_members("optimal", Some(value), Some(value)),
        Best::Reference(value) => json_members("reference", Some(value), None),
        Best::Provisional { value, bound } => json_members("feasible", Some(value), Some(bound)),
    };
    let (exercise, provisional, points) =
        (class.exercise, class.best.is_provisional(), class.scale.points);
    write!(
        out,
        r#"{{"exercise":"{exercise}","best":{{{best}}},"provisional":{provisional},"points":{points},"submissions":["#
    )?;
    for (index, row) in class.rows.iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        out.write_object(&[
            ("name", json!(row.who.name)),
            ("id", json!(row.who.id)),
            ("late", json!(row.who.late)),
            ("file", json!(row.files.first())),
            ("files", json!(row.files)),
            ("outcome", json!(row.outcome)),
            ("passed", json!(row.passed)),
            ("value", json!(row.value)),
            ("percent", json!(row.percent.map(Percent::number))),
            ("mark", json!(class.mark(row))),
            ("flags", json!(row.flags)),
            ("feedback", json!(row.feedback)),
        ])?;
    }
    writeln!(out, "]}}")
}
