//! Lists the files in archives, within limits.

use std::collections::HashSet;
use std::io::Cursor;

use clearway_core::base::limits::check_size;
use clearway_core::base::text::cause;
use clearway_core::base::{names, parallel};

use super::archive::{Entry, EntryFault, Format};
use super::store::{Argument, FileFault, ReadSeek, Store, StoredFile};

/// For an archive that is in no other, and may hold a class. The archives within it count too.
const OUTER: Allowance = Allowance::new(100_000, 1024);
/// For an archive within an archive, which is one student's.
const INNER: Allowance = Allowance::new(1000, 16);

#[derive(Clone)]
pub struct File {
    pub shown: String,
    /// As in [`StoredFile`]. An archive counts as a folder.
    pub place: String,
    pub fault: Option<FileFault>,
    pub argument: usize,
    /// Where in its place the part begins that the user did not name.
    found_from: usize,
    /// The stored file that it is, or that it is in.
    pub(super) stored: usize,
    /// Where it is in each archive around it, the outermost first.
    pub(super) entries: Vec<EntryPlace>,
}

#[derive(Clone, Copy)]
pub(super) struct EntryPlace {
    pub(super) format: Format,
    pub(super) index: usize,
}

/// The limits of one archive, and how much of them is used.
#[derive(Clone, Copy)]
struct Allowance {
    most_entries: usize,
    most_mebibytes: u64,
    entries: usize,
    bytes: u64,
}

impl Allowance {
    const fn new(most_entries: usize, most_mebibytes: u64) -> Self {
        Self { most_entries, most_mebibytes, entries: 0, bytes: 0 }
    }

    fn take(&mut self, entries: usize, bytes: u64) -> Result<(), String> {
        self.entries += entries;
        self.bytes += bytes;
        if self.entries > self.most_entries {
            return Err(format!("it has more than the limit of {} entries", self.most_entries));
        }
        if self.bytes > self.most_mebibytes << 20 {
            let limit = match self.most_mebibytes {
                mebibytes @ ..1024 => format!("{mebibytes} MiB"),
                mebibytes => format!("{} GiB", mebibytes / 1024),
            };
            return Err(format!("it unpacks to more than the limit of {limit}"));
        }
        Ok(())
    }
}

impl File {
    /// Whether it is, or is in, something that a system or a tool left behind.
    pub fn is_litter(&self) -> bool {
        // A hidden folder that the user named is meant.
        let (named, found) = self.place.split_at(self.found_from);
        names::is_litter(names::file_name(named))
            || found.split_inclusive('/').any(names::is_litter)
    }

    pub(crate) fn is_packed(&self) -> bool {
        !self.entries.is_empty()
    }

    fn unreadable(self, why: impl Into<String>) -> Self {
        Self { fault: Some(FileFault::Unreadable(why.into())), ..self }
    }

    fn is_archive_to_open(&self) -> bool {
        self.fault.is_none() && names::is_archive(&self.place) && !self.is_litter()
    }

    fn child(&self, format: Format, index: usize, path: &str) -> Self {
        Self {
            shown: format!("{}/{}", self.shown, path.trim_end_matches('/')),
            place: format!("{}/{path}", self.place),
            fault: path.ends_with('/').then_some(FileFault::EmptyFolder),
            entries: [&self.entries[..], &[EntryPlace { format, index }]].concat(),
            ..*self
        }
    }
}

const UNKNOWN_ARCHIVE: &str = "only zip, tar and tar.gz archives can be opened";

pub(super) fn list(
    store: &dyn Store,
    arguments: &[Argument],
    stored: Vec<StoredFile>,
) -> Vec<File> {
    let files = stored.into_iter().enumerate().map(
        |(stored, StoredFile { shown, place, argument, fault })| File {
            found_from: arguments[argument].place.len(),
            shown,
            place,
            fault,
            argument,
            stored,
            entries: Vec::new(),
        },
    );
    let (archives, mut files): (Vec<File>, Vec<File>) = files.partition(File::is_archive_to_open);
    let listed = parallel::map(&archives, |archive| {
        let list = || {
            let format = Format::of(&archive.place).ok_or(UNKNOWN_ARCHIVE)?;
            let mut opened = store.open(archive.stored).map_err(|error| cause(&error))?;
            list_archive(archive, format, &mut opened.reader, &mut OUTER.clone())
        };
        list().unwrap_or_else(|why| vec![archive.clone().unreadable(why)])
    });
    files.extend(listed.into_iter().flatten());
    files.sort_by_key(|file| file.stored);
    files
}

fn list_archive(
    archive: &File,
    format: Format,
    reader: &mut dyn ReadSeek,
    allowance: &mut Allowance,
) -> Result<Vec<File>, String> {
    let is_outer = archive.entries.is_empty();
    let mut files = Vec::new();
    let is_real = |file: &File| !file.place.ends_with('/') && !file.is_litter();
    let mut locked = 0;
    let wants = |_, path: &str| is_outer && Format::of(path).is_some();
    format.each_entry(reader, &wants, &mut |entry| {
        let file = archive.child(format, entry.index, &entry.path);
        // What is never unpacked does not count, so one student's video spoils no one else's row.
        let size_fault = check_size(entry.size).err().map(|error| EntryFault::Other(cause(&error)));
        let is_unpacked =
            size_fault.is_none() && !names::is_media(&entry.path) && !file.is_litter();
        allowance.take(1, if is_unpacked { entry.size } else { 0 })?;
        locked +=
            usize::from(matches!(entry.content, Err(EntryFault::Locked(_))) && is_real(&file));
        match entry.content.as_ref().err().cloned().or(size_fault) {
            _ if entry.path.is_empty() => {}
            Some(EntryFault::Link) => files.push(File { fault: Some(FileFault::Link), ..file }),
            Some(why) if file.fault.is_none() => files.push(file.unreadable(why)),
            _ if !file.is_archive_to_open() => files.push(file),
            _ if !is_outer => files.push(file.unreadable("archives may nest only two deep")),
            _ => files.extend(list_inner(file, entry, allowance)?),
        }
        Ok(())
    })?;

    let real_files = || files.iter().filter(|file| is_real(file));
    match real_files().next() {
        None => Err("the archive is empty".to_owned()),
        Some(File { fault: Some(FileFault::Unreadable(why)), .. })
            if real_files().count() == locked =>
        {
            Err(why.clone())
        }
        Some(_) => Ok(without_full_folders(files)),
    }
}

/// Fails only if the `outer` archive's allowance is spent. Any other fault is this archive's alone.
fn list_inner(archive: File, entry: Entry, outer: &mut Allowance) -> Result<Vec<File>, String> {
    let mut allowance = INNER;
    let list = || {
        let format = Format::of(&archive.place).ok_or(UNKNOWN_ARCHIVE)?;
        list_archive(&archive, format, &mut Cursor::new(entry.unpack()?), &mut allowance)
    };
    match list() {
        Ok(files) => {
            outer.take(allowance.entries, allowance.bytes)?;
            Ok(files)
        }
        Err(why) => Ok(vec![archive.unreadable(why)]),
    }
}

/// Keeps a folder's own entry only if nothing is in it.
fn without_full_folders(mut files: Vec<File>) -> Vec<File> {
    let mut full = HashSet::new();
    for file in &files {
        let mut place = file.place.trim_end_matches('/');
        while let Some((folder, _)) = place.rsplit_once('/')
            && full.insert(format!("{folder}/"))
        {
            place = folder;
        }
    }
    files.retain(|file| !full.contains(&file.place));
    files
}
