//! Reads the files that a user names.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::base::limits::{check_size, read_limited};
use crate::base::source::{Diagnostic, Source};
use crate::base::text::cause;

/// Whether nothing after these whole lines is to be read.
pub type IsComplete = fn(&[u8]) -> bool;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file's name without its folders.
pub fn short_name(path: &Path) -> String {
    if is_stdin(path) {
        return "standard input".to_owned();
    }
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    read_limited(file, size)
}

/// The bytes of a file, or of standard input for `-`.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    if is_stdin(path) { read_limited(io::stdin().lock(), 0) } else { read_file(path) }
}

/// Reads a file, or standard input for `-`.
///
/// A pipe is read only until `is_complete` says so of the whole lines that have just come, so that
/// a program that drives the run need not close it.
pub fn read(path: &Path, is_complete: Option<IsComplete>) -> Result<Source, Diagnostic> {
    let bytes = match is_complete {
        Some(is_complete) if is_stdin(path) => read_until(io::stdin().lock(), is_complete),
        _ => read_bytes(path),
    };
    Ok(Source::new(shown_name(path), bytes.map_err(|error| cannot_read(path, &error))?))
}

/// The bytes of a file that may not be text.
pub fn read_whole(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    read_bytes(path).map_err(|error| cannot_read(path, &error))
}

/// What messages call an input.
pub fn shown_name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

pub fn cannot_read(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot read {}: {}", shown_name(path), cause(error)))
}

fn read_until(mut reader: impl io::BufRead, is_complete: IsComplete) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut examined = 0;
    let mut may_be_fenced = false;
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
        check_size(bytes.len() as u64)?;
        if !may_be_fenced && let Some(end) = lines_end {
            if is_complete(&bytes[examined..end]) {
                return Ok(bytes);
            }
            examined = end;
        }
    }
}
