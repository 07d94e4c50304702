//! Builds a hand-in's program. Where several files could start it, each is tried on the simplest case.

use std::cmp::Reverse;

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{listed, printable, shortened};
use serde::{Deserialize, Serialize};

use crate::build::{BuildFailure, Candidate, HandIn, Project};
use crate::process::builder::Builder;
use crate::process::runner::{Inputs, Runner};
use crate::program::{End, Job, Output, ProbeResult, Program};

/// Each costs a build and a run, so only the likeliest are tried.
const MOST_TRIED: usize = 10;
/// How compilers say that a file is missing from the build.
const LACKS_A_FILE: [&str; 5] =
    ["undefined", "Undefined", "cannot find symbol", "error CS0246", "error CS0103"];

pub type Probe<'a> = dyn Fn(&dyn Program) -> Result<ProbeResult, Diagnostic> + 'a;

/// Which file was run, and how it was built.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Build {
    pub language: Option<String>,
    /// By its path in the student's work.
    pub entry: Option<String>,
    pub build_command: Option<String>,
    /// The compiler's errors, or its warnings.
    pub build_output: Option<String>,
    /// Other files that may have been meant as the entry.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<String>,
}

impl Build {
    /// Such as ``the entry is `main.c`, built with `cc ...` ``.
    pub fn in_words(&self) -> Option<String> {
        let command = self
            .build_command
            .as_deref()
            .map(|command| format!("built with `{}`", shortened(command, 400)));
        let entry =
            self.entry.as_deref().map(|entry| format!("the entry is `{}`", printable(entry)));
        Some(entry.into_iter().chain(command).collect::<Vec<_>>().join(", "))
            .filter(|words| !words.is_empty())
    }
}

/// A program that is ready to run.
pub struct Built<'a> {
    pub runner: Runner<'a>,
    pub build: Build,
    project: &'a Project,
    builder: &'a Builder,
}

impl Program for Built<'_> {
    /// A run that fails for what this machine lacks is no result.
    fn run(&self, job: &Job) -> Result<Output, Diagnostic> {
        let output = self.runner.run(job)?;
        if output.end != End::Exited(Some(0))
            && let Some(fault) = self.builder.toolchain_fault(self.project)
        {
            return Err(Diagnostic::error(fault));
        }
        let has_failed = matches!(output.end, End::Exited(Some(1..)));
        // A program may call `pause` or `cls` in vain, and answer all the same.
        let is_excusable = has_failed && (output.out.trim().is_empty() || output.has_crashed());
        match is_excusable.then(|| self.project.excuse(&output.errors)).flatten() {
            Some(excuse) => Err(Diagnostic::error(excuse)),
            None => Ok(output),
        }
    }
}

/// Why there is no program, and the file that was tried, if one was.
pub struct Unbuilt {
    pub failure: BuildFailure,
    pub build: Box<Build>,
}

impl From<String> for Unbuilt {
    fn from(why: String) -> Self {
        Self { failure: BuildFailure::Machine(why), build: Box::default() }
    }
}

pub fn build<'a>(
    hand_in: &'a HandIn,
    builder: &'a Builder,
    inputs: &Inputs,
    probe: &Probe,
) -> Result<Built<'a>, Unbuilt> {
    let candidates = &hand_in.candidates[..hand_in.candidates.len().min(MOST_TRIED)];
    if let [only] = candidates {
        return build_one(only, builder, inputs);
    }
    let try_out = |candidate: &'a Candidate| {
        let built = build_one(candidate, builder, inputs);
        let result = built.as_ref().map_or(Ok(ProbeResult::Nothing), |built| probe(built));
        match result {
            Ok(result) => Tried { candidate, result, built },
            Err(error) => Tried {
                candidate,
                result: ProbeResult::Nothing,
                built: Err(error.message().to_owned().into()),
            },
        }
    };
    let mut tried: Vec<Tried> = candidates.iter().map(try_out).collect();
    tried.sort_by_key(Tried::rank);
    let Some(best) = tried.first() else {
        return Err("there is no `run`, and no source in a language that Clearway builds"
            .to_owned()
            .into());
    };
    let equals: Vec<&str> =
        tried.iter().filter(|other| other.rank() == best.rank()).map(Tried::entry).collect();
    // If none builds, the mark is the same whichever it is.
    let is_broken = |tried: &Tried| {
        matches!(&tried.built, Err(Unbuilt { failure: BuildFailure::Program(_), .. }))
    };
    if equals.len() > 1 && !tried.iter().all(is_broken) {
        let names = listed(equals.iter().map(|entry| format!("`{}`", printable(entry))));
        let why = format!("there is no telling which file starts the program: {names}");
        return Err(Unbuilt { failure: BuildFailure::UnclearEntry(why), build: Box::default() });
    }
    // One that looks likelier and does not build may be the true one, beside an older copy.
    let is_a_rival = |other: &&Tried| match other.result {
        ProbeResult::Nothing | ProbeResult::Tries => {
            other.built.is_err() && other.candidate.looks < best.candidate.looks
        }
        _ => !other.candidate.looks.is_a_test,
    };
    let rivals =
        tried[1..].iter().filter(is_a_rival).map(|other| other.entry().to_owned()).collect();
    let mut built = tried.swap_remove(0).built?;
    built.build.rivals = rivals;
    Ok(built)
}

struct Tried<'a> {
    candidate: &'a Candidate,
    result: ProbeResult,
    built: Result<Built<'a>, Unbuilt>,
}

impl Tried<'_> {
    /// The least is the best: one that answers, at the top of the project, and rightly.
    fn rank(&self) -> impl Ord + use<> {
        let looks = self.candidate.looks;
        let result = self.result;
        (
            result < ProbeResult::Answers,
            looks.is_a_test,
            looks.depth,
            result < ProbeResult::Right,
            looks,
            Reverse(result),
        )
    }

    fn entry(&self) -> &str {
        self.candidate.entry.as_deref().unwrap_or_default()
    }
}

fn build_one<'a>(
    candidate: &'a Candidate,
    builder: &'a Builder,
    inputs: &Inputs,
) -> Result<Built<'a>, Unbuilt> {
    let mut first: Option<Unbuilt> = None;
    for project in &candidate.ways {
        let build = |output: String| Build {
            language: project.language.clone(),
            entry: candidate.entry.clone(),
            build_command: project.build_command(),
            build_output: Some(output).filter(|output| !output.is_empty()),
            rivals: Vec::new(),
        };
        let unbuilt = match builder.build(project, inputs.clone()) {
            Ok((runner, printed)) => {
                return Ok(Built { runner, build: build(printed), project, builder });
            }
            Err(BuildFailure::Program(printed)) => match project.excuse(&printed) {
                Some(excuse) => Unbuilt {
                    failure: BuildFailure::Machine(excuse),
                    build: build(String::new()).into(),
                },
                None => Unbuilt {
                    build: build(printed.clone()).into(),
                    failure: BuildFailure::Program(printed),
                },
            },
            Err(failure) => return Err(Unbuilt { failure, build: build(String::new()).into() }),
        };
        // The first way has the fewest files, so its errors are the program's own, unless it lacks one.
        let lacks_a_file = |unbuilt: &Unbuilt| matches!(&unbuilt.failure, BuildFailure::Program(printed) if LACKS_A_FILE.iter().any(|words| printed.contains(words)));
        first = first.filter(|first| !lacks_a_file(first)).or(Some(unbuilt));
    }
    Err(first.unwrap_or_else(|| "there is no way to build it".to_owned().into()))
}
