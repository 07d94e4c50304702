//! Starfleet against a naive model, in which the mines move and the ship stays put.

use clearway_core::{Starfleet, Verdict};
use proptest::prelude::*;

use crate::support::{drawn, grid, seeded, verdicts};

#[path = "../../../../tests/models/starfleet.rs"]
mod model;

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn verdicts_match_the_model(rows in grid("........cfzAZ", 4, 4), lines in model::script()) {
        let expected = model::run(&rows, &lines);
        let script: String = lines.iter().map(|line| format!("{line}\n")).collect();
        let verdict = verdicts::<Starfleet>(drawn(&rows), script)[0];
        prop_assert_eq!((verdict.outcome_name(), verdict.score), (expected.outcome, expected.score));
        prop_assert_eq!(expected.transcript.matches("Step").count() as u64, verdict.steps);
    }
}

fn outcome(field: &str, script: &str) -> (&'static str, u64) {
    let verdict = verdicts::<Starfleet>(field, script)[0];
    (verdict.outcome_name(), verdict.score)
}

#[test]
fn a_step_is_done_in_the_order_written() {
    assert_eq!(outcome("..z", "east delta"), ("cleared", 3));
    assert_eq!(outcome("..z", "delta east"), ("mines-remaining", 0));
}

#[test]
fn only_whole_blank_lines_are_steps() {
    assert_eq!(outcome("z", "gamma\n  "), ("cleared", 5));
    assert_eq!(outcome("z", "gamma # fire\n# done\n"), ("cleared", 5));
    assert_eq!(outcome("z", "gamma\n  \n"), ("steps-remaining", 1));
    assert_eq!(outcome("a", "\ngamma"), ("passed-mine", 0));
    assert_eq!(outcome("a", "  # wait\ngamma"), ("cleared", 5));
}

#[test]
fn a_field_with_nothing_to_do_runs_no_step() {
    assert_eq!(outcome(".", ""), ("cleared", 0));
    assert_eq!(outcome(".", "\n"), ("steps-remaining", 1));
    assert_eq!(outcome("*", "gamma"), ("passed-mine", 0));
    assert_eq!(outcome("*", ""), ("passed-mine", 0));
}

#[test]
fn the_deepest_mine_can_be_hit_in_step_52_but_not_53() {
    assert_eq!(outcome("Z", &format!("{}gamma", "\n".repeat(51))), ("cleared", 5));
    assert_eq!(outcome("Z", &format!("{}gamma", "\n".repeat(52))), ("passed-mine", 0));
}
