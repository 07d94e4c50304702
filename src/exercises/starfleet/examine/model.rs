//! Starfleet as programs get it wrong. Only `verify` uses this, to name their faults.

use super::Answer;
use super::case::{Case, Line};
use crate::base::grid::{Heading, Point};
use crate::engine::examine::{Variant, Variants};
use crate::exercises::starfleet::rules::{
    MINE_REWARD, MOVE_PENALTY, MOVE_PENALTY_CAP, VOLLEY_PENALTY, VOLLEY_PENALTY_CAP,
};
use crate::exercises::starfleet::{Step, Volley};

// The settings. One with several variants has their values beside it.
const FIRES_FIRST: u8 = 0; // or, with 0, moves first
const NORTH_SWAPPED: u8 = 1;
const EAST_SWAPPED: u8 = 2;
const START: u8 = 3;
const LOWER_MIDDLE: i64 = 0;
const AMONG_MINES: i64 = 1;
const AMONG_MINES_IN_A_LINE: i64 = 2;
const BLANKS: u8 = 4;
const SKIPPED: i64 = 0;
const END_THE_SCRIPT: i64 = 1;
const OUTER_STRIPPED: i64 = 2;
const TRAILING_STRIPPED: i64 = 3;
const SECOND_WORD: u8 = 5;
const DROPPED: i64 = 0;
const DROPPED_AFTER_TWO_SPACES: i64 = 1;
const OWN_STEP: i64 = 2;
const LAST_LINE_DROPPED: u8 = 6;
const DEPTH_ERROR: u8 = 7;
const CAPITALS_ERROR: u8 = 8;
const PATTERNS: u8 = 9;
const GAMMA_FOR_DELTA: i64 = 0;
const ALPHA_FOR_BETA: i64 = 1;
const BETA_HITS_CENTRE: i64 = 2;
const LINES_MISS_CENTRE: i64 = 3;
const ONE_MINE_A_VOLLEY: i64 = 4;
const CHARGED: u8 = 10;
const EACH_MINE: i64 = 0;
const HITS_ONLY: i64 = 1;
const REWARD: u8 = 11;
const VOLLEY_PRICE: u8 = 12;
const MOVE_PRICE: u8 = 13;
const VOLLEY_CAP: u8 = 14; // for each mine
const FIXED_VOLLEY_CAP: u8 = 15;
const MOVE_CAP: u8 = 16; // for each mine
const MOVE_CAP_IN_KM: u8 = 17; // added to the cap before it is halved
const LINES_LEFT: u8 = 18;
const FULL_SCORE: i64 = 0;
const FAIL: i64 = 1;
const MINES_LEFT_PASS: u8 = 19; // or, with 0, only with an empty script
const STAYS_INSIDE: u8 = 20;
const NO_CAP: i64 = 1000;

