//! The module's side of a practice page.
//!
//! The page's script holds no rule: it puts each question as a [`Request`], and [`answer`] replies.

mod check;
mod file;
mod puzzle;
mod request;
mod search;
mod sheet;
mod steer;

pub(crate) use request::{Request, answer};
