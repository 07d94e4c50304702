//! The grader of programs: it builds one student's work, and puts it to a test.

mod attempts;
mod cache;
pub mod result;

use std::sync::Arc;

use cache::Cache;
use clearway_core::base::names;
use clearway_core::base::new_file::NewFile;
use clearway_core::base::percent::Percent;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::quoted;
use clearway_course::marking::Several;
use clearway_course::marks::{Assessment, Basis, Flag, Listing, Outcome};
use clearway_course::pipeline::{Grader, Scheme};
use clearway_course::reports::Format;
use clearway_course::similar::Fingerprint;
use clearway_course::submissions::Pace;
use clearway_course::work::{self, Marked, Work, WorkFile};
use clearway_judge::exam::examine::Convention;
use clearway_runner::build::{
    BuildFailure, HandIn, LANGUAGES, ProjectFinder, SourceFile, is_clearway,
};
use clearway_runner::choose;
use clearway_runner::choose::{Build, Unbuilt};
use clearway_runner::errors::{self, Place};
use clearway_runner::process::builder::Builder;
use clearway_runner::process::runner::{Inputs, Runner, ScriptUse};
use clearway_runner::program::{ProbeResult, Program};
use result::ProgramResult;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::folder::{Folder, RESULTS_FOLDER, TaskKind};
use crate::tasks::GradeOptions;
use crate::{Assignable, kit};

/// The most characters of a student's source that a class's page shows, which keeps it quick to open.
const LONGEST_SHOWN: usize = 40_000;

/// What a program is put to.
pub trait Test: Sync {
    /// What the runs came to. No weight goes into it, so that weights can change at no cost.
    type Runs;

    /// What a row's value is called, and what earns full marks.
    fn basis(&self) -> (&'static str, Basis) {
        ("checks", Basis::Checks)
    }

    /// How a file that may be the entry does on the simplest input.
    fn probe(&self, program: &dyn Program) -> Result<ProbeResult, Diagnostic>;

    fn run(&self, program: &dyn Program) -> Result<Self::Runs, Diagnostic>;

    /// Whether the fault may lie in what this machine lacks. Such runs are never kept.
    fn has_barely_run(&self, _runs: &Self::Runs) -> bool {
        false
    }

    fn mark(&self, runs: Self::Runs) -> (Assessment, ProgramResult);

    /// Completes the result of a program that was never run.
    fn mark_unrun(&self, _result: &mut Assessment) {}
}

/// Starts a student's files by the user's own command, in place of a build.
pub type Command<'a> =
    dyn for<'b> Fn(&[SourceFile], &Work, &'b Builder) -> Result<Runner<'b>, Diagnostic> + Sync + 'a;

/// What is the same for every student's program.
pub struct GraderConfig<'a> {
    pub exercise: &'static str,
    pub finder: ProjectFinder,
    pub builder: Builder,
    pub inputs: Inputs,
    pub command: Option<&'a Command<'a>>,
    pub several: Several,
    pub pace: Pace,
    /// Whether results have their source, for a page to show.
    pub shows_source: bool,
}

pub struct ProgramGrader<'a, T: Test> {
    test: T,
    config: GraderConfig<'a>,
    cache: Option<Cache<Trial<T::Runs>>>,
}

/// What building a program and running it came to.
#[derive(Serialize, Deserialize)]
struct Trial<Runs> {
    build: Build,
    /// The error is what the build printed.
    runs: Result<Runs, String>,
}

impl<'a, T: Test> ProgramGrader<'a, T> {
    /// It keeps no results.
    pub fn new(test: T, config: GraderConfig<'a>) -> Self {
        Self { test, config, cache: None }
    }

    /// On an assignment's terms. `cases` is every input that a result rests on.
    pub(crate) fn of_folder<E: Assignable>(
        test: T,
        cases: Vec<String>,
        folder: &Folder,
        options: &GradeOptions,
    ) -> Result<Self, Diagnostic>
    where
        T::Runs: Serialize + DeserializeOwned,
    {
        let (task, terms) = (folder.assignment.task, folder.assignment.terms());
        let is_a_solver = task == TaskKind::Solver;
        let builder = Builder::new(options.confinement, terms.megabytes)?;
        let conditions = format!("{} {task} {} {terms:?}", E::NAME, builder.sandbox_name());
        let config = GraderConfig {
            exercise: E::NAME,
            finder: ProjectFinder::new(
                terms.build,
                terms.run,
                &kit::code::<E>(&folder.assignment)?,
                is_a_solver,
            ),
            builder,
            inputs: usual_inputs::<E>(is_a_solver),
            command: None,
            several: options.marking.several(),
            pace: Pace::Parallel,
            shows_source: options.format == Format::Html,
        };
        let cache =
            Cache::new(folder.path.join(RESULTS_FOLDER), cases.into_iter().chain([conditions]));
        Ok(Self { test, config, cache: Some(cache) })
    }

