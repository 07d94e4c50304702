//! Flags work that is suspiciously alike. It never changes a mark.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Marked;
use super::class::{Flag, Row};
use super::judge::{Attempt, Content};
use super::marking::Percent;
use super::paper::Paper;
use crate::base::source::Source;
use crate::base::text::some_of;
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

/// What is kept of a script to compare it by.
#[derive(Default)]
pub(crate) struct Traits {
    /// A digest of its comments, if they say enough.
    comments: Option<u64>,
    actions: usize,
    /// The set of fields whose field it solves, though it fails its own.
    solves: Option<usize>,
}

/// The fewest actions at which agreement is unlikely to be chance.
struct Lengths {
    same_script: usize,
    solves_another_field: usize,
}

fn lengths<E: Gradable>() -> Lengths {
    match E::MANUAL.script_layout {
        ScriptLayout::ActionPerLine => Lengths { same_script: 10, solves_another_field: 5 },
        // An action that is one letter says much less.
        ScriptLayout::RunPerLine => Lengths { same_script: 20, solves_another_field: 14 },
    }
}

impl Traits {
    pub(super) fn of<E: Gradable>(
        paper: &Paper<E>,
        set: Option<usize>,
        puzzle: usize,
        attempt: &Attempt,
        source: &Source,
        script: &E::Script,
    ) -> Self {
        let actions =
            || E::sequences(script).flat_map(|sequence| sequence.actions).take(LONGEST_TRIED);
        let mut traits = Self { comments: comments(source), ..Self::default() };
        if attempt.percent == Percent::FULL && !paper.puzzles[puzzle].is_own {
            return traits;
        }
        let actions: Vec<E::Action> = actions().map(|written| written.action).collect();
        traits.actions = actions.len();
        let is_long_enough = actions.len() >= lengths::<E>().solves_another_field;
        if let Some(own) = set
            && paper.puzzles[puzzle].is_own
            && !attempt.passed
            && is_long_enough
        {
            let (count, first) = (paper.sets.len(), own.saturating_sub(MOST_FIELDS_TRIED / 2));
            let mut others = (first..first + count.min(MOST_FIELDS_TRIED)).map(|set| set % count);
            traits.solves = others.find(|&set| solves(paper, set, puzzle, &actions));
        }
        traits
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

/// One student's script for one puzzle.
struct Work<'a> {
    row: usize,
    digest: u64,
    attempt: &'a Attempt,
}

/// `rows` has one for each of `marked`.
pub(super) fn flag<E: Gradable>(paper: &Paper<E>, marked: &[Marked], rows: &mut [Row]) {
    for (puzzle, about) in paper.puzzles.iter().enumerate() {
        let mut works = Vec::new();
        for (row, marked) in marked.iter().enumerate() {
            let [file] = marked.choices.by_puzzle[puzzle][..] else { continue };
            if let Content::Script { digest, attempt: Some(attempt), has_instructions: true } =
                &marked.judged[file].content
            {
                works.push(Work { row, digest: *digest, attempt });
            }
        }
        let prefix =
            if about.name.is_empty() { String::new() } else { format!("{}: ", about.name) };
        for (row, reason) in reasons(paper, about.is_own, &works, rows) {
            rows[row].flag(Flag::SIMILAR);
            rows[row].similar.push(format!("{prefix}{reason}"));
        }
    }
}

fn reasons<E: Gradable>(
    paper: &Paper<E>,
    has_own_fields: bool,
    works: &[Work],
    rows: &[Row],
) -> Vec<(usize, String)> {
    let mut by_script: HashMap<u64, Vec<&Work>> = HashMap::new();
    let mut by_text: HashMap<(u64, u64), Vec<&Work>> = HashMap::new();
    let mut scripts_under: HashMap<u64, HashSet<u64>> = HashMap::new();
    for work in works {
        by_script.entry(work.digest).or_default().push(work);
        if let Some(comments) = work.attempt.traits.comments {
            by_text.entry((work.digest, comments)).or_default().push(work);
            scripts_under.entry(comments).or_default().insert(work.digest);
        }
    }
    let passed_with: HashMap<u64, usize> =
        works.iter().filter(|it| it.attempt.passed).map(|it| (it.digest, it.row)).collect();
    let others = |group: &[&Work], row: usize| {
        let names =
            group.iter().filter(|other| other.row != row).map(|other| &rows[other.row].who.name);
        some_of(names, group.len() as u64 - 1)
    };

    let mut reasons = Vec::new();
    for Work { row, digest, attempt } in works {
        let Traits { comments, actions, solves } = attempt.traits;
        // Comments that stand over many different scripts came with the assignment.
        let own_comments = comments.filter(|comments| scripts_under[comments].len() <= 2);
        let same_text = own_comments.map_or(&[][..], |comments| &by_text[&(*digest, comments)]);
        let same_script = &by_script[digest];
        let is_anothers =
            has_own_fields && !attempt.passed && actions >= lengths::<E>().solves_another_field;
        let owner = match (solves, &paper.owners) {
            (Some(set), Some(owners)) => Some(&owners.people[set].name),
            _ if is_anothers => passed_with.get(digest).map(|&row| &rows[row].who.name),
            _ => None,
        };
        if let Some(owner) = owner {
            reasons.push((
                *row,
                format!("the script fails its own field, and solves that of {owner}"),
            ));
        } else if same_text.len() > 1 {
            reasons.push((
                *row,
                format!("the same script, with the same comments, as {}", others(same_text, *row)),
            ));
        } else if same_script.len() > 1
            && actions >= lengths::<E>().same_script
            && attempt.percent != Percent::FULL
        {
            reasons.push((
                *row,
                format!(
                    "the same long script, which is not the best, as {}",
                    others(same_script, *row)
                ),
            ));
        }
    }
    reasons
}
