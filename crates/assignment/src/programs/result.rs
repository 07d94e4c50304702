//! What a student and their instructor are shown of a program's checks and findings.

use clearway_core::base::percent::Percent;
use clearway_core::base::text::{capitalised, counted, printable, printable_lines};
use clearway_course::marks::{Assessment, Breakdown, CheckMark};
use clearway_judge::result::{CheckResult, Finding, FindingKind};
use clearway_pages::with_code;
use clearway_runner::choose::Build;
use maud::{Markup, html};
use serde::Serialize;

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
const FORMAT_PENALTY: f64 = 10.0;

/// The sum behind a program's mark, for a student to redo. A solver's mark is no such sum.
fn sum_of_weights(checks: &[CheckResult]) -> Option<String> {
    let [earned, weight] = CheckResult::weights(checks);
    let (passed, all) = CheckResult::count_cases(checks);
    checks.iter().all(|check| check.percent.is_none()).then(|| {
        format!(
            "{passed} of {all} cases pass. A check passes if all of its cases do. The checks that pass weigh {earned} of {weight}, which is {}%.",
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
                            " " span.muted { (details(check)) }
                        }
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
    fn sum(&self) -> Option<String> {
        let sum = sum_of_weights(&self.checks).filter(|_| !self.checks.is_empty())?;
        Some(match self.breaks_the_format {
            true => format!("{sum} Less a tenth for the format, that is {}%.", self.percent()),
            false => sum,
        })
    }

    /// Its value and its feedback, for a caller to give an outcome and a percent.
    pub fn assessment(&self) -> Assessment {
        let line = |it: &Finding| format!("{}: {}", it.label().to_lowercase(), it.summary);
        let passed = self.checks.iter().filter(|check| check.passed).count();
        let mut result = Assessment { value: Some(passed as u64), ..Assessment::default() };
        result.feedback.reasons = self.findings.iter().map(line).collect();
        result.feedback.reasons.dedup();
        for finding in self.findings.iter().filter(|it| it.kind != FindingKind::Choice) {
            result.add_mistake(&finding.cause);
            result.marked_lines.extend(finding.place.iter().map(|it| (it.file.clone(), it.line)));
        }
        result
    }

    pub fn breakdown(&self) -> Breakdown {
        let (mut findings, mut outline) = (Vec::new(), String::new());
        for finding in &self.findings {
            let _ = finding.write(&mut findings);
            outline += &format!("{}: {}.\n", finding.label(), printable(&finding.summary));
        }
        Breakdown {
            checks: check_marks(&self.checks),
            cases: CheckResult::count_cases(&self.checks),
            language: self.build.language.clone(),
            sum: self.sum(),
            outline: outline + &self.build_report(),
            evidence: self.build_report() + &String::from_utf8_lossy(&findings),
            evidence_cards: self.cards(),
            check_list: self.check_list(),
            check_card: html! { @if !self.checks.is_empty() { (card_with_sum(&self.checks, self.sum())) } },
            hides_checks: false,
            json: serde_json::json!(self).as_object().cloned().unwrap_or_default(),
        }
    }

    /// How it was built, and what the compiler said. No case goes into this.
    fn build_report(&self) -> String {
        let how = self.build.in_words().map(|words| capitalised(&words) + ".");
        how.iter()
            .chain(&self.build.build_output)
            .map(|text| printable_lines(text) + "\n\n")
            .collect()
    }

    /// A line for each check, and the sum that they come to.
    fn check_list(&self) -> String {
        let width = self.checks.iter().map(|check| check.name.chars().count()).max().unwrap_or(0);
        let mut text = String::new();
        for group in groups(&self.checks) {
            text += &format!("{}\n", capitalised(&group[0].group));
            for check in group {
                let verdict = if check.passed { "passed" } else { "FAILED" };
                text += &format!(
                    "  {verdict}  {:<width$}  {}\n",
                    printable(&check.name),
                    details(check)
                );
            }
        }
        text + &self.sum().map(|sum| sum + "\n").unwrap_or_default()
    }

    /// The findings and the build.
    fn cards(&self) -> Markup {
        html! {
        @for finding in &self.findings { (finding_card(finding)) }
        @if let Some(how) = self.build.in_words() {
            section.card.finding {
                h2 { "The build" }
                p { (with_code(&capitalised(&how))) "." }
                @if let Some(output) = &self.build.build_output { pre { (printable_lines(output)) } }
            }
        }
        }
    }
}

pub fn check_marks(checks: &[CheckResult]) -> Vec<CheckMark> {
    let mark = |check: &CheckResult| CheckMark {
        name: check.name.clone(),
        weight: check.weight,
        passed: check.passed,
        percent: check.percent(),
    };
    checks.iter().map(mark).collect()
}

/// Such as `3 of 5 cases, weight 4`.
fn details(check: &CheckResult) -> String {
    match check.percent {
        Some(percent) => format!("{percent}%"),
        None => format!(
            "{} of {}, weight {}",
            check.cases_passed,
            counted(check.cases, "case"),
            check.weight
        ),
    }
}

pub fn finding_card(finding: &Finding) -> Markup {
    html! {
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
}
