//! What is kept of a script, to compare it with those of classmates.

use std::hash::{DefaultHasher, Hasher};

use clearway_core::base;
use clearway_core::base::percent::Percent;
use clearway_core::base::source::Source;
use clearway_core::engine::bounds::Gradable;
use clearway_core::engine::describe::ScriptLayout;
use clearway_core::engine::exercise::{Run, Verdict};
use clearway_course::similar::Fingerprint;
use clearway_practice::attempt::Attempt;
use clearway_practice::sections;

use crate::fields::{ProblemSet, Target};

/// The fewest characters of comments that two students would not write alike by chance.
const SHORTEST_COMMENTS: usize = 8;
/// The most classmates' fields that a failed script is tried on, which keeps the time linear.
const MOST_FIELDS_TRIED: usize = 200;
/// The most actions of a script that are tried on another field. A longer one would be far from the
/// best on any field that `assign` makes, so the rest could not change the answer.
const LONGEST_TRIED: usize = 10_000;
/// The least part of full marks at which a script counts as written for a field. Passing is not
/// enough, since on some fields almost any script passes.
pub(super) const NEARLY_THE_BEST: f64 = 0.8;

/// The fewest actions at which agreement is unlikely to be chance.
struct Lengths {
    same_script: usize,
    solves_another_field: usize,
}

fn lengths<E: Gradable>() -> Lengths {
    match E::MANUAL.script_layout {
        ScriptLayout::ActionPerLine => Lengths { same_script: 10, solves_another_field: 5 },
        // There are fewer different one-letter actions, so short scripts agree more often.
        ScriptLayout::RunPerLine => Lengths { same_script: 20, solves_another_field: 14 },
    }
}

/// All but the digest. `set` is the student's set of fields.
pub(super) fn fingerprint<E: Gradable>(
    problems: &ProblemSet<E>,
    set: Option<usize>,
    puzzle: usize,
    attempt: &Attempt,
    source: &Source,
    script: &E::Script,
) -> Fingerprint {
    let passed = attempt.passed;
    let lengths = lengths::<E>();
    let mut fingerprint =
        Fingerprint { puzzle, passed, comments: comments(source), ..Fingerprint::default() };
    if attempt.percent == Percent::FULL {
        return fingerprint;
    }
    let actions = actions::<E>(script);
    // If one script passes two students' own fields, that says more of the fields than of them.
    fingerprint.is_distinctive =
        actions.len() >= lengths.same_script && !(passed && problems.puzzles[puzzle].is_own);
    fingerprint.may_be_anothers =
        problems.puzzles[puzzle].is_own && !passed && actions.len() >= lengths.solves_another_field;
    if let (true, Some(own), Some(owners)) = (fingerprint.may_be_anothers, set, &problems.owners) {
        let count = problems.sets.len();
        let first = own.saturating_sub(MOST_FIELDS_TRIED / 2);
        let others = (first..first + count.min(MOST_FIELDS_TRIED)).map(|set| set % count);
        let solved =
            others.filter(|&set| solves(&problems.sets[set][puzzle], &problems.options, &actions));
        match solved.take(2).collect::<Vec<_>>()[..] {
            [] => {}
            [set] => fingerprint.solves = Some(owners.people[set].name.clone()),
            // A script that solves several fields was not written for any of them.
            _ => fingerprint.may_be_anothers = false,
        }
    }
    fingerprint
}

pub(super) fn actions<E: Gradable>(script: &E::Script) -> Vec<E::Action> {
    E::sequences(script).flat_map(|it| it.actions).take(LONGEST_TRIED).map(|it| it.action).collect()
}

/// Whether `actions` do nearly as well as the best on a field, with none left over at its end.
pub(super) fn solves<E: Gradable>(
    target: &Target<E>,
    options: &E::Options,
    actions: &[E::Action],
) -> bool {
    let mut run = Run::<E>::new(&target.field);
    if !actions.iter().all(|&action| run.step(action)) {
        return false;
    }
    let verdict = run.verdict();
    let best = target.best.value();
    let value = verdict.value().into();
    E::meets_goal(&target.field, options, &verdict)
        && (!E::beats(best, value)
            || E::mark_fraction(&target.field, value, best).number() >= NEARLY_THE_BEST)
}

/// Equal for two scripts that differ only in comments, spaces and letter case.
pub(super) fn digest(source: &Source) -> u64 {
    let mut hasher = DefaultHasher::new();
    for line in source.script_lines() {
        for byte in line.bytes().filter(|byte| !byte.is_ascii_whitespace()) {
            hasher.write_u8(byte.to_ascii_lowercase());
        }
        hasher.write_u8(b'\n');
    }
    hasher.finish()
}

fn comments(source: &Source) -> Option<u64> {
    let lines = source.text().lines().filter(|line| sections::in_heading(line).is_none());
    let comments: Vec<&str> =
        lines.filter_map(|line| Some(line.split_once('#')?.1.trim())).collect();
    (comments.iter().map(|it| it.len()).sum::<usize>() >= SHORTEST_COMMENTS)
        .then(|| base::digest(&comments))
}
