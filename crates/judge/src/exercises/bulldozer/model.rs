//! The bulldozer as programs get it wrong. Only `verify` uses this, to name their faults.

use Obstacle::{Edge, Protected};
use clearway_core::base::grid::{Heading, Point};
use clearway_core::exercises::bulldozer::rules::GATE;
use clearway_core::exercises::bulldozer::{Command, Item};

use super::answer;
use super::case::Case;
use crate::examine::{Answer, RuleChange, Variant, choice, fault};

/// Each is `None`, false, 0 or empty where a program has the real rule.
#[derive(Default, PartialEq)]
pub struct Rules {
    /// In the order of `Item`.
    prices: [Option<i64>; 5],
    left_out_of_total: Option<Item>,
    extra_command: Option<ExtraCommand>,
    not_counted: Option<NotCounted>,
    protected_fuel: i64,
    outside_fuel: i64,
    turn_fuel: i64,
    cleared_fuel: Option<ClearedFuel>,
    rock_fuel: Option<i64>,
    tree_fuel: Option<i64>,
    /// Which protected trees are billed as uncleared.
    protected_uncleared: Option<Billed>,
    clears_again: bool,
    paint: Option<Paint>,
    scrapes_again: bool,
    no_paint_before: &'static [Obstacle],
    advance_is_void_at: &'static [Obstacle],
    passes_protected: bool,
    is_protected_free: bool,
    turn_outside_ends: bool,
    are_turns_swapped: bool,
    edges_too_near: &'static [Heading],
    starts_inside: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Obstacle {
    Edge,
    Protected,
}

#[derive(Clone, Copy, PartialEq)]
enum ExtraCommand {
    Quit,
    Always,
}

#[derive(Clone, Copy, PartialEq)]
enum NotCounted {
    Turns,
    FatalCommand,
}

#[derive(Clone, Copy, PartialEq)]
enum ClearedFuel {
    Nothing,
    AsBefore,
}

#[derive(Clone, Copy, PartialEq)]
enum Billed {
    All,
    Standing,
}

#[derive(Clone, Copy, PartialEq)]
enum Paint {
    OnStoppingToo,
    Never,
    OnceACommand,
    OnlyOnStopping,
}

#[rustfmt::skip]
pub(super) const VARIANTS: &[(Variant, RuleChange<Rules>)] = &[
    choice("fuel-on-protected-tree", |it| it.protected_fuel = 2, "a protected tree burns 2 fuel"),
    choice("one-fuel-on-protected-tree", |it| it.protected_fuel = 1, "a protected tree burns 1 fuel"),
    choice("fuel-outside", |it| it.outside_fuel = 1, "the square outside the site burns 1 fuel"),
    choice("no-paint-before-the-end", |it| it.no_paint_before = &[Edge, Protected], "a tree just before the edge or a protected tree does not damage the paint"),
    choice("no-paint-before-the-edge", |it| it.no_paint_before = &[Edge], "a tree just before the edge does not damage the paint"),
    choice("no-paint-before-protected-tree", |it| it.no_paint_before = &[Protected], "a tree just before a protected tree does not damage the paint"),
    choice("fatal-advance-void", |it| it.advance_is_void_at = &[Edge, Protected], "an advance that ends the run clears nothing on its way"),
    choice("advance-off-site-void", |it| it.advance_is_void_at = &[Edge], "an advance that would leave the site clears nothing on its way"),
    choice("advance-into-protected-tree-void", |it| it.advance_is_void_at = &[Protected], "an advance into a protected tree clears nothing on its way"),
    fault("quit-counted", |it| it.extra_command = Some(ExtraCommand::Quit), "quit is billed as a command"),
    fault("one-command-too-many", |it| it.extra_command = Some(ExtraCommand::Always), "one command too many is billed"),
    fault("turns-not-counted", |it| it.not_counted = Some(NotCounted::Turns), "turns are not billed as commands"),
    fault("fatal-command-not-counted", |it| it.not_counted = Some(NotCounted::FatalCommand), "the command that ends the run is not billed"),
    fault("cleared-squares-are-free", |it| it.cleared_fuel = Some(ClearedFuel::Nothing), "a cleared square burns no fuel"),
    fault("cleared-squares-burn-as-before", |it| it.cleared_fuel = Some(ClearedFuel::AsBefore), "cleared rock and trees still burn 2 fuel"),
    fault("rock-burns-1", |it| it.rock_fuel = Some(1), "rock burns 1 fuel, not 2"),
    fault("rock-burns-3", |it| it.rock_fuel = Some(3), "rock burns 3 fuel, not 2"),
    fault("tree-burns-1", |it| it.tree_fuel = Some(1), "a tree burns 1 fuel, not 2"),
    fault("tree-burns-3", |it| it.tree_fuel = Some(3), "a tree burns 3 fuel, not 2"),
    fault("turns-burn-fuel", |it| it.turn_fuel = 1, "a turn burns fuel"),
    fault("protected-trees-uncleared", |it| it.protected_uncleared = Some(Billed::All), "protected trees are billed as uncleared squares"),
    fault("standing-protected-trees-uncleared", |it| it.protected_uncleared = Some(Billed::Standing), "protected trees that stand are billed as uncleared squares"),
    fault("cleared-twice", |it| it.clears_again = true, "a square that is entered twice counts as two cleared"),
    fault("paint-on-stopping", |it| it.paint = Some(Paint::OnStoppingToo), "paint damage is charged for the tree that it stops on"),
    fault("no-paint-damage", |it| it.paint = Some(Paint::Never), "paint damage is never charged"),
    fault("paint-once-a-command", |it| it.paint = Some(Paint::OnceACommand), "paint damage is charged only once in an advance"),
    fault("paint-only-on-stopping", |it| it.paint = Some(Paint::OnlyOnStopping), "paint damage is charged for stopping on a tree, not for passing it"),
    fault("paint-on-cleared-tree", |it| it.scrapes_again = true, "paint damage is charged again where a tree has been cleared"),
    fault("drives-through-protected-tree", |it| it.passes_protected = true, "an advance goes on through a protected tree"),
    fault("protected-tree-not-billed", |it| it.is_protected_free = true, "a protected tree is not billed"),
    fault("turn-outside-ends-the-run", |it| it.turn_outside_ends = true, "a turn before entering the site ends the run"),
    fault("left-right-swapped", |it| it.are_turns_swapped = true, "left and right are swapped"),
    fault("site-too-small", |it| it.edges_too_near = &[Heading::East, Heading::South], "the last column and the last row count as outside"),
    fault("east-edge-too-near", |it| it.edges_too_near = &[Heading::East], "the last column counts as outside"),
    fault("south-edge-too-near", |it| it.edges_too_near = &[Heading::South], "the last row counts as outside"),
    fault("starts-inside", |it| it.starts_inside = true, "the bulldozer starts on the top-left square, not west of it"),
    fault("command-costs-2", |it| it.prices[Item::Communication as usize] = Some(2), "a command costs 2 credits, not 1"),
    fault("fuel-costs-2", |it| it.prices[Item::Fuel as usize] = Some(2), "fuel costs 2 credits, not 1"),
    fault("uncleared-costs-1", |it| it.prices[Item::Uncleared as usize] = Some(1), "an uncleared square costs 1 credit, not 3"),
    fault("uncleared-costs-2", |it| it.prices[Item::Uncleared as usize] = Some(2), "an uncleared square costs 2 credits, not 3"),
    fault("protected-tree-costs-1", |it| it.prices[Item::ProtectedTree as usize] = Some(1), "a protected tree costs 1 credit, not 10"),
    fault("protected-tree-costs-5", |it| it.prices[Item::ProtectedTree as usize] = Some(5), "a protected tree costs 5 credits, not 10"),
    fault("paint-costs-1", |it| it.prices[Item::PaintDamage as usize] = Some(1), "paint damage costs 1 credit, not 2"),
    fault("paint-costs-3", |it| it.prices[Item::PaintDamage as usize] = Some(3), "paint damage costs 3 credits, not 2"),
    fault("total-without-commands", |it| it.left_out_of_total = Some(Item::Communication), "the total leaves out the commands"),
    fault("total-without-protected-tree", |it| it.left_out_of_total = Some(Item::ProtectedTree), "the total leaves out the protected tree"),
    fault("total-without-paint", |it| it.left_out_of_total = Some(Item::PaintDamage), "the total leaves out the paint damage"),
];

#[derive(Clone)]
struct Drive<'a> {
    case: &'a Case,
    rules: &'a Rules,
    at: Point,
    heading: Heading,
    entered: Vec<Point>,
    /// In the order of `Item`.
    quantities: [i64; 5],
}

