//! What each student is handed back: their own mark, what went wrong, and the run.

use std::io::{Cursor, Write};

use maud::html;

use super::advice::{Advising, ForStudent, Text};
use super::class::Row;
use super::marking::Marking;
use super::{Grader, report};
use crate::base::text::{capitalised, printable};
use crate::engine::depict::Depict;
use crate::engine::front_end::Gradable;
use crate::verbs::page::with_code;
use crate::verbs::puzzle_name;
use crate::verbs::replay::{self, Replay};
use crate::verbs::submissions::{Layout, Role, names};

pub(crate) struct FeedbackFile {
    /// With `/` between folders. Each part is safe as a file's name.
    pub(crate) path: String,
    pub(crate) content: Vec<u8>,
}

impl<E: Gradable + Depict> Advising<'_, E> {
    pub(crate) fn feedback(&self, grader: &Grader<E>, student: &ForStudent<E>) -> FeedbackFile {
        match canvas_upload(grader, student) {
            Some(name) => for_canvas(name, self.commented_scripts(grader, student)),
            None => FeedbackFile {
                path: page_path(student.row),
                content: self.page(grader, student).into_bytes(),
            },
        }
    }

    fn page(&self, grader: &Grader<E>, student: &ForStudent<E>) -> String {
        let options = &grader.paper.options;
        let mut replays = Vec::new();
        for (puzzle, text) in grader.paper.puzzles.iter().zip(&student.texts) {
            let Some(Text { source, run: Some((script, target)) }) = text else { continue };
            // A run that is too long to show still has its line of feedback.
            let Ok(mut runs) = replay::record::<E>(&target.field, options, script, source) else {
                continue;
            };
            self.with_adviser(target, options, |adviser| {
                replay::add_advice(&mut runs, script, adviser)
            });
            if !puzzle.name.is_empty() {
                runs[0].title.clone_from(&puzzle.name);
            }
            replays.push(Replay::new(&target.field, &runs, None));
        }
        page::<E>(grader.marking, student.row, &replays)
    }

    /// The student's own scripts, with the mark above them and each remark below its line.
    fn commented_scripts(&self, grader: &Grader<E>, student: &ForStudent<E>) -> String {
        let comment = |text: &str| {
            text.lines().map(|line| format!("# {}\n", printable(line))).collect::<String>()
        };
        let row = &*student.row;
        let mut out = comment(&mark_line(grader.marking, row));
        if student.texts.iter().all(Option::is_none) {
            return out + &comment(&row.feedback);
        }
        for (puzzle, text) in student.texts.iter().enumerate() {
            let result = row.puzzles.get(puzzle);
            if let Some(result) = result {
                out += &puzzle_name::heading(&printable(&result.name));
                out += &comment(&report::result_line(
                    result.outcome,
                    E::MANUAL.value_name,
                    result.value,
                    result.percent,
                ));
            }
            let Some(Text { source, run: Some((script, target)) }) = text else {
                out += &comment(result.map_or(&row.feedback, |result| &result.feedback));
                out.extend(
                    text.iter()
                        .flat_map(|text| text.source.text().lines())
                        .map(|line| format!("{line}\n")),
                );
                continue;
            };
            let feedbacks =
                self.with_adviser(target, &grader.paper.options, |adviser| adviser.advise(script));
            let remarks: Vec<_> =
                feedbacks.iter().flat_map(|feedback| feedback.all_remarks()).collect();
            for remark in remarks.iter().filter(|remark| remark.span.is_none()) {
                out += &comment(&capitalised(&remark.with_help()));
            }
            let mut start = 0;
            for line in source.text().split_inclusive('\n') {
                out += line.trim_end_matches('\n');
                out += "\n";
                let is_about_it = |span: &std::ops::Range<usize>| {
                    (start..start + line.len()).contains(&span.start)
                };
                for remark in
                    remarks.iter().filter(|remark| remark.span.as_ref().is_some_and(is_about_it))
                {
                    out += &comment(&format!("^ {}", remark.with_help()));
                }
                start += line.len();
            }
        }
        out
    }
}

