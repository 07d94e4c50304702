//! The game: a script that is changed action by action, with a preview, undo and hints.

mod editor;
mod win;

use std::collections::VecDeque;
use std::sync::Arc;

use clearway_core::base::area::Area;
use clearway_core::engine::bounds::Playable;
use clearway_core::engine::controls::Key;
use clearway_core::engine::depict::StepEffects;
use clearway_core::engine::exercise::{OwnedRun, Verdict};
use clearway_core::engine::search::{Progress, Solution, Status};
pub use editor::Editor;
pub use win::is_a_win;

/// What a player can do.
#[derive(Clone, Copy)]
pub enum Input {
    /// One of the exercise's own keys.
    Steer(Key),
    /// Does the action that is previewed.
    Confirm,
    Cancel,
    AskForHint,
    Undo,
    Redo,
    Restart,
    DeleteBefore,
    DeleteAfter,
    StepBack,
    StepForward,
    ToStart,
    ToEnd,
}

/// Why an input did nothing.
pub enum Refusal {
    RunIsOver,
    NothingToUndo,
    NothingToRedo,
    /// The exercise has no such action, for this reason.
    NoSuchAction(&'static str),
}

/// Why a search gave no hint. Each may have the solver's reason.
pub enum NoHint {
    Unsolvable(Option<String>),
    NoneFound(Option<String>),
}

pub enum Hint<Action> {
    None,
    /// A front end should solve [`Game::run`], and call [`Game::take_hint`].
    Wanted,
    Thinking,
    /// The actions still to follow, and what they lead to.
    Way {
        actions: VecDeque<Action>,
        outlook: String,
    },
}

pub struct Game<E: Playable> {
    pub options: E::Options,
    pub editor: Editor<E>,
    /// The run up to the cursor, with its trail and its last step.
    pub run: OwnedRun<E>,
    pub trail: Vec<Area>,
    pub last_effects: StepEffects,
    /// The action that is previewed.
    pub draft: Option<E::Action>,
    /// The last of the exercise's own keys that was pressed.
    pub last_key: Option<Key>,
    pub hint: Hint<E::Action>,
    /// The field, solved from its start. A front end should find it once the script [passes](Game::passes).
    pub best: Option<Solution<E>>,
}

impl<E: Playable> Game<E> {
    pub fn new(field: Arc<E::Field>, options: E::Options, editor: Editor<E>) -> Self {
        Self {
            options,
            editor,
            run: OwnedRun::new(field),
            trail: Vec::new(),
            last_effects: StepEffects::default(),
            draft: None,
            last_key: None,
            hint: Hint::None,
            best: None,
        }
    }

    pub fn handle(&mut self, input: Input) -> Result<(), Refusal> {
        let (cursor, length) = (self.editor.cursor, self.editor.len());
        match input {
            Input::Steer(_) | Input::AskForHint if self.run.is_over() => {
                return Err(Refusal::RunIsOver);
            }
            Input::Undo if !self.editor.can_undo() => return Err(Refusal::NothingToUndo),
            Input::Redo if !self.editor.can_redo() => return Err(Refusal::NothingToRedo),
            Input::Steer(key) => match E::why_not(key) {
                Some(reason) => return Err(Refusal::NoSuchAction(reason)),
                None => self.steer(key),
            },
            Input::Confirm => self.confirm(),
            Input::Cancel => (self.draft, self.hint) = (None, Hint::None),
            Input::AskForHint => self.hint = Hint::Wanted,
            Input::Undo => self.edit(Editor::undo),
            Input::Redo => self.edit(Editor::redo),
            Input::Restart => self.edit(|editor| editor.replace(0..length, &[])),
            Input::DeleteBefore => {
                self.edit(|editor| editor.replace(cursor.saturating_sub(1)..cursor, &[]))
            }
            Input::DeleteAfter => {
                self.edit(|editor| editor.replace(cursor..length.min(cursor + 1), &[]))
            }
            Input::StepBack => self.edit(|editor| editor.cursor = cursor.saturating_sub(1)),
            Input::StepForward => self.edit(|editor| editor.cursor = length.min(cursor + 1)),
            Input::ToStart => self.edit(|editor| editor.cursor = 0),
            Input::ToEnd => self.edit(|editor| editor.cursor = length),
        }
        Ok(())
    }

