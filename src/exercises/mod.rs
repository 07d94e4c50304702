//! The exercises, and the one list of them.

pub mod bulldozer;
pub mod starfleet;
pub mod turtle;

#[cfg(test)]
pub(crate) mod rover;

use crate::engine::front_end::{Assignable, FrontEnd};

/// Tells a front end of every exercise and its verbs.
pub(crate) fn list(front_end: &mut impl FrontEnd) {
    every_verb::<starfleet::Starfleet>(front_end);
    every_verb::<turtle::Turtle>(front_end);
    every_verb::<bulldozer::Bulldozer>(front_end);
    front_end.dialogue::<bulldozer::Bulldozer>();
}

fn every_verb<E: Assignable>(front_end: &mut impl FrontEnd) {
    front_end.run::<E>();
    front_end.explain::<E>();
    front_end.solve::<E>();
    front_end.grade::<E>();
    front_end.assign::<E>();
    front_end.handout::<E>();
    front_end.practice::<E>();
    front_end.generate::<E>();
    front_end.replay::<E>();
    front_end.play::<E>();
    front_end.verify::<E>();
}
