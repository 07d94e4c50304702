//! The site as the search sees it, and what each route costs on each square.

use super::route::{CODES, ROUTES, Route, RouteId, Side, UNUSED, code, is_straight, opposite};
use crate::base::grid::{Heading, Point};
use crate::engine::exercise::Run;
use crate::engine::search::{Budget, Stop};
use crate::exercises::bulldozer::rules::GATE;
use crate::exercises::bulldozer::{Bulldozer, Command, Item, Terrain};

const COMMAND: i32 = Item::Communication.price() as i32;
const FUEL: i32 = Item::Fuel.price() as i32;
const LEFT_UNCLEARED: i32 = Item::Uncleared.price() as i32;

/// What a square is to the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Outside, protected or walled in.
    Blocked,
    Cleared,
    Plain,
    /// Rock burns one more fuel the first time.
    Rock,
    /// So does a tree, and the advance must stop on it, which is cheaper than the paint.
    Tree,
    /// The bulldozer's square, or the top-left one before it has entered the site.
    Start,
}

impl Kind {
    pub(super) const ALL: [Self; 6] =
        [Self::Blocked, Self::Cleared, Self::Plain, Self::Rock, Self::Tree, Self::Start];

    fn of(terrain: Option<Terrain>) -> Self {
        match terrain {
            None | Some(Terrain::ProtectedTree) => Self::Blocked,
            Some(Terrain::Cleared) => Self::Cleared,
            Some(Terrain::Plain) => Self::Plain,
            Some(Terrain::Rock) => Self::Rock,
            Some(Terrain::Tree) => Self::Tree,
        }
    }

    pub(super) fn needs_clearing(self) -> bool {
        matches!(self, Self::Plain | Self::Rock | Self::Tree)
    }
}

/// The routes that one kind of square allows.
pub(super) struct RouteCosts {
    /// By route.
    pub(super) costs: Vec<Option<i32>>,
    /// By the code of their crossings, the cheapest first.
    pub(super) by_code: [Vec<(i32, RouteId)>; CODES],
}

/// Squares are numbered row by row, within a border of blocked ones.
pub(super) struct Problem {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) kinds: Vec<Kind>,
    pub(super) start: usize,
    pub(super) heading: Heading,
    /// What is on the start, if the bulldozer has yet to enter it from the gate.
    pub(super) entry: Option<Kind>,
    pub(super) clear_all: bool,
    /// The part of the bill that no route changes.
    pub(super) fixed_cost: i64,
    route_costs: Vec<RouteCosts>,
}

impl Problem {
    pub(super) fn new(
        run: &Run<Bulldozer>,
        clear_all: bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (site, state, bill) = (run.field(), run.state(), run.verdict().bill);
        let (width, height) = (site.width() + 2, site.height() + 2);
        let square_at = |at: Point| (at.y as usize + 1) * width + at.x.max(0) as usize + 1;
        let start = square_at(state.at());
        let mut kinds = vec![Kind::Blocked; width * height];
        let mut reached = 0;
        site.survey(|at| {
            kinds[square_at(at)] = Kind::of(state.terrain(site, at));
            reached += 1;
            budget.tick(reached)
        })?;
        let entry = (state.at() == GATE).then_some(kinds[start]);
        if kinds[start] != Kind::Blocked {
            kinds[start] = Kind::Start;
        }
        let fixed_cost = (bill.total() - bill.cost(Item::Uncleared)
            + site.walled_in() * Item::Uncleared.price()) as i64;
        let mut problem = Self {
            width,
            height,
            kinds,
            start,
            heading: state.heading(),
            entry,
            clear_all,
            fixed_cost,
            route_costs: Vec::new(),
        };
        problem.route_costs =
            Kind::ALL.iter().map(|&kind| problem.make_route_costs(kind)).collect();
        Ok(problem)
    }

    #[inline]
    pub(super) fn beyond(&self, square: usize, side: Side) -> usize {
        square.wrapping_add([self.width.wrapping_neg(), 1, self.width, usize::MAX][side])
    }

    /// The number of the edge on one side of a square, below twice the number of squares.
    #[inline]
    pub(super) fn edge(&self, square: usize, side: Side) -> usize {
        2 * square.min(self.beyond(square, side)) + side % 2
    }

    pub(super) fn is_open(&self, square: usize) -> bool {
        self.kinds[square] != Kind::Blocked
    }

    pub(super) fn has_room_to_drive(&self) -> bool {
        (0..4).any(|side| self.is_open(self.beyond(self.start, side)))
    }

    /// Whether a drive can pass straight through the start along the bulldozer's first heading.
    pub(super) fn can_cross_start(&self) -> bool {
        let ahead = self.heading as usize;
        self.entry.is_none()
            && [ahead, opposite(ahead)]
                .iter()
                .all(|&side| self.is_open(self.beyond(self.start, side)))
    }

    pub(super) fn route_costs(&self, kind: Kind) -> &RouteCosts {
        &self.route_costs[kind as usize]
    }

    fn make_route_costs(&self, kind: Kind) -> RouteCosts {
        let costs: Vec<_> = ROUTES.iter().map(|route| self.cost(kind, route)).collect();
        let mut by_code: [Vec<_>; CODES] = std::array::from_fn(|_| Vec::new());
        for (id, (route, cost)) in (UNUSED..).zip(ROUTES.iter().zip(&costs)) {
            by_code[code(route.crossings)].extend(cost.map(|cost| (cost, id)));
        }
        for routes in by_code.iter_mut() {
            routes.sort_unstable();
        }
        RouteCosts { costs, by_code }
    }

    /// The credits for `route`, if the drive takes the cheapest of its passages first.
    pub(super) fn cost(&self, kind: Kind, route: &Route) -> Option<i32> {
        if route.first.is_some() != (kind == Kind::Start) {
            return None;
        }
        if route.crossings == [0; 4] {
            return if kind.needs_clearing() {
                (!self.clear_all).then_some(LEFT_UNCLEARED)
            } else {
                Some(0)
            };
        }
        let passages =
            route.passages.iter().map(|&[entered, left]| FUEL + steering(opposite(entered), left));
        let driving = passages.sum::<i32>() + route.last.map_or(0, |_| FUEL);
        let clearing = |kind, is_straight_through: bool| match kind {
            Kind::Rock => FUEL,
            Kind::Tree => FUEL + if is_straight_through { COMMAND } else { 0 },
            _ => 0,
        };
        let (heading, east) = (self.heading as usize, Heading::East as usize);
        let setting_out = |side| COMMAND + COMMAND * turns(heading, side).len() as i32;
        Some(match (route.first, self.entry) {
            _ if kind == Kind::Blocked => return None,
            (Some(side), Some(entry)) => {
                driving
                    + setting_out(east)
                    + FUEL
                    + clearing(entry, side == east)
                    + steering(east, side)
            }
            (Some(side), None) => driving + setting_out(side),
            (None, _) => {
                driving
                    + clearing(
                        kind,
                        !route.passages.is_empty()
                            && route.passages.iter().all(|&passage| is_straight(passage)),
                    )
            }
        })
    }
}

pub(super) fn turns(from: Side, to: Side) -> &'static [Command] {
    Command::turns(Heading::ALL[from], Heading::ALL[to])
}

/// The credits for a change of heading under way: the turns, and a new advance.
fn steering(from: Side, to: Side) -> i32 {
    if from == to { 0 } else { COMMAND + COMMAND * turns(from, to).len() as i32 }
}
