//! One student's program, as a row of a class.

use clearway_core::base::percent::Percent;
use clearway_core::base::text::quoted;
use clearway_course::marking::Several;
use clearway_course::marks::{Build, Feedback, Finding, Flag, Outcome, ProgramResult, Row};
use clearway_course::work::{Marked, Work, WorkFile};
use clearway_judge::verify::End;
use clearway_judge::verify::{Exam, Unjudged};
use clearway_judge::verify::{Status, Verification};

use super::report::Report;
use crate::programs::{attempts, does_not_build, note_build};

/// What came of a program, and how it was built if it was.
pub type Judged = (Result<Verification, Unjudged>, Build);

/// `verify` tests the program that some of the student's files make.
pub fn mark(exam: &Exam, work: &Work, verify: &dyn Fn(&[&WorkFile]) -> Judged) -> Marked {
    attempts::mark(work, Several::Latest, &|files| {
        let mut marked = Marked::new(work.row(Outcome::Invalid));
        let (verified, build) = verify(files);
        fill_in(exam, &mut marked.row, verified);
        note_build(build, &mut marked.row);
        marked
    })
}

/// A line for each finding.
pub fn reasons(findings: &[Finding]) -> Vec<String> {
    let line =
        |finding: &Finding| format!("{}: {}", finding.label().to_lowercase(), finding.summary);
    let mut lines: Vec<String> = findings.iter().map(line).collect();
    lines.dedup();
    lines
}

/// A program that could not be judged is flagged, and no gradebook gets a mark for it.
fn fill_in(exam: &Exam, row: &mut Row, result: Result<Verification, Unjudged>) {
    let verification = match result {
        Ok(verification) => verification,
        Err(Unjudged::DoesNotBuild(output)) => return does_not_build(&output, row),
        Err(unjudged) => {
            (row.percent, row.is_incomplete) = (Some(Percent::ZERO), true);
            let (flag, reason) = why_not_judged(&unjudged);
            row.flag(flag);
            row.feedback = Feedback::of(reason);
            return;
        }
    };
    row.feedback.reasons = reasons(&verification.findings);
    if verification.findings.is_empty() || Report(&verification).is_of_a_solver() {
        row.feedback.reasons.push(Report(&verification).summary());
    }
    row.outcome = match verification.status {
        Status::Right => Outcome::Right,
        Status::Differs => Outcome::Differs,
        Status::Wrong => Outcome::Wrong,
    };
    row.passed = verification.status != Status::Wrong;
    row.value = Some(verification.checks.iter().filter(|check| check.passed).count() as u64);
    row.percent = Some(verification.percent);
    row.mistakes = exam.mistakes(&verification.findings);
    let Verification { checks, findings, .. } = verification;
    row.program = Some(Box::new(ProgramResult { checks, findings, ..ProgramResult::default() }));
}

fn why_not_judged(unjudged: &Unjudged) -> (Flag, String) {
    let output = match unjudged {
        Unjudged::Refused(error) => return (Flag::DOES_NOT_RUN, error.message().to_owned()),
        Unjudged::DoesNotBuild(output) => return (Flag::DOES_NOT_RUN, output.clone()),
        Unjudged::Doubtful(doubts) => {
            let names: Vec<String> = doubts.iter().map(|doubt| quoted(doubt.name)).collect();
            return (
                Flag::UNREADABLE,
                format!("not judged, as its words for {} are not sure", names.join(" and ")),
            );
        }
        Unjudged::Unreadable(output) => output,
    };
    let error = output.error_line().unwrap_or_default().to_lowercase();
    let is_syntax = ["syntaxerror", "syntax error", "indentationerror", "taberror"]
        .iter()
        .any(|it| error.contains(it));
    let (flag, what) = match output.end {
        End::TimedOut | End::Flooded => {
            (Flag::ENDLESS_LOOP, "it does not end, as in an endless loop, even on")
        }
        _ if is_syntax => (Flag::SYNTAX_ERROR, "a syntax error stops it, even on"),
        End::Exited(Some(0)) | End::StoppedEarly if !output.has_crashed() => {
            (Flag::UNREADABLE, "no verdict could be read for")
        }
        _ => (Flag::DOES_NOT_RUN, "it stops with an error, even on"),
    };
    (flag, format!("{what} the simplest case; {}", output.ending()))
}
