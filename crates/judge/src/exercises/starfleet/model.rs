//! Starfleet under any rules, and as programs get them wrong.

use clearway_core::base::grid::{Heading, Point};
use clearway_core::exercises::starfleet::{Outcome, Step, Volley};

use super::case::{Case, Line, mine_symbol};
use super::rules::Rules;
use crate::exam::examine::{RuleChange, Variant, Way, choice, fault, grid_text};

/// More points or km than any case comes to.
const UNLIMITED: i64 = 1_000_000;

/// Beside the rules, each is `None`, false or 0 where a program is right.
#[derive(Default, PartialEq)]
pub struct Behaviour {
    rules: Rules,
    always_fires_first: Option<bool>,
    is_north_swapped: bool,
    is_east_swapped: bool,
    stays_inside: bool,
    start: Option<Start>,
    /// How many squares too far east and south it starts.
    start_error: (i64, i64),
    are_mines_transposed: bool,
    blanks: Option<Blanks>,
    second_word: Option<SecondWord>,
    drops_last_line: bool,
    /// In km, for every mine, and for those written as capitals.
    depth_error: i64,
    capitals_error: i64,
    patterns: Option<Patterns>,
    charged: Option<Charged>,
    /// In points, however many mines there are.
    fixed_volley_cap: Option<i64>,
    move_cap_in: Option<CapIn>,
    lines_left: Option<LinesLeft>,
    mines_left: Option<MinesLeft>,
}

