//! Starfleet as programs get it wrong. Only `verify` uses this, to name their faults.

use clearway_core::base::grid::{Heading, Point};
use clearway_core::exercises::starfleet::rules::{
    MINE_REWARD, MOVE_PENALTY, MOVE_PENALTY_CAP, VOLLEY_PENALTY, VOLLEY_PENALTY_CAP,
};
use clearway_core::exercises::starfleet::{Step, Volley};

use super::answer;
use super::case::{Case, Line};
use crate::examine::{Answer, RuleChange, Variant, choice, fault};

/// More points or km than any case comes to.
const UNLIMITED: i64 = 1000;

/// Each is `None`, false or 0 where a program has the real rule.
#[derive(Default, PartialEq)]
pub struct Rules {
    always_fires_first: Option<bool>,
    is_north_swapped: bool,
    is_east_swapped: bool,
    stays_inside: bool,
    start: Option<Start>,
    blanks: Option<Blanks>,
    second_word: Option<SecondWord>,
    drops_last_line: bool,
    /// In km, for every mine, and for those written as capitals.
    depth_error: i64,
    capitals_error: i64,
    patterns: Option<Patterns>,
    charged: Option<Charged>,
    reward: Option<i64>,
    volley_price: Option<i64>,
    move_price: Option<i64>,
    volley_cap: Option<Cap>,
    /// For each mine.
    move_cap: Option<i64>,
    /// To a whole number of moves.
    move_cap_rounding: Option<Rounding>,
    lines_left: Option<LinesLeft>,
    mines_left: Option<MinesLeft>,
}

#[derive(Clone, Copy, PartialEq)]
enum Start {
    LowerMiddle,
    AmongMines,
    AmongMinesInALine,
}

#[derive(Clone, Copy, PartialEq)]
enum Blanks {
    Skipped,
    EndTheScript,
    OuterStripped,
    TrailingStripped,
}

#[derive(Clone, Copy, PartialEq)]
enum SecondWord {
    Dropped,
    DroppedAfterTwoSpaces,
    OwnStep,
}

#[derive(Clone, Copy, PartialEq)]
enum Patterns {
    GammaForDelta,
    AlphaForBeta,
    BetaHitsCentre,
    LinesMissCentre,
    OneMineAVolley,
}

#[derive(Clone, Copy, PartialEq)]
enum Charged {
    EachMine,
    HitsOnly,
}

#[derive(Clone, Copy, PartialEq)]
enum Cap {
    EachMine(i64),
    Fixed(i64),
}

#[derive(Clone, Copy, PartialEq)]
enum Rounding {
    Down,
    Up,
}

#[derive(Clone, Copy, PartialEq)]
enum LinesLeft {
    FullScore,
    Fail,
}

#[derive(Clone, Copy, PartialEq)]
enum MinesLeft {
    Pass,
    PassIfEmpty,
}

