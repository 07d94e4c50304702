//! Canvas: `{name}[_LATE]_{user}_{attachment}_{file}`, and its forms for quizzes, anonymous
//! marking and typed entries.
//!
//! Many ordinary names fit that pattern, so it counts only where the whole download bears it out.

use std::collections::{BTreeMap, HashMap, HashSet};

use clearway_core::base::names;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::is_number;

use crate::identity::{Identity, Layout};
use crate::submissions::claim::{Claim, Hints, Role, parts};

/// One way to read a name.
#[derive(Clone, Copy)]
struct Reading<'a> {
    name: &'a str,
    user: Option<&'a str>,
    attachment: Option<&'a str>,
    late: bool,
    role: Role,
    /// The student's own name for the file.
    rest: &'a str,
}

/// A file or a folder whose name fits the pattern.
struct Upload<'a> {
    folder: &'a str,
    readings: Vec<Reading<'a>>,
    /// The paths that it is, or that it holds.
    members: Vec<usize>,
}

pub(crate) fn claim_all(
    paths: &[&str],
    root: &str,
    hints: &Hints,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<Option<Claim>> {
    let mut claims: Vec<Option<Claim>> = paths.iter().map(|_| None).collect();
    let mut uploads = find_uploads(paths, root, hints);
    choose_readings(&mut uploads, hints, warnings);
    if hints.layout.is_none() {
        keep_plausible(&mut uploads, root);
    }
    for (path, upload) in uploads {
        let Reading { name, user, attachment, late, role, rest } = upload.readings[0];
        for member in upload.members {
            let who = Identity {
                name: name.to_owned(),
                id: user.map(str::to_owned),
                layout: Layout::Canvas,
                late,
            };
            let order = attachment.and_then(|number| number.parse().ok());
            claims[member] = Some(Claim { who, own_name: path.len() - rest.len(), role, order });
        }
    }
    claims
}

/// The uploads, by their paths.
fn find_uploads<'a>(paths: &[&'a str], root: &str, hints: &Hints) -> BTreeMap<&'a str, Upload<'a>> {
    let scripts = paths.iter().filter(|path| names::suits_a_script(path)).count();
    let has_one_students_scripts = scripts <= hints.puzzles.len().max(1);
    // An archive around everything may also be a class's, with a name such as `week_3_2026_class.zip`.
    let is_one_students = |archive: &str, reading: &Reading| {
        let has_a_year =
            reading.attachment.is_some_and(|number| number.len() == 4 && number.starts_with("20"));
        hints.layout.is_some()
            || has_one_students_scripts
            || reading.late
            || reading.user.is_some_and(hints.is_known_id)
            || !(has_a_year || (hints.is_an_argument)(archive))
    };
    let mut uploads: BTreeMap<&str, Upload> = BTreeMap::new();
    for (index, path) in paths.iter().enumerate() {
        for (start, part) in parts(path) {
            let is_around_all = start < root.len() && path.len() > start + part.len();
            let upload_path = &path[..start + part.len()];
            let mut readings = readings(part);
            readings.retain(|reading| {
                !is_around_all || (names::is_archive(part) && is_one_students(upload_path, reading))
            });
            if !readings.is_empty() {
                let upload = Upload { folder: &path[..start], readings, members: Vec::new() };
                uploads.entry(upload_path).or_insert(upload).members.push(index);
                break;
            }
        }
    }
    uploads
}

