//! Starfleet's checks. Each leans on as few other rules as it can: it destroys mines on the ship's own
//! square, waits with volleys that miss, and moves only if it is about moves or about the field.

use clearway_core::base::grid::Heading::{self, East, North, South, West};
use clearway_core::exercises::starfleet::{Step, Volley};

use super::case::Case;
use super::rules::{Offset, Rules};
use super::sketch::{Aim, Sketch};
use crate::exam::recipe::Part::{Drawings, Figures, Outcome, Steps, Verdict};
use crate::exam::recipe::{Draw, Group, Part, check};

const SCORE: Part = Figures(&[0]);

#[rustfmt::skip]
pub(super) const CHECKS: &[Group<Case, Rules>] = &[
    Group { name: "volleys", checks: &[
        check("simplest cases", 1, Outcome, simplest),
        check("alpha", 3, Outcome, |draw| pattern(draw, Volley::Alpha)),
        check("beta", 3, Outcome, |draw| pattern(draw, Volley::Beta)),
        check("gamma", 3, Outcome, |draw| pattern(draw, Volley::Gamma)),
        check("delta", 3, Outcome, |draw| pattern(draw, Volley::Delta)),
        check("two squares away", 1, Outcome, out_of_reach),
    ]},
    Group { name: "moves", checks: &[
        check("east and west", 5, Outcome, |draw| moves(draw, East)),
        check("north and south", 5, Outcome, |draw| moves(draw, North)),
        check("volley, then move", 3, Outcome, volley_then_move),
        check("move, then volley", 3, Outcome, move_then_volley),
        check("outside the rectangle", 3, Outcome, outside),
    ]},
    Group { name: "the end of the run", checks: &[
        check("passing a mine", 3, Outcome, |draw| deadlines(draw, 1, 26)),
        check("deep mines", 3, Outcome, |draw| deadlines(draw, 27, 52)),
        check("one mine passed among others", 1, Outcome, one_passed),
        check("mines left", 3, Outcome, mines_left),
        check("lines left", 3, Verdict, lines_left),
        check("blank lines", 3, Outcome, blank_lines),
        check("blank lines at the end", 3, Verdict, blank_lines_at_the_end),
    ]},
    Group { name: "the field", checks: &[
        check("start in the middle", 1, Outcome, start),
        check("fields that are not square", 2, Outcome, not_square),
        check("even sides", 3, Outcome, even_sides),
        check("large fields", 1, Outcome, large),
    ]},
    Group { name: "the score", checks: &[
        check("volley price", 3, SCORE, volley_price),
        check("volley cap", 3, SCORE, volley_cap),
        check("move price", 3, SCORE, move_price),
        check("move cap", 3, SCORE, move_cap),
    ]},
    Group { name: "the transcript", checks: &[
        check("transcript of the steps", 7, Steps, drawn_steps),
        check("transcript of the field", 6, Drawings, drawn_field),
        check("transcript of moves", 6, Drawings, drawn_moves),
        check("transcript of a passed mine", 6, Drawings, drawn_passing),
    ]},
];

fn cases<const COUNT: usize>(sketches: [Sketch; COUNT]) -> Vec<Case> {
    sketches.into_iter().map(Sketch::case).collect()
}

/// Far enough that no volley reaches from the start, so the ship must really move.
fn far(draw: &mut Draw<Rules>) -> i64 {
    draw.rules.reach() + draw.between(1..=2)
}

fn simplest(draw: &mut Draw<Rules>) -> Vec<Case> {
    cases([draw.sketch().hit(), draw.sketch().mine().wait(1)])
}

/// A mine on each square that the volley hits: alone, and with one that it must miss.
fn pattern(draw: &mut Draw<Rules>, volley: Volley) -> Vec<Case> {
    let rules = draw.rules;
    let reach = rules.reach().max(1);
    let square = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y)));
    let mut missed: Vec<Offset> = square.filter(|&offset| !rules.hits(volley, offset)).collect();
    draw.random.shuffle(&mut missed);
    // The ship's own square is the one that programs hit most often by mistake.
    missed.sort_by_key(|&offset| offset != (0, 0));
    let extras = [None].into_iter().chain(missed.into_iter().take(2).map(Some));
    let case = |extra: Option<Offset>| {
        draw.sketch()
            .mines(rules.offsets(volley))
            .mines(extra.as_slice())
            .step(Step::Fire(volley))
            .case()
    };
    extras.map(case).collect()
}

