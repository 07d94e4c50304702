//! Turns a diagnosis into findings, each with a small case that the program has really been run on.

use std::sync::Arc;

use super::diagnose::{Diagnosis, latitude};
use super::exam::{Case, Exam};
use super::finding::{Finding, FindingKind};
use super::observation::{Observation, Seen};
use super::session::Session;
use super::set::{KindSet, VariantSet};
use crate::base::parallel;
use crate::base::source::{Diagnostic, OptionHint};
use crate::engine::examine::Latitude;

/// The most runs for all the shrinking, and for that of one finding.
const RUNS_FOR_SHRINKING: usize = 120;
const RUNS_FOR_ONE_FINDING: usize = 40;
/// The smaller cases that are run at once. It is fixed, so that the result does not depend on the cores.
const BATCH: usize = 2;
/// The most cases beside a named fault's own that are run to see if the name is mistaken.
const MOST_CONTROLS: usize = 3;
/// The most times that a small case may upset the diagnosis.
const MOST_ROUNDS: usize = 3;

pub(super) struct Judgement {
    pub(super) findings: Vec<Finding>,
    /// The program's readings of open questions, under which the rest is judged.
    pub(super) choices: VariantSet,
    /// The kinds of case that do not count against it.
    pub(super) excused: KindSet,
    pub(super) notes: Vec<Diagnostic>,
}

struct Judge<'a> {
    exam: &'a Exam,
    session: &'a Session<'a>,
    diagnosis: Diagnosis,
    /// The count of runs at which shrinking must stop.
    last_run: usize,
}

pub(super) fn judge(session: &Session) -> Result<Judgement, Diagnostic> {
    let last_run = session.runs() + RUNS_FOR_SHRINKING;
    confirm_silences(session)?;
    let mut round = 0;
    loop {
        round += 1;
        let all = session.observations();
        let mut judge = Judge {
            exam: session.exam,
            session,
            diagnosis: Diagnosis::new(session.exam, &all),
            last_run,
        };
        while let Some(index) = judge.mistaken(&all)? {
            judge.diagnosis.variants = judge.diagnosis.variants.without(index);
        }
        let (findings, are_borne_out) = judge.named(&all)?;
        if are_borne_out || round == MOST_ROUNDS {
            return judge.finish(&all, findings);
        }
    }
}

/// A busy machine can cost a right program a run, so a few lone failures get a second try.
fn confirm_silences(session: &Session) -> Result<(), Diagnostic> {
    let silent: Vec<Seen> =
        session.observations().into_iter().filter(|seen| seen.got.is_err()).collect();
    let most = if silent.iter().any(|seen| seen.is_timeout()) { 1 } else { 4 };
    if silent.len() <= most {
        parallel::try_map(&silent, |seen| session.observe_again(&seen.case))?;
    }
    Ok(())
}