#[rustfmt::skip]
pub(super) const VARIANTS: &[Variant] = &[
    Variant::choice("fires-before-moving", FIRES_FIRST, 1, "it fires before it moves, whichever is written first"),
    Variant::choice("north-raises-y", NORTH_SWAPPED, 1, "north goes down the page, and south up"),
    Variant::choice("lower-middle", START, LOWER_MIDDLE, "on an even side, the ship starts just before the middle"),
    Variant::choice("trailing-blanks-ignored", BLANKS, TRAILING_STRIPPED, "blank lines at the end are not steps"),
    Variant::choice("stays-inside", STAYS_INSIDE, 1, "the ship cannot leave the rectangle"),
    Variant::fault("moves-before-firing", FIRES_FIRST, 0, "it moves before it fires, even where the volley is written first"),
    Variant::fault("east-west-swapped", EAST_SWAPPED, 1, "east and west are swapped"),
    Variant::fault("starts-among-the-mines", START, AMONG_MINES, "the ship starts in the middle of the mines, not of the field"),
    Variant::fault("starts-over-mines-in-a-line", START, AMONG_MINES_IN_A_LINE, "the ship starts over the mines when they share a row or a column"),
    Variant::fault("blank-line-is-no-step", BLANKS, SKIPPED, "a blank line is skipped, so the ship does not drop"),
    Variant::fault("blank-line-ends-the-script", BLANKS, END_THE_SCRIPT, "a blank line ends the script"),
    Variant::fault("outer-blank-lines-stripped", BLANKS, OUTER_STRIPPED, "blank lines at the start and the end of the script are dropped"),
    Variant::fault("second-word-dropped", SECOND_WORD, DROPPED, "the second word of a line is ignored"),
    Variant::fault("double-space-drops-a-word", SECOND_WORD, DROPPED_AFTER_TWO_SPACES, "the word after two spaces is ignored"),
    Variant::fault("each-word-is-a-step", SECOND_WORD, OWN_STEP, "the ship drops after each word, not after each line"),
    Variant::fault("last-line-dropped", LAST_LINE_DROPPED, 1, "the script's last line is not run"),
    Variant::fault("mines-too-shallow", DEPTH_ERROR, -1, "mines are passed 1 km too soon"),
    Variant::fault("mines-too-deep", DEPTH_ERROR, 1, "mines are passed 1 km too late"),
    Variant::fault("passed-mines-ignored", DEPTH_ERROR, 1000, "passing a mine does not end the run"),
    Variant::fault("capitals-as-small-letters", CAPITALS_ERROR, -26, "`A` to `Z` are read as 1 to 26 km, not 27 to 52"),
    Variant::fault("capitals-too-shallow", CAPITALS_ERROR, -1, "the mines `A` to `Z` are 1 km too shallow"),
    Variant::fault("capitals-too-deep", CAPITALS_ERROR, 1, "the mines `A` to `Z` are 1 km too deep"),
    Variant::fault("gamma-delta-swapped", PATTERNS, GAMMA_FOR_DELTA, "`gamma` and `delta` are swapped"),
    Variant::fault("alpha-beta-swapped", PATTERNS, ALPHA_FOR_BETA, "`alpha` and `beta` are swapped"),
    Variant::fault("beta-hits-the-centre", PATTERNS, BETA_HITS_CENTRE, "`beta` also hits the ship's own square"),
    Variant::fault("centre-missed", PATTERNS, LINES_MISS_CENTRE, "`gamma` and `delta` miss the ship's own square"),
    Variant::fault("one-mine-a-volley", PATTERNS, ONE_MINE_A_VOLLEY, "a volley destroys only one mine"),
    Variant::fault("charged-for-each-mine", CHARGED, EACH_MINE, "5 points are taken for each mine destroyed, not for each volley"),
    Variant::fault("misses-are-free", CHARGED, HITS_ONLY, "a volley that hits nothing costs nothing"),
    Variant::fault("mine-worth-5", REWARD, 5, "a mine is worth 5 points, not 10"),
    Variant::fault("volley-costs-2", VOLLEY_PRICE, 2, "a volley costs 2 points, not 5"),
    Variant::fault("volley-costs-3", VOLLEY_PRICE, 3, "a volley costs 3 points, not 5"),
    Variant::fault("volley-costs-4", VOLLEY_PRICE, 4, "a volley costs 4 points, not 5"),
    Variant::fault("moves-are-free", MOVE_PRICE, 0, "moves cost nothing"),
    Variant::fault("move-costs-1", MOVE_PRICE, 1, "a move costs 1 point, not 2"),
    Variant::fault("move-costs-3", MOVE_PRICE, 3, "a move costs 3 points, not 2"),
    Variant::fault("no-volley-cap", VOLLEY_CAP, NO_CAP, "the penalty for volleys has no cap"),
    Variant::fault("volley-cap-3", VOLLEY_CAP, 3, "the cap on volleys is 3 points a mine, not 5"),
    Variant::fault("volley-cap-fixed", FIXED_VOLLEY_CAP, 25, "the cap on volleys is 25 points, not 5 a mine"),
    Variant::fault("no-move-cap", MOVE_CAP, NO_CAP, "the penalty for moves has no cap"),
    Variant::fault("move-cap-2", MOVE_CAP, 2, "the cap on moves is 2 points a mine, not 3"),
    Variant::fault("move-cap-5", MOVE_CAP, 5, "the cap on moves is 5 points a mine, not 3"),
    Variant::fault("move-cap-counts-moves", MOVE_CAP, 6, "the cap on moves is 3 moves a mine, not 3 points"),
    Variant::fault("move-cap-rounded-down", MOVE_CAP_IN_KM, 0, "the cap on moves is rounded down to a whole number of moves"),
    Variant::fault("move-cap-rounded-up", MOVE_CAP_IN_KM, 1, "the cap on moves is rounded up to a whole number of moves"),
    Variant::fault("lines-left-ignored", LINES_LEFT, FULL_SCORE, "a script with lines to spare gets its full score, never `pass (1)`"),
    Variant::fault("lines-left-fail", LINES_LEFT, FAIL, "a script with lines to spare fails"),
    Variant::fault("mines-left-pass", MINES_LEFT_PASS, 1, "a script that ends with mines left passes"),
    Variant::fault("empty-script-passes", MINES_LEFT_PASS, 0, "an empty script passes"),
];

