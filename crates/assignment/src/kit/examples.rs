//! A statement's worked examples.

use std::collections::HashSet;

use clearway_core::base::source::Source;
use clearway_judge::marking::OpenCase;
use maud::{Markup, html};

use crate::Assignable;
use crate::handout::pictures::way;

const EXAMPLES: usize = 5;
/// A larger example would not print beside its files.
const LONGEST_SIDE: i64 = 9;
const MOST_SCRIPT_LINES: usize = 10;
const LONGEST_SCRIPT: usize = 60;

/// Small cases with different results. The longest ways show the most.
pub(crate) fn choose<E: Assignable>(mut cases: Vec<OpenCase>) -> Vec<OpenCase> {
    cases.retain(|case| {
        let last = field_of::<E>(case).map(|field| E::last_square(&field));
        case.files.script.lines().count() <= MOST_SCRIPT_LINES
            && case.files.script.len() <= LONGEST_SCRIPT
            && last.is_some_and(|last| last.x.max(last.y) < LONGEST_SIDE)
    });
    cases.sort_by_key(|case| std::cmp::Reverse(case.files.script.len()));

    // Each shows as many kinds of line as it can that none before it has.
    let (mut chosen, mut shown) = (Vec::new(), HashSet::new());
    let kinds =
        |case: &OpenCase| case.text.result.lines().map(kind_of).collect::<HashSet<String>>();
    while chosen.len() < EXAMPLES
        && let Some(best) =
            (0..cases.len()).rev().max_by_key(|&it| kinds(&cases[it]).difference(&shown).count())
        && !kinds(&cases[best]).is_subset(&shown)
    {
        shown.extend(kinds(&cases[best]));
        chosen.push(cases.remove(best));
    }
    chosen
}

/// A line of a result in which only a 0, a 1 and any other number are told apart, as `pass (1)` from `pass (8)`.
fn kind_of(result: &str) -> String {
    let words = result.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.parse().is_ok_and(|number: u64| number > 1)).collect()
}

/// Its picture, its files, and the `output` under that heading.
pub(super) fn markup<E: Assignable>(
    case: &OpenCase,
    (heading, output): (&str, &str),
    has_depths: bool,
) -> Markup {
    let files =
        [(E::MANUAL.field.name, &case.files.field), (E::MANUAL.script.name, &case.files.script)];
    html! {
        div.example {
            @if let Some(field) = field_of::<E>(case) { (way::<E>(&field, &case.way, has_depths)) }
            // A browser drops the first line end, which must not be the script's own.
            @for (name, text) in files { div { h4 { (name) } pre { "\n" (text) } } }
            div.exact { h4 { (heading) } pre { (output) } }
        }
    }
}

fn field_of<E: Assignable>(case: &OpenCase) -> Option<E::Field> {
    let source = Source::new("field", case.files.field.as_str());
    Some(E::parse_field(&source, &E::Options::default()).ok()?.value)
}
