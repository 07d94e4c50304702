//! Reads bytes within the size limit, and words what goes wrong with files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::base::source::Diagnostic;
use crate::engine::search::MAX_FILE_BYTES;

pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_limited(file, size)
}

/// `claimed_size` saves work, but is not trusted: a device claims 0 and may never end.
pub(crate) fn read_limited(reader: impl Read, claimed_size: u64) -> io::Result<Vec<u8>> {
    check_size(claimed_size)?;
    let mut bytes = Vec::with_capacity(claimed_size as usize + 1);
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

pub(crate) fn check_size(size: u64) -> io::Result<()> {
    if size <= MAX_FILE_BYTES {
        return Ok(());
    }
    Err(io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20),
    ))
}

/// The operating system's words for `error`, without its number.
pub(crate) fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    let mut words = text.split(" (os error").next().unwrap_or_default().to_owned();
    if let Some(initial) = words.get_mut(..1) {
        initial.make_ascii_lowercase();
    }
    words
}

pub(crate) fn output_over_input(path: &Path) -> Diagnostic {
    Diagnostic::error(format!(
        "will not write over {}, which is one of this command's inputs",
        path.display()
    ))
}
