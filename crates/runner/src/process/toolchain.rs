//! Finds where a language's tools really are.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::build::Language;

#[derive(Clone)]
pub(super) struct Toolchain {
    pub(super) tool: PathBuf,
}

impl Toolchain {
    pub(super) fn find(language: &Language) -> Option<Self> {
        let tool = language.tools.iter().find_map(|name| {
            let on_path = which::which(name).ok()?;
            let file = format!("{name}{EXE_SUFFIX}");
            match &language.locate {
                Some(arguments) => ask(&on_path, arguments, &file),
                // A compiler goes by the name that it is called by, so that must stay.
                None => {
                    let beside_real = dunce::canonicalize(&on_path).ok()?.with_file_name(file);
                    Some(if beside_real.is_file() { beside_real } else { on_path })
                }
            }
        })?;
        Some(Self { tool })
    }

    /// The folder of the tool and its companions.
    pub(super) fn programs(&self) -> &Path {
        self.tool.parent().unwrap_or(&self.tool)
    }

    /// The folder that it was installed into.
    pub(super) fn home(&self) -> &Path {
        let programs = self.programs();
        programs.parent().filter(|_| programs.ends_with("bin")).unwrap_or(programs)
    }
}

fn ask(tool: &Path, arguments: &[String], file: &str) -> Option<PathBuf> {
    let output = Command::new(tool).args(arguments).stdin(Stdio::null()).output().ok()?;
    let answer = dunce::canonicalize(String::from_utf8(output.stdout).ok()?.trim()).ok()?;
    Some(if answer.is_dir() { answer.join("bin").join(file) } else { answer })
}

/// How a language's tool gives its version, if it is installed and starts.
pub fn installed_version(language: &Language) -> Option<String> {
    let mut command = Command::new(Toolchain::find(language)?.tool);
    let output = command.arg(&language.version).stdin(Stdio::null()).output().ok()?;
    let printed = [output.stdout, output.stderr].concat();
    let line = String::from_utf8_lossy(&printed).lines().next()?.to_owned();
    output.status.success().then_some(line)
}
