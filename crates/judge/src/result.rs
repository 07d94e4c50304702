//! What testing a program came to: its checks, and each finding with the case that shows it.

use std::io;

use clearway_core::base::percent::Percent;
use clearway_core::base::styled::{StyledWrite, Tone};
use clearway_core::base::text::{printable, printable_lines};
use clearway_runner::errors::Place;
use serde::{Deserialize, Serialize};

/// The `rule` of a program that was stopped for printing too much.
pub(crate) const ENDLESS_OUTPUT: &str = "endless-output";

#[derive(Clone, Serialize, Deserialize)]
pub struct CheckResult {
    pub name: String,
    /// The heading that it stands under.
    pub group: String,
    pub weight: f64,
    /// Whether all of its cases pass.
    pub passed: bool,
    pub cases: usize,
    pub cases_passed: usize,
    /// A solver's mark on this field.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub percent: Option<Percent>,
}

/// One thing that a program does otherwise than the rules.
#[derive(Clone, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub rule: Option<String>,
    pub summary: String,
    /// The summary without what is particular to this program, so that a class's findings can be counted.
    pub cause: String,
    pub field: String,
    pub script: String,
    pub expected: String,
    pub got: String,
    /// Where in its source it crashed, if its language says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<Place>,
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
    pub fn new(name: &str, group: &str, weight: f64, cases_passed: usize, cases: usize) -> Self {
        let (name, group) = (name.to_owned(), group.to_owned());
        Self {
            name,
            group,
            weight,
            passed: cases_passed == cases,
            cases,
            cases_passed,
            percent: None,
        }
    }

    pub fn percent(&self) -> Percent {
        self.percent.unwrap_or(if self.passed { Percent::FULL } else { Percent::ZERO })
    }

    /// The weights of the checks that pass, as a share of all the weights.
    pub fn mark(checks: &[Self]) -> Percent {
        Percent::weighted_mean(checks.iter().map(|check| (check.percent(), check.weight)))
    }

    /// The weight of the checks that pass, and of them all, to be shown.
    pub fn weights(checks: &[Self]) -> [f64; 2] {
        [true, false].map(|only_passed| {
            let counted = checks.iter().filter(|check| check.passed || !only_passed);
            // Weights such as 0.1 do not add up exactly.
            (1000.0 * counted.fold(0.0, |sum, check| sum + check.weight)).round() / 1000.0
        })
    }

    /// How many cases pass, and how many there are.
    pub fn count_cases(checks: &[Self]) -> (usize, usize) {
        checks
            .iter()
            .fold((0, 0), |(passed, all), check| (passed + check.cases_passed, all + check.cases))
    }
}

impl Finding {
    /// For a fault that only an unseen case shows.
    pub fn without_a_case(kind: FindingKind, rule: Option<String>, summary: String) -> Self {
        let [field, script, expected, got] = Default::default();
        Self {
            kind,
            rule,
            cause: summary.clone(),
            summary,
            field,
            script,
            expected,
            got,
            place: None,
        }
    }

    /// Adds to the summary what is particular to this program.
    pub fn with_detail(self, detail: &str) -> Self {
        Self { summary: format!("{}, {detail}", self.summary), ..self }
    }

    /// Shows these two in place of the results, if it has a case.
    pub fn with_results(self, (expected, got): (String, String)) -> Self {
        if self.field.is_empty() { self } else { Self { expected, got, ..self } }
    }

    pub fn label(&self) -> &'static str {
        match self.kind {
            FindingKind::Fault => "Wrong",
            FindingKind::Crash if self.rule.as_deref() == Some(ENDLESS_OUTPUT) => "Stopped",
            FindingKind::Crash => "Crash",
            FindingKind::Timeout => "Timeout",
            FindingKind::Choice => "Choice",
        }
    }

    /// The case and both results, as rows of a name and a text. A case that is unseen has none.
    pub fn rows(&self) -> Vec<(&'static str, String)> {
        if self.field.is_empty() {
            return Vec::new();
        }
        let lines = |text: &str| {
            if text.is_empty() {
                "(empty)".to_owned()
            } else {
                printable_lines(text.strip_suffix('\n').unwrap_or(text))
            }
        };
        let expected = if self.kind == FindingKind::Choice { "Clearway" } else { "right" };
        vec![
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
        out.write_line_in(
            Tone::Strong,
            format_args!("{}.", printable(self.summary.trim_end_matches('.'))),
        )?;
        for (name, text) in self.rows() {
            for (index, line) in text.split('\n').enumerate() {
                let name = if index == 0 { name } else { "" };
                out.write_in(Tone::Faint, format_args!("  {name:<9}"))?;
                writeln!(out, "{}", format!(" {line}").trim_end())?;
            }
        }
        writeln!(out)
    }
}