#[rustfmt::skip]
pub(super) const VARIANTS: &[(Variant, RuleChange<Rules>)] = &[
    choice("fires-before-moving", |it| it.always_fires_first = Some(true), "it fires before it moves, whichever is written first"),
    choice("north-raises-y", |it| it.is_north_swapped = true, "north goes down the page, and south up"),
    choice("lower-middle", |it| it.start = Some(Start::LowerMiddle), "on an even side, the ship starts just before the middle"),
    choice("trailing-blanks-ignored", |it| it.blanks = Some(Blanks::TrailingStripped), "blank lines at the end are not steps"),
    choice("stays-inside", |it| it.stays_inside = true, "the ship cannot leave the rectangle"),
    fault("moves-before-firing", |it| it.always_fires_first = Some(false), "it moves before it fires, even where the volley is written first"),
    fault("east-west-swapped", |it| it.is_east_swapped = true, "east and west are swapped"),
    fault("starts-among-the-mines", |it| it.start = Some(Start::AmongMines), "the ship starts in the middle of the mines, not of the field"),
    fault("starts-over-mines-in-a-line", |it| it.start = Some(Start::AmongMinesInALine), "the ship starts over the mines when they share a row or a column"),
    fault("blank-line-is-no-step", |it| it.blanks = Some(Blanks::Skipped), "a blank line is skipped, so the ship does not drop"),
    fault("blank-line-ends-the-script", |it| it.blanks = Some(Blanks::EndTheScript), "a blank line ends the script"),
    fault("outer-blank-lines-stripped", |it| it.blanks = Some(Blanks::OuterStripped), "blank lines at the start and the end of the script are dropped"),
    fault("second-word-dropped", |it| it.second_word = Some(SecondWord::Dropped), "the second word of a line is ignored"),
    fault("double-space-drops-a-word", |it| it.second_word = Some(SecondWord::DroppedAfterTwoSpaces), "the word after two spaces is ignored"),
    fault("each-word-is-a-step", |it| it.second_word = Some(SecondWord::OwnStep), "the ship drops after each word, not after each line"),
    fault("last-line-dropped", |it| it.drops_last_line = true, "the script's last line is not run"),
    fault("mines-too-shallow", |it| it.depth_error = -1, "mines are passed 1 km too soon"),
    fault("mines-too-deep", |it| it.depth_error = 1, "mines are passed 1 km too late"),
    fault("passed-mines-ignored", |it| it.depth_error = UNLIMITED, "passing a mine does not end the run"),
    fault("capitals-as-small-letters", |it| it.capitals_error = -26, "`A` to `Z` are read as 1 to 26 km, not 27 to 52"),
    fault("capitals-too-shallow", |it| it.capitals_error = -1, "the mines `A` to `Z` are 1 km too shallow"),
    fault("capitals-too-deep", |it| it.capitals_error = 1, "the mines `A` to `Z` are 1 km too deep"),
    fault("gamma-delta-swapped", |it| it.patterns = Some(Patterns::GammaForDelta), "`gamma` and `delta` are swapped"),
    fault("alpha-beta-swapped", |it| it.patterns = Some(Patterns::AlphaForBeta), "`alpha` and `beta` are swapped"),
    fault("beta-hits-the-centre", |it| it.patterns = Some(Patterns::BetaHitsCentre), "`beta` also hits the ship's own square"),
    fault("centre-missed", |it| it.patterns = Some(Patterns::LinesMissCentre), "`gamma` and `delta` miss the ship's own square"),
    fault("one-mine-a-volley", |it| it.patterns = Some(Patterns::OneMineAVolley), "a volley destroys only one mine"),
    fault("charged-for-each-mine", |it| it.charged = Some(Charged::EachMine), "5 points are taken for each mine destroyed, not for each volley"),
    fault("misses-are-free", |it| it.charged = Some(Charged::HitsOnly), "a volley that hits nothing costs nothing"),
    fault("mine-worth-5", |it| it.reward = Some(5), "a mine is worth 5 points, not 10"),
    fault("volley-costs-2", |it| it.volley_price = Some(2), "a volley costs 2 points, not 5"),
    fault("volley-costs-3", |it| it.volley_price = Some(3), "a volley costs 3 points, not 5"),
    fault("volley-costs-4", |it| it.volley_price = Some(4), "a volley costs 4 points, not 5"),
    fault("moves-are-free", |it| it.move_price = Some(0), "moves cost nothing"),
    fault("move-costs-1", |it| it.move_price = Some(1), "a move costs 1 point, not 2"),
    fault("move-costs-3", |it| it.move_price = Some(3), "a move costs 3 points, not 2"),
    fault("no-volley-cap", |it| it.volley_cap = Some(Cap::EachMine(UNLIMITED)), "the penalty for volleys has no cap"),
    fault("volley-cap-3", |it| it.volley_cap = Some(Cap::EachMine(3)), "the cap on volleys is 3 points a mine, not 5"),
    fault("volley-cap-fixed", |it| it.volley_cap = Some(Cap::Fixed(25)), "the cap on volleys is 25 points, not 5 a mine"),
    fault("no-move-cap", |it| it.move_cap = Some(UNLIMITED), "the penalty for moves has no cap"),
    fault("move-cap-2", |it| it.move_cap = Some(2), "the cap on moves is 2 points a mine, not 3"),
    fault("move-cap-5", |it| it.move_cap = Some(5), "the cap on moves is 5 points a mine, not 3"),
    fault("move-cap-counts-moves", |it| it.move_cap = Some(6), "the cap on moves is 3 moves a mine, not 3 points"),
    fault("move-cap-rounded-down", |it| it.move_cap_rounding = Some(Rounding::Down), "the cap on moves is rounded down to a whole number of moves"),
    fault("move-cap-rounded-up", |it| it.move_cap_rounding = Some(Rounding::Up), "the cap on moves is rounded up to a whole number of moves"),
    fault("lines-left-ignored", |it| it.lines_left = Some(LinesLeft::FullScore), "a script with lines to spare gets its full score, never `pass (1)`"),
    fault("lines-left-fail", |it| it.lines_left = Some(LinesLeft::Fail), "a script with lines to spare fails"),
    fault("mines-left-pass", |it| it.mines_left = Some(MinesLeft::Pass), "a script that ends with mines left passes"),
    fault("empty-script-passes", |it| it.mines_left = Some(MinesLeft::PassIfEmpty), "an empty script passes"),
];

