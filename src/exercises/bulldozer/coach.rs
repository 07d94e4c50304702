//! Feedback and marks for the bulldozer.

use super::{Bulldozer, Command, Event, Item, Options, Outcome, Site, Terrain};
use crate::base::grid::Point;
use crate::base::text::counted;
use crate::engine::exercise::{Run, Written};
use crate::engine::present::{Coach, Feedback, Remark, some_of};

/// The most scrapes that get a remark each.
const MOST_SCRAPES: usize = 5;

impl Coach for Bulldozer {
    fn goal(options: &Options) -> &'static str {
        if options.clear_all { "clear every square within reach" } else { "end the run safely" }
    }

    fn account(
        site: &Site,
        options: &Options,
        commands: impl Iterator<Item = Written<Command>>,
    ) -> Feedback<Self> {
        let mut run = Run::<Self>::new(site);
        let (mut done, mut last, mut scrapes) = (0, None, Vec::new());
        for Written { action, span } in commands {
            run.step_observed(action, |event| match event {
                Event::PaintDamaged(at) if scrapes.len() < MOST_SCRAPES => {
                    scrapes.push((at, span.clone()))
                }
                _ => {}
            });
            (done, last) = (done + 1, Some(span));
            if run.is_over() {
                break;
            }
        }
        let verdict = run.verdict();
        let (bill, ahead) = (verdict.bill, verdict.at.ahead(verdict.heading, 1));
        let left = bill.quantity(Item::Uncleared) - site.walled_in();
        let squares_left = counted(left, "square");
        let ending = match verdict.outcome {
            Outcome::ProtectedTree => Remark::mistake(
                "hit a protected tree",
                format!("the bulldozer hits the protected tree at {ahead}"),
            )
            .at(last),
            Outcome::OutOfBounds => {
                let text = format!(
                    "the bulldozer drives off the site at {ahead}, heading {}",
                    verdict.heading
                );
                Remark::mistake("drove off the site", text).at(last)
            }
            Outcome::Quit if options.clear_all && left > 0 => Remark::new(format!(
                "the run ends with {squares_left} within reach uncleared, and all must be cleared"
            ))
            .at(last),
            Outcome::Quit => Remark::new(format!(
                "the bill is {}, with {squares_left} within reach uncleared",
                bill.total()
            )),
        };

        let mut remarks = vec![ending];
        remarks.extend(scrapes.into_iter().map(|(at, span)| {
            let text = format!(
                "the tree at {at} scrapes the paint, for {} credits",
                Item::PaintDamage.price()
            );
            Remark::mistake("scraped the paint", text)
                .at(span)
                .help("end an advance on the tree instead, which costs 1".to_owned())
        }));
        let more_scrapes = bill.quantity(Item::PaintDamage).saturating_sub(MOST_SCRAPES as u64);
        remarks.extend((more_scrapes > 0).then(|| {
            Remark::new(format!("the paint is scraped {}", counted(more_scrapes, "more time")))
        }));
        remarks.extend((left > 0 && verdict.outcome == Outcome::Quit).then(|| {
            let text = format!(
                "left uncleared, at {} credits each: {}",
                Item::Uncleared.price(),
                some_of(first_left(&run).into_iter(), left)
            );
            Remark::mistake("left squares uncleared", text)
        }));
        Feedback { verdict, done, remarks }
    }

    fn share(site: &Site, total: u128, best: u128) -> (u128, u128) {
        let idle = u128::from(site.uncleared * Item::Uncleared.price());
        if total < idle { (idle - total, idle - best) } else { (0, 1) }
    }
}

/// The few uncleared squares that are nearest to the gate.
fn first_left(run: &Run<Bulldozer>) -> Vec<Point> {
    let mut left = Vec::new();
    let _ = run.field().survey(|at| {
        left.extend(
            run.state().terrain(run.field(), at).is_some_and(Terrain::needs_clearing).then_some(at),
        );
        if left.len() < 3 { Ok(()) } else { Err(()) }
    });
    left
}