impl Judge<'_> {
    fn choices(&self) -> VariantSet {
        self.exam.choices(self.diagnosis.variants)
    }

    /// The kinds of case on which the program's answer shows no rule.
    fn barred(&self) -> KindSet {
        self.diagnosis.excluded().plus(self.diagnosis.open)
    }

    /// A finding for each variant, and whether the program did as predicted on all their cases.
    fn named(&self, all: &[Seen]) -> Result<(Vec<Finding>, bool), Diagnostic> {
        let set = self.diagnosis.variants;
        let mut findings = Vec::new();
        let mut are_borne_out = true;
        for index in set.iter() {
            let variant = &self.exam.variants[index];
            let Some((seen, is_borne_out)) = self.example(all, index)? else { continue };
            are_borne_out &= is_borne_out;
            let fair = self.choices().without(index);
            let kind = if variant.is_choice { FindingKind::Choice } else { FindingKind::Fault };
            findings.push(Finding::new(
                self.exam,
                kind,
                Some(variant.name),
                variant.summary.to_owned(),
                &seen,
                fair,
            ));
        }
        Ok((findings, are_borne_out))
    }

    /// A small case that shows a variant, and whether the program did as predicted on the smallest.
    fn example(&self, all: &[Seen], index: usize) -> Result<Option<(Seen, bool)>, Diagnostic> {
        let set = self.diagnosis.variants;
        let others = set.without(index);
        let shows_it = |seen: &&Seen| {
            let with = seen.unexplained(self.exam, set);
            !seen.kinds.overlaps(self.diagnosis.excluded())
                && seen.unexplained(self.exam, others).iter().any(|part| !with.contains(part))
        };
        // The best case has no open question, and shows no other fault.
        let is_muddled = |seen: &&Seen| {
            let has_others = !self.exam.differences(&seen.expected(others), &seen.right).is_empty()
                || !seen.unexplained(self.exam, set).is_empty();
            (seen.kinds.overlaps(self.diagnosis.open), has_others)
        };
        let Some(start) = all.iter().filter(shows_it).min_by_key(is_muddled) else {
            return Ok(None);
        };
        let smallest = self.session.observe(&self.shrink_by_model(start, index))?;
        Ok(Some(if shows_it(&&smallest) { (smallest, true) } else { (Arc::clone(start), false) }))
    }

    /// A wrong rule that only seems to be there, because a fault with no name has the same effect on
    /// its cases.
    fn mistaken(&self, all: &[Seen]) -> Result<Option<usize>, Diagnostic> {
        let (set, barred) = (self.diagnosis.variants, self.barred());
        let is_unnamed = |seen: &Seen| {
            !seen.kinds.overlaps(barred)
                && seen.got.is_ok()
                && !seen.unexplained(self.exam, set).is_empty()
        };
        if !all.iter().any(is_unnamed) {
            return Ok(None);
        }
        for index in set.minus(self.choices()).iter() {
            if let Some((example, _)) = self.example(all, index)?
                && self.fails_a_control(&example, index)?
            {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Whether the program goes just as wrong on a smaller case that the variant does not touch.
    fn fails_a_control(&self, example: &Observation, index: usize) -> Result<bool, Diagnostic> {
        let Ok(wrong) = &example.got else { return Ok(false) };
        let (set, barred) = (self.diagnosis.variants, self.barred());
        let but_for_it = example.expected(set.without(index));
        let controls = example.case.smaller().into_iter().filter(|case| {
            !case.kinds().overlaps(barred) && self.exam.agree(&case.predict(set), &but_for_it)
        });
        // Those that differ least from the example come last.
        for case in controls.rev().take(MOST_CONTROLS) {
            if self.session.runs() >= self.last_run {
                break;
            }
            let seen = self.session.observe(&case)?;
            if seen.got.as_ref().is_ok_and(|got| self.exam.agree(got, wrong)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Shrinks a case for as long as the model says that it still shows one variant, and no more of the others.
    fn shrink_by_model(&self, start: &Observation, index: usize) -> Case {
        let set = self.diagnosis.variants;
        let [all, others, none] = [set, set.without(index), VariantSet::EMPTY];
        let differ = |case: &Case, one, other| {
            self.exam.differences(&case.predict(one), &case.predict(other))
        };
        let was_muddled = !differ(&start.case, others, none).is_empty();
        let barred = self.diagnosis.excluded().plus(self.diagnosis.open.minus(start.kinds));
        let shows_it = |case: &Case| {
            !differ(case, all, others).is_empty()
                && (was_muddled || differ(case, others, none).is_empty())
                && !case.kinds().overlaps(barred)
        };
        let mut case = start.case.clone();
        while let Some(smaller) = case.smaller().into_iter().find(shows_it) {
            case = smaller;
        }
        case
    }

    /// Shrinks a case by running the program, on cases with all the `needed` kinds and no `barred` one.
    fn shrink(
        &self,
        start: &Seen,
        needed: KindSet,
        barred: KindSet,
        is_alike: &(dyn Fn(&Observation) -> bool + Sync),
    ) -> Result<Seen, Diagnostic> {
        // Each try at a hang may cost a timeout, and the aimed cases are small already.
        let allowance = if start.is_timeout() { 0 } else { RUNS_FOR_ONE_FINDING };
        let last_run = self.last_run.min(self.session.runs() + allowance);
        let mut smallest = Arc::clone(start);
        'smaller: loop {
            let mut cases = smallest.case.smaller();
            cases.retain(|case| case.kinds().within(needed.plus(barred)) == needed);
            cases.dedup_by_key(|case| case.files());
            for batch in cases.chunks(BATCH).take_while(|_| self.session.runs() + BATCH <= last_run)
            {
                let seen = parallel::try_map(batch, |case| self.session.observe(case))?;
                if let Some(alike) = seen.iter().find(|seen| is_alike(seen)) {
                    smallest = Arc::clone(alike);
                    continue 'smaller;
                }
                if seen.iter().any(|seen| seen.is_timeout()) {
                    break;
                }
            }
            return Ok(smallest);
        }
    }

    fn finish(&self, all: &[Seen], findings: Vec<Finding>) -> Result<Judgement, Diagnostic> {
        let mut judgement = Judgement {
            findings,
            choices: self.choices(),
            excused: KindSet::EMPTY,
            notes: Vec::new(),
        };
        for position in 0..self.diagnosis.failing_kinds.len() {
            self.add_failing_kind(all, position, &mut judgement)?;
        }
        self.add_unnamed(all, &mut judgement)?;
        Ok(judgement)
    }

    fn add_failing_kind(
        &self,
        all: &[Seen],
        position: usize,
        judgement: &mut Judgement,
    ) -> Result<(), Diagnostic> {
        let (set, kinds) = (self.diagnosis.variants, &self.diagnosis.failing_kinds);
        let kind = kinds[position];
        let description = self.exam.kinds[kind].description;
        let earlier: KindSet = kinds[..position].iter().copied().collect();
        let of_kind: Vec<&Seen> = all
            .iter()
            .filter(|seen| seen.kinds.contains(kind) && !seen.kinds.overlaps(earlier))
            .collect();
        let failing: Vec<&Seen> = of_kind
            .iter()
            .copied()
            .filter(|seen| !seen.unexplained(self.exam, set).is_empty())
            .collect();
        let others = self.barred().without(kind);
        let Some(start) = failing
            .iter()
            .copied()
            .min_by_key(|seen| (seen.kinds.overlaps(others), seen.got.is_ok()))
        else {
            return Ok(());
        };
        let only_refuses = failing.iter().all(|seen| seen.got.is_err() && !seen.is_timeout());
        let choice = match latitude(self.exam, all, kind) {
            Latitude::Any(name) if !start.is_timeout() => Some(name),
            Latitude::MayRefuse(name) if only_refuses => Some(name),
            Latitude::Wording(outcome)
                if of_kind.iter().all(|seen| seen.got.as_ref().is_err_and(|it| it.is_clean)) =>
            {
                let warning = Diagnostic::warning(format!(
                    "its words for {description} are not known, so those cases are not judged"
                ));
                judgement.notes.push(warning.with_option(
                    OptionHint::new("says", "gives them").with_value(format!("'{outcome}=WORDS'")),
                ));
                judgement.excused = judgement.excused.with(kind);
                return Ok(());
            }
            _ => None,
        };
        let is_alike = |seen: &Observation| {
            seen.got.is_ok() == start.got.is_ok()
                && !seen.is_timeout()
                && !seen.unexplained(self.exam, set).is_empty()
        };
        let seen = if choice.is_some() {
            Arc::clone(start)
        } else {
            self.shrink(start, KindSet::EMPTY.with(kind), others.minus(start.kinds), &is_alike)?
        };
        let (kind_of_finding, summary) = match (choice, FindingKind::of(&seen)) {
            (Some(_), FindingKind::Fault) => {
                (FindingKind::Choice, format!("it has another reading of {description}"))
            }
            (Some(_), _) => (FindingKind::Choice, format!("it refuses {description}")),
            (None, FindingKind::Timeout) => {
                (FindingKind::Timeout, format!("it hangs on {description}"))
            }
            (None, FindingKind::Crash) => {
                (FindingKind::Crash, format!("it crashes, or gives no verdict, on {description}"))
            }
            (None, _) => (FindingKind::Fault, format!("it goes wrong on {description}")),
        };
        if choice.is_some() {
            judgement.excused = judgement.excused.with(kind);
        }
        judgement.findings.push(Finding::new(
            self.exam,
            kind_of_finding,
            choice,
            summary,
            &seen,
            judgement.choices,
        ));
        Ok(())
    }

    /// One finding for each part of the answer that is wrong by itself, one for crashes, and one for hangs.
    fn add_unnamed(&self, all: &[Seen], judgement: &mut Judgement) -> Result<(), Diagnostic> {
        let set = self.diagnosis.variants;
        let parts = |seen: &Observation| {
            if seen.is_timeout() { vec!["any end"] } else { seen.unexplained(self.exam, set) }
        };
        let barred = self.barred();
        let mut reported: Vec<&str> = Vec::new();
        for start in all.iter().filter(|seen| {
            !seen.kinds.overlaps(self.diagnosis.excluded())
                && (!seen.kinds.overlaps(self.diagnosis.open) || seen.is_timeout())
        }) {
            let is_new = |seen: &Observation| {
                let (own, kind) = (parts(seen), FindingKind::of(seen));
                kind == FindingKind::of(start)
                    && !own.is_empty()
                    && own.iter().all(|part| !reported.contains(part))
            };
            if !is_new(start) {
                continue;
            }
            let seen = self.shrink(start, KindSet::EMPTY, barred, &is_new)?;
            let kind = FindingKind::of(&seen);
            let summary = match kind {
                FindingKind::Timeout => "it hangs".to_owned(),
                FindingKind::Crash => "it crashes, or gives no verdict".to_owned(),
                _ => format!(
                    "its {} is wrong, by no rule that Clearway knows",
                    parts(&seen).join(" and ")
                ),
            };
            judgement.findings.push(Finding::new(
                self.exam,
                kind,
                None,
                summary,
                &seen,
                judgement.choices,
            ));
            reported.extend(parts(&seen).into_iter().chain(parts(start)));
        }
        Ok(())
    }
}