/// A volley is no beam: it misses what lies beyond its squares.
fn out_of_reach(draw: &mut Draw<Rules>) -> Vec<Case> {
    let beyond = draw.rules.reach() + 1;
    let mut miss = |axis: Heading, side: Heading| {
        let side = draw.one_of(&[side, side.turned(2)]);
        let (dx, dy) = side.offset();
        draw.sketch().aiming_along(axis).mines(&[(dx * beyond, dy * beyond)]).hit()
    };
    cases([miss(East, North), miss(North, East), draw.sketch().hit()])
}

fn moves(draw: &mut Draw<Rules>, heading: Heading) -> Vec<Case> {
    let (back, squares) = (heading.turned(2), far(draw));
    cases([
        draw.sketch().aiming_along(heading).fly(heading, squares).hit(),
        draw.sketch().aiming_along(heading).mine().fly(back, squares).fire(),
        draw.sketch().aiming_along(heading).fly(back, far(draw)).hit(),
    ])
}

fn volley_then_move(draw: &mut Draw<Rules>) -> Vec<Case> {
    let squares = far(draw);
    let line = Step::FireThenMove(draw.sketch().aim.volley, East);
    let finish =
        |sketch: Sketch| sketch.fly(East, squares - 1).hit().fly(West, 2 * squares).hit().case();
    // If each word took a step, the ship would pass one of these mines.
    let twice = draw
        .sketch()
        .mine_ahead(East, 2)
        .at_depth(9)
        .mine_ahead(West, 2)
        .at_depth(9)
        .step(line)
        .step(line);
    vec![
        finish(draw.sketch().mine().step(line)),
        draw.sketch().mine().mine_ahead(North, 2 * squares).step(line).case(),
        finish(draw.sketch().mine().step(line).with_two_spaces()),
        twice.fire().fly(West, 4).fire().case(),
    ]
}

fn move_then_volley(draw: &mut Draw<Rules>) -> Vec<Case> {
    let squares = far(draw);
    let line = |heading| Step::MoveThenFire(heading, Aim::exact_along(East, draw.rules).volley);
    let (east, west) = (line(East), line(West));
    let there = draw.sketch().fly(East, squares - 1).step(east).mine();
    cases([
        there.fly(West, 2 * squares - 1).step(west).mine(),
        draw.sketch().mine().mine_ahead(North, 2 * squares).step(west),
    ])
}

/// The ship flies past the last column. One that is held there comes back to the wrong square.
fn outside(draw: &mut Draw<Rules>) -> Vec<Case> {
    let (squares, beyond) = (far(draw), far(draw));
    let back = draw.sketch().fly(East, squares + beyond).fly(West, beyond).hit();
    let away = draw.sketch().mine_ahead(East, squares).fly(East, squares + beyond).fire();
    [back.fly(West, 2 * squares).hit(), away]
        .map(|sketch| sketch.case_with_spare(0, 2 * squares))
        .into()
}

/// Mines that are hit too late, and mines that are hit in the last step that is in time.
fn deadlines(draw: &mut Draw<Rules>, shallowest: i64, deepest: i64) -> Vec<Case> {
    let any = shallowest + 1..=deepest - 1;
    let depths = [
        (draw.between(any.clone()), 0),
        (draw.between(any), 1),
        (shallowest, -draw.between(1..=3)),
        (deepest, 1),
    ];
    cases(
        depths
            .map(|(depth, early)| draw.sketch().mine().at_depth(depth).wait(depth - early).fire()),
    )
}

