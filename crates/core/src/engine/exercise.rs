//! What the exercises have in common, and the one loop that runs a script.

use std::fmt::{Debug, Display};
use std::ops::Range;
use std::sync::Arc;

use crate::base::source::{Diagnostic, ParseError, Source};

/// A field, a script, a rule for one step and a verdict.
///
/// The functions that take a state expect one that [`start`](Self::start) made from the same
/// field. A [`Run`] keeps the two together.
pub trait Exercise: Sized + 'static {
    /// The exercise's name on the command line and in JSON.
    const NAME: &'static str;

    /// The choices that the exercise leaves to its user.
    type Options: Clone + Debug + Default + Send + Sync;
    /// The grid and all that stands on it. A run never changes it.
    type Field: Debug + Send + Sync;
    /// A script that has been checked from end to end.
    type Script: Debug + Send + Sync;
    /// One instruction. It displays as a script would spell it.
    type Action: Copy + Debug + Display + Eq + Send + Sync;
    /// All that a run has changed so far.
    type State: Clone + Debug + Send + Sync;
    /// Something that happened during a step.
    type Event: Copy + Debug;
    /// How a run ended.
    type Verdict: Verdict;

    /// Reads a field.
    ///
    /// # Errors
    /// Returns the first few faults, if the file has any.
    fn parse_field(
        source: &Source,
        options: &Self::Options,
    ) -> Result<Parsed<Self::Field>, ParseError>;

    /// Reads a script.
    ///
    /// # Errors
    /// Returns the first few faults, if the file has any.
    fn parse_script(source: &Source, options: &Self::Options) -> Result<Self::Script, ParseError>;

    /// The runs that a script asks for: at least one, and more only for the turtle.
    fn sequences(
        script: &Self::Script,
    ) -> impl Iterator<Item = Sequence<impl Iterator<Item = Written<Self::Action>> + Clone>>;

    /// The state before the first action.
    fn start(field: &Self::Field) -> Self::State;

    /// Does one action and tells `observe` what happens. Does nothing once the run is over.
    fn step(
        field: &Self::Field,
        state: &mut Self::State,
        action: Self::Action,
        observe: impl FnMut(Self::Event),
    );

    /// Whether the rules have ended the run.
    fn is_over(state: &Self::State) -> bool;

    /// The verdict on a run that stops in `state`, with or without actions left in its script.
    fn verdict(field: &Self::Field, state: &Self::State, actions_left: bool) -> Self::Verdict;
}

/// What every exercise's verdict can say.
pub trait Verdict: Clone + Debug + Eq + Send + Sync {
    /// The outcome's name in JSON, such as `cleared` or `mine-hit`.
    fn outcome_name(&self) -> &'static str;

    /// Whether the run did what the exercise asks.
    fn passed(&self) -> bool;

    /// The figure that ranks runs: the score, the number of actions or the total cost.
    fn value(&self) -> u64;
}

/// What a file held, with the remarks that reading it raised.
#[derive(Debug)]
pub struct Parsed<T> {
    /// What was read.
    pub value: T,
    /// Warnings and notes for the file's author.
    pub notes: Vec<Diagnostic>,
    /// The seed that laid a random field.
    pub seed: Option<u64>,
}

impl<T> Parsed<T> {
    pub fn new(value: T) -> Self {
        Self { value, notes: Vec::new(), seed: None }
    }
}

/// The actions of one run.
#[derive(Clone, Debug)]
pub struct Sequence<Actions> {
    /// The line of the file on which the run begins, counted from 1.
    pub line: usize,
    /// An iterator over the actions.
    pub actions: Actions,
}

/// An action, and where its script has it.
#[derive(Clone, Debug)]
pub struct Written<Action> {
    /// The action.
    pub action: Action,
    /// Its bytes in [`Source::text`].
    pub span: Range<usize>,
}

