//! Builds a program from its source, and tells its faults from this machine's.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{cause, shortened};

use super::launcher::{Confinement, Launcher};
use super::machine::{SecondTries, check_disk};
use super::meter::Allowance;
use super::runner::{Inputs, Runner, replaced};
use super::toolchain::Toolchain;
use super::tree::Tree;
use super::unpack::write_program;
use super::watch::Watch;
use crate::build::BuildFailure::Machine;
use crate::build::{BuildFailure, LANGUAGES, Language, OUT, Project};
use crate::program::{Clock, End};
use crate::temp;
use crate::temp::TempPath;

/// Of CPU time.
const BUILD_TIME: Duration = Duration::from_secs(120);
/// The most characters of a compiler's words that are passed on. The first error matters most.
const LONGEST_OUTPUT: usize = 4000;

pub struct Builder {
    confinement: Confinement,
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

impl Builder {
    /// `confinement` is set up only once the disk is known to have room for it.
    pub fn new(
        confinement: impl FnOnce() -> Result<Confinement, Diagnostic>,
        megabytes: u64,
    ) -> Result<Self, Diagnostic> {
        check_disk()?;
        let caches = LANGUAGES.iter().map(|_| ToolchainCache::default()).collect();
        Ok(Self { confinement: confinement()?, megabytes, caches })
    }

    pub fn sandbox_name(&self) -> &'static str {
        if matches!(self.confinement, Confinement::Sandbox(_)) { "bubblewrap" } else { "none" }
    }

    /// Where a language's compiler or interpreter is, if it is installed.
    pub fn tool(&self, language: &Language) -> Option<&Path> {
        Some(&self.toolchain(language)?.tool)
    }

    /// The program, and what its build printed.
    pub fn build(
        &self,
        project: &Project,
        inputs: Inputs,
    ) -> Result<(Runner<'_>, String), BuildFailure> {
        if let Some(language) = project.toolchain.filter(|it| self.toolchain(it).is_none()) {
            let (name, tool) = (&language.name, &language.tools[0]);
            return Err(Machine(format!("it is in {name}, and `{tool}` is not installed here")));
        }
        let scratch = TempPath::scratch().map_err(|error| Machine(error.message().to_owned()))?;
        let compiled = self.compile(project, scratch.path());
        let (folder, printed) =
            compiled.map_err(|failure| self.toolchain_fault(project).map_or(failure, Machine))?;
        let files = Tree::without_links(&folder).map_err(|error| {
            Machine(format!("what was built cannot be copied: {}", cause(&error)))
        })?;
        let launcher = self.launcher(project, Allowance::for_a_run(self.megabytes));
        Ok((
            Runner::of_build(self.words(project, &project.run), inputs, launcher, scratch, files),
            printed,
        ))
    }

    /// Confines the user's own command, which may read the paths that are `shown`.
    pub fn confine<'a>(&'a self, runner: Runner<'a>, shown: Vec<PathBuf>) -> Runner<'a> {
        let confinement = Some((&self.confinement, Allowance::for_a_run(self.megabytes)));
        runner.confined(Launcher {
            confinement,
            toolchains: self.toolchains(None),
            shown,
            variables: Vec::new(),
        })
    }

    fn cache(&self, language: &Language) -> &ToolchainCache {
        &self.caches
            [LANGUAGES.iter().position(|known| known.name == language.name).unwrap_or_default()]
    }

    fn toolchain(&self, language: &Language) -> Option<&Toolchain> {
        self.cache(language).toolchain.get_or_init(|| Toolchain::find(language)).as_ref()
    }

    /// That of one language, or else all that are installed.
    fn toolchains(&self, only: Option<&Language>) -> Vec<Toolchain> {
        let languages = only.map_or(&LANGUAGES[..], std::slice::from_ref);
        languages.iter().filter_map(|language| self.toolchain(language)).cloned().collect()
    }

