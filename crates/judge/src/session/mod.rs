//! One program under test: how it is spoken to, and all that it has answered.

pub(crate) mod evidence;
pub(crate) mod layout;
pub(crate) mod lines;
pub(crate) mod observation;
pub(crate) mod printout;
pub mod survey;
pub(crate) mod transcript;

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use clearway_core::base::parallel::lock;
use clearway_core::base::source::Diagnostic;
use clearway_runner::program::{CaseFiles, Clock, EarlyStop, End, Job, Output, Program, Typing};
pub use layout::Templates;
use observation::{NoAnswer, Observation, Seen};
use printout::Printout;

use crate::exam::Exam;
use crate::exam::case::Case;
use crate::exam::checks::Check;
use crate::exam::examine::{Answer, Tweak};

/// A program that does not end by itself has answered once it has printed nothing for this long.
const QUIET: Duration = Duration::from_millis(500);
/// How many times as long a run has when it is made alone, to be sure of its result.
const TIME_TO_SPARE: u32 = 2;

/// Tells a run's answer, or why it has none.
type ReadAnswer<'a> = Box<dyn Fn(&Observation) -> Result<Answer, NoAnswer> + Sync + 'a>;

pub(crate) struct Session<'a> {
    pub(crate) exam: &'a Exam,
    program: &'a dyn Program,
    /// It chooses the cases that a diagnosis is tested on.
    pub(crate) seed: u64,
    pub(crate) templates: Templates,
    /// CPU time is a stated limit: a run has none to spare, and the runner itself repeats one that meets it.
    pub(crate) clock: Clock,
    pub(crate) tweaks: Vec<Tweak>,
    /// The end of what it prints before it reads a line, and of what it prints last.
    pub(crate) prompt: Option<String>,
    pub(crate) farewell: Option<String>,
    /// Whether it crashes even after it has answered, as many do when they wait for a last key.
    pub(crate) always_crashes: bool,
    pub(crate) timeout: Duration,
    read: ReadAnswer<'a>,
    /// If runs disturb each other, this is held by the one whose turn it is.
    turn: Option<Mutex<()>>,
    runs: AtomicUsize,
    observations: Mutex<HashMap<CaseFiles, Seen>>,
    /// The cases that no finding may show.
    unseen: HashSet<CaseFiles>,
}

impl<'a> Session<'a> {
    /// No output is understood until [`Self::read_by`] says how.
    pub(crate) fn new(
        exam: &'a Exam,
        program: &'a dyn Program,
        seed: u64,
        timeout: Duration,
        clock: Clock,
    ) -> Self {
        Self {
            exam,
            program,
            seed,
            templates: Templates::default(),
            clock,
            tweaks: Vec::new(),
            prompt: None,
            farewell: None,
            always_crashes: false,
            timeout,
            read: Box::new(|_| Err(NoAnswer::OtherWords)),
            turn: None,
            runs: AtomicUsize::new(0),
            observations: Mutex::default(),
            unseen: HashSet::new(),
        }
    }

    /// From here on, no finding shows a case of these checks that is not open. The runs of the
    /// instructor's own are forgotten, since even a smaller copy would give one away.
    pub(crate) fn keep_unseen(&mut self, checks: &[Check]) {
        let open = checks.iter().flat_map(|check| &check.cases[..check.open]);
        let open: HashSet<CaseFiles> = open.map(|case| case.files()).collect();
        for check in checks {
            let files = check.cases.iter().rev().map(|case| case.files()).enumerate();
            for (from_the_end, files) in files.filter(|(_, files)| !open.contains(files)) {
                if from_the_end < check.own_unseen {
                    lock(&self.observations).remove(&files);
                }
                self.unseen.insert(files);
            }
        }
    }

    pub(crate) fn is_unseen(&self, case: &Case) -> bool {
        !self.unseen.is_empty() && self.unseen.contains(&case.files())
    }

    pub(crate) fn runs(&self) -> usize {
        self.runs.load(Ordering::Relaxed)
    }

    pub(crate) fn is_one_at_a_time(&self) -> bool {
        self.turn.is_some()
    }

