//! Moodle.

mod download;
pub(crate) mod gradebook;
mod worksheet;

pub use download::claim;
pub use worksheet::Worksheet;
pub(crate) use worksheet::read_roster;

/// Moodle's bulk upload finds the student, or the group, by the number in the folder's name.
pub(crate) fn feedback_path(safe_name: &str, number: &str) -> String {
    format!("{}_{number}_assignsubmission_file_/feedback.html", safe_name.replace('_', " "))
}
