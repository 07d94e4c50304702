//! A program that can be run on a case, and what comes of one run.

use std::time::Duration;

use clearway_core::base::source::Diagnostic;
use serde::{Deserialize, Serialize};

pub trait Program: Sync {
    /// Runs the program once. Fails only if the machine, and not the program, is or may be at fault.
    fn run(&self, job: &Job) -> Result<Output, Diagnostic>;
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CaseFiles {
    pub field: String,
    pub script: String,
}

impl CaseFiles {
    pub fn size(&self) -> usize {
        self.field.len() + self.script.len()
    }
}

pub struct Job<'a> {
    pub files: CaseFiles,
    /// What is typed before any script: the path of each file, and then the field itself.
    pub types_paths: bool,
    pub types_field: bool,
    /// Whether it runs among copies of the files of the current folder.
    pub copies_folder: bool,
    pub typing: Typing<'a>,
    pub timeout: Duration,
    pub clock: Clock,
    /// For a program that does not end by itself, how to tell that it has answered.
    pub early_stop: Option<EarlyStop<'a>>,
}

impl Job<'_> {
    /// A run that gets its files in the usual way.
    pub fn new(files: CaseFiles, timeout: Duration, clock: Clock) -> Self {
        Self {
            files,
            types_paths: false,
            types_field: false,
            copies_folder: false,
            typing: Typing::AtOnce,
            timeout,
            clock,
            early_stop: None,
        }
    }
}

/// What a timeout is measured by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Clock {
    /// For finding out how a program works, when it may well be waiting for something.
    Wall,
    /// For a mark, which must not depend on what else the machine is doing.
    Cpu,
}

/// How a file that may be the program's entry does on the simplest case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ProbeResult {
    /// It does not build, or it ends without a word.
    Nothing,
    /// It prints something else, or fails.
    Tries,
    Answers,
    Right,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Typing<'a> {
    AtOnce,
    /// Each line once the one before has been read, and this prompt has been printed again.
    ByLine(Option<&'a str>),
    /// One byte, and no line. The program is stopped once it has read that, which is at its prompt.
    FirstByte,
}

#[derive(Clone, Copy)]
pub struct EarlyStop<'a> {
    /// What it prints last.
    pub farewell: Option<&'a str>,
    /// How long it must have printed nothing, if there is no farewell.
    pub quiet: Duration,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Output {
    /// As a person would type it.
    #[serde(skip)]
    pub command: String,
    pub out: String,
    pub errors: String,
    pub end: End,
    #[serde(skip)]
    pub took: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum End {
    /// With no status, a signal ended it.
    Exited(Option<i32>),
    /// It was stopped, having answered or prompted.
    StoppedEarly,
    TimedOut,
    /// It was stopped for printing too much.
    Flooded,
    /// It was stopped for using too much of this.
    Exceeded(Resource),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Resource {
    Memory,
    Processes,
    Files,
}

impl Output {
    /// How a run with no answer shows.
    pub fn probe_result(&self) -> ProbeResult {
        let is_silent = self.end == End::Exited(Some(0)) && self.out.trim().is_empty();
        if is_silent { ProbeResult::Nothing } else { ProbeResult::Tries }
    }
}
