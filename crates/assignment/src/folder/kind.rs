//! What an assignment asks for.

use clearway_core::engine::generate::Difficulty;
use clearway_course::marking::Marking;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum TaskKind {
    #[default]
    Scripts,
    /// The exercise itself.
    Program,
    /// A program that finds a good script.
    Solver,
    /// Cases with their results, which must catch wrong programs.
    Tests,
}

/// Something that only some tasks have, and that an option may be about.
#[derive(Clone, Copy)]
pub enum Feature {
    /// A program is built and run.
    Runs,
    /// There are `[rules]`, and the mark is a sum of checks.
    Checks,
    /// A program is run on cases, which a seed and a stage choose.
    Cases,
    /// Scripts are marked on fields.
    Fields,
    OpenFields,
    HandedInScripts,
}

impl TaskKind {
    pub fn is_scripts(&self) -> bool {
        *self == Self::Scripts
    }

    /// The puzzles that it has, unless `assign` is given others.
    pub fn usual_puzzles(self) -> Vec<Difficulty> {
        match self {
            Self::Scripts => vec![Difficulty::Medium],
            Self::Solver => Difficulty::ALL.into_iter().flat_map(|it| [it; 3]).collect(),
            Self::Program | Self::Tests => Vec::new(),
        }
    }

    pub fn usual_seconds(self) -> f64 {
        if self == Self::Solver { 10.0 } else { 5.0 }
    }

    pub fn has(self, feature: Feature) -> bool {
        match feature {
            Feature::Runs => matches!(self, Self::Program | Self::Solver),
            Feature::Checks => matches!(self, Self::Program | Self::Tests),
            Feature::Cases => self == Self::Program,
            Feature::Fields => matches!(self, Self::Scripts | Self::Solver),
            Feature::OpenFields => self == Self::Solver,
            Feature::HandedInScripts => self == Self::Scripts,
        }
    }

    /// The names of the marking options that are given, but mean nothing for this task.
    pub fn idle_options(self, marking: &Marking) -> Vec<&'static str> {
        self.idle([("partial-credit", marking.partial_credit.is_some(), Feature::Fields)]).collect()
    }

    /// Of some options, each with whether it is given and what it is about, those that mean nothing for this task.
    pub fn idle<'a>(
        self,
        options: impl IntoIterator<Item = (&'a str, bool, Feature)>,
    ) -> impl Iterator<Item = &'a str> {
        options
            .into_iter()
            .filter(move |&(_, is_given, feature)| is_given && !self.has(feature))
            .map(|(name, ..)| name)
    }
}
