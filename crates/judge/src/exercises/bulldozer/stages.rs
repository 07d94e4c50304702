//! The bulldozer in stages: plain land; then rocks, trees and edges; then the paint and the total.
//!
//! No stage asks for the bill's heading.

use clearway_core::bulldozer::{Bulldozer, Outcome};

use super::answer::{self, RESULT_LINES as LINES, has_row};
use super::case::Case;
use super::rules::Rules;
use crate::exam::examine::{Answers, Examine, Text};
use crate::exam::recipe::Part;
use crate::exam::stage::{STAGE_COUNT, Stage, random, usual};

/// The rows of the bill that each stage asks for.
const FIRST_ROWS: &[usize] = &[0, 2];
const SECOND_ROWS: &[usize] = &[0, 1, 2, 3];
const ALL_ROWS: &[usize] = &[0, 1, 2, 3, 4, 5];

const FUEL_BURNT: Part = Part::Figures(&[2]);
const SQUARES_LEFT: Part = Part::Figures(&[4]);

#[rustfmt::skip]
pub(super) const STAGES: &[Stage<Case, Rules>; STAGE_COUNT] = &[
    Stage {
        title: "stage 1: driving on plain land",
        checks: &[
            usual("simplest cases", 6).looking_at(SQUARES_LEFT),
            usual("quitting", 3).looking_at(SQUARES_LEFT),
            usual("turning", 7).looking_at(SQUARES_LEFT),
            usual("turning before entering", 2).looking_at(SQUARES_LEFT),
            usual("cleared squares", 4).looking_at(SQUARES_LEFT),
            usual("long advances", 3).looking_at(SQUARES_LEFT),
            usual("long scripts", 2).looking_at(SQUARES_LEFT),
            usual("up to the edges", 3).called("the outer squares").looking_at(SQUARES_LEFT),
            usual("maps that are not square", 3).looking_at(SQUARES_LEFT),
            usual("communication", 7),
            usual("uncleared squares", 6),
            random("random drives", 4),
        ],
        simplify: |case| case.rows.iter_mut().for_each(|row| row.fill(b'o')),
        too_early: |case, _| match case.rows.iter().flatten().all(|&square| square == b'o') {
            true => case.ends_in(Outcome::OutOfBounds).then_some("a drive off the site"),
            false => Some("rock or a tree"),
        },
        answers: Answers {
            later_figures: &[2, 3, 6, 7, 8, 9, 10],
            read_exact: |lines| answer::read_without_heading(lines, FIRST_ROWS),
            result_lines: &[LINES[1], LINES[3]],
            is_enough: |bill| has_row(bill, 0) || has_row(bill, 2),
            ..Bulldozer::ANSWERS
        },
        asked_text: |text| only_rows(&text, FIRST_ROWS),
    },
    Stage {
        title: "stage 2: rocks, trees and edges",
        checks: &[
            usual("off the edges", 12).looking_at(FUEL_BURNT),
            usual("back to the gate", 6).looking_at(FUEL_BURNT),
            usual("a protected tree at the gate", 6),
            usual("after the end", 8).looking_at(FUEL_BURNT),
            usual("fuel", 18),
            usual("cleared squares", 10).called("fuel on cleared squares").looking_at(FUEL_BURNT),
            usual("uncleared squares", 10).called("rocks and trees left").looking_at(Part::Figures(&[2, 4, 5])),
            usual("protected trees", 18),
            random("random cases", 12),
        ],
        simplify: |_| {},
        too_early: |_, _| None,
        answers: Answers {
            later_figures: &[8, 9, 10],
            read_exact: |lines| answer::read_without_heading(lines, SECOND_ROWS),
            result_lines: &[LINES[1], LINES[2], LINES[3], LINES[4]],
            is_enough: |bill| has_row(bill, 1) || has_row(bill, 3),
            ..Bulldozer::ANSWERS
        },
        asked_text: |text| only_rows(&text, SECOND_ROWS),
    },
    Stage {
        title: "stage 3: paint damage and the total",
        checks: &[
            usual("paint damage", 90),
            usual("a tree that is cleared", 40),
            usual("total", 60),
            usual("total of every item", 70),
            random("random bills", 40),
        ],
        simplify: |_| {},
        too_early: |_, _| None,
        answers: Answers {
            read_exact: |lines| answer::read_without_heading(lines, ALL_ROWS),
            result_lines: LINES.split_at(1).1,
            ..Bulldozer::ANSWERS
        },
        asked_text: |text| only_rows(&text, ALL_ROWS),
    },
];

fn only_rows(bill: &Text, rows: &[usize]) -> Text {
    let lines: Vec<&str> = bill.result.split_inclusive('\n').skip(1).collect();
    Text { result: rows.iter().map(|&row| lines[row]).collect(), ..Text::default() }
}
