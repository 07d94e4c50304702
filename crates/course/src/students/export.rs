//! Names the students of Gradescope's export, whose folders have only numbers.

use clearway_core::base::source::{Diagnostic, Source};

use super::{Student, Students};
use crate::identity::Layout;
use crate::sites::gradescope;
use crate::submissions::claim::common_folders;
use crate::submissions::{HandedIn, Inventory, Pace};

impl Students {
    /// If a download is an export, takes from its `files` those that the export accounts for.
    pub(super) fn add_export(
        &mut self,
        inventory: &Inventory,
        files: &mut Vec<usize>,
    ) -> Result<bool, Diagnostic> {
        let place = |file: usize| inventory.files[file].place.as_str();
        // Only one at the very top counts, since any other is a student's own.
        let top = common_folders(files.iter().map(|&file| place(file))).len();
        let Some(list) =
            files.iter().position(|&file| place(file)[top..] == *gradescope::EXPORT_FILE)
        else {
            return Ok(false);
        };
        let list = files.remove(list);
        let name = &inventory.files[list].shown;
        let content =
            inventory.read(&[list], Pace::OneByOne, &|_, content| content.clone()).swap_remove(0);
        let content =
            content.map_err(|why| Diagnostic::error(format!("cannot read {name}: {why}")))?;
        self.unowned.push((list, "it is the course site's list of the submissions"));

        for (folder, submitters) in gradescope::exported(&Source::new(name, content.bytes))? {
            let folder = folder + "/";
            let is_theirs = |file: &mut usize| {
                !submitters.is_empty() && place(*file)[top..].starts_with(&folder)
            };
            let own_name = top + folder.len();
            let handed_in = |file| HandedIn::plain(file, own_name, Layout::Gradescope);
            let theirs: Vec<HandedIn> = files.extract_if(.., is_theirs).map(handed_in).collect();
            // A group's members share one piece of work.
            let work = Some(self.students.len()).filter(|_| !theirs.is_empty());
            self.students.extend(
                submitters
                    .into_iter()
                    .map(|who| Student { files: theirs.clone(), ..Student::new(who, work) }),
            );
        }
        Ok(true)
    }
}
