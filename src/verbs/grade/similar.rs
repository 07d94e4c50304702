//! Flags work that is suspiciously alike. It never changes a mark.

use std::collections::{HashMap, HashSet};

use super::Marked;
use super::class::{Flag, Row};
use super::fingerprint::{Fingerprint, lengths};
use super::judge::{Attempt, Content};
use super::marking::Percent;
use super::paper::Paper;
use crate::base::text::some_of;
use crate::engine::front_end::Gradable;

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
        if let Some(comments) = work.attempt.fingerprint.comments {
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
        let Fingerprint { comments, actions, solves } = attempt.fingerprint;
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
