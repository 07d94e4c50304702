//! Works out which variants of the rules, and which kinds of case, account for a program's answers.

use std::sync::Arc;

use rayon::prelude::*;

use super::session::Observation;
use crate::engine::examine::{Latitude, Variants};
use crate::engine::front_end::Verifiable;

/// The most variants that are tried together, and how many sets of each size are built on.
const MOST_VARIANTS: usize = 7;
const BEAM: usize = 5;

/// Indices into the exercise's variants, in order.
pub(super) type VariantSet = Vec<usize>;

pub(super) struct Diagnosis {
    /// No answer of the program contradicts these.
    pub(super) variants: VariantSet,
    /// The kinds of case on which it fails as a whole. They are left out of all other judging.
    pub(super) failing_kinds: Vec<usize>,
}

pub(super) fn variants_of<E: Verifiable>(set: &[usize]) -> Variants {
    Variants::new(set.iter().map(|&index| &E::VARIANTS[index]))
}

pub(super) fn without(set: &[usize], left_out: usize) -> VariantSet {
    set.iter().copied().filter(|&index| index != left_out).collect()
}

impl<E: Verifiable> Observation<E> {
    /// What a program with these variants would answer.
    pub(super) fn expected(&self, set: &[usize]) -> E::Answer {
        if set.is_empty() {
            self.right.clone()
        } else {
            E::predict(&self.case, &variants_of::<E>(set))
        }
    }

    /// The parts of its answer that these variants do not account for.
    pub(super) fn unexplained(&self, set: &[usize]) -> Vec<&'static str> {
        self.got.as_ref().map_or(vec!["any answer"], |got| E::differences(got, &self.expected(set)))
    }

    pub(super) fn is_of(&self, kind: usize) -> bool {
        self.kinds >> kind & 1 == 1
    }
}

impl Diagnosis {
    /// The kinds of case that are not judged, as bits.
    pub(super) fn excluded(&self) -> u64 {
        self.failing_kinds.iter().map(|kind| 1 << kind).sum()
    }

    pub(super) fn new<E: Verifiable>(all: &[Arc<Observation<E>>]) -> Self {
        let mut diagnosis = Self { variants: Vec::new(), failing_kinds: Vec::new() };
        let open = open_kinds(all);
        loop {
            let judged: Vec<&Observation<E>> = all
                .iter()
                .map(Arc::as_ref)
                .filter(|seen| seen.kinds & diagnosis.excluded() == 0)
                .collect();
            let answered: Vec<&Observation<E>> =
                judged.iter().copied().filter(|seen| seen.got.is_ok()).collect();
            let likeliest = search(&answered, open);
            match failing_kind(all, &judged, &likeliest, open) {
                Some(kind) => diagnosis.failing_kinds.push(kind),
                None => {
                    diagnosis.variants = uncontradicted(likeliest, &answered, open);
                    return diagnosis;
                }
            }
        }
    }
}

/// The kinds of case, as bits, on which any answer is allowed.
pub(super) fn open_kinds<E: Verifiable>(all: &[Arc<Observation<E>>]) -> u64 {
    let is_open = |&kind: &usize| matches!(latitude(all, kind), Latitude::Any(_));
    (0..E::KINDS.len()).filter(is_open).map(|kind| 1 << kind).sum()
}

/// What this program may do on a kind of case.
pub(super) fn latitude<E: Verifiable>(all: &[Arc<Observation<E>>], kind: usize) -> Latitude {
    let mut answers = all.iter().filter_map(|seen| seen.got.as_ref().ok()).peekable();
    let is_excused =
        answers.peek().is_some() && answers.all(|answer| E::excuses(answer, &E::KINDS[kind]));
    if is_excused { Latitude::Any("shorter-exercise") } else { E::KINDS[kind].latitude }
}

/// The set of variants that leaves the least unexplained, and of those the smallest.
fn search<E: Verifiable>(answered: &[&Observation<E>], open: u64) -> VariantSet {
    // A case on an open question must not outweigh one on which the statement is clear.
    let cost = |set: &VariantSet| {
        let variants = variants_of::<E>(set);
        let of_one = |seen: &&Observation<E>| {
            let parts = seen
                .got
                .as_ref()
                .map_or(0, |got| E::differences(got, &E::predict(&seen.case, &variants)).len());
            parts * if seen.kinds & open == 0 { 8 } else { 1 }
        };
        answered.iter().map(of_one).sum::<usize>()
    };
    let faults_in =
        |set: &VariantSet| set.iter().filter(|&&index| !E::VARIANTS[index].is_choice).count();
    let mut best = (cost(&Vec::new()), Vec::new());
    let mut beam = vec![Vec::new()];
    let mut sizes_without_gain = 0;
    while best.0 > 0 && beam[0].len() < MOST_VARIANTS && sizes_without_gain < 2 {
        let mut sets = Vec::new();
        for set in &beam {
            let is_free = |&new: &usize| {
                set.iter().all(|&old: &usize| E::VARIANTS[old].setting != E::VARIANTS[new].setting)
            };
            for new in (0..E::VARIANTS.len()).filter(is_free) {
                let mut larger = [&set[..], &[new]].concat();
                larger.sort_unstable();
                sets.push(larger);
            }
        }
        sets.sort_unstable();
        sets.dedup();
        let mut ranked: Vec<_> =
            sets.into_par_iter().map(|set| (cost(&set), faults_in(&set), set)).collect();
        ranked.sort_unstable();
        let Some((least, _, set)) = ranked.first() else { break };
        if *least < best.0 {
            (best, sizes_without_gain) = ((*least, set.clone()), 0);
        } else {
            sizes_without_gain += 1;
        }
        beam = ranked.into_iter().take(BEAM).map(|(_, _, set)| set).collect();
    }
    best.1
}

