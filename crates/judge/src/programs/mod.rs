//! `grade` for an assignment of programs: builds one student's work, runs it and makes their row.
//!
//! What the runs came to is kept, so marking again runs only what has changed.

mod checks;
mod kept;
mod terms;

pub use checks::Checks;
use clearway_core::base::percent::Percent;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::shortened;
use clearway_course::marks::{Feedback, Flag, Outcome, ProgramResult, Row};
use clearway_course::names;
use clearway_course::similar::Fingerprint;
use clearway_course::work::{self, Marked, Work, WorkFile};
use kept::Trial;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use terms::{ProgramTerms, USUAL_MEMORY};

use super::build::{BuildFailure, Project, ProjectFinder, Sent};
use super::verify::{Program, student};

/// What marking programs needs of the world.
pub trait Host: Sync {
    fn build(&self, project: &Project) -> Result<Box<dyn Program + '_>, BuildFailure>;

    /// All else of the host's that a result rests on, such as its limits.
    fn conditions(&self) -> String;

    /// What was kept under this name, if anything.
    fn kept(&self, name: &str) -> Option<Vec<u8>>;

    fn keep(&self, name: &str, content: &[u8]);
}

/// What a program is put to.
pub trait Test: Sync {
    /// What is kept of the runs. No weight goes into it, so that weights can change at no cost.
    type Runs: Serialize + DeserializeOwned;

    /// Every input that a program is run on.
    fn inputs(&self) -> Vec<String>;

    fn run(&self, program: &dyn Program) -> Result<Self::Runs, Diagnostic>;

    /// Gives a row its mark.
    fn mark(&self, runs: Self::Runs, row: &mut Row);

    /// Completes a row whose program was never run.
    fn mark_unrun(&self, _row: &mut Row) {}
}

pub struct ProgramGrader<'a, T> {
    test: T,
    finder: ProjectFinder,
    host: &'a dyn Host,
    /// A digest of all that a result rests on, but for the student's files.
    conditions: kept::Conditions,
}

impl<'a, T: Test> ProgramGrader<'a, T> {
    pub fn new(test: T, finder: ProjectFinder, host: &'a dyn Host) -> Self {
        let conditions = kept::Conditions::new(&host.conditions(), &test.inputs());
        Self { test, finder, host, conditions }
    }

    pub fn mark(&self, work: &Work) -> Marked {
        let mut marked = Marked::new(work.row(Outcome::Unmarked));
        marked.row.program = Some(Box::default());
        match student::files_that_count(work, &mut marked) {
            Some(files) => self.mark_files(&files, &mut marked),
            None => marked.row.outcome = Outcome::Unmarked,
        }
        if !matches!(marked.row.outcome, Outcome::Right | Outcome::Wrong) {
            self.test.mark_unrun(&mut marked.row);
        }
        marked
    }

    fn mark_files(&self, files: &[&WorkFile], marked: &mut Marked) {
        let (sent, unread) = read(files);
        let mut language = None;
        let trial = self.finder.project(&sent).and_then(|project| {
            language = project.language.clone();
            let print = |digest| Fingerprint { is_source: true, digest, ..Fingerprint::default() };
            marked.fingerprints.extend(project.fingerprint.map(print));
            self.trial(&sent, &project)
        });
        let row = &mut marked.row;
        match (trial, unread.first()) {
            (Ok(Trial::Ran(runs)), _) => self.test.mark(runs, row),
            (Ok(Trial::DoesNotBuild(output)), None) => does_not_build(output, row),
            (Err(why), None) => row.feedback = Feedback::of(format!("not marked, as {why}")),
            // What could not be read may be what the program lacks.
            (_, Some(why)) => {
                row.flag(Flag::UNREADABLE);
                row.feedback = Feedback::of(format!("not marked, as {why}"));
            }
        }
        if row.percent.is_some() {
            row.feedback.asides.extend(unread);
        }
        row.program.get_or_insert_default().language = language;
    }

    /// The error is why this machine cannot tell, and is never kept.
    fn trial(&self, sent: &[Sent], project: &Project) -> Result<Trial<T::Runs>, String> {
        let name = self.conditions.file_name(sent);
        if let Some(trial) = self.host.kept(&name).and_then(|bytes| Trial::read(&bytes)) {
            return Ok(trial);
        }
        let trial = match self.host.build(project) {
            Ok(program) => {
                Trial::Ran(self.test.run(&*program).map_err(|it| it.message().to_owned())?)
            }
            Err(BuildFailure::Program(output)) => Trial::DoesNotBuild(output),
            Err(BuildFailure::Machine(why)) => return Err(why),
        };
        self.host.keep(&name, &trial.bytes());
        Ok(trial)
    }
}

/// The files that could be read, and a line on each of the others.
fn read(files: &[&WorkFile]) -> (Vec<Sent>, Vec<String>) {
    let (mut sent, mut unread) = (Vec::new(), Vec::new());
    for (file, path) in files.iter().zip(work::own_paths(files)) {
        match file.read() {
            Ok(content) => sent.push(Sent { path, bytes: content.bytes, mode: content.mode }),
            Err(_) if names::is_media(&path) => {}
            Err(why) => {
                unread.push(format!("{} cannot be read: {why}", names::file_name(&file.file.shown)))
            }
        }
    }
    (sent, unread)
}

fn does_not_build(output: String, row: &mut Row) {
    let lines = || output.lines().map(str::trim).filter(|line| !line.is_empty());
    let error = lines().find(|line| line.to_lowercase().contains("error")).or(lines().next());
    row.feedback = Feedback::of(match error {
        Some(line) => format!("it does not build: {}", shortened(line, 200)),
        None => "it does not build, and the build prints nothing".to_owned(),
    });
    (row.outcome, row.percent) = (Outcome::DoesNotBuild, Some(Percent::ZERO));
    row.add_mistake("does not build");
    row.program =
        Some(Box::new(ProgramResult { build_output: Some(output), ..ProgramResult::default() }));
}
