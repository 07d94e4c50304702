//! Starfleet's keys.

use super::{Starfleet, State, Step, Volley};
use crate::base::grid::Heading;
use crate::engine::controls::{Controls, Key, KeyHelp};

impl Controls for Starfleet {
    const KEYS: &[KeyHelp] = &[
        KeyHelp::new("arrows", "move", "move; while aiming, add the move to that step"),
        KeyHelp::new("a b g d", "aim", "aim alpha, beta, gamma or delta; again to fire"),
        KeyHelp::new("Tab", "order", "while aiming, swap the volley and the move"),
        KeyHelp::new("Space", "drop", "drop without doing anything"),
    ];

    fn press(key: Key, _: Option<Key>, draft: &mut Option<Step>, _: &State) -> Vec<Step> {
        let effect = match key {
            Key::Letter(' ') => Effect::Do(Step::Drop),
            Key::Letter(letter) => aim(letter, *draft),
            Key::Arrow(heading) => steer(heading, *draft),
            Key::Tab => swap(*draft),
        };
        match effect {
            Effect::Do(step) => {
                *draft = None;
                return vec![step];
            }
            Effect::Preview(step) => *draft = Some(step),
            Effect::Nothing => {}
        }
        Vec::new()
    }
}

enum Effect {
    Do(Step),
    Preview(Step),
    Nothing,
}

fn aim(letter: char, draft: Option<Step>) -> Effect {
    use Step::{Fire, FireThenMove, MoveThenFire};
    let Some(volley) = Volley::ALL.into_iter().find(|it| it.name().starts_with(letter)) else {
        return Effect::Nothing;
    };
    match draft {
        Some(step @ (Fire(aimed) | FireThenMove(aimed, _) | MoveThenFire(_, aimed)))
            if aimed == volley =>
        {
            Effect::Do(step)
        }
        Some(FireThenMove(_, heading)) => Effect::Preview(FireThenMove(volley, heading)),
        Some(MoveThenFire(heading, _)) => Effect::Preview(MoveThenFire(heading, volley)),
        _ => Effect::Preview(Fire(volley)),
    }
}

fn steer(heading: Heading, draft: Option<Step>) -> Effect {
    use Step::{Fire, FireThenMove, Move, MoveThenFire};
    match draft {
        Some(FireThenMove(volley, old) | MoveThenFire(old, volley)) if heading == old.turned(2) => {
            Effect::Preview(Fire(volley))
        }
        Some(FireThenMove(volley, _)) => Effect::Preview(FireThenMove(volley, heading)),
        Some(Fire(volley) | MoveThenFire(_, volley)) => {
            Effect::Preview(MoveThenFire(heading, volley))
        }
        _ => Effect::Do(Move(heading)),
    }
}

fn swap(draft: Option<Step>) -> Effect {
    match draft {
        Some(Step::MoveThenFire(heading, volley)) => {
            Effect::Preview(Step::FireThenMove(volley, heading))
        }
        Some(Step::FireThenMove(volley, heading)) => {
            Effect::Preview(Step::MoveThenFire(heading, volley))
        }
        _ => Effect::Nothing,
    }
}
