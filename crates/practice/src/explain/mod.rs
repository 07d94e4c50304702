//! Advice on a run: where it was lost, how it could have gone on, and how far it is from the best.
//!
//! Nothing is called impossible unless a solver has proven it so.

mod probe;

use std::time::Duration;

use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::engine::bounds::Explainable;
use clearway_core::engine::coach::{Feedback, Remark};
use clearway_core::engine::exercise::{Verdict, Written};
use clearway_core::engine::search::{Solution, Solver, Status};
use probe::{Probe, TurningPoint};

/// The most sequences of one file that get advice.
pub(crate) const MOST_SEQUENCES: usize = 10;

/// The most actions of a way to finish that are spelt out.
const LONGEST_WAY: usize = 120;
/// A script that passes gets only the start of a better way, so that the best is not given away.
const LONGEST_BETTER_START: usize = 3;

/// How much of the answer advice gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Advice {
    /// What went wrong, and where.
    Nudge,
    /// And one action.
    Next,
    /// And a way to finish.
    Full,
}

pub struct Adviser<'a, E: Explainable> {
    pub field: &'a E::Field,
    pub options: &'a E::Options,
    /// The field, solved from its start.
    pub best: &'a Solution<E>,
    pub solver: Solver<'a>,
    /// For all the solving that one script needs.
    pub time: Duration,
    pub level: Advice,
}

