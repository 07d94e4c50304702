//! Starfleet in stages: volleys and moves; then depth, the end and the score; then the transcript.

use clearway_core::starfleet::{Outcome, Starfleet, Step};

use super::case::Case;
use super::rules::Rules;
use super::{FAIL, PASS, answer, model};
use crate::exam::examine::{Answers, Examine, Text};
use crate::exam::recipe::Part;
use crate::exam::stage::{STAGE_COUNT, Stage, random, usual};

#[rustfmt::skip]
pub(super) const STAGES: &[Stage<Case, Rules>; STAGE_COUNT] = &[
    Stage {
        title: "stage 1: volleys and moves",
        checks: &[
            usual("simplest cases", 2),
            usual("alpha", 4),
            usual("beta", 4),
            usual("gamma", 4),
            usual("delta", 4),
            usual("two squares away", 2),
            usual("east and west", 4),
            usual("north and south", 4),
            usual("volley, then move", 3),
            usual("move, then volley", 3),
            usual("outside the rectangle", 2),
            usual("mines left", 3),
            usual("start in the middle", 2),
            usual("fields that are not square", 2),
            usual("even sides", 3),
            usual("large fields", 1),
            random("random flights", 3).looking_at(Part::Outcome),
        ],
        simplify: without_depth,
        too_early: needs_depth,
        answers: OUTCOME_ALONE,
        asked_text: |text| Text {
            result: format!("{}\n", if text.result.starts_with(PASS) { PASS } else { FAIL }),
            ..Text::default()
        },
    },
    Stage {
        title: "stage 2: depth, the end of the run, and the score",
        checks: &[
            usual("passing a mine", 12),
            usual("deep mines", 8),
            usual("one mine passed among others", 5),
            usual("lines left", 10),
            usual("blank lines", 8),
            usual("blank lines at the end", 6),
            usual("volley price", 10),
            usual("volley cap", 10),
            usual("move price", 10),
            usual("move cap", 10),
            random("random cases", 11),
        ],
        simplify: |_| {},
        too_early: |_, _| None,
        answers: Starfleet::ANSWERS,
        asked_text: |text| Text { result: text.result, ..Text::default() },
    },
    Stage {
        title: "stage 3: the transcript",
        checks: &[
            usual("transcript of the steps", 84),
            usual("transcript of the field", 72),
            usual("transcript of moves", 72),
            usual("transcript of a passed mine", 72),
        ],
        simplify: |_| {},
        too_early: |_, _| None,
        answers: Starfleet::ANSWERS,
        asked_text: |text| text,
    },
];

const OUTCOME_ALONE: Answers = Answers {
    figures: &[],
    later_figures: &[0],
    read_exact: |lines| {
        let last = lines.iter().rfind(|line| line.starts_with(PASS) || line.starts_with(FAIL))?;
        Some(answer(last.starts_with(PASS), None))
    },
    result_lines: &["(?P<only>pass|fail).*"],
    is_enough: |answer| answer.outcome.is_some(),
    ..Starfleet::ANSWERS
};

fn without_depth(case: &mut Case) {
    case.lines.retain(|line| line.step != Step::Drop);
    case.rows.iter_mut().flatten().filter(|it| it.is_ascii_uppercase()).for_each(|it| *it = b'z');
}

fn needs_depth(case: &Case, rules: &Rules) -> Option<&'static str> {
    match model::predict(case, &rules.clone().into()).0 {
        Outcome::PassedMine => Some("a mine that is passed"),
        Outcome::StepsRemaining => Some("lines to spare"),
        _ if case.steps().any(|step| step == Step::Drop) => Some("a blank line"),
        _ => case.rows.iter().flatten().any(u8::is_ascii_uppercase).then_some("a capital letter"),
    }
}
