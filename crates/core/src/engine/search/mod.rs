//! What the solvers share: limits, the best script so far, the bound and the status.

mod budget;
mod record;

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub(crate) use budget::{Budget, Stop};
use record::Observer;
pub(crate) use record::Search;

use crate::engine::exercise::{Exercise, Run, Verdict};

/// An exercise that a [`Solver`] can solve.
pub trait Solve: Exercise {
    /// Whether the best script has the highest [value](crate::Verdict::value), or the lowest.
    const HIGHEST_IS_BEST: bool;

    /// Any action. After a run's end, all are alike.
    #[doc(hidden)]
    const SPARE_ACTION: Self::Action;

    /// Offers scripts and bounds for a run that is not over, until they meet.
    #[doc(hidden)]
    fn search(search: &mut Search<Self>) -> Result<(), Stop>;

    /// Whether `value` is better than `other`.
    fn beats(value: u128, other: u128) -> bool {
        if Self::HIGHEST_IS_BEST { value > other } else { value < other }
    }

    /// Whether a run with this verdict does all that `options` ask, which may be more than to pass.
    fn meets_goal(_field: &Self::Field, _options: &Self::Options, verdict: &Self::Verdict) -> bool {
        verdict.passed()
    }

    /// Spells `actions` as a file that [`parse_script`](Exercise::parse_script) reads.
    fn script_text(actions: &[Self::Action]) -> String {
        actions.iter().map(|action| format!("{action}\n")).collect()
    }
}

/// Finds the best way to finish a run, within limits.
///
/// It has a script early, and improves that and its bound until they meet or a limit is reached.
/// A solve that ends [`Status::Optimal`] gives the same script every time.
///
/// ```
/// # extern crate clearway_core as clearway;
/// use clearway::starfleet::Options;
/// use clearway::{Exercise, Run, Solve, Solver, Source, Starfleet, Status};
///
/// let options = Options::default();
/// let field = Starfleet::parse_field(&Source::new("field", "z.z"), &options)?.value;
/// let solution = Solver::new().solve(&Run::<Starfleet>::new(&field), &options);
///
/// assert_eq!((solution.status, solution.value), (Status::Optimal, Some(15)));
/// assert_eq!(Starfleet::script_text(&solution.actions.unwrap()), "beta\n");
/// # Ok::<(), clearway::ParseError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Solver<'a> {
    time_limit: Option<Duration>,
    work_limit: u64,
    memory_limit: usize,
    stop: Option<&'a AtomicBool>,
    on_progress: Option<&'a (dyn Fn(Progress) + Sync)>,
}

impl<'a> Solver<'a> {
    /// A solver with 10 seconds and 1 GB.
    pub fn new() -> Self {
        Self {
            time_limit: Some(Duration::from_secs(10)),
            work_limit: u64::MAX,
            memory_limit: 1_000_000_000,
            stop: None,
            on_progress: None,
        }
    }

    /// Stops after this long. With `None`, the solver never reads the clock.
    pub fn time_limit(self, limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: limit.into(), ..self }
    }

    /// Stops after this much work, in units of very roughly a microsecond. Unlike a time limit, it
    /// cuts the search at the same place on every run.
    pub fn work_limit(self, units: u64) -> Self {
        Self { work_limit: units, ..self }
    }

    /// Searches less well rather than use more than this many bytes.
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Stops, with the best so far, as soon as `flag` is set.
    pub fn stop_on(self, flag: &'a AtomicBool) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Calls `observe` whenever the value or the bound improves.
    pub fn on_progress(self, observe: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { on_progress: Some(observe), ..self }
    }

    /// Finds the best actions to add to `run`, which may be new or under way.
    pub fn solve<E: Solve>(&self, run: &Run<E>, options: &E::Options) -> Solution<E> {
        self.solve_observed(run, options, &|progress, _| {
            if let Some(observe) = self.on_progress {
                observe(progress);
            }
        })
    }

    /// For a caller that can be ended at any moment, and so needs each script as it is found.
    pub fn solve_observed<E: Solve>(
        &self,
        run: &Run<E>,
        options: &E::Options,
        observe: Observer<E::Action>,
    ) -> Solution<E> {
        let budget = Budget::new(self);
        let mut search = Search::new(run, options, &budget, observe);
        // A search that is cut short has still recorded all that it knows.
        let _ = if run.is_over() { search.conclude() } else { E::search(&mut search) };
        search.into_solution()
    }
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("time_limit", &self.time_limit).finish_non_exhaustive()
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The value of the best script so far.
    pub value: Option<u128>,
    /// A value that no script can beat.
    pub bound: Option<u128>,
}

impl<E: Exercise> From<&Solution<E>> for Progress {
    fn from(solution: &Solution<E>) -> Self {
        Self { value: solution.value, bound: solution.bound }
    }
}

/// What a search established. It displays as its name in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The script is proven the best.
    Optimal,
    /// There is a script, but a limit was reached before a proof.
    Feasible,
    /// It is proven that no script passes.
    Unsolvable,
    /// A limit was reached before any script was found.
    Unknown,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Optimal => "optimal",
            Self::Feasible => "feasible",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
        })
    }
}

/// The result of a search. Values count the whole run, with what was done before the search.
///
/// They are `u128` because a turtle's shortest way can be longer than 2^64 actions.
#[derive(Clone, Debug)]
pub struct Solution<E: Exercise> {
    /// What was established.
    pub status: Status,
    /// The value of the best script found.
    pub value: Option<u128>,
    /// A value that no passing script can beat. `None` if the run is unsolvable.
    pub bound: Option<u128>,
    /// The actions to add, checked by the rules. `None` if none were found, or if they would not
    /// fit in a file of 256 MiB.
    pub actions: Option<Vec<E::Action>>,
    /// More for a person to read, such as why the run is unsolvable.
    pub remark: Option<String>,
}
