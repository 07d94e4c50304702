//! The words of the dialogue: the welcome, the map, the ending and the cost table.

use std::io::{self, Write};

use super::rules::GATE;
use super::{Bill, Bulldozer, Command, Item, Outcome, Site, Terrain, Verdict};
use crate::base::grid::Point;
use crate::engine::exercise::Run;
use crate::engine::present::{Depict, Printer, Tone};

/// The largest map that is drawn again after each typed command, so that it fits a terminal.
const LARGEST_REDRAWN: (usize, usize) = (78, 20);

pub(super) fn write_welcome(out: &mut Printer, site: &Site) -> io::Result<()> {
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
    let bulldozer = out.paint(Tone::Vehicle, "bulldozer");
    writeln!(
        out,
        "\nThe {bulldozer} is at {GATE}, just west of the top-left square, facing east.\n"
    )
}

/// Shows where a typed command has left things.
pub(super) fn write_progress(out: &mut Printer, run: &Run<Bulldozer>) -> io::Result<()> {
    let (site, state) = (run.field(), run.state());
    if site.width() <= LARGEST_REDRAWN.0 && site.height() <= LARGEST_REDRAWN.1 {
        for y in 0..site.height() as i64 {
            for at in (GATE.x..site.width() as i64).map(|x| Point::new(x, y)) {
                let (symbol, tone) = match state.terrain(site, at) {
                    _ if at == state.at() => (state.heading().arrow(), Tone::Vehicle),
                    Some(terrain) => (terrain.symbol(), tone(terrain)),
                    None => (b' ', Tone::Plain),
                };
                out.write_symbols(&[symbol], |_, _| tone)?;
            }
            writeln!(out)?;
        }
    }
    writeln!(out, "The bulldozer is at {}, facing {}.\n", state.at(), state.heading())
}

fn tone(terrain: Terrain) -> Tone {
    Bulldozer::TILE_STYLES[terrain as usize].tone
}

/// Writes the reason and the history. `commands` may go on past the end of the run.
pub(super) fn write_ending(
    out: &mut Printer,
    verdict: &Verdict,
    commands: impl Iterator<Item = Command>,
) -> io::Result<()> {
    let ahead = verdict.at.ahead(verdict.heading, 1);
    let reason = match verdict.outcome {
        Outcome::Quit => "at your request".to_owned(),
        Outcome::ProtectedTree => {
            format!("because the bulldozer hit the protected tree at {ahead}")
        }
        Outcome::OutOfBounds => format!("because the bulldozer tried to leave the site at {ahead}"),
    };
    let ending =
        out.paint(Tone::of_verdict(verdict), format!("The simulation has ended {reason}."));
    writeln!(out, "{ending} These are the commands you issued:\n")?;
    let billed = commands.take(verdict.bill.quantity(Item::Communication) as usize);
    for (index, command) in
        billed.chain((verdict.outcome == Outcome::Quit).then_some(Command::Quit)).enumerate()
    {
        out.write_all(if index == 0 { b"" } else { b", " })?;
        match command {
            Command::Left => out.write_all(b"turn left")?,
            Command::Right => out.write_all(b"turn right")?,
            Command::Advance(squares) => write!(out, "advance {squares}")?,
            Command::Quit => out.write_all(b"quit")?,
        }
    }
    writeln!(out, "\n\nThe costs for this land clearing operation were:\n")
}

pub(super) fn write_bill(out: &mut Printer, bill: &Bill) -> io::Result<()> {
    // No quantity or cost is greater than the total.
    let width = bill.total().to_string().len().max("Quantity".len()) + 2;
    let row = |item: &dyn std::fmt::Display,
               quantity: &dyn std::fmt::Display,
               cost: &dyn std::fmt::Display| {
        format!("{item:<29}{quantity:>width$}{cost:>width$}")
    };
    writeln!(out, "{}", out.paint(Tone::Strong, row(&"Item", &"Quantity", &"Cost")))?;
    for &item in Item::ALL {
        writeln!(out, "{}", row(&item, &bill.quantity(item), &bill.cost(item)))?;
    }
    writeln!(out, "{}", out.paint(Tone::Strong, row(&"Total", &"", &bill.total())))
}
