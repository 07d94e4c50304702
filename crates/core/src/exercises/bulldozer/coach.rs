//! Feedback for the bulldozer.

use std::ops::Range;

use super::{Bulldozer, Command, Event, Item, Options, Outcome, Site, Terrain, Verdict};
use crate::base::grid::Point;
use crate::base::text::{counted, some_of};
use crate::engine::coach::{Coach, Feedback, Remark};
use crate::engine::exercise::{Run, Written};

/// The most scrapes that get a remark each.
const MOST_SCRAPES: usize = 5;

impl Coach for Bulldozer {
    fn goal(options: &Options) -> &'static str {
        if options.clear_all { "clear every square within reach" } else { "end the run safely" }
    }

    fn feedback(
        site: &Site,
        options: &Options,
        commands: impl Iterator<Item = Written<Command>>,
    ) -> Feedback<Self> {
        let mut run = Run::<Self>::new(site);
        let mut remarks = Vec::new();
        let mut done = 0;
        let mut last_span = None;
        for Written { action, span } in commands {
            run.step_observed(action, |event| match event {
                Event::PaintDamaged(at) if remarks.len() < MOST_SCRAPES => {
                    remarks.push(scrape(at).at(span.clone()))
                }
                _ => {}
            });
            done += 1;
            last_span = Some(span);
            if run.is_over() {
                break;
            }
        }
        let verdict = run.verdict();
        let more_scrapes = verdict.bill.quantity(Item::PaintDamage) - remarks.len() as u64;
        if more_scrapes > 0 {
            remarks.push(Remark::new(format!(
                "the paint is scraped {}",
                counted(more_scrapes, "more time")
            )));
        }
        let left = verdict.bill.quantity(Item::Uncleared) - site.walled_in();
        if left > 0 && verdict.outcome == Outcome::Quit {
            let places = some_of(first_left(&run).into_iter(), left);
            let text =
                format!("left uncleared, at {} credits each: {places}", Item::Uncleared.price());
            remarks.push(Remark::mistake("left squares uncleared", text));
        }
        Feedback { verdict, done, ending: ending(&verdict, options, left, last_span), remarks }
    }
}

fn scrape(at: Point) -> Remark {
    let text =
        format!("the tree at {at} scrapes the paint, for {} credits", Item::PaintDamage.price());
    Remark::mistake("scraped the paint", text)
        .help("end an advance on the tree instead, which costs 1".to_owned())
}

/// `left` squares within reach are uncleared.
fn ending(verdict: &Verdict, options: &Options, left: u64, last: Option<Range<usize>>) -> Remark {
    let ahead = verdict.at.ahead(verdict.heading, 1);
    let uncleared = format!("{} within reach uncleared", counted(left, "square"));
    match verdict.outcome {
        Outcome::ProtectedTree => {
            let text = format!("the bulldozer hits the protected tree at {ahead}");
            Remark::mistake("hit a protected tree", text).at(last)
        }
        Outcome::OutOfBounds => {
            let text = format!(
                "the bulldozer drives off the site at {ahead}, heading {}",
                verdict.heading
            );
            Remark::mistake("drove off the site", text).at(last)
        }
        Outcome::Quit if options.clear_all && left > 0 => {
            Remark::new(format!("the run ends with {uncleared}, and all must be cleared")).at(last)
        }
        Outcome::Quit => {
            Remark::new(format!("the bill is {}, with {uncleared}", verdict.bill.total()))
        }
    }
}

/// The few uncleared squares that are nearest to the gate.
fn first_left(run: &Run<Bulldozer>) -> Vec<Point> {
    let mut left = Vec::new();
    let _ = run.field().survey(|at| {
        if run.state().terrain(run.field(), at).is_some_and(Terrain::needs_clearing) {
            left.push(at);
        }
        if left.len() < 3 { Ok(()) } else { Err(()) }
    });
    left
}