impl FeedbackFile {
    /// For a student who handed in nothing. Canvas has no submission to attach that to.
    pub(crate) fn for_missing_work<E: Depict>(marking: &Marking, row: &Row) -> Option<Self> {
        let is_wanted = row.outcome == Row::MISSING && row.who.layout != Layout::Canvas;
        is_wanted.then(|| Self {
            path: page_path(row),
            content: page::<E>(marking, row, &[]).into_bytes(),
        })
    }
}

fn mark_line(marking: &Marking, row: &Row) -> String {
    let (title, points) = (marking.assignment.as_deref().unwrap_or("Your mark"), marking.points());
    let mark = match row.percent {
        Some(percent) if !row.is_incomplete => {
            format!("{} out of {points} ({percent}%)", percent.of_points(points))
        }
        None if row.outcome == Row::MISSING && marking.missing_mark.is_some() => {
            format!("{} out of {points}", marking.missing_mark.unwrap_or_default())
        }
        _ => "not marked yet".to_owned(),
    };
    match marking.late_penalty {
        Some(penalty) if row.who.late => {
            format!("{title}: {mark}, after a late penalty of {penalty}%")
        }
        _ => format!("{title}: {mark}"),
    }
}

fn page<E: Depict>(marking: &Marking, row: &Row, replays: &[Replay]) -> String {
    let title = format!("Feedback for {}", printable(&row.who.name));
    let header = html! {
        h1 { (title) }
        p.mark { (printable(&mark_line(marking, row))) }
        ul.summary-lines {
            @for result in &row.puzzles {
                li {
                    b { (printable(&result.name)) @if let Some(percent) = result.percent { ", " (percent) "%" } ". " }
                    (with_code(&capitalised(&result.feedback)))
                }
            }
            // What is said of no one puzzle comes after their lines.
            @let about_puzzles = row.puzzles.iter().map(|result| result.feedback.lines().count()).sum();
            @for line in row.feedback.lines().skip(about_puzzles) { li { (with_code(&capitalised(line))) } }
        }
    };
    replay::page::<E>(&title, header, replays)
}

/// Moodle's bulk upload finds the student by the number in the folder's name.
fn page_path(row: &Row) -> String {
    let name = names::safe(&row.who.name);
    match (&row.who.id, row.who.layout) {
        (Some(id), Layout::Moodle) => {
            format!("{}_{id}_assignsubmission_file_/feedback.html", name.replace('_', " "))
        }
        (Some(id), _) => format!("{name}_{}.html", names::safe(id)),
        (None, _) => format!("{name}.html"),
    }
}

/// The name under which Canvas gave the student's first file that counts, or else any of theirs.
fn canvas_upload<E: Gradable>(grader: &Grader<E>, student: &ForStudent<E>) -> Option<String> {
    let marked = student.marked;
    if marked.student.who.layout != Layout::Canvas {
        return None;
    }
    let counted =
        marked.choices.by_puzzle.iter().flatten().map(|&file| &marked.student.files[file]);
    let mut uploads = counted.chain(&marked.student.files);
    let handed_in = uploads.clone().find(|it| it.role == Role::File).or_else(|| uploads.next())?;
    let place = &grader.inventory.files[handed_in.file].place;
    let start = place[..handed_in.own_name].rfind('/').map_or(0, |slash| slash + 1);
    Some(place[start..].split('/').next()?.replace(|it: char| it == '\\' || it.is_control(), "_"))
}

/// Canvas hands a file back under the name of the student's own, so it must be of that kind.
fn for_canvas(name: String, text: String) -> FeedbackFile {
    let zipped = || -> zip::result::ZipResult<Vec<u8>> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("feedback.txt", zip::write::SimpleFileOptions::default())?;
        archive.write_all(text.as_bytes())?;
        Ok(archive.finish()?.into_inner())
    };
    if names::has_extension(&name, &["zip"])
        && let Ok(content) = zipped()
    {
        return FeedbackFile { path: name, content };
    }
    let is_text = names::suits_a_script(&name) || names::has_extension(&name, &["md"]);
    FeedbackFile { path: if is_text { name } else { name + ".txt" }, content: text.into_bytes() }
}
