//! `grade` for an assignment of programs: builds one student's work, runs it and makes their row.
//!
//! What the runs came to is kept, so marking again runs only what has changed.

pub mod attempts;
mod kept;
mod terms;

use clearway_core::base::names;
use clearway_core::base::new_file::NewFile;
use clearway_core::base::percent::Percent;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{quoted, shortened};
use clearway_course::marking::Several;
use clearway_course::marks::{Build, Feedback, Flag, Outcome, Row, excerpt};
use clearway_course::similar::Fingerprint;
use clearway_course::work::{self, Marked, Work, WorkFile};
use clearway_judge::build::{BuildFailure, HandIn, LANGUAGES, ProjectFinder, Sent, is_clearway};
use clearway_judge::choose::{self, Unbuilt};
use clearway_judge::process::builder::Builder;
use clearway_judge::process::runner::Inputs;
use clearway_judge::verify::{Program, Showing};
use kept::{Runs, Trial};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use terms::{ProgramTerms, USUAL_MEMORY};

pub use crate::tasks::program::checks::Checks;

/// The most characters of a student's source that a class's page shows, which keeps it quick to open.
const LONGEST_SHOWN: usize = 40_000;

/// Where results are kept from one marking to the next.
pub trait Store: Sync {
    /// What was kept under this name, if anything.
    fn kept(&self, name: &str) -> Option<Vec<u8>>;
    fn keep(&self, name: &str, content: &[u8]);
    /// Told each time that a result was used again.
    fn note_reuse(&self);
}

/// What a program is put to.
pub trait Test: Sync {
    /// What is kept of the runs. No weight goes into it, so that weights can change at no cost.
    type Runs: Serialize + DeserializeOwned;

    /// Every input that a program is run on.
    fn inputs(&self) -> Vec<String>;

    /// How a file that may be the entry does on the simplest input.
    fn probe(&self, program: &dyn Program) -> Result<Showing, Diagnostic>;
    fn run(&self, program: &dyn Program) -> Result<Self::Runs, Diagnostic>;

    /// Gives a row its mark.
    fn mark(&self, runs: Self::Runs, row: &mut Row);

    /// Completes a row whose program was never run.
    fn mark_unrun(&self, _row: &mut Row) {}
}

/// What is the same for every student's program.
pub struct Bench<'a> {
    pub finder: ProjectFinder,
    pub builder: Builder,
    pub inputs: Inputs,
    /// All else that a result rests on, such as the limits.
    pub conditions: String,
    pub store: &'a dyn Store,
    /// Whether rows have their source, for a page to show.
    pub shows_source: bool,
    pub several: Several,
}

pub struct ProgramGrader<'a, T> {
    test: T,
    bench: &'a Bench<'a>,
    /// A digest of all that a result rests on, but for what is the student's own.
    conditions: kept::Conditions,
}

impl<'a, T: Test> ProgramGrader<'a, T> {
    pub fn new(test: T, bench: &'a Bench<'a>) -> Self {
        let conditions = kept::Conditions::new(&bench.conditions, &test.inputs());
        Self { test, bench, conditions }
    }

    pub fn mark(&self, work: &Work) -> Marked {
        let mut marked = attempts::mark(work, self.bench.several, &|files| {
            let mut marked = Marked::new(work.row(Outcome::Unmarked));
            self.mark_files(files, work.entry, &mut marked);
            marked
        });
        if !matches!(marked.row.outcome, Outcome::Right | Outcome::Wrong) {
            self.test.mark_unrun(&mut marked.row);
        }
        marked
    }

