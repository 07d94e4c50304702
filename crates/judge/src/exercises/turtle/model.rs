//! The turtle under any rules, and as programs get them wrong.

use clearway_core::base::grid::{Heading, Point};
use clearway_core::exercises::turtle::Outcome;

use super::case::Case;
use super::rules::{Edge, North, Rules, Turn};
use crate::exam::examine::{RuleChange, Variant, Way, choice, fault};

/// Beside the rules, each is `None`, false or 0 where a program is right.
#[derive(Default, PartialEq)]
pub struct Behaviour {
    rules: Rules,
    /// It holds in place of the rules' edge.
    odd_edge: Option<OddEdge>,
    /// How many squares too far out each edge lies, in the order of `Heading`.
    edge_errors: [Option<i64>; 4],
    /// The same for the east and the south edge together, and for the other two.
    far_edges_error: i64,
    near_edges_error: i64,
    are_sides_swapped: bool,
    is_east_swapped: bool,
    are_axes_swapped: bool,
    first_heading: Option<Heading>,
    dropped: Option<Dropped>,
    mines: Option<Lookout>,
    exit: Option<Lookout>,
    meets_the_farther: bool,
}

impl From<Rules> for Behaviour {
    fn from(rules: Rules) -> Self {
        Self { rules, ..Self::default() }
    }
}

impl Behaviour {
    fn lookout_for(&self, obstacle: Outcome) -> Option<Lookout> {
        if obstacle == Outcome::Success { self.exit } else { self.mines }
    }

    fn edge_error(&self, edge: Heading) -> i64 {
        self.edge_errors[edge as usize].unwrap_or(match edge {
            Heading::East | Heading::South => self.far_edges_error,
            Heading::West | Heading::North => self.near_edges_error,
        })
    }

