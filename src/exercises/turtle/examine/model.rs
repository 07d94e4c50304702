//! The turtle as programs get it wrong. Only `verify` uses this, to name their faults.

use super::case::Case;
use crate::base::grid::{Heading, Point};
use crate::engine::examine::{Variant, Variants};
use crate::exercises::turtle::Outcome;

// The settings. One with several variants has their values beside it.
const EDGE: u8 = 0;
const BLOCKS: i64 = 0;
const WRAPS: i64 = 1;
const ENDS_IN_DANGER: i64 = 2;
const ENDS_AS_A_MINE: i64 = 3;
const IS_NOT_THERE: i64 = 4;
const COUNTS_AT_THE_END: i64 = 5;
/// How far out each edge lies, in the order of `Heading`. The last two move a pair of edges.
const EDGE_ERRORS: [u8; 4] = [1, 2, 3, 4];
const FAR_EDGES_ERROR: u8 = 5;
const NEAR_EDGES_ERROR: u8 = 6;
const SIDES_SWAPPED: u8 = 7;
const TURNS_LEFT: u8 = 8;
const NORTH_SWAPPED: u8 = 9;
const EAST_SWAPPED: u8 = 10;
const AXES_SWAPPED: u8 = 11;
const FIRST_HEADING: u8 = 12;
const DROPPED: u8 = 13;
const FIRST_ACTION: i64 = 0;
const LAST_ACTION: i64 = 1;
const MINES: u8 = 14;
const ONLY_AT_THE_END: i64 = 0;
const ONLY_THE_FIRST: i64 = 1;
const NOT_THE_LAST: i64 = 2;
const DO_NOT_STOP: i64 = 3;
const EXIT: u8 = 15; // only at the end, or does not stop
const FARTHER_FIRST: u8 = 16;

#[rustfmt::skip]
pub(super) const VARIANTS: &[Variant] = &[
    Variant::choice("edge-blocks", EDGE, BLOCKS, "at the edge the turtle stays, and the run goes on"),
    Variant::choice("edge-wraps", EDGE, WRAPS, "the turtle leaves one edge and comes in at the other"),
    Variant::choice("edge-is-danger", EDGE, ENDS_IN_DANGER, "a move off the edge ends the run still in danger"),
    Variant::choice("edge-is-a-mine", EDGE, ENDS_AS_A_MINE, "a move off the edge counts as a mine"),
    Variant::choice("no-edge", EDGE, IS_NOT_THERE, "the turtle may walk outside the field"),
    Variant::choice("edge-checked-at-the-end", EDGE, COUNTS_AT_THE_END, "the turtle may walk outside the field, if it comes back"),
    Variant::fault("field-too-large", FAR_EDGES_ERROR, 1, "the field has one column and one row too many"),
    Variant::fault("field-too-small", FAR_EDGES_ERROR, -1, "the last column and the last row count as outside"),
    Variant::fault("zero-is-outside", NEAR_EDGES_ERROR, -1, "column 0 and row 0 count as outside"),
    Variant::fault("minus-one-is-inside", NEAR_EDGES_ERROR, 1, "column -1 and row -1 count as inside"),
    Variant::fault("north-edge-too-far", EDGE_ERRORS[0], 1, "the north edge is one square too far out"),
    Variant::fault("east-edge-too-far", EDGE_ERRORS[1], 1, "the east edge is one square too far out"),
    Variant::fault("south-edge-too-far", EDGE_ERRORS[2], 1, "the south edge is one square too far out"),
    Variant::fault("west-edge-too-far", EDGE_ERRORS[3], 1, "the west edge is one square too far out"),
    Variant::fault("north-edge-too-near", EDGE_ERRORS[0], -1, "row 0 counts as outside"),
    Variant::fault("east-edge-too-near", EDGE_ERRORS[1], -1, "the last column counts as outside"),
    Variant::fault("south-edge-too-near", EDGE_ERRORS[2], -1, "the last row counts as outside"),
    Variant::fault("west-edge-too-near", EDGE_ERRORS[3], -1, "column 0 counts as outside"),
    Variant::fault("width-height-swapped", SIDES_SWAPPED, 1, "the width and the height are swapped"),
    Variant::fault("turns-left", TURNS_LEFT, 1, "`r` turns left"),
    Variant::fault("north-raises-y", NORTH_SWAPPED, 1, "north raises y, and south lowers it"),
    Variant::fault("east-west-swapped", EAST_SWAPPED, 1, "east lowers x, and west raises it"),
    Variant::fault("axes-swapped", AXES_SWAPPED, 1, "x is taken for the row, and y for the column"),
    Variant::fault("starts-facing-north", FIRST_HEADING, Heading::North as i64, "the turtle always starts facing north"),
    Variant::fault("starts-facing-east", FIRST_HEADING, Heading::East as i64, "the turtle always starts facing east"),
    Variant::fault("first-action-dropped", DROPPED, FIRST_ACTION, "the first action is not done"),
    Variant::fault("last-action-dropped", DROPPED, LAST_ACTION, "the last action is not done"),
    Variant::fault("mines-checked-at-the-end", MINES, ONLY_AT_THE_END, "a mine counts only if the turtle ends on it"),
    Variant::fault("only-the-first-mine", MINES, ONLY_THE_FIRST, "only the first mine of the list counts"),
    Variant::fault("last-mine-dropped", MINES, NOT_THE_LAST, "the last mine of the list does not count"),
    Variant::fault("walks-on-after-a-mine", MINES, DO_NOT_STOP, "the run goes on after a mine, and what happens later counts"),
    Variant::fault("exit-checked-at-the-end", EXIT, ONLY_AT_THE_END, "the exit counts only if the turtle ends on it"),
    Variant::fault("walks-on-after-the-exit", EXIT, DO_NOT_STOP, "the run goes on after the exit, and what happens later counts"),
    Variant::fault("farther-first", FARTHER_FIRST, 1, "a run of moves to the west or the north meets the farther of two obstacles that it passes"),
];

