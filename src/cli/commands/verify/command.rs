//! The program under test as a command: its scratch folder, its two files and its input.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;
use std::{fs, io};

use clap::{Args, ValueHint};

use crate::base::source::Diagnostic;
use crate::base::text::cause;
use crate::cli::drafts::Draft;
use crate::cli::folder::write_with_folders;
use crate::cli::process;
use crate::engine::examine::Tweak;
use crate::verbs::verify::{Job, Output, Program};

const FIELD: &str = "{field}";
const SCRIPT: &str = "{script}";
pub(super) const SUBMISSION: &str = "{submission}";
/// The most bytes of a folder that are copied for each run.
const MOST_COPIED: u64 = 256 << 20;

#[derive(Args, Clone)]
#[command(next_help_heading = "Talking to the program")]
pub(super) struct CommandArgs {
    /// What to type first; it may hold {field}, {script} and \n
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    stdin: Option<String>,
    /// Run the program in a scratch copy of this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    dir: Option<PathBuf>,
    /// Where in that copy the program looks for the field
    #[arg(long, value_name = "PATH")]
    field_file: Option<PathBuf>,
    /// Where in that copy the program looks for the script
    #[arg(long, value_name = "PATH")]
    script_file: Option<PathBuf>,
    /// The program and its arguments, in which {field} and {script} stand for the two files
    #[arg(last = true, value_name = "COMMAND", help_heading = "Arguments", required_unless_present = "export", value_hint = ValueHint::CommandWithArguments)]
    pub(super) words: Vec<OsString>,
}

/// What a program does with a script that its command does not mention.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScriptUse {
    File,
    Typed,
    /// It writes one.
    None,
}

pub(super) struct Runner<'a> {
    args: CommandArgs,
    /// The names of the two files, unless the program has its own.
    names: [&'static str; 2],
    script_use: ScriptUse,
    scratch: Draft,
    runs: AtomicUsize,
    on_run: &'a (dyn Fn() + Sync),
}

fn replaced(word: &OsStr, placeholder: &str, path: &Path) -> OsString {
    let Some(text) = word.to_str() else { return word.to_owned() };
    text.split(placeholder).map(OsStr::new).collect::<Vec<_>>().join(path.as_os_str())
}

impl CommandArgs {
    pub(super) fn mentions(&self, placeholder: &str) -> bool {
        let words = self
            .words
            .iter()
            .map(OsString::as_os_str)
            .chain(self.dir.as_deref().map(Path::as_os_str));
        words
            .filter_map(OsStr::to_str)
            .chain(self.stdin.as_deref())
            .any(|word| word.contains(placeholder))
    }

    /// The command for one student's folder or file.
    pub(super) fn for_submission(&self, path: &Path) -> Self {
        Self {
            words: self.words.iter().map(|word| replaced(word, SUBMISSION, path)).collect(),
            dir: self.dir.as_ref().map(|dir| replaced(dir.as_os_str(), SUBMISSION, path).into()),
            stdin: self
                .stdin
                .as_ref()
                .map(|text| text.replace(SUBMISSION, &path.to_string_lossy())),
            ..self.clone()
        }
    }

    /// Makes a word whole if it is a path from here, since the program runs elsewhere. Such a path
    /// may follow `=`, or be one of a list, as in a class path.
    fn anchored(&self, word: &OsStr, is_program: bool) -> OsString {
        let anchor = |part: &str| {
            let path = Path::new(part);
            let is_in_copy = self
                .dir
                .as_ref()
                .is_some_and(|dir| dir.join(path).exists() && !part.starts_with(".."));
            // A bare word names a program on the PATH, and may be a verb such as `run`.
            let may_be_a_path = part.contains(['/', std::path::MAIN_SEPARATOR])
                || (!is_program && (part.contains('.') || path.is_file()));
            let exists =
                path.exists() || (part.ends_with("/*") && path.parent().is_some_and(Path::exists));
            match std::path::absolute(path) {
                Ok(whole) if may_be_a_path && exists && !is_in_copy => {
                    whole.to_string_lossy().into_owned()
                }
                _ => part.to_owned(),
            }
        };
        let Some(text) = word.to_str() else {
            return std::path::absolute(word).map_or(word.to_owned(), Into::into);
        };
        let (flag, value) = text
            .split_at(text.find('=').filter(|_| text.starts_with('-')).map_or(0, |sign| sign + 1));
        if Path::new(value).exists() || cfg!(windows) {
            return format!("{flag}{}", anchor(value)).into();
        }
        format!("{flag}{}", value.split(':').map(anchor).collect::<Vec<_>>().join(":")).into()
    }
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        args: &CommandArgs,
        names: [&'static str; 2],
        mut script_use: ScriptUse,
        on_run: &'a (dyn Fn() + Sync),
    ) -> Result<Self, Diagnostic> {
        for path in [&args.field_file, &args.script_file].into_iter().flatten() {
            if !path
                .components()
                .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
            {
                return Err(Diagnostic::error(format!(
                    "{} must be a path within the program's folder",
                    path.display()
                )));
            }
        }
        let has_field = args.mentions(FIELD) || args.field_file.is_some();
        let has_script = args.mentions(SCRIPT) || args.script_file.is_some();
        if script_use != ScriptUse::None && has_script {
            script_use = ScriptUse::File;
        } else if script_use == ScriptUse::File && args.mentions(FIELD) {
            script_use = ScriptUse::Typed;
        }
        let mut words: Vec<OsString> = args
            .words
            .iter()
            .enumerate()
            .map(|(index, word)| args.anchored(word, index == 0))
            .collect();
        if !has_field {
            words.push(FIELD.into());
        }
        if !has_script && script_use == ScriptUse::File {
            words.push(SCRIPT.into());
        }
        let scratch = Draft::folder_in(&std::env::temp_dir()).map_err(|error| {
            Diagnostic::error(format!("cannot make a scratch folder: {}", cause(&error)))
        })?;
        Ok(Self {
            args: CommandArgs { words, ..args.clone() },
            names,
            script_use,
            scratch,
            runs: AtomicUsize::new(0),
            on_run,
        })
    }

