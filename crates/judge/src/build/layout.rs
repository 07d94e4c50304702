//! Puts a student's files back as they had them, after a course site and an archiver have had their way.

use std::collections::{HashMap, HashSet};

use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::Source;
use clearway_core::base::text::quoted;
use clearway_course::names;

use super::classes;
use super::code::Code;
use super::language::LANGUAGES;

/// A file as it was sent. Its path has `/` between folders.
pub struct Sent {
    pub path: String,
    pub bytes: Vec<u8>,
    pub mode: u32,
}

const RUN: &str = "run";
const BUILD: &str = "build";

/// The files from the program's own top folder down, and the scripts `build` and `run` if it has them.
pub(super) struct Layout {
    pub(super) files: Vec<NewFile>,
    pub(super) build: Option<String>,
    pub(super) run: Option<String>,
}

impl Sent {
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

impl Layout {
    pub(super) fn of(sent: &[Sent]) -> Result<Self, String> {
        let run = topmost_run(sent)?;
        let top = run.map_or_else(|| common_folder(sent), Sent::folder);
        let mut layout = Self { files: Vec::new(), build: None, run: None };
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

fn topmost_run(sent: &[Sent]) -> Result<Option<&Sent>, String> {
    let depth = |file: &Sent| file.path.matches('/').count();
    let mut runs: Vec<&Sent> = sent.iter().filter(|file| file.as_command(RUN).is_some()).collect();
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
fn common_folder(sent: &[Sent]) -> &str {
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

/// `main.py` for Canvas's `main-1.py`, and for a browser's `main (1).py`.
fn without_copy_number(name: &str) -> Option<String> {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let (before, number) = match stem.strip_suffix(')') {
        Some(stem) => stem.rsplit_once('(')?,
        None => stem.rsplit_once('-')?,
    };
    let is_a_copy = !before.is_empty() && number.parse::<u16>().is_ok();
    is_a_copy.then(|| format!("{}{extension}", before.trim_end()))
}

/// Gives each file the name that its class needs, or that it had before it was numbered as a copy.
pub(super) fn restore_names(all: &mut [Code]) {
    let mentioned: HashSet<String> =
        all.iter().flat_map(Code::names_mentioned).map(str::to_owned).collect();
    let restored = |code: &Code| {
        let by_class = classes::public_class(code).filter(|_| code.language.named_by_class);
        let name = match by_class {
            Some(class) => format!("{class}.{}", names::extension(code.name())?),
            None => {
                without_copy_number(code.name()).filter(|_| !mentioned.contains(code.name()))?
            }
        };
        Some(format!("{}{name}", code.folder()))
    };
    let paths: HashMap<usize, String> =
        all.iter().filter_map(|code| Some((code.file, restored(code)?))).collect();
    for code in all {
        if let Some(path) = paths.get(&code.file) {
            code.path.clone_from(path);
        }
    }
}
