//! `verify --each`: the grader of programs, with `verify` as its test.

use clearway_core::base::percent::Percent;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::quoted;
use clearway_course::marks::{Assessment, Flag, Outcome};
use clearway_judge::verify::{Status, Unjudged, Verification};
use clearway_runner::program::{End, ProbeResult, Program};

use super::Verifier;
use super::report::Report;
use crate::programs::Test;
use crate::programs::result::ProgramResult;

impl Test for &Verifier {
    type Runs = Result<Verification, Unjudged>;

    fn probe(&self, program: &dyn Program) -> Result<ProbeResult, Diagnostic> {
        Verifier::probe(self, program)
    }

    fn run(&self, program: &dyn Program) -> Result<Self::Runs, Diagnostic> {
        Ok(self.verify(program))
    }

    fn mark(&self, runs: Self::Runs) -> (Assessment, ProgramResult) {
        let verification = match runs {
            Ok(verification) => verification,
            Err(unjudged) => {
                let (flag, reason) = why_not_judged(&unjudged);
                return (
                    not_judged(flag, Assessment::new(Outcome::Invalid, reason)),
                    ProgramResult::default(),
                );
            }
        };
        let report = Report(&verification);
        let summary =
            (verification.findings.is_empty() || report.is_of_a_solver()).then(|| report.summary());
        let Verification { status, percent, checks, findings, .. } = verification;
        let program = ProgramResult { checks, findings, ..ProgramResult::default() };
        let outcome = match status {
            Status::Right => Outcome::Right,
            Status::Differs => Outcome::Differs,
            Status::Wrong => Outcome::Wrong,
        };
        let passed = status != Status::Wrong;
        let mut result =
            Assessment { outcome, passed, percent: Some(percent), ..program.assessment() };
        result.feedback.reasons.extend(summary);
        (result, program)
    }

    fn mark_unrun(&self, result: &mut Assessment) {
        if result.outcome == Outcome::Unmarked {
            *result = not_judged(Flag::DOES_NOT_RUN, std::mem::take(result));
        }
    }
}

/// It is flagged, and no gradebook gets a mark for it.
fn not_judged(flag: Flag, result: Assessment) -> Assessment {
    let (outcome, percent) = (Outcome::Invalid, Some(Percent::ZERO));
    Assessment { outcome, percent, is_incomplete: true, flags: vec![flag], ..result }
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
        Unjudged::Ignores(input) => {
            return (
                Flag::UNREADABLE,
                format!("not judged, as its answers do not change with the {input}"),
            );
        }
        Unjudged::Unreadable(output) => output,
    };
    let error = output.error().unwrap_or_default().to_lowercase();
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
