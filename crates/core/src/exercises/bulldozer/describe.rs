//! The bulldozer's words and options.

use super::{Bulldozer, Options};
use crate::engine::describe::{Describe, FileManual, Manual, ValueWording};
use crate::engine::settings::{OptionKind, OptionSpec, Purpose, Scope, Settings};

const CLEAR_ALL: &str = "clear-all";

const MAP_FORMAT: &str = "\
Rows of `o` (plain), `r` (rock), `t` (tree), `T` (protected tree), `c` (cleared).
The bulldozer starts west of the top-left square, facing east.";

const COMMANDS_FORMAT: &str = "\
One a line: `l` (left), `r` (right), `a N` (advance), `q` (quit). `#` starts a comment.";

impl Describe for Bulldozer {
    const MANUAL: Manual = Manual {
        value_name: "total",
        value_wording: ValueWording::Amount("bill"),
        ..Manual::new(
            "Bulldozer site clearing: clear a building site for the lowest bill",
            FileManual { name: "MAP", example: "map.txt", format: MAP_FORMAT },
            FileManual { name: "COMMANDS", example: "commands.txt", format: COMMANDS_FORMAT },
        )
    };

    const OPTIONS: &[OptionSpec] = &[OptionSpec {
        name: CLEAR_ALL,
        help: "Count only scripts that clear every square within reach",
        scope: Scope::Goal,
        kind: OptionKind::Switch,
    }];

    fn options(settings: &Settings, _: Purpose) -> Options {
        Options { clear_all: settings.is_on(CLEAR_ALL) }
    }
}
