//! The file that each student is handed back: their own mark, what went wrong, and their work.

use clearway_core::base::names;
use clearway_core::base::new_file::NewFile;
use clearway_core::base::text::{capitalised, printable, printable_lines};
use clearway_pages::{Page, Section, assets, with_code};
use maud::{Markup, html};

use super::identity::Identity;
use super::marks::{Class, Outcome, Row};
use super::sites::{canvas, moodle};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// For Canvas, which hands a file back under the name of the student's own.
    Text,
    Page,
}

/// What a verb adds to the mark and the feedback. It fills in the part for the form that is wanted.
#[derive(Default)]
pub struct Handback {
    /// One for each puzzle, or one for the whole work.
    pub texts: Vec<Vec<Line>>,
    pub section: Section,
}

pub enum Line {
    /// The student's own.
    Work(String),
    Comment(String),
}

/// The name by which a course site finds whom a file is for.
pub(super) enum Address<'a> {
    /// That of one of their uploads in the download.
    CanvasUpload(String),
    /// That of their folder in the download.
    MoodleFolder(&'a Identity),
    None,
}

pub(super) fn file(class: &Class, row: &Row, handback: Handback, address: Address) -> NewFile {
    let name = names::safe(&row.who.name);
    let path = match (address, &row.who.id) {
        (Address::CanvasUpload(name), _) => {
            return canvas::reupload::file(name, &text(class, row, &handback.texts));
        }
        (Address::MoodleFolder(Identity { name, id: Some(id), .. }), _) => {
            moodle::feedback_path(&names::safe(name), id)
        }
        (_, Some(id)) => format!("{name}_{}.html", names::safe(id)),
        (_, None) => format!("{name}.html"),
    };
    NewFile { path, content: page(class, row, handback.section).into_bytes() }
}

fn mark_line(class: &Class, row: &Row) -> String {
    let marking = &class.marking;
    let title = marking.assignment.as_deref().unwrap_or("Your mark");
    let points = marking.points();
    let mark = match (class.final_mark(row), row.result.percent) {
        (Some(mark), Some(percent)) => format!("{mark} out of {points} ({percent}%)"),
        (Some(mark), None) => format!("{mark} out of {points}"),
        _ if row.result.outcome == Outcome::Excused => "excused".to_owned(),
        _ if row.kept.is_some() => "as in the gradebook".to_owned(),
        _ => "not marked yet".to_owned(),
    };
    format!("{title}: {mark}")
}

/// The student's own text, which still runs, with all else as comments.
fn text(class: &Class, row: &Row, texts: &[Vec<Line>]) -> String {
    let comment = |text: &str| format!("# {}\n", printable(text));
    let lines = |lines: &Vec<Line>| -> String {
        let text = |line: &Line| match line {
            Line::Work(text) => format!("{text}\n"),
            Line::Comment(text) => comment(text),
        };
        lines.iter().map(text).collect()
    };
    let mut out = comment(&mark_line(class, row));
    out.extend(
        row.result
            .feedback
            .asides
            .iter()
            .chain(&row.result.feedback.notes)
            .map(|line| comment(line)),
    );
    if texts.is_empty() {
        out.extend(row.result.feedback.reasons.iter().map(|line| comment(line)));
    }
    if row.result.puzzles.is_empty() {
        out.extend(texts.iter().map(lines));
    }
    if let Some(breakdown) = &row.result.breakdown {
        let on_puzzles = row.result.puzzles.iter().filter(|_| !row.result.has_no_puzzle_results());
        out.extend(on_puzzles.map(|result| {
            comment(&format!(
                "{}: {}; {}",
                result.name,
                result.summary(class.value_name),
                result.feedback
            ))
        }));
        out += "\n";
        out += &breakdown.evidence;
        out += &breakdown.check_list;
        out.extend(solvers_scripts(row).map(|(name, script)| {
            format!(
                "\nIts script for {}:\n{}\n",
                printable(name),
                printable_lines(script.trim_end())
            )
        }));
    }
    for (result, text) in row.result.puzzles.iter().zip(texts) {
        out += &comment(&format!("puzzle: {}", result.name));
        out += &comment(&result.summary(class.value_name));
        out += &lines(text);
    }
    out
}

fn solvers_scripts(row: &Row) -> impl Iterator<Item = (&str, &str)> {
    row.result
        .puzzles
        .iter()
        .filter_map(|result| Some((result.name.as_str(), result.script.as_deref()?)))
}

fn page(class: &Class, row: &Row, section: Section) -> String {
    let title = format!("Feedback for {}", printable(&row.who.name));
    let sentence = |line: &str| -> Markup { with_code(&capitalised(line)) };
    let body = html! {
        header {
            p.eyebrow { "Clearway · " (class.exercise) }
            h1 { (title) }
            p.mark { (printable(&mark_line(class, row))) }
            ul.summary-lines {
                @for result in row.result.puzzles.iter().filter(|it| !it.feedback.reasons.is_empty()) {
                    li {
                        b { (printable(&result.name)) @if let Some(percent) = result.percent { ", " (percent) "%" } ". " }
                        @for line in result.feedback.in_brief() { (sentence(line)) " " }
                    }
                }
                @for line in row.result.feedback.in_brief() { li { (sentence(line)) } }
            }
        }
        (section.body)
        @if let Some(breakdown) = &row.result.breakdown { main {
            (breakdown.evidence_cards)
            (breakdown.check_card)
            // A browser drops the first line end, which must not be the script's own.
            @for (name, script) in solvers_scripts(row) {
                section.card { h2 { "Its script for " (printable(name)) } pre { "\n" (printable_lines(script)) } }
            }
        } }
    };
    let styles = [&[assets::FEEDBACK_STYLE, assets::CHECKS_STYLE], section.styles].concat();
    Page { title: &title, styles: &styles, scripts: section.scripts, body }.render()
}
