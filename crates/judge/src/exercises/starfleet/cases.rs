//! The Starfleet cases. Most fields are square with odd sides, so that a program which is wrong on
//! other shapes can still be judged on the rest.

use clearway_core::base::grid::{Heading, Point};
use clearway_core::base::random::Random;
use clearway_core::exercises::starfleet::field::MAX_DEPTH;
use clearway_core::exercises::starfleet::{Step, Volley};

use super::case::{Case, Line};
use crate::examine::Check;

const DEPTHS: &[u8; MAX_DEPTH as usize] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const CENTRE: &str = ".../.z./...";
const CROSS: &str = ".z./z.z/.z.";

pub(super) fn aimed() -> Vec<Check<Case>> {
    let check = |name, cases: &[(&str, &str)]| Check {
        name,
        cases: cases.iter().map(|(field, script)| Case::new(field, script)).collect(),
    };
    // The mine in the middle is hit in this step, after a flight to and fro.
    let hit_in = |step: usize| {
        ["east,", "west,"].iter().cycle().take(step - 1).copied().collect::<String>() + "gamma,"
    };
    let at_depth = |depth: usize| format!(".../.{}./...", char::from(DEPTHS[depth - 1]));
    let deadline = |name, depths: &[usize]| {
        let cases = depths.iter().flat_map(|&depth| {
            [depth, depth + 1].map(|step| Case::new(&at_depth(depth), &hit_in(step)))
        });
        Check { name, cases: cases.collect() }
    };
    let sweep = ["west,north,", "east,east,", "south,south,", "west,west,"]
        .map(|flight| format!("{flight}alpha,beta,gamma,"))
        .concat();
    let far_corners = format!("Z{0}/{1}{0}Z", ".".repeat(10), ".........../".repeat(9));
    let round_trip = "west,north,".repeat(4) + "alpha," + &"east,south,".repeat(8) + "alpha,";
    vec![
        check("simplest cases", &[("z", "gamma,"), (CROSS, "beta,"), (CROSS, "gamma,")]),
        volley("alpha", Volley::Alpha),
        volley("beta", Volley::Beta),
        volley("gamma", Volley::Gamma),
        volley("delta", Volley::Delta),
        check(
            "two squares away",
            &[
                ("...../...../z...z/...../.....", "gamma,"),
                ("..z../...../...../...../..z..", "delta,"),
            ],
        ),
        check(
            "east and west",
            &[
                ("..z/.../..z", "east,delta,"),
                ("z../.../z..", "west,delta,"),
                ("z../.../..z", "west,delta,east,east,delta,"),
            ],
        ),
        check(
            "north and south",
            &[
                ("z.z/.../...", "north,gamma,"),
                (".../.../z.z", "south,gamma,"),
                ("z../.../..z", "north,gamma,south,south,gamma,"),
            ],
        ),
        check(
            "start in the middle",
            &[
                (".../..z/...", "beta,"),
                ("z../.../...", "alpha,"),
                ("z.z/.../z..", "alpha,"),
                ("zz./z../...", "alpha,beta,"),
            ],
        ),
        check(
            "volley, then move",
            &[
                (".z./..z/.z.", "delta east,delta,"),
                (".z./.../.z.", "delta east,"),
                (".z./..z/.z.", "delta  east,delta,"),
            ],
        ),
        check(
            "move, then volley",
            &[("..z/.../..z", "east delta,"), (".z./.../.z.", "east delta,")],
        ),
        check(
            "volley price",
            &[(CROSS, "gamma,delta,"), (CROSS, "alpha,beta,"), (".../zz./...", "gamma,")],
        ),
        check(
            "volley cap",
            &[
                (CENTRE, "alpha,gamma,"),
                (CROSS, &("alpha,".repeat(5) + "beta,")),
                ("zzz/zzz/zzz", &("gamma,".repeat(5) + "delta,alpha,")),
                ("zzz/zzz/zzz", &("gamma,".repeat(9) + "delta,alpha,")),
            ],
        ),
        check("move price", &[(CROSS, "east,west,beta,"), (CENTRE, "east,gamma,")]),
        check(
            "move cap",
            &[
                (CENTRE, &hit_in(3)),
                (".../zzz/...", &hit_in(5)),
                (".../zzz/...", &hit_in(7)),
                (CROSS, &("east,west,".repeat(4) + "beta,")),
                ("zzz/zzz/zzz", &("east,west,".repeat(8) + "gamma,delta,alpha,")),
            ],
        ),
        deadline("passing a mine", &[1, 2, 3, 26]),
        deadline("deep mines", &[27, 28, 52]),
        check(
            "one mine passed among others",
            &[
                (".a./z.z/...", "gamma,delta,"),
                (".b./z.z/...", "gamma,delta,"),
                (".z./a.z/...", "gamma,delta,"),
                ("...../...../z...b/...../.....", "west,gamma,east,east,gamma,"),
            ],
        ),
        check("mines left", &[(CENTRE, "alpha,"), (CENTRE, "east,"), ("z", ""), (CROSS, "")]),
        check(
            "lines left",
            &[("z", "gamma,gamma,"), (CROSS, "beta,east,"), (CROSS, "beta,east,west,alpha,")],
        ),
        check(
            "blank lines",
            &[
                ("a", ",gamma,"),
                ("z", ",gamma,"),
                (CROSS, "gamma,,delta,"),
                (".b./z.z/...", "gamma,,delta,"),
                (".c./z.z/...", "gamma,,delta,"),
            ],
        ),
        check(
            "fields that are not square",
            &[
                ("z.z", "gamma,"),
                ("z/./z", "delta,"),
                ("..z", "beta,"),
                ("z..../...../....z", "west,alpha,east,east,alpha,"),
                ("z../.../.../.../..z", "north,alpha,south,south,alpha,"),
            ],
        ),
        check(
            "even sides",
            &[
                ("../.z", "gamma,"),
                ("z./..", "alpha,"),
                ("z./..", "gamma,"),
                ("..../.z../..../...z", "alpha,"),
                // Some programs round one axis up and the other down.
                ("../z.", "delta,"),
                (".z/..", "delta,"),
                ("../z.", "gamma,"),
                (".z/..", "gamma,"),
            ],
        ),
        check(
            "outside the rectangle",
            &[
                ("z", "east,beta,"),
                (CROSS, "west,west,east,east,beta,"),
                (CROSS, &("west,north,".repeat(4) + &"east,south,".repeat(4) + "beta,")),
                (CROSS, &("east,south,".repeat(4) + &"west,north,".repeat(4) + "beta,")),
            ],
        ),
        check("large fields", &[(&["zzzzz"; 5].join("/"), &sweep), (&far_corners, &round_trip)]),
        check("blank lines at the end", &[(CROSS, "beta,,"), ("z", "gamma,,,")]),
    ]
}

