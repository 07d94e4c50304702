//! All the files that were handed in, which are read whenever a verb asks.
//!
//! No file is kept, so memory does not grow with the size of the class's work.

use std::io::Cursor;

use clearway_core::base::limits::read_limited;
use clearway_core::base::parallel;
use clearway_core::base::text::cause;

use super::listing::{self, File};
use super::store::{Argument, ReadSeek, Store, StoredFile};

/// The bytes of an archive's files that are unpacked before they are worked on together.
const BATCH_BYTES: u64 = 1 << 20;
const BATCH_FILES: usize = 512;

pub struct Inventory<'a> {
    store: &'a dyn Store,
    pub arguments: Vec<Argument>,
    /// In the order of their locations.
    pub files: Vec<File>,
}

#[derive(Clone)]
pub struct FileContent {
    pub bytes: Vec<u8>,
    pub modified: Option<u64>,
    /// Unix's permissions, or 0.
    pub mode: u32,
}

/// Whether files are worked on by every core.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Parallel,
    OneByOne,
}

impl Pace {
    pub fn map<'a, T: Sync, R: Send>(
        self,
        items: &'a [T],
        work: impl Fn(&'a T) -> R + Sync,
    ) -> Vec<R> {
        match self {
            Self::Parallel => parallel::map(items, work),
            Self::OneByOne => items.iter().map(work).collect(),
        }
    }
}

type Visit<'a, T> = dyn Fn(usize, &Result<FileContent, String>) -> T + Sync + 'a;

impl<'a> Inventory<'a> {
    pub fn new(store: &'a dyn Store, arguments: Vec<Argument>, stored: Vec<StoredFile>) -> Self {
        let files = listing::list(store, &arguments, stored);
        Self { store, arguments, files }
    }

    /// The arguments that make up the download.
    pub(crate) fn downloaded(&self) -> impl Iterator<Item = &Argument> {
        self.arguments.iter().filter(|argument| argument.exception.is_none())
    }

    pub(crate) fn is_downloaded(&self, file: usize) -> bool {
        self.arguments[self.files[file].argument].exception.is_none()
    }

    /// Reads the `wanted` files, whose indices must be in order, and gives what `visit` makes of each.
    pub fn read<T: Send>(&self, wanted: &[usize], pace: Pace, visit: &Visit<T>) -> Vec<T> {
        let in_one_file =
            |one: &usize, other: &usize| self.files[*one].stored == self.files[*other].stored;
        let groups: Vec<&[usize]> = wanted.chunk_by(in_one_file).collect();
        pace.map(&groups, |group| self.read_stored(group, pace, visit))
            .into_iter()
            .flatten()
            .collect()
    }

    /// Reads a file that is in no archive.
    pub(crate) fn read_loose(&self, file: &File) -> Result<FileContent, String> {
        let opened = self.store.open(file.stored).map_err(|error| cause(&error))?;
        let bytes = read_limited(opened.reader, opened.size).map_err(|error| cause(&error))?;
        Ok(FileContent { bytes, modified: opened.modified, mode: opened.mode })
    }

    /// `group` is one stored file, or some of the files within one.
    fn read_stored<T: Send>(&self, group: &[usize], pace: Pace, visit: &Visit<T>) -> Vec<T> {
        let first = &self.files[group[0]];
        if !first.is_packed() {
            return vec![visit(group[0], &self.read_loose(first))];
        }
        let mut batch = Batch { visit, pace, waiting: Vec::new(), bytes: 0, results: Vec::new() };
        match self.store.open(first.stored) {
            Ok(mut opened) => self.read_archive(group, 0, &mut opened.reader, &mut batch),
            Err(error) => batch.fail(group, &cause(&error)),
        }
        batch.finish()
    }

    /// `depth` archives lie around this one.
    fn read_archive<T: Send>(
        &self,
        group: &[usize],
        depth: usize,
        reader: &mut dyn ReadSeek,
        batch: &mut Batch<T>,
    ) {
        let entry_of = |file: usize| self.files[file].entries[depth].index;
        let mut left = group;
        let wants = |index: usize, _: &str| {
            group.binary_search_by_key(&index, |&file| entry_of(file)).is_ok()
        };
        let result =
            self.files[group[0]].entries[depth].format.each_entry(reader, &wants, &mut |entry| {
                let (inside, later) =
                    left.split_at(left.partition_point(|&file| entry_of(file) <= entry.index));
                left = later;
                let (modified, mode) = (entry.modified, entry.mode);
                match inside.first().map(|&first| (first, entry.unpack())) {
                    None => {}
                    Some((_, Err(why))) => batch.fail(inside, &why),
                    Some((file, Ok(bytes))) if self.files[file].entries.len() == depth + 1 => {
                        batch.push(file, Ok(FileContent { bytes, modified, mode }))
                    }
                    Some((_, Ok(bytes))) => {
                        self.read_archive(inside, depth + 1, &mut Cursor::new(bytes), batch)
                    }
                }
                Ok(())
            });
        batch.fail(left, &result.err().unwrap_or_else(|| "the archive has changed".to_owned()));
    }
}

/// Unpacked files that wait to be worked on together.
struct Batch<'a, T> {
    visit: &'a Visit<'a, T>,
    pace: Pace,
    waiting: Vec<(usize, Result<FileContent, String>)>,
    bytes: u64,
    results: Vec<T>,
}

impl<T: Send> Batch<'_, T> {
    fn push(&mut self, file: usize, content: Result<FileContent, String>) {
        self.bytes += content.as_ref().map_or(0, |content| content.bytes.len() as u64);
        self.waiting.push((file, content));
        if self.bytes > BATCH_BYTES || self.waiting.len() == BATCH_FILES {
            self.work();
        }
    }

    fn fail(&mut self, files: &[usize], why: &str) {
        for &file in files {
            self.push(file, Err(why.to_owned()));
        }
    }

    fn work(&mut self) {
        let (waiting, visit) = (std::mem::take(&mut self.waiting), self.visit);
        self.results.extend(self.pace.map(&waiting, |(file, content)| visit(*file, content)));
        self.bytes = 0;
    }

    fn finish(mut self) -> Vec<T> {
        self.work();
        self.results
    }
}
