//! How keys become actions.

use super::exercise::{Exercise, Run, Verdict};
use crate::base::grid::Heading;

pub trait Controls: Exercise {
    const KEYS: &'static [KeyHelp];

    /// The actions that `key` does at once. It may also change the `draft`: an action that the game
    /// previews, and does when it is confirmed. `previous` is the key that made that draft.
    fn press(
        key: Key,
        previous: Option<Key>,
        draft: &mut Option<Self::Action>,
        state: &Self::State,
    ) -> Vec<Self::Action>;

    /// Why a key that players expect does nothing.
    fn why_not(_key: Key) -> Option<&'static str> {
        None
    }

    /// Whether the run has passed, with nothing left to do.
    fn is_finished(run: &Run<Self>) -> bool {
        run.is_over() && run.verdict().passed()
    }
}

/// The game keeps `h`, `n`, `p`, `q`, `s`, `u` and `y` for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Arrow(Heading),
    Letter(char),
    Tab,
}

/// What a key, or a group of keys, does.
pub struct KeyHelp {
    pub keys: &'static str,
    /// A word or two. Empty for a key that only the full help lists.
    pub brief: &'static str,
    pub full: &'static str,
}

impl KeyHelp {
    pub const fn new(keys: &'static str, brief: &'static str, full: &'static str) -> Self {
        Self { keys, brief, full }
    }
}
