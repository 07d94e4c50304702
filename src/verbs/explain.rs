//! Advice on a run: where it was lost, how it could have gone on, and how far it is from the best.
//!
//! Nothing is called impossible unless a solver has proven it so.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::engine::exercise::{Run, Verdict, Written};
use crate::engine::present::{Coach, Feedback, Remark};
use crate::engine::search::{Progress, Solution, Solver, Status};

/// The time limit for an explanation, as its flag spells it.
pub(crate) const DEFAULT_SECONDS: &str = "2";

/// The most sequences of one file that get advice.
pub(crate) const MOST_SEQUENCES: usize = 10;

/// The most actions of a way to finish that are spelt out.
const LONGEST_WAY: usize = 120;
/// A script that passes gets only a nudge, so that the best one is not given away.
const LONGEST_NUDGE: usize = 3;

pub(crate) struct Adviser<'a, E: Coach> {
    pub(crate) field: &'a E::Field,
    pub(crate) options: &'a E::Options,
    /// The field, solved from its start.
    pub(crate) best: &'a Solution<E>,
    pub(crate) solver: Solver<'a>,
    /// For all the solving that one run needs.
    pub(crate) time: Duration,
}

/// What is known of whether a run can still reach some target.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prospect {
    Open,
    Lost,
    Unknown,
}

/// What a search along a script established.
struct Turn {
    /// The most actions after which the target is known to be open.
    open: Option<usize>,
    /// The fewest actions after which it is proven lost.
    lost: Option<usize>,
}

impl<E: Coach> Adviser<'_, E> {
    pub(crate) fn advise(
        &self,
        actions: impl Iterator<Item = Written<E::Action>> + Clone,
    ) -> Feedback<E> {
        let mut account = E::account(self.field, self.options, actions.clone());
        let probe = Probe { adviser: self, actions, began: Instant::now() };
        let (value, goal) = (u128::from(account.verdict.value()), E::goal(self.options));
        let Solution { status, value: best, bound, .. } = *self.best;
        let found = if status == Status::Optimal { "" } else { " found" };
        let the_best = |best| format!("the best script{found} has {}", E::MANUAL.phrase(best));
        let remarks = &mut account.remarks;

        if status == Status::Unsolvable {
            let reason = self.best.remark.as_deref().unwrap_or("every way has been tried");
            remarks.push(Remark::new(format!("no script can {goal}: {reason}")));
        } else if !E::meets_goal(self.field, self.options, &account.verdict) {
            match probe.rescue(account.done) {
                // The action that ended the run is already pointed at.
                Some(rescue) if rescue.span.is_some() && rescue.span == remarks[0].span => {
                    remarks[0].help = rescue.help
                }
                rescue => remarks.extend(rescue),
            }
            remarks.extend(best.map(|best| Remark::new(the_best(best))));
        } else if Some(value) == bound {
            remarks.push(Remark::new("no script does better"));
        } else if let Some(best) = best.filter(|&best| E::beats(best, value)) {
            remarks.push(Remark::new(format!(
                "{}, which is {} better",
                the_best(best),
                best.abs_diff(value)
            )));
            remarks.extend(probe.nudge(account.done, best));
        } else {
            remarks.push(Remark::new(
                "the solver has found nothing better in the time, but has no proof",
            ));
        }
        account
    }
}

/// Solves from points along one script.
struct Probe<'a, E: Coach, Actions> {
    adviser: &'a Adviser<'a, E>,
    actions: Actions,
    began: Instant,
}

