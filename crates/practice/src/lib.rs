//! What the command line and the practice pages both use: advice, replays, the game and a script's mark.
//!
//! It takes values and returns typed results, and knows no argument, terminal or file.

#![warn(clippy::unwrap_used, clippy::expect_used)]

pub mod attempt;
pub mod explain;
pub mod game;
pub mod generate;
pub mod page_terms;
pub mod replay;
pub mod sections;
pub mod solve;
