//! Makes a tour out of any guess at how often each edge is crossed.

use std::collections::VecDeque;

use super::problem::Problem;
use super::route::{CODES, ROUTES, Route, Side, UNUSED, code, opposite, route};
use super::tour::Tour;
use crate::engine::search::{Budget, Stop};

/// How often each edge is crossed: 0, 1 or 2, and 0 beside a blocked square.
pub(super) type Traffic = Vec<u8>;

/// A guess that costs no thought: every row, or every column of a tall site, from end to end.
pub(super) fn stripes(problem: &Problem) -> Traffic {
    let side = if problem.width >= problem.height { 1 } else { 2 };
    let mut traffic = vec![0; 2 * problem.kinds.len()];
    for square in (0..problem.kinds.len()).filter(|&square| problem.kinds[square].needs_clearing())
    {
        traffic[problem.edge(square, side)] =
            u8::from(problem.kinds[problem.beyond(square, side)].needs_clearing());
    }
    traffic
}

pub(super) fn tour(problem: &Problem, mut traffic: Traffic, budget: &Budget) -> Result<Tour, Stop> {
    pair_loose_ends(problem, &mut traffic, budget)?;
    join_pieces(problem, &mut traffic, budget)?;
    let drive = drive_over(problem, traffic, budget)?;
    routes_of(problem, &drive, budget)
}

fn degree(problem: &Problem, traffic: &Traffic, square: usize) -> u8 {
    (0..4).map(|side| traffic[problem.edge(square, side)]).sum()
}

/// Links each square that the drive could not leave to the nearest other such, until one is left.
fn pair_loose_ends(problem: &Problem, traffic: &mut Traffic, budget: &Budget) -> Result<(), Stop> {
    let is_loose = |traffic: &Traffic, square| {
        (degree(problem, traffic, square) % 2 == 1) != (square == problem.start)
    };
    let mut way_back: Vec<Option<u8>> = vec![None; problem.kinds.len()];
    let (mut reached, mut rounds) = (Vec::new(), 0);
    // The start goes first, so that it is not the one left.
    for from in std::iter::once(problem.start)
        .chain(0..problem.kinds.len())
        .filter(|&square| problem.is_open(square))
    {
        rounds += 1;
        budget.tick(rounds)?;
        if !is_loose(traffic, from) {
            continue;
        }
        reached.push(from);
        way_back[from] = Some(0);
        let mut index = 0;
        while let Some(&square) =
            reached.get(index).filter(|&&square| square == from || !is_loose(traffic, square))
        {
            (index, rounds) = (index + 1, rounds + 1);
            budget.tick(rounds)?;
            for side in 0..4 {
                let next = problem.beyond(square, side);
                if problem.is_open(next) && way_back[next].is_none() {
                    way_back[next] = Some(opposite(side) as u8);
                    reached.push(next);
                }
            }
        }
        // With no other loose end, the drive ends here, or next door if it has not yet left the start.
        let mut square = reached.get(index).copied().unwrap_or(if from == problem.start {
            reached[1]
        } else {
            from
        });
        while square != from
            && let Some(side) = way_back[square].map(usize::from)
        {
            let times = &mut traffic[problem.edge(square, side)];
            *times = if *times == 1 { 2 } else { 1 };
            square = problem.beyond(square, side);
        }
        for square in reached.drain(..) {
            way_back[square] = None;
        }
    }
    Ok(())
}

/// Links every piece, and every square that must be cleared, to the start by a way there and back.
fn join_pieces(problem: &Problem, traffic: &mut Traffic, budget: &Budget) -> Result<(), Stop> {
    let mut way_back: Vec<Option<u8>> = vec![None; problem.kinds.len()];
    let (mut queue, mut rounds) = (VecDeque::from([(problem.start as u32, 0_u8)]), 0);
    while let Some((square, back)) = queue.pop_front().map(|(square, back)| (square as usize, back))
    {
        rounds += 1;
        budget.tick(rounds)?;
        if way_back[square].is_some() {
            continue;
        }
        way_back[square] = Some(back);
        for side in 0..4 {
            let next = problem.beyond(square, side);
            if problem.is_open(next) && way_back[next].is_none() {
                // Edges in use come first, so that a piece is flooded whole and joined only once.
                let entry = (next as u32, opposite(side) as u8);
                if traffic[problem.edge(square, side)] > 0 {
                    queue.push_front(entry)
                } else {
                    queue.push_back(entry)
                }
            }
        }
    }
    way_back[problem.start] = None;
    for mut square in (0..problem.kinds.len()).filter(|&square| problem.is_open(square)) {
        budget.tick(square)?;
        if degree(problem, traffic, square) > 0
            || (problem.clear_all && problem.kinds[square].needs_clearing())
        {
            while let Some(side) = way_back[square].take().map(usize::from) {
                let times = &mut traffic[problem.edge(square, side)];
                *times = if *times == 0 { 2 } else { *times };
                square = problem.beyond(square, side);
            }
        }
    }
    Ok(())
}

/// A drive that crosses each edge as often as `traffic` says, and goes straight where it can.
fn drive_over(problem: &Problem, mut traffic: Traffic, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let (mut square, mut open, mut drive) = (problem.start, Vec::<u8>::new(), Vec::new());
    loop {
        budget.tick(2 * drive.len() + open.len())?;
        let heading = open.last().map_or(problem.heading as usize, |&side| side.into());
        let onward = [0, 1, 3, 2]
            .map(|turn| (heading + turn) % 4)
            .into_iter()
            .find(|&side| traffic[problem.edge(square, side)] > 0);
        if let Some(side) = onward {
            traffic[problem.edge(square, side)] -= 1;
            square = problem.beyond(square, side);
            open.push(side as u8);
        } else if let Some(side) = open.pop() {
            square = problem.beyond(square, opposite(side.into()));
            drive.push(side);
        } else {
            drive.reverse();
            return Ok(drive);
        }
    }
}

fn routes_of(problem: &Problem, drive: &[u8], budget: &Budget) -> Result<Tour, Stop> {
    let mut by_code = vec![Vec::new(); CODES];
    for (id, route) in (UNUSED..).zip(ROUTES.iter()) {
        by_code[code(route.crossings)].push(id);
    }
    let mut routes = vec![UNUSED; problem.kinds.len()];
    let mut square = problem.start;
    let mut sum = Route::default();
    for index in 0..=drive.len() {
        budget.tick(index)?;
        let entered = index.checked_sub(1).map(|before| opposite(drive[before].into()));
        let left: Option<Side> = drive.get(index).map(|&side| side.into());
        let so_far = route(routes[square]);
        sum.passages.clone_from(&so_far.passages);
        sum.passages.extend(entered.zip(left).map(|(one, other)| [one.min(other), one.max(other)]));
        sum.passages.sort_unstable();
        (sum.first, sum.last) = (
            if entered.is_none() { left } else { so_far.first },
            if left.is_none() { entered } else { None },
        );
        let mut crossings = so_far.crossings;
        for side in entered.into_iter().chain(left) {
            crossings[side] += 1;
        }
        let is_sum = |&&id: &&_| {
            (&route(id).passages, route(id).first, route(id).last)
                == (&sum.passages, sum.first, sum.last)
        };
        routes[square] = by_code[code(crossings)].iter().find(is_sum).copied().unwrap_or(UNUSED);
        square = left.map_or(square, |side| problem.beyond(square, side));
    }
    Ok(Tour { routes })
}
