//! Starfleet's words and options.

use super::{Options, Starfleet};
use crate::engine::describe::{Describe, FileManual, Manual};
use crate::engine::settings::{OptionKind, OptionSpec, Purpose, Scope, Settings};

pub(super) const IGNORE_TRAILING_BLANKS: &str = "ignore-trailing-blanks";

const FIELD_FORMAT: &str = "\
Rows of `.` (empty), `a`-`z` (a mine 1-26 km down) and `A`-`Z` (27-52 km).
The ship starts over the middle square.";

const SCRIPT_FORMAT: &str = "\
One step a line: at most one volley (alpha, beta, gamma, delta) and one move
(north, south, east, west). A blank line only drops. `#` starts a comment.";

impl Describe for Starfleet {
    const MANUAL: Manual = Manual {
        // Any misspelt word is a valid row of mines.
        field_hallmark: "..",
        ..Manual::new(
            "Starfleet mine clearing: destroy every mine before the ship falls past one",
            FileManual::field(FIELD_FORMAT),
            FileManual::script(SCRIPT_FORMAT),
        )
    };

    const OPTIONS: &[OptionSpec] = &[OptionSpec {
        name: IGNORE_TRAILING_BLANKS,
        help: "Do not count blank lines at the end of a script as steps",
        scope: Scope::Script,
        kind: OptionKind::Switch,
    }];

    fn options(settings: &Settings, _: Purpose) -> Options {
        Options { ignore_trailing_blanks: settings.is_on(IGNORE_TRAILING_BLANKS) }
    }
}
