//! The turtle's checks, as [walks](super::sketch).
//!
//! Each leans on as few other rules as it can. It turns only right round unless it is about
//! turning, and meets no mine unless it is about mines. It walks east, or else both north and south, so
//! a wrong north costs little. Most walks end
//! with a turn, so that a program which loses the last action loses only the simplest cases.

use clearway_core::base::grid::Heading::{self, East, North, South, West};
use clearway_core::base::grid::Point;

use super::case::Case;
use super::rules::{Edge, Rules};
use crate::exam::recipe::Part::{Outcome, Sequences};
use crate::exam::recipe::{Draw, Group, check};

#[rustfmt::skip]
pub(super) const CHECKS: &[Group<Case, Rules>] = &[
    Group { name: "walking", checks: &[
        check("simplest cases", 5, Outcome, |draw| walks(draw, East, &["mmO", "mm#", "mm|mO"])),
        check("each heading", 7, Outcome, each_heading),
        check("turning right", 8, Outcome, turning),
        check("x is the column", 5, Outcome, columns),
        check("long runs", 3, Outcome, long_runs),
    ]},
    Group { name: "the mines and the exit", checks: &[
        check("every mine", 8, Outcome, every_mine),
        check("a mine ends the run", 8, Outcome, |draw| walks(draw, North, &["m#mr|rmmm#", "mr|rrrm#", "m#mOr|rmmm#", "mm#rrmr|rrrmmm#"])),
        check("the exit ends the run", 7, Outcome, |draw| walks(draw, East, &["mOmr", "mr|rrrmO", "mOm#r", "mmOrrmr"])),
        check("a run past a mine and the exit", 5, Outcome, past_both),
    ]},
    Group { name: "the field", checks: &[
        check("along the edges", 5, Outcome, along_the_edges),
        check("off each edge", 8, Outcome, off_each_edge),
        check("off an edge and back", 5, Outcome, off_and_back),
        check("fields that are not square", 4, Outcome, not_square),
        check("coordinates above 9", 3, Outcome, two_digits),
    ]},
    Group { name: "several sequences", checks: &[
        check("several sequences", 7, Sequences, several_sequences),
        check("each sequence starts afresh", 5, Sequences, starting_afresh),
    ]},
];

fn moves(count: i64) -> String {
    "m".repeat(count as usize)
}

fn walks(draw: &mut Draw<Rules>, heading: Heading, walks: &[&str]) -> Vec<Case> {
    walks.iter().map(|walk| draw.walk(heading, walk)).collect()
}

/// Two squares ahead, where `thing` is, two squares behind the start, and back to the thing.
fn both_ways(thing: &str) -> String {
    format!("mm{thing}rrmmmmrrmmmmr")
}

fn each_heading(draw: &mut Draw<Rules>) -> Vec<Case> {
    let walks =
        [(North, "mmOr"), (South, "mr|rmmO"), (South, "mOr"), (West, "mmOr"), (East, "mOr")];
    walks.map(|(heading, walk)| draw.walk(heading, walk)).into()
}

/// The turtle moves only east or west, so a wrong north costs nothing here.
fn turning(draw: &mut Draw<Rules>) -> Vec<Case> {
    let walks = [
        (North, "rmmOr"),
        (South, "rmr|rmmO"),
        (South, "rmOr"),
        (North, "rrrmOr"),
        (East, "mrrmmOr"),
        (West, "rrrrmOr"),
    ];
    walks.map(|(heading, walk)| draw.walk(heading, walk)).into()
}

/// The row and the column differ, and so does a square from its mirror image.
fn columns(draw: &mut Draw<Rules>) -> Vec<Case> {
    let mut case = |walk| {
        let side = draw.between(7..=9);
        let start = Point::new(draw.between(3..=side - 4), draw.between(1..=2));
        draw.walk_on(Case::blank(side, side, start, East), walk)
    };
    let (reached, mut mirrored) = (case("mmOr"), case("mmOr"));
    mirrored.exit = Point::new(mirrored.exit.y, mirrored.exit.x);
    mirrored.mines.retain(|&mine| mine != mirrored.exit);
    vec![reached, mirrored]
}

fn long_runs(draw: &mut Draw<Rules>) -> Vec<Case> {
    let to_and_fro = "mrr".repeat(2 * draw.between(15..=30) as usize);
    let spin = "r".repeat(4 * draw.between(25..=50) as usize);
    let exit = both_ways("O");
    walks(
        draw,
        North,
        &[&format!("{to_and_fro}{exit}"), &format!("{to_and_fro}|mmO"), &(spin + &exit)],
    )
}

/// The mine that is hit is the last of the list, one in the middle, and the first.
fn every_mine(draw: &mut Draw<Rules>) -> Vec<Case> {
    let hit = both_ways("#");
    let mut cases = walks(draw, North, &[&hit, "mr|rrrm#m#", &format!("{hit}|rrrm#m#"), &hit]);
    cases[0].mines.rotate_left(1);
    cases[2].mines.rotate_right(1);
    cases
}

