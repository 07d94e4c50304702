//! CSV for a spreadsheet.

use std::io::{self, Write};

use clearway_core::base::text::{capitalised, or_blank, printable};

use crate::marks::{Class, Row};
use crate::table::{BYTE_ORDER_MARK, cell, write_records};

pub(super) fn write(out: &mut impl Write, class: &Class) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK)?;
    let value = capitalised(class.value_name);
    let fixed = [
        "Name", "ID", "Late", "File", "Outcome", "Passed", &value, "Percent", "Mark", "Basis",
        "Flags", "Feedback",
    ];
    let puzzles = class.basis.puzzles().iter().map(|puzzle| puzzle.name.as_str());
    let headings = fixed.into_iter().chain(puzzles).map(cell).collect();
    let yes_or_no = |is_so| if is_so { "yes" } else { "no" }.to_owned();
    let record = |row: &Row| {
        let mut cells = vec![
            printable(&row.who.name).into_owned(),
            or_blank(row.who.id.as_ref()),
            yes_or_no(row.who.late),
            printable(&row.result.files.join(", ")).into_owned(),
            row.result.outcome.to_string(),
            yes_or_no(row.result.passed),
            or_blank(row.result.value),
            or_blank(row.result.percent),
            or_blank(class.final_mark(row)),
            if class.basis.is_provisional() { "provisional" } else { "final" }.to_owned(),
            row.result.flags.iter().map(|flag| flag.0).collect::<Vec<_>>().join(" "),
            row.remarks().join("\n"),
        ];
        cells.extend(row.result.puzzles.iter().map(|result| or_blank(result.percent)));
        cells.iter().map(|text| cell(text)).collect()
    };
    write_records(out, b',', std::iter::once(headings).chain(class.rows.iter().map(record)))
}