    fn set_edge(&mut self, edge: Edge) {
        (self.rules.edge, self.odd_edge) = (edge, None);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum OddEdge {
    EndsInDanger,
    EndsAsAMine,
    IsNotThere,
    CountsAtTheEnd,
}

#[derive(Clone, Copy, PartialEq)]
enum Dropped {
    FirstAction,
    LastAction,
}

/// How a program looks for the mines, or for the exit.
#[derive(Clone, Copy, PartialEq)]
enum Lookout {
    OnlyAtTheEnd,
    OnlyTheFirst,
    NotTheLast,
    DoesNotStop,
}

#[rustfmt::skip]
pub(super) const VARIANTS: &[(Variant, RuleChange<Behaviour>)] = &[
    choice("edge-blocks", |it| it.set_edge(Edge::Blocks), "at the edge the turtle stays, and the run goes on"),
    choice("edge-wraps", |it| it.set_edge(Edge::Wraps), "the turtle leaves one edge and comes in at the other"),
    choice("edge-is-danger", |it| it.odd_edge = Some(OddEdge::EndsInDanger), "a move off the edge ends the run still in danger"),
    choice("edge-is-a-mine", |it| it.odd_edge = Some(OddEdge::EndsAsAMine), "a move off the edge counts as a mine"),
    choice("no-edge", |it| it.odd_edge = Some(OddEdge::IsNotThere), "the turtle may walk outside the field"),
    choice("edge-checked-at-the-end", |it| it.odd_edge = Some(OddEdge::CountsAtTheEnd), "the turtle may walk outside the field, if it comes back"),
    fault("field-too-large", |it| it.far_edges_error = 1, "the field has one column and one row too many"),
    fault("field-too-small", |it| it.far_edges_error = -1, "the last column and the last row count as outside"),
    fault("zero-is-outside", |it| it.near_edges_error = -1, "column 0 and row 0 count as outside"),
    fault("minus-one-is-inside", |it| it.near_edges_error = 1, "column -1 and row -1 count as inside"),
    fault("north-edge-too-far", |it| it.edge_errors[Heading::North as usize] = Some(1), "row -1 counts as inside"),
    fault("east-edge-too-far", |it| it.edge_errors[Heading::East as usize] = Some(1), "the field has one column too many"),
    fault("south-edge-too-far", |it| it.edge_errors[Heading::South as usize] = Some(1), "the field has one row too many"),
    fault("west-edge-too-far", |it| it.edge_errors[Heading::West as usize] = Some(1), "column -1 counts as inside"),
    fault("north-edge-too-near", |it| it.edge_errors[Heading::North as usize] = Some(-1), "row 0 counts as outside"),
    fault("east-edge-too-near", |it| it.edge_errors[Heading::East as usize] = Some(-1), "the last column counts as outside"),
    fault("south-edge-too-near", |it| it.edge_errors[Heading::South as usize] = Some(-1), "the last row counts as outside"),
    fault("west-edge-too-near", |it| it.edge_errors[Heading::West as usize] = Some(-1), "column 0 counts as outside"),
    fault("width-height-swapped", |it| it.are_sides_swapped = true, "the width and the height are swapped"),
    fault("turns-left", |it| it.rules.turn = Turn::Left, "`r` turns left"),
    fault("north-raises-y", |it| it.rules.north = North::Down, "north raises y, and south lowers it"),
    fault("turns-right", |it| it.rules.turn = Turn::Right, "`r` turns right"),
    fault("north-lowers-y", |it| it.rules.north = North::Up, "north lowers y, and south raises it"),
    fault("edge-ends-the-run", |it| it.set_edge(Edge::Ends), "a move off the edge ends the run"),
    fault("east-west-swapped", |it| it.is_east_swapped = true, "east lowers x, and west raises it"),
    fault("axes-swapped", |it| it.are_axes_swapped = true, "x is taken for the row, and y for the column"),
    fault("starts-facing-north", |it| it.first_heading = Some(Heading::North), "the turtle always starts facing north"),
    fault("starts-facing-east", |it| it.first_heading = Some(Heading::East), "the turtle always starts facing east"),
    fault("first-action-dropped", |it| it.dropped = Some(Dropped::FirstAction), "the first action is not done"),
    fault("last-action-dropped", |it| it.dropped = Some(Dropped::LastAction), "the last action is not done"),
    fault("mines-checked-at-the-end", |it| it.mines = Some(Lookout::OnlyAtTheEnd), "a mine counts only if the turtle ends on it"),
    fault("only-the-first-mine", |it| it.mines = Some(Lookout::OnlyTheFirst), "only the first mine of the list counts"),
    fault("last-mine-dropped", |it| it.mines = Some(Lookout::NotTheLast), "the last mine of the list does not count"),
    fault("walks-on-after-a-mine", |it| it.mines = Some(Lookout::DoesNotStop), "the run goes on after a mine, and what happens later counts"),
    fault("exit-checked-at-the-end", |it| it.exit = Some(Lookout::OnlyAtTheEnd), "the exit counts only if the turtle ends on it"),
    fault("walks-on-after-the-exit", |it| it.exit = Some(Lookout::DoesNotStop), "the run goes on after the exit, and what happens later counts"),
    fault("farther-first", |it| it.meets_the_farther = true, "a run of moves to the west or the north meets the farther of two obstacles that it passes"),
];

/// The outcome of one sequence of actions.
pub(super) fn predict(case: &Case, sequence: &str, behaviour: &Behaviour) -> Outcome {
    let mut actions = sequence.as_bytes();
    match behaviour.dropped {
        Some(Dropped::FirstAction) => actions = &actions[1..],
        Some(Dropped::LastAction) => actions = &actions[..actions.len() - 1],
        None => {}
    }
    let heading = behaviour.first_heading.unwrap_or(case.heading);
    let mut walk =
        Walk { case, behaviour, at: case.start, heading, so_far: Outcome::StillInDanger };
    for same in actions.chunk_by(PartialEq::eq) {
        if same[0] == b'r' {
            walk.turn(same.len());
        } else if let Some(outcome) = walk.go(same.len()) {
            return outcome;
        }
    }
    match walk.obstacle(walk.at) {
        _ if behaviour.odd_edge == Some(OddEdge::CountsAtTheEnd) && !walk.is_inside(walk.at) => {
            Outcome::OutOfBounds
        }
        Some(met) if behaviour.lookout_for(met) == Some(Lookout::OnlyAtTheEnd) => met,
        _ => walk.so_far,
    }
}

/// Where the turtle is after each action of a sequence, up to the one that ends the run.
pub(super) fn way(case: &Case, sequence: &str, rules: Rules) -> Vec<Point> {
    let behaviour = &Behaviour::from(rules);
    let mut walk = Walk {
        case,
        behaviour,
        at: case.start,
        heading: case.heading,
        so_far: Outcome::StillInDanger,
    };
    let mut way = Vec::new();
    for action in sequence.chars() {
        let mut has_ended = false;
        match action {
            'r' => walk.turn(1),
            _ => has_ended = walk.go(1).is_some(),
        }
        way.push(walk.at);
        if has_ended {
            break;
        }
    }
    way
}

/// The way of the first sequence. One that ends at the edge is drawn one square beyond it.
pub(super) fn picture(case: &Case, &rules: &Rules) -> Way {
    let sequence = case.first_sequence();
    let mut squares = [vec![case.start], way(case, sequence, rules)].concat();
    let on_the_page = |heading: Heading| {
        let is_upside_down = rules.north == North::Down && heading.offset().0 == 0;
        if is_upside_down { heading.turned(2) } else { heading }
    };
    if predict(case, sequence, &rules.into()) == Outcome::OutOfBounds {
        let turns = sequence[..squares.len() - 1].matches('r').count();
        let heading = on_the_page(case.heading.turned(turns * rules.turn.quarters()));
        squares.extend(squares.last().map(|last| last.ahead(heading, 1)));
    }
    Way { squares, facing: Some(on_the_page(case.heading)) }
}

struct Walk<'a> {
    case: &'a Case,
    behaviour: &'a Behaviour,
    at: Point,
    heading: Heading,
    /// What it has met and walked on from.
    so_far: Outcome,
}

impl Walk<'_> {
    fn turn(&mut self, times: usize) {
        self.heading = self.heading.turned(times * self.behaviour.rules.turn.quarters());
    }

