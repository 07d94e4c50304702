//! Testing other people's Starfleet programs.

mod case;
mod cases;
mod model;

use std::fmt;

use serde::Serialize;

use super::{Outcome, Starfleet, Step, Verdict};
use crate::base::random::Random;
use crate::engine::examine::{
    CaseFiles, CaseKind, Check, Convention, Examine, GridSize, Latitude, Said, Tweak, Variant,
    Variants, Wording, grid_text,
};
use case::Case;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Answer {
    passed: bool,
    score: Option<i64>,
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.passed { "pass" } else { "fail" })?;
        self.score.map_or(Ok(()), |score| write!(f, " ({score})"))
    }
}

const fn kind(
    description: &'static str,
    latitude: Latitude,
    applies: fn(&Case) -> bool,
) -> CaseKind<Case> {
    CaseKind { description, latitude, applies }
}

impl Examine for Starfleet {
    type Case = Case;
    type Answer = Answer;

    const VARIANTS: &[Variant] = model::VARIANTS;
    const TWEAKS: &[Tweak] = &[Tweak::NoFinalLineEnd];
    const CONVENTION: Convention = Convention::FilesAndTranscript;

    const KINDS: &[CaseKind<Case>] = &[
        kind("a field with an even side", Latitude::Any("even-side"), |it| {
            it.width() % 2 == 0 || it.height() % 2 == 0
        }),
        kind(
            "a flight out of the rectangle",
            Latitude::Any("leaving-the-field"),
            Case::leaves_the_field,
        ),
        kind("blank lines at the end", Latitude::Any("trailing-blanks"), |it| {
            it.steps().last() == Some(Step::Drop)
        }),
        kind("a move before a volley", Latitude::MayRefuse("move-first-refused"), |it| {
            it.steps().any(|step| matches!(step, Step::MoveThenFire(..)))
        }),
        kind("a field that is not square", Latitude::None, |it| it.width() != it.height()),
        kind("an empty script", Latitude::None, |it| it.lines.is_empty()),
        kind("a script of blank lines alone", Latitude::None, |it| {
            !it.lines.is_empty() && it.steps().all(|step| step == Step::Drop)
        }),
        kind("a blank line", Latitude::None, |it| it.steps().any(|step| step == Step::Drop)),
        kind("two spaces between words", Latitude::None, |it| {
            it.lines.iter().any(|line| line.has_two_spaces)
        }),
        kind("a volley and a move on one line", Latitude::None, |it| {
            it.steps().any(|step| matches!(step, Step::FireThenMove(..) | Step::MoveThenFire(..)))
        }),
        kind("a mine deeper than 26 km", Latitude::None, |it| {
            it.rows.iter().flatten().any(u8::is_ascii_uppercase)
        }),
        kind("a run that passes a mine", Latitude::None, |it| {
            it.outcome() == Some(Outcome::PassedMine)
        }),
        kind("a script that ends with mines left", Latitude::None, |it| {
            it.outcome() == Some(Outcome::MinesRemaining)
        }),
        kind("a script with lines to spare", Latitude::None, |it| {
            it.outcome() == Some(Outcome::StepsRemaining)
        }),
    ];

    const WORDINGS: &[Wording] = &[
        Wording {
            outcome: "pass",
            pattern: r"\bpass(?:ed)?\W{0,4}?(?:score\W*)?(-?\d+)|^\W*pass(?:ed)?\W*$",
        },
        Wording {
            outcome: "fail",
            pattern: r"\bfail(?:ed)?\W{0,4}?(?:score\W*)?(-?\d+)|^\W*fail(?:ed)?\W*$",
        },
    ];

    fn aimed_cases() -> Vec<Check<Case>> {
        cases::aimed()
    }

    fn random_case(random: &mut Random) -> Case {
        cases::random(random)
    }

    fn smaller_cases(case: &Case) -> Vec<Case> {
        case.smaller()
    }

    fn files(case: &Case) -> CaseFiles {
        CaseFiles { field: grid_text(&case.rows), script: case.script() }
    }

    fn template_values(case: &Case) -> impl Serialize {
        GridSize { width: case.width(), height: case.height() }
    }

    fn right_answer(verdict: &Verdict) -> Answer {
        let passed = matches!(verdict.outcome, Outcome::Cleared | Outcome::StepsRemaining);
        Answer { passed, score: Some(verdict.score as i64) }
    }

    fn predict(case: &Case, variants: &Variants) -> Answer {
        model::predict(case, variants)
    }

    fn read_answer(_: &str, said: &[Said]) -> Option<Answer> {
        said.last().map(|said| Answer { passed: said.outcome == "pass", score: said.number })
    }

    fn differences(got: &Answer, expected: &Answer) -> Vec<&'static str> {
        let is_one = |answer: &Answer| answer.score == Some(1);
        if got.passed == expected.passed && (got.score.is_none() || got.score == expected.score) {
            Vec::new()
        } else if got.passed != expected.passed || is_one(got) || is_one(expected) {
            vec!["verdict"]
        } else {
            vec!["score"]
        }
    }
}

/// Reads a case back, as a program under test would.
#[cfg(test)]
pub(crate) fn read_case(files: &CaseFiles) -> Option<Case> {
    let is_spelt_as_usual = files.field.ends_with('\n');
    is_spelt_as_usual.then(|| {
        Case::new(&files.field.trim_end().replace('\n', "/"), &files.script.replace('\n', ","))
    })
}