struct Flight<'a> {
    rules: &'a Rules,
    last_square: Point,
    ship: Point,
    /// Each mine that is left, and its depth.
    mines: Vec<(Point, i64)>,
    volleys: i64,
    moves: i64,
}

pub(super) fn predict(case: &Case, rules: &Rules) -> Answer {
    let mut flight = Flight::new(case, rules);
    let mine_count = flight.mines.len() as i64;
    let steps = steps(case, rules);
    let mut done = 0;
    let has_passed_a_mine =
        |flight: &Flight, depth: usize| flight.mines.iter().any(|mine| mine.1 <= depth as i64);
    while done < steps.len() && !flight.mines.is_empty() && !has_passed_a_mine(&flight, done) {
        flight.step(steps[done]);
        done += 1;
    }
    let may_leave_mines = rules
        .mines_left
        .is_some_and(|mines_left| mines_left == MinesLeft::Pass || steps.is_empty());
    let (passed, score) = match rules.lines_left {
        _ if has_passed_a_mine(&flight, done) => (false, 0),
        _ if !flight.mines.is_empty() && !may_leave_mines => (false, 0),
        None if done < steps.len() => (true, 1),
        Some(LinesLeft::Fail) if done < steps.len() => (false, 0),
        _ => (true, flight.score(mine_count)),
    };
    answer(passed, Some(score))
}

/// The script as the program reads it.
fn steps(case: &Case, rules: &Rules) -> Vec<Step> {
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
        match rules.second_word {
            Some(SecondWord::Dropped) => steps.push(first),
            Some(SecondWord::DroppedAfterTwoSpaces) if has_two_spaces => steps.push(first),
            Some(SecondWord::OwnStep) => steps.extend([first, second]),
            _ => steps.push(step),
        }
    }
    let is_blank = |step: &Step| *step == Step::Drop;
    match rules.blanks {
        Some(Blanks::Skipped) => steps.retain(|step| !is_blank(step)),
        Some(Blanks::EndTheScript) => {
            steps.truncate(steps.iter().position(is_blank).unwrap_or(steps.len()))
        }
        Some(stripped) => {
            while steps.pop_if(|step| is_blank(step)).is_some() {}
            if stripped == Blanks::OuterStripped {
                steps.drain(..steps.iter().take_while(|step| is_blank(step)).count());
            }
        }
        None => {}
    }
    if rules.drops_last_line {
        steps.pop();
    }
    steps
}

