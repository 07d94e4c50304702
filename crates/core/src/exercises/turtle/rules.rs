//! What one action does, and when a sequence ends.

use std::fmt;

use super::field::{Field, Square};
use super::script::Action;
use crate::base::grid::{Heading, Point};

/// Something that happened during an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The turtle walked onto this square.
    Entered(Point),
    /// A portal put the turtle on this square.
    Teleported(Point),
}

/// Where the turtle is, and how it has fared.
#[derive(Clone, Copy, Debug)]
pub struct State {
    at: Point,
    heading: Heading,
    actions: u64,
    outcome: Outcome,
}

impl State {
    pub(super) fn new(field: &Field) -> Self {
        Self {
            at: field.start,
            heading: field.heading,
            actions: 0,
            outcome: Outcome::StillInDanger,
        }
    }

    /// The turtle's square.
    pub fn at(&self) -> Point {
        self.at
    }

    /// The way that the turtle faces.
    pub fn heading(&self) -> Heading {
        self.heading
    }

    #[inline]
    pub(super) fn is_over(&self) -> bool {
        self.outcome != Outcome::StillInDanger
    }

    #[inline(always)]
    pub(super) fn step(&mut self, field: &Field, action: Action, mut observe: impl FnMut(Event)) {
        // A table instead of a branch on the action, which a processor cannot predict: a turn is a
        // move of no squares.
        static STRIDES: [[(i64, i64); 4]; 2] = [Heading::OFFSETS, [(0, 0); 4]];
        if self.is_over() {
            return;
        }
        let turns = usize::from(action == Action::Rotate);
        self.actions += 1;
        self.heading = self.heading.turned(turns);
        let target = self.at.offset(STRIDES[turns][self.heading as usize]);
        let square = if field.is_surely_empty(target) {
            Square::Empty
        } else {
            square_met(field, action, target)
        };
        if square == Square::Outside {
            self.outcome = Outcome::OutOfBounds;
            return;
        }
        self.at = target;
        if action == Action::Move {
            observe(Event::Entered(target));
        }
        match square {
            Square::Empty | Square::Outside => {}
            Square::Mine => self.outcome = Outcome::MineHit,
            Square::Exit => self.outcome = Outcome::Success,
            Square::Portal(other_end) => {
                self.at = other_end;
                observe(Event::Teleported(other_end));
            }
        }
    }

    pub(super) fn verdict(&self) -> Verdict {
        Verdict { outcome: self.outcome, actions: self.actions, at: self.at, heading: self.heading }
    }
}

/// A turn meets nothing, whatever the turtle stands on.
#[cold]
#[inline(never)]
fn square_met(field: &Field, action: Action, target: Point) -> Square {
    if action == Action::Move { field.square(target) } else { Square::Empty }
}

/// Why a sequence ended. It displays as the exercise prints it, such as `Mine hit!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// A move landed on the exit.
    Success,
    /// A move landed on a mine.
    MineHit,
    /// A move would have left the field.
    OutOfBounds,
    /// The actions ran out.
    StillInDanger,
}

impl Outcome {
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Success => "Success!",
            Self::MineHit => "Mine hit!",
            Self::OutOfBounds => "Out of bounds!",
            Self::StillInDanger => "Still in danger!",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.words())
    }
}

/// How a sequence ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Why it ended.
    pub outcome: Outcome,
    /// The actions done, the one that ended the sequence too.
    pub actions: u64,
    /// The turtle's last square.
    pub at: Point,
    /// The turtle's last heading.
    pub heading: Heading,
}

impl crate::engine::exercise::Verdict for Verdict {
    fn outcome_name(&self) -> &'static str {
        match self.outcome {
            Outcome::Success => "success",
            Outcome::MineHit => "mine-hit",
            Outcome::OutOfBounds => "out-of-bounds",
            Outcome::StillInDanger => "still-in-danger",
        }
    }

    fn passed(&self) -> bool {
        self.outcome == Outcome::Success
    }

    fn value(&self) -> u64 {
        self.actions
    }
}
