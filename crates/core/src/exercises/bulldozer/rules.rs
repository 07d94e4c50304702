//! What one command does, and when a run ends.

use super::bill::{Bill, Item};
use super::field::{Site, Terrain};
use super::script::Command;
use super::uncleared::UnclearedSquares;
use crate::base::grid::{Heading, Point};

/// Where the bulldozer waits before it enters the site.
pub const GATE: Point = Point::new(-1, 0);

/// Something that happened during an advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The bulldozer cleared this square of this terrain.
    Cleared(Point, Terrain),
    /// The bulldozer did not stop on the tree on this square.
    PaintDamaged(Point),
    /// The bulldozer destroyed the protected tree on this square.
    HitProtectedTree(Point),
    /// The bulldozer made for this square, which is outside the site.
    LeftSite(Point),
}

/// Where the bulldozer is, what it has cleared and what that has cost.
#[derive(Clone, Debug)]
pub struct State {
    at: Point,
    heading: Heading,
    not_cleared: UnclearedSquares,
    bill: Bill,
    ended: Option<Outcome>,
}

impl State {
    pub(super) fn new(site: &Site) -> Self {
        let not_cleared = site.not_cleared.clone();
        Self {
            at: GATE,
            heading: Heading::East,
            not_cleared,
            bill: Bill::new(site.uncleared),
            ended: None,
        }
    }

    /// The bulldozer's square: (-1, 0) until it enters the site, and never one that ended the run.
    pub fn at(&self) -> Point {
        self.at
    }

    /// The way that the bulldozer faces.
    pub fn heading(&self) -> Heading {
        self.heading
    }

    /// What is on a square of `site` now, or `None` outside it.
    pub fn terrain(&self, site: &Site, at: Point) -> Option<Terrain> {
        site.terrain(at)
            .map(|terrain| if self.not_cleared.contains(at) { terrain } else { Terrain::Cleared })
    }

    pub(super) fn is_over(&self) -> bool {
        self.ended.is_some()
    }

    pub(super) fn step(&mut self, site: &Site, command: Command, observe: impl FnMut(Event)) {
        if self.is_over() {
            return;
        }
        self.bill.charge(Item::Communication, u64::from(command != Command::Quit));
        match command {
            Command::Left => self.heading = self.heading.left(),
            Command::Right => self.heading = self.heading.right(),
            Command::Advance(squares) => self.ended = self.advance(site, squares.get(), observe),
            Command::Quit => self.ended = Some(Outcome::Quit),
        }
    }

    /// Returns the outcome if the advance ends the run.
    fn advance(
        &mut self,
        site: &Site,
        mut to_go: u64,
        mut observe: impl FnMut(Event),
    ) -> Option<Outcome> {
        while to_go > 0 {
            let next = self.at.ahead(self.heading, 1);
            let Some(terrain) = self.terrain(site, next) else {
                observe(Event::LeftSite(next));
                return Some(Outcome::OutOfBounds);
            };
            let squares = match terrain {
                Terrain::ProtectedTree => {
                    self.bill.charge(Item::ProtectedTree, 1);
                    observe(Event::HitProtectedTree(next));
                    return Some(Outcome::ProtectedTree);
                }
                Terrain::Cleared => {
                    to_go.min(self.not_cleared.cleared_run(next, self.heading) as u64)
                }
                Terrain::Plain | Terrain::Rock | Terrain::Tree => {
                    self.not_cleared.remove(next);
                    self.bill.refund(Item::Uncleared);
                    observe(Event::Cleared(next, terrain));
                    1
                }
            };
            self.bill.charge(Item::Fuel, squares * terrain.fuel());
            self.at = self.at.ahead(self.heading, squares as i64);
            to_go -= squares;
            if terrain == Terrain::Tree && to_go > 0 {
                self.bill.charge(Item::PaintDamage, 1);
                observe(Event::PaintDamaged(next));
            }
        }
        None
    }

    pub(super) fn verdict(&self) -> Verdict {
        Verdict {
            outcome: self.ended.unwrap_or(Outcome::Quit),
            bill: self.bill,
            at: self.at,
            heading: self.heading,
        }
    }
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The trainee quit, or the commands ran out.
    Quit,
    /// An advance reached a protected tree.
    ProtectedTree,
    /// An advance reached a square outside the site.
    OutOfBounds,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Why it ended.
    pub outcome: Outcome,
    /// What it cost.
    pub bill: Bill,
    /// The bulldozer's last square. The square that ended a failed run is the next one ahead.
    pub at: Point,
    /// The bulldozer's last heading.
    pub heading: Heading,
}

impl crate::engine::exercise::Verdict for Verdict {
    fn outcome_name(&self) -> &'static str {
        match self.outcome {
            Outcome::Quit => "quit",
            Outcome::ProtectedTree => "protected-tree",
            Outcome::OutOfBounds => "out-of-bounds",
        }
    }

    fn passed(&self) -> bool {
        self.outcome == Outcome::Quit
    }

    fn value(&self) -> u64 {
        self.bill.total()
    }
}