/// A mine on each square that `volley` hits: alone, and then with each one that it must miss.
fn volley(name: &'static str, volley: Volley) -> Check<Case> {
    let is_hit = |square: &i64| volley.offsets().contains(&(square % 3 - 1, square / 3 - 1));
    let case = |missed: Option<i64>| {
        let symbol = |square| if is_hit(&square) || Some(square) == missed { b'z' } else { b'.' };
        let rows = [0, 3, 6].map(|first| (first..first + 3).map(symbol).collect());
        Case { rows: rows.into(), lines: vec![Step::Fire(volley).into()] }
    };
    let missed = (0..9).filter(|square| !is_hit(square)).map(Some);
    Check { name, cases: [None].into_iter().chain(missed).map(case).collect() }
}

/// Lays mines where a random flight's volleys land, and then may spoil the script a little.
pub(super) fn random(random: &mut Random) -> Case {
    let width = 3 + 2 * random.below(3);
    let height = if random.below(6) == 0 { 1 + 2 * random.below(4) } else { width };
    let mut rows = vec![vec![b'.'; width]; height];
    let square = |at: Point| {
        ((0..width as i64).contains(&at.x) && (0..height as i64).contains(&at.y))
            .then_some((at.x as usize, at.y as usize))
    };
    let is_tight = random.below(3) == 0;
    let mut ship = Point::new(width as i64 / 2, height as i64 / 2);
    let mut steps = Vec::new();
    let length = if random.below(8) == 0 { 12 + random.below(20) } else { 1 + random.below(8) };
    let mut lines_needed = 0;
    while steps.len() < length || lines_needed == 0 {
        let (heading, volley) = (Heading::ALL[random.below(4)], Volley::ALL[random.below(4)]);
        let next = ship.ahead(heading, 1);
        let (step, from) = match random.below(20) {
            0 => (Step::Drop, None),
            _ if square(next).is_none() => (Step::Fire(volley), Some(ship)),
            1..=6 => (Step::Fire(volley), Some(ship)),
            7..=15 => (Step::Move(heading), None),
            16..=18 => (Step::FireThenMove(volley, heading), Some(ship)),
            _ => (Step::MoveThenFire(heading, volley), Some(next)),
        };
        if !matches!(step, Step::Drop | Step::Fire(_)) {
            ship = next;
        }
        steps.push(step);
        for (x, y) in from.iter().flat_map(|from| {
            volley.offsets().iter().filter_map(|&offset| square(from.offset(offset)))
        }) {
            if rows[y][x] == b'.' && random.below(2) == 0 {
                let slack = if is_tight { random.below(3) } else { 2 + random.below(45) };
                rows[y][x] = DEPTHS[(steps.len() - 1 + slack).min(DEPTHS.len() - 1)];
                lines_needed = steps.len();
            }
        }
    }
    steps.truncate(lines_needed);
    match random.below(10) {
        0 => steps.push(Step::Fire(Volley::Alpha)),
        1 => steps.insert(0, Step::Fire(Volley::ALL[random.below(4)])),
        2 if steps.len() > 1 => _ = steps.remove(random.below(steps.len() - 1)),
        // A program for which north raises y clears this one.
        3 | 4 => rows.reverse(),
        _ => {}
    }
    Case { rows, lines: steps.into_iter().map(Line::from).collect() }
}
