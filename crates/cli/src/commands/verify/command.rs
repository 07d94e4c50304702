//! How the command line says that the program under test is to be started.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use clap::{Args, ValueHint};
use clearway_core::base::source::Diagnostic;
use clearway_runner::process::runner::{Inputs, Runner, replaced};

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
    #[arg(last = true, value_name = "COMMAND", help_heading = "Arguments", required_unless_present_any = ["export", "source", "each"], value_hint = ValueHint::CommandWithArguments)]
    pub(super) words: Vec<OsString>,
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

    /// The `usual` inputs, as these options change them.
    pub(super) fn inputs(&self, mut usual: Inputs) -> Result<Inputs, Diagnostic> {
        let is_within = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        let mut paths = [&self.field_file, &self.script_file].into_iter().flatten();
        if let Some(path) = paths.find(|path| !path.components().all(is_within)) {
            let error = format!("{} must be a path within the program's folder", path.display());
            return Err(Diagnostic::error(error));
        }
        usual.stdin.clone_from(&self.stdin);
        usual.field_file.clone_from(&self.field_file);
        usual.script_file.clone_from(&self.script_file);
        Ok(usual)
    }

    pub(super) fn runner<'a>(&self, usual: Inputs) -> Result<Runner<'a>, Diagnostic> {
        let words = self.words.iter().enumerate().map(|(index, it)| self.anchored(it, index == 0));
        Runner::of_command(words.collect(), self.inputs(usual)?, self.dir.as_deref())
    }

    /// The files and folders that the command names, such as an adapter or a library.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let words =
            self.words.iter().enumerate().map(|(index, word)| self.anchored(word, index == 0));
        let words: Vec<String> = words.map(|word| word.to_string_lossy().into_owned()).collect();
        let parts = words
            .iter()
            .flat_map(|word| word.split(['=', ':']))
            .map(|part| Path::new(part.trim_end_matches("/*")));
        parts.filter(|path| path.is_absolute() && path.exists()).map(Path::to_owned).collect()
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
        if Path::new(value).exists() {
            return format!("{flag}{}", anchor(value)).into();
        }
        let separator = if cfg!(windows) { ";" } else { ":" };
        format!("{flag}{}", value.split(separator).map(anchor).collect::<Vec<_>>().join(separator))
            .into()
    }
}