    fn mark_attempt(&self, files: &[&WorkFile], work: &Work) -> Marked {
        let (mut sent, unread) = read(files);
        let left_out: Vec<SourceFile> =
            sent.extract_if(.., |file| is_clearway(&file.path, &file.bytes)).collect();
        let mut marked = Marked::default();
        let trial = match self.config.command {
            Some(command) => command(&sent, work, &self.config.builder)
                .map_err(|error| error.message().to_owned().into())
                .and_then(|runner| self.run(&runner, Build::default())),
            None => self.config.finder.read(&sent, work.entry).map_err(Unbuilt::from).and_then(
                |hand_in| {
                    let likeness =
                        Some("the same source as {}, but for names, comments and white space");
                    let print = |digest| Fingerprint { likeness, digest, ..Fingerprint::default() };
                    marked.fingerprints.extend(hand_in.fingerprint.map(print));
                    marked.sources.clone_from(&hand_in.sources);
                    self.cached_trial(&sent, work.entry, &hand_in)
                },
            ),
        };
        let (mut result, program) = self.assess(trial, &unread);
        let why_left_out = |file: &SourceFile| {
            format!("{} is a copy of Clearway, and was left out", quoted(&file.path))
        };
        result.feedback.asides.extend(left_out.iter().map(why_left_out));
        if let (Some(entry), [rival, ..]) = (&program.build.entry, &program.build.rivals[..]) {
            result.flag(Flag::SEVERAL_FILES);
            result.feedback.asides.push(format!(
                "{} was run, and not {}",
                quoted(entry),
                quoted(rival)
            ));
        }
        if self.config.shows_source {
            result.listings =
                listings(&marked.sources, program.build.entry.as_deref(), &result.marked_lines);
        }
        result.breakdown = Some(Arc::new(program.breakdown()));
        Marked { result, ..marked }
    }

    /// `unread` has a line on each file that could not be read.
    fn assess(
        &self,
        trial: Result<Trial<T::Runs>, Unbuilt>,
        unread: &[String],
    ) -> (Assessment, ProgramResult) {
        let unmarked = |why: &str, flag: Option<Flag>| Assessment {
            flags: Vec::from_iter(flag),
            ..Assessment::new(Outcome::Unmarked, format!("not marked, as {why}"))
        };
        let (mut result, build) = match (trial, unread.first()) {
            (Ok(Trial { runs: Ok(runs), build }), _) => {
                let (mut result, program) = self.test.mark(runs);
                result.feedback.asides.extend_from_slice(unread);
                return (result, ProgramResult { build, ..program });
            }
            // What could not be read may be what the program lacks.
            (_, Some(why)) => (unmarked(why, Some(Flag::UNREADABLE)), Build::default()),
            (Ok(Trial { runs: Err(output), build }), None) => (does_not_build(&output), build),
            (Err(Unbuilt { failure, build }), None) => match failure {
                BuildFailure::UnclearEntry(why) => {
                    (unmarked(&why, Some(Flag::SEVERAL_FILES)), *build)
                }
                BuildFailure::Machine(why) | BuildFailure::Program(why) => {
                    (unmarked(&why, None), *build)
                }
            },
        };
        self.test.mark_unrun(&mut result);
        (result, ProgramResult { build, ..ProgramResult::default() })
    }

    /// The error is why this machine cannot tell. Only the result of a program that has really run is kept.
    fn cached_trial(
        &self,
        sent: &[SourceFile],
        entry: Option<&str>,
        hand_in: &HandIn,
    ) -> Result<Trial<T::Runs>, Unbuilt> {
        let Some(cache) = &self.cache else { return self.trial(hand_in) };
        let projects = hand_in.candidates.iter().flat_map(|candidate| &candidate.ways);
        let languages = projects
            .flat_map(|project| project.toolchain.map_or(&LANGUAGES[..], std::slice::from_ref));
        let tools = languages.filter_map(|language| self.config.builder.tool(language));
        let key = cache.key(sent, tools, entry);
        match cache.get(&key) {
            Some(trial) => Ok(trial),
            None => self.trial(hand_in).inspect(|trial| {
                if trial.runs.as_ref().is_ok_and(|runs| !self.test.has_barely_run(runs)) {
                    cache.keep(&key, trial);
                }
            }),
        }
    }

