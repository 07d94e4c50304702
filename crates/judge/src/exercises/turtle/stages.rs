//! The turtle in stages: walking to the exit; then mines and edges; then several sequences.

use clearway_core::turtle::{Outcome, Turtle};

use super::case::Case;
use super::model;
use super::rules::{Edge, Rules};
use crate::exam::examine::Examine;
use crate::exam::recipe::Part;
use crate::exam::stage::{STAGE_COUNT, Stage, random, usual};

#[rustfmt::skip]
pub(super) const STAGES: &[Stage<Case, Rules>; STAGE_COUNT] = &[
    Stage {
        title: "stage 1: walking to the exit",
        checks: &[
            usual("simplest cases", 6),
            usual("each heading", 8),
            usual("turning right", 8).called("turning"),
            usual("x is the column", 5),
            usual("long runs", 3),
            usual("the exit ends the run", 7),
            usual("fields that are not square", 4),
            usual("coordinates above 9", 3),
            random("random walks", 6).looking_at(Part::Outcome),
        ],
        simplify: |case| case.mines.clear(),
        too_early: |case, rules| several_sequences(case, rules).or(obstacle(case, rules)),
        answers: Turtle::ANSWERS,
        asked_text: |text| text,
    },
    Stage {
        title: "stage 2: mines and edges",
        checks: &[
            usual("every mine", 19),
            usual("a mine ends the run", 19),
            usual("a run past a mine and the exit", 12),
            usual("along the edges", 6),
            usual("off each edge", 19),
            usual("off an edge and back", 10),
            random("random cases", 15).looking_at(Part::Outcome),
        ],
        simplify: |_| {},
        too_early: several_sequences,
        answers: Turtle::ANSWERS,
        asked_text: |text| text,
    },
    Stage {
        title: "stage 3: several sequences",
        checks: &[usual("several sequences", 180), usual("each sequence starts afresh", 120)],
        simplify: |_| {},
        too_early: |_, _| None,
        answers: Turtle::ANSWERS,
        asked_text: |text| text,
    },
];

fn several_sequences(case: &Case, _: &Rules) -> Option<&'static str> {
    case.actions.contains('\n').then_some("several sequences")
}

fn obstacle(case: &Case, &rules: &Rules) -> Option<&'static str> {
    match model::predict(case, case.first_sequence(), &Rules { edge: Edge::Ends, ..rules }.into()) {
        Outcome::MineHit => Some("a step onto a mine"),
        Outcome::OutOfBounds => Some("a move off the edge"),
        _ => None,
    }
}
