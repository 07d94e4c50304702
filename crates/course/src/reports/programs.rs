//! The parts of the page that only a class of programs has.

use clearway_core::base::text::{or_blank, printable};
use clearway_pages::with_code;
use maud::{Markup, html};

use crate::marks::{Class, Row};

/// The rows that are flagged `one-cause`, by their cause.
pub(super) fn causes(class: &Class) -> Markup {
    let causes = class.causes();
    html! {
        @if !causes.is_empty() {
            section.card.causes {
                h2 { "Low marks with one cause" }
                p.muted { "A small change may mend each of these, so look at them before you publish." }
                ul { @for line in &causes { li { (with_code(line)) } } }
            }
        }
    }
}

/// Checks by students. A check that much of the class fails shows as a stripe.
pub(super) fn matrix(class: &Class) -> Markup {
    let failures = class.failures_by_check();
    html! {
        @if !failures.is_empty() {
            section.card.matrix {
                h2 { "Checks by student" }
                table {
                    thead { tr {
                        td {}
                        @for (name, _) in &failures { th scope="col" { span { (printable(name)) } } }
                    } }
                    tbody {
                        tr.totals {
                            th scope="row" { "Failed by" }
                            @for (_, count) in &failures { td { (count) } }
                        }
                        @for row in class.rows.iter().filter(|row| row.passes_check(0).is_some()) {
                            tr {
                                th scope="row" { (printable(&row.who.name)) }
                                @for check in 0..failures.len() {
                                    @if row.passes_check(check) == Some(true) { td aria-label="passes" { "·" } } @else { td.failed { "✗" } }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Solvers, the best first.
pub(super) fn ranking(class: &Class) -> Markup {
    let mut ranked: Vec<(usize, &Row)> =
        class.rows.iter().filter_map(|row| Some((class.rank(row)?, row))).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    let bests = |row: &Row| {
        row.result
            .puzzles
            .iter()
            .filter(|it| it.percent.is_some_and(|it| it.number() == 100.0))
            .count()
    };
    html! {
        @if !ranked.is_empty() {
            section.card {
                h2 { "Ranking" }
                ol.ranking {
                    @for (rank, row) in ranked {
                        li value=(rank) {
                            b { (printable(&row.who.name)) } " "
                            span.muted {
                                (or_blank(row.result.breakdown.as_ref().and_then(|it| it.language.as_ref().map(|it| format!("{it}, ")))))
                                "the best on " (bests(row)) " of " (row.result.puzzles.len())
                            }
                        }
                    }
                }
            }
        }
    }
}
