//! The wrong programs that students' tests must catch.

use std::collections::HashSet;

use clearway_core::{Bulldozer, Starfleet, Turtle};

use crate::exam::examine::Examine;
use crate::marking::varied_rules;
use crate::mutants::{Input, MOST_TESTS, Mutants};

/// Run with `--nocapture` for the figures in the manual.
fn chance_does_worse_than_care<E: Examine>() {
    const SUITES: usize = 10;
    let (mut by_chance, mut by_one) = (Vec::new(), Vec::new());
    for seed in 0..8 {
        let rules =
            Mutants::new::<E>(if seed == 0 { Default::default() } else { varied_rules::<E>(seed) });
        let (mutants, pool) = (rules.subtlest(), rules.pool());
        assert!((15..=MOST_TESTS).contains(&mutants.len()), "{}", rules.exam().rules);
        let catchers =
            mutants.iter().map(|mutant| Vec::from_iter(pool.iter().map(|it| it.catches(mutant))));
        let catchers: HashSet<Vec<bool>> = catchers.filter(|it| it.contains(&true)).collect();
        assert_eq!(catchers.len(), mutants.len());
        assert!(!rules.harmless_cases(&Vec::from_iter(&mutants)).is_empty());

        let percent = |suite: &[Input]| {
            100 * mutants.iter().filter(|mutant| suite.iter().any(|it| it.catches(mutant))).count()
                / mutants.len()
        };
        let random = Vec::from_iter(rules.random(seed + 1).take(SUITES * MOST_TESTS));
        by_chance.push(random.chunks(MOST_TESTS).map(percent).sum::<usize>() / SUITES);
        by_one.extend(pool.chunks(1).map(percent).max());
    }
    println!("{}: random suites earn {by_chance:?}, and the best single case {by_one:?}", E::NAME);
    assert!(by_chance.iter().chain(&by_one).all(|&percent| percent <= 75));
}

#[test]
fn each_mutant_can_be_caught_and_behaves_like_no_other() {
    chance_does_worse_than_care::<Starfleet>();
    chance_does_worse_than_care::<Turtle>();
    chance_does_worse_than_care::<Bulldozer>();
}
