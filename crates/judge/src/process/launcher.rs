//! Starts a program's commands in a folder, in the sandbox if there is one.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use super::meter::Allowance;
use super::sandbox::{self, Sandbox};
use super::toolchain::Toolchain;
use super::watch::{self, Captured, Watch};
use crate::verify::End;

/// By default, a command runs as the user's own would.
#[derive(Clone, Default)]
pub(super) struct Launcher<'a> {
    pub(super) sandbox: Option<(&'a Sandbox, Allowance)>,
    pub(super) toolchains: Vec<Toolchain>,
    pub(super) variables: Vec<(String, String)>,
}

impl Launcher<'_> {
    /// The path by which a command knows the `folder` that it runs in.
    pub(super) fn inside<'a>(&self, folder: &'a Path) -> &'a Path {
        if self.sandbox.is_some() { Path::new(sandbox::WORK) } else { folder }
    }

    /// Fails if the command cannot be started. The sandbox leaves files of its own beside `folder`.
    pub(super) fn run(
        &self,
        words: &[OsString],
        folder: &Path,
        watch: &Watch,
    ) -> io::Result<(Captured, End)> {
        let Some((sandbox, allowance)) = self.sandbox else {
            return watch::run(self.unconfined(words, folder)?, watch, None);
        };
        let homes: Vec<PathBuf> = self.toolchains.iter().map(|it| it.home().to_owned()).collect();
        let (mut command, mut meter) = sandbox.enclose(words, folder, &homes, allowance)?;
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
