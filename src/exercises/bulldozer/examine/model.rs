//! The bulldozer as programs get it wrong. Only `verify` uses this, to name their faults.

use super::answer::{Answer, Row};
use super::case::Case;
use crate::base::grid::{Heading, Point};
use crate::engine::examine::{Variant, Variants};
use crate::exercises::bulldozer::rules::GATE;
use crate::exercises::bulldozer::{Command, Item};

// The settings. One with several variants has their values beside it.
/// The price of each item, in the order of `Item`.
const PRICES: [u8; 5] = [0, 1, 2, 3, 4];
const LEFT_OUT_OF_TOTAL: u8 = 5; // an item
const QUIT_COUNTED: u8 = 6; // or, with 0, even where the run ended before it
const NOT_COUNTED: u8 = 7;
const TURNS: i64 = 0;
const FATAL_COMMAND: i64 = 1;
const PROTECTED_FUEL: u8 = 8;
const OUTSIDE_FUEL: u8 = 9;
const CLEARED_FUEL: u8 = 10;
const AS_BEFORE: i64 = -1;
const ROCK_FUEL: u8 = 11;
const TREE_FUEL: u8 = 12;
const TURN_FUEL: u8 = 13;
const PROTECTED_UNCLEARED: u8 = 14; // or, with 0, only while it stands
const CLEARED_AGAIN: u8 = 15;
const PAINT: u8 = 16;
const ON_STOPPING_TOO: i64 = 0;
const NEVER: i64 = 1;
const ONCE_A_COMMAND: i64 = 2;
const ONLY_ON_STOPPING: i64 = 3;
const PAINT_AGAIN: u8 = 17;
const NO_PAINT_BEFORE: u8 = 18;
const ADVANCE_VOID_AT: u8 = 19;
const PASSES: u8 = 20;
/// For those three: the edge, a protected tree, or either.
const EDGE: i64 = 1;
const PROTECTED: i64 = 2;
const EITHER: i64 = EDGE | PROTECTED;
const PROTECTED_NOT_BILLED: u8 = 21;
const TURN_OUTSIDE_ENDS: u8 = 22;
const TURNS_SWAPPED: u8 = 23;
const FAR_EDGES_TOO_NEAR: u8 = 24;
const STARTS_INSIDE: u8 = 25;