impl From<Rules> for Behaviour {
    fn from(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }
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

/// What a program counts the cap on moves in, if not in points.
#[derive(Clone, Copy, PartialEq)]
enum CapIn {
    Moves,
    MovesRoundedDown,
    MovesRoundedUp,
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
pub(super) const VARIANTS: &[(Variant, RuleChange<Behaviour>)] = &[
    choice("fires-before-moving", |it| it.always_fires_first = Some(true), "it fires before it moves, whichever is written first"),
    choice("north-raises-y", |it| it.is_north_swapped = true, "north goes down the page, and south up"),
    choice("lower-middle", |it| it.start = Some(Start::LowerMiddle), "on an even side, the ship starts just before the middle"),
    choice("trailing-blanks-ignored", |it| it.blanks = Some(Blanks::TrailingStripped), "blank lines at the end are not steps"),
    choice("stays-inside", |it| it.stays_inside = true, "the ship cannot leave the rectangle"),
    fault("moves-before-firing", |it| it.always_fires_first = Some(false), "it moves before it fires, even where the volley is written first"),
    fault("east-west-swapped", |it| it.is_east_swapped = true, "east and west are swapped"),
    fault("starts-among-the-mines", |it| it.start = Some(Start::AmongMines), "the ship starts in the middle of the mines, not of the field"),
    fault("starts-over-mines-in-a-line", |it| it.start = Some(Start::AmongMinesInALine), "the ship starts over the mines when they share a row or a column"),
    fault("starts-past-the-middle", |it| it.start_error = (1, 1), "the ship starts one square east and one south of the middle"),
    fault("starts-east-of-the-middle", |it| it.start_error = (1, 0), "the ship starts one square east of the middle"),
    fault("mines-transposed", |it| it.are_mines_transposed = true, "a mine's row is taken for its column, and its column for its row"),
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
    fault("small-letters-too-shallow", |it| (it.depth_error, it.capitals_error) = (-1, 1), "the mines `a` to `z` are 1 km too shallow"),
    fault("capitals-as-small-letters", |it| it.capitals_error = -26, "`A` to `Z` are read as 1 to 26 km, not 27 to 52"),
    fault("capitals-too-shallow", |it| it.capitals_error = -1, "the mines `A` to `Z` are 1 km too shallow"),
    fault("capitals-too-deep", |it| it.capitals_error = 1, "the mines `A` to `Z` are 1 km too deep"),
    fault("gamma-delta-swapped", |it| it.patterns = Some(Patterns::GammaForDelta), "`gamma` and `delta` are swapped"),
    fault("alpha-beta-swapped", |it| it.patterns = Some(Patterns::AlphaForBeta), "`alpha` and `beta` are swapped"),
    fault("beta-hits-the-centre", |it| it.patterns = Some(Patterns::BetaHitsCentre), "`beta` also hits the ship's own square"),
    fault("centre-missed", |it| it.patterns = Some(Patterns::LinesMissCentre), "`gamma` and `delta` miss the ship's own square"),
    fault("one-mine-a-volley", |it| it.patterns = Some(Patterns::OneMineAVolley), "a volley destroys only one mine"),
    fault("charged-for-each-mine", |it| it.charged = Some(Charged::EachMine), "{volley-price} points are taken for each mine destroyed, not for each volley"),
    fault("misses-are-free", |it| it.charged = Some(Charged::HitsOnly), "a volley that hits nothing costs nothing"),
    fault("mine-worth-5", |it| it.rules.mine_points = 5, "a mine is worth 5 points, not {mine-points}"),
    fault("volley-costs-2", |it| it.rules.volley_price = 2, "a volley costs 2 points, not {volley-price}"),
    fault("volley-costs-3", |it| it.rules.volley_price = 3, "a volley costs 3 points, not {volley-price}"),
    fault("volley-costs-4", |it| it.rules.volley_price = 4, "a volley costs 4 points, not {volley-price}"),
    fault("moves-are-free", |it| it.rules.move_price = 0, "moves cost nothing"),
    fault("move-costs-1", |it| it.rules.move_price = 1, "a move costs 1 point, not {move-price}"),
    fault("move-costs-3", |it| it.rules.move_price = 3, "a move costs 3 points, not {move-price}"),
    fault("no-volley-cap", |it| it.rules.volley_cap = UNLIMITED, "the penalty for volleys has no cap"),
    fault("volley-cap-3", |it| it.rules.volley_cap = 3, "the cap on volleys is 3 points a mine, not {volley-cap}"),
    fault("volley-cap-fixed", |it| it.fixed_volley_cap = Some(25), "the cap on volleys is 25 points, not {volley-cap} a mine"),
    fault("no-move-cap", |it| it.rules.move_cap = UNLIMITED, "the penalty for moves has no cap"),
    fault("move-cap-2", |it| it.rules.move_cap = 2, "the cap on moves is 2 points a mine, not {move-cap}"),
    fault("move-cap-5", |it| it.rules.move_cap = 5, "the cap on moves is 5 points a mine, not {move-cap}"),
    fault("move-cap-counts-moves", |it| it.move_cap_in = Some(CapIn::Moves), "the cap on moves is {move-cap} moves a mine, not {move-cap} points"),
    fault("move-cap-rounded-down", |it| it.move_cap_in = Some(CapIn::MovesRoundedDown), "the cap on moves is rounded down to a whole number of moves"),
    fault("move-cap-rounded-up", |it| it.move_cap_in = Some(CapIn::MovesRoundedUp), "the cap on moves is rounded up to a whole number of moves"),
    fault("classic-mine-points", |it| it.rules.mine_points = Rules::default().mine_points, "a mine is worth the classic 10 points, not {mine-points}"),
    fault("classic-volley-price", |it| it.rules.volley_price = Rules::default().volley_price, "a volley costs the classic 5 points, not {volley-price}"),
    fault("classic-volley-cap", |it| it.rules.volley_cap = Rules::default().volley_cap, "the cap on volleys is the classic 5 points a mine, not {volley-cap}"),
    fault("classic-move-price", |it| it.rules.move_price = Rules::default().move_price, "a move costs the classic 2 points, not {move-price}"),
    fault("classic-move-cap", |it| it.rules.move_cap = Rules::default().move_cap, "the cap on moves is the classic 3 points a mine, not {move-cap}"),
    fault("lines-left-ignored", |it| it.lines_left = Some(LinesLeft::FullScore), "a script with lines to spare gets its full score, never `pass (1)`"),
    fault("lines-left-fail", |it| it.lines_left = Some(LinesLeft::Fail), "a script with lines to spare fails"),
    fault("mines-left-pass", |it| it.mines_left = Some(MinesLeft::Pass), "a script that ends with mines left passes"),
    fault("empty-script-passes", |it| it.mines_left = Some(MinesLeft::PassIfEmpty), "an empty script passes"),
];

struct Flight<'a> {
    behaviour: &'a Behaviour,
    last_square: Point,
    ship: Point,
    depth: i64,
    /// Each mine that is left, and its depth.
    mines: Vec<(Point, i64)>,
    volleys: i64,
    moves: i64,
}

/// How the run ends, and its score.
pub(super) fn predict(case: &Case, behaviour: &Behaviour) -> (Outcome, i64) {
    play(case, behaviour, |_, _| {})
}

/// Each step's heading and instruction, with the field before it and after it.
pub(super) fn transcript(case: &Case, behaviour: &Behaviour) -> String {
    let mut text = String::new();
    let mut before = Flight::new(case, behaviour).drawing();
    play(case, behaviour, |flight, step| {
        let after = flight.drawing();
        text += &format!("Step {}\n\n{before}\n{step}\n\n{after}\n", flight.depth);
        before = after;
    });
    text
}

pub(super) fn way(case: &Case, rules: &Rules) -> Way {
    let behaviour = rules.clone().into();
    let mut squares = vec![Flight::new(case, &behaviour).ship];
    play(case, &behaviour, |flight, _| squares.push(flight.ship));
    Way { squares, facing: None }
}

fn play(
    case: &Case,
    behaviour: &Behaviour,
    mut after_step: impl FnMut(&Flight, Step),
) -> (Outcome, i64) {
    let mut flight = Flight::new(case, behaviour);
    let mine_count = flight.mines.len() as i64;
    let steps = steps(case, behaviour);
    let mut steps_left = steps.iter();
    while !flight.mines.is_empty()
        && !flight.has_passed_a_mine()
        && let Some(&step) = steps_left.next()
    {
        flight.step(step);
        flight.depth += 1;
        after_step(&flight, step);
    }
    let may_leave_mines = behaviour
        .mines_left
        .is_some_and(|mines_left| mines_left == MinesLeft::Pass || steps.is_empty());
    match behaviour.lines_left {
        _ if flight.has_passed_a_mine() => (Outcome::PassedMine, 0),
        _ if !flight.mines.is_empty() && !may_leave_mines => (Outcome::MinesRemaining, 0),
        None if steps_left.len() > 0 => (Outcome::StepsRemaining, 1),
        Some(LinesLeft::Fail) if steps_left.len() > 0 => (Outcome::MinesRemaining, 0),
        _ => (Outcome::Cleared, flight.score(mine_count)),
    }
}

/// The script as the program reads it.
fn steps(case: &Case, behaviour: &Behaviour) -> Vec<Step> {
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
        match behaviour.second_word {
            Some(SecondWord::Dropped) => steps.push(first),
            Some(SecondWord::DroppedAfterTwoSpaces) if has_two_spaces => steps.push(first),
            Some(SecondWord::OwnStep) => steps.extend([first, second]),
            _ => steps.push(step),
        }
    }
    let is_blank = |step: &Step| *step == Step::Drop;
    match behaviour.blanks {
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
    if behaviour.drops_last_line {
        steps.pop();
    }
    steps
}

impl<'a> Flight<'a> {
    fn new(case: &Case, behaviour: &'a Behaviour) -> Self {
        let mut mines = Vec::new();
        for (y, row) in (0..).zip(&case.rows) {
            for (x, &symbol) in (0..).zip(row).filter(|(_, symbol)| **symbol != b'.') {
                let depth = match symbol {
                    b'a'..=b'z' => i64::from(symbol - b'a') + 1,
                    _ => i64::from(symbol - b'A') + 27 + behaviour.capitals_error,
                };
                let (x, y) = if behaviour.are_mines_transposed { (y, x) } else { (x, y) };
                mines.push((Point::new(x, y), depth));
            }
        }
        let start = |side: usize, axis: fn(&(Point, i64)) -> i64| {
            let low = mines.iter().map(axis).min().unwrap_or(0);
            let high = mines.iter().map(axis).max().unwrap_or(0);
            match behaviour.start {
                Some(Start::LowerMiddle) => (side as i64 - 1) / 2,
                Some(Start::AmongMines) => (low + high) / 2,
                Some(Start::AmongMinesInALine) if low == high => low,
                _ => side as i64 / 2,
            }
        };
        let ship =
            Point::new(start(case.width(), |mine| mine.0.x), start(case.height(), |mine| mine.0.y))
                .offset(behaviour.start_error);
        let last_square = Point::new(case.width() as i64 - 1, case.height() as i64 - 1);
        Self { behaviour, last_square, ship, depth: 0, mines, volleys: 0, moves: 0 }
    }

