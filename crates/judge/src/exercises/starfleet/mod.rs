//! Testing other people's Starfleet programs.

mod case;
mod checks;
mod model;
mod random;
mod rules;
mod sketch;
mod stages;

use case::{Case, Line, has_two_words, mine_symbol};
use clearway_core::engine::exercise::Exercise;
use clearway_core::exercises::starfleet::field::{Field, Mine};
use clearway_core::starfleet::{Outcome, Starfleet, Step};
use clearway_runner::program::CaseFiles;
use model::Behaviour;
pub use rules::Rules;

use crate::exam::examine::{
    Answer, Answers, Convention, Examine, Figure, KindTest, Latitude, Role, RuleChange, Text,
    Tweak, Variant, Way, Wording, grid_text, kind,
};
use crate::exam::recipe::{Draw, Group};
use crate::exam::stage::{STAGE_COUNT, Stage};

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

fn ends_in(case: &Case, rules: &Rules, outcome: Outcome) -> bool {
    model::predict(case, &rules.clone().into()).0 == outcome
}

impl Examine for Starfleet {
    type Case = Case;
    type Rules = Rules;
    type Behaviour = Behaviour;

    const CHECKS: &[Group<Case, Rules>] = checks::CHECKS;
    const RANDOM_WEIGHT: u8 = 4;
    const STAGES: &[Stage<Case, Rules>; STAGE_COUNT] = stages::STAGES;
    const VARIANTS: &[(Variant, RuleChange<Behaviour>)] = model::VARIANTS;
    const TWEAKS: &[Tweak] = &[Tweak::NoFinalLineEnd];
    const CONVENTION: Convention = Convention::FilesAndTranscript;

    const KINDS: &[KindTest<Case, Rules>] = &[
        kind("a field with an even side", Latitude::Any("even-side"), |case, _| {
            case.width() % 2 == 0 || case.height() % 2 == 0
        }),
        kind("a flight out of the rectangle", Latitude::Any("leaving-the-field"), |case, _| {
            case.leaves_the_field()
        }),
        kind("blank lines at the end", Latitude::Any("trailing-blanks"), |case, _| {
            case.steps().last() == Some(Step::Drop)
        }),
        kind("a move before a volley", Latitude::MayRefuse("move-first-refused"), |case, _| {
            case.steps().any(|step| matches!(step, Step::MoveThenFire(..)))
        }),
        kind("a field that is not square", Latitude::None, |case, _| case.width() != case.height()),
        kind("an empty script", Latitude::None, |case, _| case.lines.is_empty()),
        kind("a script of blank lines alone", Latitude::None, |case, _| {
            !case.lines.is_empty() && case.steps().all(|step| step == Step::Drop)
        }),
        kind("a blank line", Latitude::None, |case, _| case.steps().any(|step| step == Step::Drop)),
        kind("two spaces between words", Latitude::None, |case, _| {
            case.lines.iter().any(|line| line.has_two_spaces)
        }),
        kind("a volley and a move on one line", Latitude::None, |case, _| {
            case.steps().any(has_two_words)
        }),
        kind("a mine deeper than 26 km", Latitude::None, |case, _| {
            case.rows.iter().flatten().any(u8::is_ascii_uppercase)
        }),
        kind("a run that passes a mine", Latitude::None, |case, rules| {
            ends_in(case, rules, Outcome::PassedMine)
        }),
        kind("a script that ends with mines left", Latitude::None, |case, rules| {
            ends_in(case, rules, Outcome::MinesRemaining)
        }),
        kind("a script with lines to spare", Latitude::None, |case, rules| {
            ends_in(case, rules, Outcome::StepsRemaining)
        }),
    ];

    const ANSWERS: Answers = Answers {
        outcomes: WORDINGS,
        figures: &[Figure {
            name: "score",
            label: "score",
            role: Role::Score,
            pattern: "pass|score|points",
        }],
        later_figures: &[],
        read_exact,
        result_lines: &[r"(pass|fail) \( (- )?\d+ \)"],
        is_enough: |answer| answer.outcome == Some(FAIL) || answer.figures[0].is_some(),

        differences,
        describe,
        excuses: |_, _| false,
    };

    fn random_case(draw: &mut Draw<Rules>) -> Case {
        random::case(draw)
    }

    fn case_of(
        field: &Field,
        script: &Self::Script,
        texts: &CaseFiles,
    ) -> Result<Case, &'static str> {
        let mut rows = vec![vec![b'.'; field.width()]; field.height()];
        for Mine { at, depth } in field.mines() {
            rows[at.y as usize][at.x as usize] = mine_symbol(depth.into());
        }
        let steps = Self::sequences(script).flat_map(|sequence| sequence.actions);
        let mut texts = texts.script.lines();
        let mut line = |step| Line {
            step,
            has_two_spaces: texts.next().is_some_and(|text| text.trim().contains("  ")),
        };
        Ok(Case { rows, lines: steps.map(|step| line(step.action)).collect() })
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

    fn predict(case: &Case, behaviour: &Behaviour) -> Answer {
        let (outcome, score) = model::predict(case, behaviour);
        answer(matches!(outcome, Outcome::Cleared | Outcome::StepsRemaining), Some(score))
    }

    fn way(case: &Case, rules: &Rules) -> Way {
        model::way(case, rules)
    }

    fn text(case: &Case, behaviour: &Behaviour) -> Text {
        let result = describe(&Self::predict(case, behaviour), None) + "\n";
        Text { transcript: model::transcript(case, behaviour), result }
    }
}
