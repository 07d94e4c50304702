//! The bulldozer under any rules, and as programs get them wrong.

use Obstacle::{Edge, Protected};
use clearway_core::base::grid::{Heading, Point};
use clearway_core::exercises::bulldozer::rules::GATE;
use clearway_core::exercises::bulldozer::{Command, Item};
use rustc_hash::FxHashSet as HashSet;

use super::answer;
use super::case::Case;
use super::rules::{CLASSIC, Rules};
use crate::exam::examine::{Answer, RuleChange, Variant, Way, choice, fault};

/// Beside the rules, each is `None`, false, 0 or empty where a program is right.
#[derive(Default, PartialEq)]
pub struct Behaviour {
    rules: Rules,
    left_out_of_total: Option<Item>,
    extra_command: Option<ExtraCommand>,
    not_counted: Option<NotCounted>,
    protected_fuel: i64,
    outside_fuel: i64,
    turn_fuel: i64,
    cleared_fuel: Option<ClearedFuel>,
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
    /// In squares, for every advance.
    advance_error: i64,
}

impl From<Rules> for Behaviour {
    fn from(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }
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
pub(super) const VARIANTS: &[(Variant, RuleChange<Behaviour>)] = &[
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
    fault("cleared-squares-burn-as-before", |it| it.cleared_fuel = Some(ClearedFuel::AsBefore), "cleared rock and trees burn as much fuel as before"),
    fault("rock-burns-1", |it| it.rules.rock_fuel = 1, "rock burns 1 fuel, not {rock-fuel}"),
    fault("rock-burns-3", |it| it.rules.rock_fuel = 3, "rock burns 3 fuel, not {rock-fuel}"),
    fault("tree-burns-1", |it| it.rules.tree_fuel = 1, "a tree burns 1 fuel, not {tree-fuel}"),
    fault("tree-burns-3", |it| it.rules.tree_fuel = 3, "a tree burns 3 fuel, not {tree-fuel}"),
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
    fault("advance-too-long", |it| it.advance_error = 1, "an advance goes one square too far"),
    fault("advance-too-short", |it| it.advance_error = -1, "an advance stops one square short"),
    fault("command-costs-2", |it| it.rules.command_price = 2, "a command costs 2 credits, not {command-price}"),
    fault("fuel-costs-2", |it| it.rules.fuel_price = 2, "fuel costs 2 credits, not {fuel-price}"),
    fault("uncleared-costs-1", |it| it.rules.uncleared_price = 1, "an uncleared square costs 1 credit, not {uncleared-price}"),
    fault("uncleared-costs-2", |it| it.rules.uncleared_price = 2, "an uncleared square costs 2 credits, not {uncleared-price}"),
    fault("protected-tree-costs-1", |it| it.rules.protected_tree_price = 1, "a protected tree costs 1 credit, not {protected-tree-price}"),
    fault("protected-tree-costs-5", |it| it.rules.protected_tree_price = 5, "a protected tree costs 5 credits, not {protected-tree-price}"),
    fault("paint-costs-1", |it| it.rules.paint_price = 1, "paint damage costs 1 credit, not {paint-price}"),
    fault("paint-costs-3", |it| it.rules.paint_price = 3, "paint damage costs 3 credits, not {paint-price}"),
    fault("classic-command-price", |it| it.rules.command_price = CLASSIC.command_price, "a command costs the classic 1 credit, not {command-price}"),
    fault("classic-fuel-price", |it| it.rules.fuel_price = CLASSIC.fuel_price, "fuel costs the classic 1 credit, not {fuel-price}"),
    fault("classic-uncleared-price", |it| it.rules.uncleared_price = CLASSIC.uncleared_price, "an uncleared square costs the classic 3 credits, not {uncleared-price}"),
    fault("classic-protected-tree-price", |it| it.rules.protected_tree_price = CLASSIC.protected_tree_price, "a protected tree costs the classic 10 credits, not {protected-tree-price}"),
    fault("classic-paint-price", |it| it.rules.paint_price = CLASSIC.paint_price, "paint damage costs the classic 2 credits, not {paint-price}"),
    fault("classic-plain-fuel", |it| it.rules.plain_fuel = CLASSIC.plain_fuel, "plain land burns the classic 1 fuel, not {plain-fuel}"),
    fault("classic-rock-fuel", |it| it.rules.rock_fuel = CLASSIC.rock_fuel, "rock burns the classic 2 fuel, not {rock-fuel}"),
    fault("classic-tree-fuel", |it| it.rules.tree_fuel = CLASSIC.tree_fuel, "a tree burns the classic 2 fuel, not {tree-fuel}"),
    fault("classic-cleared-fuel", |it| it.rules.cleared_fuel = CLASSIC.cleared_fuel, "a cleared square burns the classic 1 fuel, not {cleared-fuel}"),
    fault("total-without-commands", |it| it.left_out_of_total = Some(Item::Communication), "the total leaves out the commands"),
    fault("total-without-protected-tree", |it| it.left_out_of_total = Some(Item::ProtectedTree), "the total leaves out the protected tree"),
    fault("total-without-paint", |it| it.left_out_of_total = Some(Item::PaintDamage), "the total leaves out the paint damage"),
];

#[derive(Clone)]
struct Drive<'a> {
    case: &'a Case,
    behaviour: &'a Behaviour,
    at: Point,
    heading: Heading,
    entered: HashSet<Point>,
    /// In the order of `Item`.
    quantities: [i64; 5],
}

