//! What testing a program came to: its checks, and each finding with the case that shows it.

use std::io;

use clearway_core::base::percent::Percent;
use clearway_core::base::styled::{StyledWrite, Tone};
use clearway_core::base::text::{capitalised, counted, printable, printable_lines, shortened};
use clearway_pages::with_code;
use maud::{Markup, html};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize)]
pub struct ProgramResult {
    #[serde(flatten)]
    pub build: Build,
    pub checks: Vec<CheckResult>,
    pub findings: Vec<Finding>,
    /// Whether its result had to be read in its own words.
    #[serde(skip)]
    pub breaks_the_format: bool,
}

/// The percent of its mark that a program loses for a slip of format.
pub const FORMAT_PENALTY: f64 = 10.0;

/// Which file was run, and how it was built.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Build {
    pub language: Option<String>,
    /// By its path in the student's work.
    pub entry: Option<String>,
    pub build_command: Option<String>,
    /// The compiler's errors, or its warnings.
    pub build_output: Option<String>,
    /// Other files that may have been meant as the entry.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<String>,
}

impl Build {
    /// Such as ``the entry is `main.c`, built with `cc ...` ``.
    pub fn in_words(&self) -> Option<String> {
        let command = self
            .build_command
            .as_deref()
            .map(|command| format!("built with `{}`", shortened(command, 400)));
        let entry =
            self.entry.as_deref().map(|entry| format!("the entry is `{}`", printable(entry)));
        Some(entry.into_iter().chain(command).collect::<Vec<_>>().join(", "))
            .filter(|words| !words.is_empty())
    }
}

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

    /// How many cases pass, and how many there are.
    pub fn count_cases(checks: &[Self]) -> (usize, usize) {
        checks
            .iter()
            .fold((0, 0), |(passed, all), check| (passed + check.cases_passed, all + check.cases))
    }

    /// Such as `3 of 5 cases, weight 4`.
    fn details(&self) -> String {
        match self.percent {
            Some(percent) => format!("{percent}%"),
            None => format!(
                "{} of {}, weight {}",
                self.cases_passed,
                counted(self.cases, "case"),
                self.weight
            ),
        }
    }
}

/// The sum behind a program's mark, for a student to redo. A solver's mark is no such sum.
fn sum_of_weights(checks: &[CheckResult]) -> Option<String> {
    // Weights such as 0.1 do not add up exactly.
    let sum = |only_passed: bool| {
        let weights =
            checks.iter().filter(|check| check.passed || !only_passed).map(|check| check.weight);
        (1000.0 * weights.fold(0.0, |sum, weight| sum + weight)).round() / 1000.0
    };
    let (passed, all) = CheckResult::count_cases(checks);
    checks.iter().all(|check| check.percent.is_none()).then(|| {
        format!(
            "{passed} of {all} cases pass. A check passes if all of its cases do. The checks that pass weigh {} of {}, which is {}%.",
            sum(true),
            sum(false),
            CheckResult::mark(checks)
        )
    })
}

/// The checks under their headings. Where no case passes, one message says more than they would.
fn groups(checks: &[CheckResult]) -> impl Iterator<Item = &[CheckResult]> {
    let shown = if CheckResult::count_cases(checks).0 == 0 { &[] } else { checks };
    shown.chunk_by(|one, next| one.group == next.group)
}

/// The checks as a card of a page.
pub fn checks_card(checks: &[CheckResult]) -> Markup {
    card_with_sum(checks, sum_of_weights(checks))
}

fn card_with_sum(checks: &[CheckResult], sum: Option<String>) -> Markup {
    html! {
        section.card {
            h2 { "Checks" }
            @if let Some(sum) = sum { p { (sum) } }
            @for group in groups(checks) {
                h3 { (capitalised(&group[0].group)) }
                ol.checks {
                    @for check in group {
                        li {
                            span.verdict.(if check.passed { "pass" } else { "fail" }) { (printable(&check.name)) }
                            " " span.muted { (check.details()) }
                        }
                    }
                }
            }
        }
    }
}

impl Finding {
    /// For a fault that only an unseen case shows.
    pub fn without_a_case(kind: FindingKind, rule: Option<String>, summary: String) -> Self {
        let [field, script, expected, got] = Default::default();
        Self { kind, rule, summary, field, script, expected, got }
    }

    /// Shows these two in place of the results, if it has a case.
    pub fn with_results(self, (expected, got): (String, String)) -> Self {
        if self.field.is_empty() { self } else { Self { expected, got, ..self } }
    }

    pub fn label(&self) -> &'static str {
        match self.kind {
            FindingKind::Fault => "Wrong",
            FindingKind::Crash => "Crash",
            FindingKind::Timeout => "Timeout",
            FindingKind::Choice => "Choice",
        }
    }

    /// The case and both results, as rows of a name and a text. A case that is unseen has none.
    fn rows(&self) -> Vec<(&'static str, String)> {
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
    /// What the checks earn.
    pub fn percent(&self) -> Percent {
        let kept = if self.breaks_the_format { 100.0 - FORMAT_PENALTY } else { 100.0 };
        Percent::new(CheckResult::mark(&self.checks).of(kept))
    }

    /// Each step from the checks to that percent.
    pub(crate) fn sum(&self) -> Option<String> {
        let sum = sum_of_weights(&self.checks).filter(|_| !self.checks.is_empty())?;
        Some(match self.breaks_the_format {
            true => format!("{sum} Less a tenth for the format, that is {}%.", self.percent()),
            false => sum,
        })
    }

    /// The compiler's words, or each finding with its case.
    pub fn evidence(&self) -> String {
        let mut text = Vec::new();
        for finding in &self.findings {
            let _ = finding.write(&mut text);
        }
        self.build_report() + &String::from_utf8_lossy(&text)
    }

    /// How it was built, and what the compiler said. No case goes into this.
    pub(crate) fn build_report(&self) -> String {
        let how = self.build.in_words().map(|words| capitalised(&words) + ".");
        how.iter()
            .chain(&self.build.build_output)
            .map(|text| printable_lines(text) + "\n\n")
            .collect()
    }

    /// A line for each check, and the sum that they come to.
    pub(crate) fn check_list(&self) -> String {
        let width = self.checks.iter().map(|check| check.name.chars().count()).max().unwrap_or(0);
        let mut text = String::new();
        for group in groups(&self.checks) {
            text += &format!("{}\n", capitalised(&group[0].group));
            for check in group {
                let verdict = if check.passed { "passed" } else { "FAILED" };
                text += &format!(
                    "  {verdict}  {:<width$}  {}\n",
                    printable(&check.name),
                    check.details()
                );
            }
        }
        text + &self.sum().map(|sum| sum + "\n").unwrap_or_default()
    }

    /// All that a student is shown of it, as the cards of a page.
    pub(crate) fn cards(&self) -> Markup {
        html! {
            @for finding in &self.findings { (finding.card()) }
            @if let Some(how) = self.build.in_words() {
                section.card.finding {
                    h2 { "The build" }
                    p { (with_code(&capitalised(&how))) "." }
                    @if let Some(output) = &self.build.build_output { pre { (printable_lines(output)) } }
                }
            }
            @if !self.checks.is_empty() { (card_with_sum(&self.checks, self.sum())) }
        }
    }
}
