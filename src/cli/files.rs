//! Reads input files, within the size limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::failure::cause;
use crate::search::MAX_FILE_BYTES;
use crate::source::{Diagnostic, Source};

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Reads a file, or standard input for `-`.
///
/// A pipe is read only until `is_complete` says so of the whole lines that have just come, so that
/// a program that drives the run need not close it.
pub(super) fn read(
    path: &Path,
    is_complete: Option<fn(&[u8]) -> bool>,
) -> Result<Source, Diagnostic> {
    let name = if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() };
    let bytes = match is_complete {
        _ if !is_stdin(path) => read_file(path, MAX_FILE_BYTES),
        Some(is_complete) => read_until(io::stdin().lock(), is_complete),
        None => read_limited(io::stdin().lock(), 0, MAX_FILE_BYTES),
    };
    match bytes {
        Ok(bytes) => Ok(Source::new(name, bytes)),
        Err(error) => Err(Diagnostic::error(format!("cannot read {name}: {}", cause(&error)))),
    }
}

pub(super) fn read_file(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_limited(file, size, limit)
}

/// `claimed_size` saves work, but is not trusted: a device claims 0 and may never end.
pub(super) fn read_limited(
    reader: impl Read,
    claimed_size: u64,
    limit: u64,
) -> io::Result<Vec<u8>> {
    check_size(claimed_size, limit)?;
    let mut bytes = Vec::with_capacity(claimed_size as usize + 1);
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, limit)?;
    Ok(bytes)
}

fn read_until(mut reader: impl io::BufRead, is_complete: fn(&[u8]) -> bool) -> io::Result<Vec<u8>> {
    let (mut bytes, mut examined, mut may_be_fenced) = (Vec::new(), 0, false);
    loop {
        let fresh = match reader.fill_buf() {
            Ok([]) => return Ok(bytes),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            other => other?,
        };
        // A code fence closes after the script's last line, so its end must be waited for.
        may_be_fenced |= memchr::memchr2(b'`', b'~', fresh).is_some();
        let lines_end = memchr::memrchr(b'\n', fresh).map(|end| bytes.len() + end + 1);
        let length = fresh.len();
        bytes.extend_from_slice(fresh);
        reader.consume(length);
        check_size(bytes.len() as u64, MAX_FILE_BYTES)?;
        if let Some(end) = lines_end.filter(|_| !may_be_fenced) {
            if is_complete(&bytes[examined..end]) {
                return Ok(bytes);
            }
            examined = end;
        }
    }
}

fn check_size(size: u64, limit: u64) -> io::Result<()> {
    if size <= limit {
        return Ok(());
    }
    Err(io::Error::new(
        io::ErrorKind::FileTooLarge,
        format!("it is larger than the limit of {} MiB", limit >> 20),
    ))
}
