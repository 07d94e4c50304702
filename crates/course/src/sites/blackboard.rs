//! Blackboard: `{title}_{username}_attempt_YYYY-MM-DD-HH-MM-SS_{file}`, and a receipt with no `_{file}`.

use clearway_core::base::source::Source;
use clearway_core::base::text::is_number;

use crate::identity::{Identity, Layout};
use crate::submissions::claim::{Claim, Role, parts};

const MARK: &str = "_attempt_";
const TIME_LENGTH: usize = "YYYY-MM-DD-HH-MM-SS".len();

struct Attempt<'a> {
    title_and_user: &'a str,
    time: u64,
    /// Where in the path the time ends.
    end: usize,
}

fn attempt(path: &str) -> Option<Attempt<'_>> {
    if !path.contains(MARK) {
        return None;
    }
    parts(path).find_map(|(start, part)| {
        part.match_indices(MARK).find_map(|(mark, _)| {
            let time = part[mark + MARK.len()..].get(..TIME_LENGTH)?;
            let is_time = time.split('-').count() == 6 && time.split('-').all(is_number);
            let (title_and_user, end) = (&part[..mark], start + mark + MARK.len() + TIME_LENGTH);
            let time = time.replace('-', "").parse().ok()?;
            (is_time && title_and_user.contains('_')).then_some(Attempt {
                title_and_user,
                time,
                end,
            })
        })
    })
}

pub(crate) fn claim_all(paths: &[&str]) -> Vec<Option<Claim>> {
    let attempts: Vec<Option<Attempt>> = paths.iter().map(|path| attempt(path)).collect();
    // Both may hold `_`, so the title is what all the names begin with.
    let up_to_last_word = |text: &'_ str| text.rfind('_').map_or(0, |last| last + 1);
    let mut names = attempts.iter().flatten().map(|attempt| attempt.title_and_user);
    let first = names.next().unwrap_or_default();
    let mut title = &first[..up_to_last_word(first)];
    for name in names {
        while !name.starts_with(title) {
            title = &title[..up_to_last_word(&title[..title.len() - 1])];
        }
    }
    let claim = |(path, attempt): (&&str, Option<Attempt>)| {
        let Attempt { title_and_user, time, end } = attempt?;
        let user = &title_and_user[title.len()..];
        Some(Claim {
            who: Identity::with_id(user, user, Layout::Blackboard),
            own_name: end,
            role: if &path[end..] == ".txt" { Role::Receipt } else { Role::File },
            order: Some(time),
        })
    };
    paths.iter().zip(attempts).map(claim).collect()
}

/// Whose a receipt is. It begins `Name: Ilse Varga (ivarga)`.
pub(crate) fn read_receipt(bytes: Vec<u8>) -> Option<Identity> {
    let receipt = Source::new("", bytes);
    let student = receipt.text().lines().next()?.strip_prefix("Name:")?;
    let (name, user) = student.trim().strip_suffix(')')?.rsplit_once('(')?;
    Some(Identity::with_id(name.trim(), user, Layout::Blackboard))
}
