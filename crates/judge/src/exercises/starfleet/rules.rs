//! The prices, caps and volleys that an instructor may set.

use clearway_core::base::random::Random;
use clearway_core::exercises::starfleet::Volley;
use clearway_core::exercises::starfleet::rules::{
    MINE_REWARD, MOVE_PENALTY, MOVE_PENALTY_CAP, VOLLEY_PENALTY, VOLLEY_PENALTY_CAP,
};
use serde::{Deserialize, Serialize};

use crate::exam::examine;
use crate::exam::examine::{BadRule, validate_prices};
use crate::exam::recipe::{between, between_but_not};

/// A square, as so many to the east and to the south of the ship.
pub type Offset = (i64, i64);

/// How far from the ship a volley may land, so that its picture stays small.
const LONGEST_REACH: i64 = 3;
/// The most volleys or moves that a cap may take to reach. A script has at most 52 steps that count.
const MOST_TO_REACH_A_CAP: i64 = 12;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Rules {
    pub(super) mine_points: i64,
    pub(super) volley_price: i64,
    /// Each cap is in points for each mine.
    pub(super) volley_cap: i64,
    pub(super) move_price: i64,
    pub(super) move_cap: i64,
    pub(super) alpha: Vec<Offset>,
    pub(super) beta: Vec<Offset>,
    pub(super) gamma: Vec<Offset>,
    pub(super) delta: Vec<Offset>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            mine_points: MINE_REWARD as i64,
            volley_price: VOLLEY_PENALTY as i64,
            volley_cap: VOLLEY_PENALTY_CAP as i64,
            move_price: MOVE_PENALTY as i64,
            move_cap: MOVE_PENALTY_CAP as i64,
            alpha: Volley::Alpha.offsets().to_vec(),
            beta: Volley::Beta.offsets().to_vec(),
            gamma: Volley::Gamma.offsets().to_vec(),
            delta: Volley::Delta.offsets().to_vec(),
        }
    }
}

impl Rules {
    pub fn offsets(&self, volley: Volley) -> &[Offset] {
        match volley {
            Volley::Alpha => &self.alpha,
            Volley::Beta => &self.beta,
            Volley::Gamma => &self.gamma,
            Volley::Delta => &self.delta,
        }
    }

    pub(super) fn hits(&self, volley: Volley, offset: Offset) -> bool {
        self.offsets(volley).contains(&offset)
    }

    /// How many squares away the farthest torpedo lands, along either axis.
    pub fn reach(&self) -> i64 {
        let all = Volley::ALL.into_iter().flat_map(|volley| self.offsets(volley));
        all.map(|(dx, dy)| dx.abs().max(dy.abs())).max().unwrap_or(0)
    }

    fn validate_volley(&self, volley: Volley) -> Result<(), BadRule> {
        let (name, offsets) = (volley.name(), self.offsets(volley));
        let refuse = |keys, reason| Err(BadRule { keys, reason });
        let is_near = |distance: &i64| (-LONGEST_REACH..=LONGEST_REACH).contains(distance);
        let is_the_same = |&other: &Volley| {
            other != volley
                && self.offsets(other).len() == offsets.len()
                && offsets.iter().all(|&offset| self.hits(other, offset))
        };
        if offsets.is_empty() {
            refuse(vec![name], format!("`{name}` hits no square"))
        } else if !offsets.iter().all(|(dx, dy)| is_near(dx) && is_near(dy)) {
            refuse(
                vec![name],
                format!("`{name}` may reach at most {LONGEST_REACH} squares each way"),
            )
        } else if (1..offsets.len()).any(|index| offsets[..index].contains(&offsets[index])) {
            refuse(vec![name], format!("`{name}` lists a square twice"))
        } else if let Some(other) = Volley::ALL.into_iter().find(is_the_same).map(Volley::name) {
            refuse(vec![name, other], format!("`{name}` and `{other}` hit the same squares"))
        } else {
            Ok(())
        }
    }
}

impl examine::Rules for Rules {
    fn draw(random: &mut Random) -> Self {
        let classic = Self::default();
        let volley_price = between_but_not(random, 3..=7, classic.volley_price);
        let move_price = between_but_not(random, 1..=4, classic.move_price);
        // A few volleys or moves stay under their cap, so both the price and the cap matter.
        let volley_cap = volley_price.max(classic.volley_cap + 1) + between(random, 0..=2);
        let move_cap = move_price.max(classic.move_cap) + between(random, 1..=3);

        // As in the classic rules, two volleys share out the eight neighbours, and two hit the
        // ship's own square and two more.
        let mut ring = [classic.alpha, classic.beta].concat();
        let (mut alpha, mut beta) = (ring[..4].to_vec(), ring[4..].to_vec());
        while alpha.iter().all(|(dx, dy)| dx * dy != 0) || beta.iter().all(|(dx, dy)| dx * dy != 0)
        {
            random.shuffle(&mut ring);
            (alpha, beta) = (ring[..4].to_vec(), ring[4..].to_vec());
        }
        let [gamma, delta] = [(&alpha[..2], 2), (&beta[..2], 1)].map(|(pair, stretch)| {
            vec![(0, 0), pair[0], (pair[1].0 * stretch, pair[1].1 * stretch)]
        });
        let [alpha, beta, gamma, delta] = [alpha, beta, gamma, delta].map(|mut offsets| {
            offsets.sort_unstable();
            offsets
        });
        let mine_points = volley_cap + move_cap + between(random, 2..=8);
        Self {
            mine_points,
            volley_price,
            volley_cap,
            move_price,
            move_cap,
            alpha,
            beta,
            gamma,
            delta,
        }
    }

    fn validate(&self) -> Result<(), BadRule> {
        let volleys = [("volley-cap", self.volley_cap), ("volley-price", self.volley_price)];
        let moves = [("move-cap", self.move_cap), ("move-price", self.move_price)];
        validate_prices(&[&[("mine-points", self.mine_points)][..], &volleys, &moves].concat())?;
        for [(cap_key, cap), (price_key, price)] in [volleys, moves] {
            if cap > price * MOST_TO_REACH_A_CAP {
                return Err(BadRule {
                    keys: vec![cap_key, price_key],
                    reason: format!(
                        "`{cap_key}` may be at most {MOST_TO_REACH_A_CAP} times `{price_key}`, or no case can reach it"
                    ),
                });
            }
        }
        if self.mine_points < self.volley_cap + self.move_cap {
            return Err(BadRule {
                keys: vec!["mine-points", "volley-cap", "move-cap"],
                reason: format!(
                    "the caps add up to {}, and a mine is worth {}, so a pass could score below 0",
                    self.volley_cap + self.move_cap,
                    self.mine_points
                ),
            });
        }
        Volley::ALL.into_iter().try_for_each(|volley| self.validate_volley(volley))
    }
}
