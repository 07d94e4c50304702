//! The reports, one file for each, and the figures that several of them give.

mod gradescope;
mod html;
mod json;
mod junit;
mod spreadsheet;
mod table;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io;

pub(super) use table::START as TABLE_START;

use super::{Best, Class, Percent, Row};
use crate::base::source::Diagnostic;
use crate::base::text::{capitalised, printable};
use crate::engine::present::Printer;

#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) name: &'static str,
    /// The extensions of `--output` that choose it.
    extensions: &'static [&'static str],
    /// Whether its marks go straight to a gradebook, and so must not be provisional.
    pub(crate) is_final: bool,
    pub(crate) is_for_one_student: bool,
    pub(crate) write: fn(&mut Printer, &Class) -> io::Result<()>,
    /// What the instructor must know that the report has no place for.
    pub(crate) notes: fn(&Class) -> Vec<Diagnostic>,
}

/// The first is the default.
pub(crate) const FORMATS: [Format; 7] = [
    Format::new("table", &["txt"], table::write),
    Format::new("csv", &["csv"], spreadsheet::write_csv),
    Format::new("json", &["json"], json::write),
    Format::new("html", &["html", "htm"], html::write),
    Format::new("junit", &["xml"], junit::write),
    Format {
        is_final: true,
        is_for_one_student: true,
        ..Format::new("gradescope", &[], gradescope::write)
    },
    Format {
        is_final: true,
        notes: spreadsheet::canvas_notes,
        ..Format::new("canvas", &[], spreadsheet::write_canvas)
    },
];

impl Format {
    /// Whether a file with this extension gets this format.
    pub(crate) fn has_extension(&self, extension: &OsStr) -> bool {
        self.extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
    }

    const fn new(
        name: &'static str,
        extensions: &'static [&'static str],
        write: fn(&mut Printer, &Class) -> io::Result<()>,
    ) -> Self {
        Self {
            name,
            extensions,
            is_final: false,
            is_for_one_student: false,
            write,
            notes: |_| Vec::new(),
        }
    }
}

/// Text of several lines, with each safe to show.
fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// The text of a value that may be missing.
fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl Row {
    /// The flags, with lateness as one more.
    fn labels(&self) -> impl Iterator<Item = &'static str> {
        self.who.late.then_some("late").into_iter().chain(self.flags.iter().copied())
    }

    /// All that a student is told.
    fn details(&self, class: &Class) -> String {
        let value = or_blank(self.value.map(|value| format!(", {} {value}", class.value_name)));
        let percent = or_blank(self.percent.map(|percent| format!(", {percent}% of full marks")));
        printable_lines(&format!("{}{value}{percent}\n{}", self.outcome, self.feedback))
    }
}

impl Class {
    fn mark(&self, row: &Row) -> Option<f64> {
        row.percent.map(|percent| self.scale.mark(percent))
    }

    /// What the percents are measured against.
    fn yardstick(&self) -> String {
        let name = self.value_name;
        match self.best {
            Best::Proven(value) => format!("Full marks: {name} {value}, proven the best."),
            Best::Reference(value) => {
                format!("Full marks: {name} {value}, as the reference script has.")
            }
            Best::Provisional { value, bound } => format!(
                "The percents are provisional: {name} {value} is the best found, and the bound is {bound}. \
                 Use --reference or a longer --time-limit."
            ),
        }
    }

    fn passed(&self) -> usize {
        self.rows.iter().filter(|row| row.passed).count()
    }

    fn flagged(&self) -> usize {
        self.rows.iter().filter(|row| !row.flags.is_empty()).count()
    }

    /// The mean and the median of the percents that there are.
    fn averages(&self) -> Option<[Percent; 2]> {
        let mut tenths: Vec<u128> = self
            .rows
            .iter()
            .filter_map(|row| row.percent)
            .map(|percent| percent.0.into())
            .collect();
        tenths.sort_unstable();
        let count = tenths.len();
        let middles = tenths.get(count / 2)? + tenths[(count - 1) / 2];
        Some([(tenths.iter().sum(), 1000 * count as u128), (middles, 2000)].map(Percent::of))
    }

    /// Each kind of mistake and the students who made it, the commonest first.
    fn mistakes(&self) -> Vec<(&'static str, usize)> {
        let mut counts = BTreeMap::new();
        self.rows
            .iter()
            .flat_map(|row| &row.mistakes)
            .for_each(|&mistake| *counts.entry(mistake).or_insert(0) += 1);
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        counts
    }
}
