//! Recognises the files of turtle programs that have a layout of their own.
//!
//! Their axes differ, so reading one would be a guess. Each gets one error, with a valid file in it.

use super::json::Value;
use crate::base::source::Fault;

const VALID_SETTINGS: &str = concat!(
    r#"{"FieldWidth": 5, "FieldHeight": 4, "InitCoordinate": {"X": 0, "Y": 1}, "#,
    r#""InitDirection": "N", "ExitCoordinate": {"X": 4, "Y": 2}, "#,
    r#""MineCoordinates": [{"X": 1, "Y": 1}]}"#,
);

fn first_character(text: &str) -> Option<&str> {
    let text = text.trim_start();
    Some(&text[..text.chars().next()?.len_utf8()])
}

fn another_layout(at: &str) -> Fault<'_> {
    Fault::new(at, "these settings are in another layout, which Clearway does not read")
        .help(format!("a valid file, in which Y counts down from the top, is {VALID_SETTINGS}"))
}

/// The fault of settings that begin as neither an object nor a comment does.
pub(super) fn of_settings_text(text: &str) -> Option<Fault<'_>> {
    first_character(text).filter(|&first| first != "{" && first != "/").map(another_layout)
}

/// The fault of settings that have keys, but few of the `required` ones.
pub(super) fn of_settings_keys<'text>(
    root: Value<'text>,
    required: &[&[&str]],
) -> Option<Fault<'text>> {
    let spellings = required.concat();
    let (mut known, mut others) = (0, 0);
    for (key, _) in root.members()? {
        let key = key.as_str().unwrap_or_default();
        if spellings.iter().any(|spelling| spelling.eq_ignore_ascii_case(&key)) {
            known += 1;
        } else {
            others += 1;
        }
    }
    (others > 0 && 2 * known < required.len()).then(|| another_layout(&root.text()[..1]))
}

/// The fault of actions that are written in JSON.
pub(super) fn of_actions(text: &str) -> Option<Fault<'_>> {
    let first = first_character(text).filter(|first| ["[", "{", "\""].contains(first))?;
    let fault = Fault::new(first, "this looks like JSON, but actions are plain text");
    Some(fault.help("write one sequence a line, such as `mm` or `mrmm`".to_owned()))
}

/// Whether a key is about mines, as `Mines`, `mine_list` and `LandMines` are.
pub(super) fn names_mines(key: &str) -> bool {
    let lower = key.to_lowercase();
    lower.starts_with("mine")
        || key.contains("Mine")
        || lower.contains("mines")
        || lower.contains("_mine")
}