#[rustfmt::skip]
pub(super) const VARIANTS: &[Variant] = &[
    Variant::choice("fuel-on-protected-tree", PROTECTED_FUEL, 2, "a protected tree burns 2 fuel"),
    Variant::choice("one-fuel-on-protected-tree", PROTECTED_FUEL, 1, "a protected tree burns 1 fuel"),
    Variant::choice("fuel-outside", OUTSIDE_FUEL, 1, "the square outside the site burns 1 fuel"),
    Variant::choice("no-paint-before-the-end", NO_PAINT_BEFORE, EITHER, "a tree just before the edge or a protected tree does not damage the paint"),
    Variant::choice("no-paint-before-the-edge", NO_PAINT_BEFORE, EDGE, "a tree just before the edge does not damage the paint"),
    Variant::choice("no-paint-before-protected-tree", NO_PAINT_BEFORE, PROTECTED, "a tree just before a protected tree does not damage the paint"),
    Variant::choice("fatal-advance-void", ADVANCE_VOID_AT, EITHER, "an advance that ends the run clears nothing on its way"),
    Variant::choice("advance-off-site-void", ADVANCE_VOID_AT, EDGE, "an advance that would leave the site clears nothing on its way"),
    Variant::choice("advance-into-protected-tree-void", ADVANCE_VOID_AT, PROTECTED, "an advance into a protected tree clears nothing on its way"),
    Variant::fault("quit-counted", QUIT_COUNTED, 1, "quit is billed as a command"),
    Variant::fault("one-command-too-many", QUIT_COUNTED, 0, "one command too many is billed"),
    Variant::fault("turns-not-counted", NOT_COUNTED, TURNS, "turns are not billed as commands"),
    Variant::fault("fatal-command-not-counted", NOT_COUNTED, FATAL_COMMAND, "the command that ends the run is not billed"),
    Variant::fault("cleared-squares-are-free", CLEARED_FUEL, 0, "a cleared square burns no fuel"),
    Variant::fault("cleared-squares-burn-as-before", CLEARED_FUEL, AS_BEFORE, "cleared rock and trees still burn 2 fuel"),
    Variant::fault("rock-burns-1", ROCK_FUEL, 1, "rock burns 1 fuel, not 2"),
    Variant::fault("rock-burns-3", ROCK_FUEL, 3, "rock burns 3 fuel, not 2"),
    Variant::fault("tree-burns-1", TREE_FUEL, 1, "a tree burns 1 fuel, not 2"),
    Variant::fault("tree-burns-3", TREE_FUEL, 3, "a tree burns 3 fuel, not 2"),
    Variant::fault("turns-burn-fuel", TURN_FUEL, 1, "a turn burns fuel"),
    Variant::fault("protected-trees-uncleared", PROTECTED_UNCLEARED, 1, "protected trees are billed as uncleared squares"),
    Variant::fault("standing-protected-trees-uncleared", PROTECTED_UNCLEARED, 0, "protected trees that stand are billed as uncleared squares"),
    Variant::fault("cleared-twice", CLEARED_AGAIN, 1, "a square that is entered twice counts as two cleared"),
    Variant::fault("paint-on-stopping", PAINT, ON_STOPPING_TOO, "paint damage is charged for the tree that it stops on"),
    Variant::fault("no-paint-damage", PAINT, NEVER, "paint damage is never charged"),
    Variant::fault("paint-once-a-command", PAINT, ONCE_A_COMMAND, "paint damage is charged only once in an advance"),
    Variant::fault("paint-only-on-stopping", PAINT, ONLY_ON_STOPPING, "paint damage is charged for stopping on a tree, not for passing it"),
    Variant::fault("paint-on-cleared-tree", PAINT_AGAIN, 1, "paint damage is charged again where a tree has been cleared"),
    Variant::fault("drives-through-protected-tree", PASSES, PROTECTED, "an advance goes on through a protected tree"),
    Variant::fault("protected-tree-not-billed", PROTECTED_NOT_BILLED, 1, "a protected tree is not billed"),
    Variant::fault("turn-outside-ends-the-run", TURN_OUTSIDE_ENDS, 1, "a turn before entering the site ends the run"),
    Variant::fault("left-right-swapped", TURNS_SWAPPED, 1, "left and right are swapped"),
    Variant::fault("site-too-small", FAR_EDGES_TOO_NEAR, EITHER, "the last column and the last row count as outside"),
    Variant::fault("east-edge-too-near", FAR_EDGES_TOO_NEAR, 1, "the last column counts as outside"),
    Variant::fault("south-edge-too-near", FAR_EDGES_TOO_NEAR, 2, "the last row counts as outside"),
    Variant::fault("starts-inside", STARTS_INSIDE, 1, "the bulldozer starts on the top-left square, not west of it"),
    Variant::fault("command-costs-2", PRICES[0], 2, "a command costs 2 credits, not 1"),
    Variant::fault("fuel-costs-2", PRICES[1], 2, "fuel costs 2 credits, not 1"),
    Variant::fault("uncleared-costs-1", PRICES[2], 1, "an uncleared square costs 1 credit, not 3"),
    Variant::fault("uncleared-costs-2", PRICES[2], 2, "an uncleared square costs 2 credits, not 3"),
    Variant::fault("protected-tree-costs-1", PRICES[3], 1, "a protected tree costs 1 credit, not 10"),
    Variant::fault("protected-tree-costs-5", PRICES[3], 5, "a protected tree costs 5 credits, not 10"),
    Variant::fault("paint-costs-1", PRICES[4], 1, "paint damage costs 1 credit, not 2"),
    Variant::fault("paint-costs-3", PRICES[4], 3, "paint damage costs 3 credits, not 2"),
    Variant::fault("total-without-commands", LEFT_OUT_OF_TOTAL, Item::Communication as i64, "the total leaves out the commands"),
    Variant::fault("total-without-protected-tree", LEFT_OUT_OF_TOTAL, Item::ProtectedTree as i64, "the total leaves out the protected tree"),
    Variant::fault("total-without-paint", LEFT_OUT_OF_TOTAL, Item::PaintDamage as i64, "the total leaves out the paint damage"),
];

#[derive(Clone)]
struct Drive<'a> {
    case: &'a Case,
    variants: &'a Variants,
    at: Point,
    heading: Heading,
    entered: Vec<Point>,
    /// In the order of `Item`.
    quantities: [i64; 5],
}

pub(super) fn predict(case: &Case, variants: &Variants) -> Answer {
    let at = if variants.has(STARTS_INSIDE) { Point::new(0, 0) } else { GATE };
    let mut drive = Drive {
        case,
        variants,
        at,
        heading: Heading::East,
        entered: Vec::new(),
        quantities: [0; 5],
    };
    let is_billed = |symbol: &&u8| **symbol != b'T' || variants.has(PROTECTED_UNCLEARED);
    drive.add(Item::Uncleared, case.rows.iter().flatten().filter(is_billed).count() as i64);
    let has_ended_badly = case.commands.iter().any(|&command| !drive.obey(command));
    match variants.get(QUIT_COUNTED) {
        Some(1) if has_ended_badly => {}
        Some(_) => drive.add(Item::Communication, 1),
        None => {}
    }
    if has_ended_badly && variants.get(NOT_COUNTED) == Some(FATAL_COMMAND) {
        drive.add(Item::Communication, -1);
    }
    let cost = |index: usize| {
        drive.quantities[index]
            * variants.get(PRICES[index]).unwrap_or(Item::ALL[index].price() as i64)
    };
    let total = (0..5)
        .filter(|&index| variants.get(LEFT_OUT_OF_TOTAL) != Some(index as i64))
        .map(cost)
        .sum();
    Answer::new(
        std::array::from_fn(|index| Row::Full {
            quantity: drive.quantities[index],
            cost: cost(index),
        }),
        total,
    )
}

