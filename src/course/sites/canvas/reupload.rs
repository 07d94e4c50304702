//! Feedback for "Re-Upload Submissions", which finds the submission by the downloaded file's name.

use std::io::{Cursor, Write};

use crate::course::identity::Layout;
use crate::course::marks::Row;
use crate::course::names;
use crate::course::submissions::claim::Role;
use crate::course::submissions::{File, HandedIn};

/// The name under which Canvas gave the student's first file that counts, or else any of theirs.
pub(crate) fn name<'a>(
    row: &Row,
    uploads: impl Iterator<Item = (&'a File, HandedIn)>,
) -> Option<String> {
    let (file, handed_in) = uploads
        .filter(|(_, handed_in)| handed_in.layout == Layout::Canvas)
        .min_by_key(|(file, it)| (it.role != Role::File, !row.files.contains(&file.shown)))?;
    let start = file.place[..handed_in.own_name].rfind('/').map_or(0, |slash| slash + 1);
    let name = file.place[start..].split('/').next()?;
    Some(name.replace(|it: char| it == '\\' || it.is_control(), "_"))
}

/// Canvas hands a file back under the name of the student's own, so it must be of that kind.
pub(crate) fn file(name: String, text: String) -> (String, Vec<u8>) {
    let zipped = || -> zip::result::ZipResult<Vec<u8>> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("feedback.txt", zip::write::SimpleFileOptions::default())?;
        archive.write_all(text.as_bytes())?;
        Ok(archive.finish()?.into_inner())
    };
    if names::has_extension(&name, &["zip"])
        && let Ok(content) = zipped()
    {
        return (name, content);
    }
    let is_text = names::suits_a_script(&name) || names::has_extension(&name, &["md"]);
    (if is_text { name } else { name + ".txt" }, text.into_bytes())
}
