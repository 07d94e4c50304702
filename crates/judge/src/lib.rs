//! Tests anyone's program for an exercise, and says which checks it passes and what it gets wrong.
//!
//! Each module uses only those before it: [`exam`] has the cases and their answers, which [`exercises`]
//! supplies; [`session`] runs them; `reading` learns a program's own words; `diagnosis` names its
//! faults; and [`marking`] and [`verify`] are the two ways to judge it. [`mutants`] turns the tables, and
//! judges a student's tests by the wrong programs that they catch.

#![warn(clippy::unwrap_used, clippy::expect_used)]

mod diagnosis;
pub mod exam;
pub mod exercises;
pub mod marking;
pub mod mutants;
mod reading;
pub mod result;
pub mod session;
#[cfg(test)]
mod tests;
pub mod verify;
