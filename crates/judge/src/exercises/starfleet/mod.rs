//! Testing other people's Starfleet programs.

mod case;
mod cases;
mod model;

use case::Case;
use clearway_core::base::random::Random;
use clearway_core::starfleet::{Outcome, Starfleet, Step, Verdict};
use model::Rules;

use crate::examine::{
    Answer, Answers, Applies, CaseFiles, CaseKind, Check, Convention, Examine, Figure, Latitude,
    Role, RuleChange, Tweak, Variant, Wording, grid_text, kind,
};

const PASS: &str = "pass";
const FAIL: &str = "fail";

const WORDINGS: &[Wording] = &[
    Wording { outcome: PASS, pattern: r"\bpass(ed)?\b" },
    Wording { outcome: FAIL, pattern: r"\bfail(ed)?\b" },
];

fn read_exact(lines: &[String]) -> Option<Answer> {
    lines.iter().rev().find_map(|line| {
        let (outcome, score) = line.strip_suffix(" )")?.split_once(" ( ")?;
        let score = score.replace("- ", "-").parse().ok()?;
        [PASS, FAIL].contains(&outcome).then(|| answer(outcome == PASS, Some(score)))
    })
}

/// The one figure is the score.
fn answer(passed: bool, score: Option<i64>) -> Answer {
    let mut answer =
        Answer { outcome: Some(if passed { PASS } else { FAIL }), ..Answer::default() };
    answer.figures[0] = score;
    answer
}

fn describe(answer: &Answer, _: Option<&Answer>) -> String {
    let score = answer.figures[0].map(|score| format!(" ({score})"));
    format!("{}{}", answer.outcome.unwrap_or_default(), score.unwrap_or_default())
}

fn differences(got: &Answer, expected: &Answer) -> Vec<&'static str> {
    let scores = [got.figures[0], expected.figures[0]];
    let score_differs = scores[0].is_some() && scores[0] != scores[1];
    // A score of 1 is no sum: it is the verdict on a script with lines to spare.
    if got.outcome != expected.outcome || (score_differs && scores.contains(&Some(1))) {
        vec!["verdict"]
    } else if score_differs {
        vec!["score"]
    } else {
        Vec::new()
    }
}

impl Examine for Starfleet {
    type Case = Case;
    type Rules = Rules;

    const VARIANTS: &[(Variant, RuleChange<Rules>)] = model::VARIANTS;
    const TWEAKS: &[Tweak] = &[Tweak::NoFinalLineEnd];
    const CONVENTION: Convention = Convention::FilesAndTranscript;

    const KINDS: &[(CaseKind, Applies<Case>)] = &[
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

    const ANSWERS: Answers = Answers {
        outcomes: WORDINGS,
        figures: &[Figure { name: "score", role: Role::Score, pattern: "pass|score|points" }],
        read_exact,
        result_lines: &[r"(pass|fail) \( (- )?\d+ \)"],
        is_enough: |answer| answer.outcome == Some(FAIL) || answer.figures[0].is_some(),
        share_wrong: |got, expected| match differences(got, expected)[..] {
            [] => 0.0,
            ["score"] => 0.5,
            _ => 1.0,
        },
        differences,
        describe,
        excuses: |_, _| false,
    };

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

    fn template_values(case: &Case) -> serde_json::Value {
        serde_json::json!({ "width": case.width(), "height": case.height() })
    }

    fn right_answer(verdict: &Verdict) -> Answer {
        let passed = matches!(verdict.outcome, Outcome::Cleared | Outcome::StepsRemaining);
        answer(passed, Some(verdict.score as i64))
    }

    fn predict(case: &Case, rules: &Rules) -> Answer {
        model::predict(case, rules)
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
