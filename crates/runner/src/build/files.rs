//! Puts a student's files back as they had them, after a course site and an archiver have had their way.

use clearway_core::base::names;
use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::Source;
use clearway_core::base::text::quoted;

use super::language::LANGUAGES;
use super::renaming::without_copy_number;

/// A file as it was sent. Its path has `/` between folders.
pub struct SourceFile {
    pub path: String,
    pub bytes: Vec<u8>,
    pub mode: u32,
}

const RUN: &str = "run";
const BUILD: &str = "build";

/// The files from the program's own top folder down, and the scripts `build` and `run` if it has them.
pub(super) struct ProjectFiles {
    pub(super) files: Vec<NewFile>,
    /// The path that each was sent under.
    pub(super) sent_as: Vec<String>,
    pub(super) build: Option<String>,
    pub(super) run: Option<String>,
}

/// Words that every release of Clearway has in its binary.
const OWN_WORDS: &[u8] = b"one of Clearway's own cases cannot be run";

/// Whether a file is Clearway itself, which knows every answer.
pub fn is_clearway(path: &str, bytes: &[u8]) -> bool {
    let name = names::file_name(path).to_lowercase();
    (name.starts_with("clearway") && name.ends_with(".whl"))
        || (bytes.contains(&0) && memchr::memmem::find(bytes, OWN_WORDS).is_some())
}

impl SourceFile {
    fn folder(&self) -> &str {
        &self.path[..self.path.len() - names::file_name(&self.path).len()]
    }

    /// What it must hold to be started, if it is the script or the Linux binary called `name`.
    fn as_command(&self, name: &str) -> Option<Vec<u8>> {
        let own_name = names::file_name(&self.path);
        if without_copy_number(own_name).as_deref().unwrap_or(own_name) != name {
            return None;
        }
        if self.bytes.starts_with(b"\x7fELF") {
            return Some(self.bytes.clone());
        }
        let source = Source::new(name, self.bytes.as_slice());
        match source.text() {
            text if text.contains('\0') => None,
            text if text.starts_with("#!") => Some(text.into()),
            text => (self.mode & 0o100 != 0).then(|| format!("#!/bin/sh\n{text}").into()),
        }
    }
}

impl ProjectFiles {
    pub(super) fn of(sent: &[SourceFile]) -> Result<Self, String> {
        let run = topmost_run(sent)?;
        let top = run.map_or_else(|| common_folder(sent), SourceFile::folder);
        let mut layout = Self { files: Vec::new(), sent_as: Vec::new(), build: None, run: None };
        for file in sent {
            let Some(path) = file.path.strip_prefix(top) else { continue };
            let mut new = NewFile::new(path, file.bytes.as_slice());
            for (name, command) in [(RUN, &mut layout.run), (BUILD, &mut layout.build)] {
                if let Some(content) = file.as_command(name).filter(|_| file.folder() == top) {
                    new = NewFile::new(name, content);
                    *command = Some(format!("./{name}"));
                }
            }
            layout.files.push(new);
            layout.sent_as.push(file.path.clone());
        }
        Ok(layout)
    }

    /// Fails if two different files have one path.
    pub(super) fn without_twins(mut files: Vec<NewFile>) -> Result<Vec<NewFile>, String> {
        files.sort_by(|one, other| one.path.cmp(&other.path));
        files.dedup_by(|one, other| one.path == other.path && one.content == other.content);
        match files.windows(2).find(|pair| pair[0].path == pair[1].path) {
            Some(pair) => Err(format!(
                "there is no telling which of two files counts as {}",
                quoted(&pair[0].path)
            )),
            None => Ok(files),
        }
    }
}

fn topmost_run(sent: &[SourceFile]) -> Result<Option<&SourceFile>, String> {
    let depth = |file: &SourceFile| file.path.matches('/').count();
    let mut runs: Vec<&SourceFile> =
        sent.iter().filter(|file| file.as_command(RUN).is_some()).collect();
    runs.sort_by_key(|run| depth(run));
    match runs[..] {
        [one, other, ..] if depth(one) == depth(other) => Err(format!(
            "there is no telling whether {} or {} starts the program",
            quoted(&one.path),
            quoted(&other.path)
        )),
        _ => Ok(runs.first().copied()),
    }
}

/// The deepest folder that holds every file. A package must keep its own name, so it is never that.
fn common_folder(sent: &[SourceFile]) -> &str {
    let Some(first) = sent.first() else { return "" };
    let is_a_package = |folder: &str| {
        let mut marks = LANGUAGES.iter().filter_map(|it| it.package_file.as_deref());
        marks.any(|mark| sent.iter().any(|file| file.path.strip_prefix(folder) == Some(mark)))
    };
    let folders = first.path.match_indices('/').map(|(slash, _)| &first.path[..=slash]);
    let holds_all = |folder: &&str| {
        sent.iter().all(|file| file.path.starts_with(folder)) && !is_a_package(folder)
    };
    folders.take_while(holds_all).last().unwrap_or_default()
}