/// A volley, and some squares of it, that the aim's volley clears up after, should it miss them. So a
/// slip in one volley does not spoil a case that needs several mines.
fn cluster(rules: &Rules) -> (Volley, Vec<Offset>) {
    let aim = Aim::exact_along(East, rules);
    let shared = |volley: Volley| -> Vec<Offset> {
        rules
            .offsets(volley)
            .iter()
            .copied()
            .filter(|&offset| rules.hits(aim.volley, offset))
            .collect()
    };
    let others = Volley::ALL.into_iter().filter(|&volley| !rules.hits(volley, aim.target));
    let volley = others.max_by_key(|&volley| shared(volley).len()).unwrap_or(aim.idle);
    let offsets = Some(shared(volley)).filter(|offsets| !offsets.is_empty());
    (volley, offsets.unwrap_or_else(|| rules.offsets(volley).to_vec()))
}

/// Several mines, of which one volley leaves the target alone.
fn with_cluster<'a>(sketch: Sketch<'a>, rules: &Rules) -> Sketch<'a> {
    let (volley, offsets) = cluster(rules);
    sketch.mines(&offsets).step(Step::Fire(volley))
}

/// One shallow mine ends the run, unless it has been destroyed.
fn one_passed(draw: &mut Draw<Rules>) -> Vec<Case> {
    let (volley, offsets) = cluster(draw.rules);
    let depth = draw.between(2..=6);
    let late =
        draw.sketch().mine().at_depth(depth).mines(&offsets).repeat(Step::Fire(volley), depth);
    let early = draw.sketch().mines(&offsets).at_depth(depth).step(Step::Fire(volley));
    cases([late.fire(), early.wait(depth).hit()])
}

fn mines_left(draw: &mut Draw<Rules>) -> Vec<Case> {
    cases([
        draw.sketch().hit().mine_ahead(East, 2 * far(draw)),
        draw.sketch().wait(draw.between(1..=3)).hit(),
        draw.sketch().mine(),
    ])
}

fn lines_left(draw: &mut Draw<Rules>) -> Vec<Case> {
    cases([
        draw.sketch().hit().wait(1),
        draw.sketch().wait(draw.between(0..=3)).hit(),
        draw.sketch().wait(1).hit().wait(draw.between(2..=4)),
    ])
}

fn blank_lines(draw: &mut Draw<Rules>) -> Vec<Case> {
    let blanks = draw.between(1..=3);
    cases([
        draw.sketch().mine().at_depth(blanks + 1).wait(1).repeat(Step::Drop, blanks).fire(),
        draw.sketch().wait(1).repeat(Step::Drop, blanks).hit(),
        draw.sketch().mine().at_depth(blanks).repeat(Step::Drop, blanks).fire(),
    ])
}

fn blank_lines_at_the_end(draw: &mut Draw<Rules>) -> Vec<Case> {
    cases([draw.sketch().hit().repeat(Step::Drop, draw.between(1..=3)), draw.sketch().hit()])
}

/// The mines lie to one side, so their middle is not the field's.
fn start(draw: &mut Draw<Rules>) -> Vec<Case> {
    let idle = draw.sketch().aim.idle;
    let to_one_side = draw.one_of(draw.rules.offsets(idle));
    let side = draw.one_of(&Heading::ALL);
    cases([
        draw.sketch().mines(&[to_one_side]).wait(1),
        draw.sketch().mine_ahead(side, 2 * far(draw)).fire(),
    ])
}

fn not_square(draw: &mut Draw<Rules>) -> Vec<Case> {
    let (squares, spare) = (far(draw), 2 * draw.between(1..=3));
    vec![
        draw.sketch().hit_both_sides(squares).case_with_spare(spare, 2),
        draw.sketch().mine_ahead(East, 2 * squares).hit().case_with_spare(0, 2),
        draw.sketch().hit_both_sides(squares).case_with_spare(0, 2 * squares + spare),
    ]
}

fn even_sides(draw: &mut Draw<Rules>) -> Vec<Case> {
    let (squares, spare) = (far(draw), 2 * draw.between(0..=3) + 1);
    vec![
        draw.sketch().hit_both_sides(squares).case_with_spare(1, 2 * squares + 1),
        draw.sketch().mine_ahead(West, 1).fire().case_with_spare(spare, spare + 2),
        // Some programs round one axis up and the other down.
        draw.sketch().aiming_along(North).hit().case_with_spare(spare, spare),
        draw.sketch()
            .aiming_along(North)
            .mine_ahead(North, 1)
            .fire()
            .case_with_spare(spare + 2, spare),
    ]
}