impl<E: Coach, Actions: Iterator<Item = Written<E::Action>> + Clone> Probe<'_, E, Actions> {
    /// For a script that failed: where it was lost, and how to finish from before that.
    fn rescue(&self, done: usize) -> Option<Remark> {
        let Turn { open, lost } = self.turning_point(done, None);
        let goal = E::goal(self.adviser.options);
        let way = || self.way_on(open?, LONGEST_WAY);
        let finishing = |(way, value)| format!("finishes with {}: {way}", E::MANUAL.phrase(value));
        match (lost, open) {
            (Some(lost), _) if open.is_some_and(|open| open + 1 == lost) => {
                let help = way().map(|way| format!("from just before it, this {}", finishing(way)));
                Some(
                    Remark::new(format!(
                        "this is the first point after which no script can {goal}"
                    ))
                    .at(self.span(lost))
                    .help(help),
                )
            }
            (Some(lost), _) => Some(
                Remark::new(format!("after this, if not sooner, no script can {goal}"))
                    .at(self.span(lost)),
            ),
            (None, Some(open)) if open == done => Some(
                Remark::new(format!("the script can still {goal}"))
                    .help(way().map(|way| format!("adding this {}", finishing(way)))),
            ),
            (None, _) => None,
        }
    }

    /// For a script that passed: where it fell behind the best.
    fn nudge(&self, done: usize, best: u128) -> Option<Remark> {
        let Turn { open, lost } = self.turning_point(done, Some(best));
        let phrase = E::MANUAL.phrase(best);
        let (text, span) = match lost {
            Some(lost) => (format!("after this, no script can end with {phrase}"), self.span(lost)),
            None => (format!("the script could go on to {phrase}"), None),
        };
        let open = open.filter(|&open| open + 1 == lost.unwrap_or(done + 1));
        let way = open
            .and_then(|open| self.way_on(open, LONGEST_NUDGE))
            .filter(|(way, value)| !way.is_empty() && !E::beats(best, *value));
        let help = way.map(|(way, _)| {
            format!(
                "a better way {} begins: {way}",
                if lost.is_some() { "from just before it" } else { "on" }
            )
        });
        (lost.is_some() || help.is_some()).then(|| Remark::new(text).at(span).help(help))
    }

    /// Bisects the script. A run that has lost its target never regains it.
    fn turning_point(&self, done: usize, target: Option<u128>) -> Turn {
        let mut turn = Turn { open: self.adviser.best.value.map(|_| 0), lost: None };
        let (mut low, mut high) = (0, done + 1);
        // Most scripts that fail are lost by their last action.
        let mut first_tries = [done, done.saturating_sub(1)].into_iter();
        while low + 1 < high && self.began.elapsed() < self.adviser.time {
            let count = first_tries.next().unwrap_or(low.midpoint(high));
            match self.prospect(count, target) {
                Prospect::Lost => (high, turn.lost) = (count, Some(count)),
                Prospect::Open => (low, turn.open) = (count, Some(count)),
                Prospect::Unknown => low = count,
            }
        }
        turn
    }

    /// `target` is a value to match, or `None` to meet the goal at all.
    fn prospect(&self, count: usize, target: Option<u128>) -> Prospect {
        let judge = |value: Option<u128>, bound: Option<u128>| match target {
            _ if value
                .is_some_and(|value| target.is_none_or(|target| !E::beats(target, value))) =>
            {
                Prospect::Open
            }
            Some(target) if bound.is_some_and(|bound| E::beats(target, bound)) => Prospect::Lost,
            _ => Prospect::Unknown,
        };
        let is_settled = AtomicBool::new(false);
        let watch = |Progress { value, bound }| {
            is_settled.store(judge(value, bound) != Prospect::Unknown, Ordering::Relaxed)
        };
        let solution = self
            .solver(4)
            .stop_on(&is_settled)
            .on_progress(&watch)
            .solve(&self.run_after(count), self.adviser.options);
        if solution.status == Status::Unsolvable {
            Prospect::Lost
        } else {
            judge(solution.value, solution.bound)
        }
    }

    /// The start of the best way on after `count` actions, and its value.
    fn way_on(&self, count: usize, most: usize) -> Option<(String, u128)> {
        let solved;
        let solution = if count == 0 {
            self.adviser.best
        } else {
            solved = self.solver(1).solve(&self.run_after(count), self.adviser.options);
            &solved
        };
        let actions = solution.actions.as_deref()?;
        let more = if actions.len() > most { " ..." } else { "" };
        Some((format!("{}{more}", E::spell(&actions[..actions.len().min(most)])), solution.value?))
    }

    /// A solver with one of so many `parts` of the time that is left.
    fn solver(&self, parts: u32) -> Solver<'_> {
        self.adviser
            .solver
            .clone()
            .time_limit(self.adviser.time.saturating_sub(self.began.elapsed()) / parts)
    }

    fn run_after(&self, count: usize) -> Run<'_, E> {
        let mut run = Run::new(self.adviser.field);
        self.actions.clone().take(count).for_each(|written| _ = run.step(written.action));
        run
    }

    /// The place of the action with this number, from 1.
    fn span(&self, number: usize) -> Option<std::ops::Range<usize>> {
        self.actions.clone().nth(number - 1).map(|written| written.span)
    }
}
