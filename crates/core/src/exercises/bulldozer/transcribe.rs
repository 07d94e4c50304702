//! The end of the bulldozer's run: the reason, the history and the bill.

use std::cell::Cell;
use std::fmt::Display;
use std::io;

use serde::Serialize;

use super::{Bill, Bulldozer, Command, Item, Outcome, Site, Verdict};
use crate::base::styled::{StyledWrite, Tone};
use crate::engine::exercise::Verdict as _;
use crate::engine::transcribe::{Detail, SequenceResult, Transcribe};

#[derive(Serialize)]
struct Json {
    outcome: &'static str,
    passed: bool,
    total: u64,
    items: ItemsJson,
}

#[derive(Serialize)]
struct ItemsJson {
    communication: ItemJson,
    fuel: ItemJson,
    uncleared: ItemJson,
    protected_tree: ItemJson,
    paint_damage: ItemJson,
}

#[derive(Serialize)]
struct ItemJson {
    quantity: u64,
    cost: u64,
}

impl Transcribe for Bulldozer {
    fn verdict_line(verdict: &Verdict) -> String {
        format!("{}, total {}", verdict.outcome_name(), verdict.bill.total())
    }

    fn write_text(
        out: &mut impl StyledWrite,
        _: &Site,
        detail: Detail,
        results: impl Iterator<Item = SequenceResult<Self, impl Iterator<Item = Command>>>,
    ) -> io::Result<()> {
        for SequenceResult { actions, verdict, .. } in results {
            if detail == Detail::Transcript {
                write_ending(out, &verdict, actions)?;
            }
            write_bill(out, &verdict.bill)?;
        }
        Ok(())
    }

    fn json(
        _: &Site,
        mut results: impl Iterator<Item = SequenceResult<Self, impl Iterator<Item = Command>>>,
        _: &Cell<bool>,
    ) -> impl Serialize {
        results.next().map(|SequenceResult { verdict, .. }| {
            let bill = verdict.bill;
            let line = |item| ItemJson { quantity: bill.quantity(item), cost: bill.cost(item) };
            let items = ItemsJson {
                communication: line(Item::Communication),
                fuel: line(Item::Fuel),
                uncleared: line(Item::Uncleared),
                protected_tree: line(Item::ProtectedTree),
                paint_damage: line(Item::PaintDamage),
            };
            Json {
                outcome: verdict.outcome_name(),
                passed: verdict.passed(),
                total: bill.total(),
                items,
            }
        })
    }
}

/// Writes the reason and the history. `commands` may go on past the end of the run.
fn write_ending(
    out: &mut impl StyledWrite,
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
    out.write_in(
        Tone::of_result(verdict.passed()),
        format_args!("The simulation has ended {reason}."),
    )?;
    writeln!(out, " These are the commands you issued:\n")?;
    let billed = commands.take(verdict.bill.quantity(Item::Communication) as usize);
    let quit = (verdict.outcome == Outcome::Quit).then_some(Command::Quit);
    for (index, command) in billed.chain(quit).enumerate() {
        if index > 0 {
            out.write_all(b", ")?;
        }
        match command {
            Command::Left => out.write_all(b"turn left")?,
            Command::Right => out.write_all(b"turn right")?,
            Command::Advance(squares) => write!(out, "advance {squares}")?,
            Command::Quit => out.write_all(b"quit")?,
        }
    }
    writeln!(out, "\n\nThe costs for this land clearing operation were:\n")
}

fn write_bill(out: &mut impl StyledWrite, bill: &Bill) -> io::Result<()> {
    // No quantity or cost is greater than the total.
    let width = bill.total().to_string().len().max("Quantity".len()) + 2;
    let row = |item: &dyn Display, quantity: &dyn Display, cost: &dyn Display| {
        format!("{item:<29}{quantity:>width$}{cost:>width$}")
    };
    out.write_line_in(Tone::Strong, row(&"Item", &"Quantity", &"Cost"))?;
    for &item in Item::ALL {
        writeln!(out, "{}", row(&item, &bill.quantity(item), &bill.cost(item)))?;
    }
    out.write_line_in(Tone::Strong, row(&"Total", &"", &bill.total()))
}
