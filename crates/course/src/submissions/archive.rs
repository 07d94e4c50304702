//! Reads zip and tar archives, entry by entry. Nothing is extracted.

use std::io::{self, BufReader, Read};

use clearway_core::base::limits::read_limited;
use clearway_core::base::names::{self, has_extension};
use clearway_core::base::text::cause;
use flate2::read::MultiGzDecoder;
use zip::{CompressionMethod, ZipArchive};

use super::store::ReadSeek;

/// The most bytes of a tar archive that are passed over, since that unpacks them too.
const LONGEST_TAR: u64 = 8 << 30;

pub(crate) const LINK: &str = "it is a link, and links are not followed";
/// Why an entry's bytes cannot be had.
#[derive(Clone)]
pub(super) enum EntryFault {
    Link,
    /// By a password or a method, which most likely holds for the whole archive.
    Locked(&'static str),
    Other(String),
}

impl From<EntryFault> for String {
    fn from(fault: EntryFault) -> Self {
        match fault {
            EntryFault::Link => LINK.to_owned(),
            EntryFault::Locked(why) => why.to_owned(),
            EntryFault::Other(why) => why,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Format {
    Zip,
    Tar,
    TarGz,
}

pub(super) struct Entry<'a> {
    pub(super) index: usize,
    /// With `/` between folders, and after the name of a folder.
    pub(super) path: String,
    pub(super) size: u64,
    pub(super) modified: Option<u64>,
    /// Unix's permissions, or 0.
    pub(super) mode: u32,
    /// The bytes, or why they cannot be had. `None` if they were not asked for.
    pub(super) content: Result<Option<&'a mut dyn Read>, EntryFault>,
}

impl Entry<'_> {
    pub(super) fn unpack(self) -> Result<Vec<u8>, String> {
        let reader = self.content?.ok_or("it was not unpacked")?;
        // The limits rest on the stated sizes, so an entry may not outgrow its own.
        let bytes = read_limited(reader.take(self.size.saturating_add(1)), self.size);
        match bytes.map_err(|error| cause(&error))? {
            bytes if bytes.len() as u64 == self.size => Ok(bytes),
            _ => Err("its size is not the one that the archive states".to_owned()),
        }
    }
}

impl Format {
    pub(super) fn of(name: &str) -> Option<Self> {
        // Canvas numbers a repeated name as `work.tar-1.gz`.
        let is_tar_gz = has_extension(name, &["gz"]) && names::file_name(name).contains(".tar");
        if has_extension(name, &["zip"]) {
            Some(Self::Zip)
        } else if is_tar_gz || has_extension(name, &["tgz"]) {
            Some(Self::TarGz)
        } else {
            has_extension(name, &["tar"]).then_some(Self::Tar)
        }
    }