fn large(draw: &mut Draw<Rules>) -> Vec<Case> {
    let squares = draw.between(5..=7);
    cases([
        draw.sketch().hit_both_sides(squares),
        draw.sketch().mine_ahead(North, draw.between(8..=12)).hit_both_sides(squares),
    ])
}

/// No moves, and too few volleys to reach the cap.
fn volley_price(draw: &mut Draw<Rules>) -> Vec<Case> {
    let rules = draw.rules;
    let (volley, _) = cluster(rules);
    let mut whole = |misses: i64| {
        draw.sketch().mines(rules.offsets(volley)).repeat(Step::Fire(volley), 1 + misses).hit()
    };
    let (sparing, wasteful) = (whole(0), whole(1));
    cases([with_cluster(draw.sketch(), rules).hit(), wasteful, sparing])
}

/// So many volleys or moves that the cap holds even for a program whose price is too low.
fn past_the_cap(draw: &mut Draw<Rules>, price: i64, cap: i64, mines: usize) -> i64 {
    (2 * cap * mines as i64 / price.max(1)).min(40) + draw.between(2..=4)
}

fn volley_cap(draw: &mut Draw<Rules>) -> Vec<Case> {
    let rules = draw.rules;
    let cluster_size = cluster(rules).1.len() + 1;
    let [few, many] = [1, cluster_size]
        .map(|mines| past_the_cap(draw, rules.volley_price, rules.volley_cap, mines));
    cases([draw.sketch().wait(few).hit(), with_cluster(draw.sketch(), rules).wait(many).hit()])
}

/// Flies out and back, so that a program pays the same wherever its moves take it.
fn to_and_fro(sketch: Sketch, heading: Heading, times: i64) -> Sketch {
    (0..times).fold(sketch, |sketch, _| sketch.fly(heading, 1).fly(heading.turned(2), 1))
}

/// Too few moves to reach the cap.
fn move_price(draw: &mut Draw<Rules>) -> Vec<Case> {
    let flights = [to_and_fro(draw.sketch(), North, 1), draw.sketch().fly(East, 1)];
    cases(flights.map(|flight| with_cluster(flight, draw.rules).hit()))
}

fn move_cap(draw: &mut Draw<Rules>) -> Vec<Case> {
    let rules = draw.rules;
    let cluster_size = cluster(rules).1.len() + 1;
    let [few, many] =
        [1, cluster_size].map(|mines| past_the_cap(draw, rules.move_price, rules.move_cap, mines));
    cases([
        with_cluster(to_and_fro(draw.sketch(), East, many / 2), rules).hit(),
        to_and_fro(draw.sketch(), North, few / 2).hit(),
    ])
}

fn drawn_steps(draw: &mut Draw<Rules>) -> Vec<Case> {
    cases([
        draw.sketch().wait(draw.between(1..=2)).hit(),
        draw.sketch().mine().wait(draw.between(2..=4)),
    ])
}

/// Mines to one side and out of reach, so that the drawing grows around the ship and then shrinks.
/// One is a capital, and one turns from a capital to a small letter.
fn drawn_field(draw: &mut Draw<Rules>) -> Vec<Case> {
    let (squares, aside) = (far(draw), draw.between(-2..=2));
    cases([
        draw.sketch().mines(&[(squares, aside)]).at_depth(draw.between(29..=52)).hit(),
        draw.sketch()
            .mines(&[(aside, -squares), (-squares, 1)])
            .at_depth(draw.between(27..=28))
            .mine()
            .wait(1)
            .fire(),
    ])
}

fn drawn_moves(draw: &mut Draw<Rules>) -> Vec<Case> {
    cases([(East, North), (West, South)].map(|(first, second)| {
        draw.sketch().fly(first, draw.between(1..=2)).fly(second, draw.between(1..=2)).hit()
    }))
}

fn drawn_passing(draw: &mut Draw<Rules>) -> Vec<Case> {
    let (depth, squares) = (draw.between(1..=3), far(draw));
    cases([
        draw.sketch().mines(&[(squares, 0)]).mine().at_depth(depth).wait(depth),
        draw.sketch().mines(&[(0, -squares)]).at_depth(depth + 1).mine().wait(depth + 1),
    ])
}
