//! How the list of exercises tells a front end which verbs each one has.
//!
//! Each method's bounds are the traits that its verb needs, so a verb cannot be offered for an
//! exercise that lacks one. A front end implements the methods for the verbs that it has.

use super::brief::Brief;
use super::coach::Coach;
use super::controls::Controls;
use super::depict::Depict;
use super::describe::Describe;
use super::dialogue::Dialogue;
use super::examine::Examine;
use super::generate::Generate;
use super::mark::Mark;
use super::search::Solve;
use super::teach::Teach;
use super::transcribe::Transcribe;

pub(crate) trait FrontEnd {
    fn run<E: Describe + Transcribe>(&mut self) {}

    fn solve<E: Describe + Solve>(&mut self) {}

    /// Adds advice to `run`.
    fn explain<E: Explainable>(&mut self) {}

    /// Lets `run` take its script from the keyboard.
    fn dialogue<E: Explainable + Dialogue>(&mut self) {}

    fn grade<E: Assignable>(&mut self) {}

    fn assign<E: Assignable>(&mut self) {}

    fn handout<E: Assignable>(&mut self) {}

    fn generate<E: Describe + Generate>(&mut self) {}

    fn replay<E: Explainable + Depict>(&mut self) {}

    fn verify<E: Verifiable + Gradable + Generate>(&mut self) {}

    fn play<E: Playable + Generate>(&mut self) {}

    /// The pages on which to practise.
    fn practice<E: Teachable>(&mut self) {}
}

/// What every verb with advice needs.
pub(crate) trait Explainable: Describe + Transcribe + Solve + Coach {}

impl<E: Describe + Transcribe + Solve + Coach> Explainable for E {}

/// What marking needs.
pub(crate) trait Gradable: Explainable + Mark {}

impl<E: Explainable + Mark> Gradable for E {}

/// What the game needs.
pub(crate) trait Playable: Gradable + Depict + Controls {}

impl<E: Gradable + Depict + Controls> Playable for E {}

/// What the practice pages need.
pub(crate) trait Teachable: Playable + Generate + Teach {}

impl<E: Playable + Generate + Teach> Teachable for E {}

/// What testing a program needs.
pub(crate) trait Verifiable: Describe + Transcribe + Examine {}

impl<E: Describe + Transcribe + Examine> Verifiable for E {}

/// What an assignment needs, whether of scripts or of programs.
pub(crate) trait Assignable: Teachable + Verifiable + Brief {}

impl<E: Teachable + Verifiable + Brief> Assignable for E {}
