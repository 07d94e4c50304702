//! Works out, from a program's files alone, which of them may start it and how each would be built.

mod blame;
mod classes;
mod code;
mod entry;
mod files;
mod fingerprint;
mod includes;
mod language;
mod needs;
mod renaming;

use std::sync::Arc;

use clearway_core::base::new_file::NewFile;
use clearway_core::base::text::quoted;
use code::Code;
use entry::Entry;
pub(crate) use entry::OUT;
use files::ProjectFiles;
pub use files::{SourceFile, is_clearway};
pub use language::{LANGUAGES, Language};

/// One way to build and start a program.
pub struct Project {
    pub(crate) files: Arc<[NewFile]>,
    /// A file of Clearway's own that the build needs.
    pub(crate) project_file: Option<NewFile>,
    /// `None` if its commands are a person's own, and may use any.
    pub toolchain: Option<&'static Language>,
    pub(crate) language: Option<String>,
    /// These still have `{tool}` and `{heap}` in them.
    pub(crate) build: Option<Vec<String>>,
    pub(crate) run: Vec<String>,
    pub(crate) variables: Vec<(String, String)>,
}

/// A file that may start the program.
pub struct Candidate {
    /// By its path in the student's work. `None` if the assignment has a command of its own.
    pub(crate) entry: Option<String>,
    /// The first that builds is the one.
    pub ways: Vec<Project>,
    pub(crate) looks: Looks,
}

/// How a file looks before it is run. The least is the likeliest to be the entry.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Looks {
    pub(crate) is_a_test: bool,
    pub(crate) depth: usize,
    pub(crate) is_not_called_main: bool,
    pub(crate) has_no_main: bool,
}

/// What a hand-in holds.
pub struct HandIn {
    /// The likeliest first. It is empty if there is no program.
    pub candidates: Vec<Candidate>,
    /// The student's own source files.
    pub sources: Vec<NewFile>,
    /// Equal for two programs that differ only in names, comments and white space.
    pub fingerprint: Option<u64>,
}

pub enum BuildFailure {
    /// The program is at fault. This is what the build printed.
    Program(String),
    /// This machine is at fault, or may be.
    Machine(String),
    /// A person must say which file starts the program.
    UnclearEntry(String),
}

/// What an assignment says of every student's program.
#[derive(Default)]
pub struct ProjectFinder {
    /// Lines for a shell, in place of any other way to build and to run.
    build: Option<String>,
    run: Option<String>,
    /// The code that students were given.
    given: Vec<Code>,
    /// A solver is optimised, since its speed counts.
    is_for_solvers: bool,
}

impl ProjectFinder {
    pub fn new(
        build: Option<String>,
        run: Option<String>,
        given: &[NewFile],
        is_for_solvers: bool,
    ) -> Self {
        Self { build, run, given: code::read_all(given).unwrap_or_default(), is_for_solvers }
    }

    /// `entry` is the file that a person has named, by its path or the end of that.
    pub fn read(&self, sent: &[SourceFile], entry: Option<&str>) -> Result<HandIn, String> {
        let ProjectFiles { mut files, sent_as, build, run } = ProjectFiles::of(sent)?;
        let run = run.filter(|_| entry.is_none());
        renaming::restore_files(&mut files);
        let mut all = code::read_all(&files)?;
        renaming::restore_classes(&mut all);
        let mut sources: Vec<NewFile> =
            all.iter().map(|code| NewFile::new(&code.path, code.text.as_str())).collect();
        // A student may send the whole kit back, with one file changed.
        let is_given = |code: &Code| self.given.iter().any(|given| given.tokens == code.tokens);
        let has_own = !all.iter().all(is_given);
        let is_own: Vec<bool> = all.iter().map(|code| !has_own || !is_given(code)).collect();
        includes::mend(&mut all);
        let package = renaming::lost_package(&all).filter(|_| run.is_none() && self.run.is_none());
        for code in &mut all {
            code.path.insert_str(
                0,
                &package.as_ref().map(|package| format!("{package}/")).unwrap_or_default(),
            );
            files[code.file] = NewFile::new(&code.path, code.text.as_str());
        }
        let mut own = is_own.iter().chain(&is_own);
        sources.retain(|_| own.next() == Some(&true));
        all.retain(|_| own.next() == Some(&true));

        let files: Arc<[NewFile]> = ProjectFiles::without_twins(files)?.into();
        let language = || {
            all.iter().max_by_key(|code| code.tokens.len()).map(|code| code.language.name.clone())
        };
        let by_commands = |entry, language, build, run| {
            let project = Project {
                files: Arc::clone(&files),
                project_file: None,
                toolchain: None,
                language,
                build,
                run,
                variables: Vec::new(),
            };
            vec![Candidate { entry, ways: vec![project], looks: Looks::default() }]
        };
        let candidates = if let Some(line) = &self.run {
            let run = in_a_shell(&format!("{} \"$@\"", line.trim_end()));
            by_commands(None, language(), self.build.as_deref().map(in_a_shell), run)
        } else if let Some(run) = run {
            by_commands(
                Some("run".to_owned()),
                language().or(Some("run".to_owned())),
                build.map(|build| vec![build]),
                vec![run],
            )
        } else {
            let entries = match entry {
                Some(entry) => vec![named(entry, &all, &sent_as)?],
                None => entry::candidates(&all),
            };
            let candidate = |code| self.candidate(code, &all, &files, &sent_as);
            let mut candidates: Vec<Candidate> = entries.into_iter().map(candidate).collect();
            candidates.sort_by_key(|candidate| candidate.looks);
            candidates
        };
        Ok(HandIn { candidates, sources, fingerprint: fingerprint::of(&all, &self.given) })
    }