    fn has_passed_a_mine(&self) -> bool {
        self.mines.iter().any(|&(_, depth)| depth + self.behaviour.depth_error <= self.depth)
    }

    /// The smallest field around the ship that shows every mine, at its distance below the ship.
    fn drawing(&self) -> String {
        let offsets = || self.mines.iter().map(|(at, _)| (at.x - self.ship.x, at.y - self.ship.y));
        let half_width = offsets().map(|(dx, _)| dx.abs()).max().unwrap_or(0);
        let half_height = offsets().map(|(_, dy)| dy.abs()).max().unwrap_or(0);
        let mut rows = vec![vec![b'.'; 2 * half_width as usize + 1]; 2 * half_height as usize + 1];
        for ((dx, dy), (_, depth)) in offsets().zip(&self.mines) {
            rows[(half_height + dy) as usize][(half_width + dx) as usize] =
                mine_symbol(depth - self.depth);
        }
        grid_text(&rows)
    }

    fn step(&mut self, step: Step) {
        match step {
            Step::Drop => {}
            Step::Fire(volley) => self.fire(volley),
            Step::Move(heading) => self.fly(heading),
            Step::FireThenMove(volley, heading) | Step::MoveThenFire(heading, volley) => {
                let as_written = matches!(step, Step::FireThenMove(..));
                if self.behaviour.always_fires_first.unwrap_or(as_written) {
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
            Heading::North | Heading::South => self.behaviour.is_north_swapped,
            Heading::East | Heading::West => self.behaviour.is_east_swapped,
        };
        self.ship = self.ship.ahead(heading, if is_swapped { -1 } else { 1 });
        if self.behaviour.stays_inside {
            self.ship = Point::new(
                self.ship.x.clamp(0, self.last_square.x),
                self.ship.y.clamp(0, self.last_square.y),
            );
        }
        self.moves += 1;
    }

    fn fire(&mut self, volley: Volley) {
        let patterns = self.behaviour.patterns;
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
                (_, offset) => self.behaviour.rules.hits(volley, offset),
            };
            destroyed += i64::from(is_hit);
            !is_hit
        });
        self.volleys += match self.behaviour.charged {
            Some(Charged::EachMine) => destroyed,
            Some(Charged::HitsOnly) => destroyed.min(1),
            _ => 1,
        };
    }

    fn score(&self, mines: i64) -> i64 {
        let Behaviour { rules, fixed_volley_cap, move_cap_in, .. } = self.behaviour;
        let volley_cap = fixed_volley_cap.unwrap_or(mines * rules.volley_cap);
        let (cap, price) = (mines * rules.move_cap, rules.move_price.max(1));
        let move_cap = match move_cap_in {
            Some(CapIn::Moves) => cap * price,
            Some(CapIn::MovesRoundedDown) => cap / price * price,
            Some(CapIn::MovesRoundedUp) => (cap + price - 1) / price * price,
            None => cap,
        };
        mines * rules.mine_points
            - (self.volleys * rules.volley_price).min(volley_cap)
            - (self.moves * rules.move_price).min(move_cap)
    }
}
