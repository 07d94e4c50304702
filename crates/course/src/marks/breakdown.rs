//! How a mark is made up where it is a sum of checks, in the forms that reports need.

use clearway_core::base::percent::Percent;
use maud::Markup;

/// The task words it, and the course only places the parts.
#[derive(Default)]
pub struct Breakdown {
    pub checks: Vec<CheckMark>,
    /// How many cases pass, and how many there are.
    pub cases: (usize, usize),
    pub language: Option<String>,
    /// Each step from the checks to the percent.
    pub sum: Option<String>,
    /// What a student who may hand in again is told. It shows no case.
    pub outline: String,
    /// Whether even the names of the checks would give too much away to such a student.
    pub hides_checks: bool,
    /// What is wrong, with the cases that show it: as text, and as the cards of a page.
    pub evidence: String,
    pub evidence_cards: Markup,
    /// Every check, and the sum: as text, and as a card.
    pub check_list: String,
    pub check_card: Markup,
    /// More keys for the row of the JSON report.
    pub json: serde_json::Map<String, serde_json::Value>,
}

pub struct CheckMark {
    pub name: String,
    pub weight: f64,
    pub passed: bool,
    pub percent: Percent,
}
