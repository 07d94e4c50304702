//! One page with a histogram, the commonest mistakes and sortable rows.

use std::io::{self, Write};

use maud::{Markup, html};

use super::{Class, Row, capitalised, or_blank, printable_lines};
use crate::base::text::{counted, printable};
use crate::engine::present::Printer;
use crate::verbs::page::Page;

pub(super) fn write(out: &mut Printer, class: &Class) -> io::Result<()> {
    let title = format!("Marks for {}", printable(&class.assignment));
    let headings = [
        ("Name", false),
        ("Outcome", false),
        (class.value_name, true),
        ("Percent", true),
        ("Mark", true),
        ("Feedback", false),
    ];
    let body = html! {
        header {
            p.eyebrow { "Clearway · " (class.exercise) }
            h1 { (title) }
            p.(if class.best.is_provisional() { "warning" } else { "muted" }) { (class.yardstick()) }
        }
        main {
            dl.figures.card {
                div { dt { "Students" } dd { (class.rows.len()) } }
                div { dt { "Passed" } dd { (class.passed()) } }
                div { dt { "Flagged" } dd { (class.flagged()) } }
                @if let Some([mean, median]) = class.averages() {
                    div { dt { "Mean" } dd { (mean) "%" } }
                    div { dt { "Median" } dd { (median) "%" } }
                }
            }
            div.charts {
                section.card { h2 { "Students by percent" } (histogram(class)) }
                section.card { h2 { "Commonest mistakes" } (mistakes(class)) }
            }
            div.card.rows role="region" aria-label="Marks" tabindex="0" {
                table {
                    thead { tr {
                        @for (index, (heading, is_number)) in headings.into_iter().enumerate() {
                            th.number[is_number] scope="col" aria-sort=[(index == 0).then_some("ascending")] {
                                button type="button" { (capitalised(heading)) }
                            }
                        }
                    } }
                    tbody { @for row in &class.rows { (line(class, row)) } }
                }
            }
        }
    };
    let page = Page {
        title: &title,
        style: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/pages/report.css")),
        script: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/pages/report.js")),
        body,
    };
    out.write_all(page.render().as_bytes())
}

fn histogram(class: &Class) -> Markup {
    let mut counts = [0_usize; 11];
    class
        .rows
        .iter()
        .filter_map(|row| row.percent)
        .for_each(|percent| counts[usize::from(percent.0 / 100)] += 1);
    let tallest = counts.into_iter().fold(1, usize::max);
    html! {
        ol.histogram {
            @for (band, count) in counts.into_iter().enumerate() {
                @let upper = if band == 10 { String::new() } else { format!(" to under {}%", 10 * band + 10) };
                li title=(format!("{}%{upper}: {}", 10 * band, counted(count, "student"))) {
                    span.count { @if count > 0 { (count) } }
                    span.bar style=(format!("--share:{:.3}", count as f64 / tallest as f64)) {}
                    span.band { (10 * band) }
                }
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
                    span { (capitalised(mistake)) }
                    b { (count) }
                }
            }
        }
    }
}

fn line(class: &Class, row: &Row) -> Markup {
    html! {
        tr {
            th scope="row" title=(printable(&row.files.join(", "))) {
                (printable(&row.who.name))
                @if let Some(id) = &row.who.id { " " small.muted { (id) } }
            }
            td {
                span.verdict.(if row.passed { "pass" } else { "fail" }) { (row.outcome) }
                @for label in row.labels() { " " span.flag { (label) } }
            }
            td.number { (or_blank(row.value)) }
            td.number { (or_blank(row.percent)) }
            td.number { (or_blank(class.mark(row))) }
            td.feedback { (printable_lines(&row.feedback)) }
        }
    }
}
