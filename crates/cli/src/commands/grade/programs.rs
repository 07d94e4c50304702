//! `grade` for an assignment of programs.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use clearway_assignment::folder::{ASSIGNMENT_FILE, Assignment, Feature, RESULTS_FOLDER, TaskKind};
use clearway_assignment::programs::{Bench, ProgramGrader, Store};
use clearway_assignment::tasks::program::checks::Checks;
use clearway_assignment::tasks::solver::Fields;
use clearway_assignment::{Assignable, kit};
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::counted;
use clearway_core::engine::settings::Settings;
use clearway_course::marks::Basis;
use clearway_course::pipeline::Task;
use clearway_course::reports::Format;
use clearway_course::submissions::Pace;
use clearway_course::work::{Marked, Work};
use clearway_judge::build::ProjectFinder;
use clearway_judge::process::builder::Builder;
use clearway_judge::process::runner::Inputs;
use clearway_judge::process::sandbox::Sandbox;
use clearway_judge::process::{Confinement, User};
use clearway_system::signals;
use serde_json::json;

use super::sources::Sources;
use super::{GradeArgs, standard};
use crate::class::{OpenClass, Setting};
use crate::console;
use crate::failure::Failure;
use crate::output::{OutputFile, cannot_write};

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
    let given = kit::code::<E>(task)?;
    let sources = args.sources.as_deref().map(|path| Sources::new(path, &given)).transpose()?;
    let results = Results {
        folder: args.field.join(RESULTS_FOLDER),
        reused: AtomicUsize::new(0),
        trouble: OnceLock::new(),
    };
    let builder = Builder::new(|| confinement(args), terms.megabytes)?;
    let is_a_solver = task == TaskKind::Solver;
    let milliseconds = terms.timeout.as_millis() as u64;
    let conditions = json!([
        E::NAME,
        task,
        builder.sandbox_name(),
        milliseconds,
        terms.megabytes,
        terms.build,
        terms.run
    ]);
    let marking = args.marking.marking().or(assignment.marking.clone());
    let bench = Bench {
        several: marking.several(),
        finder: ProjectFinder::new(terms.build.clone(), terms.run.clone(), &given, is_a_solver),
        builder,
        inputs: Inputs::usual(&E::MANUAL, E::CONVENTION, is_a_solver),
        conditions: conditions.to_string(),
        store: &results,
        shows_source: format == Format::Html,
    };
    let assignment_file = args.field.join(ASSIGNMENT_FILE);
    let mark_all =
        |value_name, basis, paths: &[PathBuf], mark: &(dyn Fn(&Work) -> Marked + Sync)| {
            let inputs = paths.iter().chain([&assignment_file]).map(PathBuf::as_path).collect();
            let mark = &|work: &Work| {
                let mut marked = mark(work);
                let own_sources = std::mem::take(&mut marked.sources);
                if let Some(sources) = sources.as_ref().filter(|_| !work.is_repeat) {
                    sources.add(work.who, &own_sources);
                }
                marked
            };
            let task = Task {
                exercise: E::NAME,
                value_name,
                basis,
                sandbox: Some(bench.builder.sandbox_name()),
                marking: marking.clone(),
                pace: Pace::Parallel,
                mark,
            };
            class.mark(&Setting { inputs, ..Setting::default() }, task)
        };
    let status = if is_a_solver {
        let standard = standard::<E>(args, Some(assignment), settings, format)?;
        let problems = &standard.problems;
        let test =
            Fields { problems, partial_credit: marking.partial_credit, timeout: terms.timeout };
        let grader = ProgramGrader::new(test, &bench);
        mark_all(E::MANUAL.value_name, problems.basis(), &standard.paths, &|work| grader.mark(work))
    } else {
        let test = Checks { contract: assignment.contract()?, timeout: terms.timeout };
        let grader = ProgramGrader::new(test, &bench);
        mark_all("checks", Basis::Checks, &[], &|work| grader.mark(work))
    }?;
    sources.map(Sources::finish).transpose()?;
    console::tell(&results.notes());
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

/// The results that are kept in an assignment's folder.
struct Results {
    folder: PathBuf,
    reused: AtomicUsize,
    /// Why a result could not be kept.
    trouble: OnceLock<Diagnostic>,
}

impl Results {
    fn notes(&self) -> Vec<Diagnostic> {
        let reused = self.reused.load(Ordering::Relaxed);
        let note =
            format!("{} had been run before, and kept the same result", counted(reused, "program"));
        let warning = |error: &Diagnostic| {
            Diagnostic::warning(format!(
                "the results are not kept, so the next `grade` runs them again: {}",
                error.message()
            ))
        };
        (reused > 0)
            .then(|| Diagnostic::note(note))
            .into_iter()
            .chain(self.trouble.get().map(warning))
            .collect()
    }
}

impl Store for Results {
    fn kept(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.folder.join(name)).ok()
    }

    fn note_reuse(&self) {
        self.reused.fetch_add(1, Ordering::Relaxed);
    }

    fn keep(&self, name: &str, content: &[u8]) {
        // A program that Ctrl-C has killed would be kept as one that crashes.
        if signals::is_dying() {
            return;
        }
        let write = || {
            fs::create_dir_all(&self.folder).map_err(|error| cannot_write(&self.folder, &error))?;
            OutputFile::of_assignment(&self.folder.join(name))?.write(content)
        };
        if let Err(error) = write() {
            self.trouble.get_or_init(|| error);
        }
    }
}

/// The sandbox hides all the files that the command names.
fn confinement(args: &GradeArgs) -> Result<Confinement, Diagnostic> {
    let named =
        [&args.class.roster, &args.class.exceptions, &args.output, &args.feedback, &args.sources];
    let private = args.submissions.iter().chain([&args.field]).chain(named.into_iter().flatten());
    Ok(match &args.user {
        Some(name) => Confinement::OwnUser(User::named(name)?),
        None if args.no_sandbox => Confinement::None,
        None => Confinement::Sandbox(Sandbox::new(private.map(PathBuf::as_path))?),
    })
}