struct Flight<'a> {
    variants: &'a Variants,
    last_square: Point,
    ship: Point,
    /// Each mine that is left, and its depth.
    mines: Vec<(Point, i64)>,
    volleys: i64,
    moves: i64,
}

pub(super) fn predict(case: &Case, variants: &Variants) -> Answer {
    let mut flight = Flight::new(case, variants);
    let mine_count = flight.mines.len() as i64;
    let steps = steps(case, variants);
    let mut done = 0;
    let has_passed_a_mine =
        |flight: &Flight, depth: usize| flight.mines.iter().any(|mine| mine.1 <= depth as i64);
    while done < steps.len() && !flight.mines.is_empty() && !has_passed_a_mine(&flight, done) {
        flight.step(steps[done]);
        done += 1;
    }
    let may_leave_mines =
        variants.get(MINES_LEFT_PASS).is_some_and(|always| always == 1 || steps.is_empty());
    let (passed, score) = match variants.get(LINES_LEFT) {
        _ if has_passed_a_mine(&flight, done) => (false, 0),
        _ if !flight.mines.is_empty() && !may_leave_mines => (false, 0),
        None if done < steps.len() => (true, 1),
        Some(FAIL) if done < steps.len() => (false, 0),
        _ => (true, flight.score(mine_count)),
    };
    Answer { passed, score: Some(score) }
}

/// The script as the program reads it.
fn steps(case: &Case, variants: &Variants) -> Vec<Step> {
    let mut steps = Vec::new();
    for &Line { step, has_two_spaces } in &case.lines {
        let (first, second) = match step {
            Step::FireThenMove(volley, heading) => (Step::Fire(volley), Step::Move(heading)),
            Step::MoveThenFire(heading, volley) => (Step::Move(heading), Step::Fire(volley)),
            _ => {
                steps.push(step);
                continue;
            }
        };
        match variants.get(SECOND_WORD) {
            Some(DROPPED) => steps.push(first),
            Some(DROPPED_AFTER_TWO_SPACES) if has_two_spaces => steps.push(first),
            Some(OWN_STEP) => steps.extend([first, second]),
            _ => steps.push(step),
        }
    }
    let is_blank = |step: &Step| *step == Step::Drop;
    match variants.get(BLANKS) {
        Some(SKIPPED) => steps.retain(|step| !is_blank(step)),
        Some(END_THE_SCRIPT) => {
            steps.truncate(steps.iter().position(is_blank).unwrap_or(steps.len()))
        }
        Some(stripped) => {
            while steps.pop_if(|step| is_blank(step)).is_some() {}
            if stripped == OUTER_STRIPPED {
                steps.drain(..steps.iter().take_while(|step| is_blank(step)).count());
            }
        }
        None => {}
    }
    if variants.has(LAST_LINE_DROPPED) {
        steps.pop();
    }
    steps
}

