//! The turtle's words and options.

use super::{Options, Turtle};
use crate::base::random::MAX_SEED;
use crate::engine::describe::{Describe, FileManual, Manual, ScriptLayout, ValueWording};
use crate::engine::settings::{OptionKind, OptionSpec, Purpose, Scope, Settings};

pub(super) const SEED: &str = "seed";
pub(super) const JOIN: &str = "join";

const SETTINGS_FORMAT: &str = r#"{"FieldWidth": 5, "FieldHeight": 4, "ExitCoordinate": {"X": 4, "Y": 2},
 "InitCoordinate": {"X": 0, "Y": 1}, "InitDirection": "N",
 "MineCoordinates": [{"X": 1, "Y": 1}]}
Other keys: RandomMines, NumberOfMines, Seed, PortalCoordinates, RenderField."#;

const ACTIONS_FORMAT: &str =
    "One sequence a line, of `m` (move) and `r` (turn right). `#` starts a comment.";

impl Describe for Turtle {
    const MANUAL: Manual = Manual {
        script_layout: ScriptLayout::RunPerLine,
        value_name: "actions",
        value_wording: ValueWording::Count("action"),
        ..Manual::new(
            "The Turtle minefield: walk to the exit without stepping on a mine",
            FileManual { name: "SETTINGS", example: "settings.json", format: SETTINGS_FORMAT },
            FileManual { name: "ACTIONS", example: "actions.txt", format: ACTIONS_FORMAT },
        )
    };

    const OPTIONS: &[OptionSpec] = &[
        OptionSpec {
            name: SEED,
            help: "Lay random mines from this seed, instead of the settings' own",
            scope: Scope::Field,
            kind: OptionKind::Number { most: MAX_SEED },
        },
        OptionSpec {
            name: JOIN,
            help: "Read the whole file of actions as one sequence",
            scope: Scope::Script,
            kind: OptionKind::Switch,
        },
    ];

    fn options(settings: &Settings, purpose: Purpose) -> Options {
        let seed = settings.number(SEED);
        match purpose {
            Purpose::Trying { fresh_seed } => {
                Options { seed, fallback_seed: Some(fresh_seed), join: settings.is_on(JOIN) }
            }
            Purpose::Marking => Options { seed, fallback_seed: None, join: true },
        }
    }
}
