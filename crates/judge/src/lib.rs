//! Tests anyone's program for an exercise, from its files to its checks and findings.
//!
//! [`build`] works out how to build it, and [`process`] builds and runs it. [`verify`] runs the cases
//! that [`exercises`] has, and says what is wrong. [`programs`] does all that for one student of a class.

#![warn(clippy::unwrap_used, clippy::expect_used)]

pub mod build;
pub mod check;
pub mod choose;
pub mod examine;
pub mod exercises;
pub mod process;
pub mod result;
pub mod verify;