impl<'a> Flight<'a> {
    fn new(case: &Case, rules: &'a Rules) -> Self {
        let mut mines = Vec::new();
        for (y, row) in (0..).zip(&case.rows) {
            for (x, &symbol) in (0..).zip(row).filter(|(_, symbol)| **symbol != b'.') {
                let depth = match symbol {
                    b'a'..=b'z' => i64::from(symbol - b'a') + 1,
                    _ => i64::from(symbol - b'A') + 27 + rules.capitals_error,
                };
                mines.push((Point::new(x, y), depth + rules.depth_error));
            }
        }
        let start = |side: usize, axis: fn(&(Point, i64)) -> i64| {
            let low = mines.iter().map(axis).min().unwrap_or(0);
            let high = mines.iter().map(axis).max().unwrap_or(0);
            match rules.start {
                Some(Start::LowerMiddle) => (side as i64 - 1) / 2,
                Some(Start::AmongMines) => (low + high) / 2,
                Some(Start::AmongMinesInALine) if low == high => low,
                _ => side as i64 / 2,
            }
        };
        let ship =
            Point::new(start(case.width(), |mine| mine.0.x), start(case.height(), |mine| mine.0.y));
        let last_square = Point::new(case.width() as i64 - 1, case.height() as i64 - 1);
        Self { rules, last_square, ship, mines, volleys: 0, moves: 0 }
    }

    fn step(&mut self, step: Step) {
        match step {
            Step::Drop => {}
            Step::Fire(volley) => self.fire(volley),
            Step::Move(heading) => self.fly(heading),
            Step::FireThenMove(volley, heading) | Step::MoveThenFire(heading, volley) => {
                let as_written = matches!(step, Step::FireThenMove(..));
                if self.rules.always_fires_first.unwrap_or(as_written) {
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
        let is_swapped = match heading {
            Heading::North | Heading::South => self.rules.is_north_swapped,
            Heading::East | Heading::West => self.rules.is_east_swapped,
        };
        self.ship = self.ship.ahead(heading, if is_swapped { -1 } else { 1 });
        if self.rules.stays_inside {
            self.ship = Point::new(
                self.ship.x.clamp(0, self.last_square.x),
                self.ship.y.clamp(0, self.last_square.y),
            );
        }
        self.moves += 1;
    }

    fn fire(&mut self, volley: Volley) {
        let patterns = self.rules.patterns;
        let volley = match (patterns, volley) {
            (Some(Patterns::GammaForDelta), Volley::Gamma) => Volley::Delta,
            (Some(Patterns::GammaForDelta), Volley::Delta) => Volley::Gamma,
            (Some(Patterns::AlphaForBeta), Volley::Alpha) => Volley::Beta,
            (Some(Patterns::AlphaForBeta), Volley::Beta) => Volley::Alpha,
            _ => volley,
        };
        let mut destroyed = 0;
        self.mines.retain(|(at, _)| {
            let is_hit = match (patterns, (at.x - self.ship.x, at.y - self.ship.y)) {
                (Some(Patterns::BetaHitsCentre), (0, 0)) if volley == Volley::Beta => true,
                (Some(Patterns::LinesMissCentre), (0, 0)) => false,
                (Some(Patterns::OneMineAVolley), _) if destroyed > 0 => false,
                (_, offset) => volley.offsets().contains(&offset),
            };
            destroyed += i64::from(is_hit);
            !is_hit
        });
        self.volleys += match self.rules.charged {
            Some(Charged::EachMine) => destroyed,
            Some(Charged::HitsOnly) => destroyed.min(1),
            _ => 1,
        };
    }

    fn score(&self, mines: i64) -> i64 {
        let rules = self.rules;
        let or = |bent: Option<i64>, right: u64| bent.unwrap_or(right as i64);
        let volley_cap = match rules.volley_cap.unwrap_or(Cap::EachMine(VOLLEY_PENALTY_CAP as i64))
        {
            Cap::EachMine(points) => mines * points,
            Cap::Fixed(points) => points,
        };
        let move_cap = mines * or(rules.move_cap, MOVE_PENALTY_CAP);
        let move_cap = match rules.move_cap_rounding {
            Some(Rounding::Down) => move_cap / 2 * 2,
            Some(Rounding::Up) => (move_cap + 1) / 2 * 2,
            None => move_cap,
        };
        mines * or(rules.reward, MINE_REWARD)
            - (self.volleys * or(rules.volley_price, VOLLEY_PENALTY)).min(volley_cap)
            - (self.moves * or(rules.move_price, MOVE_PENALTY)).min(move_cap)
    }
}