impl<E: Explainable> Adviser<'_, E> {
    /// Feedback with advice for each of the script's first few sequences.
    pub fn advise(&self, script: &E::Script) -> Vec<Feedback<E>> {
        let sequences = || E::sequences(script).take(MOST_SEQUENCES);
        let time = self.time / sequences().count().max(1) as u32;
        sequences().map(|sequence| self.advise_on(sequence.actions, time)).collect()
    }

    /// The advice as notes that point into the script.
    pub fn notes(&self, script: &E::Script, source: &Source) -> Vec<Diagnostic> {
        let feedbacks = self.advise(script);
        let mut notes = Vec::new();
        for (number, feedback) in (1..).zip(&feedbacks) {
            let prefix =
                if feedbacks.len() > 1 { format!("sequence {number}: ") } else { String::new() };
            for Remark { text, span, help, .. } in feedback.all_remarks() {
                let mut note = Diagnostic::note(format!("{prefix}{text}"));
                if let Some(help) = help {
                    note = note.with_help(help);
                }
                notes.push(match span {
                    Some(span) => note.at(source, span.clone()),
                    None => note,
                });
            }
        }
        if E::sequences(script).nth(MOST_SEQUENCES).is_some() {
            notes.push(Diagnostic::note(format!(
                "only the first {MOST_SEQUENCES} sequences are explained"
            )));
        }
        notes
    }

    fn advise_on(
        &self,
        actions: impl Iterator<Item = Written<E::Action>> + Clone,
        time: Duration,
    ) -> Feedback<E> {
        let probe =
            Probe::new(self.field, self.options, self.best, &self.solver, actions.clone(), time);
        let mut feedback = E::feedback(self.field, self.options, actions);
        let value = u128::from(feedback.verdict.value());
        let Solution { status, value: best, bound, .. } = *self.best;
        let found = if status == Status::Optimal { "" } else { " found" };
        let the_best = |best| format!("the best script{found} has {}", E::MANUAL.phrase(best));
        let remarks = &mut feedback.remarks;

        if status == Status::Unsolvable {
            let reason = self.best.remark.as_deref().unwrap_or("every way has been tried");
            remarks.push(Remark::new(format!("no script can {}: {reason}", E::goal(self.options))));
        } else if !E::meets_goal(self.field, self.options, &feedback.verdict) {
            match self.where_it_was_lost(&probe, feedback.done) {
                // The action that ended the run is already pointed at.
                Some(lost) if lost.span.is_some() && lost.span == feedback.ending.span => {
                    feedback.ending.help = lost.help
                }
                lost => remarks.extend(lost),
            }
            remarks.extend(best.map(|best| Remark::new(the_best(best))));
        } else if Some(value) == bound {
            remarks.push(Remark::new("no script does better"));
        } else if let Some(best) = best.filter(|&best| E::beats(best, value)) {
            let gap = best.abs_diff(value);
            remarks.push(Remark::new(format!("{}, which is {gap} better", the_best(best))));
            remarks.extend(self.where_it_fell_behind(&probe, feedback.done, best));
        } else {
            remarks.push(Remark::new(
                "the solver has found nothing better in the time, but has no proof",
            ));
        }
        feedback
    }

    /// For a script that failed after `done` actions, with a way to finish from before that point.
    fn where_it_was_lost(
        &self,
        probe: &Probe<E, impl Iterator<Item = Written<E::Action>> + Clone>,
        done: usize,
    ) -> Option<Remark> {
        let goal = E::goal(self.options);
        let finish = |open: usize, lead: &str| match self.level {
            Advice::Nudge => None,
            Advice::Next => Some(format!(
                "{} a good next action is `{}`",
                if open < done { "in its place," } else { "from here," },
                probe.way_on(open)?.actions.first()?
            )),
            Advice::Full => {
                let way = probe.way_on(open)?;
                let actions = spell_start::<E>(&way.actions, LONGEST_WAY);
                Some(format!(
                    "{lead} finishes: {actions}; the whole script then has {}",
                    E::MANUAL.phrase(way.value)
                ))
            }
        };
        match probe.turning_point(done, None) {
            TurningPoint { open: Some(open), lost: Some(lost) } if open + 1 == lost => {
                let text = format!("this is the first point after which no script can {goal}");
                Some(
                    Remark::turning_point(text)
                        .at(probe.span(lost))
                        .help(finish(open, "from just before it, this")),
                )
            }
            TurningPoint { lost: Some(lost), .. } => {
                let text = format!("after this, if not sooner, no script can {goal}");
                Some(Remark::turning_point(text).at(probe.span(lost)))
            }
            TurningPoint { open: Some(open), .. } if open == done => Some(
                Remark::new(format!("the script can still {goal}"))
                    .help(finish(open, "adding this")),
            ),
            TurningPoint { .. } => None,
        }
    }

    /// For a script that passed, but not with the `best` value.
    fn where_it_fell_behind(
        &self,
        probe: &Probe<E, impl Iterator<Item = Written<E::Action>> + Clone>,
        done: usize,
        best: u128,
    ) -> Option<Remark> {
        let phrase = E::MANUAL.phrase(best);
        let better_start = |open: usize, from: &str| {
            let most = match self.level {
                Advice::Nudge => return None,
                Advice::Next => 1,
                Advice::Full => LONGEST_BETTER_START,
            };
            let way = probe.way_on(open)?;
            if way.actions.is_empty() || E::beats(best, way.value) {
                return None;
            }
            Some(format!("a better way {from} begins: {}", spell_start::<E>(&way.actions, most)))
        };
        match probe.turning_point(done, Some(best)) {
            TurningPoint { open, lost: Some(lost) } => {
                let remark =
                    Remark::turning_point(format!("after this, no script can end with {phrase}"))
                        .at(probe.span(lost));
                let help = if open == Some(lost - 1) {
                    better_start(lost - 1, "from just before it")
                } else {
                    None
                };
                Some(remark.help(help))
            }
            TurningPoint { open: Some(open), .. }
                if open == done && probe.way_on(open).is_some_and(|way| way.actions.is_empty()) =>
            {
                let text = format!("without this and what follows it, the script has {phrase}");
                Some(Remark::new(text).at(probe.span(done + 1)))
            }
            TurningPoint { open: Some(open), .. } if open == done => Some(
                Remark::new(format!("the script could go on to {phrase}"))
                    .help(better_start(open, "on")),
            ),
            TurningPoint { .. } => None,
        }
    }
}

fn spell_start<E: Explainable>(actions: &[E::Action], most: usize) -> String {
    if actions.len() > most {
        E::MANUAL.spell(&actions[..most]) + " ..."
    } else {
        E::MANUAL.spell(actions)
    }
}
