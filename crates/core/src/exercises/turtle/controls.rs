//! The turtle's keys.

use super::{Action, State, Turtle};
use crate::engine::controls::{Controls, Key, KeyHelp};

impl Controls for Turtle {
    const KEYS: &[KeyHelp] = &[
        KeyHelp::new("arrows", "go", "turn right until facing that way, then move"),
        KeyHelp::new("m", "move", "move one square ahead"),
        KeyHelp::new("r", "turn", "turn right"),
    ];

    fn press(key: Key, _: Option<Key>, _: &mut Option<Action>, state: &State) -> Vec<Action> {
        match key {
            Key::Arrow(heading) => {
                let mut actions = vec![Action::Rotate; state.heading().right_turns_to(heading)];
                actions.push(Action::Move);
                actions
            }
            Key::Letter('m') => vec![Action::Move],
            Key::Letter('r') => vec![Action::Rotate],
            _ => Vec::new(),
        }
    }

    fn why_not(key: Key) -> Option<&'static str> {
        match key {
            Key::Letter('l') => {
                Some("The turtle only turns right. Press r three times to turn left.")
            }
            _ => None,
        }
    }
}