    /// Makes some moves in a row. Gives the outcome if they end the run.
    fn go(&mut self, moves: usize) -> Option<Outcome> {
        let behaviour = self.behaviour;
        // So does a program that looks along the run in the order of x and y.
        let takes_the_farthest =
            behaviour.meets_the_farther && matches!(self.heading, Heading::West | Heading::North);
        let mut farthest = None;
        for moves_left in (0..moves).rev() {
            let next = self.at.offset(self.stride());
            self.at = match (behaviour.odd_edge, behaviour.rules.edge) {
                _ if self.is_inside(next) => next,
                (None, Edge::Ends) => return farthest.or(Some(Outcome::OutOfBounds)),
                (None, Edge::Blocks) => continue,
                (None, Edge::Wraps) => {
                    let (width, height) = self.size();
                    Point::new(next.x.rem_euclid(width.max(1)), next.y.rem_euclid(height.max(1)))
                }
                (Some(OddEdge::EndsInDanger), _) => return Some(Outcome::StillInDanger),
                (Some(OddEdge::EndsAsAMine), _) => return Some(Outcome::MineHit),
                (Some(OddEdge::IsNotThere | OddEdge::CountsAtTheEnd), _) => next,
            };
            let Some(met) = self.obstacle(self.at) else { continue };
            match behaviour.lookout_for(met) {
                Some(Lookout::OnlyAtTheEnd) => {}
                Some(Lookout::DoesNotStop) => self.so_far = met,
                _ if takes_the_farthest && moves_left > 0 => farthest = Some(met),
                _ => return farthest.or(Some(met)),
            }
        }
        farthest
    }

    fn stride(&self) -> (i64, i64) {
        let sign = |is_swapped| if is_swapped { -1 } else { 1 };
        let (dx, dy) = self.heading.offset();
        let dx = dx * sign(self.behaviour.is_east_swapped);
        let dy = dy * sign(self.behaviour.rules.north == North::Down);
        if self.behaviour.are_axes_swapped { (dy, dx) } else { (dx, dy) }
    }

    /// The width and the height, as the program takes them to be.
    fn size(&self) -> (i64, i64) {
        let Case { width, height, .. } = *self.case;
        let (width, height) =
            if self.behaviour.are_sides_swapped { (height, width) } else { (width, height) };
        let error = |edge| self.behaviour.edge_error(edge);
        (width + error(Heading::East), height + error(Heading::South))
    }

    fn is_inside(&self, at: Point) -> bool {
        let (width, height) = self.size();
        let error = |edge| self.behaviour.edge_error(edge);
        (-error(Heading::West)..width).contains(&at.x)
            && (-error(Heading::North)..height).contains(&at.y)
    }

    fn obstacle(&self, at: Point) -> Option<Outcome> {
        let all = &self.case.mines[..];
        let mines = match self.behaviour.mines {
            Some(Lookout::OnlyTheFirst) => &all[..all.len().min(1)],
            Some(Lookout::NotTheLast) => &all[..all.len().saturating_sub(1)],
            _ => all,
        };
        if at == self.case.exit {
            Some(Outcome::Success)
        } else {
            mines.contains(&at).then_some(Outcome::MineHit)
        }
    }
}
