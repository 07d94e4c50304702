//! Proofs for narrow sites: sweeps of the whole site, guided by a table of every frontier.

use super::problem::Problem;
use super::sweep::{BYTES_PER_STATE, Reach};
use super::table::Table;
use super::whole::{MOST_SQUARES, Whole};
use super::window::{Cost, Frame};
use crate::engine::search::{Budget, Search, Stop};
use crate::exercises::bulldozer::Bulldozer;

/// The largest table that is worth making before any other search.
const QUICK_TABLE: usize = 20_000_000;

pub(super) struct Prover<'a> {
    problem: &'a Problem,
    frame: Frame,
    table_size: usize,
    ready: Option<(Whole<'a>, Table)>,
    /// Whether a wider beam would find nothing more.
    is_finished: bool,
}

impl<'a> Prover<'a> {
    /// `None` if the squares within reach are too many for the memory.
    pub(super) fn new(problem: &'a Problem, budget: &Budget) -> Option<Self> {
        let open = || (0..problem.kinds.len()).filter(|&square| problem.is_open(square));
        let (top, bottom) = (open().next()? / problem.width, open().next_back()? / problem.width);
        let columns = || open().map(|square| square % problem.width);
        let (left, right) = (columns().min()?, columns().max()?);
        let frame = Frame { corner: (left, top), size: (right - left + 1, bottom - top + 1) };
        let table_size =
            Table::size(frame).filter(|&size| size <= budget.memory / 3 * 2 / size_of::<Cost>())?;
        (frame.squares() <= MOST_SQUARES).then_some(Self {
            problem,
            frame,
            table_size,
            ready: None,
            is_finished: false,
        })
    }

    /// Sweeps with a beam that is wider in each round.
    pub(super) fn attempt(
        &mut self,
        search: &mut Search<Bulldozer>,
        round: usize,
    ) -> Result<(), Stop> {
        let (problem, budget) = (self.problem, search.budget);
        if self.is_finished || (round == 0 && self.table_size > QUICK_TABLE) {
            return Ok(());
        }
        let (whole, table) = match &mut self.ready {
            Some(ready) => ready,
            none => {
                let Some(whole) = Whole::new(problem, self.frame, budget)? else { return Ok(()) };
                let table = Table::new(&whole.window, Vec::new(), budget)?;
                none.insert((whole, table))
            }
        };
        let room = budget.memory / 12 * 11 - self.table_size * size_of::<Cost>();
        let widest = (room / BYTES_PER_STATE / (whole.window.cells.len() + 8)).max(1);
        for beam in [64, 1024].map(|beam: usize| (beam << (4 * round).min(16)).min(widest)) {
            let reach = Reach { cost: whole.worth_seeking(search), beam, bytes: usize::MAX };
            let swept = whole.sweep(search, table, reach, u64::MAX)?;
            self.is_finished = swept.is_complete || beam == widest;
            if self.is_finished {
                break;
            }
        }
        Ok(())
    }
}
