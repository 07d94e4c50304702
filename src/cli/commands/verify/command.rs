//! The program under test as a command: its scratch folder, its two files and its input.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;
use std::{fs, io};

use clap::{Args, ValueHint};

use crate::base::source::Diagnostic;
use crate::base::text::cause;
use crate::cli::drafts::Draft;
use crate::cli::folder::write_with_folders;
use crate::cli::process::{self, tree::Tree};
use crate::engine::examine::Tweak;
use crate::verbs::verify::{Job, Output, Program};

const FIELD: &str = "{field}";
const SCRIPT: &str = "{script}";
/// Node looks for this folder upwards too, so one copy above the runs' folders serves them all.
const PACKAGES: &str = "node_modules";
pub(super) const SUBMISSION: &str = "{submission}";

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
    /// What each run's folder starts with.
    own_files: Tree,
    current_folder: OnceLock<Tree>,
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

    /// Whether the command needs a student's work as a folder.
    pub(super) fn needs_a_folder(&self) -> bool {
        let is_in_dir =
            self.dir.as_ref().is_some_and(|dir| dir.to_string_lossy().contains(SUBMISSION));
        is_in_dir || ["/", "\\"].iter().any(|end| self.mentions(&format!("{SUBMISSION}{end}")))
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
            // A bare word may be a verb such as `run`. If it is a file, the program fails without it,
            // and is then given a copy of the current folder.
            let may_be_a_path = part.contains(['/', std::path::MAIN_SEPARATOR])
                || (!is_program && part.contains('.'));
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
        let scratch = Draft::scratch()?;
        let own_files = args.dir.as_deref().map(|dir| own_files(dir, scratch.path())).transpose();
        let own_files = own_files.map_err(cannot_set_up)?.unwrap_or_default();
        Ok(Self {
            args: CommandArgs { words, ..args.clone() },
            names,
            script_use,
            scratch,
            own_files,
            current_folder: OnceLock::new(),
            runs: AtomicUsize::new(0),
            on_run,
        })
    }

    /// Fills a run's folder, and gives the paths of the field and the script.
    fn prepare(&self, folder: &Path, job: &Job) -> io::Result<[PathBuf; 2]> {
        fs::create_dir(folder)?;
        // A program that ignores its arguments must not find its input by a usual name.
        let path = |own: &Option<PathBuf>, name| {
            folder.join(own.clone().unwrap_or(format!("case-{name}").into()))
        };
        let (field, script) = (
            path(&self.args.field_file, self.names[0]),
            path(&self.args.script_file, self.names[1]),
        );
        write_with_folders(&field, job.files.field.as_bytes())?;
        if self.script_use == ScriptUse::File {
            write_with_folders(&script, job.files.script.as_bytes())?;
        }
        self.own_files.copy_into(folder)?;
        if job.tweaks.contains(&Tweak::CopiedFolder) {
            self.current_folder.get_or_init(Tree::of_current_folder).copy_into(folder)?;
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
        let paths = self.prepare(&folder, job).map_err(cannot_set_up)?;
        let words: Vec<OsString> = self
            .args
            .words
            .iter()
            .map(|word| replaced(&replaced(word, FIELD, &paths[0]), SCRIPT, &paths[1]))
            .collect();
        let is_in_copy = self.args.dir.is_some() && Path::new(&words[0]).components().count() > 1;
        let mut command =
            Command::new(if is_in_copy { folder.join(&words[0]) } else { words[0].clone().into() });
        command.args(&words[1..]).current_dir(&folder).env("PWD", &folder);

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
