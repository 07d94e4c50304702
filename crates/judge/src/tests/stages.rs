//! The checks of each stage, under classic and drawn rules.

use clearway_core::{Bulldozer, Starfleet, Turtle};

use crate::exam::examine::Examine;
use crate::marking::{Contract, varied_rules};

fn each_stage_has_sound_checks<E: Examine>() {
    for seed in 0..30 {
        let rules = if seed < 5 { E::Rules::default() } else { varied_rules::<E>(seed) };
        let contract = Contract::of::<E>(rules, Some(3), seed);
        let weights = [0, 1, 2].map(|stage| -> f64 {
            contract.checks.iter().filter(|it| it.stage == stage).map(|it| it.weight).sum()
        });
        assert_eq!(weights, [50.0, 100.0, 300.0]);
        assert!(contract.files().count() <= 170, "{}", contract.files().count());
        for (place, check) in contract.checks.iter().enumerate() {
            assert!(check.open > 0 && check.open < check.cases.len(), "{}, {seed}", check.name);
            assert!(!check.is_free(), "{}, {seed}", check.name);
            assert!(contract.checks[..place].iter().all(|it| it.name != check.name));
        }
    }

    let names = Vec::from_iter(E::CHECKS.iter().flat_map(|group| group.checks).map(|it| it.name));
    for source in E::STAGES.iter().flat_map(|stage| stage.checks).filter_map(|it| it.source) {
        assert!(names.contains(&source), "{source}");
    }
}

#[test]
fn earlier_stages_weigh_a_third_and_no_check_is_free() {
    each_stage_has_sound_checks::<Starfleet>();
    each_stage_has_sound_checks::<Turtle>();
    each_stage_has_sound_checks::<Bulldozer>();
}
