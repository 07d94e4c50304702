//! The limit on the size of an input, and reading within it.

use std::io::{self, Read};

/// The most bytes in an input file, and so in a script that is worth spelling out.
pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

/// `claimed_size` saves work, but is not trusted: a device claims 0 and may never end.
pub fn read_limited(reader: impl Read, claimed_size: u64) -> io::Result<Vec<u8>> {
    check_size(claimed_size)?;
    let mut bytes = Vec::with_capacity(claimed_size as usize + 1);
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

pub fn check_size(size: u64) -> io::Result<()> {
    if size <= MAX_FILE_BYTES {
        return Ok(());
    }
    let message = format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
    Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
}
