//! Marks for the bulldozer.

use super::{Bulldozer, Command, Item, Site};
use crate::engine::exercise::Run;
use crate::engine::mark::{Fraction, Mark};

impl Mark for Bulldozer {
    fn mark_fraction(site: &Site, total: u128, best: u128) -> Fraction {
        let idle = u128::from(site.uncleared * Item::Uncleared.price());
        if total < idle {
            Fraction { part: idle - total, whole: idle - best }
        } else {
            Fraction::NONE
        }
    }

    fn progress(site: &Site, commands: impl Iterator<Item = Command>, best: u128) -> Fraction {
        let mut run = Run::<Self>::new(site);
        let mut total = run.verdict().bill.total();
        for command in commands {
            run.step(command);
            if run.is_over() {
                break;
            }
            total = run.verdict().bill.total();
        }
        let has_a_saving = best < u128::from(site.uncleared * Item::Uncleared.price());
        if has_a_saving { Self::mark_fraction(site, total.into(), best) } else { Fraction::NONE }
    }
}