fn readings(text: &str) -> Vec<Reading<'_>> {
    if !text.contains('_') {
        return Vec::new();
    }
    let words: Vec<&str> = text.split('_').collect();
    let start = |index: usize| words[..index].iter().map(|word| word.len() + 1).sum::<usize>();
    // From a word on: the attachment and the file, or the name of a page that Canvas wrote.
    let ending = |index: usize| match words.get(index..)? {
        ["text.html"] => Some((None, Role::TextEntry, &text[start(index)..])),
        ["link.html"] => Some((None, Role::Link, &text[start(index)..])),
        [number, _, ..] if is_number(number) => {
            Some((Some(*number), Role::File, &text[start(index + 1)..]))
        }
        _ => None,
    };
    let late_words = usize::from(words[0] == "LATE");
    if let ["anon", code, ..] = words[late_words..]
        && code.len() == 5
        && let Some((attachment, role, rest)) = ending(late_words + 2)
    {
        return vec![Reading {
            name: code,
            user: None,
            attachment,
            late: late_words > 0,
            role,
            rest,
        }];
    }
    let mut readings = Vec::new();
    for index in 1..words.len() - 1 {
        let before = &text[..start(index) - 1];
        let name = before.trim_end_matches(|it: char| it.is_ascii_digit());
        if words[index] == "question"
            && is_number(words[index + 1])
            && name.len() < before.len()
            && let Some((attachment, role, rest)) = ending(index + 2)
        {
            let (name, user) = (name.trim_end_matches('_'), Some(&before[name.len()..]));
            return vec![Reading { name, user, attachment, late: false, role, rest }];
        }
        if is_number(words[index])
            && let Some((attachment, role, rest)) = ending(index + 1)
        {
            let late = index > 1 && words[index - 1].eq_ignore_ascii_case("LATE");
            let name = if late { &text[..start(index - 1) - 1] } else { before };
            let reading = Reading { name, user: Some(words[index]), attachment, late, role, rest };
            // `7_8_text.html` may also be an upload that the student called `text.html`.
            if late || (role != Role::File && readings.is_empty()) {
                return vec![reading];
            }
            readings.push(reading);
        }
    }
    readings
}

/// A group's name and a file's may both hold numbers. This puts first the reading whose two numbers
/// are on the roster, or are most like those in the names that can be read in only one way.
fn choose_readings(
    uploads: &mut BTreeMap<&str, Upload>,
    hints: &Hints,
    warnings: &mut Vec<Diagnostic>,
) {
    let digits = |number: Option<&str>| number.map_or(0, str::len);
    let usual = |number: fn(&Reading) -> usize| {
        let certain = uploads.values().filter(|upload| upload.readings.len() == 1);
        let mut lengths: Vec<usize> =
            certain.map(|upload| number(&upload.readings[0])).filter(|&it| it > 0).collect();
        lengths.sort_unstable();
        lengths.get(lengths.len() / 2).copied()
    };
    let usual =
        usual(|it| it.user.map_or(0, str::len)).zip(usual(|it| it.attachment.map_or(0, str::len)));
    let mut guessed = None;
    for (path, upload) in uploads.iter_mut().filter(|(_, upload)| upload.readings.len() > 1) {
        let oddness = |reading: &Reading| {
            let user = digits(reading.user);
            let attachment =
                reading.attachment.map_or(usual.map_or(user, |usual| usual.1), str::len);
            let is_stranger = !reading.user.is_some_and(hints.is_known_id);
            let unlikeness =
                usual.map_or(0, |usual| user.abs_diff(usual.0) + attachment.abs_diff(usual.1));
            (is_stranger, unlikeness, usize::MAX - user.min(attachment))
        };
        // Of two that are equally likely, the attachment is the higher number.
        upload
            .readings
            .sort_by_key(|reading| (oddness(reading), std::cmp::Reverse(reading.attachment)));
        if oddness(&upload.readings[0]) == oddness(&upload.readings[1]) {
            guessed = Some((names::file_name(path), upload.readings[0].user.unwrap_or_default()));
        }
    }
    if let Some((name, user)) = guessed {
        let warning = format!(
            "some Canvas names can be read in two ways; in {name}, {user} is taken for the ID"
        );
        warnings.push(Diagnostic::warning(warning).with_option("--roster FILE settles it"));
    }
}

/// Drops the uploads that only happen to fit the pattern.
fn keep_plausible(uploads: &mut BTreeMap<&str, Upload>, root: &str) {
    #[derive(Default)]
    struct Folder<'a> {
        names: HashSet<&'a str>,
        attachments: Vec<&'a str>,
    }
    let mut folders: HashMap<&str, Folder> = HashMap::new();
    for upload in uploads.values() {
        let folder = folders.entry(upload.folder).or_default();
        folder.names.insert(upload.readings[0].name);
        folder.attachments.extend(upload.readings[0].attachment);
    }
    folders.retain(|path, Folder { names, attachments }| {
        // Canvas gives no two files one number, though a few may have been copied since.
        let distinct = attachments.iter().collect::<HashSet<_>>().len();
        let has_own_numbers = attachments.is_empty() || 2 * distinct > attachments.len();
        // Below the top, a folder with one name in it is a student's own.
        has_own_numbers && (path.len() <= root.len() || names.len() > 1)
    });
    uploads.retain(|_, upload| folders.contains_key(upload.folder));
}
