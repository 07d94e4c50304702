//! Testing other people's turtle programs.

mod case;
mod checks;
mod model;
mod random;
mod rules;
mod sketch;
mod stages;

use case::Case;
use clearway_core::base::text::or_blank;
use clearway_core::engine::exercise::{Exercise, Run};
use clearway_core::exercises::turtle::{Field, Square};
use clearway_core::turtle::{Outcome, Turtle};
use clearway_runner::program::CaseFiles;
use model::Behaviour;
use rules::Edge;
pub use rules::Rules;

use crate::exam::examine::{
    Answer, Answers, Convention, Examine, KindTest, Latitude, RuleChange, Text, Tweak, Variant,
    Way, Wording, kind, plain_form,
};
use crate::exam::recipe::{Draw, Group};
use crate::exam::stage::{STAGE_COUNT, Stage};

/// Of an instructor's own case, whose every square is looked at.
const LONGEST_SIDE: i64 = 1000;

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

impl Examine for Turtle {
    type Case = Case;
    type Rules = Rules;
    type Behaviour = Behaviour;

    const CHECKS: &[Group<Case, Rules>] = checks::CHECKS;
    const RANDOM_WEIGHT: u8 = 7;
    const STAGES: &[Stage<Case, Rules>; STAGE_COUNT] = stages::STAGES;
    const VARIANTS: &[(Variant, RuleChange<Behaviour>)] = model::VARIANTS;
    const TWEAKS: &[Tweak] = &[Tweak::NoFinalLineEnd, Tweak::SpacedActions];
    const CONVENTION: Convention = Convention::Files;

    const KINDS: &[KindTest<Case, Rules>] = &[
        kind("a move off the edge", Latitude::MayRefuse("error-at-the-edge"), |case, &rules| {
            let ends_at_the_edge = Rules { edge: Edge::Ends, ..rules }.into();
            model::predict(case, case.first_sequence(), &ends_at_the_edge) == Outcome::OutOfBounds
        }),
        kind("a field that is not square", Latitude::None, |case, _| case.width != case.height),
        kind("a field with no mine", Latitude::None, |case, _| case.mines.is_empty()),
    ];

    const ANSWERS: Answers = Answers {
        outcomes: WORDINGS,
        figures: &[],
        later_figures: &[],
        read_exact,
        result_lines: &["sequence 1 : (success|mine hit|out of bounds|still in danger) !"],
        is_enough: |_| true,

        differences: |got, expected| if got == expected { Vec::new() } else { vec!["outcome"] },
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
        if field.seed().is_some() {
            return Err("random mines");
        }
        if field.width().max(field.height()) > LONGEST_SIDE {
            return Err("a side of more than 1,000 squares");
        }
        let heading = Run::<Self>::new(field).verdict().heading;
        let mut case = Case::blank(field.width(), field.height(), field.start(), heading);
        for at in case.squares() {
            match field.square(at) {
                Square::Mine => case.mines.push(at),
                Square::Exit => case.exit = at,
                Square::Portal(_) => return Err("portals"),
                Square::Empty | Square::Outside => {}
            }
        }
        let settings: String = texts.field.split_whitespace().collect();
        case.mines
            .sort_by_cached_key(|at| settings.rfind(&format!(r#""X":{},"Y":{}}}"#, at.x, at.y)));
        let sequences = Self::sequences(script)
            .map(|sequence| sequence.actions.map(|step| step.action.to_string()).collect());
        case.actions = sequences.collect::<Vec<String>>().join("\n");
        if case.actions.is_empty() { Err("a script with no action") } else { Ok(case) }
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

    fn predict(case: &Case, behaviour: &Behaviour) -> Answer {
        answer(model::predict(case, case.first_sequence(), behaviour))
    }

    fn way(case: &Case, rules: &Rules) -> Way {
        model::picture(case, rules)
    }

    fn text(case: &Case, behaviour: &Behaviour) -> Text {
        let line = |(sequence, number)| {
            format!("Sequence {number}: {}\n", model::predict(case, sequence, behaviour))
        };
        Text { result: case.actions.lines().zip(1..).map(line).collect(), ..Default::default() }
    }
}