pub(super) fn way(case: &Case, &rules: &Rules) -> Way {
    let behaviour = rules.into();
    let mut drive = Drive::new(case, &behaviour);
    let mut squares = vec![drive.at];
    for &command in &case.commands {
        let (from, goes_on) = (drive.at, drive.obey(command));
        let distance = from.distance(drive.at) as i64 + i64::from(!goes_on);
        squares.extend((1..=distance).map(|squares| from.ahead(drive.heading, squares)));
        if !goes_on {
            break;
        }
    }
    Way { squares, facing: Some(Heading::East) }
}

pub(super) fn predict(case: &Case, behaviour: &Behaviour) -> Answer {
    let mut drive = Drive::new(case, behaviour);
    let is_billed = |symbol: &&u8| **symbol != b'T' || behaviour.protected_uncleared.is_some();
    drive.add(Item::Uncleared, case.rows.iter().flatten().filter(is_billed).count() as i64);
    let has_ended_badly = case.commands.iter().any(|&command| !drive.obey(command));
    match behaviour.extra_command {
        Some(ExtraCommand::Quit) if has_ended_badly => {}
        Some(_) => drive.add(Item::Communication, 1),
        None => {}
    }
    if has_ended_badly && behaviour.not_counted == Some(NotCounted::FatalCommand) {
        drive.add(Item::Communication, -1);
    }
    let cost = |index: usize| drive.quantities[index] * behaviour.rules.prices()[index];
    let total = (0..5)
        .filter(|&index| behaviour.left_out_of_total != Some(Item::ALL[index]))
        .map(cost)
        .sum();
    answer::bill(drive.quantities, std::array::from_fn(cost), total)
}

impl<'a> Drive<'a> {
    fn new(case: &'a Case, behaviour: &'a Behaviour) -> Self {
        let at = if behaviour.starts_inside { Point::new(0, 0) } else { GATE };
        Self {
            case,
            behaviour,
            at,
            heading: Heading::East,
            entered: HashSet::default(),
            quantities: [0; 5],
        }
    }

    fn add(&mut self, item: Item, quantity: i64) {
        self.quantities[item as usize] += quantity;
    }

