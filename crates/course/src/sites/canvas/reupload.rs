//! Feedback for "Re-Upload Submissions".
//!
//! Canvas finds the submission by the downloaded file's name, and hands the new file to the student
//! under the name of their own. So it must be of the same kind, or it would not open.

use clearway_core::base::new_file::NewFile;

use crate::documents::Kind;
use crate::identity::Layout;
use crate::marks::Row;
use crate::submissions::claim::Role;
use crate::submissions::{File, HandedIn};

/// The name in the download of one of a student's uploads. Canvas ignores that of a typed entry.
fn upload_name((file, handed_in): (&File, HandedIn)) -> Option<String> {
    let start = file.place[..handed_in.own_name].rfind('/').map_or(0, |slash| slash + 1);
    let name = file.place[start..].split('/').next()?;
    let is_upload = handed_in.layout == Layout::Canvas && handed_in.role == Role::File;
    (is_upload && Kind::of(name).is_some())
        .then(|| name.replace(|it: char| it == '\\' || it.is_control(), "_"))
}

/// Whether any of these can carry feedback.
pub(crate) fn is_possible<'a>(mut uploads: impl Iterator<Item = (&'a File, HandedIn)>) -> bool {
    uploads.any(|upload| upload_name(upload).is_some())
}

/// The name of the student's first file that counts, or else of any that can carry feedback.
pub fn name<'a>(row: &Row, uploads: impl Iterator<Item = (&'a File, HandedIn)>) -> Option<String> {
    let named = uploads.filter_map(|upload| Some((upload.0, upload_name(upload)?)));
    Some(named.min_by_key(|(file, _)| !row.result.files.contains(&file.shown))?.1)
}

pub fn file(name: String, text: &str) -> NewFile {
    let content = Kind::of(&name).unwrap_or(Kind::Text).holding(text);
    NewFile::new(name, content.unwrap_or_else(|_| text.into()))
}
