//! Builds a program from its source, and tells its faults from this machine's.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use clearway_core::base::text::{cause, shortened};
use clearway_system::temp::TempPath;

use super::launcher::Launcher;
use super::meter::Allowance;
use super::runner::{Inputs, NOT_FOUND, Runner, not_installed, replaced};
use super::sandbox::Sandbox;
use super::toolchain::Toolchain;
use super::tree::Tree;
use super::unpack::write_program;
use super::watch::Watch;
use crate::build::BuildFailure::{self, Machine};
use crate::build::{LANGUAGES, Language, OUT, Project};
use crate::verify::{End, Typing};

const BUILD_TIME: Duration = Duration::from_secs(120);
/// The most characters of a compiler's words that are passed on. The first error matters most.
const LONGEST_OUTPUT: usize = 4000;

pub struct Builder {
    sandbox: Option<Sandbox>,
    /// The memory for one run.
    megabytes: u64,
    /// One for each language. Each is looked into only when a program needs it.
    caches: Vec<ToolchainCache>,
}

#[derive(Default)]
struct ToolchainCache {
    toolchain: OnceLock<Option<Toolchain>>,
    /// Why the language's sample does not build or run, if it does not.
    fault: OnceLock<Option<String>>,
}

/// A program's files, as its build has left them.
struct Built<'a> {
    scratch: TempPath,
    launcher: Launcher<'a>,
    run: Vec<OsString>,
}

impl Builder {
    pub fn new(sandbox: Option<Sandbox>, megabytes: u64) -> Self {
        Self {
            sandbox,
            megabytes,
            caches: LANGUAGES.iter().map(|_| ToolchainCache::default()).collect(),
        }
    }

    pub fn sandbox_name(&self) -> &'static str {
        if self.sandbox.is_some() { "bubblewrap" } else { "none" }
    }

    pub fn build(&self, project: &Project, inputs: Inputs) -> Result<Runner<'_>, BuildFailure> {
        if let Some(fault) = project.toolchain.and_then(|language| self.fault_in(language)) {
            return Err(Machine(fault.to_owned()));
        }
        let Built { scratch, launcher, run } = self.compile(project)?;
        let files = Tree::without_links(&scratch.path().join("build")).map_err(|error| {
            Machine(format!("what was built cannot be copied: {}", cause(&error)))
        })?;
        Ok(Runner::of_build(run, inputs, launcher, scratch, files))
    }

    fn cache(&self, language: &Language) -> &ToolchainCache {
        &self.caches[LANGUAGES.iter().position(|it| it.name == language.name).unwrap_or_default()]
    }

    fn toolchain(&self, language: &Language) -> Option<&Toolchain> {
        self.cache(language).toolchain.get_or_init(|| Toolchain::find(language)).as_ref()
    }

    /// A compiler that is there may still lack its library, its linker or its runtime.
    fn fault_in(&self, language: &Language) -> Option<&str> {
        let try_sample = || {
            let Built { scratch, launcher, run } =
                self.compile(&language.sample().map_err(Machine)?)?;
            let folder = scratch.path().join("sample");
            fs::rename(scratch.path().join("build"), &folder).map_err(|it| Machine(cause(&it)))?;
            step(&launcher, &run, &folder)
        };
        let fault = || {
            let name = &language.name;
            if self.toolchain(language).is_none() {
                return Some(format!(
                    "it is in {name}, and `{}` is not installed here",
                    language.tools[0]
                ));
            }
            let (Machine(why) | BuildFailure::Program(why)) = try_sample().err()?;
            let why = shortened(why.lines().next().unwrap_or_default(), 160);
            Some(format!(
                "it is in {name}, and even an empty program in that does not work here: {why}"
            ))
        };
        self.cache(language).fault.get_or_init(fault).as_deref()
    }

    fn compile(&self, project: &Project) -> Result<Built<'_>, BuildFailure> {
        let scratch = TempPath::scratch().map_err(|error| Machine(error.message().to_owned()))?;
        let folder = scratch.path().join("build");
        for file in &project.files {
            write_program(&folder.join(&file.path), &file.content)
                .map_err(|error| Machine(error.message().to_owned()))?;
        }
        fs::create_dir_all(folder.join(OUT)).map_err(|error| Machine(cause(&error)))?;

        let languages = project.toolchain.map_or(&LANGUAGES[..], std::slice::from_ref);
        let toolchains: Vec<Toolchain> =
            languages.iter().filter_map(|language| self.toolchain(language)).cloned().collect();
        // A runtime needs the rest of the memory for itself.
        let heap = (self.megabytes * 3 / 4).to_string();
        let words = |words: &[String]| -> Vec<OsString> {
            let tool = toolchains.first().filter(|_| project.toolchain.is_some());
            let word = |text: &String| match tool {
                Some(tool) => {
                    replaced(text.replace("{heap}", &heap).as_ref(), "{tool}", &tool.tool)
                }
                None => text.into(),
            };
            words.iter().map(word).collect()
        };
        let launcher = |allowance| Launcher {
            sandbox: self.sandbox.as_ref().map(|sandbox| (sandbox, allowance)),
            toolchains: toolchains.clone(),
            variables: project.variables.clone(),
        };
        if let Some(build) = &project.build {
            step(&launcher(Allowance::BUILD), &words(build), &folder)?;
        }
        Ok(Built {
            scratch,
            launcher: launcher(Allowance::for_a_run(self.megabytes)),
            run: words(&project.run),
        })
    }
}

/// Runs a command that must end well.
fn step(launcher: &Launcher, words: &[OsString], folder: &Path) -> Result<(), BuildFailure> {
    let watch = Watch { input: "", typing: Typing::AtOnce, timeout: BUILD_TIME, early_stop: None };
    let (captured, end) = launcher.run(words, folder, &watch).map_err(|error| {
        Machine(format!("cannot start {}: {}", words[0].display(), cause(&error)))
    })?;
    let own_prefix = format!("{}{}", launcher.inside(folder).display(), std::path::MAIN_SEPARATOR);
    let printed = strip_ansi_escapes::strip_str(
        String::from_utf8_lossy(&[captured.errors, captured.out].concat()).replace('\t', "    "),
    );
    let printed = printed.replace(&own_prefix, "");
    match end {
        End::Exited(Some(0)) => Ok(()),
        End::Exited(Some(NOT_FOUND)) => Err(Machine(not_installed(&printed))),
        // This is how `make` passes that status on.
        End::Exited(_) if printed.trim_end().ends_with("Error 127") => {
            Err(Machine(not_installed(&printed)))
        }
        End::Exited(_) if printed.contains("No space left on device") => {
            Err(Machine("the disk is full".to_owned()))
        }
        End::Exited(Some(_)) | End::Flooded => {
            Err(BuildFailure::Program(printed.trim_end().chars().take(LONGEST_OUTPUT).collect()))
        }
        End::Exceeded(resource) => {
            Err(Machine(format!("its build was stopped at the limit on {resource}")))
        }
        End::Exited(None) => Err(Machine("a signal ended its build".to_owned())),
        End::TimedOut | End::StoppedEarly => {
            Err(Machine(format!("its build did not end in {} s", BUILD_TIME.as_secs())))
        }
    }
}
