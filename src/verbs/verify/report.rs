//! The reports on one program.

use std::io;

use maud::html;

use super::finding::{Finding, FindingKind};
use super::verdict::{CheckResult, Status, Verification};
use crate::base::json;
use crate::base::page::{Page, asset, with_code};
use crate::base::percent::Percent;
use crate::base::source::Diagnostic;
use crate::base::styled::{StyledWrite, Tone};
use crate::base::text::printable_lines;
use crate::base::text::{capitalised, counted, printable};
use crate::course::marking::Marking;
use crate::course::reports::Format;
use crate::course::reports::junit::{TestCase, write_suite};
use crate::course::sites::gradescope;

impl Finding {
    pub(super) fn label(&self) -> &'static str {
        match self.kind {
            FindingKind::Fault => "Wrong",
            FindingKind::Crash => "Crash",
            FindingKind::Timeout => "Timeout",
            FindingKind::Choice => "Choice",
        }
    }

    /// The case and both results, as rows of a name and a text.
    fn rows(&self) -> [(&'static str, String); 4] {
        let lines = |text: &str| {
            if text.is_empty() {
                "(empty)".to_owned()
            } else {
                printable_lines(text.strip_suffix('\n').unwrap_or(text))
            }
        };
        let expected = if self.kind == FindingKind::Choice { "Clearway" } else { "right" };
        [
            ("field", lines(&self.field)),
            ("script", lines(&self.script)),
            (expected, lines(&self.expected)),
            ("it gives", lines(&self.got)),
        ]
    }

    fn write(&self, out: &mut impl StyledWrite) -> io::Result<()> {
        out.write_in(
            if self.kind == FindingKind::Choice { Tone::Caution } else { Tone::Danger },
            self.label(),
        )?;
        write!(out, ": ")?;
        out.write_line_in(Tone::Strong, format_args!("{}.", self.summary))?;
        for (name, text) in self.rows() {
            for (index, line) in text.split('\n').enumerate() {
                out.write_in(
                    Tone::Faint,
                    format_args!("  {:<9}", if index == 0 { name } else { "" }),
                )?;
                writeln!(out, "{}", format!(" {line}").trim_end())?;
            }
        }
        writeln!(out)
    }
}

impl Verification {
    /// The formats that a report on one program has.
    pub(crate) const FORMATS: [Format; 5] =
        [Format::Table, Format::Json, Format::Junit, Format::Html, Format::Gradescope];

    pub(super) fn is_of_a_solver(&self) -> bool {
        self.checks.iter().any(|check| check.percent.is_some())
    }

    /// What follows the status.
    pub(super) fn summary(&self) -> String {
        let passed = self.checks.iter().filter(|check| check.passed).count();
        let (all, runs, percent) = (self.checks.len(), counted(self.runs, "run"), self.percent);
        let choices =
            self.findings.iter().filter(|finding| finding.kind == FindingKind::Choice).count();
        let mut counts = Vec::new();
        for (count, noun) in [(self.findings.len() - choices, "fault"), (choices, "open choice")] {
            if count > 0 {
                counts.push(counted(count, noun));
            }
        }
        match self.is_of_a_solver() {
            true => format!("{passed} of {all} scripts pass, for a mean mark of {percent}%"),
            false if counts.is_empty() => format!("all {all} checks pass, in {runs}"),
            false => format!(
                "{}; {passed} of {all} checks pass ({percent}%), in {runs}",
                counts.join(" and ")
            ),
        }
    }

    fn needs(&self) -> Option<String> {
        (!self.layout.is_empty())
            .then(|| format!("The program needs {}.", self.layout.join(", and ")))
    }

