//! What one step does, when a run ends, and what it scores.

use super::field::{Field, MAX_DEPTH, Mine};
use super::script::{Step, Volley};
use crate::base::grid::{Heading, Point};

pub const MINE_REWARD: u64 = 10;
pub const VOLLEY_PENALTY: u64 = 5;
pub const MOVE_PENALTY: u64 = 2;
/// The caps on the two penalties, for each mine that the field starts with.
pub const VOLLEY_PENALTY_CAP: u64 = 5;
pub const MOVE_PENALTY_CAP: u64 = 3;

/// The score for clearing `mines` with no line to spare.
pub(super) fn full_score(mines: u64, volleys: u64, moves: u64) -> u64 {
    MINE_REWARD * mines
        - (VOLLEY_PENALTY * volleys).min(VOLLEY_PENALTY_CAP * mines)
        - (MOVE_PENALTY * moves).min(MOVE_PENALTY_CAP * mines)
}

/// Something that happened during a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The ship fired a volley from this square.
    Fired(Volley, Point),
    /// The volley destroyed a mine.
    Destroyed(Mine),
    /// The ship moved to this square.
    Moved(Point),
}

/// Where the ship is and what it has done.
#[derive(Clone, Debug)]
pub struct State {
    ship: Point,
    depth: u8,
    volleys: u8,
    moves: u8,
    /// At most four squares for each of 52 steps, whatever the size of the field.
    destroyed: Vec<Point>,
    left_by_depth: [usize; MAX_DEPTH as usize + 1],
    mines_left: usize,
}

impl State {
    pub(super) fn new(field: &Field) -> Self {
        Self {
            ship: field.middle(),
            depth: 0,
            volleys: 0,
            moves: 0,
            destroyed: Vec::new(),
            left_by_depth: field.mines_by_depth,
            mines_left: field.mine_count(),
        }
    }

    /// The square that the ship is over.
    pub fn ship(&self) -> Point {
        self.ship
    }

    /// How many km the ship has dropped, which is also the number of steps done.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    /// The squares whose mines are destroyed, in the order that they were hit.
    pub fn destroyed(&self) -> &[Point] {
        &self.destroyed
    }

    /// The mine that is left on a square, if any.
    pub(super) fn mine_at(&self, field: &Field, at: Point) -> Option<Mine> {
        field.mine_at(at).filter(|mine| !self.destroyed.contains(&mine.at))
    }

    /// The mines that are left, row by row.
    pub(super) fn mines_left<'a>(&'a self, field: &'a Field) -> impl Iterator<Item = Mine> + 'a {
        field.mines().filter(|mine| !self.destroyed.contains(&mine.at))
    }

    fn has_passed_a_mine(&self) -> bool {
        // A shallower mine would have ended the run at an earlier step.
        self.left_by_depth[usize::from(self.depth)] > 0
    }

    pub(super) fn is_over(&self) -> bool {
        self.mines_left == 0 || self.has_passed_a_mine()
    }

    pub(super) fn step(&mut self, field: &Field, step: Step, mut observe: impl FnMut(Event)) {
        if self.is_over() {
            return;
        }
        match step {
            Step::Drop => {}
            Step::Fire(volley) => self.fire(field, volley, &mut observe),
            Step::Move(heading) => self.fly(heading, &mut observe),
            Step::FireThenMove(volley, heading) => {
                self.fire(field, volley, &mut observe);
                self.fly(heading, &mut observe);
            }
            Step::MoveThenFire(heading, volley) => {
                self.fly(heading, &mut observe);
                self.fire(field, volley, &mut observe);
            }
        }
        self.depth += 1;
    }

    fn fire(&mut self, field: &Field, volley: Volley, observe: &mut impl FnMut(Event)) {
        self.volleys += 1;
        observe(Event::Fired(volley, self.ship));
        for &offset in volley.offsets() {
            if let Some(mine) = self.mine_at(field, self.ship.offset(offset)) {
                self.destroyed.push(mine.at);
                self.left_by_depth[usize::from(mine.depth)] -= 1;
                self.mines_left -= 1;
                observe(Event::Destroyed(mine));
            }
        }
    }

    fn fly(&mut self, heading: Heading, observe: &mut impl FnMut(Event)) {
        self.moves += 1;
        self.ship = self.ship.ahead(heading, 1);
        observe(Event::Moved(self.ship));
    }

    pub(super) fn verdict(&self, field: &Field, steps_left: bool) -> Verdict {
        let (mines, volleys, moves) =
            (field.mine_count() as u64, self.volleys.into(), self.moves.into());
        let (outcome, score) = if self.has_passed_a_mine() {
            (Outcome::PassedMine, 0)
        } else if self.mines_left > 0 {
            (Outcome::MinesRemaining, 0)
        } else if steps_left {
            (Outcome::StepsRemaining, 1)
        } else {
            (Outcome::Cleared, full_score(mines, volleys, moves))
        };
        let (steps, mines_left) = (self.depth.into(), self.mines_left as u64);
        Verdict { outcome, score, steps, volleys, moves, mines, mines_left }
    }
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// The ship dropped as deep as a mine that was left.
    PassedMine,
    /// The script ended with mines left.
    MinesRemaining,
    /// No mine is left, but script lines are.
    StepsRemaining,
    /// No mine and no line is left.
    Cleared,
}

/// How a run ended. It displays as the transcript's last line, such as `pass (8)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Why the run ended.
    pub outcome: Outcome,
    /// The score; 0 for a fail.
    pub score: u64,
    /// The steps done.
    pub steps: u64,
    /// The volleys fired.
    pub volleys: u64,
    /// The km moved.
    pub moves: u64,
    /// The mines at the start.
    pub mines: u64,
    /// The mines at the end.
    pub mines_left: u64,
}

impl crate::engine::exercise::Verdict for Verdict {
    fn outcome_name(&self) -> &'static str {
        match self.outcome {
            Outcome::PassedMine => "passed-mine",
            Outcome::MinesRemaining => "mines-remaining",
            Outcome::StepsRemaining => "steps-remaining",
            Outcome::Cleared => "cleared",
        }
    }

    fn passed(&self) -> bool {
        matches!(self.outcome, Outcome::Cleared | Outcome::StepsRemaining)
    }

    fn value(&self) -> u64 {
        self.score
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(
            f,
            "{} ({})",
            if crate::engine::exercise::Verdict::passed(self) { "pass" } else { "fail" },
            self.score
        )
    }
}
