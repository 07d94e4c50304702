//! Random turtle cases.

use clearway_core::base::grid::Heading;

use super::case::Case;
use super::model::way;
use super::rules::{Edge, Rules};
use crate::exam::recipe::Draw;

/// Walks at random, and puts the exit and the mines on the walk or off it.
pub(super) fn case(draw: &mut Draw<Rules>) -> Case {
    // Most fields are square, so that a program which is wrong on other shapes can be judged on the rest.
    let width = draw.between(3..=7);
    let height = if draw.random.below(4) == 0 { draw.between(2..=7) } else { width };
    let mut case = Case::blank(width, height, Default::default(), draw.one_of(&Heading::ALL));
    let mut squares = case.squares();
    draw.random.shuffle(&mut squares);
    case.start = squares[0];

    let may_leave = draw.random.below(5) == 0;
    let ends_at_the_edge = Rules { edge: Edge::Ends, ..*draw.rules };
    for _ in 0..draw.between(3..=22) {
        // The way stops short if the move is off the field.
        let tried = format!("{}mr", case.actions);
        let stays_inside = way(&case, &tried, ends_at_the_edge).len() == tried.len();
        let moves = draw.random.below(3) > 0 && (may_leave || stays_inside);
        case.actions.push(if moves { 'm' } else { 'r' });
    }
    let mut walked = way(&case, &case.actions, *draw.rules);
    walked.dedup();
    walked.retain(|&at| at != case.start);

    // A late square, so that most of the walk counts.
    let mut late_square = |one_in: usize| {
        let square = walked.iter().rev().nth(draw.random.below(3)).copied();
        square.filter(|_| draw.random.below(one_in) == 0)
    };
    let (exit, mine) = (late_square(2), late_square(3));
    case.exit = exit.unwrap_or(squares[1]);
    let off_the_way = squares[2..].iter().copied().filter(|at| !walked.contains(at));
    case.mines = off_the_way.take(draw.between(1..=5) as usize).chain(mine).collect();
    case.mines.retain(|&mine| mine != case.exit);
    draw.random.shuffle(&mut case.mines);
    case
}