    /// Returns whether the run goes on.
    fn obey(&mut self, command: Command) -> bool {
        let Command::Advance(squares) = command else {
            self.add(
                Item::Communication,
                i64::from(self.behaviour.not_counted != Some(NotCounted::Turns)),
            );
            self.add(Item::Fuel, self.behaviour.turn_fuel);
            let is_right = (command == Command::Right) != self.behaviour.are_turns_swapped;
            self.heading = if is_right { self.heading.right() } else { self.heading.left() };
            return self.at != GATE || !self.behaviour.turn_outside_ends;
        };
        self.add(Item::Communication, 1);
        let before = self.quantities;
        let squares = squares.get().saturating_add_signed(self.behaviour.advance_error);
        let Some(obstacle) = self.advance(squares) else { return true };
        if self.behaviour.advance_is_void_at.contains(&obstacle) {
            self.quantities = before;
        }
        if obstacle == Protected {
            self.hit_protected_tree();
        } else {
            self.add(Item::Fuel, self.behaviour.outside_fuel);
        }
        false
    }

    fn hit_protected_tree(&mut self) {
        self.add(Item::ProtectedTree, i64::from(!self.behaviour.is_protected_free));
        self.add(Item::Fuel, self.behaviour.protected_fuel);
        self.add(
            Item::Uncleared,
            -i64::from(self.behaviour.protected_uncleared == Some(Billed::Standing)),
        );
    }

    fn symbol(&self, at: Point) -> Option<u8> {
        let (x, y) = (usize::try_from(at.x).ok()?, usize::try_from(at.y).ok()?);
        let (width, height) = (self.case.rows[0].len(), self.case.rows.len());
        let is_cut_off = (x + 1 == width && self.behaviour.edges_too_near.contains(&Heading::East))
            || (y + 1 == height && self.behaviour.edges_too_near.contains(&Heading::South));
        if is_cut_off { None } else { self.case.rows.get(y)?.get(x).copied() }
    }

    /// What ends the run on a square, if anything does.
    fn obstacle(&self, at: Point) -> Option<Obstacle> {
        match self.symbol(at) {
            None => Some(Edge),
            Some(b'T') if !self.behaviour.passes_protected => Some(Protected),
            Some(_) => None,
        }
    }

    /// Gives the obstacle that ends the run, if it meets one.
    fn advance(&mut self, squares: u64) -> Option<Obstacle> {
        let behaviour = self.behaviour;
        let mut has_scraped = false;
        for to_go in (0..squares).rev() {
            let next = self.at.ahead(self.heading, 1);
            if let Some(obstacle) = self.obstacle(next) {
                return Some(obstacle);
            }
            let symbol = self.symbol(next)?;
            let is_new = self.entered.insert(next);
            self.at = next;

            if symbol == b'T' && is_new {
                self.hit_protected_tree();
                continue;
            }
            let fuel = match symbol {
                b'r' => behaviour.rules.rock_fuel,
                b't' => behaviour.rules.tree_fuel,
                _ => behaviour.rules.plain_fuel,
            };
            let fuel = match behaviour.cleared_fuel {
                _ if is_new => fuel,
                Some(ClearedFuel::AsBefore) => fuel,
                Some(ClearedFuel::Nothing) => 0,
                None => behaviour.rules.cleared_fuel,
            };
            self.add(Item::Fuel, fuel);
            self.add(Item::Uncleared, -i64::from(is_new || behaviour.clears_again));

            let is_last_before_the_end = self
                .obstacle(next.ahead(self.heading, 1))
                .is_some_and(|it| behaviour.no_paint_before.contains(&it));
            let passes = to_go > 0 && !is_last_before_the_end;
            let scrapes = match behaviour.paint {
                Some(Paint::OnStoppingToo) => true,
                Some(Paint::Never) => false,
                Some(Paint::OnceACommand) => passes && !has_scraped,
                Some(Paint::OnlyOnStopping) => !passes,
                _ => passes,
            };
            if scrapes && symbol == b't' && (is_new || behaviour.scrapes_again) {
                has_scraped = true;
                self.add(Item::PaintDamage, 1);
            }
        }
        None
    }
}
