//! `handout` and `playground`: one page on which a student writes a script and watches it run.
//!
//! [`page`] writes the page. Its script holds no rule: it puts each question to the WebAssembly
//! module as a [`Request`], and [`answer`] replies.

mod check;
mod handout;
mod page;
mod puzzle;
mod request;
mod search;
mod steer;

pub(crate) use handout::Handout;
pub(crate) use page::{Lesson, Module, handout_page, playground_page};
pub(crate) use request::{Request, answer};
