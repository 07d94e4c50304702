//! The judge against its own models, which answer in process, for every exercise.

mod imitation;
mod marks;
mod mutants;
mod stages;
mod verdicts;
mod wordings;

use clearway_core::{Bulldozer, Starfleet, Turtle};
use imitation::{
    any_wording_is_judged_fairly, each_variant_is_named,
    the_model_with_no_variant_is_the_real_rules,
};

#[test]
fn the_models_with_no_variant_are_the_real_rules() {
    the_model_with_no_variant_is_the_real_rules::<Starfleet>();
    the_model_with_no_variant_is_the_real_rules::<Turtle>();
    the_model_with_no_variant_is_the_real_rules::<Bulldozer>();
}

#[test]
fn each_starfleet_variant_is_named() {
    each_variant_is_named::<Starfleet>();
}

#[test]
fn each_turtle_variant_is_named() {
    each_variant_is_named::<Turtle>();
}

#[test]
fn each_bulldozer_variant_is_named() {
    each_variant_is_named::<Bulldozer>();
}

#[test]
fn a_starfleet_program_is_judged_fairly_in_any_words() {
    any_wording_is_judged_fairly::<Starfleet>(wordings::starfleet);
}

#[test]
fn a_turtle_program_is_judged_fairly_in_any_words() {
    any_wording_is_judged_fairly::<Turtle>(wordings::turtle);
}

#[test]
fn a_bulldozer_program_is_judged_fairly_in_any_layout() {
    any_wording_is_judged_fairly::<Bulldozer>(wordings::bulldozer);
}
