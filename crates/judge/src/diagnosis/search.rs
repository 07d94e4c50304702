//! Works out which variants of the rules, and which kinds of case, account for a program's answers.

use std::collections::HashSet;

use clearway_core::base::parallel;

use crate::exam::Exam;
use crate::exam::examine::Latitude;
use crate::exam::set::{KindSet, VariantSet};
use crate::session::observation::{Observation, Seen};

/// The choice of a program that does a part of the exercise, as some statements ask.
pub(super) const SHORTER_EXERCISE: &str = "shorter-exercise";
/// The most variants that are tried together. Beyond that, chance would explain the answers too.
const MOST_VARIANTS: usize = 7;
/// The sets of each size that the beam search builds on. Two faults that mask each other need more
/// than one, and every one more costs a pass over all the cases.
const BEAM: usize = 5;
/// The search goes on through this many sizes with no gain, since two variants may help only together.
const SIZES_WITHOUT_GAIN: usize = 2;
/// How many wrong parts on open questions weigh as one where the statement is clear. A question has
/// about this many aimed cases, and those alone must not outweigh a clear one.
const CLEAR_CASE_WEIGHT: usize = 8;
/// A kind of case stands out if at least this share of it fails, so that chance is no likely cause...
const LEAST_FAILING_SHARE: f64 = 0.25;
/// ...and it fails this many times as often as the other cases.
const LEAST_EXCESS: f64 = 3.0;
/// To blame a kind of case where the statement is clear is a charge, so there the excess must be this
/// many times greater still.
const EXCESS_FOR_A_CHARGE: usize = 8;
/// One or two failures may lie in any kind of case by chance.
const FEWEST_TELLING_FAILURES: usize = 3;

/// A fault with no name may spoil this share of a choice's cases, and no more.
const MOST_SPOILT: f64 = 0.25;

pub(super) struct Diagnosis {
    /// No answer of the program contradicts these.
    pub(super) variants: VariantSet,
    /// The kinds of case on which its answers are wrong as a whole, the clearest first.
    pub(super) failing_kinds: Vec<usize>,
    /// The kinds of case on which any answer is allowed.
    pub(super) open: KindSet,
}

impl Diagnosis {
    pub(super) fn new(exam: &Exam, all: &[Seen]) -> Self {
        let is_open = |&kind: &usize| matches!(latitude(exam, all, kind), Latitude::Any(_));
        let open = (0..exam.kinds.len()).filter(is_open).collect();
        let mut diagnosis = Self { variants: VariantSet::EMPTY, failing_kinds: Vec::new(), open };
        loop {
            let is_judged = |seen: &&Observation| {
                seen.got.is_ok() && !seen.kinds.overlaps(diagnosis.excluded())
            };
            let answered: Vec<&Observation> =
                all.iter().map(|it| &**it).filter(is_judged).collect();
            let likeliest = search(exam, &answered, open);
            diagnosis.variants = uncontradicted(exam, likeliest, &answered, open);
            // A choice that fits only some of an open question's cases leaves the question to blame.
            let open_kind = || {
                failing_kind(exam, &answered, diagnosis.variants, open)
                    .filter(|&kind| open.contains(kind))
            };
            match failing_kind(exam, &answered, likeliest, open).or_else(open_kind) {
                Some(kind) => diagnosis.failing_kinds.push(kind),
                None => return diagnosis,
            }
        }
    }

    /// The failing kinds, which are left out of all other judging.
    pub(super) fn excluded(&self) -> KindSet {
        self.failing_kinds.iter().copied().collect()
    }
}

/// What this program may do on a kind of case.
pub(super) fn latitude(exam: &Exam, all: &[Seen], kind: usize) -> Latitude {
    let kind = &exam.kinds[kind];
    let mut answers = all.iter().filter_map(|seen| seen.got.as_ref().ok()).peekable();
    let is_excused =
        answers.peek().is_some() && answers.all(|answer| (exam.answers.excuses)(answer, kind));
    if is_excused { Latitude::Any(SHORTER_EXERCISE) } else { kind.latitude }
}

/// A beam search for the set of variants that leaves the least unexplained, and of those the smallest.
fn search(exam: &Exam, answered: &[&Observation], open: KindSet) -> VariantSet {
    let cost = |set: VariantSet| -> usize {
        let weight =
            |seen: &Observation| if seen.kinds.overlaps(open) { 1 } else { CLEAR_CASE_WEIGHT };
        answered.iter().map(|seen| seen.unexplained(exam, set).len() * weight(seen)).sum()
    };
    let mut best = (cost(VariantSet::EMPTY), VariantSet::EMPTY);
    let mut beam = vec![VariantSet::EMPTY];
    let mut sizes_without_gain = 0;
    while best.0 > 0 && beam[0].len() < MOST_VARIANTS && sizes_without_gain < SIZES_WITHOUT_GAIN {
        let mut sets = Vec::new();
        for &set in &beam {
            let free = (0..exam.variants.len()).filter(|&new| !exam.rivals[new].overlaps(set));
            sets.extend(free.map(|new| set.with(new)));
        }
        // Of two that explain as much, the one with fewer faults is the kinder.
        let mut ranked =
            parallel::map(&sets, |&set| (cost(set), set.minus(exam.choices(set)).len(), set));
        ranked.sort_unstable();
        ranked.dedup();
        let Some(&(least, _, set)) = ranked.first() else { break };
        if least < best.0 {
            (best, sizes_without_gain) = ((least, set), 0);
        } else {
            sizes_without_gain += 1;
        }
        beam = ranked.into_iter().take(BEAM).map(|(_, _, set)| set).collect();
    }
    best.1
}

