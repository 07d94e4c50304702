//! Names for the sets of traits that the verbs need of an exercise.

use super::coach::Coach;
use super::controls::Controls;
use super::depict::Depict;
use super::describe::Describe;
use super::generate::Generate;
use super::mark::Mark;
use super::search::Solve;
use super::teach::Teach;
use super::transcribe::Transcribe;

/// What every verb with advice needs.
pub trait Explainable: Describe + Transcribe + Solve + Coach {}

impl<E: Describe + Transcribe + Solve + Coach> Explainable for E {}

/// What marking needs.
pub trait Gradable: Explainable + Mark {}

impl<E: Explainable + Mark> Gradable for E {}

/// What the game needs.
pub trait Playable: Gradable + Depict + Controls {}

impl<E: Gradable + Depict + Controls> Playable for E {}

/// What the practice pages need.
pub trait Teachable: Playable + Generate + Teach {}

impl<E: Playable + Generate + Teach> Teachable for E {}
