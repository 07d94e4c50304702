//! A kit's statement. Its words are in `kits/`; its examples and figures are worked out here.

use std::collections::HashSet;

use clearway_core::base::new_file::NewFile;
use clearway_core::base::parallel;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::printable;
use clearway_judge::exam::examine::Convention;
use clearway_judge::exam::recipe::Part;
use clearway_judge::marking::{Check, Contract, MOST_LINES, OpenCase};
use clearway_judge::session::survey;
use clearway_pages::{Page, assets};
use clearway_runner::build::{LANGUAGES, Language};
use clearway_runner::process::installed_version;
use maud::{Markup, PreEscaped, html};
use minijinja::{Value, context};

use super::parts::kit_file;
use super::{Kit, SolverFields, field_name, render};
use crate::Assignable;
use crate::handout::pictures::{figure, way};
use crate::replay_page::{sprite_sheet, sprites_of};
use crate::tasks::solver::run::MOST_TIMEOUTS;

const EXAMPLES: usize = 5;
/// A larger example would not print beside its files.
const LONGEST_SIDE: i64 = 9;
const MOST_SCRIPT_LINES: usize = 10;
const LONGEST_SCRIPT: usize = 60;

pub(super) fn file<E: Assignable>(
    kit: &Kit,
    contract: &Contract,
    fields: Option<&SolverFields<E>>,
) -> Result<NewFile, Diagnostic> {
    let safe = |markup: Markup| Value::from_safe_string(markup.into_string());
    let Kit { terms, marking, .. } = kit;
    let has_check_of =
        |part| fields.is_none() && contract.weighted_checks().any(|check| check.part == part);
    let cases_of = |is_wanted: &dyn Fn(Part) -> bool| -> Vec<OpenCase> {
        contract
            .weighted_checks()
            .filter(|check| is_wanted(check.part))
            .flat_map(Check::open_cases)
            .collect()
    };
    // It has moves and a volley, and is short.
    let drawn = cases_of(&Part::is_of_the_transcript)
        .into_iter()
        .max_by_key(|case| case.way.squares.iter().collect::<HashSet<_>>().len());
    let pictures = E::pictures_for(&contract.exam.rules, fields.is_some());
    let rules = context! {
        solver => fields.is_some(),
        options => kit.switches(),
        pictures => safe(html! { div.pictures { @for picture in pictures { (figure(&picture)) } } }),
        rules => contract.exam.rules,
        transcript => drawn.filter(|_| fields.is_none()).map(|case| safe(example::<E>(&case, true))),
        has_sequences => has_check_of(Part::Sequences),
    };
    let total: f64 = contract.weighted_checks().map(|check| check.weight).sum();
    let checks = contract.weighted_checks().map(|check| {
        context! {
            name => check.name,
            group => check.group,
            weight => check.weight.to_string(),
            share => format!("{:.1}", 100.0 * check.weight / total),
            looks_at => check.part.describe(&contract.exam.answers),
        }
    });
    let is_for_a_solver = fields.is_some();
let languages = parallel::map(&LANGUAGES, |language| about_language(language, is_for_a_solver));
let values = context! {
              solver => fields.map(about_fields),
              rules => Value::from_safe_string(render("rules.html", E::KIT.rules, rules)?),
       has_own_rules => !contract.exam.has_classic_rules,
       has_transcript => has_check_of(Part::Steps) || has_check_of(Part::Drawings),
       most_lines => MOST_LINES,
              examples => safe(examples::<E>(&cases_of(&|part| !part.is_of_the_transcript() && (part != Part::Sequences || fields.is_none())))),
              checks => Vec::from_iter(checks),
              field => E::MANUAL.field.name,
              script => E::MANUAL.script.name,
              is_script_typed => E::CONVENTION == Convention::TypedScript,
              value_name => E::MANUAL.value_name,
              languages => Vec::from_iter(languages.into_iter().flatten()),
              seconds => terms.timeout.as_secs_f64().to_string(),
              megabytes => terms.megabytes,
              build => terms.build,
              run => terms.run,
              most_timeouts => if fields.is_some() { MOST_TIMEOUTS } else { survey::MOST_TIMEOUTS },
        most_timeouts_at_first => survey::MOST_TIMEOUTS_AT_FIRST,
              terms => marking.terms(),
    has_criteria => !marking.criteria.is_empty(),
              partial_credit => marking.partial_credit.map(|it| it.to_string()),
          };
    let title = printable(&kit.title);
    let body = html! {
        (sprite_sheet(sprites_of::<E>()))
        header { p.eyebrow { "Clearway · " (E::NAME) } h1 { (title) } }
        (kit.intro)
        (PreEscaped(render("statement.html", kit_file!("statement.html.jinja"), values)?))
    };
    let styles = [assets::SPRITES_STYLE, assets::STATEMENT_STYLE];
    Ok(NewFile::new(
        "statement.html",
        Page { title: &title, styles: &styles, scripts: &[], body }.render(),
    ))
}