pub(super) fn predict(case: &Case, rules: &Rules) -> Answer {
    let at = if rules.starts_inside { Point::new(0, 0) } else { GATE };
    let mut drive =
        Drive { case, rules, at, heading: Heading::East, entered: Vec::new(), quantities: [0; 5] };
    let is_billed = |symbol: &&u8| **symbol != b'T' || rules.protected_uncleared.is_some();
    drive.add(Item::Uncleared, case.rows.iter().flatten().filter(is_billed).count() as i64);
    let has_ended_badly = case.commands.iter().any(|&command| !drive.obey(command));
    match rules.extra_command {
        Some(ExtraCommand::Quit) if has_ended_badly => {}
        Some(_) => drive.add(Item::Communication, 1),
        None => {}
    }
    if has_ended_badly && rules.not_counted == Some(NotCounted::FatalCommand) {
        drive.add(Item::Communication, -1);
    }
    let cost = |index: usize| {
        drive.quantities[index] * rules.prices[index].unwrap_or(Item::ALL[index].price() as i64)
    };
    let total =
        (0..5).filter(|&index| rules.left_out_of_total != Some(Item::ALL[index])).map(cost).sum();
    answer::bill(drive.quantities, std::array::from_fn(cost), total)
}

impl Drive<'_> {
    fn add(&mut self, item: Item, quantity: i64) {
        self.quantities[item as usize] += quantity;
    }

    /// Returns whether the run goes on.
    fn obey(&mut self, command: Command) -> bool {
        let Command::Advance(squares) = command else {
            self.add(
                Item::Communication,
                i64::from(self.rules.not_counted != Some(NotCounted::Turns)),
            );
            self.add(Item::Fuel, self.rules.turn_fuel);
            let is_right = (command == Command::Right) != self.rules.are_turns_swapped;
            self.heading = if is_right { self.heading.right() } else { self.heading.left() };
            return self.at != GATE || !self.rules.turn_outside_ends;
        };
        self.add(Item::Communication, 1);
        let before = self.quantities;
        let Some(obstacle) = self.advance(squares.get()) else { return true };
        if self.rules.advance_is_void_at.contains(&obstacle) {
            self.quantities = before;
        }
        if obstacle == Protected {
            self.hit_protected_tree();
        } else {
            self.add(Item::Fuel, self.rules.outside_fuel);
        }
        false
    }

    fn hit_protected_tree(&mut self) {
        self.add(Item::ProtectedTree, i64::from(!self.rules.is_protected_free));
        self.add(Item::Fuel, self.rules.protected_fuel);
        self.add(
            Item::Uncleared,
            -i64::from(self.rules.protected_uncleared == Some(Billed::Standing)),
        );
    }

    fn symbol(&self, at: Point) -> Option<u8> {
        let (x, y) = (usize::try_from(at.x).ok()?, usize::try_from(at.y).ok()?);
        let (width, height) = (self.case.rows[0].len(), self.case.rows.len());
        let is_cut_off = (x + 1 == width && self.rules.edges_too_near.contains(&Heading::East))
            || (y + 1 == height && self.rules.edges_too_near.contains(&Heading::South));
        if is_cut_off { None } else { self.case.rows.get(y)?.get(x).copied() }
    }

    /// What ends the run on a square, if anything does.
    fn obstacle(&self, at: Point) -> Option<Obstacle> {
        match self.symbol(at) {
            None => Some(Edge),
            Some(b'T') if !self.rules.passes_protected => Some(Protected),
            Some(_) => None,
        }
    }

    /// Gives the obstacle that ends the run, if it meets one.
    fn advance(&mut self, squares: u64) -> Option<Obstacle> {
        let rules = self.rules;
        let mut has_scraped = false;
        for to_go in (0..squares).rev() {
            let next = self.at.ahead(self.heading, 1);
            if let Some(obstacle) = self.obstacle(next) {
                return Some(obstacle);
            }
            let symbol = self.symbol(next)?;
            let is_new = !self.entered.contains(&next);
            self.at = next;
            self.entered.push(next);
            if symbol == b'T' && is_new {
                self.hit_protected_tree();
                continue;
            }
            let fuel = match symbol {
                b'r' => rules.rock_fuel.unwrap_or(2),
                b't' => rules.tree_fuel.unwrap_or(2),
                _ => 1,
            };
            let fuel = match rules.cleared_fuel {
                _ if is_new => fuel,
                Some(ClearedFuel::AsBefore) => fuel,
                Some(ClearedFuel::Nothing) => 0,
                None => 1,
            };
            self.add(Item::Fuel, fuel);
            self.add(Item::Uncleared, -i64::from(is_new || rules.clears_again));

            let is_last_before_the_end = self
                .obstacle(next.ahead(self.heading, 1))
                .is_some_and(|it| rules.no_paint_before.contains(&it));
            let passes = to_go > 0 && !is_last_before_the_end;
            let scrapes = match rules.paint {
                Some(Paint::OnStoppingToo) => true,
                Some(Paint::Never) => false,
                Some(Paint::OnceACommand) => passes && !has_scraped,
                Some(Paint::OnlyOnStopping) => !passes,
                _ => passes,
            };
            if scrapes && symbol == b't' && (is_new || rules.scrapes_again) {
                has_scraped = true;
                self.add(Item::PaintDamage, 1);
            }
        }
        None
    }
}
