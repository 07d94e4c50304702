//! Works out how to build and start a program from its files alone. A front end does the building.
//!
//! Where the files leave a choice, none is made: the error says what a person must decide.

mod classes;
mod code;
mod entry;
mod language;
mod layout;

use clearway_core::base::new_file::NewFile;
use code::Code;
use entry::Entry;
pub(crate) use entry::OUT;
pub use language::{LANGUAGES, Language};
use layout::Layout;
pub use layout::Sent;

/// A program that is ready to build.
pub struct Project {
    pub files: Vec<NewFile>,
    /// `None` if its commands are a person's own, and may use any.
    pub(crate) toolchain: Option<&'static Language>,
    /// The language that most of it is in.
    pub language: Option<String>,
    /// These still have `{tool}` and `{heap}` in them.
    pub build: Option<Vec<String>>,
    pub run: Vec<String>,
    pub(crate) variables: Vec<(String, String)>,
    /// Equal for two programs that differ only in names of files, comments and white space.
    pub fingerprint: Option<u64>,
}

pub enum BuildFailure {
    /// The program is at fault. This is what the build printed.
    Program(String),
    /// This machine is at fault, or may be.
    Machine(String),
}

/// What an assignment says of every student's program.
#[derive(Default)]
pub struct ProjectFinder {
    /// Lines for a shell, in place of any other way to build and to run.
    build: Option<String>,
    run: Option<String>,
    /// The code that students were given.
    given: Vec<Code>,
}

impl ProjectFinder {
    pub fn new(build: Option<String>, run: Option<String>, given: &[NewFile]) -> Self {
        Self { build, run, given: code::read_all(given).unwrap_or_default() }
    }

    pub fn project(&self, sent: &[Sent]) -> Result<Project, String> {
        let Layout { mut files, build, run } = Layout::of(sent)?;
        let mut all = code::read_all(&files)?;
        layout::restore_names(&mut all);
        for code in &all {
            files[code.file] = NewFile::new(&code.path, code.text.as_str());
        }
        // A student may send the whole kit back, with one file changed.
        let is_given = |code: &Code| self.given.iter().any(|it| it.tokens == code.tokens);
        if !all.iter().all(is_given) {
            all.retain(|code| !is_given(code));
        }
        let mut project = Project {
            files: Layout::without_twins(files)?,
            toolchain: None,
            language: entry::main_sources(&all)
                .ok()
                .map(|main_source| main_source[0].language.name.clone()),
            build: None,
            run: Vec::new(),
            variables: Vec::new(),
            fingerprint: code::fingerprint(&all, &self.given),
        };
        if let Some(line) = &self.run {
            project.build = self.build.as_deref().map(in_a_shell);
            project.run = in_a_shell(&format!("{} \"$@\"", line.trim_end()));
        } else if let Some(run) = run {
            (project.build, project.run) = (build.map(|build| vec![build]), vec![run]);
            project.language.get_or_insert("run".to_owned());
        } else {
            let entry = Entry::find(&all)?;
            let variables = entry.language().variables.iter();
            project.variables =
                variables.map(|(name, it)| (name.clone(), entry.fill_in(it))).collect();
            project.files.extend(entry.project_file());
            project.toolchain = Some(entry.language());
            (project.build, project.run) = (Some(entry.build()), entry.run());
        }
        Ok(project)
    }
}

fn in_a_shell(line: &str) -> Vec<String> {
    ["sh", "-c", line, "sh"].map(str::to_owned).into()
}

impl Language {
    /// A program that builds and ends well wherever the toolchain works.
    pub fn sample(&self) -> Result<Project, String> {
        let [path, text] = self.sample.clone();
        ProjectFinder::default().project(&[Sent { path, bytes: text.into(), mode: 0 }])
    }
}
