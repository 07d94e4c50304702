//! The bulldozer's cases.

use clearway_core::base::grid::Heading;
use clearway_core::base::random::Random;
use clearway_core::exercises::bulldozer::rules::GATE;
use clearway_core::exercises::bulldozer::{Command, Outcome};

use super::case::Case;
use crate::examine::Check;

const PLAIN: &str = "ooo/ooo/ooo";
const STANDARD: &str = "ootooooooo/oooooooToo/rrrooooToo/rrrroooooo/rrrrrtoooo";

pub(super) fn aimed() -> Vec<Check<Case>> {
    let check = |name, cases: &[(&str, &str)]| Check {
        name,
        cases: cases.iter().map(|(map, commands)| Case::new(map, commands)).collect(),
    };
    let long_row = format!("{0}/{0}", "o".repeat(13));
    let many_laps = format!("a 1{}", ", a 2, r".repeat(16));
    vec![
        check(
            "simplest cases",
            &[("oooo/oooo/oooo/oooo", "a 3"), ("oroo/oooo/oooo/oooo", "a 3, r, a 2")],
        ),
        check("quitting", &[(PLAIN, ""), (PLAIN, "a 1"), ("ort/ort/ooo", "")]),
        check(
            "communication",
            &[(PLAIN, "a 1, a 1"), (PLAIN, "a 1, l"), (PLAIN, "a 1, r, r, r, r, a 1")],
        ),
        check(
            "fuel",
            &[
                ("roo/ooo/ooo", "a 1"),
                ("rro/ooo/ooo", "a 3"),
                ("too/ooo/ooo", "a 1"),
                ("ooo/roo/too", "a 1, r, a 2"),
            ],
        ),
        check(
            "turning",
            &[
                ("ooo/oro/ooo", "a 2, r, a 1"),
                ("ooo/oor/ooo", "a 2, r, a 1, l, a 1"),
                ("oor/oor/rro", "a 2, r, a 1, l, a 1, l, a 1"),
                ("ooo/roo/ooo", "a 2, l, l, l, a 1, r, a 1"),
            ],
        ),
        check(
            "turning before entering",
            &[
                (PLAIN, "l, r, a 1"),
                (PLAIN, "r"),
                (PLAIN, "r, a 1"),
                (PLAIN, "l, a 1"),
                (PLAIN, "r, r, a 1"),
            ],
        ),
        check(
            "cleared squares",
            &[
                (PLAIN, "a 2, r, r, a 1"),
                ("roo/ooo/ooo", "a 2, r, r, a 1"),
                ("too/ooo/ooo", "a 1, a 1, r, r, a 1"),
                (PLAIN, "a 3, l, l, a 2, l, l, a 2"),
            ],
        ),
        check("uncleared squares", &[("ooo/oTo/ooT", "a 1"), ("ooo/rrr/ttt", "a 3")]),
        check(
            "paint damage",
            &[
                ("too/ooo/ooo", "a 2"),
                ("oto/ooo/ooo", "a 2"),
                ("oto/ooo/ooo", "a 2, a 1"),
                ("tto/ooo/ooo", "a 3"),
                ("ttt/ooo/ooo", "a 3"),
                ("ooo/too/ooo", "a 1, r, a 2"),
            ],
        ),
        check(
            "a tree that is cleared",
            &[("oto/ooo/ooo", "a 2, a 1, r, r, a 2"), ("oto/ooo/ooo", "a 3, r, r, a 2")],
        ),
        check(
            "protected trees",
            &[
                ("oTo/ooo/ooo", "a 1, a 1"),
                ("oTo/ooo/ooo", "a 2"),
                ("oTo/ooo/ooo", "a 3"),
                ("orT/ooo/oTo", "a 3"),
                ("ooo/Too/ooo", "a 1, r, a 1"),
                ("oTT/ooo/ooo", "a 3"),
                ("otT/ooo/ooo", "a 3"),
                ("otT/ooo/ooo", "a 2"),
            ],
        ),
        check("a protected tree at the gate", &[("Too/ooo/ooo", "a 1"), ("Too/ooo/ooo", "")]),
        check("up to the edges", &[(PLAIN, "a 3, r, a 2, r, a 2, r, a 2"), (PLAIN, "a 1, r, a 2")]),
        check(
            "off the edges",
            &[
                (PLAIN, "a 3, a 1"),
                (PLAIN, "a 4"),
                (PLAIN, "a 6"),
                (PLAIN, "a 2, l, a 1"),
                (PLAIN, "a 2, r, a 3"),
                (PLAIN, "a 2, r, a 1, r, a 2"),
                ("oot/ooo/ooo", "a 4"),
                ("oto/ooo/ooo", "a 4"),
                ("oot/ooo/ooo", "a 3, a 1"),
            ],
        ),
        check(
            "maps that are not square",
            &[
                ("oroo/oooo", "a 4, r, a 1"),
                ("oo/ro/oo/oo", "a 1, r, a 3"),
                ("oroo/oooo", "a 1, r, a 2"),
                ("oo/ro/oo/oo", "a 3"),
                ("o", "a 1"),
                ("oro", "a 3"),
                ("o/r/o", "a 1, r, a 2"),
            ],
        ),
        check(
            "long advances",
            &[
                (&long_row, "a 12"),
                (&long_row, "a 10, r, a 1"),
                (STANDARD, "a 4, r, a 4, l, a 2, a 4, l"),
            ],
        ),
        check("long scripts", &[("oro/oto/roo", &many_laps)]),
        check(
            "back to the gate",
            &[(PLAIN, "a 1, r, r, a 1"), (PLAIN, "a 1, r, r, a 1, r, r, a 2")],
        ),
        check("after the end", &[("oTo/ooo/ooo", "a 2, r, a 1"), (PLAIN, "a 4, r, a 1")]),
    ]
}

/// A drive that mostly keeps to the site, and may end badly with its last command.
pub(super) fn random(random: &mut Random) -> Case {
    let width = 2 + random.below(5);
    let height = if random.below(2) == 0 { 2 + random.below(5) } else { width };
    let symbols: &[u8] = if random.below(4) == 0 { b"oor" } else { b"oooooorrrtttT" };
    let mut row = |_| (0..width).map(|_| symbols[random.below(symbols.len())]).collect();
    let mut case = Case { rows: (0..height).map(&mut row).collect(), commands: Vec::new() };
    case.rows[0][0] = case.rows[0][0].to_ascii_lowercase();
    let mut at = GATE;
    let mut heading = Heading::East;
    let length = 2 + random.below(12);
    let ends_badly = random.below(3) == 0;
    // Most tries fit, so this is only a limit.
    for _ in 0..100 {
        let must_end = case.commands.len() >= length;
        if must_end && !ends_badly {
            break;
        }
        let command = match random.below(5) {
            0 if at != GATE => Command::Left,
            1 if at != GATE => Command::Right,
            _ => Command::advance(1 + random.below(width.max(height)) as u64)
                .unwrap_or(Command::Left),
        };
        case.commands.push(command);
        let Some((verdict, _)) = case.run() else { break };
        let is_fatal = verdict.outcome != Outcome::Quit;
        if is_fatal && must_end && !case.returns_to_the_gate() {
            break;
        }
        if is_fatal || (verdict.at, verdict.heading) == (at, heading) {
            case.commands.pop();
        } else {
            (at, heading) = (verdict.at, verdict.heading);
        }
    }
    case
}
