//! The arguments that say how work is marked and reported.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::arguments::{decimal, one_of};
use super::files;
use crate::base::source::Diagnostic;
use crate::verbs::grade::report::Format;
use crate::verbs::grade::{Marking, Several};
use crate::verbs::roster::Roster;
use crate::verbs::submissions::Layout;

/// `None` is `auto`.
type LayoutChoice = Option<Layout>;

const LAYOUTS: [LayoutChoice; 7] = [
    None,
    Some(Layout::Files),
    Some(Layout::Folders),
    Some(Layout::Canvas),
    Some(Layout::Moodle),
    Some(Layout::Blackboard),
    Some(Layout::Brightspace),
];

#[derive(Args)]
pub(super) struct ClassArgs {
    /// How paths name students
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = one_of(&LAYOUTS, |it| it.map_or("auto", Layout::name)))]
    pub(super) layout: LayoutChoice,
    /// The class: a Canvas gradebook export, a Moodle grading worksheet, or any CSV with names
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub(super) roster: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct ScaleArgs {
    /// The assignment's name in reports
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,
    /// What full marks are worth [default: 100]
    #[arg(long, value_name = "N", value_parser = decimal(Marking::POINTS), allow_negative_numbers = true)]
    points: Option<f64>,
    /// The least percent that passes a JUnit or Gradescope case [default: 0]
    #[arg(long, value_name = "N", value_parser = decimal(Marking::PERCENTS), allow_negative_numbers = true)]
    pass_mark: Option<f64>,
    /// Take N percent off a late student's percent
    #[arg(long, value_name = "N", value_parser = decimal(Marking::PERCENTS), allow_negative_numbers = true)]
    late_penalty: Option<f64>,
    /// The mark of a student on the roster who handed in nothing [default: blank]
    #[arg(long, value_name = "N", value_parser = decimal(Marking::MARKS), allow_negative_numbers = true)]
    missing_mark: Option<f64>,
}

#[derive(Args)]
#[command(next_help_heading = "Marking")]
pub(super) struct MarkingArgs {
    #[command(flatten)]
    scale: ScaleArgs,
    /// Which of a student's different valid scripts counts [default: ask]
    #[arg(long, value_name = "WHICH", value_parser = one_of(&Several::ALL, Several::name))]
    several: Option<Several>,
    /// A failed script earns N percent times its progress, and a passing one at least N
    #[arg(long, value_name = "N", value_parser = decimal(Marking::PERCENTS), allow_negative_numbers = true)]
    partial_credit: Option<f64>,
}

impl ScaleArgs {
    pub(super) fn marking(&self) -> Marking {
        let Self { points, pass_mark, late_penalty, missing_mark, .. } = *self;
        Marking {
            assignment: self.assignment.clone(),
            points,
            pass_mark,
            late_penalty,
            missing_mark,
            ..Marking::default()
        }
    }
}

impl MarkingArgs {
    pub(super) fn marking(&self) -> Marking {
        Marking {
            several: self.several,
            partial_credit: self.partial_credit,
            ..self.scale.marking()
        }
    }
}

/// Refuses options that are each in range, but do not go together.
pub(super) fn check(marking: &Marking) -> Result<(), Diagnostic> {
    match marking.out_of_range() {
        Some((name, range)) => Err(Diagnostic::error(format!(
            "--{name} must be from {} to {}",
            range.start(),
            range.end()
        ))),
        None => Ok(()),
    }
}

pub(super) fn read_roster(path: Option<&Path>) -> Result<Option<Roster>, Diagnostic> {
    path.map(|path| Roster::read(&files::read(path, None)?)).transpose()
}

/// The report that is `named`, or else the one for the extension of the `output` file.
pub(super) fn format(named: Option<Format>, output: Option<&Path>) -> Result<Format, Diagnostic> {
    match (named, output.and_then(Path::extension)) {
        (Some(format), _) => Ok(format),
        (None, None) => Ok(Format::Table),
        (None, Some(extension)) => {
            Format::for_extension(&extension.to_string_lossy()).ok_or_else(|| {
                Diagnostic::error(format!("no report has the extension .{}", extension.display()))
                    .with_help(
                        "use .txt, .csv, .json, .html or .xml, or choose with --format".to_owned(),
                    )
            })
        }
    }
}
