//! An aligned table with a class summary, for a terminal.

use std::borrow::Cow;
use std::io;

use clearway_core::base::styled::{StyledWrite, Tone};
use clearway_core::base::text::{capitalised, columns, counted, or_blank, printable};

use crate::marks::{Basis, Class, Row};

/// A longer cell does not widen its column.
const WIDEST: usize = 40;
/// How many checks the summary names. The page has them all.
const MOST_FAILED: usize = 3;
const SPACES: [u8; WIDEST + 2] = [b' '; WIDEST + 2];

struct Column<'a> {
    heading: String,
    is_number: bool,
    cell: Box<dyn Fn(&'a Row) -> Cow<'a, str> + 'a>,
    tone: fn(&Row) -> Tone,
    width: usize,
}

impl<'a> Column<'a> {
    fn text(heading: &str, cell: impl Fn(&'a Row) -> Cow<'a, str> + 'a) -> Self {
        let heading = printable(heading).into_owned();
        Self { heading, is_number: false, cell: Box::new(cell), tone: |_| Tone::Plain, width: 0 }
    }

    fn number<T: ToString>(heading: &str, number: impl Fn(&Row) -> Option<T> + 'a) -> Self {
        Self { is_number: true, ..Self::text(heading, move |row| or_blank(number(row)).into()) }
    }

    fn write(&self, out: &mut impl StyledWrite, text: &str, tone: Tone) -> io::Result<()> {
        let gap = self.width.saturating_sub(columns(text));
        let (before, after) = if self.is_number { (gap, 2) } else { (0, gap + 2) };
        out.write_all(&SPACES[..before])?;
        out.write_in(tone, text)?;
        out.write_all(&SPACES[..after])
    }
}

fn columns_of(class: &Class) -> Vec<Column<'_>> {
    let mut all = vec![
        Column::text("Name", |row| printable(&row.who.name)),
        Column {
            tone: |row| Tone::of_result(row.result.passed),
            ..Column::text("Outcome", |row| row.result.outcome.to_string().into())
        },
    ];
    for (index, puzzle) in class.basis.puzzles().iter().enumerate() {
        all.push(Column::number(&puzzle.name, move |row| row.result.puzzles[index].percent));
    }
    if class.basis.puzzles().len() <= 1 {
        all.push(Column::number(&capitalised(class.value_name), |row| row.result.value));
    }
    if matches!(class.basis, Basis::Checks) {
        all.push(Column::number("Cases", Row::cases_passed));
    }
    all.push(Column::number("Percent", |row| class.percent(row)));
    if class.rows.iter().any(|row| class.rank(row).is_some()) {
        all.push(Column::number("Rank", move |row| class.rank(row)));
    }
    // With 100 points, the mark is the percent.
    let points = class.marking.points();
    if points != 100.0
        || class.marking.missing_mark.is_some()
        || class
            .rows
            .iter()
            .any(|row| row.hand_mark.is_some() || row.parts.is_some() || !row.awaited.is_empty())
    {
        all.push(Column::number("Mark", move |row| class.final_mark(row)));
    }
    if class.rows.iter().any(|row| row.labels().next().is_some()) {
        let labels = Column::text("Flags", |row| row.labels().collect::<Vec<_>>().join(" ").into());
        all.push(Column { tone: |_| Tone::Caution, ..labels });
    }
    for column in &mut all {
        let cells = class.rows.iter().map(|row| columns(&(column.cell)(row)));
        column.width = cells.fold(columns(&column.heading), usize::max).min(WIDEST);
    }
    all
}

pub(super) fn write(out: &mut impl StyledWrite, class: &Class) -> io::Result<()> {
    let all = columns_of(class);
    let indent: usize = all.iter().map(|column| column.width + 2).sum();
    for column in &all {
        column.write(out, &column.heading, Tone::Strong)?;
    }
    out.write_line_in(Tone::Strong, "Feedback")?;
    for row in &class.rows {
        for column in &all {
            column.write(out, &(column.cell)(row), (column.tone)(row))?;
        }
        for (index, line) in row.remarks().iter().enumerate() {
            writeln!(out, "{:1$}{2}", "", if index == 0 { 0 } else { indent }, printable(line))?;
        }
    }
    write_summary(out, class)
}

fn write_summary(out: &mut impl StyledWrite, class: &Class) -> io::Result<()> {
    let (passed, flagged) =
        (class.count(|row| row.result.passed), class.count(|row| !row.result.flags.is_empty()));
    write!(out, "\n{}: {passed} passed, {flagged} flagged.", counted(class.rows.len(), "student"))?;
    if let Some(averages) = class.averages() {
        write!(out, " Mean {}%, median {}%.", averages.mean, averages.median)?;
    }
    writeln!(out)?;
    let mut failures = class.failures_by_check();
    failures.retain(|&(_, count)| count > 0);
    failures.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    if !failures.is_empty() {
        let most =
            failures.iter().take(MOST_FAILED).map(|(name, count)| format!("{name} ({count})"));
        writeln!(out, "Checks failed most: {}.", most.collect::<Vec<_>>().join(", "))?;
    }
    let causes = class.causes();
    if !causes.is_empty() {
        out.write_line_in(
            Tone::Caution,
            "Low marks with one cause, which a small change may mend:",
        )?;
        causes.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
    }
    let tone = if class.basis.is_provisional() { Tone::Caution } else { Tone::Plain };
    out.write_line_in(tone, printable(&class.full_marks()))?;
    if class.marking.points() != 100.0 {
        writeln!(out, "Marks are out of {}.", class.marking.points())?;
    }
    if let Some(left_out) = class.left_out() {
        writeln!(out, "{left_out}")?;
    }
    for sentence in [Some(class.what_was_found()), class.options_used()].into_iter().flatten() {
        writeln!(out, "{}.", capitalised(&sentence))?;
    }
    Ok(())
}
