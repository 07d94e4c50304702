//! What testing a program came to: its checks, and each finding with the case that shows it.

use std::io;

use clearway_core::base::percent::Percent;
use clearway_core::base::styled::{StyledWrite, Tone};
use clearway_core::base::text::{capitalised, printable, printable_lines};
use clearway_pages::with_code;
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize)]
pub struct ProgramResult {
    pub language: Option<String>,
    /// What the compiler said, if the program does not build.
    pub build_output: Option<String>,
    pub checks: Vec<CheckResult>,
    pub findings: Vec<Finding>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CheckResult {
    pub name: String,
    pub passed: bool,
    /// A solver's mark on this field.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub percent: Option<Percent>,
    /// What an assignment gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
}

/// One thing that a program does otherwise than the rules.
#[derive(Clone, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub rule: Option<String>,
    pub summary: String,
    pub field: String,
    pub script: String,
    pub expected: String,
    pub got: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FindingKind {
    Fault,
    Crash,
    Timeout,
    Choice,
}

impl CheckResult {
    pub fn new(name: &str, passed: bool) -> Self {
        Self { name: name.to_owned(), passed, percent: None, weight: None }
    }

    pub fn weight(&self) -> f64 {
        self.weight.unwrap_or(1.0)
    }

    pub fn percent(&self) -> Percent {
        self.percent.unwrap_or(if self.passed { Percent::FULL } else { Percent::ZERO })
    }
}

/// Without this, a check that passes on a case that is shown to be wrong would look like an error.
const FOLLOWING_THROUGH: &str = "A fault costs only the check that shows it best.";

/// The checks as a card of a page.
pub fn checks_card(checks: &[CheckResult]) -> Markup {
    html! {
        section.card {
            h2 { "Checks" }
            @if has_a_failure(checks) { p.muted { (FOLLOWING_THROUGH) } }
            ol.checks {
                @for check in checks {
                    li {
                        span.verdict.(if check.passed { "pass" } else { "fail" }) { (printable(&check.name)) }
                        @if let Some(percent) = check.percent { " " (percent) "%" }
                        @if check.weight() != 1.0 { " " span.muted { "weight " (check.weight()) } }
                    }
                }
            }
        }
    }
}

fn has_a_failure(checks: &[CheckResult]) -> bool {
    checks.iter().any(|check| !check.passed && check.percent.is_none())
}

impl Finding {
    pub fn label(&self) -> &'static str {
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

    pub fn write(&self, out: &mut impl StyledWrite) -> io::Result<()> {
        let tone = if self.kind == FindingKind::Choice { Tone::Caution } else { Tone::Danger };
        out.write_in(tone, self.label())?;
        write!(out, ": ")?;
        out.write_line_in(Tone::Strong, format_args!("{}.", printable(&self.summary)))?;
        for (name, text) in self.rows() {
            for (index, line) in text.split('\n').enumerate() {
                let name = if index == 0 { name } else { "" };
                out.write_in(Tone::Faint, format_args!("  {name:<9}"))?;
                writeln!(out, "{}", format!(" {line}").trim_end())?;
            }
        }
        writeln!(out)
    }

    pub fn card(&self) -> Markup {
        html! {
            section.card.finding {
                h2 { (self.label()) ": " (with_code(&self.summary)) }
                dl {
                    @for (name, text) in self.rows() {
                        // A browser drops the first line end, which must not be the script's own.
                        div { dt { (capitalised(name)) } dd { pre { "\n" (text) } } }
                    }
                }
            }
        }
    }
}

impl ProgramResult {
    /// The compiler's words, or each finding with its case.
    pub fn evidence(&self) -> String {
        let mut text = Vec::new();
        for finding in &self.findings {
            let _ = finding.write(&mut text);
        }
        let build_output = printable_lines(self.build_output.as_deref().unwrap_or_default());
        build_output + &String::from_utf8_lossy(&text)
    }

    /// A line for each check.
    pub(crate) fn check_list(&self) -> String {
        let line = |check: &CheckResult| {
            format!("{}  {}\n", if check.passed { "passed" } else { "FAILED" }, check.name)
        };
        let note = has_a_failure(&self.checks).then(|| format!("{FOLLOWING_THROUGH}\n"));
        note.into_iter().chain(self.checks.iter().map(line)).collect()
    }

    /// All that a student is shown of it, as the cards of a page.
    pub(crate) fn cards(&self) -> Markup {
        html! {
            @if let Some(output) = &self.build_output {
                section.card.finding { h2 { "What the build printed" } pre { (printable_lines(output)) } }
            }
            @for finding in &self.findings { (finding.card()) }
            @if !self.checks.is_empty() { (checks_card(&self.checks)) }
        }
    }
}
