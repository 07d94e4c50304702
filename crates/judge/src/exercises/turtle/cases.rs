//! The turtle's cases. Most fields are square, so that a program which is wrong on other shapes can
//! still be judged on the rest.

use clearway_core::base::grid::{Heading, Point};
use clearway_core::base::random::Random;

use super::case::Case;
use crate::examine::Check;

pub(super) fn aimed() -> Vec<Check<Case>> {
    let check = |name, cases: &[(&str, &str)]| Check {
        name,
        cases: cases.iter().map(|(field, actions)| Case::new(field, actions)).collect(),
    };
    let long_field =
        format!("#{0}/>{1}O{2}", ".".repeat(11), ".".repeat(10), "/............".repeat(10));
    // Mines at (11, 0), (1, 10) and (1, 11), which look like squares of the way if digits are lost
    // or run together.
    let two_digits = format!(">..........#/{}.#........../.#.........O", "............/".repeat(9));
    vec![
        check(
            "simplest cases",
            &[
                ("..#./>.O./..../....", "mm"),
                ("..O./>.#./..../....", "mm"),
                ("..#./>..O/..../....", "mm"),
            ],
        ),
        check(
            "each heading",
            &[
                (".O./.^./#..", "m"),
                ("..#/.>O/...", "m"),
                ("#../.v./.O.", "m"),
                (".../O<./..#", "m"),
            ],
        ),
        check(
            "turning right",
            &[
                ("#../.^O/...", "rm"),
                ("#../.>./.O.", "rm"),
                ("#../Ov./...", "rm"),
                ("#O./.<./...", "rm"),
                ("#../.^./.O.", "rrm"),
                ("#../O^./...", "rrrm"),
                ("#O./.^./...", "rrrrm"),
                ("#O./.^./...", "r"),
            ],
        ),
        check(
            "x is the column",
            &[
                (">.O/.../#..", "mm"),
                ("v.#/.../O..", "mm"),
                (">#./.../..O", "m"),
                ("v#./.../..O", "m"),
            ],
        ),
        check(
            "every mine",
            &[
                ("#.#/.^./#.O", "mrm"),
                ("#.#/.v./#.O", "mrm"),
                ("#.#/.<./#.O", "mrm"),
                (">.O/.../...", "mm"),
            ],
        ),
        check(
            "a mine ends the run",
            &[
                (">#O/.../...", "mm"),
                (">#./.../..O", "mm"),
                (">#./.../..O", "mr"),
                (">#./.../..O", "mmm"),
                ("O#</.../...", "mm"),
                ("v../#../O..", "mm"),
                ("O../#../^..", "mm"),
            ],
        ),
        check(
            "the exit ends the run",
            &[
                (">O#/.../...", "mm"),
                (">O./.../..#", "mm"),
                (">O./.../..#", "mr"),
                (">O./.../..#", "mmm"),
                ("#O</.../...", "mm"),
                ("v../O../#..", "mm"),
                ("#../O../^..", "mm"),
            ],
        ),
        check(
            "a run past a mine and the exit",
            &[
                (">#O./..../..../....", "mmm"),
                (">O#./..../..../....", "mmm"),
                (".O#</..../..../....", "mmm"),
                (".#O</..../..../....", "mmm"),
                ("v.../#.../O.../....", "mmm"),
                ("v.../O.../#.../....", "mmm"),
                ("..../O.../#.../^...", "mmm"),
                ("..../#.../O.../^...", "mmm"),
            ],
        ),
        check(
            "along the edges",
            &[(">../.#./O..", "mmrmmrmm"), ("O../.#./..<", "mmrmm"), ("^../.#./..O", "rmmrmm")],
        ),
        check(
            "off each edge",
            &[
                ("O^./.#./...", "m"),
                ("O../.#>/...", "m"),
                ("O../.#./.v.", "m"),
                ("O../<#./...", "m"),
            ],
        ),
        check(
            "off an edge and back",
            &[
                ("O^./.#./...", "mrrmrm"),
                ("..O/.#>/...", "mrrmrm"),
                (".../.#./Ov.", "mrrmrrrm"),
                ("O../<#./...", "mrrmrrrm"),
                (".../O#>/...", "mm"),
                ("O../.#>/...", "mrrrmrrrmm"),
            ],
        ),
        check(
            "fields that are not square",
            &[
                (">...O/#....", "mmmm"),
                ("v#/../../../O.", "mmmm"),
                (">#O", "m"),
                ("O/./^", "mm"),
                ("v...O/#....", "rrrmrmm"),
                (">#/../../../O.", "rmrrrmm"),
            ],
        ),
        check(
            "coordinates above 9",
            &[
                (&two_digits, &"m".repeat(11)),
                (&two_digits, &format!("{}rmrrrmr{}", "m".repeat(10), "m".repeat(10))),
            ],
        ),
        check(
            "long runs",
            &[
                (&long_field, &"m".repeat(11)),
                (&long_field, &"m".repeat(10)),
                (".O./.^./#..", &("r".repeat(100) + "m")),
            ],
        ),
    ]
}

/// Walks at random, and puts the exit and the mines on the walk or off it.
pub(super) fn random(random: &mut Random) -> Case {
    let width = 3 + random.below(5) as i64;
    let height = if random.below(4) == 0 { 2 + random.below(6) as i64 } else { width };
    let mut squares: Vec<Point> =
        (0..width * height).map(|it| Point::new(it % width, it / width)).collect();
    random.shuffle(&mut squares);
    let heading = Heading::ALL[random.below(4)];
    let mut case = Case {
        width,
        height,
        start: squares[0],
        heading,
        exit: squares[1],
        mines: Vec::new(),
        actions: String::new(),
    };
    let may_leave = random.below(5) == 0;
    let mut at = case.start;
    let mut facing = heading;
    let mut walked = Vec::new();
    for _ in 0..3 + random.below(20) {
        let next = at.ahead(facing, 1);
        if random.below(3) == 0 || !(may_leave || case.contains(next)) {
            case.actions.push('r');
            facing = facing.right();
        } else {
            case.actions.push('m');
            at = next;
            walked.push(at);
        }
    }
    walked.retain(|&at| case.contains(at) && at != case.start);
    // A late square, so that most of the walk counts.
    let late_square = |random: &mut Random| walked.iter().rev().nth(random.below(3)).copied();
    if random.below(2) == 0 {
        case.exit = late_square(random).unwrap_or(case.exit);
    }
    case.mines = squares[2..]
        .iter()
        .copied()
        .filter(|at| !walked.contains(at))
        .take(1 + random.below(5))
        .collect();
    if random.below(3) == 0 {
        case.mines.extend(late_square(random));
    }
    case.mines.retain(|&mine| mine != case.exit);
    random.shuffle(&mut case.mines);
    case
}
