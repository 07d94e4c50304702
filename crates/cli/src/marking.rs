//! The arguments that say how work is marked.

use std::path::Path;

use clap::Args;
use clearway_core::base::files;
use clearway_core::base::source::Diagnostic;
use clearway_course::marking::{Marking, Several};
use clearway_course::reports::Format;
use clearway_course::roster::Roster;
use clearway_course::sites;

use super::arguments::{decimal, one_of};
use super::console;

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
    /// Take N percent off for each day begun after the due date
    #[arg(long, value_name = "N", value_parser = decimal(Marking::PERCENTS), allow_negative_numbers = true)]
    late_penalty_per_day: Option<f64>,
    /// The mark of a student on the roster who handed in nothing [default: blank]
    #[arg(long, value_name = "N", value_parser = decimal(Marking::MARKS), allow_negative_numbers = true)]
    missing_mark: Option<f64>,
}

#[derive(Args)]
#[command(next_help_heading = "Marking")]
pub(super) struct MarkingArgs {
    #[command(flatten)]
    scale: ScaleArgs,
    /// Which of a student's different scripts or programs counts [default: ask]
    #[arg(long, value_name = "WHICH", value_parser = one_of::<Several>())]
    several: Option<Several>,
    /// Give a failed script up to N percent, by how far it came, and a passing one at least N
    #[arg(long, value_name = "N", value_parser = decimal(Marking::PERCENTS), allow_negative_numbers = true)]
    partial_credit: Option<f64>,
}

impl ScaleArgs {
    pub(super) fn marking(&self) -> Marking {
        let Self { points, pass_mark, late_penalty, late_penalty_per_day, missing_mark, .. } =
            *self;
        Marking {
            assignment: self.assignment.clone(),
            points,
            pass_mark,
            late_penalty,
            late_penalty_per_day,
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

pub(super) fn read_roster(path: Option<&Path>) -> Result<Option<Roster>, Diagnostic> {
    let Some(path) = path else { return Ok(None) };
    let roster = sites::read_roster(&files::shown_name(path), files::read_whole(path)?)?;
    console::tell(&roster.warnings);
    Ok(Some(roster))
}

pub(super) fn warn_of_idle_pass_mark(given: &Marking, format: Format) {
    if given.pass_mark.is_some() && !matches!(format, Format::Junit | Format::Gradescope) {
        let warning = format!(
            "--pass-mark has no effect on the {format} report, only on junit and gradescope"
        );
        console::tell(&[Diagnostic::warning(warning)]);
    }
}
