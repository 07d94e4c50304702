//! Puts a tour's passages in an order in which they can be driven.

use super::problem::{Kind, Problem};
use super::route::{Route, Side, is_straight, opposite};
use super::tour::Tour;
use crate::engine::search::{Budget, Stop};

/// The passages of `route` that are not `taken` and can be entered heading `side`: each one's
/// number, and the side by which it leaves.
fn ways_on(route: &Route, heading: Side, taken: u64) -> impl Iterator<Item = (usize, Side)> {
    let passages =
        route.passages.iter().enumerate().filter(move |(number, _)| taken >> number & 1 == 0);
    passages
        .filter(move |(_, sides)| sides.contains(&opposite(heading)))
        .map(move |(number, [one, other])| (number, one + other - opposite(heading)))
}

/// The sides by which one such drive leaves its squares, by Hierholzer's method.
pub(super) fn any(problem: &Problem, tour: &Tour, budget: &Budget) -> Result<Vec<Side>, Stop> {
    let mut taken = vec![0_u8; tour.routes.len()];
    let mut open: Vec<_> = tour
        .route(problem.start)
        .first
        .map(|side| (problem.beyond(problem.start, side), side))
        .into_iter()
        .collect();
    let mut drive = Vec::new();
    while let Some(&(square, heading)) = open.last() {
        budget.tick(2 * drive.len() + open.len())?;
        // A turn first, which saves a command if this is a tree.
        match ways_on(tour.route(square), heading, taken[square].into())
            .min_by_key(|&(_, side)| side == heading)
        {
            Some((number, side)) => {
                taken[square] |= 1 << number;
                open.push((problem.beyond(square, side), side));
            }
            None => drive.extend(open.pop().map(|(_, heading)| heading)),
        }
    }
    drive.reverse();
    Ok(drive)
}

/// A drive that costs at most `slack` more than `routes`, if there is one, by trying every order.
///
/// Each tree that is first passed straight, though its route also turns on it, costs one more.
pub(super) fn within(
    problem: &Problem,
    routes: &[&Route],
    slack: i64,
    budget: &Budget,
) -> Result<Option<Vec<Side>>, Stop> {
    struct Visit {
        square: usize,
        heading: Side,
        slack: i64,
        /// The passage being tried.
        passage: Option<usize>,
    }
    let passages: usize = routes.iter().map(|route| route.passages.len()).sum();
    let mut taken = vec![0_u64; routes.len()];
    let arrive = |from, heading, slack| Visit {
        square: problem.beyond(from, heading),
        heading,
        slack,
        passage: None,
    };
    let mut visits: Vec<_> = routes[problem.start]
        .first
        .map(|side| arrive(problem.start, side, slack))
        .into_iter()
        .collect();
    budget.spend(1 + passages / 8)?;
    for round in 0.. {
        budget.tick(round)?;
        if visits.len() > passages {
            break;
        }
        let Some(visit) = visits.last_mut() else { return Ok(None) };
        let (square, route) = (visit.square, routes[visit.square]);
        taken[square] &= !visit.passage.map_or(0, |number| 1 << number);
        let is_untried = |number| {
            visit.passage.is_none_or(|tried| {
                tried < number && route.passages[tried] != route.passages[number]
            })
        };
        let is_at_stake =
            problem.kinds[square] == Kind::Tree && taken[square] == 0 && route.is_mixed();
        let extra = |number: usize| i64::from(is_at_stake && is_straight(route.passages[number]));
        match ways_on(route, visit.heading, taken[square])
            .find(|&(number, _)| is_untried(number) && extra(number) <= visit.slack)
        {
            Some((number, side)) => {
                let next = arrive(square, side, visit.slack - extra(number));
                (visit.passage, taken[square]) = (Some(number), taken[square] | 1 << number);
                visits.push(next);
            }
            None => drop(visits.pop()),
        }
    }
    Ok(Some(visits.iter().map(|visit| visit.heading).collect()))
}