    fn trial(&self, hand_in: &HandIn) -> Result<Trial<T::Runs>, Unbuilt> {
        let GraderConfig { builder, inputs, .. } = &self.config;
        match choose::build(hand_in, builder, inputs, &|program| self.test.probe(program)) {
            Ok(built) => self.run(&built, built.build.clone()),
            Err(Unbuilt { failure: BuildFailure::Program(output), build }) => {
                Ok(Trial { build: *build, runs: Err(output) })
            }
            Err(unbuilt) => Err(unbuilt),
        }
    }

    fn run(&self, program: &dyn Program, build: Build) -> Result<Trial<T::Runs>, Unbuilt> {
        match self.test.run(program) {
            Ok(runs) => Ok(Trial { build, runs: Ok(runs) }),
            Err(error) => Err(Unbuilt { build: build.into(), ..error.message().to_owned().into() }),
        }
    }
}

impl<T: Test> Grader for ProgramGrader<'_, T> {
    fn scheme(&self) -> Scheme<'_> {
        let (value_name, basis) = self.test.basis();
        Scheme {
            exercise: self.config.exercise,
            value_name,
            basis,
            sandbox: Some(self.config.builder.sandbox_name()),
            pace: self.config.pace,
            puzzles: &[],
            owners: None,
            blank_json: ProgramResult::default().breakdown().json,
        }
    }

    fn mark(&self, work: &Work) -> Marked {
        let mut marked =
            attempts::mark(work, self.config.several, &|files| self.mark_attempt(files, work));
        if marked.result.outcome == Outcome::Ambiguous {
            self.test.mark_unrun(&mut marked.result);
        }
        marked
    }

    fn notes(&self) -> Vec<Diagnostic> {
        self.cache.as_ref().map(Cache::notes).unwrap_or_default()
    }
}

/// How an exercise's programs get their case, unless the user says otherwise.
pub fn usual_inputs<E: Assignable>(is_a_solver: bool) -> Inputs {
    let script_use = match E::CONVENTION {
        _ if is_a_solver => ScriptUse::None,
        Convention::TypedScript => ScriptUse::Typed,
        Convention::Files | Convention::FilesAndTranscript => ScriptUse::File,
    };
    Inputs::new([E::MANUAL.field.example, E::MANUAL.script.example], script_use)
}

/// As far as there is room: the entry, then any file with a marked line, then the rest.
fn listings(
    sources: &[NewFile],
    entry: Option<&str>,
    marked_lines: &[(String, usize)],
) -> Vec<Listing> {
    let mut sources = Vec::from_iter(sources);
    sources.sort_by_key(|file| {
        let is_marked = marked_lines.iter().any(|(name, _)| file.path.ends_with(name));
        (Some(file.path.as_str()) != entry, !is_marked)
    });
    let mut room = LONGEST_SHOWN;
    let listing = |file: &NewFile| {
        let listing = Listing::new(&file.path, &String::from_utf8_lossy(&file.content), 1, room);
        room = room.saturating_sub(listing.text.len());
        listing
    };
    sources.into_iter().map(listing).collect()
}

/// The files that could be read, and a line on each of the others.
fn read(files: &[&WorkFile]) -> (Vec<SourceFile>, Vec<String>) {
    let (mut sent, mut unread) = (Vec::new(), Vec::new());
    for (file, path) in files.iter().zip(work::own_paths(files)) {
        match file.read() {
            Ok(content) => sent.push(SourceFile { path, bytes: content.bytes, mode: content.mode }),
            Err(_) if names::is_media(&path) => {}
            Err(why) => {
                unread.push(format!("{} cannot be read: {why}", names::file_name(&file.file.shown)))
            }
        }
    }
    (sent, unread)
}

fn does_not_build(output: &str) -> Assessment {
    let error = errors::build_error(output).unwrap_or("the build prints nothing".to_owned());
    let place = Place::named_in(output);
    let reason = format!("it does not build{}: {error}", Place::in_words(place.as_ref()));
    let mut result = Assessment {
        percent: Some(Percent::ZERO),
        mistakes: vec!["it does not build".to_owned()],
        marked_lines: Vec::from_iter(place.map(|it| (it.file, it.line))),
        ..Assessment::new(Outcome::DoesNotBuild, reason)
    };
    result.put_down_to(error);
    result
}
