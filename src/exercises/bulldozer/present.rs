//! The bulldozer exercise on the command line.

use std::io;

use serde_json::{Map, json};

use super::{Bulldozer, Command, Item, Options, Script, Site, script, transcript};
use crate::base::source::{Diagnostic, Source};
use crate::engine::exercise::{Exercise, Run, Verdict as _};
use crate::engine::present::{Dialogue, Flag, Manual, Present, Printer, Scope, Setting, View};

impl Present for Bulldozer {
    const MANUAL: Manual = Manual {
        about: "Bulldozer site clearing: clear a building site for the lowest bill",
        field: "MAP",
        script: "COMMANDS",
        value: "total",
        value_phrase: ["a bill of ", ""],
        example_files: ["map.txt", "commands.txt"],
        field_format: "\
Rows of `o` (plain), `r` (rock), `t` (tree), `T` (protected tree), `c` (cleared).
The bulldozer starts west of the top-left square, facing east.",
        script_format: "\
One a line: `l` (left), `r` (right), `a N` (advance), `q` (quit). `#` starts a comment.",
    };

    const FLAGS: &[Flag<Options>] = &[Flag {
        name: "clear-all",
        help: "Count only scripts that clear every square within reach",
        scope: Scope::Goal,
        setting: Setting::Switch(|options| options.clear_all = true),
    }];

    const DIALOGUE: Option<Dialogue<Self>> = Some(Dialogue {
        prompt: "(l)eft, (r)ight, (a)dvance <n>, (q)uit: ",
        write_welcome: transcript::write_welcome,
        write_progress: transcript::write_progress,
        ends_the_script: has_quit,
    });

    fn report(
        out: &mut Printer,
        view: View,
        site: &Site,
        script: &Script,
        _: &mut Vec<Diagnostic>,
    ) -> io::Result<bool> {
        let commands = script.sequence().actions.map(|written| written.action);
        let verdict = Run::<Self>::new(site).finish(commands.clone());
        let bill = verdict.bill;
        match view {
            View::Full => {
                transcript::write_ending(out, &verdict, commands)?;
                transcript::write_bill(out, &bill)?;
            }
            View::Quiet => transcript::write_bill(out, &bill)?,
            View::Json => {
                let line = |item| json!({"quantity": bill.quantity(item), "cost": bill.cost(item)});
                let items: Map<_, _> =
                    Item::ALL.iter().map(|&item| (json_key(item).to_owned(), line(item))).collect();
                out.write_json(&json!({
                    "exercise": Self::NAME,
                    "outcome": verdict.outcome_name(),
                    "passed": verdict.passed(),
                    "total": bill.total(),
                    "items": items,
                }))?;
            }
        }
        Ok(verdict.passed())
    }
}

fn json_key(item: Item) -> &'static str {
    match item {
        Item::Communication => "communication",
        Item::Fuel => "fuel",
        Item::Uncleared => "uncleared",
        Item::ProtectedTree => "protected_tree",
        Item::PaintDamage => "paint_damage",
    }
}

fn has_quit(lines: &[u8]) -> bool {
    memchr::memchr2(b'q', b'Q', lines).is_some()
        && script::commands(&Source::new("", lines))
            .flatten()
            .any(|written| written.action == Command::Quit)
}
