//! `--sources`: a folder for each student, with only the source that they wrote.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use clearway_core::base::new_file::NewFile;
use clearway_core::base::parallel::lock;
use clearway_core::base::source::Diagnostic;
use clearway_course::identity::Identity;
use clearway_course::names;

use crate::folder::NewFolder;

/// The folder and the names that are taken in it, or else the first error.
pub(super) struct Sources(Mutex<Result<(NewFolder, HashSet<String>), Diagnostic>>);

impl Sources {
    pub(super) fn new(path: &Path) -> Result<Self, Diagnostic> {
        Ok(Self(Mutex::new(Ok((NewFolder::new(path)?, HashSet::new())))))
    }

    pub(super) fn add(&self, who: &Identity, files: &[NewFile]) {
        let mut state = lock(&self.0);
        let Ok((folder, taken)) = &mut *state else { return };
        let mut name = names::safe(
            &[Some(who.name.as_str()), who.id.as_deref()]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join("_"),
        );
        while !taken.insert(name.to_lowercase()) {
            name.push('_');
        }
        if let Err(error) = files
            .iter()
            .try_for_each(|file| folder.add(&format!("{name}/{}", file.path), &file.content))
        {
            *state = Err(error);
        }
    }

    pub(super) fn finish(self) -> Result<(), Diagnostic> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)?.0.finish()
    }
}
