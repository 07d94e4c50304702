//! One page with a histogram, the commonest mistakes and sortable rows.

use clearway_core::base::text::{capitalised, counted, or_blank, printable};
use clearway_pages::{Page, assets, with_code};
use maud::{Markup, html};

use super::{listing, programs};
use crate::marks::{Basis, Class, Row};

pub(super) fn page(class: &Class) -> String {
    let title = format!("Marks for {}", printable(class.title()));
    let body = html! {
        header {
            p.eyebrow { "Clearway · " (class.exercise) }
            h1 { (title) }
            p.(if class.basis.is_provisional() { "warning" } else { "muted" }) { (printable(&class.full_marks())) }
            p.muted {
                "Marks are out of " (class.marking.points()) ". " (capitalised(&class.what_was_found())) ". "
                @if let Some(options) = class.options_used() { (capitalised(&options)) "." }
            }
            @for warning in &class.warnings { p.warning { (capitalised(&printable(warning.message()))) } }
        }
        main {
            (figures(class))
            (programs::causes(class))
            div.charts {
                section.card { h2 { "Students by percent" } (histogram(class)) }
                section.card { h2 { "Commonest mistakes" } (mistakes(class)) }
            }
            (programs::matrix(class))
            (programs::ranking(class))
            section.card.rows aria-label="Marks" { (table(class)) }
            (set_aside(class))
        }
    };
    Page {
        title: &title,
        styles: &[assets::REPORT_STYLE, assets::CHECKS_STYLE],
        scripts: &[assets::REPORT_SCRIPTS],
        body,
    }
    .render()
}

fn figures(class: &Class) -> Markup {
    html! {
        section.card {
            dl.figures {
                div { dt { "Students" } dd { (class.rows.len()) } }
                div { dt { "Passed" } dd { (class.count(|row| row.result.passed)) } }
                div { dt { "Flagged" } dd { (class.count(|row| !row.result.flags.is_empty())) } }
                @if let Some(averages) = class.averages() {
                    div { dt { "Mean" } dd { (averages.mean) "%" } }
                    div { dt { "Median" } dd { (averages.median) "%" } }
                }
            }
            @if let Some(left_out) = class.left_out() { p.muted { (left_out) } }
        }
    }
}

fn histogram(class: &Class) -> Markup {
    let mut counts = [0_usize; 11];
    let mut unmarked = 0;
    for row in &class.rows {
        match class.settled_percent(row) {
            Some(percent) => counts[percent.shown() as usize / 10] += 1,
            None => unmarked += 1,
        }
    }
    let tallest = counts.into_iter().fold(unmarked.max(1), usize::max);
    let bar = |count: usize, label: &str, meaning: &str| {
        html! {
            li.unmarked[label == "none"] title=(format!("{meaning}: {}", counted(count, "student"))) {
                span.count { @if count > 0 { (count) } }
                span.bar style=(format!("--share:{:.3}", count as f64 / tallest as f64)) {}
                span.band { (label) }
            }
        }
    };
    html! {
        ol.histogram {
            @if unmarked > 0 { (bar(unmarked, "none", "No mark")) }
            @for (band, count) in counts.into_iter().enumerate() {
                @let upper = if band == 10 { String::new() } else { format!(" to under {}%", 10 * band + 10) };
                (bar(count, &(10 * band).to_string(), &format!("{}%{upper}", 10 * band)))
            }
        }
    }
}

fn mistakes(class: &Class) -> Markup {
    let mistakes = class.mistakes();
    html! {
        @if mistakes.is_empty() { p.muted { "None." } }
        ol.mistakes {
            @for &(mistake, count) in &mistakes {
                li style=(format!("--share:{:.3}", count as f64 / class.rows.len() as f64)) {
                    span { (with_code(&capitalised(mistake))) }
                    b { (count) }
                }
            }
        }
    }
}

fn table(class: &Class) -> Markup {
    let puzzles = class.basis.puzzles();
    let parts: Vec<String> = match puzzles {
        [] => vec![capitalised(class.value_name)],
        _ => puzzles.iter().map(|puzzle| printable(&puzzle.name).into_owned()).collect(),
    };
    let mark = format!("Mark of {}", class.marking.points());
    let heading = |text: &str, class: &str| html! { th class=(class) scope="col" { button type="button" { (text) } } };
    html! {
        table {
            thead { tr {
                th.name scope="col" aria-sort="ascending" { button type="button" { "Name" } }
                (heading("Outcome", "outcome"))
                @for part in &parts { (heading(part, "number")) }
                @if matches!(class.basis, Basis::Checks) { (heading("Cases", "number")) }
                    (heading("Percent", "number percent"))
                (heading(&mark, "number"))
                (heading("Feedback", "feedback"))
            } }
            tbody { @for row in &class.rows { (line(class, row, &parts)) } }
        }
    }
}

/// `parts` are the headings of the value, or of the puzzles.
fn line(class: &Class, row: &Row, parts: &[String]) -> Markup {
    html! {
        tr {
            th.name scope="row" title=(printable(&row.result.files.join(", "))) {
                (printable(&row.who.name))
                @if let Some(id) = &row.who.id { " " small.muted { (printable(id)) } }
            }
            td.outcome {
                span.verdict.pass[row.result.passed].fail[!row.result.passed && row.result.percent.is_some()] { (row.result.outcome) }
                @for label in row.labels() { " " span.flag { (label) } }
            }
            @if row.result.puzzles.is_empty() { td.number data-label=(parts[0]) { (or_blank(row.result.value)) } }
            @for (result, name) in row.result.puzzles.iter().zip(parts) { td.number data-label=(name) { (or_blank(result.percent)) } }
            @if matches!(class.basis, Basis::Checks) { td.number data-label="Cases" { (or_blank(row.cases_passed())) } }
            td.number.percent.unsettled[row.is_unsettled()] {
                @if let Some(percent) = class.percent(row) {
                    span { (percent) }
                    @if row.is_unsettled() { " " small { "not final" } }
                }
            }
            td.number data-label="Mark" { (or_blank(class.final_mark(row))) }
            td.feedback { ul { @for remark in &row.remarks() { li { (with_code(remark)) } } } }
        }
        @if !row.result.listings.is_empty() {
            tr.work { td colspan=(parts.len() + 5 + usize::from(matches!(class.basis, Basis::Checks))) { (listing::details(&row.result)) } }
        }
    }
}

fn set_aside(class: &Class) -> Markup {
    html! {
        @if !class.set_aside.is_empty() {
            details.card.set-aside {
                summary { (counted(class.set_aside.len(), "file")) " set aside" }
                ul { @for it in &class.set_aside { li { code { (printable(&it.file)) } ": " (with_code(&it.reason)) } } }
            }
        }
    }
}
