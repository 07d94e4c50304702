//! Runs a program on one case after another, each in a fresh folder with its two files.

use std::cell::Cell;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;
use std::{fs, io};

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::cause;

use super::launcher::Launcher;
use super::machine::{SecondTries, Turn};
use super::tree::Tree;
use super::watch::{Captured, Watch};
use crate::program::{Clock, Job, Output, Program};
use crate::temp::TempPath;
use crate::{temp, write_with_folders};

pub const FIELD: &str = "{field}";
pub const SCRIPT: &str = "{script}";
/// Node looks for this folder upwards too, so one copy above the runs' folders serves them all.
const PACKAGES: &str = "node_modules";

/// How a program is given its case.
#[derive(Clone)]
pub struct Inputs {
    /// What is typed first.
    pub stdin: Option<String>,
    /// Where the program looks for its files, if it takes no paths.
    pub field_file: Option<PathBuf>,
    pub script_file: Option<PathBuf>,
    /// The usual names of the two files.
    names: [&'static str; 2],
    script_use: ScriptUse,
}

/// What a program does with a script that its command does not mention.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScriptUse {
    File,
    Typed,
    /// It writes one.
    None,
}

impl Inputs {
    /// `names` are the usual ones of the field's file and the script's.
    pub fn new(names: [&'static str; 2], script_use: ScriptUse) -> Self {
        Self { stdin: None, field_file: None, script_file: None, names, script_use }
    }

    /// Settles how the script is given, and adds to a command the files that it does not mention.
    fn complete(&mut self, words: &mut Vec<OsString>) {
        let mentions = |placeholder: &str| {
            let mut texts = words.iter().filter_map(|it| it.to_str()).chain(self.stdin.as_deref());
            texts.any(|text| text.contains(placeholder))
        };
        let has_field = mentions(FIELD) || self.field_file.is_some();
        let has_script = mentions(SCRIPT) || self.script_file.is_some();
        if self.script_use != ScriptUse::None && has_script {
            self.script_use = ScriptUse::File;
        } else if self.script_use == ScriptUse::File && mentions(FIELD) {
            self.script_use = ScriptUse::Typed;
        }
        if !has_field {
            words.push(FIELD.into());
        }
        if !has_script && self.script_use == ScriptUse::File {
            words.push(SCRIPT.into());
        }
    }

    /// The paths of the field and the script in a run's folder.
    fn paths(&self, folder: &Path) -> [PathBuf; 2] {
        // A program that ignores its arguments must not find its input by a usual name.
        let path = |own: &Option<PathBuf>, name| {
            folder.join(own.clone().unwrap_or(format!("case-{name}").into()))
        };
        [path(&self.field_file, self.names[0]), path(&self.script_file, self.names[1])]
    }

    fn typed(&self, job: &Job, [field, script]: &[PathBuf; 2]) -> String {
        let mut texts = Vec::new();
        if let Some(text) = &self.stdin {
            texts.push(
                text.replace("\\n", "\n")
                    .replace(FIELD, &field.to_string_lossy())
                    .replace(SCRIPT, &script.to_string_lossy()),
            );
        }
        if job.types_paths {
            let paths =
                [field].into_iter().chain((self.script_use == ScriptUse::File).then_some(script));
            texts.extend(paths.map(|path| path.to_string_lossy().into_owned()));
        }
        if job.types_field {
            texts.push(job.files.field.clone());
        }
        if self.script_use == ScriptUse::Typed && !job.files.script.is_empty() {
            texts.push(job.files.script.clone());
        }
        texts
            .into_iter()
            .map(|text| if text.ends_with('\n') { text } else { text + "\n" })
            .collect()
    }
}

pub struct Runner<'a> {
    words: Vec<OsString>,
    inputs: Inputs,
    launcher: Launcher<'a>,
    scratch: TempPath,
    /// A folder that its command names, which must last as long as it does.
    _kept: Option<TempPath>,
    /// What each run's folder starts with.
    own_files: Tree,
    /// `None` for a program that was built from its source, which has no business with those files.
    current_folder: Option<OnceLock<Tree>>,
    runs: AtomicUsize,
    second_tries: SecondTries,
    pub on_run: &'a (dyn Fn() + Sync),
}

pub fn replaced(word: &OsStr, placeholder: &str, path: &Path) -> OsString {
    let Some(text) = word.to_str() else { return word.to_owned() };
    text.split(placeholder).map(OsStr::new).collect::<Vec<_>>().join(path.as_os_str())
}

