//! An assignment: its folder, and each task that it may set.
//!
//! A module in [`tasks`] makes its task's folder, hands it out, and marks one student's work. The rest
//! is what several tasks share.

#![warn(clippy::unwrap_used, clippy::expect_used)]

pub mod fields;
pub mod folder;
pub mod handout;
pub mod kit;
pub mod programs;
pub mod replay_page;
pub mod tasks;
pub mod verify;

use clearway_core::engine::bounds::Teachable;
use clearway_judge::exam::examine::Examine;
use kit::parts::Brief;

/// All that an assignment needs of an exercise.
pub trait Assignable: Teachable + Examine + Brief {}
impl<E: Teachable + Examine + Brief> Assignable for E {}
