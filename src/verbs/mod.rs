//! The verbs.

pub(crate) mod explain;
pub(crate) mod grade;
pub(crate) mod page;
pub(crate) mod replay;
