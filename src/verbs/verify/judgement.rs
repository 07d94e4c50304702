//! Turns a diagnosis into findings, each with a small case that the program has really been run on.

use std::sync::Arc;

use rayon::prelude::*;

use super::diagnose::{Diagnosis, VariantSet, latitude, open_kinds, variants_of, without};
use super::finding::{Finding, FindingKind};
use super::session::{Observation, Session, kinds_of};
use crate::base::source::{Diagnostic, OptionHint};
use crate::engine::examine::Latitude;
use crate::engine::front_end::Verifiable;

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
    /// The kinds of case, as bits, that do not count against it.
    pub(super) excused: u64,
    pub(super) notes: Vec<Diagnostic>,
}

type Seen<E> = Arc<Observation<E>>;

struct Judge<'a, E: Verifiable> {
    session: &'a Session<'a, E>,
    diagnosis: Diagnosis,
    /// The kinds of case, as bits, on which any answer is allowed.
    open: u64,
    /// The count of runs at which shrinking must stop.
    last_run: usize,
}

pub(super) fn judge<E: Verifiable>(session: &Session<E>) -> Result<Judgement, Diagnostic> {
    let last_run = session.runs() + RUNS_FOR_SHRINKING;
    confirm_silences(session)?;
    let mut round = 0;
    loop {
        round += 1;
        let all = session.observations();
        let open = open_kinds(&all);
        let mut judge = Judge { session, diagnosis: Diagnosis::new(&all), open, last_run };
        while let Some(index) = judge.mistaken(&all)? {
            judge.diagnosis.variants = without(&judge.diagnosis.variants, index);
        }
        let (findings, are_borne_out) = judge.named(&all)?;
        if are_borne_out || round == MOST_ROUNDS {
            return judge.finish(&all, findings);
        }
    }
}

/// A busy machine can cost a right program a run, so a few lone failures get a second try.
fn confirm_silences<E: Verifiable>(session: &Session<E>) -> Result<(), Diagnostic> {
    let silent: Vec<Seen<E>> =
        session.observations().into_iter().filter(|seen| seen.got.is_err()).collect();
    let most = if silent.iter().any(|seen| seen.is_timeout()) { 1 } else { 4 };
    if silent.len() <= most {
        silent.par_iter().try_for_each(|seen| session.observe_again(&seen.case).map(drop))?;
    }
    Ok(())
}

