//! The bulldozer's dialogue with a trainee: the welcome, and the map after each command.

use std::io;

use super::rules::GATE;
use super::{Bulldozer, Command, Item, Site, Terrain, script};
use crate::base::grid::Point;
use crate::base::source::Source;
use crate::base::styled::{StyledWrite, Tone};
use crate::engine::depict::Depict;
use crate::engine::dialogue::Dialogue;
use crate::engine::exercise::Run;

/// The largest map that is drawn again after each typed command, so that it fits a terminal.
const WIDEST_REDRAWN: usize = 78;
const TALLEST_REDRAWN: usize = 20;

const HELP: &str = "\
l      turn left                  o  plain land, 1 fuel
r      turn right                 r  rock, 2 fuel
a N    advance N squares          t  a tree, 2 fuel; 2 more if not stopped on
q      quit, and get the bill     T  a protected tree, which ends the run
help   show this                  c  cleared land, 1 fuel

Each command costs 1 credit, and so does each unit of fuel. Each square that is left uncleared \
costs 3. Driving off the site ends the run.
";

impl Dialogue for Bulldozer {
    const PROMPT: &'static str = "(l)eft, (r)ight, (a)dvance <n>, (q)uit: ";

    fn write_welcome(out: &mut impl StyledWrite, site: &Site) -> io::Result<()> {
        writeln!(out, "Welcome to the site clearing simulator. This is a map of the site:\n")?;
        let mut symbols = Vec::new();
        for row in site.grid.rows() {
            for stretch in row.chunks(1 << 14) {
                symbols.clear();
                symbols.extend(stretch.iter().map(|terrain| terrain.symbol()));
                out.write_symbols(&symbols, |index, _| tone(stretch[index]))?;
            }
            writeln!(out)?;
        }
        write!(out, "\nThe ")?;
        out.write_in(Tone::Vehicle, "bulldozer")?;
        writeln!(out, " is at {GATE}, just west of the top-left square, facing east.\n")
    }

    fn write_help(out: &mut impl StyledWrite) -> io::Result<()> {
        writeln!(out, "{HELP}")
    }

    fn write_progress(out: &mut impl StyledWrite, run: &Run<Self>) -> io::Result<()> {
        let (site, state) = (run.field(), run.state());
        if site.width() <= WIDEST_REDRAWN && site.height() <= TALLEST_REDRAWN {
            for y in 0..site.height() as i64 {
                for at in (GATE.x..site.width() as i64).map(|x| Point::new(x, y)) {
                    let (symbol, tone) = match state.terrain(site, at) {
                        _ if at == state.at() => (state.heading().arrow(), Tone::Vehicle),
                        Some(terrain) => (terrain.symbol(), tone(terrain)),
                        None => (b' ', Tone::Plain),
                    };
                    out.write_in(tone, char::from(symbol))?;
                }
                writeln!(out)?;
            }
        }
        writeln!(out, "The bulldozer is at {}, facing {}.", state.at(), state.heading())?;
        let bill = run.verdict().bill;
        let (total, left) = (bill.total(), bill.cost(Item::Uncleared));
        writeln!(out, "The bill so far is {total}, of which {left} is for uncleared squares.\n")
    }

    fn ends_the_script(lines: &[u8]) -> bool {
        if memchr::memchr2(b'q', b'Q', lines).is_none() {
            return false;
        }
        let source = Source::new("", lines);
        script::commands(&source).flatten().any(|written| written.action == Command::Quit)
    }
}

fn tone(terrain: Terrain) -> Tone {
    Bulldozer::TILE_STYLES[terrain as usize].tone
}