impl<'a> Flight<'a> {
    fn new(case: &Case, variants: &'a Variants) -> Self {
        let mut mines = Vec::new();
        for (y, row) in (0..).zip(&case.rows) {
            for (x, &symbol) in (0..).zip(row).filter(|(_, symbol)| **symbol != b'.') {
                let depth = match symbol {
                    b'a'..=b'z' => i64::from(symbol - b'a') + 1,
                    _ => i64::from(symbol - b'A') + 27 + variants.get(CAPITALS_ERROR).unwrap_or(0),
                };
                mines.push((Point::new(x, y), depth + variants.get(DEPTH_ERROR).unwrap_or(0)));
            }
        }
        let start = |side: usize, axis: fn(&(Point, i64)) -> i64| {
            let (low, high) = (
                mines.iter().map(axis).min().unwrap_or(0),
                mines.iter().map(axis).max().unwrap_or(0),
            );
            match variants.get(START) {
                Some(LOWER_MIDDLE) => (side as i64 - 1) / 2,
                Some(AMONG_MINES) => (low + high) / 2,
                Some(AMONG_MINES_IN_A_LINE) if low == high => low,
                _ => side as i64 / 2,
            }
        };
        let ship =
            Point::new(start(case.width(), |mine| mine.0.x), start(case.height(), |mine| mine.0.y));
        let last_square = Point::new(case.width() as i64 - 1, case.height() as i64 - 1);
        Self { variants, last_square, ship, mines, volleys: 0, moves: 0 }
    }

    fn step(&mut self, step: Step) {
        match step {
            Step::Drop => {}
            Step::Fire(volley) => self.fire(volley),
            Step::Move(heading) => self.fly(heading),
            Step::FireThenMove(volley, heading) | Step::MoveThenFire(heading, volley) => {
                let as_written = matches!(step, Step::FireThenMove(..));
                if self.variants.get(FIRES_FIRST).map_or(as_written, |fires_first| fires_first == 1)
                {
                    self.fire(volley);
                    self.fly(heading);
                } else {
                    self.fly(heading);
                    self.fire(volley);
                }
            }
        }
    }

    fn fly(&mut self, heading: Heading) {
        let swapped = if matches!(heading, Heading::North | Heading::South) {
            NORTH_SWAPPED
        } else {
            EAST_SWAPPED
        };
        self.ship = self.ship.ahead(heading, if self.variants.has(swapped) { -1 } else { 1 });
        if self.variants.has(STAYS_INSIDE) {
            self.ship = Point::new(
                self.ship.x.clamp(0, self.last_square.x),
                self.ship.y.clamp(0, self.last_square.y),
            );
        }
        self.moves += 1;
    }

    fn fire(&mut self, volley: Volley) {
        let patterns = self.variants.get(PATTERNS);
        let volley = match (patterns, volley) {
            (Some(GAMMA_FOR_DELTA), Volley::Gamma) => Volley::Delta,
            (Some(GAMMA_FOR_DELTA), Volley::Delta) => Volley::Gamma,
            (Some(ALPHA_FOR_BETA), Volley::Alpha) => Volley::Beta,
            (Some(ALPHA_FOR_BETA), Volley::Beta) => Volley::Alpha,
            _ => volley,
        };
        let mut destroyed = 0;
        self.mines.retain(|(at, _)| {
            let is_hit = match (patterns, (at.x - self.ship.x, at.y - self.ship.y)) {
                (Some(BETA_HITS_CENTRE), (0, 0)) if volley == Volley::Beta => true,
                (Some(LINES_MISS_CENTRE), (0, 0)) => false,
                (Some(ONE_MINE_A_VOLLEY), _) if destroyed > 0 => false,
                (_, offset) => volley.offsets().contains(&offset),
            };
            destroyed += i64::from(is_hit);
            !is_hit
        });
        self.volleys += match self.variants.get(CHARGED) {
            Some(EACH_MINE) => destroyed,
            Some(HITS_ONLY) => destroyed.min(1),
            _ => 1,
        };
    }

    fn score(&self, mines: i64) -> i64 {
        let or = |setting, right: u64| self.variants.get(setting).unwrap_or(right as i64);
        let volley_cap = self
            .variants
            .get(FIXED_VOLLEY_CAP)
            .unwrap_or(mines * or(VOLLEY_CAP, VOLLEY_PENALTY_CAP));
        let mut move_cap = mines * or(MOVE_CAP, MOVE_PENALTY_CAP);
        if let Some(rounding) = self.variants.get(MOVE_CAP_IN_KM) {
            move_cap = (move_cap + rounding) / 2 * 2;
        }
        mines * or(REWARD, MINE_REWARD)
            - (self.volleys * or(VOLLEY_PRICE, VOLLEY_PENALTY)).min(volley_cap)
            - (self.moves * or(MOVE_PRICE, MOVE_PENALTY)).min(move_cap)
    }
}
