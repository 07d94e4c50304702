//! One program under test: how it is spoken to, and all that it has answered.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use super::program::{End, Job, Output, Program};
use super::reader::Reader;
use super::{Plan, layout};
use crate::base::source::{Diagnostic, Source};
use crate::base::text::quoted;
use crate::engine::examine::{Convention, Tweak};
use crate::engine::front_end::Verifiable;
use crate::engine::transcribe::Detail;
use crate::verbs::run::Report;

/// How long a program has until it has shown how long it needs.
pub(super) const FIRST_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Session<'a, E: Verifiable> {
    program: &'a dyn Program,
    pub(super) plan: &'a Plan,
    reader: Reader,
    pub(super) tweaks: Vec<Tweak>,
    pub(super) prompt: Option<String>,
    pub(super) timeout: Duration,
    runs: AtomicUsize,
    observations: Mutex<HashMap<E::Case, Arc<Observation<E>>>>,
}

/// What the program did with one case.
pub(super) struct Observation<E: Verifiable> {
    pub(super) case: E::Case,
    /// By the real rules.
    pub(super) right: E::Answer,
    pub(super) got: Result<E::Answer, NoAnswer>,
    /// A bit for each of the exercise's kinds of case that this is.
    pub(super) kinds: u64,
    /// The first line of a transcript that is not as the statement has it.
    pub(super) transcript_fault: Option<TranscriptFault>,
}

pub(super) struct NoAnswer {
    pub(super) is_timeout: bool,
    /// Whether it may have answered in words that are not known.
    pub(super) is_clean: bool,
    pub(super) ending: String,
}

#[derive(Clone)]
pub(super) struct TranscriptFault {
    pub(super) line: usize,
    pub(super) expected: String,
    pub(super) got: String,
}

pub(super) fn kinds_of<E: Verifiable>(case: &E::Case) -> u64 {
    E::KINDS.iter().enumerate().map(|(index, kind)| u64::from((kind.applies)(case)) << index).sum()
}

/// Runs a case by the real rules, and gives what `show` makes of its report.
pub(super) fn with_report<E: Verifiable, T>(
    case: &E::Case,
    show: impl FnOnce(&E::Field, &Report<E>) -> Option<T>,
) -> Result<T, Diagnostic> {
    let (files, options) = (E::files(case), E::Options::default());
    let shown = || {
        let field = E::parse_field(&Source::new("field", files.field), &options).ok()?.value;
        let script = E::parse_script(&Source::new("script", files.script), &options).ok()?;
        show(&field, &Report::new(&field, &script))
    };
    shown().ok_or_else(|| Diagnostic::error("one of Clearway's own cases cannot be run"))
}

pub(super) fn right_answer<E: Verifiable>(case: &E::Case) -> Result<E::Answer, Diagnostic> {
    with_report::<E, _>(case, |_, report| Some(E::right_answer(&report.results().next()?.verdict)))
}

pub(super) fn transcript<E: Verifiable>(case: &E::Case) -> Result<String, Diagnostic> {
    with_report::<E, _>(case, |field, report| {
        let mut text = Vec::new();
        E::write_text(&mut text, field, Detail::Transcript, report.results()).ok()?;
        String::from_utf8(text).ok()
    })
}

impl<'a, E: Verifiable> Session<'a, E> {
    pub(super) fn new(program: &'a dyn Program, plan: &'a Plan) -> Result<Self, Diagnostic> {
        Ok(Self {
            program,
            plan,
            reader: Reader::new::<E>(&plan.says)?,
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

    fn known(&self) -> MutexGuard<'_, HashMap<E::Case, Arc<Observation<E>>>> {
        self.observations.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    pub(super) fn seen(&self, case: &E::Case) -> Option<Arc<Observation<E>>> {
        self.known().get(case).cloned()
    }

    /// All the observations, the smallest case first.
    pub(super) fn observations(&self) -> Vec<Arc<Observation<E>>> {
        let mut all: Vec<_> = self.known().values().cloned().collect();
        all.sort_by_cached_key(|seen| {
            let files = E::files(&seen.case);
            (files.field.len() + files.script.len(), files.field, files.script)
        });
        all
    }

    /// Runs a case, unless that has been done.
    pub(super) fn observe(&self, case: &E::Case) -> Result<Arc<Observation<E>>, Diagnostic> {
        self.seen(case).map_or_else(|| self.observe_again(case), Ok)
    }

    pub(super) fn observe_again(&self, case: &E::Case) -> Result<Arc<Observation<E>>, Diagnostic> {
        let (seen, _) = self.try_with(case, &self.tweaks)?;
        Ok(self.remember(seen))
    }

    pub(super) fn remember(&self, seen: Observation<E>) -> Arc<Observation<E>> {
        let seen = Arc::new(seen);
        self.known().insert(seen.case.clone(), Arc::clone(&seen));
        seen
    }

    /// Runs a case in some layout, and does not remember it.
    pub(super) fn try_with(
        &self,
        case: &E::Case,
        tweaks: &[Tweak],
    ) -> Result<(Observation<E>, Output), Diagnostic> {
        let prompt =
            if tweaks.contains(&Tweak::AfterEachPrompt) { self.prompt.as_deref() } else { None };
        let output = self.run(case, tweaks, prompt, &|out| self.reader.read::<E>(out).is_some())?;
        let text = if tweaks.contains(&Tweak::ReadErrors) {
            &format!("{}\n{}", output.out, output.errors)
        } else {
            &output.out
        };
        // A program that never ends may print a running figure, which is no verdict.
        let is_cut_short = matches!(output.end, End::TimedOut);
        let answer = if is_cut_short { None } else { self.reader.read::<E>(text) };
        let got = answer.ok_or_else(|| NoAnswer {
            is_timeout: is_cut_short,
            is_clean: output.is_clean(),
            ending: output.ending(),
        });
        let mut transcript_fault = None;
        if E::CONVENTION == Convention::FilesAndTranscript {
            transcript_fault = first_difference(&transcript::<E>(case)?, &output.out);
        }
        let seen = Observation {
            case: case.clone(),
            right: right_answer::<E>(case)?,
            got,
            kinds: kinds_of::<E>(case),
            transcript_fault,
        };
        Ok((seen, output))
    }

    pub(super) fn run(
        &self,
        case: &E::Case,
        tweaks: &[Tweak],
        prompt: Option<&str>,
        is_enough: &(dyn Fn(&str) -> bool + Sync),
    ) -> Result<Output, Diagnostic> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        let files = layout::files::<E>(case, &self.plan.templates, tweaks)?;
        self.program.run(&Job { files, tweaks, prompt, timeout: self.timeout, is_enough })
    }
}

impl<E: Verifiable> Observation<E> {
    pub(super) fn is_timeout(&self) -> bool {
        self.got.as_ref().is_err_and(|it| it.is_timeout)
    }
}

fn first_difference(expected: &str, got: &str) -> Option<TranscriptFault> {
    let (mut expected, mut got) = (expected.lines(), got.trim_end().lines());
    (1..)
        .map(|line| (line, expected.next(), got.next()))
        .take_while(|it| it.1.or(it.2).is_some())
        .find_map(|(line, expected, got)| {
            let text = |line: Option<&str>| line.map_or("the end".to_owned(), quoted);
            (expected != got).then(|| TranscriptFault {
                line,
                expected: text(expected),
                got: text(got),
            })
        })
}