/// Drops each variant that an answer speaks against, or that none speaks for.
fn uncontradicted<E: Verifiable>(
    mut set: VariantSet,
    answered: &[&Observation<E>],
    open: u64,
) -> VariantSet {
    let holds = |set: &VariantSet, index: usize| {
        let (others, is_choice) = (without(set, index), E::VARIANTS[index].is_choice);
        let mut has_support = false;
        for seen in answered {
            let (with, without) = (seen.unexplained(set), seen.unexplained(&others));
            let changed = E::differences(&seen.expected(set), &seen.expected(&others));
            let is_missed = with.iter().any(|part| changed.contains(part));
            // A fault that has no name may hide a choice on some cases, and that is no harm.
            let is_contradicted = is_missed && (!is_choice || without.len() < with.len());
            let is_open = seen.kinds & open != 0;
            if is_contradicted && (is_choice || !is_open) {
                return false;
            }
            has_support |=
                without.iter().any(|part| !with.contains(part)) && (is_choice || !is_open);
        }
        has_support
    };
    while let Some(position) = (0..set.len()).rfind(|&position| !holds(&set, set[position])) {
        set.remove(position);
    }
    set
}

/// A kind of case on which the program fails in a way that no variant accounts for.
fn failing_kind<E: Verifiable>(
    all: &[Arc<Observation<E>>],
    judged: &[&Observation<E>],
    set: &[usize],
    open: u64,
) -> Option<usize> {
    let fails: Vec<bool> = judged.iter().map(|seen| !seen.unexplained(set).is_empty()).collect();
    let count = |applies: &dyn Fn(&Observation<E>, bool) -> bool| {
        judged.iter().zip(&fails).filter(|(seen, fails)| applies(seen, **fails)).count()
    };
    let mut candidates = Vec::new();
    for kind in 0..E::KINDS.len() {
        let bit = 1 << kind;
        // Any other open question may be why a case fails.
        let counts = |seen: &Observation<E>| seen.kinds & open & !bit == 0;
        let within = count(&|seen, _| counts(seen) && seen.is_of(kind));
        let failing = count(&|seen, fails| counts(seen) && seen.is_of(kind) && fails);
        let silent = count(&|seen, _| counts(seen) && seen.is_of(kind) && seen.got.is_err());
        let outside = count(&|seen, _| counts(seen) && !seen.is_of(kind));
        let failing_outside = count(&|seen, fails| counts(seen) && !seen.is_of(kind) && fails);
        let silent_outside =
            count(&|seen, _| counts(seen) && !seen.is_of(kind) && seen.got.is_err());
        let share = |part: usize, whole: usize| part as f64 / whole.max(1) as f64;
        let stands_out = |inside: usize, others: usize| {
            share(inside, within) >= 0.25 && share(inside, within) >= 3.0 * share(others, outside)
        };
        let is_candidate = match latitude(all, kind) {
            Latitude::Any(_) => {
                // Beside a fault elsewhere, one or two failures are no sign of a choice.
                (failing > 0 && failing_outside == 0)
                    || (failing > 2 && stands_out(failing, failing_outside))
                    || stands_out(silent, silent_outside)
            }
            // Wrong answers alone are put down to a kind only if they are nowhere else.
            _ => {
                stands_out(silent, silent_outside)
                    || (failing > 2 && stands_out(failing, 8 * failing_outside) && within < outside)
            }
        };
        if is_candidate {
            // The kind that accounts for the most failures, with the fewest cases that do not fail.
            candidates.push((failing as f64 * share(failing, within), kind));
        }
    }
    let by_weight = candidates
        .into_iter()
        .max_by(|one, other| one.0.total_cmp(&other.0).then(other.1.cmp(&one.1)));
    // What is left fails only where several open questions meet.
    let among_open = || {
        judged
            .iter()
            .zip(&fails)
            .find(|(seen, fails)| **fails && (seen.kinds & open).count_ones() > 1)
            .filter(|_| count(&|seen, fails| fails && seen.kinds & open == 0) == 0)
    };
    by_weight
        .map(|(_, kind)| kind)
        .or_else(|| among_open().map(|(seen, _)| (seen.kinds & open).trailing_zeros() as usize))
}
