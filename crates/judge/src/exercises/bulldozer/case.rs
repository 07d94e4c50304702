//! One bulldozer case, and how it shrinks.

use clearway_core::base::source::Source;
use clearway_core::engine::exercise::Run;
use clearway_core::exercises::bulldozer::rules::GATE;
use clearway_core::exercises::bulldozer::{Bulldozer, Command, Outcome, Site, Verdict};

use crate::exam::examine::{grid_text, shorter_lists};

#[derive(Clone, PartialEq, Eq)]
pub struct Case {
    pub(super) rows: Vec<Vec<u8>>,
    /// Without the quit that follows them.
    pub(super) commands: Vec<Command>,
}

impl Case {
    pub(super) fn site(&self) -> Option<Site> {
        Site::parse(&Source::new("", grid_text(&self.rows))).ok()
    }

    /// The right verdict, and the number of commands that it takes.
    fn run(&self) -> Option<(Verdict, usize)> {
        let site = self.site()?;
        let mut run = Run::<Bulldozer>::new(&site);
        let done = self.commands.iter().take_while(|&&command| run.step(command)).count();
        Some((run.verdict(), done))
    }

    pub(super) fn ends_in(&self, outcome: Outcome) -> bool {
        self.run().is_some_and(|(verdict, _)| verdict.outcome == outcome)
    }

    pub(super) fn returns_to_the_gate(&self) -> bool {
        self.run().is_some_and(|(it, _)| {
            it.outcome == Outcome::OutOfBounds && it.at.ahead(it.heading, 1) == GATE
        })
    }

    pub(super) fn goes_on_after_the_end(&self) -> bool {
        self.run().is_some_and(|(_, done)| done < self.commands.len())
    }

    pub(super) fn smaller(&self) -> Vec<Self> {
        let with_commands = |commands| Self { rows: self.rows.clone(), commands };
        let cropped = |width: usize, height: usize| Self {
            rows: self.rows[..height].iter().map(|row| row[..width].to_vec()).collect(),
            commands: self.commands.clone(),
        };
        let (width, height) = (self.rows[0].len(), self.rows.len());
        let mut cases: Vec<Self> =
            shorter_lists(&self.commands).into_iter().map(with_commands).collect();
        let sizes =
            [(1, 1), (width, 1), (width - 1, height - 1), (width, height - 1), (width - 1, height)];
        cases.extend(
            sizes
                .into_iter()
                .filter(|&(width, height)| width * height > 0)
                .map(|(width, height)| cropped(width, height)),
        );
        for (index, command) in self.commands.iter().enumerate() {
            if let Command::Advance(squares) = command
                && let Some(shorter) = Command::advance(squares.get() - 1)
            {
                let mut commands = self.commands.clone();
                commands[index] = shorter;
                // The first advance can lose the first column with it.
                if index == 0 && width > 1 {
                    cases.push(Self {
                        rows: self.rows.iter().map(|row| row[1..].to_vec()).collect(),
                        commands: commands.clone(),
                    });
                }
                cases.push(with_commands(commands));
            }
        }
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let mut case = self.clone();
            case.rows[y][x] = b'o';
            cases.push(case);
        }
        cases.retain(|case| case != self);
        cases
    }
}
