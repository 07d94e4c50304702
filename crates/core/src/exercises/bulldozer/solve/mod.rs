//! The lowest bill. `docs/solvers.md` argues that its bounds and proofs are sound.
//!
//! A drive is described square by square, by the ways in which it passes through each
//! ([`route`]). Prices on the edges between squares give a bound ([`prices`]) and a first tour
//! ([`repair`]). A dynamic programme finds the best routes within a window ([`window`], [`sweep`]).
//! On small windows that improves the tour ([`improve`]); on the [`whole`] site it is a proof
//! ([`retrace`]). On a narrow site, a [`table`] guides it ([`prove`]). A wider one is cut into
//! [`strips`], which give a close bound and an [`outlook`] to guide it instead ([`wide`]).
//!
//! - A **route** is all that a drive does on one square: the sides that it crosses, how often, and
//!   whether it ends there.
//! - A **tour** is a route for every square, such that neighbours agree and all hang together.
//! - A **price** is paid by the square on one side of an edge to the square on the other. It changes
//!   no tour's cost, so each square's cheapest route under any prices adds up to a bound.
//! - A **window** is a rectangle whose routes are chosen anew. Its **lanes** run along its length.
//! - The **frontier** is the line of edges between a window's squares that are done and the rest.
//! - A **strip** is a few lanes as long as the site. A **seam** is the line of edges between two.
//! - A **sweep** moves the frontier across a window, and keeps the cheapest way to each state of it.
//! - A **guide** tells a sweep the least that the rest can cost, so that it drops hopeless states.

mod commands;
mod frontier;
mod improve;
mod outlook;
mod prices;
mod problem;
mod prove;
mod repair;
mod retrace;
mod route;
mod strips;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod tour;
mod trail;
mod whole;
mod wide;
mod window;

use commands::{offer_drive, offer_tour};
use improve::Improver;
use prices::Prices;
use problem::Problem;
use prove::Prover;
use strips::Strips;
use wide::WideProver;

use super::{Bulldozer, Command, Item, Options, Outcome, Site, Verdict};
use crate::base::text::counted;
use crate::engine::search::{Search, Solve, Stop};

/// What the search needs for each square of the site, at most.
const BYTES_PER_SQUARE: usize = 96;

impl Solve for Bulldozer {
    const HIGHEST_IS_BEST: bool = false;
    const SPARE_ACTION: Command = Command::Quit;

    fn meets_goal(site: &Site, options: &Options, verdict: &Verdict) -> bool {
        verdict.outcome == Outcome::Quit
            && (!options.clear_all || verdict.bill.quantity(Item::Uncleared) == site.walled_in())
    }

    fn search(search: &mut Search<Self>) -> Result<(), Stop> {
        let options = search.options;
        let (budget, site, bill) = (search.budget, search.run.field(), search.run.verdict().bill);
        // A square that is left or cleared costs at least one credit.
        let least = bill.total() - bill.cost(Item::Uncleared) + bill.quantity(Item::Uncleared);
        search.prove(least.into())?;
        if !options.clear_all {
            search.offer(vec![Command::Quit])?;
        }
        if (site.width() + 2) * (site.height() + 2) > budget.memory / BYTES_PER_SQUARE {
            search.remark =
                Some("the site is too large to search within the memory limit".to_owned());
            return Ok(());
        }

        let problem = Problem::new(search.run, options.clear_all, budget)?;
        if site.walled_in() > 0 {
            search.remark = Some(format!("{} walled in", counted(site.walled_in(), "square")));
        }
        if options.clear_all {
            // Only now is it known whether anything within reach is left.
            search.offer(vec![Command::Quit])?;
        }
        offer_drive(search, &problem, &[])?;
        if !problem.has_room_to_drive() {
            return search.prove_exhausted();
        }
        offer_tour(search, &problem, &repair::tour(&problem, repair::stripes(&problem), budget)?)?;

        let mut prover = Prover::new(&problem, budget);
        let mut prices = Prices::new(&problem);
        let mut wide_prover = None;
        let mut improver = None;
        let mut fewest_strips = usize::MAX;
        for round in 0.. {
            if let Some(prover) = &mut prover {
                prover.attempt(search, round)?;
            }
            prices.refine(search, round)?;
            if prover.is_none()
                && let Some(count) = Strips::count_in_round(&problem, round, budget)
                && count < fewest_strips
            {
                fewest_strips = count;
                // Two sets of tables would not fit in the memory.
                drop(wide_prover.take());
                let mut strips = Strips::new(&problem, &prices, count, budget)?;
                strips.prove(search)?;
                wide_prover = WideProver::new(&problem, strips.into_tolls(), budget)?;
            }
            let improver = match &mut improver {
                Some(improver) => improver,
                none => none.insert(Improver::new(
                    repair::tour(&problem, prices.rounded(budget)?, budget)?,
                    &problem,
                    budget,
                )),
            };
            if let Some(wide_prover) = &mut wide_prover {
                if let Some(tour) = wide_prover.seek_tour(search, round)? {
                    improver.consider(tour, &problem);
                }
                wide_prover.raise_bound(search, round)?;
            }
            improver.improve(search, &problem, round)?;
        }
        Ok(())
    }
}
