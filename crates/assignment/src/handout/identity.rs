//! What tells one assignment from another, so that a browser keeps the work on each apart.

use std::path::Path;

use clearway_core::base::files::short_name;
use clearway_core::base::source::Source;
use clearway_practice::page_terms::key;
use serde::Serialize;
use serde_json::json;

use crate::folder::Folder;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Identity {
    pub(super) title: String,
    key: String,
    /// Those under which pages of earlier releases may have stored the same work.
    former_keys: Vec<String>,
}

impl Identity {
    /// By what `assign` wrote, which stays when the folder moves or a field is corrected. Two courses
    /// may each have a `week1`, so the title is not enough. An instructor may edit a stored best, so
    /// those count only where there is no seed.
    pub(crate) fn of_folder(folder: &Folder) -> Self {
        let assignment = &folder.assignment;
        let (exercise, title) = (&assignment.exercise, folder.title());
        let seed = assignment.generator.as_ref().map(|generator| generator.seed);
        let puzzles = assignment.puzzles.iter();
        let puzzles =
            puzzles.map(|it| (it.difficulty, seed.is_none().then_some((it.best, &it.checksum))));
        let made = json!([exercise, assignment.marking.assignment, seed, Vec::from_iter(puzzles)]);
        // They went by the folder's name as it was typed, which for `.` is empty.
        let stated_title = assignment.marking.assignment.as_deref().unwrap_or_default();
        let former = |name: &str| key(&format!("{exercise}\n{name}\n{stated_title}"));
        Self {
            key: key(&made.to_string()),
            former_keys: [&folder.name(), &title, ""].map(former).into(),
            title,
        }
    }

    /// A field by itself has nothing to go by but where its file is.
    pub fn of_field(exercise: &str, path: &Path, field: &Source) -> Self {
        let place =
            path.canonicalize().map_or(field.text().to_owned(), |it| it.display().to_string());
        let title = short_name(path);
        Self {
            key: key(&format!("{exercise}\nat {place}")),
            former_keys: vec![key(&format!("{exercise}\n{title}\n"))],
            title,
        }
    }
}