    /// `marking` gives Gradescope its points, and the reports a name.
    pub(crate) fn write(
        &self,
        out: &mut impl StyledWrite,
        format: Format,
        marking: &Marking,
    ) -> io::Result<()> {
        let title = marking.assignment.as_deref().unwrap_or(self.exercise);
        match format {
            Format::Json => json::write_line(out, self),
            Format::Html => out.write_all(self.page(title).as_bytes()),
            Format::Junit => {
                let text = self.text()?;
                let case = |check: &CheckResult| TestCase {
                    name: check.name.clone(),
                    failure: (!check.passed).then_some("wrong"),
                    details: if check.passed { String::new() } else { text.clone() },
                };
                write_suite(out, title, &self.checks.iter().map(case).collect::<Vec<_>>(), &text)
            }
            Format::Gradescope => {
                let share = (100.0 * marking.points() / self.checks.len() as f64).round() / 100.0;
                let test = |check: &CheckResult| {
                    let percent = check.percent.unwrap_or(if check.passed {
                        Percent::FULL
                    } else {
                        Percent::ZERO
                    });
                    gradescope::Test::new(
                        &check.name,
                        percent.of_points(share),
                        share,
                        check.passed,
                        String::new(),
                    )
                };
                let score = self.percent.of_points(marking.points());
                json::write_line(
                    out,
                    &gradescope::Results::new(
                        score,
                        self.text()?,
                        self.checks.iter().map(test).collect(),
                    ),
                )
            }
            _ => self.write_text(out),
        }
    }

    fn text(&self) -> io::Result<String> {
        let mut text = Vec::new();
        self.write_text(&mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    fn write_text(&self, out: &mut impl StyledWrite) -> io::Result<()> {
        for finding in &self.findings {
            finding.write(out)?;
        }
        for CheckResult { name, percent, .. } in &self.checks {
            if let Some(percent) = percent {
                writeln!(out, "{name:<18} {:>5}%", percent.to_string())?;
            }
        }
        if !self.reading.is_empty() {
            writeln!(out, "Its output was read as:")?;
            self.reading.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
        }
        if let Some(needs) = self.needs() {
            writeln!(out, "{needs}")?;
        }
        let tone = match self.status {
            Status::Right => Tone::Good,
            Status::Differs => Tone::Caution,
            Status::Wrong => Tone::Danger,
        };
        out.write_in(tone, self.status)?;
        writeln!(out, ": {}", self.summary())
    }

    fn page(&self, title: &str) -> String {
        let title = format!("A program for {}", printable(title));
        let body = html! {
            header {
                p.eyebrow { "Clearway · " (self.exercise) }
                h1 { (title) }
                p { span.verdict.(if self.status == Status::Wrong { "fail" } else { "pass" }) { (capitalised(self.status.into())) } ": " (self.summary()) "." }
                @if let Some(needs) = self.needs() { p.muted { (needs) } }
                @for note in &self.notes { p.muted { (capitalised(note.message())) "." } }
            }
            main {
                @for finding in &self.findings {
                    section.card.finding {
                        h2 { (finding.label()) ": " (with_code(&finding.summary)) }
                        dl {
                            @for (name, text) in finding.rows() {
                                // A browser drops the first line end, which must not be the script's own.
                                div { dt { (capitalised(name)) } dd { pre { "\n" (text) } } }
                            }
                        }
                    }
                }
                @if !self.reading.is_empty() {
                    section.card {
                        h2 { "How its output was read" }
                        ul { @for line in &self.reading { li { (with_code(line)) } } }
                    }
                }
                section.card {
                    h2 { "Checks" }
                    ol.checks {
                        @for check in &self.checks {
                            li {
                                span.verdict.(if check.passed { "pass" } else { "fail" }) { (check.name) }
                                @if let Some(percent) = check.percent { " " (percent) "%" }
                            }
                        }
                    }
                }
            }
        };
        Page { title: &title, styles: &[asset!("verify.css")], scripts: &[], body }.render()
    }
}

/// Gradescope must get a result even for a program that could not be judged.
pub(crate) fn write_gradescope_zero(
    out: &mut impl io::Write,
    why: &[Diagnostic],
) -> io::Result<()> {
    let lines: Vec<String> = why.iter().map(ToString::to_string).collect();
    json::write_line(out, &gradescope::Results::new(0.0, lines.join("\n"), Vec::new()))
}