    fn mark_files(&self, files: &[&WorkFile], entry: Option<&str>, marked: &mut Marked) {
        let (mut sent, unread) = read(files);
        let left_out: Vec<Sent> =
            sent.extract_if(.., |file| is_clearway(&file.path, &file.bytes)).collect();
        let trial =
            self.bench.finder.read(&sent, entry).map_err(Unbuilt::from).and_then(|hand_in| {
                let print =
                    |digest| Fingerprint { is_source: true, digest, ..Fingerprint::default() };
                marked.fingerprints.extend(hand_in.fingerprint.map(print));
                let trial = self.trial(&sent, entry, &hand_in);
                marked.sources = hand_in.sources;
                trial
            });
        let row = &mut marked.row;
        let build = match (trial, unread.first()) {
            (Ok(Trial { result: Runs::Ran(runs), build, .. }), _) => {
                self.test.mark(runs, row);
                build
            }
            (Ok(Trial { result: Runs::DoesNotBuild(output), build, .. }), None) => {
                does_not_build(&output, row);
                build
            }
            (
                Err(Unbuilt {
                    failure: BuildFailure::Machine(why) | BuildFailure::Program(why),
                    build,
                }),
                None,
            ) => {
                if why.contains(choose::NO_TELLING) {
                    row.flag(Flag::SEVERAL_FILES);
                }
                row.feedback = Feedback::of(format!("not marked, as {why}"));
                *build
            }
            // What could not be read may be what the program lacks.
            (_, Some(why)) => {
                row.flag(Flag::UNREADABLE);
                row.feedback = Feedback::of(format!("not marked, as {why}"));
                Build::default()
            }
        };
        if row.percent.is_some() {
            row.feedback.asides.extend(unread);
        }
        let why_left_out =
            |file: &Sent| format!("{} is a copy of Clearway, and was left out", quoted(&file.path));
        row.feedback.asides.extend(left_out.iter().map(why_left_out));
        note_build(build, row);
        if self.bench.shows_source {
            row.texts = shown(&marked.sources);
        }
    }

    /// The error is why this machine cannot tell, and is never kept.
    fn trial(
        &self,
        sent: &[Sent],
        entry: Option<&str>,
        hand_in: &HandIn,
    ) -> Result<Trial<T::Runs>, Unbuilt> {
        let Bench { builder, inputs, store, .. } = self.bench;
        let projects = hand_in.candidates.iter().flat_map(|candidate| &candidate.ways);
        let languages = projects
            .flat_map(|project| project.toolchain.map_or(&LANGUAGES[..], std::slice::from_ref));
        let versions = languages.map(|language| builder.version(language).unwrap_or_default());
        let name = self.conditions.file_name(sent, &Vec::from_iter(versions.chain(entry)));
        if let Some(trial) = store.kept(&name).and_then(|bytes| Trial::read(&bytes)) {
            store.note_reuse();
            return Ok(trial);
        }
        let trial =
            match choose::build(hand_in, builder, inputs, &|program| self.test.probe(program)) {
                Ok(built) => match self.test.run(&built) {
                    Ok(runs) => Trial::new(Runs::Ran(runs), built.build),
                    Err(error) => {
                        return Err(Unbuilt {
                            build: built.build.into(),
                            ..error.message().to_owned().into()
                        });
                    }
                },
                Err(Unbuilt { failure: BuildFailure::Program(output), build }) => {
                    Trial::new(Runs::DoesNotBuild(output), *build)
                }
                Err(unbuilt) => return Err(unbuilt),
            };
        store.keep(&name, &trial.bytes());
        Ok(trial)
    }
}

/// Puts into a row which file was run, and flags it if another may have been meant.
pub fn note_build(build: Build, row: &mut Row) {
    if let (Some(entry), [rival, ..]) = (&build.entry, &build.rivals[..]) {
        row.flag(Flag::SEVERAL_FILES);
        row.feedback.asides.push(format!("{} was run, and not {}", quoted(entry), quoted(rival)));
    }
    row.program.get_or_insert_default().build = build;
}

/// The name and the text of each file, as far as there is room.
fn shown(sources: &[NewFile]) -> Vec<(String, String)> {
    let mut room = LONGEST_SHOWN;
    let text = |file: &NewFile| {
        let text = excerpt(&String::from_utf8_lossy(&file.content), room);
        room = room.saturating_sub(text.len());
        (file.path.clone(), text)
    };
    sources.iter().map(text).collect()
}

/// The files that could be read, and a line on each of the others.
pub fn read(files: &[&WorkFile]) -> (Vec<Sent>, Vec<String>) {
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

pub fn does_not_build(output: &str, row: &mut Row) {
    let lines = || output.lines().map(str::trim).filter(|line| !line.is_empty());
    let error = lines().find(|line| line.to_lowercase().contains("error")).or(lines().next());
    row.feedback = Feedback::of(match error {
        Some(line) => format!("it does not build: {}", shortened(line, 200)),
        None => "it does not build, and the build prints nothing".to_owned(),
    });
    (row.outcome, row.percent) = (Outcome::DoesNotBuild, Some(Percent::ZERO));
    row.add_mistake("does not build");
}
