//! A way as straight legs, whose size does not grow with its length, and the least that one can take.

use crate::base::grid::{Heading, Point};
use crate::base::limits::MAX_FILE_BYTES;
use crate::engine::search::{Budget, Search, Stop};
use crate::exercises::turtle::{Action, Field, Square, Turtle};

/// The right turns from one heading to another.
pub(super) fn turns(from: Heading, to: Heading) -> u8 {
    from.right_turns_to(to) as u8
}

/// Records that no way on takes fewer than `actions`.
pub(super) fn prove(search: &mut Search<Turtle>, actions: u128) -> Result<(), Stop> {
    let bound = u128::from(search.run.verdict().actions) + actions;
    search.prove_of_others(bound)
}

/// Knows the exit and the portals, but no mines.
pub(super) struct Heuristic {
    exit: Point,
    /// The corners of a rectangle around all portal ends, and the moves from the best to the exit.
    portals: Option<(Point, Point, u128)>,
}

impl Heuristic {
    pub(super) fn new(field: &Field) -> Self {
        let ends = field.landmarks.iter().filter(|(_, square)| matches!(square, Square::Portal(_)));
        let portals = ends.map(|(at, _)| (at, at, at.distance(field.exit))).reduce(
            |(low, high, moves), (at, _, from_here)| {
                (
                    Point::new(low.x.min(at.x), low.y.min(at.y)),
                    Point::new(high.x.max(at.x), high.y.max(at.y)),
                    moves.min(from_here),
                )
            },
        );
        Self { exit: field.exit, portals }
    }

    /// A bound on the actions to the exit, which no action lowers by more than one.
    #[inline]
    pub(super) fn least_actions(&self, at: Point, heading: Heading) -> u128 {
        let turns_to_face = |gap: i64, ahead: Heading| match gap.signum() {
            0 => 0,
            sign => turns(heading, if sign > 0 { ahead } else { ahead.turned(2) }),
        };
        let turning = turns_to_face(self.exit.x - at.x, Heading::East)
            .max(turns_to_face(self.exit.y - at.y, Heading::South));
        let walking = at.distance(self.exit) + u128::from(turning);
        self.portals.map_or(walking, |(low, high, onward)| {
            walking.min(
                at.distance(Point::new(at.x.clamp(low.x, high.x), at.y.clamp(low.y, high.y)))
                    + onward,
            )
        })
    }
}

/// Turns to a heading, then moves. Only its last move may enter a portal or the exit.
#[derive(Clone, Copy)]
struct Leg {
    from: Point,
    turns: u8,
    heading: Heading,
    moves: u64,
}

pub(super) struct Path {
    heading: Heading,
    legs: Vec<Leg>,
}

impl Path {
    pub(super) fn new(heading: Heading) -> Self {
        Self { heading, legs: Vec::new() }
    }

    pub(super) fn push(&mut self, from: Point, heading: Heading, moves: u64) {
        match self.legs.last_mut() {
            _ if moves == 0 => return,
            Some(last)
                if last.heading == heading
                    && last.from.ahead(heading, last.moves as i64) == from =>
            {
                last.moves += moves
            }
            _ => self.legs.push(Leg { from, turns: turns(self.heading, heading), heading, moves }),
        }
        self.heading = heading;
    }

    pub(super) fn actions(&self) -> u128 {
        self.legs.iter().map(|leg| u128::from(leg.turns) + u128::from(leg.moves)).sum()
    }

    /// Found by walking the way or by listing the mines, whichever is shorter.
    pub(super) fn mines_met(&self, field: &Field, budget: &Budget) -> Result<Vec<Point>, Stop> {
        let entered = self
            .legs
            .iter()
            .flat_map(|leg| (1..=leg.moves).map(|moves| leg.from.ahead(leg.heading, moves as i64)));
        let is_on_leg = |leg: &Leg, at: Point| {
            let moves = leg.from.distance(at);
            (1..=leg.moves.into()).contains(&moves)
                && leg.from.ahead(leg.heading, moves as i64) == at
        };
        let verdicts: Box<dyn Iterator<Item = (Point, bool)>> = if self.actions()
            < field.mine_count()
        {
            Box::new(entered.map(|at| (at, field.square(at) == Square::Mine)))
        } else {
            Box::new(field.mines().map(|at| (at, self.legs.iter().any(|leg| is_on_leg(leg, at)))))
        };
        let mut met = Vec::new();
        for (round, (at, is_met)) in verdicts.enumerate() {
            budget.tick(round)?;
            met.extend(is_met.then_some(at));
        }
        Ok(met)
    }

    pub(super) fn offer(&self, search: &mut Search<Turtle>) -> Result<(), Stop> {
        let (length, budget) = (self.actions(), search.budget);
        let value = u128::from(search.run.verdict().actions) + length;
        if search.best().is_some_and(|best| best <= value) {
            return Ok(());
        }
        // The actions and their text take a byte each, and the file ends in a line end.
        let too_long_for = if length >= MAX_FILE_BYTES.into() {
            Some("a file of 256 MiB")
        } else {
            (length > budget.memory as u128 * 2 / 5).then_some("the memory limit")
        };
        search.remark = too_long_for
            .map(|limit| format!("the script is too long for {limit}, so it is not written"));
        if too_long_for.is_some() {
            return search.offer_unwritten(value);
        }
        let mut actions = Vec::with_capacity(length as usize);
        for leg in &self.legs {
            actions.resize(actions.len() + usize::from(leg.turns), Action::Rotate);
            actions.resize(actions.len() + leg.moves as usize, Action::Move);
        }
        search.offer(actions)
    }
}
