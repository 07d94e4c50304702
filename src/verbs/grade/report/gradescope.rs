//! Gradescope's `results.json`, for one submission.

use std::io;

use serde_json::json;

use super::Class;
use crate::engine::present::Printer;

pub(super) fn write(out: &mut Printer, class: &Class) -> io::Result<()> {
    // Gradescope has no blank mark. Several scripts get 0, and a student can hand in again.
    let score = |row| class.mark(row).unwrap_or_default();
    let test = |row| {
        json!({
            "name": class.assignment,
            "score": score(row),
            "max_score": class.scale.points,
            "status": if class.scale.passes(row) { "passed" } else { "failed" },
            "output": row.details(class),
            "output_format": "text",
        })
    };
    out.write_json(&json!({
        "score": class.rows.first().map_or(0.0, score),
        "output": class.yardstick(),
        "output_format": "text",
        "tests": class.rows.iter().map(test).collect::<Vec<_>>(),
    }))
}