    fn candidate(
        &self,
        code: &Code,
        all: &[Code],
        files: &Arc<[NewFile]>,
        sent_as: &[String],
    ) -> Candidate {
        let project = |entry: Entry| Project {
            files: Arc::clone(files),
            project_file: entry.project_file(),
            toolchain: Some(entry.language),
            language: Some(entry.language.name.clone()),
            build: Some(entry.build()),
            run: entry.run(),
            variables: entry
                .language
                .variables
                .iter()
                .map(|(name, value)| (name.clone(), entry.fill_in(value)))
                .collect(),
        };
        let looks = Looks {
            is_a_test: code.is_test(),
            depth: code.depth(),
            is_not_called_main: !code.stem().trim_matches('_').eq_ignore_ascii_case("main"),
            has_no_main: !code.has_main(),
        };
        let ways =
            Entry::ways(code, all, files, self.is_for_solvers).into_iter().map(project).collect();
        Candidate { entry: Some(sent_as[code.file].clone()), ways, looks }
    }
}

/// The source file that a path names, as it was sent or as it was restored.
fn named<'a>(path: &str, all: &'a [Code], sent_as: &[String]) -> Result<&'a Code, String> {
    let path = path.trim_start_matches("./");
    let ends_as = |whole: &str, end: &str| {
        whole.strip_suffix(end).is_some_and(|start| start.is_empty() || start.ends_with('/'))
    };
    let exact = all
        .iter()
        .find(|code| sent_as[code.file] == path)
        .or(all.iter().find(|code| code.path == path));
    let mut alike = all
        .iter()
        .filter(|code| ends_as(&sent_as[code.file], path) || ends_as(path, &sent_as[code.file]));
    match (exact, alike.next(), alike.next()) {
        (Some(code), ..) | (None, Some(code), None) => Ok(code),
        (None, Some(_), Some(_)) => {
            Err(format!("several files end in {}, which is named as the entry", quoted(path)))
        }
        (None, None, _) => {
            Err(format!("there is no source file {}, which is named as the entry", quoted(path)))
        }
    }
}

fn in_a_shell(line: &str) -> Vec<String> {
    ["sh", "-c", line, "sh"].map(str::to_owned).into()
}

impl Project {
    /// The build as a person would type it.
    pub(crate) fn build_command(&self) -> Option<String> {
        let tool = self.toolchain.map_or("", |language| &language.tools[0]);
        Some(match &self.build.as_ref()?[..] {
            [shell, _, line, _] if shell == "sh" => line.clone(),
            words => words.join(" ").replace("{tool}", tool),
        })
    }
}

impl Language {
    /// A program that builds and ends well wherever the toolchain works.
    pub(crate) fn sample(&self) -> Result<Project, String> {
        let [path, text] = self.sample.clone();
        let hand_in = ProjectFinder::default()
            .read(&[SourceFile { path, bytes: text.into(), mode: 0 }], None)?;
        let mut ways = hand_in.candidates.into_iter().flat_map(|candidate| candidate.ways);
        ways.next().ok_or("it has no sample".to_owned())
    }
}
