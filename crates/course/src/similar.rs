//! Flags work that is suspiciously alike. It never changes a mark.

use std::collections::{HashMap, HashSet};

use clearway_core::base::text::listed;

use super::marks::{Flag, Row};

/// The most different scripts that two students' own comments could stand over. Comments that
/// stand over more came with the assignment.
const MOST_SCRIPTS_UNDER_OWN_COMMENTS: usize = 2;

/// Among fewer scripts, one pair that agrees would say too much about the fields.
const FEWEST_TO_TELL: usize = 8;

/// What is kept of one script or program, to compare it with those of classmates.
#[derive(Clone, Default)]
pub struct Fingerprint {
    /// If only the digest counts, what an equal one means. `{}` stands for the classmates.
    pub likeness: Option<&'static str>,
    pub puzzle: usize,
    /// Equal for two that differ only in comments, spaces and letter case.
    pub digest: u64,
    /// A digest of its comments, if they say enough.
    pub comments: Option<u64>,
    pub passed: bool,
    /// Whether it is too long, and too far from the best, for two students to agree on by chance.
    pub is_distinctive: bool,
    /// Whether it fails the student's own field, and is too long to fit another by chance.
    pub may_be_anothers: bool,
    /// A classmate whose own field it solves.
    pub solves: Option<String>,
}

/// A fingerprint, and the index of its row.
type Entry = (usize, Fingerprint);

/// `sharers` has each row whose work is that of an earlier one, and that one.
pub(super) fn flag(mut all: Vec<Entry>, sharers: &[(usize, usize)], rows: &mut [Row]) {
    // A group's script may well be for the own field of another member.
    let shared: HashSet<usize> = sharers.iter().map(|&(_, first)| first).collect();
    for (_, own) in all.iter_mut().filter(|(row, _)| shared.contains(row)) {
        (own.solves, own.may_be_anothers) = (None, false);
    }
    let puzzles = all.iter().map(|(_, it)| it.puzzle + 1).max().unwrap_or_default();
    for puzzle in 0..puzzles {
        let entries: Vec<&Entry> = all.iter().filter(|(_, it)| it.puzzle == puzzle).collect();
        for (row, reason) in reasons(&entries, rows) {
            let row = &mut rows[row];
            row.result.flag(Flag::SIMILAR);
            row.similar.push(
                match row.result.puzzles.get(puzzle).filter(|_| row.result.breakdown.is_none()) {
                    Some(result) => format!("{}: {reason}", result.name),
                    None => reason,
                },
            );
        }
    }
    for &(row, first) in sharers {
        rows[row].similar = rows[first].similar.clone();
        if !rows[row].similar.is_empty() {
            rows[row].result.flag(Flag::SIMILAR);
        }
    }
}

/// Whether own fields are so easy that agreement on a script means nothing: `scripts` that each pass
/// a field of their own are of only so many `kinds`.
pub fn are_too_alike(scripts: usize, kinds: usize) -> bool {
    // At this rate, most classes have an honest pair that shares a script.
    scripts >= FEWEST_TO_TELL && 4 * kinds <= 3 * scripts
}

fn reasons(entries: &[&Entry], rows: &[Row]) -> Vec<(usize, String)> {
    let mut by_script: HashMap<u64, Vec<usize>> = HashMap::new();
    let mut by_text: HashMap<(u64, u64), Vec<usize>> = HashMap::new();
    let mut scripts_under: HashMap<u64, HashSet<u64>> = HashMap::new();
    let mut passed_with: HashMap<u64, Vec<usize>> = HashMap::new();
    for &&(row, Fingerprint { digest, comments, passed, .. }) in entries {
        by_script.entry(digest).or_default().push(row);
        if let Some(comments) = comments {
            by_text.entry((digest, comments)).or_default().push(row);
            scripts_under.entry(comments).or_default().insert(digest);
        }
        if passed {
            passed_with.entry(digest).or_default().push(row);
        }
    }
    let are_fields_easy =
        are_too_alike(passed_with.values().map(Vec::len).sum(), passed_with.len());
    let reason = |row: usize, own: &Fingerprint| {
        let others = |group: &[usize]| {
            let names = group.iter().filter(|&&it| it != row).map(|&it| &rows[it].who.name);
            (group.len() > 1).then(|| listed(names))
        };
        if let Some(likeness) = own.likeness {
            return Some(likeness.replace("{}", &others(&by_script[&own.digest])?));
        }
        // A script that passes several fields fits the next by chance.
        let owner = match passed_with.get(&own.digest).map(Vec::as_slice) {
            _ if are_fields_easy || !own.may_be_anothers => None,
            Some([_, _, ..]) => None,
            Some(&[only]) => Some(&rows[only].who.name),
            _ => own.solves.as_ref(),
        };
        if let Some(owner) = owner {
            return Some(format!("the script fails its own field, and solves that of {owner}"));
        }
        let own_comments = own
            .comments
            .filter(|comment| scripts_under[comment].len() <= MOST_SCRIPTS_UNDER_OWN_COMMENTS);
        if let Some(others) =
            own_comments.and_then(|comments| others(&by_text[&(own.digest, comments)]))
        {
            return Some(format!("the same script, with the same comments, as {others}"));
        }
        let others = own.is_distinctive.then(|| others(&by_script[&own.digest]))??;
        Some(format!("the same long script, which is not the best, as {others}"))
    };
    entries.iter().filter_map(|(row, own)| Some((*row, reason(*row, own)?))).collect()
}