/// Drops each variant that an answer speaks against, or that none speaks for.
fn uncontradicted(
    exam: &Exam,
    mut set: VariantSet,
    answered: &[&Observation],
    open: KindSet,
) -> VariantSet {
    let holds = |set: VariantSet, index: usize| match exam.variants[index].is_choice {
        true => choice_holds(exam, set, index, answered),
        false => fault_holds(exam, set, index, answered, open),
    };
    while let Some(index) = set.iter().rfind(|&index| !holds(set, index)) {
        set = set.without(index);
    }
    set
}

/// A fault is a charge, so it is named only if no answer is left unexplained in the parts that it
/// bears on. Otherwise a fault with no name may be all that there is.
pub(super) fn fault_holds(
    exam: &Exam,
    set: VariantSet,
    index: usize,
    answered: &[&Observation],
    open: KindSet,
) -> bool {
    let clear = || answered.iter().filter(|seen| !seen.kinds.overlaps(open));
    let parts: HashSet<&str> = clear()
        .flat_map(|seen| exam.differences(&seen.expected(set), &seen.expected(set.without(index))))
        .collect();
    let is_explained =
        |seen: &&Observation| seen.unexplained(exam, set).iter().all(|part| !parts.contains(part));
    clear().any(|seen| supports(exam, seen, set, index)) && clear().all(is_explained)
}

/// A choice excuses answers, so it stands beside a fault that spoils a few of its cases, as long as
/// different answers speak for it.
fn choice_holds(exam: &Exam, set: VariantSet, index: usize, answered: &[&Observation]) -> bool {
    let others = set.without(index);
    let mut own = Tally::default();
    for seen in answered {
        let changed = exam.differences(&seen.expected(set), &seen.expected(others));
        own.cases += usize::from(!changed.is_empty());
        own.failing +=
            usize::from(seen.unexplained(exam, set).iter().any(|part| changed.contains(part)));
    }
    let mut support = answered.iter().filter(|seen| supports(exam, seen, set, index));
    support.next().is_some_and(|first| {
        own.failing == 0
            || (own.share(own.failing) <= MOST_SPOILT && support.any(|seen| seen.got != first.got))
    })
}

/// Whether a variant accounts for a part of an answer that the others of `set` do not.
pub(super) fn supports(exam: &Exam, seen: &Observation, set: VariantSet, index: usize) -> bool {
    let with = seen.unexplained(exam, set);
    seen.unexplained(exam, set.without(index)).iter().any(|part| !with.contains(part))
}

/// How some cases went.
#[derive(Default)]
struct Tally {
    cases: usize,
    failing: usize,
}

impl Tally {
    fn share(&self, part: usize) -> f64 {
        part as f64 / self.cases.max(1) as f64
    }
}

/// A kind of case on which the program fails in a way that no variant accounts for.
fn failing_kind(
    exam: &Exam,
    judged: &[&Observation],
    set: VariantSet,
    open: KindSet,
) -> Option<usize> {
    let fails: Vec<bool> =
        judged.iter().map(|judged| !judged.unexplained(exam, set).is_empty()).collect();
    let mut best: Option<(f64, usize)> = None;
    for kind in 0..exam.kinds.len() {
        let (mut inside, mut outside) = (Tally::default(), Tally::default());
        // Any other open question may be why a case fails.
        for (seen, &fails) in
            judged.iter().zip(&fails).filter(|it| !it.0.kinds.overlaps(open.without(kind)))
        {
            let tally = if seen.kinds.contains(kind) { &mut inside } else { &mut outside };
            tally.cases += 1;
            tally.failing += usize::from(fails);
        }
        // The kind that accounts for the most failures, with the fewest cases that do not fail.
        let weight = inside.failing as f64 * inside.share(inside.failing);
        if is_to_blame(&inside, &outside, open.contains(kind))
            && best.is_none_or(|best| weight > best.0)
        {
            best = Some((weight, kind));
        }
    }
    // What is left may fail only where several open questions meet.
    let failing = || judged.iter().zip(&fails).filter(|it| *it.1).map(|it| it.0.kinds.within(open));
    let among_open =
        || failing().find(|seen| seen.len() > 1).filter(|_| !failing().any(KindSet::is_empty));
    best.map(|(_, kind)| kind).or_else(|| among_open()?.iter().next())
}

fn is_to_blame(inside: &Tally, outside: &Tally, is_open: bool) -> bool {
    let stands_out = |within: usize, elsewhere: usize| {
        inside.share(within) >= LEAST_FAILING_SHARE.max(LEAST_EXCESS * outside.share(elsewhere))
    };
    let is_telling = inside.failing >= FEWEST_TELLING_FAILURES;
    if is_open {
        (inside.failing > 0 && outside.failing == 0)
            || (is_telling && stands_out(inside.failing, outside.failing))
    } else {
        is_telling
            && inside.cases < outside.cases
            && stands_out(inside.failing, EXCESS_FOR_A_CHARGE * outside.failing)
    }
}