impl<'a> Runner<'a> {
    /// The user's own command, which runs in a copy of `dir` if there is one.
    pub fn of_command(
        words: Vec<OsString>,
        inputs: Inputs,
        dir: Option<&Path>,
    ) -> Result<Self, Diagnostic> {
        let scratch = TempPath::scratch()?;
        let own_files = dir.map(|dir| own_files(dir, scratch.path())).transpose();
        let own_files = own_files.map_err(cannot_set_up)?.unwrap_or_default();
        let runner = Self::of_build(words, inputs, Launcher::default(), scratch, own_files);
        Ok(Self { current_folder: Some(OnceLock::new()), ..runner })
    }

    pub fn keeping(self, folder: TempPath) -> Self {
        Self { _kept: Some(folder), ..self }
    }

    /// The same in the sandbox, where it gets no copy of the current folder.
    pub(super) fn confined(self, launcher: Launcher<'a>) -> Self {
        Self { launcher, current_folder: None, ..self }
    }

    pub(super) fn of_build(
        mut words: Vec<OsString>,
        mut inputs: Inputs,
        launcher: Launcher<'a>,
        scratch: TempPath,
        own_files: Tree,
    ) -> Self {
        inputs.complete(&mut words);
        let runs = AtomicUsize::new(0);
        Self {
            words,
            inputs,
            launcher,
            scratch,
            _kept: None,
            own_files,
            current_folder: None,
            runs,
            second_tries: SecondTries::default(),
            on_run: &|| {},
        }
    }

    fn prepare(&self, folder: &Path, job: &Job) -> io::Result<()> {
        let [field, script] = self.inputs.paths(folder);
        write_with_folders(&field, job.files.field.as_bytes())?;
        if self.inputs.script_use == ScriptUse::File {
            write_with_folders(&script, job.files.script.as_bytes())?;
        }
        self.own_files.copy_into(folder)?;
        match &self.current_folder {
            Some(tree) if job.copies_folder => {
                tree.get_or_init(Tree::of_current_folder).copy_into(folder)
            }
            _ => Ok(()),
        }
    }
}

impl Program for Runner<'_> {
    fn run(&self, job: &Job) -> Result<Output, Diagnostic> {
        let (command, took) = (Cell::default(), Cell::default());
        let attempt = |turn| {
            let place =
                self.scratch.path().join(self.runs.fetch_add(1, Ordering::Relaxed).to_string());
            let folder = place.join("work");
            let inside = self.launcher.inside(&folder);
            let paths = self.inputs.paths(inside);
            let fill_in =
                |word: &OsString| replaced(&replaced(word, FIELD, &paths[0]), SCRIPT, &paths[1]);
            let words: Vec<OsString> = self.words.iter().map(fill_in).collect();
            let Job { typing, timeout, early_stop, .. } = *job;
            // The user's own command may only start a container, and use no CPU time itself.
            let clock = if self.launcher.confinement.is_some() { job.clock } else { Clock::Wall };
            let watch = Watch {
                input: &self.inputs.typed(job, &paths),
                typing,
                timeout,
                clock,
                early_stop,
            };

            let ran = self
                .prepare(&folder, job)
                .map_err(|error| cannot_set_up(error).message().to_owned())
                .and_then(|()| {
                    let began = Instant::now();
                    let ran = self.launcher.run(&words, &folder, &watch, turn);
                    took.set(began.elapsed());
                    ran
                });
            temp::remove(&place);
            // The scratch folders' names are random, and their digits could pass for an answer.
            let own_prefix = format!("{}{}", inside.display(), std::path::MAIN_SEPARATOR);
            let text = |bytes: &[u8]| {
                temp::without_scratch_paths(
                    &String::from_utf8_lossy(bytes).replace(&own_prefix, ""),
                )
            };
            command.set(text(words.join(OsStr::new(" ")).as_encoded_bytes()));
            ran.map(|(captured, end)| {
                let [out, errors] =
                    [&captured.out, &captured.errors].map(|bytes| text(bytes).into_bytes());
                (Captured { out, errors, ..captured }, end)
            })
        };
        let ran = match job.clock {
            Clock::Cpu => self.second_tries.run(attempt),
            Clock::Wall => attempt(Turn::Shared),
        };
        (self.on_run)();
        let (captured, end) = ran.map_err(Diagnostic::error)?;
        let [out, errors] = [captured.out, captured.errors]
            .map(|bytes| String::from_utf8(bytes).unwrap_or_default());
        Ok(Output { command: command.take(), out, errors, end, took: took.get() })
    }
}

fn cannot_set_up(error: io::Error) -> Diagnostic {
    Diagnostic::error(format!("cannot set up the program's folder: {}", cause(&error)))
}

fn own_files(dir: &Path, scratch: &Path) -> io::Result<Tree> {
    if dir.join(PACKAGES).is_dir() {
        fs::create_dir(scratch.join(PACKAGES))?;
        Tree::of(&dir.join(PACKAGES), "")?.copy_into(&scratch.join(PACKAGES))?;
    }
    Tree::of(dir, PACKAGES)
}
