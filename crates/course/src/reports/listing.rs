//! A student's own text on the class's page, for reading.

use clearway_core::base::names;
use clearway_core::base::text::{counted, printable};
use maud::{Markup, html};

use crate::marks::{Assessment, Listing};

/// It opens to show what was found, and then each file.
pub(super) fn details(result: &Assessment) -> Markup {
    let files = Vec::from_iter(result.listings.iter().map(|it| it.name.as_str())).join(", ");
    html! {
        details {
            summary { (printable(&files)) }
            @if let Some(breakdown) = &result.breakdown { (breakdown.evidence_cards) }
            @for listing in &result.listings { (file(listing, &result.marked_lines)) }
        }
    }
}

fn file(listing: &Listing, marked_lines: &[(String, usize)]) -> Markup {
    // A crash may name its file with a folder or without.
    let is_marked = |number: usize| {
        marked_lines.iter().any(|(file, line)| {
            *line == number && names::file_name(file) == names::file_name(&listing.name)
        })
    };
    html! {
        h3 { (printable(&listing.name)) }
        pre.source style={ "counter-reset: line " (listing.first_line - 1) } {
            @for (line, number) in listing.text.lines().zip(listing.first_line..) {
                @let with_tabs = Vec::from_iter(line.split('\t').map(printable)).join("\t");
                span.marked[is_marked(number)] { (with_tabs) "\n" }
            }
        }
        @if listing.lines_left_out > 0 {
            p.muted { "The page has no room for " (counted(listing.lines_left_out, "more line")) "." }
        }
    }
}