impl<E: Verifiable> Judge<'_, E> {
    fn choices(&self) -> VariantSet {
        self.diagnosis
            .variants
            .iter()
            .copied()
            .filter(|&index| E::VARIANTS[index].is_choice)
            .collect()
    }

    /// The kinds of case, as bits, on which the program's answer shows no rule.
    fn barred(&self) -> u64 {
        self.diagnosis.excluded() | self.open
    }

    /// A finding for each variant, and whether the program did as predicted on all their cases.
    fn named(&self, all: &[Seen<E>]) -> Result<(Vec<Finding>, bool), Diagnostic> {
        let set = &self.diagnosis.variants;
        let mut findings = Vec::new();
        let mut are_borne_out = true;
        for &index in set {
            let variant = &E::VARIANTS[index];
            let Some((seen, is_borne_out)) = self.example(all, index)? else { continue };
            are_borne_out &= is_borne_out;
            let fair = without(&self.choices(), index);
            let kind = if variant.is_choice { FindingKind::Choice } else { FindingKind::Fault };
            findings.push(Finding::new(
                kind,
                Some(variant.name),
                variant.summary.to_owned(),
                &seen,
                &fair,
            ));
        }
        Ok((findings, are_borne_out))
    }

    /// A small case that shows a variant, and whether the program did as predicted on the smallest.
    fn example(
        &self,
        all: &[Seen<E>],
        index: usize,
    ) -> Result<Option<(Seen<E>, bool)>, Diagnostic> {
        let set = &self.diagnosis.variants;
        let others = without(set, index);
        let shows_it = |seen: &&Seen<E>| {
            let with = seen.unexplained(set);
            seen.kinds & self.diagnosis.excluded() == 0
                && seen.unexplained(&others).iter().any(|part| !with.contains(part))
        };
        // The best case has no open question, and shows no other fault.
        let is_muddled = |seen: &&Seen<E>| {
            let has_others = !E::differences(&seen.expected(&others), &seen.right).is_empty()
                || !seen.unexplained(set).is_empty();
            (seen.kinds & self.open != 0, has_others)
        };
        let Some(start) = all.iter().filter(shows_it).min_by_key(is_muddled) else {
            return Ok(None);
        };
        let smallest = self.session.observe(&self.shrink_by_model(start, index))?;
        Ok(Some(if shows_it(&&smallest) { (smallest, true) } else { (Arc::clone(start), false) }))
    }

    /// A wrong rule that only seems to be there, because a fault with no name has the same effect on
    /// its cases.
    fn mistaken(&self, all: &[Seen<E>]) -> Result<Option<usize>, Diagnostic> {
        let (set, barred) = (&self.diagnosis.variants, self.barred());
        let is_unnamed = |seen: &Seen<E>| {
            seen.kinds & barred == 0 && seen.got.is_ok() && !seen.unexplained(set).is_empty()
        };
        if !all.iter().any(is_unnamed) {
            return Ok(None);
        }
        for &index in set.iter().filter(|&&index| !E::VARIANTS[index].is_choice) {
            if let Some((example, _)) = self.example(all, index)?
                && self.fails_a_control(&example, index)?
            {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Whether the program goes just as wrong on a smaller case that the variant does not touch.
    fn fails_a_control(&self, example: &Observation<E>, index: usize) -> Result<bool, Diagnostic> {
        let Ok(wrong) = &example.got else { return Ok(false) };
        let (set, barred) = (&self.diagnosis.variants, self.barred());
        let variants = variants_of::<E>(set);
        let but_for_it = example.expected(&without(set, index));
        let are_same = |one: &E::Answer, other: &E::Answer| E::differences(one, other).is_empty();
        let controls = E::smaller_cases(&example.case).into_iter().filter(|case| {
            kinds_of::<E>(case) & barred == 0 && are_same(&E::predict(case, &variants), &but_for_it)
        });
        // Those that differ least from the example come last.
        for case in controls.rev().take(MOST_CONTROLS) {
            if self.session.runs() >= self.last_run {
                break;
            }
            let seen = self.session.observe(&case)?;
            if seen.got.as_ref().is_ok_and(|got| are_same(got, wrong)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Shrinks a case for as long as the model says that it still shows one variant, and no more of the others.
    fn shrink_by_model(&self, start: &Observation<E>, index: usize) -> E::Case {
        let set = &self.diagnosis.variants;
        let [all, others, none] = [&set[..], &without(set, index), &[]].map(variants_of::<E>);
        let differ = |case: &E::Case, one, other| {
            E::differences(&E::predict(case, one), &E::predict(case, other))
        };
        let was_muddled = !differ(&start.case, &others, &none).is_empty();
        let barred = self.diagnosis.excluded() | (self.open & !start.kinds);
        let shows_it = |case: &E::Case| {
            !differ(case, &all, &others).is_empty()
                && (was_muddled || differ(case, &others, &none).is_empty())
                && kinds_of::<E>(case) & barred == 0
        };
        let mut case = start.case.clone();
        while let Some(smaller) = E::smaller_cases(&case).into_iter().find(shows_it) {
            case = smaller;
        }
        case
    }

    /// Shrinks a case by running the program, on cases with all the `needed` kinds and no `barred` one.
    fn shrink(
        &self,
        start: &Seen<E>,
        needed: u64,
        barred: u64,
        is_alike: &(dyn Fn(&Observation<E>) -> bool + Sync),
    ) -> Result<Seen<E>, Diagnostic> {
        // Each try at a hang may cost a timeout, and the aimed cases are small already.
        let allowance = if start.is_timeout() { 0 } else { RUNS_FOR_ONE_FINDING };
        let last_run = self.last_run.min(self.session.runs() + allowance);
        let mut smallest = Arc::clone(start);
        'smaller: loop {
            let mut cases = E::smaller_cases(&smallest.case);
            cases.retain(|case| kinds_of::<E>(case) & (needed | barred) == needed);
            cases.dedup();
            for batch in cases.chunks(BATCH).take_while(|_| self.session.runs() + BATCH <= last_run)
            {
                let seen = batch
                    .par_iter()
                    .map(|case| self.session.observe(case))
                    .collect::<Result<Vec<_>, _>>()?;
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

    fn finish(&self, all: &[Seen<E>], findings: Vec<Finding>) -> Result<Judgement, Diagnostic> {
        let mut judgement =
            Judgement { findings, choices: self.choices(), excused: 0, notes: Vec::new() };
        for position in 0..self.diagnosis.failing_kinds.len() {
            self.add_failing_kind(all, position, &mut judgement)?;
        }
        self.add_unnamed(all, &mut judgement)?;
        Ok(judgement)
    }

    fn add_failing_kind(
        &self,
        all: &[Seen<E>],
        position: usize,
        judgement: &mut Judgement,
    ) -> Result<(), Diagnostic> {
        let (set, kinds) = (&self.diagnosis.variants, &self.diagnosis.failing_kinds);
        let kind = kinds[position];
        let description = E::KINDS[kind].description;
        let earlier: u64 = kinds[..position].iter().map(|kind| 1 << kind).sum();
        let of_kind: Vec<&Seen<E>> =
            all.iter().filter(|seen| seen.is_of(kind) && seen.kinds & earlier == 0).collect();
        let failing: Vec<&Seen<E>> =
            of_kind.iter().copied().filter(|seen| !seen.unexplained(set).is_empty()).collect();
        let others = self.barred() & !(1 << kind);
        let Some(start) =
            failing.iter().copied().min_by_key(|seen| (seen.kinds & others != 0, seen.got.is_ok()))
        else {
            return Ok(());
        };
        let only_refuses = failing.iter().all(|seen| seen.got.is_err() && !seen.is_timeout());
        let choice = match latitude(all, kind) {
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
                judgement.excused |= 1 << kind;
                return Ok(());
            }
            _ => None,
        };
        let is_alike = |seen: &Observation<E>| {
            seen.got.is_ok() == start.got.is_ok()
                && !seen.is_timeout()
                && !seen.unexplained(set).is_empty()
        };
        let seen = if choice.is_some() {
            Arc::clone(start)
        } else {
            self.shrink(start, 1 << kind, others & !start.kinds, &is_alike)?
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
        judgement.excused |= u64::from(choice.is_some()) << kind;
        judgement.findings.push(Finding::new(
            kind_of_finding,
            choice,
            summary,
            &seen,
            &judgement.choices,
        ));
        Ok(())
    }

    /// One finding for each part of the answer that is wrong by itself, one for crashes, and one for hangs.
    fn add_unnamed(&self, all: &[Seen<E>], judgement: &mut Judgement) -> Result<(), Diagnostic> {
        let set = &self.diagnosis.variants;
        let parts = |seen: &Observation<E>| {
            if seen.is_timeout() { vec!["any end"] } else { seen.unexplained(set) }
        };
        let barred = self.barred();
        let mut reported: Vec<&str> = Vec::new();
        for start in all.iter().filter(|seen| {
            seen.kinds & self.diagnosis.excluded() == 0
                && (seen.kinds & self.open == 0 || seen.is_timeout())
        }) {
            let is_new = |seen: &Observation<E>| {
                let (own, kind) = (parts(seen), FindingKind::of(seen));
                kind == FindingKind::of(start)
                    && !own.is_empty()
                    && own.iter().all(|part| !reported.contains(part))
            };
            if !is_new(start) {
                continue;
            }
            let seen = self.shrink(start, 0, barred, &is_new)?;
            let kind = FindingKind::of(&seen);
            let summary = match kind {
                FindingKind::Timeout => "it hangs".to_owned(),
                FindingKind::Crash => "it crashes, or gives no verdict".to_owned(),
                _ => format!(
                    "its {} is wrong, by no rule that Clearway knows",
                    parts(&seen).join(" and ")
                ),
            };
            judgement.findings.push(Finding::new(kind, None, summary, &seen, &judgement.choices));
            reported.extend(parts(&seen).into_iter().chain(parts(start)));
        }
        Ok(())
    }
}
