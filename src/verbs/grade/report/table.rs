//! An aligned table with a class summary, for a terminal.

use std::borrow::Cow;
use std::io::{self, Write};

use super::{Class, capitalised, or_blank};
use crate::base::text::{columns, counted, printable};
use crate::engine::present::{Printer, Tone};

/// How every table begins.
pub(in crate::verbs::grade) const START: &str = "Name ";
/// A longer cell does not widen its column.
const WIDEST: usize = 40;
const IS_NUMBER: [bool; 6] = [false, false, true, true, true, false];

pub(super) fn write(out: &mut Printer, class: &Class) -> io::Result<()> {
    // With 100 points, the mark is the percent.
    let shows_marks = class.scale.points != 100.0;
    let has_labels = class.rows.iter().any(|row| row.labels().next().is_some());
    let heading = |text: &str, is_shown: bool| {
        Cow::from(if is_shown { capitalised(text) } else { String::new() })
    };
    let headings =
        [START.trim_end(), "outcome", class.value_name, "percent"].map(|text| heading(text, true));
    let [name, outcome, value, percent] = headings;
    let headings =
        [name, outcome, value, percent, heading("mark", shows_marks), heading("flags", has_labels)];
    let lines: Vec<[Cow<str>; 6]> = class
        .rows
        .iter()
        .map(|row| {
            let mark = or_blank(class.mark(row).filter(|_| shows_marks));
            let labels = row.labels().collect::<Vec<_>>().join(" ");
            [
                printable(&row.who.name),
                row.outcome.into(),
                or_blank(row.value).into(),
                or_blank(row.percent).into(),
                mark.into(),
                labels.into(),
            ]
        })
        .collect();
    let widths: [usize; 6] = std::array::from_fn(|column| {
        lines
            .iter()
            .chain([&headings])
            .fold(0, |width, cells| columns(&cells[column]).min(WIDEST).max(width))
    });
    let indent: usize = widths.iter().filter(|&&width| width > 0).map(|width| width + 2).sum();

    let write_cells =
        |out: &mut Printer, cells: &[Cow<str>; 6], tones: [Tone; 6]| -> io::Result<()> {
            for column in (0..6).filter(|&column| widths[column] > 0) {
                let gap = widths[column].saturating_sub(columns(&cells[column]));
                let (before, after) = if IS_NUMBER[column] { (gap, 2) } else { (0, gap + 2) };
                out.write_all(&[b' '; WIDEST][..before])?;
                write!(out, "{}", out.paint(tones[column], &cells[column]))?;
                out.write_all(&[b' '; WIDEST + 2][..after])?;
            }
            Ok(())
        };
    write_cells(out, &headings, [Tone::Strong; 6])?;
    writeln!(out, "{}", out.paint(Tone::Strong, "Feedback"))?;
    for (row, cells) in class.rows.iter().zip(&lines) {
        let verdict = if row.passed { Tone::Good } else { Tone::Danger };
        write_cells(
            out,
            cells,
            [Tone::Plain, verdict, Tone::Plain, Tone::Plain, Tone::Plain, Tone::Caution],
        )?;
        for (index, line) in row.feedback.split('\n').enumerate() {
            writeln!(out, "{:1$}{2}", "", if index == 0 { 0 } else { indent }, printable(line))?;
        }
    }

    write!(
        out,
        "\n{}: {} passed, {} flagged.",
        counted(class.rows.len(), "student"),
        class.passed(),
        class.flagged()
    )?;
    class
        .averages()
        .iter()
        .try_for_each(|[mean, median]| write!(out, " Mean {mean}%, median {median}%."))?;
    writeln!(
        out,
        "\n{}",
        out.paint(
            if class.best.is_provisional() { Tone::Caution } else { Tone::Plain },
            class.yardstick()
        )
    )
}
