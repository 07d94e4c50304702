//! Settles what full marks are worth, and which column of the gradebook takes the marks.

use clearway_core::base::source::Diagnostic;

use super::marking::Marking;
use super::marks::Column;
use super::reports::Format;
use super::roster::Roster;
use super::sites::{canvas, moodle};

pub(super) struct Scale {
    pub(super) marking: Marking,
    pub(super) column: Option<Column>,
    pub(super) warnings: Vec<Diagnostic>,
}

/// The instructor's points come before the gradebook's, except where the site cannot take others.
pub(super) fn settle(
    mut marking: Marking,
    title: &str,
    roster: Option<&Roster>,
    format: Format,
) -> Result<Scale, Diagnostic> {
    let mut warnings = Vec::new();
    let worksheet = roster.and_then(moodle::Worksheet::of);
    let is_moodle = worksheet.is_some();
    let column = match (worksheet, roster) {
        (Some(worksheet), _) => Ok(worksheet.column()),
        (None, Some(roster)) => canvas::column(roster, title),
        (None, None) => Ok(None),
    };
    let column = match column {
        Ok(column) => column,
        Err(error) if format == Format::Canvas => return Err(error),
        Err(error) => {
            warnings
                .push(Diagnostic::warning(format!("{}, so no column is used", error.message())));
            None
        }
    };

    // A worksheet's grades say nothing of a column in Canvas.
    let column = column.filter(|_| !is_moodle || format != Format::Canvas);
    let own_points =
        column.as_ref().and_then(|it| it.points).filter(|it| Marking::POINTS.contains(it));

    // With a worksheet, a mark for missing work that fits the usual 100 points is no reason to refuse.
    let least_limit = if is_moodle { marking.points() } else { 0.0 };
    let asked = marking.points;
    marking.points = if format == Format::Moodle { own_points } else { asked.or(own_points) };
    Marking { points: Some(marking.points().max(least_limit)), ..marking.clone() }.check()?;
    let points = marking.points();
    if is_moodle && column.is_none() && asked.is_none() && format != Format::Canvas {
        let warning = format!(
            "the worksheet has no maximum grade that can be read, so the marks are out of {points}"
        );
        warnings.push(Diagnostic::warning(warning));
    }
    if marking.points_for_tests() < 0.0 {
        let error =
            format!("the criteria have more points than the {points} that the marks are out of");
        return Err(Diagnostic::error(error));
    }
    // Students were told how the points are shared out, and other points would change the shares.
    if let Some(asked) = asked.filter(|&asked| asked != points && !marking.criteria.is_empty()) {
        let error = format!(
            "the tests and the criteria are out of {asked} points, but the worksheet is out of {points}"
        );
        let help = "give the assignment in Moodle the same maximum grade, and download its worksheet again";
        return Err(Diagnostic::error(error).with_help(help));
    }
    if let Some(mark) = marking.missing_mark.take_if(|mark| *mark > points) {
        let message = format!(
            "the mark for missing work, {mark}, is more than the {points} points, so it is not given"
        );
        warnings.push(Diagnostic::warning(message));
    }

    if let Some(column) = &column {
        let warning = match (asked, column.points) {
            (Some(asked), Some(own)) if asked != own && format == Format::Moodle => Some(format!(
                "the marks are out of the worksheet's {own} points, not the {asked} that were asked for"
            )),
            (_, Some(own)) if own != points => Some(format!(
                "the marks are out of {points}, but the gradebook's column is out of {own}"
            )),
            (None, None) => Some(format!(
                "the export gives the column no points, so the marks are out of {points}"
            )),
            _ => None,
        };
        warnings.extend(warning.map(Diagnostic::warning));
    }
    Ok(Scale { marking, column, warnings })
}
