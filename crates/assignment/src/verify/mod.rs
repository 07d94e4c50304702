//! `verify`: the judge's test of any program, with a solver's fields, a class's grader and the reports.

mod class;
pub mod report;
mod solver;

use clearway_core::base::source::Diagnostic;
use clearway_core::engine::settings::{Purpose, Settings};
use clearway_judge::exam::Exam;
use clearway_judge::verify;
use clearway_judge::verify::{Plan, Unjudged, Verification};
use clearway_runner::program::{ProbeResult, Program};
use rayon::ThreadPool;

use crate::Assignable;

type SolverTest = Box<dyn Fn(&dyn Program, &Plan) -> Result<Verification, Unjudged> + Send + Sync>;

/// How any one program is tested.
pub struct Verifier {
    pub exam: Exam,
    pub plan: Plan,
    /// Its threads make the runs.
    pool: ThreadPool,
    /// If the program is a solver.
    solver_test: Option<SolverTest>,
}

impl Verifier {
    /// A solver is marked under the exercise's `solver_settings`. With 0 `jobs`, each core has one.
    pub fn new<E: Assignable>(
        plan: Plan,
        solver_settings: Option<Settings>,
        jobs: usize,
    ) -> Result<Self, Diagnostic> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
        let pool = pool.map_err(|error| Diagnostic::error(error.to_string()))?;
        let solver_test = solver_settings.map(|settings| -> SolverTest {
            Box::new(move |program, plan| {
                solver::mark::<E>(program, plan, E::options(&settings, Purpose::Marking))
            })
        });
        Ok(Self { exam: Exam::of::<E>(), plan, pool, solver_test })
    }

    pub fn is_for_solvers(&self) -> bool {
        self.solver_test.is_some()
    }

    pub fn verify(&self, program: &dyn Program) -> Result<Verification, Unjudged> {
        self.pool.install(|| match &self.solver_test {
            Some(test) => test(program, &self.plan),
            None => verify::verify(&self.exam, program, &self.plan),
        })
    }

    /// How a file that may be the entry does on the simplest input.
    pub fn probe(&self, program: &dyn Program) -> Result<ProbeResult, Diagnostic> {
        let Some(test) = &self.solver_test else {
            return verify::probe(&self.exam, program, &self.plan);
        };
        let one_field = Plan { cases: Some(1), ..self.plan.clone() };
        Ok(if test(program, &one_field).is_ok() {
            ProbeResult::Answers
        } else {
            ProbeResult::Nothing
        })
    }
}