    /// Calls `visit` with each entry, and with its bytes if `wants` says so of its index and path.
    pub(super) fn each_entry(
        self,
        reader: &mut dyn ReadSeek,
        wants: &dyn Fn(usize, &str) -> bool,
        visit: &mut dyn FnMut(Entry) -> Result<(), String>,
    ) -> Result<(), String> {
        match self {
            Self::Zip => each_zip_entry(reader, wants, visit),
            Self::Tar => each_tar_entry(&mut BufReader::new(reader), wants, visit),
            Self::TarGz => each_tar_entry(&mut MultiGzDecoder::new(reader), wants, visit),
        }
    }
}

fn each_zip_entry(
    reader: &mut dyn ReadSeek,
    wants: &dyn Fn(usize, &str) -> bool,
    visit: &mut dyn FnMut(Entry) -> Result<(), String>,
) -> Result<(), String> {
    let damaged = |error| format!("it is not a sound zip archive ({error})");
    let mut archive = ZipArchive::new(BufReader::with_capacity(1024, reader)).map_err(damaged)?;
    if archive.has_duplicate_names() {
        return Err(
            "it holds two files of the same name, and only one of them can be read".to_owned()
        );
    }
    for index in 0..archive.len() {
        let about = archive.by_index_data(index).map_err(damaged)?;
        // macOS writes UTF-8 without saying so.
        let name = match std::str::from_utf8(about.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => windows_separators(&about.name().map_err(damaged)?),
        };
        let path = tidy(&name, name.ends_with('/'));
        let (size, mode) = (about.size(), about.unix_mode().unwrap_or_default());
        let modified = about
            .last_modified()
            .map(|it| u64::from(it.datepart()) << 16 | u64::from(it.timepart()));
        let fault = match about.compression() {
            _ if about.encrypted() => Some(EntryFault::Locked("it is encrypted")),
            _ if about.is_symlink() => Some(EntryFault::Link),
            CompressionMethod::Stored
            | CompressionMethod::Deflated
            | CompressionMethod::Deflate64 => None,
            _ => Some(EntryFault::Locked("it is packed by a method other than Deflate")),
        };
        let mut file;
        let content = match fault {
            Some(fault) => Err(fault),
            None if !wants(index, &path) => Ok(None),
            None => {
                file = archive.by_index(index);
                file.as_mut()
                    .map(|file| Some(file as &mut dyn Read))
                    .map_err(|error| EntryFault::Other(error.to_string()))
            }
        };
        visit(Entry { index, path, size, modified, mode, content })?;
    }
    Ok(())
}

/// Some Windows programs part folders with backslashes. After a byte that is not ASCII, one may
/// instead be the second half of a Japanese or Chinese character.
fn windows_separators(name: &str) -> String {
    let before = std::iter::once('/').chain(name.chars());
    name.chars()
        .zip(before)
        .map(|(it, before)| if it == '\\' && before.is_ascii() { '/' } else { it })
        .collect()
}

fn each_tar_entry(
    reader: &mut dyn Read,
    wants: &dyn Fn(usize, &str) -> bool,
    visit: &mut dyn FnMut(Entry) -> Result<(), String>,
) -> Result<(), String> {
    let damaged = |error: io::Error| format!("it is not a sound tar archive ({})", cause(&error));
    // The tar crate holds a long name in memory whole, so what it may read for one header is capped.
    const LONGEST_HEADER: u64 = 1 << 20;
    let allowance = std::cell::Cell::new(LONGEST_HEADER);
    let mut archive = tar::Archive::new(Rationed { reader, allowance: &allowance });
    let mut total: u64 = 0;
    for (index, entry) in archive.entries().map_err(damaged)?.enumerate() {
        let mut entry = entry.map_err(damaged)?;
        let (kind, size) = (entry.header().entry_type(), entry.size());
        total = total.saturating_add(size);
        if total > LONGEST_TAR {
            return Err(format!("it holds more than the limit of {} GiB", LONGEST_TAR >> 30));
        }
        allowance.set(size + LONGEST_HEADER);
        if kind.is_pax_global_extensions() {
            continue;
        }
        let path = tidy(&names::from_bytes(&entry.path_bytes()), kind.is_dir());
        let (modified, mode) =
            (entry.header().mtime().ok(), entry.header().mode().unwrap_or_default());
        let content = if kind.is_symlink() || kind.is_hard_link() {
            Err(EntryFault::Link)
        } else if !kind.is_file() && !kind.is_dir() {
            Err(EntryFault::Other("it is not a regular file".to_owned()))
        } else if wants(index, &path) {
            Ok(Some(&mut entry as &mut dyn Read))
        } else {
            Ok(None)
        };
        visit(Entry { index, path, size, modified, mode, content })?;
    }
    Ok(())
}

/// Fails once it has read its allowance.
struct Rationed<'a> {
    reader: &'a mut dyn Read,
    allowance: &'a std::cell::Cell<u64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        let left = self.allowance.get().checked_sub(length as u64);
        self.allowance.set(left.ok_or_else(|| io::Error::other("a header is too long"))?);
        Ok(length)
    }
}

/// A path that stays inside its archive.
fn tidy(name: &str, is_folder: bool) -> String {
    let parts: Vec<&str> =
        name.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
    let path = parts.join("/");
    if is_folder && !path.is_empty() { path + "/" } else { path }
}
