//! Builds a case from a walk, and lays the exit and the mines where the walk goes.
//!
//! A walk is written as its actions. After any of them, `O` puts the exit where the turtle then is,
//! and `#` a mine. The script stops at `|`: what follows only places things.

use clearway_core::base::grid::{Heading, Point};

use super::case::Case;
use super::model::way;
use super::rules::Rules;
use crate::exam::recipe::Draw;

/// The side of a field on which no walk comes near an edge.
const BOUNDLESS: i64 = 1000;

fn actions(walk: &str) -> String {
    walk.chars().filter(|action| "mr".contains(*action)).collect()
}

impl Draw<'_, Rules> {
    /// The walk on a square field, away from its edges.
    pub(super) fn walk(&mut self, heading: Heading, walk: &str) -> Case {
        let middle = Point::new(BOUNDLESS / 2, BOUNDLESS / 2);
        let squares =
            way(&Case::blank(BOUNDLESS, BOUNDLESS, middle, heading), &actions(walk), *self.rules);
        // There is as much room the other way, so that a wrong north does not lead off the field.
        let reach = squares.iter().map(|at| (at.x - middle.x).abs().max((at.y - middle.y).abs()));
        let room = reach.max().unwrap_or(0) + 1;
        let spare = self.between(0..=1);
        let side = 2 * room + 1 + spare;
        let start = Point::new(room + self.between(0..=spare), room + self.between(0..=spare));
        self.walk_on(Case::blank(side, side, start, heading), walk)
    }

    /// The mines of the walk come first in the list, and others follow them.
    pub(super) fn walk_on(&mut self, mut case: Case, walk: &str) -> Case {
        let squares = way(&case, &actions(walk), *self.rules);
        let mut free = case.squares();
        // The other mines lie off the way, and off its mirror image, which a turtle with a wrong north takes.
        let mirrored = |at: &Point| Point::new(at.x, 2 * case.start.y - at.y);
        free.retain(|at| {
            *at != case.start && !squares.contains(at) && !squares.contains(&mirrored(at))
        });
        self.random.shuffle(&mut free);

        let mut exit = None;
        for (index, thing) in walk.match_indices(['O', '#']) {
            // A walk that leaves the field places nothing from there on.
            let Some(&at) = squares.get(actions(&walk[..index]).len() - 1) else { break };
            match thing {
                _ if at == case.start => {}
                "O" => exit = Some(at),
                _ => case.mines.push(at),
            }
        }
        case.exit = exit.or_else(|| free.pop()).unwrap_or_default();
        case.mines.extend(free.into_iter().take(self.between(1..=2) as usize));
        case.actions = actions(walk.split('|').next().unwrap_or_default());
        case
    }
}
