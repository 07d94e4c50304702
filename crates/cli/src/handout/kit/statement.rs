//! A kit's statement. Its words are in `kits/`; its examples and figures are worked out here.

use std::collections::{HashMap, HashSet};

use clearway_core::base::new_file::NewFile;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::printable;
use clearway_judge::build::LANGUAGES;
use clearway_judge::examine::Convention;
use clearway_judge::solver::MOST_TIMEOUTS;
use clearway_judge::verify::contract::OpenCase;
use clearway_pages::{Page, assets};
use maud::{Markup, PreEscaped, html};
use minijinja::{Value, context};

use super::{Kit, SolverFields, field_name, render};
use crate::commands::Assignable;
use crate::handout::kit::parts::kit_file;
use crate::handout::pictures::{figure, way};
use crate::replay_page::{sprite_sheet, sprites_of};

const EXAMPLES: usize = 4;
/// A larger example would not print beside its files.
const LONGEST_SIDE: i64 = 7;
const MOST_LINES: usize = 10;

pub(super) fn file<E: Assignable>(
    kit: &Kit,
    cases: &[OpenCase],
    fields: Option<&SolverFields<E>>,
) -> Result<NewFile, Diagnostic> {
    let safe = |markup: Markup| Value::from_safe_string(markup.into_string());
    let Kit { terms, marking, .. } = kit;
    let options: Vec<&String> =
        kit.options.0.keys().filter(|name| kit.options.is_on(name)).collect();
    let pictures =
        safe(html! { div.pictures { @for picture in E::pictures() { (figure(&picture)) } } });
    let rules = render(
        "rules.html",
        E::KIT.rules,
        context! { solver => fields.is_some(), options, pictures },
    )?;

    let total: f64 = terms.weights.iter().map(|(_, weight)| weight).sum();
    let shares =
        terms.weights.iter().map(|(name, weight)| (name, format!("{:.1}", 100.0 * weight / total)));
    let values = context! {
        solver => fields.map(about_fields),
        rules => Value::from_safe_string(rules),
        examples => safe(examples::<E>(cases)),
        checks => Vec::from_iter(shares),
        field => E::MANUAL.field.name,
        script => E::MANUAL.script.name,
        is_script_typed => E::CONVENTION == Convention::TypedScript,
        value_name => E::MANUAL.value_name,
        languages => Vec::from_iter(LANGUAGES.iter().map(|language| &language.name)),
        seconds => terms.timeout.as_secs_f64().to_string(),
        megabytes => terms.megabytes,
        build => terms.build,
        run => terms.run,
        most_timeouts => MOST_TIMEOUTS,
        points => marking.points.map(|it| it.to_string()),
        late_penalty => marking.late_penalty.map(|it| it.to_string()),
        partial_credit => marking.partial_credit.map(|it| it.to_string()),
    };
    let title = printable(kit.title);
    let body = html! {
        (sprite_sheet(sprites_of::<E>()))
        header { p.eyebrow { "Clearway · " (E::NAME) } h1 { (title) } }
        (PreEscaped(render("statement.html", kit_file!("statement.html.jinja"), values)?))
    };
    let styles = [assets::SPRITES_STYLE, assets::STATEMENT_STYLE];
    Ok(NewFile::new(
        "statement.html",
        Page { title: &title, styles: &styles, scripts: &[], body }.render(),
    ))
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

/// Small cases with different results. The longest scripts show the most.
fn examples<E: Assignable>(cases: &[OpenCase]) -> Markup {
    let mut cases: Vec<&OpenCase> =
        cases.iter().filter(|case| case.files.script.lines().count() <= MOST_LINES).collect();
    cases.sort_by_key(|case| std::cmp::Reverse(case.files.script.len()));
    let mut results = HashSet::new();
    let small = cases.into_iter().filter_map(|case| Some((case, picture::<E>(case)?)));
    let mut of_a_kind: HashMap<String, usize> = HashMap::new();
    let mut chosen = Vec::new();
    for (case, picture) in small.filter(|(case, _)| results.insert(&case.result)) {
        let count =
            of_a_kind.entry(case.result.replace(|it: char| !it.is_alphabetic(), "")).or_default();
        *count += 1;
        chosen.push((*count, case, picture));
    }
    // Every kind of result is shown before any is shown twice.
    chosen.sort_by_key(|&(count, ..)| count);
    chosen.truncate(EXAMPLES);
    let parts = |case: &'_ OpenCase| {
        [
            (E::MANUAL.field.name, case.files.field.clone()),
            (E::MANUAL.script.name, case.files.script.clone()),
            ("result", case.result.clone()),
        ]
    };
    html! {
        @for (_, case, picture) in chosen {
            div.example {
                (picture)
                // A browser drops the first line end, which must not be the script's own.
                @for (name, text) in parts(case) { div { h4 { (name) } pre { "\n" (text) } } }
            }
        }
    }
}

fn picture<E: Assignable>(case: &OpenCase) -> Option<Markup> {
    let options = E::Options::default();
    let field =
        E::parse_field(&Source::new("field", case.files.field.as_str()), &options).ok()?.value;
    let script =
        E::parse_script(&Source::new("script", case.files.script.as_str()), &options).ok()?;
    let last = E::last_square(&field);
    let actions = E::sequences(&script).flat_map(|it| it.actions).map(|it| it.action);
    (last.x.max(last.y) < LONGEST_SIDE).then(|| way::<E>(&field, actions))
}