    /// From here on runs are made one at a time, and those so far are forgotten.
    pub(crate) fn go_one_at_a_time(&mut self) {
        self.turn = Some(Mutex::new(()));
        lock(&self.observations).clear();
    }

    /// Reads every output in this way, those so far included.
    pub(crate) fn read_by(
        &mut self,
        read: impl Fn(&Observation) -> Result<Answer, NoAnswer> + Sync + 'a,
    ) {
        for seen in lock(&self.observations).values_mut() {
            Arc::make_mut(seen).got = read(seen);
        }
        self.read = Box::new(read);
    }

    pub(crate) fn seen(&self, case: &Case) -> Option<Seen> {
        lock(&self.observations).get(&case.files()).cloned()
    }

    /// The observations that have one answer, the smallest case first.
    pub(crate) fn observations(&self) -> Vec<Seen> {
        let mut all: Vec<Seen> = lock(&self.observations).values().cloned().collect();
        all.retain(|seen| !seen.has_several_sequences);
        all.sort_by_cached_key(|seen| {
            let files = seen.case.files();
            (files.size(), files.field, files.script)
        });
        all
    }

    /// Runs a case, unless that has been done.
    pub(crate) fn observe(&self, case: &Case) -> Result<Seen, Diagnostic> {
        match self.seen(case) {
            Some(seen) => Ok(seen),
            None => {
                Ok(self.remember(self.try_with(case, &self.tweaks, self.is_one_at_a_time())?.0))
            }
        }
    }

    /// Runs a case once more, with time to spare. No other run may be going on.
    pub(crate) fn again(&self, seen: &Observation) -> Result<Observation, Diagnostic> {
        Ok(self.try_with(&seen.case, &self.tweaks, true)?.0)
    }

    pub(crate) fn remember(&self, seen: Observation) -> Seen {
        let seen = Arc::new(seen);
        lock(&self.observations).insert(seen.case.files(), Arc::clone(&seen));
        seen
    }

    /// Runs a case in some layout, and does not remember it.
    pub(crate) fn try_with(
        &self,
        case: &Case,
        tweaks: &[Tweak],
        has_time_to_spare: bool,
    ) -> Result<(Observation, Output), Diagnostic> {
        let is_by_line = tweaks.contains(&Tweak::AfterEachPrompt);
        let typing =
            if is_by_line { Typing::ByLine(self.prompt.as_deref()) } else { Typing::AtOnce };
        let patience =
            if has_time_to_spare && self.clock == Clock::Wall { TIME_TO_SPARE } else { 1 };
        let output = self.run(case, tweaks, typing, patience)?;
        let printout = match tweaks.contains(&Tweak::ReadErrors) {
            _ if output.end == End::Flooded => Printout::default(),
            true => Printout::new(&format!("{}\n{}", output.out, output.errors)),
            false => Printout::new(&output.out),
        };
        let mut seen = Observation::new(self.exam, case, &output, printout);
        seen.got = (self.read)(&seen);
        Ok((seen, output))
    }

    /// `patience` multiplies every wait.
    pub(crate) fn run(
        &self,
        case: &Case,
        tweaks: &[Tweak],
        typing: Typing,
        patience: u32,
    ) -> Result<Output, Diagnostic> {
        self.runs.fetch_add(1, Ordering::Relaxed);
        let files = layout::files(case, &self.templates, tweaks)?;
        let early_stop =
            EarlyStop { farewell: self.farewell.as_deref(), quiet: QUIET * patience * patience };
        let early_stop = tweaks.contains(&Tweak::StoppedWhenQuiet).then_some(early_stop);
        let _turn = self.turn.as_ref().map(lock);
        self.program.run(&Job {
            types_paths: tweaks.contains(&Tweak::PathTyped),
            types_field: tweaks.contains(&Tweak::FieldTyped),
            copies_folder: tweaks.contains(&Tweak::CopiedFolder),
            typing,
            early_stop,
            ..Job::new(files, self.timeout.saturating_mul(patience), self.clock)
        })
    }
}
