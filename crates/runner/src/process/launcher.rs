//! Starts a program's commands in a folder, in the sandbox if there is one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, io};

use clearway_core::base::text::cause;

use super::machine::{Ran, Turn, full_disk};
use super::meter::Allowance;
use super::sandbox::Sandbox;
use super::toolchain::Toolchain;
use super::user::User;
use super::watch::Watch;
use super::{sandbox, watch};
use crate::program::End;

/// In KiB. Windows and macOS give a stack of their own sizes, so none that works at home is too large.
const STACK: u32 = 256 << 10;

/// The program that lowers another's priority.
static NICE: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    which::which_in("nice", Some("/usr/bin:/bin"), "/").or_else(|_| which::which("nice")).ok()
});

/// By default, a command runs as the user's own would.
#[derive(Clone, Default)]
pub(super) struct Launcher<'a> {
    pub(super) confinement: Option<(&'a Confinement, Allowance)>,
    pub(super) toolchains: Vec<Toolchain>,
    /// What the sandbox shows besides the toolchains.
    pub(super) shown: Vec<PathBuf>,
    pub(super) variables: Vec<(String, String)>,
}

/// What stands between a student's program and the machine.
pub enum Confinement {
    Sandbox(Sandbox),
    /// For a container that allows no sandbox.
    OwnUser(User),
    None,
}

impl Launcher<'_> {
    /// The path by which a command knows the `folder` that it runs in.
    pub(super) fn inside<'a>(&self, folder: &'a Path) -> &'a Path {
        match self.confinement {
            Some((Confinement::Sandbox(_), _)) => Path::new(sandbox::WORK),
            _ => folder,
        }
    }

    /// Fails if the command cannot be started. The sandbox leaves files of its own beside `folder`.
    pub(super) fn run(&self, words: &[OsString], folder: &Path, watch: &Watch, turn: Turn) -> Ran {
        let ran = self.start(words, folder, watch, turn);
        let nothing = Default::default();
        full_disk(folder, ran.as_ref().map_or(&nothing, |(captured, _)| captured))?;
        ran.map_err(|error| format!("cannot start {}: {}", words[0].display(), cause(&error)))
    }

    fn start(
        &self,
        words: &[OsString],
        folder: &Path,
        watch: &Watch,
        turn: Turn,
    ) -> io::Result<(watch::Captured, End)> {
        let Some((confinement, allowance)) = self.confinement else {
            return watch::run(self.unconfined(words, folder)?, watch, None);
        };
        let words = &with_stack_and_priority(words, turn);
        let sandbox = match confinement {
            Confinement::Sandbox(sandbox) => sandbox,
            Confinement::OwnUser(user) => {
                return watch::run(
                    user.hand_over(self.unconfined(words, folder)?, folder)?,
                    watch,
                    None,
                );
            }
            Confinement::None => return watch::run(self.unconfined(words, folder)?, watch, None),
        };
        let homes = self.toolchains.iter().map(|toolchain| toolchain.home().to_owned());
        let shown: Vec<PathBuf> = homes.chain(self.shown.iter().cloned()).collect();
        let (mut command, mut meter) = sandbox.enclose(words, folder, &shown, allowance)?;
        command.env("PATH", self.search_path(sandbox::SYSTEM_PATH.map(PathBuf::from).into())?);
        command.envs(self.variables.iter().cloned());
        let (captured, end) = watch::run(command, watch, Some(&mut meter))?;
        if matches!(end, End::Exited(_)) && !meter.has_run() {
            let why = String::from_utf8_lossy(&captured.errors);
            return Err(io::Error::other(format!("the sandbox failed: {}", why.trim())));
        }
        Ok((captured, end))
    }

    fn unconfined(&self, words: &[OsString], folder: &Path) -> io::Result<Command> {
        let mut path = env::var_os("PATH").unwrap_or_default();
        if !self.toolchains.is_empty() {
            path = self.search_path(env::split_paths(&path).collect())?;
        }
        let mut program = PathBuf::from(&words[0]);
        if program.components().count() > 1 {
            program = folder.join(program);
        }
        // Windows itself finds only an `.exe`, and `npm` or `gradlew` is a `.cmd` or a `.bat`.
        if cfg!(windows) {
            program = which::which_in(&program, Some(&path), folder).unwrap_or(program);
        }
        let mut command = Command::new(program);
        command.args(&words[1..]).current_dir(folder).env("PWD", folder).env("PATH", path);
        command.envs(self.variables.iter().cloned());
        Ok(command)
    }

    /// The toolchains' own folders, and then the `usual` ones.
    fn search_path(&self, usual: Vec<PathBuf>) -> io::Result<OsString> {
        let own = self.toolchains.iter().map(|it| it.programs().to_owned());
        let own: Vec<PathBuf> = own.filter(|own| !usual.contains(own)).collect();
        env::join_paths([own, usual].concat()).map_err(io::Error::other)
    }
}

/// The command with a large stack and, beside other runs, at a low priority.
fn with_stack_and_priority(words: &[OsString], turn: Turn) -> Vec<OsString> {
    if cfg!(windows) {
        return words.to_vec();
    }
    let start = [
        "/bin/sh".into(),
        "-c".into(),
        format!(r#"ulimit -s {STACK} 2>/dev/null; exec "$@""#).into(),
        "sh".into(),
    ];
    let nice = NICE.iter().filter(|_| turn == Turn::Shared).map(OsString::from);
    nice.chain(start).chain(words.iter().cloned()).collect()
}