/// A run in progress. Clone it to try something and come back.
///
/// ```
/// # extern crate clearway_core as clearway;
/// use clearway::bulldozer::{Command, Event, Options};
/// use clearway::{Bulldozer, Exercise, Point, Run, Source};
///
/// let site = Bulldozer::parse_field(&Source::new("map", "oto"), &Options::default())?.value;
/// let mut run = Run::<Bulldozer>::new(&site);
/// let mut events = Vec::new();
/// run.step_observed(Command::advance(3).unwrap(), |event| events.push(event));
///
/// assert!(events.contains(&Event::PaintDamaged(Point::new(1, 0))));
/// assert_eq!(run.verdict().bill.total(), 7);
/// # Ok::<(), clearway::ParseError>(())
/// ```
#[derive(Debug)]
pub struct Run<'field, E: Exercise> {
    field: &'field E::Field,
    state: E::State,
    actions_left: bool,
}

impl<'field, E: Exercise> Run<'field, E> {
    /// Starts a run on `field`.
    pub fn new(field: &'field E::Field) -> Self {
        Self { field, state: E::start(field), actions_left: false }
    }

    /// The field that the run is on.
    pub fn field(&self) -> &'field E::Field {
        self.field
    }

    /// All that the run has changed so far.
    pub fn state(&self) -> &E::State {
        &self.state
    }

    /// Whether the rules have ended the run.
    pub fn is_over(&self) -> bool {
        E::is_over(&self.state)
    }

    /// Does one action. Returns `false` if the run was already over, which leaves the action
    /// undone and counts it as left in the script.
    #[inline(always)]
    pub fn step(&mut self, action: E::Action) -> bool {
        self.step_observed(action, |_| {})
    }

    /// Like [`step`](Self::step), and tells `observe` what happens.
    #[inline(always)]
    pub fn step_observed(&mut self, action: E::Action, observe: impl FnMut(E::Event)) -> bool {
        if self.is_over() {
            self.actions_left = true;
            return false;
        }
        E::step(self.field, &mut self.state, action, observe);
        true
    }

    /// Does `actions` until they or the run are over, and gives the verdict.
    #[inline(never)] // In a function of its own, the loop keeps a small state in registers.
    pub fn finish(self, actions: impl IntoIterator<Item = E::Action>) -> E::Verdict {
        let mut run = self;
        for action in actions {
            if !run.step(action) {
                break;
            }
        }
        run.verdict()
    }

    /// The verdict if the script ended here.
    pub fn verdict(&self) -> E::Verdict {
        E::verdict(self.field, &self.state, self.actions_left)
    }
}

impl<E: Exercise> Clone for Run<'_, E> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), ..*self }
    }
}

/// A run that owns its field, for a front end that keeps one between events.
pub struct OwnedRun<E: Exercise> {
    field: Arc<E::Field>,
    state: E::State,
    actions_left: bool,
}

impl<E: Exercise> OwnedRun<E> {
    pub fn new(field: Arc<E::Field>) -> Self {
        Self { state: E::start(&field), field, actions_left: false }
    }

    /// A copy of the run, to look at or to try something on.
    pub fn run(&self) -> Run<'_, E> {
        Run { field: &self.field, state: self.state.clone(), actions_left: self.actions_left }
    }

    pub fn is_over(&self) -> bool {
        E::is_over(&self.state)
    }

    /// Starts again, and lets `play` do the actions.
    pub fn restart(&mut self, play: impl FnOnce(&mut Run<E>)) {
        let mut run = Run::new(&*self.field);
        play(&mut run);
        self.actions_left = run.actions_left;
        self.state = run.state;
    }
}

impl<E: Exercise> Clone for OwnedRun<E> {
    fn clone(&self) -> Self {
        Self { field: Arc::clone(&self.field), state: self.state.clone(), ..*self }
    }
}

/// Runs `script` on `field`, and yields a verdict for each of its [sequences](Exercise::sequences).
pub fn run<E: Exercise>(field: &E::Field, script: &E::Script) -> impl Iterator<Item = E::Verdict> {
    E::sequences(script)
        .map(|sequence| Run::<E>::new(field).finish(sequence.actions.map(|written| written.action)))
}