pub(super) fn predict(case: &Case, variants: &Variants) -> Outcome {
    let mut actions = case.actions.as_bytes();
    match variants.get(DROPPED) {
        Some(FIRST_ACTION) => actions = &actions[1..],
        Some(_) => actions = &actions[..actions.len() - 1],
        None => {}
    }
    let heading = variants.get(FIRST_HEADING).map_or(case.heading, |it| Heading::ALL[it as usize]);
    let mut walk = Walk { case, variants, at: case.start, heading, so_far: Outcome::StillInDanger };
    for same in actions.chunk_by(PartialEq::eq) {
        if same[0] == b'r' {
            walk.heading =
                walk.heading.turned(same.len() * if variants.has(TURNS_LEFT) { 3 } else { 1 });
        } else if let Some(outcome) = walk.go(same.len()) {
            return outcome;
        }
    }
    match walk.obstacle(walk.at) {
        _ if variants.get(EDGE) == Some(COUNTS_AT_THE_END) && !walk.is_inside(walk.at) => {
            Outcome::OutOfBounds
        }
        Some(outcome) => outcome,
        None => walk.so_far,
    }
}

struct Walk<'a> {
    case: &'a Case,
    variants: &'a Variants,
    at: Point,
    heading: Heading,
    /// What it has met and walked on from.
    so_far: Outcome,
}

impl Walk<'_> {
    /// Makes some moves in a row. Gives the outcome if they end the run.
    fn go(&mut self, moves: usize) -> Option<Outcome> {
        let variants = self.variants;
        // So does a program that looks along the run in the order of x and y.
        let takes_the_farthest =
            variants.has(FARTHER_FIRST) && matches!(self.heading, Heading::West | Heading::North);
        let mut farthest = None;
        for moves_left in (0..moves).rev() {
            let next = self.at.offset(self.stride());
            self.at = match variants.get(EDGE) {
                _ if self.is_inside(next) => next,
                None => return farthest.or(Some(Outcome::OutOfBounds)),
                Some(ENDS_IN_DANGER) => return Some(Outcome::StillInDanger),
                Some(ENDS_AS_A_MINE) => return Some(Outcome::MineHit),
                Some(BLOCKS) => continue,
                Some(WRAPS) => Point::new(
                    next.x.rem_euclid(self.case.width),
                    next.y.rem_euclid(self.case.height),
                ),
                Some(_) => next,
            };
            let Some(met) = self.obstacle(self.at) else { continue };
            match variants.get(if met == Outcome::Success { EXIT } else { MINES }) {
                Some(ONLY_AT_THE_END) => {}
                Some(DO_NOT_STOP) => self.so_far = met,
                _ if takes_the_farthest && moves_left > 0 => farthest = Some(met),
                _ => return farthest.or(Some(met)),
            }
        }
        farthest
    }

    fn stride(&self) -> (i64, i64) {
        let sign = |swapped| if self.variants.has(swapped) { -1 } else { 1 };
        let (dx, dy) = self.heading.offset();
        let (dx, dy) = (dx * sign(EAST_SWAPPED), dy * sign(NORTH_SWAPPED));
        if self.variants.has(AXES_SWAPPED) { (dy, dx) } else { (dx, dy) }
    }

    fn is_inside(&self, at: Point) -> bool {
        let Case { width, height, .. } = *self.case;
        let (width, height) =
            if self.variants.has(SIDES_SWAPPED) { (height, width) } else { (width, height) };
        let error = |edge: Heading, pair| {
            self.variants.get(EDGE_ERRORS[edge as usize]).or(self.variants.get(pair)).unwrap_or(0)
        };
        (-error(Heading::West, NEAR_EDGES_ERROR)..width + error(Heading::East, FAR_EDGES_ERROR))
            .contains(&at.x)
            && (-error(Heading::North, NEAR_EDGES_ERROR)
                ..height + error(Heading::South, FAR_EDGES_ERROR))
                .contains(&at.y)
    }

    fn obstacle(&self, at: Point) -> Option<Outcome> {
        let all = &self.case.mines[..];
        let mines = match self.variants.get(MINES) {
            Some(ONLY_THE_FIRST) => &all[..all.len().min(1)],
            Some(NOT_THE_LAST) => &all[..all.len().saturating_sub(1)],
            _ => all,
        };
        if at == self.case.exit {
            Some(Outcome::Success)
        } else {
            mines.contains(&at).then_some(Outcome::MineHit)
        }
    }
}