/// Some programs look along a run of moves in the order of x, which is the wrong way round to the west.
fn past_both(draw: &mut Draw<Rules>) -> Vec<Case> {
    let walks = [(West, "m#mOmr"), (West, "mOm#mr"), (East, "m#mOmr"), (East, "mOm#mr")];
    walks.map(|(heading, walk)| draw.walk(heading, walk)).into()
}

/// A blank square field with the turtle in the middle, and the moves from there to any edge.
fn from_the_middle(draw: &mut Draw<Rules>, heading: Heading) -> (Case, i64) {
    let half = draw.between(2..=4);
    (Case::blank(2 * half + 1, 2 * half + 1, Point::new(half, half), heading), half)
}

fn along_the_edges(draw: &mut Draw<Rules>) -> Vec<Case> {
    let walks = [(East, "Or"), (North, "r"), (West, "r")];
    let case = |(heading, ending)| {
        let (field, half) = from_the_middle(draw, heading);
        draw.walk_on(field, &format!("{}rr{}{ending}", moves(half), moves(2 * half)))
    };
    walks.map(case).into()
}

/// One move too far. Where that does not end the run, the exit shows where the turtle then is.
fn off_the_edge(draw: &mut Draw<Rules>, field: Case, to_the_edge: i64) -> Case {
    let ending = match draw.rules.edge {
        Edge::Ends => "r".to_owned(),
        Edge::Blocks => format!("rr{}Or", moves(to_the_edge + 1)),
        Edge::Wraps => "Or".to_owned(),
    };
    draw.walk_on(field, &(moves(to_the_edge + 1) + &ending))
}

fn off_each_edge(draw: &mut Draw<Rules>) -> Vec<Case> {
    let case = |heading| {
        let (field, half) = from_the_middle(draw, heading);
        off_the_edge(draw, field, half)
    };
    let mut cases = Vec::from([East, North, West, South].map(case));
    let (field, half) = from_the_middle(draw, East);
    cases.insert(1, draw.walk_on(field, &(moves(half - 1) + "r")));
    cases
}

/// A turtle that walks on outside the field would come back, and reach the exit behind the start.
fn off_and_back(draw: &mut Draw<Rules>) -> Vec<Case> {
    let case = |(heading, beyond, behind): (Heading, i64, i64)| {
        let (field, half) = from_the_middle(draw, heading);
        let mut case = draw.walk_on(field, &format!("{}rr{}", moves(half), moves(2 * half)));
        let back = half + behind + if draw.rules.edge == Edge::Blocks { 0 } else { beyond };
        case.actions = format!("{}rr{}r", moves(half + beyond), moves(back));
        case.exit = case.start.ahead(heading, -1);
        case
    };
    [(East, 1, 1), (West, 0, 0), (West, 1, 1)].map(case).into()
}

fn not_square(draw: &mut Draw<Rules>) -> Vec<Case> {
    let (long, short) = (draw.between(7..=9), draw.between(3..=4));
    let wide = Case::blank(long, short, Point::new(1, 1), East);
    let tall = Case::blank(short + 1, long, Point::new(1, long - 2), East);
    vec![draw.walk_on(wide, &(moves(long - 3) + "Or")), draw.walk_on(tall, "mr|rrrmO")]
}

/// The mines look like squares of the way if a digit is lost, or if x and y are run together.
fn two_digits(draw: &mut Draw<Rules>) -> Vec<Case> {
    let case = |ending| {
        let (side, row) = (draw.between(14..=20), draw.between(1..=9));
        let mut case = draw.walk_on(Case::blank(side, side, Point::new(9, row), East), ending);
        let look_alikes = [Point::new(1, row), Point::new(1, 10 + row)];
        let is_free = |at: &Point| *at != case.exit && at.y < side && !case.mines.contains(at);
        let look_alikes: Vec<Point> = look_alikes.into_iter().filter(is_free).collect();
        case.mines.extend(look_alikes);
        case
    };
    ["mmmOr", "mmr|rrrmO"].map(case).into()
}

/// The turtle faces the exit, two squares away.
fn with_sequences(draw: &mut Draw<Rules>, sequences: &[&str]) -> Case {
    Case { actions: sequences.join("\n"), ..draw.walk(North, &both_ways("O")) }
}

/// Only the last sequence ends anywhere but at the start.
fn several_sequences(draw: &mut Draw<Rules>) -> Vec<Case> {
    let out = both_ways("");
    let mut home = ["mrrmrr", "rrrr", "rrmrrm", "mrrmmrrm"];
    let home = &draw.random.shuffle(&mut home)[..];
    let count = draw.between(2..=4) as usize;
    vec![
        with_sequences(draw, &[home[0], &out]),
        with_sequences(draw, &[&home[..count], &[&out]].concat()),
    ]
}

fn starting_afresh(draw: &mut Draw<Rules>) -> Vec<Case> {
    let out = both_ways("");
    vec![
        with_sequences(draw, &["mrrrr", "mrrrr", &out]),
        with_sequences(draw, &["r", &out, "mr", &out]),
    ]
}
