//! Students write the exercise itself.

pub mod checks;
pub mod contract;
pub mod own_cases;