/// As this machine has it, which is taken to be the one that marks.
fn about_language(language: &Language, is_for_a_solver: bool) -> Option<Value> {
    let version = installed_version(language)?;
    Some(
        context! { name => language.name, version, options => language.options(is_for_a_solver).join(" ") },
    )
}

fn about_fields<E: Assignable>(SolverFields { open, unseen }: &SolverFields<E>) -> Value {
    let bests = open.names.iter().zip(&open.sets[0]);
    let bests =
        bests.map(|(name, it)| (field_name(name, &E::MANUAL.field), it.best.value().to_string()));
    let corners = || unseen.sets[0].iter().map(|target| E::last_square(&target.field));
    context! {
        open => Vec::from_iter(bests),
        unseen => unseen.puzzles.len(),
        are_equal => unseen.puzzles.iter().all(|puzzle| puzzle.weight == unseen.puzzles[0].weight),
        width => corners().map(|corner| corner.x + 1).max(),
        height => corners().map(|corner| corner.y + 1).max(),
    }
}

/// Small cases with different results. The longest ways show the most.
fn examples<E: Assignable>(cases: &[OpenCase]) -> Markup {
    let is_small = |case: &&OpenCase| {
        let side = field_of::<E>(case)
            .map(|field| E::last_square(&field))
            .map(|last| last.x.max(last.y) + 1);
        case.files.script.lines().count() <= MOST_SCRIPT_LINES
            && case.files.script.len() <= LONGEST_SCRIPT
            && side.is_some_and(|side| side <= LONGEST_SIDE)
    };
    let mut cases: Vec<&OpenCase> = cases.iter().filter(is_small).collect();
    cases.sort_by_key(|case| std::cmp::Reverse(case.files.script.len()));
    // Each shows as many kinds of line as it can that none before it has.
    let (mut chosen, mut shown) = (Vec::new(), HashSet::new());
    let kinds =
        |case: &OpenCase| case.text.result.lines().map(kind_of).collect::<HashSet<String>>();
    while chosen.len() < EXAMPLES
        && let Some(case) =
            cases.iter().rev().max_by_key(|case| kinds(case).difference(&shown).count())
        && !kinds(case).is_subset(&shown)
    {
        shown.extend(kinds(case));
        chosen.push(case);
    }
    html! { @for case in chosen { (example::<E>(case, false)) } }
}

/// A line of a result in which only a 0, a 1 and any other number are told apart, as `pass (1)` from `pass (8)`.
fn kind_of(result: &str) -> String {
    let words = result.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.parse().is_ok_and(|number: u64| number > 1)).collect()
}

fn example<E: Assignable>(case: &OpenCase, has_transcript: bool) -> Markup {
    let result = match has_transcript {
        true => ("output", case.text.transcript.clone() + &case.text.result),
        false => ("result", case.text.result.clone()),
    };
    let files = [
        (E::MANUAL.field.name, case.files.field.clone()),
        (E::MANUAL.script.name, case.files.script.clone()),
    ];
    html! {
        div.example {
            @if let Some(field) = field_of::<E>(case) { (way::<E>(&field, &case.way)) }
            // A browser drops the first line end, which must not be the script's own.
            @for (name, text) in files { div { h4 { (name) } pre { "\n" (text) } } }
            div.exact { h4 { (result.0) } pre { (result.1) } }
        }
    }
}

fn field_of<E: Assignable>(case: &OpenCase) -> Option<E::Field> {
    let source = Source::new("field", case.files.field.as_str());
    Some(E::parse_field(&source, &E::Options::default()).ok()?.value)
}
