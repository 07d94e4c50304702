//! Testing other people's turtle programs.

mod case;
mod cases;
mod model;

use case::Case;
use clearway_core::base::random::Random;
use clearway_core::base::text::or_blank;
use clearway_core::turtle::{Outcome, Turtle, Verdict};
use model::Rules;

use crate::examine::{
    Answer, Answers, Applies, CaseFiles, CaseKind, Check, Convention, Examine, Latitude,
    RuleChange, Tweak, Variant, Wording, kind, plain_form,
};

const WORDINGS: &[Wording] = &[
    Wording {
        outcome: "out-of-bounds",
        pattern: r"out.?of.?(the )?(bound|field|board|grid|range|map|limit)|\b(fell|fall|fallen|falls)\b|off the|\boutside\b|\b(left|leaves?|leaving) the|\bwall\b|boundary",
    },
    Wording {
        outcome: "still-in-danger",
        pattern: r"danger|(not|n't|never|failed to|unable to) (yet )?(reach|f[io]u?nd (\w+ )?(exit|way)|ma[kd]e|escape|exit|get)|exit.?(was |is )?not|\blost\b|no exit|\bstill\b|ran out|out of (moves|actions)",
    },
    Wording {
        outcome: "mine-hit",
        pattern: r"mine.?hit|hits?.?(a |the |on a )?(land.?)?mine|(on|onto|into|found) a mine|\b(ka)?boom|explo[ds]|blew|blown|\b(dead|died|dies)\b",
    },
    Wording {
        outcome: "success",
        pattern: r"succe(ss|ed)|exit.?(was |is )?(reached|found)|(reache[ds]|found|finds|hit|at).?(the )?exit|escaped|exited|\b(won|wins?)\b|congratulations",
    },
];

const OUTCOMES: [(Outcome, &str); 4] = [
    (Outcome::Success, "success"),
    (Outcome::MineHit, "mine-hit"),
    (Outcome::OutOfBounds, "out-of-bounds"),
    (Outcome::StillInDanger, "still-in-danger"),
];

fn answer(outcome: Outcome) -> Answer {
    Answer {
        outcome: OUTCOMES.iter().find(|it| it.0 == outcome).map(|it| it.1),
        ..Answer::default()
    }
}

fn describe(answer: &Answer, _: Option<&Answer>) -> String {
    or_blank(OUTCOMES.iter().find(|outcome| Some(outcome.1) == answer.outcome).map(|it| it.0))
}

fn read_exact(lines: &[String]) -> Option<Answer> {
    let is_for =
        |line: &str, outcome: Outcome| line == plain_form(&format!("Sequence 1: {outcome}"));
    lines
        .iter()
        .rev()
        .find_map(|line| Some(answer(OUTCOMES.iter().find(|outcome| is_for(line, outcome.0))?.0)))
}

fn ends_in(case: &Case, outcome: Outcome) -> bool {
    model::predict(case, &Rules::default()) == outcome
}

impl Examine for Turtle {
    type Case = Case;
    type Rules = Rules;

    const VARIANTS: &[(Variant, RuleChange<Rules>)] = model::VARIANTS;
    const TWEAKS: &[Tweak] = &[Tweak::NoFinalLineEnd, Tweak::SpacedActions];
    const CONVENTION: Convention = Convention::Files;

    const KINDS: &[(CaseKind, Applies<Case>)] = &[
        kind("a move off the edge", Latitude::MayRefuse("error-at-the-edge"), |it| {
            ends_in(it, Outcome::OutOfBounds)
        }),
        kind("a field that is not square", Latitude::None, |it| it.width != it.height),
        kind("a field with no mine", Latitude::None, |it| it.mines.is_empty()),
    ];

    const ANSWERS: Answers = Answers {
        outcomes: WORDINGS,
        figures: &[],
        read_exact,
        result_lines: &["sequence 1 : (success|mine hit|out of bounds|still in danger) !"],
        is_enough: |_| true,
        share_wrong: |got, expected| if got == expected { 0.0 } else { 1.0 },
        differences: |got, expected| if got == expected { Vec::new() } else { vec!["outcome"] },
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
        CaseFiles { field: case.settings(), script: format!("{}\n", case.actions) }
    }

    fn template_values(case: &Case) -> serde_json::Value {
        serde_json::json!(case.template_values())
    }

    fn right_answer(verdict: &Verdict) -> Answer {
        answer(verdict.outcome)
    }

    fn predict(case: &Case, rules: &Rules) -> Answer {
        answer(model::predict(case, rules))
    }
}

/// Reads a case back, as a program under test would.
#[cfg(test)]
pub(crate) fn read_case(files: &CaseFiles) -> Option<Case> {
    let settings: serde_json::Value = serde_json::from_str(&files.field).ok()?;
    let point = |it: &serde_json::Value| {
        Some(clearway_core::base::grid::Point::new(it["X"].as_i64()?, it["Y"].as_i64()?))
    };
    Some(Case {
        width: settings["FieldWidth"].as_i64()?,
        height: settings["FieldHeight"].as_i64()?,
        start: point(&settings["InitCoordinate"])?,
        heading: clearway_core::base::grid::Heading::ALL
            ["NESW".find(settings["InitDirection"].as_str()?)?],
        exit: point(&settings["ExitCoordinate"])?,
        mines: settings["MineCoordinates"].as_array()?.iter().filter_map(point).collect(),
        actions: files.script.split_whitespace().collect(),
    })
}
