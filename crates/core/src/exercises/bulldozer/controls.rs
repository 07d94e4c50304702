//! The bulldozer's keys.

use super::{Bulldozer, Command, Item, Outcome, State};
use crate::engine::controls::{Controls, Key, KeyHelp};
use crate::engine::exercise::Run;

impl Controls for Bulldozer {
    const KEYS: &[KeyHelp] = &[
        KeyHelp::new("arrows", "drive", "turn that way and plan an advance; again to lengthen it"),
        KeyHelp::new("a 0-9", "advance", "lengthen the planned advance, or type its length"),
        KeyHelp::new("l r", "turn", "do the planned advance, and turn left or right"),
    ];

    fn press(
        key: Key,
        previous: Option<Key>,
        draft: &mut Option<Command>,
        state: &State,
    ) -> Vec<Command> {
        let planned = if let Some(Command::Advance(squares)) = *draft { squares.get() } else { 0 };
        let facing = state.heading();
        let (turns, squares): (&[Command], u64) = match key {
            Key::Letter('a') => (&[], planned.saturating_add(1)),
            Key::Letter(digit @ '0'..='9') => {
                // A length is typed afresh, so `a` and `4` plan 4 squares.
                let typed = if let Some(Key::Letter('0'..='9')) = previous { planned } else { 0 };
                (&[], typed % 100_000_000 * 10 + u64::from(digit as u8 - b'0'))
            }
            Key::Letter('l') => (&[Command::Left], 0),
            Key::Letter('r') => (&[Command::Right], 0),
            Key::Arrow(heading) if heading == facing => (&[], planned.saturating_add(1)),
            Key::Arrow(heading) if heading == facing.turned(2) && planned > 0 => (&[], planned - 1),
            Key::Arrow(heading) => (Command::turns(facing, heading), 1),
            Key::Letter(_) | Key::Tab => return Vec::new(),
        };
        *draft = Command::advance(squares);
        let mut commands = Vec::new();
        if !turns.is_empty() {
            commands.extend(Command::advance(planned));
            commands.extend(turns);
        }
        commands
    }

    fn is_finished(run: &Run<Self>) -> bool {
        let verdict = run.verdict();
        verdict.outcome == Outcome::Quit
            && verdict.bill.quantity(Item::Uncleared) == run.field().walled_in()
    }
}
