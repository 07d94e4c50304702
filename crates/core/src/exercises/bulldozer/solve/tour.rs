//! A route for every square, such that neighbours agree and all hangs together.

use super::problem::Problem;
use super::route::{Route, RouteId, Side, opposite, route};
use crate::engine::search::{Budget, Stop};

#[derive(Clone, Default)]
pub(super) struct Tour {
    pub(super) routes: Vec<RouteId>,
}

impl Tour {
    pub(super) fn route(&self, square: usize) -> &'static Route {
        route(self.routes[square])
    }

    /// The bill, if every tree with a choice is first passed by a turn.
    pub(super) fn cost(&self, problem: &Problem) -> i64 {
        problem.fixed_cost
            + (0..self.routes.len()).map(|square| self.cost_on(problem, square)).sum::<i64>()
    }

    pub(super) fn cost_on(&self, problem: &Problem, square: usize) -> i64 {
        problem.route_costs(problem.kinds[square]).costs[usize::from(self.routes[square])]
            .unwrap_or(i32::MAX)
            .into()
    }

    /// Gives `label` to every edge that passages link to one side of `square`, on squares that
    /// `may_enter`. Returns how many edges that is.
    pub(super) fn flood(
        &self,
        problem: &Problem,
        (square, side): (usize, Side),
        (labels, label): (&mut [u8], u8),
        may_enter: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<usize, Stop> {
        labels[problem.edge(square, side)] = label;
        let (mut ends, mut edges) =
            (vec![(square, side), (problem.beyond(square, side), opposite(side))], 1);
        while let Some((square, side)) = ends.pop() {
            let linked =
                if may_enter(square) { self.route(square).linked[side] & !(1 << side) } else { 0 };
            for side in (0..4).filter(|side| linked >> side & 1 == 1) {
                if std::mem::replace(&mut labels[problem.edge(square, side)], label) != label {
                    ends.push((problem.beyond(square, side), opposite(side)));
                    edges += 1;
                    budget.tick(edges)?;
                }
            }
        }
        Ok(edges)
    }

    /// Whether one drive can take all the routes. Two that share an edge can swap their ways on,
    /// so it is enough that passages link all the edges in use.
    pub(super) fn hangs_together(&self, problem: &Problem, budget: &Budget) -> Result<bool, Stop> {
        let sides_in_use = |&id| route(id).crossings.iter().filter(|&&times| times > 0).count();
        let edges = self.routes.iter().map(sides_in_use).sum::<usize>() / 2;
        let ends = self.routes.iter().filter(|&&id| route(id).last.is_some()).count();
        let (Some(first), 1) = (self.route(problem.start).first, ends) else {
            return Ok(false);
        };
        Ok(self.flood(
            problem,
            (problem.start, first),
            (&mut vec![0; 2 * self.routes.len()], 1),
            |_| true,
            budget,
        )? == edges)
    }
}
