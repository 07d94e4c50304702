//! `grade` for an assignment of programs.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::counted;
use clearway_core::engine::settings::Settings;
use clearway_course::marks::Basis;
use clearway_course::pipeline::Task;
use clearway_course::reports::Format;
use clearway_course::submissions::Pace;
use clearway_course::work::{Marked, Work};
use clearway_judge::build::{BuildFailure, Project, ProjectFinder};
use clearway_judge::process::builder::Builder;
use clearway_judge::process::runner::Inputs;
use clearway_judge::process::sandbox::Sandbox;
use clearway_judge::programs::{Checks, Host, ProgramGrader, ProgramTerms};
use clearway_judge::verify::Program;
use clearway_system::signals;

use super::{GradeArgs, standard};
use crate::assign::{ASSIGNMENT_FILE, Assignment, Feature, RESULTS_FOLDER, TaskKind};
use crate::class::{OpenClass, Setting};
use crate::commands::Assignable;
use crate::console;
use crate::failure::Failure;
use crate::handout::kit;
use crate::output::{OutputFile, cannot_write};
use crate::solver::Fields;

pub(super) fn mark<E: Assignable>(
    args: &GradeArgs,
    assignment: &Assignment,
    settings: Settings,
    class: OpenClass,
    format: Format,
) -> Result<ExitCode, Failure> {
    let task = assignment.task;
    let terms = assignment.terms();
    warn_of_idle_options(args, &settings, task);
    let machine = Machine::new::<E>(args, task, &terms)?;
    let finder = ProjectFinder::new(terms.build.clone(), terms.run.clone(), &kit::code::<E>(task)?);
    let marking = args.marking.marking().or(assignment.marking.clone());
    let assignment_file = args.field.join(ASSIGNMENT_FILE);
    let mark_all =
        |value_name, basis, paths: &[PathBuf], mark: &(dyn Fn(&Work) -> Marked + Sync)| {
            let inputs = paths.iter().chain([&assignment_file]).map(PathBuf::as_path).collect();
            let task = Task {
                exercise: E::NAME,
                value_name,
                basis,
                sandbox: Some(machine.builder.sandbox_name()),
                marking: marking.clone(),
                pace: Pace::Parallel,
                mark,
            };
            class.mark(&Setting { inputs, ..Setting::default() }, task)
        };
    let status = if task == TaskKind::Solver {
        let standard = standard::<E>(args, Some(assignment), settings, format)?;
        let problems = &standard.problems;
        let test =
            Fields { problems, partial_credit: marking.partial_credit, timeout: terms.timeout };
        let grader = ProgramGrader::new(test, finder, &machine);
        mark_all(E::MANUAL.value_name, problems.basis(), &standard.paths, &|work| grader.mark(work))
    } else {
        let test = Checks { contract: assignment.contract()?, timeout: terms.timeout };
        let grader = ProgramGrader::new(test, finder, &machine);
        mark_all("checks", Basis::Checks, &[], &|work| grader.mark(work))
    }?;
    console::tell(&machine.notes());
    Ok(status)
}

fn warn_of_idle_options(args: &GradeArgs, settings: &Settings, task: TaskKind) {
    let given = task.idle_options(&args.marking.marking()).into_iter();
    let own = task.idle(settings.0.keys().map(|name| (name.as_str(), true, Feature::Fields)));
    let advice = [("explain", args.explain), ("advice", args.advice.is_given())];
    let names = given.chain(own).chain(advice.into_iter().filter(|it| it.1).map(|it| it.0));
    let warning =
        |name| Diagnostic::warning(format!("--{name} has no effect where the task is `{task}`"));
    console::tell(&names.map(warning).collect::<Vec<_>>());
}

/// This machine, as it builds programs and keeps their results.
struct Machine {
    builder: Builder,
    inputs: Inputs,
    conditions: String,
    results: PathBuf,
    /// How many results were looked for, and how many programs then had to be built.
    sought: AtomicUsize,
    built: AtomicUsize,
    /// Why a result could not be kept.
    trouble: OnceLock<Diagnostic>,
}

impl Machine {
    fn new<E: Assignable>(
        args: &GradeArgs,
        task: TaskKind,
        terms: &ProgramTerms,
    ) -> Result<Self, Diagnostic> {
        let named = [&args.class.roster, &args.class.exceptions, &args.output, &args.feedback];
        let private =
            args.submissions.iter().chain([&args.field]).chain(named.into_iter().flatten());
        let sandbox = (!args.no_sandbox).then(|| Sandbox::new(private.map(PathBuf::as_path)));
        let builder = Builder::new(sandbox.transpose()?, terms.megabytes);
        let conditions = serde_json::json!([
            E::NAME,
            task,
            builder.sandbox_name(),
            terms.timeout.as_millis() as u64,
            terms.megabytes,
            terms.build,
            terms.run,
        ]);
        Ok(Self {
            builder,
            inputs: Inputs::usual(&E::MANUAL, E::CONVENTION, task == TaskKind::Solver),
            conditions: conditions.to_string(),
            results: args.field.join(RESULTS_FOLDER),
            sought: AtomicUsize::new(0),
            built: AtomicUsize::new(0),
            trouble: OnceLock::new(),
        })
    }

    fn notes(&self) -> Vec<Diagnostic> {
        let unchanged = self.sought.load(Ordering::Relaxed) - self.built.load(Ordering::Relaxed);
        let note = Diagnostic::note(format!(
            "{} had been run before, and kept the same result",
            counted(unchanged, "program")
        ));
        let help = format!("delete {} to run all of them again", self.results.display());
        let warning = |error: &Diagnostic| {
            Diagnostic::warning(format!(
                "the results are not kept, so the next `grade` runs them again: {}",
                error.message()
            ))
        };
        let note = (unchanged > 0).then(|| note.with_help(help));
        note.into_iter().chain(self.trouble.get().map(warning)).collect()
    }
}

impl Host for Machine {
    fn build(&self, project: &Project) -> Result<Box<dyn Program + '_>, BuildFailure> {
        self.built.fetch_add(1, Ordering::Relaxed);
        Ok(Box::new(self.builder.build(project, self.inputs.clone())?))
    }

    fn conditions(&self) -> String {
        self.conditions.clone()
    }

    fn kept(&self, name: &str) -> Option<Vec<u8>> {
        self.sought.fetch_add(1, Ordering::Relaxed);
        fs::read(self.results.join(name)).ok()
    }

    fn keep(&self, name: &str, content: &[u8]) {
        // A program that Ctrl-C has killed would be kept as one that crashes.
        if signals::is_dying() {
            return;
        }
        let write = || {
            fs::create_dir_all(&self.results)
                .map_err(|error| cannot_write(&self.results, &error))?;
            OutputFile::of_assignment(&self.results.join(name))?.write(content)
        };
        if let Err(error) = write() {
            self.trouble.get_or_init(|| error);
        }
    }
}
