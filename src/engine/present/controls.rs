//! How keys become actions.

use super::Depict;
use crate::base::grid::Heading;

/// The game keeps `h`, `n`, `q`, `s`, `u` and `y` for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    Arrow(Heading),
    Letter(char),
    Tab,
}

pub(crate) trait Controls: Depict {
    /// Each key, what it does in a word or two, and what it does in full.
    const KEYS: &'static [[&'static str; 3]];

    /// Whether a script has a line for each action, or one for all.
    const HAS_A_LINE_FOR_EACH_ACTION: bool = true;

    /// The actions that `key` does at once. It may also change the `draft`: an action that the game
    /// previews, and does on Enter.
    fn press(key: Key, draft: &mut Option<Self::Action>, state: &Self::State) -> Vec<Self::Action>;
}