impl Drive<'_> {
    fn add(&mut self, item: Item, quantity: i64) {
        self.quantities[item as usize] += quantity;
    }

    /// Whether a setting applies at the edge, or at a protected tree.
    fn applies_at(&self, setting: u8, obstacle: i64) -> bool {
        self.variants.get(setting).is_some_and(|obstacles| obstacles & obstacle != 0)
    }

    /// Returns whether the run goes on.
    fn obey(&mut self, command: Command) -> bool {
        let Command::Advance(squares) = command else {
            self.add(Item::Communication, i64::from(self.variants.get(NOT_COUNTED) != Some(TURNS)));
            self.add(Item::Fuel, self.variants.get(TURN_FUEL).unwrap_or(0));
            let is_right = (command == Command::Right) != self.variants.has(TURNS_SWAPPED);
            self.heading = if is_right { self.heading.right() } else { self.heading.left() };
            return self.at != GATE || !self.variants.has(TURN_OUTSIDE_ENDS);
        };
        self.add(Item::Communication, 1);
        let before = self.quantities;
        let Some(obstacle) = self.advance(squares.get()) else { return true };
        if self.applies_at(ADVANCE_VOID_AT, obstacle) {
            self.quantities = before;
        }
        if obstacle == PROTECTED {
            self.hit_protected_tree();
        } else {
            self.add(Item::Fuel, self.variants.get(OUTSIDE_FUEL).unwrap_or(0));
        }
        false
    }

    fn hit_protected_tree(&mut self) {
        self.add(Item::ProtectedTree, i64::from(!self.variants.has(PROTECTED_NOT_BILLED)));
        self.add(Item::Fuel, self.variants.get(PROTECTED_FUEL).unwrap_or(0));
        self.add(Item::Uncleared, -i64::from(self.variants.get(PROTECTED_UNCLEARED) == Some(0)));
    }

    fn symbol(&self, at: Point) -> Option<u8> {
        let (x, y) = (usize::try_from(at.x).ok()?, usize::try_from(at.y).ok()?);
        let (width, height) = (self.case.rows[0].len(), self.case.rows.len());
        let is_cut_off = (x + 1 == width && self.applies_at(FAR_EDGES_TOO_NEAR, 1))
            || (y + 1 == height && self.applies_at(FAR_EDGES_TOO_NEAR, 2));
        if is_cut_off { None } else { self.case.rows.get(y)?.get(x).copied() }
    }

    /// What ends the run on a square, if anything does.
    fn obstacle(&self, at: Point) -> Option<i64> {
        match self.symbol(at) {
            None => Some(EDGE),
            Some(b'T') if !self.applies_at(PASSES, PROTECTED) => Some(PROTECTED),
            Some(_) => None,
        }
    }

    /// Gives the obstacle that ends the run, if it meets one.
    fn advance(&mut self, squares: u64) -> Option<i64> {
        let variants = self.variants;
        let mut has_scraped = false;
        for to_go in (0..squares).rev() {
            let next = self.at.ahead(self.heading, 1);
            if let Some(obstacle) = self.obstacle(next) {
                return Some(obstacle);
            }
            let (symbol, is_new) = (self.symbol(next)?, !self.entered.contains(&next));
            self.at = next;
            self.entered.push(next);
            if symbol == b'T' && is_new {
                self.hit_protected_tree();
                continue;
            }
            let fuel = match symbol {
                b'r' => variants.get(ROCK_FUEL).unwrap_or(2),
                b't' => variants.get(TREE_FUEL).unwrap_or(2),
                _ => 1,
            };
            let cleared_fuel = variants.get(CLEARED_FUEL).unwrap_or(1);
            self.add(
                Item::Fuel,
                if is_new || cleared_fuel == AS_BEFORE { fuel } else { cleared_fuel },
            );
            self.add(Item::Uncleared, -i64::from(is_new || variants.has(CLEARED_AGAIN)));

            let is_last_before_the_end = self
                .obstacle(next.ahead(self.heading, 1))
                .is_some_and(|it| self.applies_at(NO_PAINT_BEFORE, it));
            let passes = to_go > 0 && !is_last_before_the_end;
            let scrapes = match variants.get(PAINT) {
                Some(ON_STOPPING_TOO) => true,
                Some(NEVER) => false,
                Some(ONCE_A_COMMAND) => passes && !has_scraped,
                Some(ONLY_ON_STOPPING) => !passes,
                _ => passes,
            };
            if scrapes && symbol == b't' && (is_new || variants.has(PAINT_AGAIN)) {
                has_scraped = true;
                self.add(Item::PaintDamage, 1);
            }
        }
        None
    }
}
