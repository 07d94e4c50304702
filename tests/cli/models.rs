//! Marks the programs in `tests/models/` without starting a process for each case.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use clearway::{Bulldozer, Diagnostic, Starfleet, Turtle};
use clearway_assignment::programs::Test;
use clearway_assignment::programs::result::ProgramResult;
use clearway_assignment::tasks::program::checks::Checks;
use clearway_course::marks::Assessment;
use clearway_judge::exam::Exam;
use clearway_judge::marking::Contract;
use clearway_runner::program::{CaseFiles, End, Job, Output, Program};
use serde_json::json;

use crate::support::ROOT;

/// Each exercise, and the name of a right program for it.
pub const MODELS: [(&str, &str); 3] =
    [("starfleet", "flight"), ("turtle", "walk"), ("bulldozer", "bill")];

pub fn model(file: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/tests/models/{file}")).unwrap()
}

/// A model with each first text replaced by the second.
pub fn edited(file: &str, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(model(file), |text, (old, new)| {
        assert!(text.contains(old), "{file} has no {old}");
        text.replace(old, new)
    })
}

pub fn classic(exercise: &str, seed: u64) -> Contract {
    let exams = [Exam::of::<Starfleet>(), Exam::of::<Turtle>(), Exam::of::<Bulldozer>()];
    Contract::new(exams.into_iter().find(|exam| exam.name == exercise).unwrap(), seed)
}

/// Gives what a program prints on standard output, and as an error.
struct InProcess<F>(F);

impl<F: Fn(&CaseFiles) -> [String; 2] + Sync> Program for InProcess<F> {
    fn run(&self, job: &Job) -> Result<Output, Diagnostic> {
        let [out, errors] = self.0(&job.files);
        let end = End::Exited(Some((!errors.is_empty()).into()));
        Ok(Output { command: String::new(), out, errors, end, took: Duration::ZERO })
    }
}

/// As `grade` marks it, once it is built.
pub fn mark(
    contract: Contract,
    program: impl Fn(&CaseFiles) -> [String; 2] + Sync,
) -> (Assessment, ProgramResult) {
    let test = Checks { contract, timeout: Duration::from_secs(5) };
    test.mark(test.run(&InProcess(program)).unwrap())
}

/// One Python or Node that runs any number of programs.
pub struct Resident(Mutex<Child>);

impl Resident {
    pub fn python() -> Self {
        Self::start("python3", "resident.py")
    }

    pub fn node() -> Self {
        Self::start("node", "resident.js")
    }

    fn start(interpreter: &str, driver: &str) -> Self {
        let mut command = Command::new(interpreter);
        command
            .arg(format!("{ROOT}/tests/models/{driver}"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        Self(Mutex::new(command.spawn().unwrap()))
    }

    pub fn run(&self, source: &str, CaseFiles { field, script }: &CaseFiles) -> [String; 2] {
        let mut child = self.0.lock().unwrap();
        let request =
            json!({ "source": source, "field": field, "script": script }).to_string() + "\n";
        child.stdin.as_mut().unwrap().write_all(request.as_bytes()).unwrap();
        let answer = BufReader::new(child.stdout.as_mut().unwrap()).lines().next();
        serde_json::from_str(&answer.unwrap().unwrap()).unwrap()
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        // This closes its input, and so it ends.
        let _ = self.0.get_mut().map(Child::wait);
    }
}
