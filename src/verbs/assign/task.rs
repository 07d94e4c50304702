//! What an assignment asks for, and the terms on which a program is run and marked.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};
use toml::Spanned;

use super::format::{
    Assignment, Check, FIRST_FORMAT, LATEST_FORMAT, check_weights, error_at_key, weight_of,
};
use crate::base::source::{Diagnostic, Source};
use crate::base::text::{did_you_mean, quoted};
use crate::verbs::verify::{Exam, contract};

/// In MB.
pub(crate) const USUAL_MEMORY: u64 = 1000;
/// Java and Node do not start in less.
const MEMORIES: RangeInclusive<u64> = 100..=64_000;
const TIMEOUTS: RangeInclusive<f64> = 0.1..=3600.0;

#[derive(
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub(crate) enum TaskKind {
    #[default]
    Scripts,
    /// The exercise itself.
    Program,
    /// A program that finds a good script.
    Solver,
}

pub(crate) struct ProgramTerms {
    pub(crate) seed: u64,
    pub(crate) timeout: Duration,
    pub(crate) megabytes: u64,
    /// Lines for a shell, which hold for every student.
    pub(crate) build: Option<String>,
    pub(crate) run: Option<String>,
    /// Each check's name and weight. A solver has none.
    pub(crate) weights: Vec<(String, f64)>,
}

impl TaskKind {
    pub(crate) fn is_scripts(&self) -> bool {
        *self == Self::Scripts
    }

    fn usual_seconds(self) -> f64 {
        if self == Self::Solver { 10.0 } else { 5.0 }
    }

    /// Whether this key of an assignment's file, or the option of that name, means anything for it.
    pub(crate) fn uses(self, key: &str) -> bool {
        match key {
            "timeout" | "memory" | "build" | "run" => self != Self::Scripts,
            "seed" | "check" => self == Self::Program,
            "example" => self == Self::Solver,
            "own-fields" | "several" => self == Self::Scripts,
            "assignment" | "points" | "pass-mark" | "late-penalty" | "missing-mark" => true,
            // The rest are about fields and scripts, and a program's are Clearway's own.
            _ => self != Self::Program,
        }
    }
}

impl Assignment {
    /// Makes a new assignment one of this `task`.
    pub(crate) fn set_task(&mut self, task: TaskKind, exam: &Exam) {
        self.task = task;
        if task.is_scripts() {
            return;
        }
        self.format = LATEST_FORMAT;
        (self.timeout, self.memory) = (Some(task.usual_seconds()), Some(USUAL_MEMORY));
        if task == TaskKind::Program {
            self.seed = self.generator.take().map(|generator| generator.seed);
            let check = |name: &str| Check {
                name: Spanned::new(0..0, name.to_owned()),
                weight: Some(Spanned::new(0..0, 1.0)),
            };
            self.checks = contract::check_names(exam).into_iter().map(check).collect();
        }
    }

    pub(crate) fn terms(&self) -> ProgramTerms {
        let weight = |check: &Check| (check.name.get_ref().clone(), weight_of(&check.weight));
        ProgramTerms {
            seed: self.seed.unwrap_or_default(),
            timeout: Duration::from_secs_f64(self.timeout.unwrap_or(self.task.usual_seconds())),
            megabytes: self.memory.unwrap_or(USUAL_MEMORY),
            build: self.build.clone(),
            run: self.run.clone(),
            weights: self.checks.iter().map(weight).collect(),
        }
    }

    /// The same assignment, with its open fields as the puzzles.
    pub(crate) fn of_examples(&self) -> Self {
        Self { puzzles: self.examples.clone(), ..self.clone() }
    }

    /// Refuses a key that the task would ignore, or that is out of its range.
    pub(super) fn check_task(&self, source: &Source) -> Result<(), Diagnostic> {
        let refuse = |key: &str, message: String| Err(error_at_key(source, key, message));
        let task = self.task;
        if self.format == FIRST_FORMAT && !task.is_scripts() {
            return refuse("format", format!("a {task} needs format {LATEST_FORMAT}"));
        }
        let keys = [
            ("seed", self.seed.is_some()),
            ("timeout", self.timeout.is_some()),
            ("memory", self.memory.is_some()),
            ("build", self.build.is_some()),
            ("run", self.run.is_some()),
            ("check", !self.checks.is_empty()),
            ("puzzle", !self.puzzles.is_empty()),
            ("example", !self.examples.is_empty()),
            ("own-fields", self.puzzles.iter().chain(&self.examples).any(|it| it.own_fields)),
        ];
        let given = keys.into_iter().filter_map(|(key, is_given)| is_given.then_some(key));
        let option = self.options.0.keys().next().filter(|_| !task.uses("options"));
        let idle = given.chain(self.marking.given()).find(|key| !task.uses(key));
        if let Some(key) = idle.or(option.map(String::as_str)) {
            return refuse(key, format!("`{key}` has no meaning where the task is `{task}`"));
        }
        if self.timeout.is_some_and(|it| !TIMEOUTS.contains(&it)) {
            let (least, most) = TIMEOUTS.into_inner();
            return refuse("timeout", format!("`timeout` must be from {least} to {most} seconds"));
        }
        if self.memory.is_some_and(|it| !MEMORIES.contains(&it)) {
            let (least, most) = MEMORIES.into_inner();
            return refuse("memory", format!("`memory` must be from {least} to {most} MB"));
        }
        match (task, &self.build, &self.run) {
            (_, Some(_), None) => {
                refuse("build", "`build` needs a `run`, to start what it builds".to_owned())
            }
            (_, _, Some(run)) if run.trim().is_empty() => {
                refuse("run", "`run` is empty".to_owned())
            }
            (TaskKind::Program, ..) if self.seed.is_none() => {
                refuse("task", "a program needs a `seed` for its cases".to_owned())
            }
            (TaskKind::Solver, ..) if self.examples.is_empty() => {
                refuse("task", "a solver needs an [[example]] for its kit".to_owned())
            }
            _ => Ok(()),
        }
    }

    /// Every check must be listed once, so that no weight is assumed.
    pub(super) fn check_checks(&self, source: &Source, exam: &Exam) -> Result<(), Diagnostic> {
        let known = contract::check_names(exam);
        let mut unlisted = known.clone();
        for Check { name, .. } in &self.checks {
            let text = name.get_ref().as_str();
            let error = |message| Diagnostic::error(message).at(source, name.span(), "");
            if !known.contains(&text) {
                let help = did_you_mean(text, known.iter().copied());
                return Err(error(format!("there is no check {}", quoted(text))).with_help(help));
            }
            if !unlisted.contains(&text) {
                return Err(error(format!("the check {} is listed twice", quoted(text))));
            }
            unlisted.retain(|it| *it != text);
        }
        if let Some(name) = unlisted.first() {
            let error =
                error_at_key(source, "check", format!("the check {} is not listed", quoted(name)));
            return Err(error
                .with_help("to leave a check out of the mark, give it `weight = 0`".to_owned()));
        }
        check_weights(source, self.checks.iter().map(|check| &check.weight), "check")
    }
}
