//! Turns a drive into commands, and offers them to the search.

use super::problem::{Kind, Problem, turns};
use super::route::Side;
use super::tour::Tour;
use super::trail;
use crate::base::grid::Heading;
use crate::engine::search::{Search, Stop};
use crate::exercises::bulldozer::{Bulldozer, Command};

pub(super) fn offer_tour(
    search: &mut Search<Bulldozer>,
    problem: &Problem,
    tour: &Tour,
) -> Result<(), Stop> {
    offer_drive(search, problem, &trail::any(problem, tour, search.budget)?)
}

/// Offers the drive that leaves its squares, from the start on, by these sides in turn.
pub(super) fn offer_drive(
    search: &mut Search<Bulldozer>,
    problem: &Problem,
    drive: &[Side],
) -> Result<(), Stop> {
    let mut has_tree: Vec<bool> = problem.kinds.iter().map(|&kind| kind == Kind::Tree).collect();
    has_tree[problem.start] = problem.entry == Some(Kind::Tree);
    let from_gate = problem.entry.map(|_| Heading::East as Side);
    let mut square = problem.start - usize::from(from_gate.is_some());
    let mut heading = problem.heading as Side;
    let mut commands = Vec::new();
    let mut squares_ahead = 0;
    for side in from_gate.into_iter().chain(drive.iter().copied()) {
        // An advance ends at a turn, and on a tree, to spare the paint.
        if side != heading || has_tree[square] {
            has_tree[square] = false;
            commands.extend(Command::advance(squares_ahead));
            commands.extend(turns(heading, side));
            squares_ahead = 0;
        }
        square = problem.beyond(square, side);
        heading = side;
        squares_ahead += 1;
    }
    commands.extend(Command::advance(squares_ahead));
    commands.push(Command::Quit);
    search.offer(commands)
}
