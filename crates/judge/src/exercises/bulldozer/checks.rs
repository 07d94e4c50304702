//! The bulldozer's checks, as [drives](super::sketch).
//!
//! A check of the bill looks at its own line. A check of driving keeps to plain land, and looks only at
//! how far the bulldozer has come, so a wrong price costs it nothing.

use super::case::Case;
use super::rules::Rules;
use crate::exam::recipe::Part::{EitherFigure, Figures};
use crate::exam::recipe::{Draw, Group, Part, check};

/// The answer's figures are each line's quantity and cost, and then the total.
const COMMUNICATION: Part = Figures(&[0, 1]);
const FUEL: Part = Figures(&[2, 3]);
const UNCLEARED: Part = Figures(&[4, 5]);
const PROTECTED_TREE: Part = Figures(&[6, 7]);
const PAINT: Part = Figures(&[8, 9]);
const TOTAL: Part = Figures(&[10]);
/// The quantities of fuel and of uncleared squares each show how far it has come.
const DISTANCE: Part = EitherFigure([2, 4]);

#[rustfmt::skip]
pub(super) const CHECKS: &[Group<Case, Rules>] = &[
    Group { name: "driving", checks: &[
        check("simplest cases", 7, DISTANCE, |draw| drives(draw, &["ooo~", "o o"])),
        check("quitting", 5, DISTANCE, |draw| drives(draw, &["", "~"])),
        check("turning", 7, DISTANCE, turning),
        check("turning before entering", 3, DISTANCE, |draw| drives(draw, &["L R ~", "R . L ...", "L .", "R R R R ~"])),
        check("cleared squares", 6, Figures(&[2, 4]), |draw| drives(draw, &["~oo R R ..", "~ro R R .", "~t o R R . L L ."])),
        check("long advances", 4, DISTANCE, long_advances),
        check("long scripts", 3, DISTANCE, long_scripts),
    ]},
    Group { name: "the site", checks: &[
        check("up to the edges", 3, DISTANCE, up_to_the_edges),
        check("off the edges", 4, DISTANCE, off_the_edges),
        check("back to the gate", 3, DISTANCE, |draw| drives(draw, &["ooo R R ....", "o R R . R R ..."])),
        check("maps that are not square", 3, DISTANCE, not_square),
        check("a protected tree at the gate", 3, Figures(&[6]), tree_at_the_gate),
        check("after the end", 3, DISTANCE, |draw| drives(draw, &["ooo~ T oo o", "~ T o"])),
    ]},
    Group { name: "the bill", checks: &[
        check("communication", 6, COMMUNICATION, |draw| drives(draw, &["~ R L ~", "", "~ ~ T", "~ R R R R"])),
        check("fuel", 6, FUEL, |draw| drives(draw, &["~rr", "~t", "~ R L o", "~r T"])),
        check("uncleared squares", 6, UNCLEARED, uncleared),
        check("protected trees", 6, PROTECTED_TREE, protected_trees),
        check("paint damage", 6, PAINT, |draw| drives(draw, &["~to", "~t o", "~ttot", "~tT"])),
        check("a tree that is cleared", 3, Figures(&[8]), |draw| drives(draw, &["~to R R ..", "~t o R R .."])),
        check("total", 5, TOTAL, total),
        check("total of every item", 5, TOTAL, total_of_every_item),
    ]},
];

/// In these drives, each `~` stands for a few plain squares.
fn drives(draw: &mut Draw<Rules>, drives: &[&str]) -> Vec<Case> {
    let case = |drive: &&str| {
        let pieces: Vec<&str> = drive.split('~').collect();
        let drive = pieces[1..]
            .iter()
            .fold(pieces[0].to_owned(), |so_far, piece| so_far + &draw.plain() + piece);
        draw.drive(&drive)
    };
    drives.iter().map(case).collect()
}

fn plain(squares: i64) -> String {
    "o".repeat(squares as usize)
}

/// The way is longer than the map is wide, so a bulldozer that does not turn cannot make it.
fn turning(draw: &mut Draw<Rules>) -> Vec<Case> {
    drives(draw, &["ooo~ R oooo", "oo R ooo L ~o L oo", "oooo~ L L L oooo R ooo R oo"])
}

fn long_advances(draw: &mut Draw<Rules>) -> Vec<Case> {
    let [first, second] = [10..=12, 13..=20].map(|squares| plain(draw.between(squares)));
    drives(draw, &[&first, &format!("~ {second}")])
}

fn long_scripts(draw: &mut Draw<Rules>) -> Vec<Case> {
    let [short, long] =
        [6..=8, 9..=12].map(|squares| "o R L L R ".repeat(draw.between(squares) as usize));
    drives(draw, &[&short, &long])
}

fn up_to_the_edges(draw: &mut Draw<Rules>) -> Vec<Case> {
    let side = draw.between(4..=7);
    let [whole, rest, last] = [side, side - 1, side - 2].map(plain);
    let drives = [format!("{whole} R {rest} R {rest} R {last}"), format!("o R {rest} L o")];
    drives.map(|drive| draw.drive_on(side, side, &drive)).into()
}

/// Each drive goes on after the edge, where a bulldozer that only stops there would clear more.
fn off_the_edges(draw: &mut Draw<Rules>) -> Vec<Case> {
    let side = draw.between(4..=7);
    let [whole, rest] = [side, side - 1].map(plain);
    let drives = [
        format!("{whole}.."),
        format!("oo R {rest} . L ."),
        "oo L . R .".to_owned(),
        "oo R oo R o. R .".to_owned(),
    ];
    drives.map(|drive| draw.drive_on(side, side, &drive)).into()
}

fn not_square(draw: &mut Draw<Rules>) -> Vec<Case> {
    let (long, short) = (draw.between(6..=9), draw.between(3..=4));
    vec![
        draw.drive_on(long, short, &plain(long - 1)),
        draw.drive_on(short, long, &plain(short - 1)),
        draw.drive_on(long, 1, &plain(long - 2)),
    ]
}

fn tree_at_the_gate(draw: &mut Draw<Rules>) -> Vec<Case> {
    let mut cases = drives(draw, &["T", "T"]);
    cases[1].commands.clear();
    cases
}

/// With protected trees off the way, which are not billed.
fn uncleared(draw: &mut Draw<Rules>) -> Vec<Case> {
    let mut cases = drives(draw, &["R", "L", "R R"]);
    cases[1].rows[1][1] = b'T';
    cases[2].rows[2][..2].copy_from_slice(b"tT");
    cases
}

fn protected_trees(draw: &mut Draw<Rules>) -> Vec<Case> {
    let mut cases = drives(draw, &["~T", "~ T", "~TTo", "~ To"]);
    // It stops just short of the tree.
    cases[1].commands.pop();
    cases
}

/// It quits at once, so the total is the cost of the uncleared squares.
fn total(draw: &mut Draw<Rules>) -> Vec<Case> {
    let sides = [3..=4, 5..=7].map(|side| draw.between(side));
    sides.map(|side| draw.drive_on(side, side, "")).into()
}

fn total_of_every_item(draw: &mut Draw<Rules>) -> Vec<Case> {
    let side = draw.between(4..=5);
    let off_the_site = draw.drive_on(side, side, &format!("tr R L {}t..", plain(side - 3)));
    [drives(draw, &["~rto T"]), vec![off_the_site]].concat()
}
