//! Reads zip archives in memory, within limits. Nothing is extracted.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::roster::is_litter;
use crate::cli::disk::{check_size, read_limited};

#[derive(Clone, Copy)]
pub(super) struct Limits {
    entries: usize,
    unpacked_mebibytes: u64,
}

/// For an archive on the disk, which may hold a class.
pub(super) const OUTER: Limits = Limits { entries: 100_000, unpacked_mebibytes: 1024 };
/// For an archive within an archive, which is one student's.
pub(super) const INNER: Limits = Limits { entries: 1000, unpacked_mebibytes: 16 };

pub(super) fn is_archive(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("zip"))
}

/// Clones share the bytes and the directory, so each thread can have one.
#[derive(Clone)]
pub(super) struct Archive<'bytes>(ZipArchive<Cursor<&'bytes [u8]>>);

pub(super) struct Entry {
    index: usize,
    /// With `/` between folders, and after the name of a folder.
    pub(super) path: String,
    size: u64,
}

impl Entry {
    pub(super) fn is_folder(&self) -> bool {
        self.path.ends_with('/')
    }
}

impl<'bytes> Archive<'bytes> {
    /// The archive, with its files and empty folders in order and no litter, or why it is refused.
    pub(super) fn open(bytes: &'bytes [u8], limits: Limits) -> Result<(Self, Vec<Entry>), String> {
        let damaged = |error| format!("it is not a sound zip archive ({error})");
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        if archive.len() > limits.entries {
            return Err(format!("it has more than the limit of {} entries", limits.entries));
        }
        let mut entries = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index).map_err(damaged)?;
            // macOS writes UTF-8 without saying so, and some Windows programs write backslashes.
            let name = std::str::from_utf8(entry.name_raw())
                .map(Into::into)
                .or_else(|_| entry.name())
                .map_err(damaged)?;
            let parts: Vec<_> =
                name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
            // Litter still shows that the folder around it is there.
            let kept = parts.iter().take_while(|part| !is_litter(part)).count();
            let path = parts[..kept].join("/");
            entries.extend((kept > 0).then(|| match entry.is_dir() || kept < parts.len() {
                true => Entry { index, path: path + "/", size: 0 },
                false => Entry { index, path, size: entry.size() },
            }));
        }
        entries.sort_by(|one, other| one.path.cmp(&other.path));
        // In this order, what is in a folder comes straight after it.
        entries.dedup_by(|entry, before| {
            let is_inside = before.is_folder() && entry.path.starts_with(&before.path);
            if is_inside {
                std::mem::swap(entry, before);
            }
            is_inside
        });
        // An entry that is too large by itself is never unpacked, and spoils only its own row.
        let unpacked: u64 =
            entries.iter().map(|entry| entry.size).filter(|&size| check_size(size).is_ok()).sum();
        if unpacked > limits.unpacked_mebibytes << 20 {
            return Err(format!(
                "it unpacks to more than the limit of {} MiB",
                limits.unpacked_mebibytes
            ));
        }
        Ok((Self(archive), entries))
    }

    pub(super) fn read(&mut self, entry: &Entry) -> io::Result<Vec<u8>> {
        // The limits rest on the stated sizes, so an entry may not outgrow its own.
        let bytes = read_limited(
            self.0.by_index(entry.index)?.take(entry.size.saturating_add(1)),
            entry.size,
        )?;
        if bytes.len() as u64 == entry.size {
            Ok(bytes)
        } else {
            Err(io::Error::other("its size is not the one that the archive states"))
        }
    }
}
