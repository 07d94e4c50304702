//! Tells from a file's path whose it is.

use std::collections::BTreeMap;

use super::mark::Judgement;
use crate::engine::present::Coach;

const MOODLE_MARK: &str = "_assignsubmission_";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Identity {
    pub(super) name: String,
    pub(super) id: Option<String>,
    pub(super) late: bool,
}

/// A file that was handed in.
pub(super) struct Found<E: Coach> {
    /// As the user would name it.
    pub(super) file: String,
    /// Its whole path, with `/` between folders. An archive counts as a folder.
    pub(super) place: String,
    /// Whether it has the field's name and text.
    pub(super) is_field: bool,
    /// The student that the archive around it is named for.
    pub(super) sender: Option<Identity>,
    pub(super) judgement: Judgement<E>,
}

pub(crate) struct Student<E: Coach> {
    pub(super) who: Identity,
    pub(super) files: Vec<(String, Judgement<E>)>,
}

/// The students, sorted by name.
pub(super) fn sort_out<E: Coach>(found: Vec<Found<E>>) -> Vec<Student<E>> {
    let common = common_folders(
        found.iter().filter(|found| !found.is_field).map(|found| found.place.as_str()),
    );
    let mut students = BTreeMap::new();
    for Found { file, place, is_field, sender, judgement } in found {
        let (shared, own) =
            place.split_at(if place.starts_with(&common) { common.len() } else { 0 });
        // A lone student's Moodle folder is common to all, and still names them. Canvas's pattern is
        // too loose for that: it fits a class's folder called `week_3_2026_class`.
        let shared_folders = shared.split('/').filter(|folder| folder.contains(MOODLE_MARK));
        let who = match own.split('/').chain(shared_folders).find_map(from_course_site).or(sender) {
            Some(who) => who,
            None if is_field && (shared.is_empty() || !own.contains('/')) => continue,
            None => Identity {
                name: own
                    .split_once('/')
                    .map_or_else(|| stem(own), |(folder, _)| folder)
                    .to_owned(),
                ..Identity::default()
            },
        };
        let key = (who.name.to_lowercase(), who.name.clone(), who.id.clone());
        let student = students
            .entry(key)
            .or_insert_with(|| Student { who: who.clone(), files: Vec::with_capacity(1) });
        student.who.late |= who.late;
        student.files.push((file, judgement));
    }
    students.into_values().collect()
}

/// Lets a lone student's archive name them, though it is common to all. One with several scripts
/// may be a class's, with a name that only happens to fit.
pub(super) fn note_sender<E: Coach>(archive: &str, contents: &mut [Found<E>]) {
    if contents.iter().filter(|found| found.judgement.is_ok()).count() <= 1 {
        let sender = from_course_site(archive);
        for found in contents.iter_mut().filter(|found| found.sender.is_none()) {
            found.sender.clone_from(&sender);
        }
    }
}

/// The folders that all `places` begin with, and the `/` after them.
fn common_folders<'a>(places: impl Iterator<Item = &'a str>) -> String {
    let shared = |one: &'a [u8], other: &'a [u8]| {
        &one[..one.iter().zip(other).take_while(|(one, other)| one == other).count()]
    };
    let common = places.map(str::as_bytes).reduce(shared).unwrap_or_default();
    String::from_utf8_lossy(&common[..memchr::memrchr(b'/', common).map_or(0, |slash| slash + 1)])
        .into_owned()
}

/// What operating systems and tools leave in folders and archives.
pub(super) fn is_litter(name: &str) -> bool {
    matches!(name, "__MACOSX" | ".DS_Store" | "Thumbs.db" | "desktop.ini" | ".git")
        || name.starts_with("._")
        || name.starts_with(".clearway-")
}

pub(super) fn stem(file: &str) -> &str {
    file.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(file)
}

/// Reads the name that Moodle or Canvas gives a file or a folder.
pub(super) fn from_course_site(name: &str) -> Option<Identity> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if !name.contains('_') {
        return None;
    }
    if let Some((student, _)) = name.split_once(MOODLE_MARK) {
        let (name, id) =
            student.rsplit_once('_').filter(|(name, id)| !name.is_empty() && is_number(id))?;
        return Some(Identity { name: name.to_owned(), id: Some(id.to_owned()), late: false });
    }
    let parts: Vec<&str> = name.split('_').collect();
    let id =
        1 + parts[1..].windows(3).position(|parts| is_number(parts[0]) && is_number(parts[1]))?;
    let late = id > 1 && parts[id - 1].eq_ignore_ascii_case("LATE");
    Some(Identity {
        name: parts[..id - usize::from(late)].join("_"),
        id: Some(parts[id].to_owned()),
        late,
    })
}
