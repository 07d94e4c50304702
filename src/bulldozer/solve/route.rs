//! The ways in which a drive can use one square, crossing each of its sides at most twice.

use std::sync::LazyLock;

/// A side of a square, numbered like the heading that leaves by it.
pub(super) type Side = usize;

pub(super) fn opposite(side: Side) -> Side {
    (side + 2) % 4
}

/// How often each side is crossed.
pub(super) type Crossings = [u8; 4];

/// The number of different [`Crossings`].
pub(super) const CODES: usize = 81;

pub(super) fn code(crossings: Crossings) -> usize {
    crossings.iter().rev().fold(0, |code, &times| 3 * code + usize::from(times))
}

/// A place in [`ROUTES`].
pub(super) type RouteId = u16;

/// The route of a square that the drive leaves alone.
pub(super) const UNUSED: RouteId = 0;

/// All that a drive does on one square, in no order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Route {
    /// Each time through: the two sides used, the lower first. They are the same for a U-turn.
    pub(super) passages: Vec<[Side; 2]>,
    /// The side by which the drive leaves, if it begins here.
    pub(super) first: Option<Side>,
    /// The side by which the drive enters, if it ends here.
    pub(super) last: Option<Side>,
    pub(super) crossings: Crossings,
    /// For each side, the set of sides that passages link it to.
    pub(super) linked: [u8; 4],
}

pub(super) fn is_straight([one, other]: [Side; 2]) -> bool {
    one == opposite(other)
}

impl Route {
    /// Whether a tree here costs a command or not, by which passage comes first.
    pub(super) fn is_mixed(&self) -> bool {
        let straight = self.passages.iter().filter(|&&passage| is_straight(passage)).count();
        0 < straight && straight < self.passages.len()
    }

    /// This route with more crossings, unless a side would have too many.
    fn crossing(&self, sides: &[Side]) -> Option<Self> {
        let mut route = self.clone();
        let linked = sides.iter().fold(0, |linked, &side| linked | 1 << side | self.linked[side]);
        sides.iter().for_each(|&side| route.crossings[side] += 1);
        (0..4).filter(|side| linked >> side & 1 == 1).for_each(|side| route.linked[side] = linked);
        route.crossings.iter().all(|&times| times <= 2).then_some(route)
    }
}

pub(super) static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| {
    let mut routes = vec![Route::default()];
    for passage in (0..4).flat_map(|one| (one..4).map(move |other| [one, other])) {
        let mut index = 0;
        while let Some(route) = routes.get(index) {
            let passages = [&route.passages[..], &[passage]].concat();
            routes.extend(route.crossing(&passage).map(|route| Route { passages, ..route }));
            index += 1;
        }
    }
    let ends: [fn(Route, Side) -> Route; 2] = [
        |route, side| Route { last: Some(side), ..route },
        |route, side| Route { first: Some(side), ..route },
    ];
    for with_end in ends {
        let ended = routes.iter().flat_map(|route| {
            (0..4).filter_map(move |side| Some(with_end(route.crossing(&[side])?, side)))
        });
        routes.extend(ended.collect::<Vec<_>>());
    }
    routes
});

pub(super) fn route(id: RouteId) -> &'static Route {
    &ROUTES[usize::from(id)]
}
