//! Builds a case step by step, and lays each mine where a volley of the script lands.

use clearway_core::base::grid::{Heading, Point};
use clearway_core::exercises::starfleet::field::MAX_DEPTH;
use clearway_core::exercises::starfleet::{Step, Volley};

use super::case::{Case, Line, mine_symbol};
use super::rules::{Offset, Rules};
use crate::exam::recipe::Draw;

/// The deepest mine that is written as a small letter.
const DEEPEST_SMALL_LETTER: i64 = 26;

/// How a case that is not about the volleys destroys a mine, and how it spends a step.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub(super) volley: Volley,
    pub(super) target: Offset,
    /// It misses the target.
    pub(super) idle: Volley,
}

impl Aim {
    /// An aim that misses if the ship is one square off along `axis`. Its target is the ship's own
    /// square if it can be, since a program with a slip in its volleys most often still hits that.
    pub(super) fn exact_along(axis: Heading, rules: &Rules) -> Self {
        let (dx, dy) = axis.offset();
        let aims = Volley::ALL.into_iter().rev().flat_map(|volley| {
            rules.offsets(volley).iter().filter_map(move |&target| {
                let idle = Volley::ALL.into_iter().find(|&other| !rules.hits(other, target))?;
                Some(Self { volley, target, idle })
            })
        });
        let is_loose = |&Self { volley, target: (x, y), .. }: &Self| {
            rules.hits(volley, (x + dx, y + dy)) || rules.hits(volley, (x - dx, y - dy))
        };
        // Valid rules have two volleys that differ, and so always have an aim.
        let classic = Self { volley: Volley::Delta, target: (0, 0), idle: Volley::Alpha };
        aims.min_by_key(|aim| (is_loose(aim), aim.target != (0, 0))).unwrap_or(classic)
    }
}

pub(super) struct Sketch<'a> {
    draw: Draw<'a, Rules>,
    pub(super) aim: Aim,
    /// The ship starts at (0, 0).
    ship: Point,
    /// How far from the start it has been, along either axis.
    farthest: i64,
    lines: Vec<Line>,
    /// A mine with no depth lies deeper than the script goes.
    mines: Vec<(Point, Option<i64>)>,
}

impl<'a> Draw<'a, Rules> {
    pub(super) fn sketch(&mut self) -> Sketch<'a> {
        Sketch {
            aim: Aim::exact_along(Heading::East, self.rules),
            draw: self.fork(),
            ship: Point::default(),
            farthest: 0,
            lines: Vec::new(),
            mines: Vec::new(),
        }
    }
}

impl Sketch<'_> {
    pub(super) fn aiming_along(self, axis: Heading) -> Self {
        Self { aim: Aim::exact_along(axis, self.draw.rules), ..self }
    }

    pub(super) fn step(mut self, step: Step) -> Self {
        if let Some(heading) = super::case::heading_of(step) {
            self.ship = self.ship.ahead(heading, 1);
            self.farthest = self.farthest.max(self.ship.x.abs()).max(self.ship.y.abs());
        }
        self.lines.push(step.into());
        self
    }

    pub(super) fn repeat(self, step: Step, times: i64) -> Self {
        (0..times).fold(self, |sketch, _| sketch.step(step))
    }

    pub(super) fn fly(self, heading: Heading, squares: i64) -> Self {
        self.repeat(Step::Move(heading), squares)
    }

    /// Volleys that miss the target.
    pub(super) fn wait(self, steps: i64) -> Self {
        let idle = Step::Fire(self.aim.idle);
        self.repeat(idle, steps)
    }

    /// Lays mines at these offsets from where the ship is now.
    pub(super) fn mines(mut self, offsets: &[Offset]) -> Self {
        self.mines.extend(offsets.iter().map(|&offset| (self.ship.offset(offset), None)));
        self
    }

    /// Lays a mine that the aim would hit from so many squares farther on.
    pub(super) fn mine_ahead(self, heading: Heading, squares: i64) -> Self {
        let at = Point::default().offset(self.aim.target).ahead(heading, squares);
        self.mines(&[(at.x, at.y)])
    }

    pub(super) fn mine(self) -> Self {
        self.mine_ahead(Heading::East, 0)
    }

    /// Sets the depth of the mine that was laid last.
    pub(super) fn at_depth(mut self, depth: i64) -> Self {
        if let Some(mine) = self.mines.last_mut() {
            mine.1 = Some(depth);
        }
        self
    }

    pub(super) fn fire(self) -> Self {
        let volley = Step::Fire(self.aim.volley);
        self.step(volley)
    }

    /// Lays a mine and destroys it.
    pub(super) fn hit(self) -> Self {
        self.mine().fire()
    }

    /// Destroys a mine so far to the east and one as far to the west. A program that swaps east and
    /// west does that too, so it loses only the check of east and west.
    pub(super) fn hit_both_sides(self, squares: i64) -> Self {
        self.fly(Heading::East, squares).hit().fly(Heading::West, 2 * squares).hit()
    }

    /// Writes the last line with two spaces between its words.
    pub(super) fn with_two_spaces(mut self) -> Self {
        if let Some(line) = self.lines.last_mut() {
            line.has_two_spaces = true;
        }
        self
    }

    /// The case on a square field with odd sides, which holds the whole flight.
    pub(super) fn case(mut self) -> Case {
        let half = self.half_sides().into_iter().fold(self.farthest, i64::max);
        let side = 2 * (half + self.draw.between(0..=2)) + 1;
        self.on_field(side, side)
    }

    /// The case on the smallest field with odd sides that holds its mines, plus so many columns and
    /// rows.
    pub(super) fn case_with_spare(self, columns: i64, rows: i64) -> Case {
        let [half_width, half_height] = self.half_sides();
        // The ship starts after the middle of an even side, so the odd square goes before it.
        self.on_field(2 * half_width + 1 + columns, 2 * half_height + 1 + rows)
    }

    fn half_sides(&self) -> [i64; 2] {
        let farthest = |axis: fn(&Point) -> i64| {
            self.mines.iter().map(|(at, _)| axis(at).abs()).max().unwrap_or(0)
        };
        [farthest(|at| at.x), farthest(|at| at.y)]
    }

    fn on_field(mut self, width: i64, height: i64) -> Case {
        let out_of_reach = (self.lines.len() as i64 + 3).min(i64::from(MAX_DEPTH));
        let mut rows = vec![vec![b'.'; width as usize]; height as usize];
        for (at, depth) in self.mines {
            let any_depth =
                self.draw.between(out_of_reach..=out_of_reach.max(DEEPEST_SMALL_LETTER));
            let (x, y) = (at.x + width / 2, at.y + height / 2);
            rows[y as usize][x as usize] = mine_symbol(depth.unwrap_or(any_depth));
        }
        Case { rows, lines: self.lines }
    }
}
