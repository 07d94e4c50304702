//! The simple reasons why a field cannot be cleared.

use super::clock::Clock;
use super::problem::{around, km};
use crate::base::grid::Point;
use crate::engine::exercise::Run;
use crate::exercises::starfleet::field::MAX_DEPTH;
use crate::exercises::starfleet::{Mine, Starfleet, Volley};

const MOST_HITS: usize = 4;

/// The mines that are left, or why they cannot all be destroyed.
pub(super) fn mines_within_reach(run: &Run<Starfleet>) -> Result<Vec<Mine>, String> {
    let (ship, depth) = (run.state().ship(), run.state().depth());
    let now = Clock::after_steps(depth);
    let most = MOST_HITS * usize::from(MAX_DEPTH - depth);
    let mut mines: Vec<Mine> = run.state().mines_left(run.field()).take(most + 1).collect();
    mines.sort_by_key(|mine| mine.depth);

    if let Some(mine) = mines.iter().find(|mine| !can_hit(ship, now, mine)) {
        return Err(format!(
            "the mine at {} is out of reach: the ship passes it in step {}",
            mine.at, mine.depth
        ));
    }
    for (index, mine) in mines.iter().enumerate() {
        if index >= MOST_HITS * usize::from(mine.depth - depth) {
            return Err(format!(
                "more than {index} mines must go by step {}, and a step destroys at most {MOST_HITS}",
                mine.depth
            ));
        }
        let can_hit_both = |other: &&Mine| {
            can_hit_in_order(ship, now, other, mine) || can_hit_in_order(ship, now, mine, other)
        };
        if let Some(other) = mines[..index].iter().find(|other| !can_hit_both(other)) {
            return Err(format!(
                "the mines at {} and {} cannot both be reached in time",
                other.at, mine.at
            ));
        }
    }
    Ok(mines)
}

fn can_hit(ship: Point, now: Clock, mine: &Mine) -> bool {
    around(mine.at).any(|spot| now.after_volley(km(ship, spot)).step() <= mine.depth.into())
}

/// Whether `first` can be hit in time, and `second` by the same volley or a later one.
fn can_hit_in_order(ship: Point, now: Clock, first: &Mine, second: &Mine) -> bool {
    around(first.at).any(|spot| {
        let then = now.after_volley(km(ship, spot));
        let hits = |volley: Volley, mine: &Mine| {
            volley.offsets().contains(&(mine.at.x - spot.x, mine.at.y - spot.y))
        };
        let is_one_volley =
            || Volley::ALL.into_iter().any(|volley| hits(volley, first) && hits(volley, second));
        then.step() <= first.depth.min(second.depth).into()
            && (can_hit(spot, then, second) || is_one_volley())
    })
}