    /// Fills a run's folder, and gives the paths of the field and the script.
    fn prepare(&self, folder: &Path, job: &Job) -> io::Result<[PathBuf; 2]> {
        fs::create_dir(folder)?;
        if let Some(dir) = &self.args.dir {
            copy_folder(dir, folder, &mut 0)?;
        }
        let field =
            folder.join(self.args.field_file.as_deref().unwrap_or(Path::new(self.names[0])));
        let script =
            folder.join(self.args.script_file.as_deref().unwrap_or(Path::new(self.names[1])));
        let script_file =
            (self.script_use == ScriptUse::File).then_some((&script, &job.files.script));
        for (path, text) in [(&field, &job.files.field)].into_iter().chain(script_file) {
            // Through a link, this would write over a file of the user's.
            if self.args.dir.is_some()
                && path.ancestors().take_while(|&it| it != folder).any(Path::is_symlink)
            {
                return Err(io::Error::other("the path of an input goes through a link"));
            }
            if path.parent() == Some(folder) {
                fs::write(path, text)?
            } else {
                write_with_folders(path, text.as_bytes())?
            }
        }
        if job.tweaks.contains(&Tweak::LinkedFolder) {
            for entry in fs::read_dir(".")?.flatten() {
                // A name that is taken stays as it is.
                let _ = link(&std::path::absolute(entry.path())?, &folder.join(entry.file_name()));
            }
        }
        Ok([field, script])
    }

    fn input(&self, job: &Job, [field, script]: &[PathBuf; 2]) -> String {
        let mut texts = Vec::new();
        if let Some(text) = &self.args.stdin {
            texts.push(
                text.replace("\\n", "\n")
                    .replace(FIELD, &field.to_string_lossy())
                    .replace(SCRIPT, &script.to_string_lossy()),
            );
        }
        if job.tweaks.contains(&Tweak::FieldTyped) {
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

impl Program for Runner<'_> {
    fn run(&self, job: &Job) -> Result<Output, Diagnostic> {
        let folder =
            self.scratch.path().join(self.runs.fetch_add(1, Ordering::Relaxed).to_string());
        let paths = self.prepare(&folder, job).map_err(|error| {
            Diagnostic::error(format!("cannot set up the program's folder: {}", cause(&error)))
        })?;
        let words: Vec<OsString> = self
            .args
            .words
            .iter()
            .map(|word| replaced(&replaced(word, FIELD, &paths[0]), SCRIPT, &paths[1]))
            .collect();
        let is_in_copy = self.args.dir.is_some() && Path::new(&words[0]).components().count() > 1;
        let mut command =
            Command::new(if is_in_copy { folder.join(&words[0]) } else { words[0].clone().into() });
        command.args(&words[1..]).current_dir(&folder);

        let began = Instant::now();
        let ran = process::run(command, &self.input(job, &paths), job);
        let took = began.elapsed();
        let _ = fs::remove_dir_all(&folder);
        (self.on_run)();
        let (captured, end) = ran.map_err(|error| {
            Diagnostic::error(format!("cannot start {}: {}", words[0].display(), cause(&error)))
        })?;
        // The scratch folder's name differs from run to run, and says nothing.
        let own_prefix = format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace(&own_prefix, "");
        let command = text(words.join(OsStr::new(" ")).as_encoded_bytes());
        Ok(Output { command, out: text(&captured.out), errors: text(&captured.errors), end, took })
    }
}

/// Links stay links. So does `node_modules`, which is large and is only read.
fn copy_folder(from: &Path, to: &Path, copied: &mut u64) -> io::Result<()> {
    for entry in from.read_dir()? {
        let entry = entry?;
        let (kind, name, target) =
            (entry.file_type()?, entry.file_name(), to.join(entry.file_name()));
        if kind.is_symlink() || name == "node_modules" {
            link(&std::path::absolute(entry.path())?, &target)?;
        } else if kind.is_dir()
            && name != ".git"
            && !name.as_encoded_bytes().starts_with(b".clearway-")
        {
            fs::create_dir(&target)?;
            copy_folder(&entry.path(), &target, copied)?;
        } else if kind.is_file() {
            *copied += entry.metadata()?.len();
            if *copied > MOST_COPIED {
                return Err(io::Error::other(format!(
                    "it holds more than the limit of {} MiB",
                    MOST_COPIED >> 20
                )));
            }
            fs::copy(entry.path(), &target)?;
        }
    }
    Ok(())
}

#[cfg(unix)]
fn link(original: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, link)
}

#[cfg(not(unix))]
fn link(original: &Path, link: &Path) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if original.is_dir() { symlink_dir(original, link) } else { symlink_file(original, link) }
}
