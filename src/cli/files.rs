//! Reads the inputs that the command line names.

use std::io;
use std::path::Path;

use crate::base::source::{Diagnostic, Source};
use crate::cli::disk::{cause, check_size, is_stdin, read_file, read_limited};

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
        _ if !is_stdin(path) => read_file(path),
        Some(is_complete) => read_until(io::stdin().lock(), is_complete),
        None => read_limited(io::stdin().lock(), 0),
    };
    match bytes {
        Ok(bytes) => Ok(Source::new(name, bytes)),
        Err(error) => Err(Diagnostic::error(format!("cannot read {name}: {}", cause(&error)))),
    }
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
        check_size(bytes.len() as u64)?;
        if let Some(end) = lines_end.filter(|_| !may_be_fenced) {
            if is_complete(&bytes[examined..end]) {
                return Ok(bytes);
            }
            examined = end;
        }
    }
}
