//! Tells which exercise a file belongs to.

use crate::base::source::Source;
use crate::engine::describe::Describe;
use crate::engine::front_end::FrontEnd;
use crate::engine::transcribe::Transcribe;
use crate::exercises;
use crate::verbs::read::{self, FileRole};

struct Identifier<'a> {
    source: &'a Source,
    role: Option<FileRole>,
}

impl FrontEnd for Identifier<'_> {
    fn run<E: Describe + Transcribe>(&mut self) {
        self.role = self.role.or_else(|| read::recognise::<E>(self.source));
    }
}

/// The exercise that `source` is a valid file of.
pub(super) fn identify(source: &Source) -> Option<FileRole> {
    let mut identifier = Identifier { source, role: None };
    exercises::list(&mut identifier);
    identifier.role
}
