//! Random bulldozer cases.

use clearway_core::engine::exercise::Run;
use clearway_core::exercises::bulldozer::rules::GATE;
use clearway_core::exercises::bulldozer::{Bulldozer, Command, Outcome};

use super::case::Case;
use super::rules::Rules;
use crate::exam::recipe::Draw;

/// A drive that mostly keeps to the site, and may end badly with its last command.
pub(super) fn case(Draw { random, .. }: &mut Draw<Rules>) -> Case {
    let width = 2 + random.below(5);
    let height = if random.below(2) == 0 { 2 + random.below(5) } else { width };
    let symbols: &[u8] = if random.below(4) == 0 { b"oor" } else { b"oooooorrrtttT" };
    let mut row = |_| (0..width).map(|_| symbols[random.below(symbols.len())]).collect();
    let mut case = Case { rows: (0..height).map(&mut row).collect(), commands: Vec::new() };
    case.rows[0][0] = case.rows[0][0].to_ascii_lowercase();
    let Some(site) = case.site() else { return case };
    let mut run = Run::<Bulldozer>::new(&site);
    let length = 2 + random.below(12);
    let ends_badly = random.below(3) == 0;
    // Most tries fit, so this is only a limit.
    for _ in 0..100 {
        let must_end = case.commands.len() >= length;
        if must_end && !ends_badly {
            break;
        }
        let (at, heading) = (run.state().at(), run.state().heading());
        let command = match random.below(5) {
            0 if at != GATE => Command::Left,
            1 if at != GATE => Command::Right,
            _ => Command::advance(1 + random.below(width.max(height)) as u64)
                .unwrap_or(Command::Left),
        };
        case.commands.push(command);
        let mut next = run.clone();
        next.step(command);
        let verdict = next.verdict();
        let is_fatal = verdict.outcome != Outcome::Quit;
        if is_fatal && must_end && !case.returns_to_the_gate() {
            break;
        }
        if is_fatal || (verdict.at, verdict.heading) == (at, heading) {
            case.commands.pop();
        } else {
            run = next;
        }
    }
    case
}
