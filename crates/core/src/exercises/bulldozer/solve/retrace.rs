//! Drives that cross an edge more than twice, which no tour describes.
//!
//! Joining two of three strands along a stretch never raises the relaxed cost, and leads to a tour
//! in the end. So undoing such joins in every way, from every tour, leads to every drive.

use super::problem::Problem;
use super::route::{Route, Side, opposite};
use super::trail;
use crate::base::grid::Heading;
use crate::engine::search::{Budget, Stop};

/// A drive that takes `routes`, perhaps retracing some stretches, for at most `slack` more than
/// their relaxed cost.
pub(super) fn within(
    problem: &Problem,
    routes: &[&Route],
    slack: i64,
    budget: &Budget,
) -> Result<Option<Vec<Side>>, Stop> {
    if let Some(drive) = trail::within(problem, routes, slack, budget)? {
        return Ok(Some(drive));
    }
    for retracing in retracings(problem, routes, slack) {
        budget.spend(1)?;
        let drive =
            within(problem, &retracing.applied_to(routes), slack - retracing.extra, budget)?;
        if drive.is_some() {
            return Ok(drive);
        }
    }
    Ok(None)
}

/// One join undone: new routes for the squares of a stretch.
struct Retracing {
    changes: Vec<(usize, Route)>,
    /// What it adds to the relaxed cost.
    extra: i64,
}

impl Retracing {
    fn applied_to<'a>(&'a self, routes: &[&'a Route]) -> Vec<&'a Route> {
        let mut routes = routes.to_vec();
        for (square, route) in self.changes.iter() {
            routes[*square] = route;
        }
        routes
    }
}

/// Each way to cross the edges of one stretch twice more, for at most `slack`.
fn retracings(problem: &Problem, routes: &[&Route], slack: i64) -> Vec<Retracing> {
    let cost = |square: usize, route: &Route| {
        i64::from(problem.cost(problem.kinds[square], route).unwrap_or(i32::MAX))
    };
    // A join saves 2 on each edge of its stretch, though one at the start may also cost 2.
    let longest = (slack / 2) as usize + usize::from(problem.can_cross_start());
    let mut retracings = Vec::new();
    for (stretch, side) in stretches(problem, routes, longest) {
        let [near, ref between @ .., far] = stretch[..] else { continue };
        let through = [side, opposite(side)];
        let far_routes = routes[far].diverted(opposite(side));
        for near_route in routes[near].diverted(side) {
            for far_route in &far_routes {
                let changes: Vec<_> = between
                    .iter()
                    .map(|&square| (square, routes[square].passing(through).passing(through)))
                    .chain([(near, near_route.clone()), (far, far_route.clone())])
                    .collect();
                let extra = changes
                    .iter()
                    .map(|(square, route)| cost(*square, route) - cost(*square, routes[*square]))
                    .sum();
                if (0..=slack).contains(&extra) {
                    retracings.push(Retracing { changes, extra });
                }
            }
        }
    }
    retracings
}

/// The squares of each straight line of up to `longest` edges in use, and the way that it runs.
fn stretches(problem: &Problem, routes: &[&Route], longest: usize) -> Vec<(Vec<usize>, Side)> {
    let mut stretches = Vec::new();
    for side in [Heading::East as Side, Heading::South as Side] {
        for first in 0..routes.len() {
            let mut last = first;
            for edges in 1..=longest {
                if routes[last].crossings[side] == 0 {
                    break;
                }
                last = problem.beyond(last, side);
                let step = (last - first) / edges;
                stretches.push(((first..=last).step_by(step).collect(), side));
            }
        }
    }
    stretches
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::exercises::bulldozer::{Bulldozer, Command};
    use crate::{Exercise, Run, Solver, Source};

    /// The routes of every drive of up to `steps` steps.
    fn all_drives(problem: &Problem, steps: usize) -> HashSet<Vec<Route>> {
        let (mut all, mut open) = (HashSet::new(), vec![(problem.start, Vec::new())]);
        while let Some((end, drive)) = open.pop() {
            let (mut passages, mut square) = (vec![Vec::new(); problem.kinds.len()], problem.start);
            for pair in drive.windows(2) {
                square = problem.beyond(square, pair[0]);
                passages[square].push([opposite(pair[0]), pair[1]]);
            }
            let routes = passages.into_iter().enumerate().map(|(square, passages)| {
                let first = drive.first().copied().filter(|_| square == problem.start);
                Route::new(
                    passages,
                    first,
                    drive.last().copied().filter(|_| square == end).map(opposite),
                )
            });
            all.insert(routes.collect());
            for side in (0..4)
                .filter(|&side| drive.len() < steps && problem.is_open(problem.beyond(end, side)))
            {
                open.push((problem.beyond(end, side), [&drive[..], &[side]].concat()));
            }
        }
        all
    }

    #[test]
    fn every_drive_is_a_tour_or_retraces_a_shorter_drive_that_costs_no_more() {
        let (solver, under_way) = (Solver::new(), Command::advance(2));
        for (map, begun, steps) in [
            ("ttr\ntto", None, 9),
            ("otto\nTtTt", None, 11),
            ("ottt\nTtoT", under_way, 10),
            ("ott\nttt\nTtT", under_way, 9),
        ] {
            let site =
                Bulldozer::parse_field(&Source::new("map", map), &Default::default()).unwrap();
            let mut run = Run::new(&site.value);
            if let Some(command) = begun {
                run.step(command);
            }
            let problem = Problem::new(&run, false, &Budget::new(&solver)).unwrap();

            let mut unexplained = all_drives(&problem, steps);
            unexplained.retain(|routes| !routes.iter().all(Route::fits_a_tour));
            assert!(unexplained.len() > 100, "{map}");
            for routes in all_drives(&problem, steps - 2) {
                let routes: Vec<_> = routes.iter().collect();
                // Each must be found with no slack to spare.
                for slack in 0..=steps as i64 + 8 {
                    for retracing in
                        retracings(&problem, &routes, slack).iter().filter(|it| it.extra == slack)
                    {
                        unexplained.remove(&Vec::from_iter(
                            retracing.applied_to(&routes).into_iter().cloned(),
                        ));
                    }
                }
            }
            assert_eq!(unexplained.iter().next(), None, "{map}");
        }
    }
}
