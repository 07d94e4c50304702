//! One program under test: how it is spoken to, and all that it has answered.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::exam::{Case, Exam};
use super::observation::{NoAnswer, Observation, Seen, first_difference};
use super::program::{End, Job, Output, Program};
use super::reader::Reader;
use super::{Plan, layout};
use crate::base::parallel::lock;
use crate::base::source::Diagnostic;
use crate::engine::examine::{CaseFiles, Convention, Tweak};

/// How long a program has until it has shown how long it needs.
pub(super) const FIRST_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Session<'a> {
    pub(super) exam: &'a Exam,
    program: &'a dyn Program,
    pub(super) plan: &'a Plan,
    reader: Reader,
    pub(super) tweaks: Vec<Tweak>,
    pub(super) prompt: Option<String>,
    pub(super) timeout: Duration,
    runs: AtomicUsize,
    observations: Mutex<HashMap<CaseFiles, Seen>>,
}

impl<'a> Session<'a> {
    pub(super) fn new(
        exam: &'a Exam,
        program: &'a dyn Program,
        plan: &'a Plan,
    ) -> Result<Self, Diagnostic> {
        Ok(Self {
            exam,
            program,
            plan,
            reader: Reader::new(exam, &plan.says)?,
            tweaks: Vec::new(),
            prompt: None,
            timeout: plan.timeout.unwrap_or(FIRST_TIMEOUT),
            runs: AtomicUsize::new(0),
            observations: Mutex::default(),
        })
    }

    pub(super) fn runs(&self) -> usize {
        self.runs.load(Ordering::Relaxed)
    }

    pub(super) fn seen(&self, case: &Case) -> Option<Seen> {
        lock(&self.observations).get(&case.files()).cloned()
    }

    /// All the observations, the smallest case first.
    pub(super) fn observations(&self) -> Vec<Seen> {
        let mut all: Vec<_> = lock(&self.observations).values().cloned().collect();
        all.sort_by_cached_key(|seen| {
            let files = seen.case.files();
            (files.field.len() + files.script.len(), files.field, files.script)
        });
        all
    }

    /// Runs a case, unless that has been done.
    pub(super) fn observe(&self, case: &Case) -> Result<Seen, Diagnostic> {
        self.seen(case).map_or_else(|| self.observe_again(case), Ok)
    }

    pub(super) fn observe_again(&self, case: &Case) -> Result<Seen, Diagnostic> {
        let (seen, _) = self.try_with(case, &self.tweaks)?;
        Ok(self.remember(seen))
    }

    pub(super) fn remember(&self, seen: Observation) -> Seen {
        let seen = Arc::new(seen);
        lock(&self.observations).insert(seen.case.files(), Arc::clone(&seen));
        seen
    }

    /// Runs a case in some layout, and does not remember it.
    pub(super) fn try_with(
        &self,
        case: &Case,
        tweaks: &[Tweak],
    ) -> Result<(Observation, Output), Diagnostic> {
        let prompt =
            if tweaks.contains(&Tweak::AfterEachPrompt) { self.prompt.as_deref() } else { None };
        let output =
            self.run(case, tweaks, prompt, &|out| self.reader.read(self.exam, out).is_some())?;
        let text = if tweaks.contains(&Tweak::ReadErrors) {
            &format!("{}\n{}", output.out, output.errors)
        } else {
            &output.out
        };
        // A program that never ends may print a running figure, which is no verdict.
        let is_cut_short = matches!(output.end, End::TimedOut);
        let answer = if is_cut_short { None } else { self.reader.read(self.exam, text) };
        let got = answer.ok_or_else(|| NoAnswer {
            is_timeout: is_cut_short,
            is_clean: output.is_clean(),
            ending: output.ending(),
        });
        let right = case.run()?;
        let mut transcript_fault = None;
        if self.exam.convention == Convention::FilesAndTranscript {
            transcript_fault = first_difference(&right.transcript, &output.out);
        }
        let seen = Observation {
            case: case.clone(),
            right: right.answer,
            got,
            kinds: case.kinds(),
            transcript_fault,
        };
        Ok((seen, output))
    }

    pub(super) fn run(
        &self,
        case: &Case,
        tweaks: &[Tweak],
        prompt: Option<&str>,
        is_enough: &(dyn Fn(&str) -> bool + Sync),
    ) -> Result<Output, Diagnostic> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        let files = layout::files(case, &self.plan.templates, tweaks)?;
        self.program.run(&Job { files, tweaks, prompt, timeout: self.timeout, is_enough })
    }
}