    /// Whether the whole script has been run, and does what the options ask.
    pub fn passes(&self) -> bool {
        let run = self.run.run();
        self.editor.cursor == self.editor.len()
            && E::meets_goal(run.field(), &self.options, &run.verdict())
    }

    pub fn is_won(&self) -> bool {
        let known = self.best.as_ref().map(Progress::from);
        self.passes() && is_a_win(&self.run.run(), known.unwrap_or_default())
    }

    /// How a won game compares with the best.
    pub fn standing(&self) -> String {
        let Some(best) = &self.best else { return "Looking for the best...".to_owned() };
        let value = u128::from(self.run.run().verdict().value());
        let found = if best.status == Status::Optimal { "" } else { " found" };
        match best.value {
            _ if best.bound == Some(value) => "No script does better.".to_owned(),
            Some(best) if E::beats(best, value) => {
                let (best, gap) = (E::MANUAL.phrase(best), best.abs_diff(value));
                format!("The best{found} has {best}, which is {gap} better.")
            }
            _ => "The solver found nothing better.".to_owned(),
        }
    }

    fn steer(&mut self, key: Key) {
        // A hint's draft is not the player's, so their key starts afresh.
        if matches!(std::mem::replace(&mut self.hint, Hint::None), Hint::Way { .. }) {
            self.draft = None;
        }
        let mut draft = self.draft;
        let actions = E::press(key, self.last_key.replace(key), &mut draft, self.run.run().state());
        if !actions.is_empty() {
            self.insert(&actions);
        }
        if !self.run.is_over() {
            self.draft = draft;
        }
    }

    fn confirm(&mut self) {
        let Some(action) = self.draft else { return };
        let hint = std::mem::replace(&mut self.hint, Hint::None);
        self.insert(&[action]);
        if let Hint::Way { mut actions, outlook } = hint {
            actions.pop_front();
            self.follow(actions, outlook);
        }
    }

    /// Adds `actions` at the cursor, as far as the run goes.
    fn insert(&mut self, actions: &[E::Action]) {
        let mut trial = self.run.run();
        let count = actions.iter().take_while(|&&action| trial.step(action)).count();
        drop(trial);
        self.edit(|editor| editor.replace(editor.cursor..editor.cursor, &actions[..count]));
    }

    /// Changes the script or the cursor, and runs up to there again.
    fn edit(&mut self, change: impl FnOnce(&mut Editor<E>)) {
        change(&mut self.editor);
        self.trail.clear();
        self.last_effects = StepEffects::default();
        self.run.restart(|run| {
            for action in self.editor.actions().take(self.editor.cursor) {
                let Some(effects) = StepEffects::of(run, action) else { break };
                self.trail.push(effects.trail());
                self.last_effects = effects;
            }
        });
        self.draft = None;
        self.hint = Hint::None;
    }

    pub fn take_hint(&mut self, solution: Solution<E>) -> Result<(), NoHint> {
        self.hint = Hint::None;
        match (solution.status, solution.actions, solution.value) {
            (status, Some(actions), Some(value)) => {
                let claim =
                    if status == Status::Optimal { "the best from here" } else { "the best found" };
                self.follow(actions.into(), format!("{}, {claim}", E::MANUAL.phrase(value)));
                Ok(())
            }
            (Status::Unsolvable, ..) => Err(NoHint::Unsolvable(solution.remark)),
            _ => Err(NoHint::NoneFound(solution.remark)),
        }
    }

    fn follow(&mut self, actions: VecDeque<E::Action>, outlook: String) {
        self.draft = actions.front().copied();
        self.hint = if actions.is_empty() { Hint::None } else { Hint::Way { actions, outlook } };
    }
}
