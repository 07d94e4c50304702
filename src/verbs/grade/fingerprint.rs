//! What is kept of a script, to compare it with those of classmates.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::marking::Percent;
use super::paper::Paper;
use crate::base::source::Source;
use crate::engine::describe::ScriptLayout;
use crate::engine::exercise::{Run, Verdict};
use crate::engine::front_end::Gradable;
use crate::verbs::puzzle_name;

/// The fewest characters of comments that two students would not write alike by chance.
const SHORTEST_COMMENTS: usize = 8;
/// The most classmates' fields that a failed script is tried on, which keeps the time linear.
const MOST_FIELDS_TRIED: usize = 200;
/// No best script that is compared is longer than this.
const LONGEST_TRIED: usize = 10_000;

#[derive(Default)]
pub(crate) struct Fingerprint {
    /// A digest of its comments, if they say enough.
    pub(super) comments: Option<u64>,
    pub(super) actions: usize,
    /// The set of fields whose field it solves, though it fails its own.
    pub(super) solves: Option<usize>,
}

/// The fewest actions at which agreement is unlikely to be chance.
pub(super) struct Lengths {
    pub(super) same_script: usize,
    pub(super) solves_another_field: usize,
}

pub(super) fn lengths<E: Gradable>() -> Lengths {
    match E::MANUAL.script_layout {
        ScriptLayout::ActionPerLine => Lengths { same_script: 10, solves_another_field: 5 },
        // An action that is one letter says much less.
        ScriptLayout::RunPerLine => Lengths { same_script: 20, solves_another_field: 14 },
    }
}

impl Fingerprint {
    pub(super) fn of<E: Gradable>(
        paper: &Paper<E>,
        set: Option<usize>,
        puzzle: usize,
        (passed, percent): (bool, Percent),
        source: &Source,
        script: &E::Script,
    ) -> Self {
        let actions =
            || E::sequences(script).flat_map(|sequence| sequence.actions).take(LONGEST_TRIED);
        let mut fingerprint = Self { comments: comments(source), ..Self::default() };
        if percent == Percent::FULL && !paper.puzzles[puzzle].is_own {
            return fingerprint;
        }
        let actions: Vec<E::Action> = actions().map(|written| written.action).collect();
        fingerprint.actions = actions.len();
        let is_long_enough = actions.len() >= lengths::<E>().solves_another_field;
        if let Some(own) = set
            && paper.puzzles[puzzle].is_own
            && !passed
            && is_long_enough
        {
            let (count, first) = (paper.sets.len(), own.saturating_sub(MOST_FIELDS_TRIED / 2));
            let mut others = (first..first + count.min(MOST_FIELDS_TRIED)).map(|set| set % count);
            fingerprint.solves = others.find(|&set| solves(paper, set, puzzle, &actions));
        }
        fingerprint
    }
}

/// Whether `actions` use every one of themselves to do nearly as well as the best on a field.
fn solves<E: Gradable>(paper: &Paper<E>, set: usize, puzzle: usize, actions: &[E::Action]) -> bool {
    let target = &paper.sets[set][puzzle];
    let mut run = Run::<E>::new(&target.field);
    if !actions.iter().all(|&action| run.step(action)) {
        return false;
    }
    let (verdict, best) = (run.verdict(), target.best.value());
    let value = verdict.value().into();
    E::meets_goal(&target.field, &paper.options, &verdict)
        && (!E::beats(best, value) || E::mark_fraction(&target.field, value, best).number() >= 0.8)
}

fn comments(source: &Source) -> Option<u64> {
    let lines = source.text().lines().filter(|line| puzzle_name::in_heading(line).is_none());
    let comments: Vec<&str> =
        lines.filter_map(|line| Some(line.split_once('#')?.1.trim())).collect();
    let mut hasher = DefaultHasher::new();
    comments.hash(&mut hasher);
    (comments.iter().map(|it| it.len()).sum::<usize>() >= SHORTEST_COMMENTS)
        .then(|| hasher.finish())
}
