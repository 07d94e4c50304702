//! The reports on one program.

use std::io;

use clearway_core::base::json;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::styled::{StyledWrite, Tone};
use clearway_core::base::text::{capitalised, counted, printable};
use clearway_course::marking::{Marking, in_hundredths};
use clearway_course::marks::Outcome;
use clearway_course::reports::Format;
use clearway_course::reports::junit::{TestCase, write_suite};
use clearway_course::sites::gradescope;
use clearway_judge::result::{CheckResult, FindingKind};
use clearway_judge::verify::{Status, Verification};
use clearway_pages::{Page, assets, with_code};
use maud::html;

use crate::programs::result::{check_marks, checks_card, finding_card};

/// The formats that a report on one program has.
pub const FORMATS: [Format; 5] =
    [Format::Table, Format::Json, Format::Junit, Format::Html, Format::Gradescope];

pub struct Report<'a>(pub &'a Verification);

impl Report<'_> {
    pub(super) fn is_of_a_solver(&self) -> bool {
        self.0.checks.iter().any(|check| check.percent.is_some())
    }

    /// What follows the status.
    pub(super) fn summary(&self) -> String {
        let passed = self.0.checks.iter().filter(|check| check.passed).count();
        let all = self.0.checks.len();
        let runs = counted(self.0.runs, "run");
        let percent = self.0.percent;
        let choices =
            self.0.findings.iter().filter(|finding| finding.kind == FindingKind::Choice).count();
        let mut counts = Vec::new();
        for (count, noun) in [(self.0.findings.len() - choices, "fault"), (choices, "open choice")]
        {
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
        (!self.0.layout.is_empty())
            .then(|| format!("The program needs {}.", self.0.layout.join(", and ")))
    }

    /// `marking` gives Gradescope its points, and the reports a name.
    pub fn write(
        &self,
        out: &mut impl StyledWrite,
        format: Format,
        marking: &Marking,
    ) -> io::Result<()> {
        let title = marking.assignment.as_deref().unwrap_or(self.0.exercise);
        match format {
            Format::Json => json::write_line(out, self.0),
            Format::Html => out.write_all(self.page(title).as_bytes()),
            Format::Junit => {
                let text = self.text()?;
                let case = |check: &CheckResult| TestCase {
                    name: check.name.clone(),
                    failure: (!check.passed).then_some(Outcome::Wrong),
                    details: if check.passed { String::new() } else { text.clone() },
                };
                write_suite(out, title, &self.0.checks.iter().map(case).collect::<Vec<_>>(), &text)
            }
            Format::Gradescope => {
                let score = in_hundredths(self.0.percent.of(marking.points()));
                json::write_line(
                    out,
                    &gradescope::Results::new(
                        score,
                        self.text()?,
                        gradescope::check_tests(&check_marks(&self.0.checks), marking.points()),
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
        for finding in &self.0.findings {
            finding.write(out)?;
        }
        for CheckResult { name, percent, .. } in &self.0.checks {
            if let Some(percent) = percent {
                writeln!(out, "{name:<18} {:>5}%", percent.to_string())?;
            }
        }
        if !self.0.reading.is_empty() {
            writeln!(out, "Its output was read as:")?;
            self.0.reading.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
        }
        if let Some(needs) = self.needs() {
            writeln!(out, "{needs}")?;
        }
        let tone = match self.0.status {
            Status::Right => Tone::Good,
            Status::Differs => Tone::Caution,
            Status::Wrong => Tone::Danger,
        };
        out.write_in(tone, self.0.status)?;
        writeln!(out, ": {}", self.summary())
    }

    fn page(&self, title: &str) -> String {
        let title = format!("A program for {}", printable(title));
        let body = html! {
            header {
                p.eyebrow { "Clearway · " (self.0.exercise) }
                h1 { (title) }
                p { span.verdict.(if self.0.status == Status::Wrong { "fail" } else { "pass" }) { (capitalised(self.0.status.into())) } ": " (self.summary()) "." }
                @if let Some(needs) = self.needs() { p.muted { (needs) } }
                @for note in &self.0.notes { p.muted { (capitalised(note.message())) "." } }
            }
            main {
                @for finding in &self.0.findings { (finding_card(finding)) }
                @if !self.0.reading.is_empty() {
                    section.card {
                        h2 { "How its output was read" }
                        ul { @for line in &self.0.reading { li { (with_code(line)) } } }
                    }
                }
                (checks_card(&self.0.checks))
            }
        };
        Page { title: &title, styles: &[assets::CHECKS_STYLE], scripts: &[], body }.render()
    }
}

/// Gradescope must get a result even for a program that could not be judged.
pub fn write_gradescope_zero(out: &mut impl io::Write, why: &[Diagnostic]) -> io::Result<()> {
    let lines: Vec<String> = why.iter().map(ToString::to_string).collect();
    json::write_line(out, &gradescope::Results::new(0.0, lines.join("\n"), Vec::new()))
}
