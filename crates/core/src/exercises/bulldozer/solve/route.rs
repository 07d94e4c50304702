//! The ways in which a drive can use one square.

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
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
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
    pub(super) fn new(
        mut passages: Vec<[Side; 2]>,
        first: Option<Side>,
        last: Option<Side>,
    ) -> Self {
        for sides in passages.iter_mut() {
            sides.sort_unstable();
        }
        passages.sort_unstable();
        let (mut crossings, mut linked) = ([0; 4], [0; 4]);
        let groups = passages.iter().map(|sides| &sides[..]);
        for sides in groups.chain([first.as_slice(), last.as_slice()]) {
            let group = sides.iter().fold(0, |group, &side| group | 1 << side | linked[side]);
            for &side in sides.iter() {
                crossings[side] += 1;
            }
            for side in (0..4).filter(|side| group >> side & 1 == 1) {
                linked[side] = group;
            }
        }
        Self { passages, first, last, crossings, linked }
    }

    /// Whether a tree here costs a command or not, by which passage comes first.
    pub(super) fn is_mixed(&self) -> bool {
        let straight = self.passages.iter().filter(|&&passage| is_straight(passage)).count();
        0 < straight && straight < self.passages.len()
    }

    /// This route with one more passage.
    pub(super) fn passing(&self, passage: [Side; 2]) -> Self {
        Self::new([&self.passages[..], &[passage]].concat(), self.first, self.last)
    }

    /// Each way to break a passage, the start or the end in two, and lead both halves to `side`.
    pub(super) fn diverted(&self, side: Side) -> Vec<Self> {
        let Self { passages, first, last, .. } = self;
        let mut routes = Vec::new();
        for (number, &[one, other]) in passages.iter().enumerate() {
            let mut passages = passages.clone();
            passages.splice(number..=number, [[one, side], [other, side]]);
            routes.push(Self::new(passages, *first, *last));
        }
        let with = |old| [&passages[..], &[[old, side]]].concat();
        routes.extend(first.map(|old| Self::new(with(old), Some(side), *last)));
        routes.extend(last.map(|old| Self::new(with(old), *first, Some(side))));
        routes.dedup();
        routes
    }

    pub(super) fn fits_a_tour(&self) -> bool {
        self.crossings.iter().all(|&times| times <= 2)
    }
}

/// The routes that cross no side more than twice.
pub(super) static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| {
    let mut routes = vec![Route::default()];
    for passage in (0..4).flat_map(|one| (one..4).map(move |other| [one, other])) {
        let mut index = 0;
        while let Some(route) = routes.get(index) {
            routes.extend(Some(route.passing(passage)).filter(Route::fits_a_tour));
            index += 1;
        }
    }
    let ends: [fn(&Route, Side) -> Route; 2] = [
        |route, side| Route::new(route.passages.clone(), None, Some(side)),
        |route, side| Route::new(route.passages.clone(), Some(side), route.last),
    ];
    for with_end in ends {
        let ended = routes.iter().flat_map(|route| (0..4).map(move |side| with_end(route, side)));
        routes.extend(ended.filter(Route::fits_a_tour).collect::<Vec<_>>());
    }
    routes
});

pub(super) fn route(id: RouteId) -> &'static Route {
    &ROUTES[usize::from(id)]
}