    /// A compiler that is there may still lack its library, its linker or its runtime. To find that
    /// out takes a build, so it waits until a program has failed.
    pub(crate) fn toolchain_fault(&self, project: &Project) -> Option<String> {
        let language = project.toolchain?;
        let try_sample = || {
            let sample = language.sample().map_err(Machine)?;
            let scratch =
                TempPath::scratch().map_err(|error| Machine(error.message().to_owned()))?;
            let (folder, _) = self.compile(&sample, scratch.path())?;
            let launcher = self.launcher(&sample, Allowance::for_a_run(self.megabytes));
            step(&launcher, &self.words(&sample, &sample.run), &folder, None, &|| Ok(()))
        };
        let fault = || {
            let name = &language.name;
            let (Machine(why) | BuildFailure::Program(why) | BuildFailure::UnclearEntry(why)) =
                try_sample().err()?;
            let why = shortened(why.lines().next().unwrap_or_default(), 160);
            Some(format!(
                "it is in {name}, and even an empty program in that does not work here: {why}"
            ))
        };
        self.cache(language).fault.get_or_init(fault).clone()
    }

    fn launcher(&self, project: &Project, allowance: Allowance) -> Launcher<'_> {
        Launcher {
            confinement: Some((&self.confinement, allowance)),
            toolchains: self.toolchains(project.toolchain),
            shown: Vec::new(),
            variables: project.variables.clone(),
        }
    }

    /// A command with what only this machine settles filled in.
    fn words(&self, project: &Project, words: &[String]) -> Vec<OsString> {
        // A runtime needs the rest of the memory for itself.
        let heap = (self.megabytes * 3 / 4).to_string();
        let word =
            |text: &String| match project.toolchain.and_then(|language| self.toolchain(language)) {
                Some(toolchain) => {
                    replaced(text.replace("{heap}", &heap).as_ref(), "{tool}", &toolchain.tool)
                }
                None => text.into(),
            };
        words.iter().map(word).collect()
    }

    /// Gives the folder that has the program, and what the build printed.
    fn compile(
        &self,
        project: &Project,
        scratch: &Path,
    ) -> Result<(PathBuf, String), BuildFailure> {
        let folder = scratch.join("build/work");
        let write_files = || {
            temp::remove(&folder);
            for file in project.files.iter().chain(&project.project_file) {
                write_program(&folder.join(&file.path), &file.content)
                    .map_err(|error| error.message().to_owned())?;
            }
            fs::create_dir_all(folder.join(OUT)).map_err(|error| cause(&error))
        };
        let printed = match &project.build {
            Some(build) => {
                let noise = project.toolchain.and_then(|language| language.noise.as_deref());
                step(
                    &self.launcher(project, Allowance::BUILD),
                    &self.words(project, build),
                    &folder,
                    noise,
                    &write_files,
                )?
            }
            None => write_files().map(|()| String::new()).map_err(Machine)?,
        };
        // Every run gets a copy of the folder, and needs none of this.
        temp::remove(&folder.join(OUT).join("scratch"));
        Ok((folder, printed))
    }
}

/// Runs a command that must end well, after `prepare`, and gives what it printed.
fn step(
    launcher: &Launcher,
    words: &[OsString],
    folder: &Path,
    noise: Option<&str>,
    prepare: &dyn Fn() -> Result<(), String>,
) -> Result<String, BuildFailure> {
    let watch = Watch { clock: Clock::Cpu, ..Watch::without_input(BUILD_TIME) };
    let attempt = |turn| prepare().and_then(|()| launcher.run(words, folder, &watch, turn));
    let (captured, end) = SecondTries::default().run(attempt).map_err(Machine)?;
    let own_prefix = format!("{}{}", launcher.inside(folder).display(), std::path::MAIN_SEPARATOR);
    let printed =
        String::from_utf8_lossy(&[captured.errors, captured.out].concat()).replace('\t', "    ");
    let printed = strip_ansi_escapes::strip_str(printed).replace(&own_prefix, "");
    let lines = printed.lines().filter(|line| noise.is_none_or(|noise| !line.contains(noise)));
    let printed: String =
        lines.collect::<Vec<_>>().join("\n").trim_end().chars().take(LONGEST_OUTPUT).collect();
    match end {
        End::Exited(Some(0)) => Ok(printed),
        End::Exited(Some(_)) | End::Flooded => Err(BuildFailure::Program(printed)),
        End::Exceeded(resource) => {
            Err(Machine(format!("its build was stopped at the limit on {resource}")))
        }
        End::Exited(None) => Err(Machine("a signal ended its build".to_owned())),
        End::TimedOut | End::StoppedEarly => {
            Err(Machine(format!("its build did not end in {} s", BUILD_TIME.as_secs())))
        }
    }
}
