//! A kit's statement. Its words are in `kits/`; its figures are worked out here.

use std::collections::HashSet;

use clearway_core::base::new_file::NewFile;
use clearway_core::base::parallel;
use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::printable;
use clearway_judge::exam::Exam;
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
use super::{Kit, SolverFields, audience, examples, field_name, render};
use crate::Assignable;
use crate::folder::TaskKind;
use crate::handout::pictures::figure;
use crate::replay_page::{sprite_sheet, sprites_of};
use crate::tasks::solver::run::MOST_TIMEOUTS;

/// What any task's statement has.
pub(crate) struct Statement<'a> {
    pub(crate) exam: &'a Exam,
    pub(crate) examples: &'a [OpenCase],
    /// The case that shows a transcript, if one is asked for.
    pub(crate) transcript: Option<OpenCase>,
    pub(crate) has_sequences: bool,
}

impl Statement<'_> {
    /// `values` are those that only the task's own `template` has.
    pub(crate) fn file<E: Assignable>(
        self,
        kit: &Kit,
        template: &str,
        values: Value,
    ) -> Result<NewFile, Diagnostic> {
        let safe = |markup: Markup| Value::from_safe_string(markup.into_string());
        let (assignment, audience) = (kit.assignment, audience(kit.assignment));
        let example =
            |case, output: (&str, &str)| examples::markup::<E>(case, output, audience.stage > 1);
        let pictures = E::pictures_for(&self.exam.rules, audience);
        let transcript = self.transcript.as_ref().map(|case| {
            safe(example(case, ("output", &(case.text.transcript.clone() + &case.text.result))))
        });

        let shared = context! {
            options => kit.switches(),
            pictures => safe(html! { div.pictures { @for picture in pictures { (figure(&picture)) } } }),
            rules => self.exam.rules,
            transcript,
            has_sequences => self.has_sequences,
            needs_heading => assignment.stage.is_none() && assignment.task != TaskKind::Tests,
            ..Value::from_serialize(audience)
        };
        let part = |template| render("part.html", template, &shared).map(Value::from_safe_string);
        let values = context! {
            rules => part(E::KIT.rules)?,
            news => part(E::KIT.news)?,
            has_own_rules => !self.exam.has_classic_rules,
            examples => safe(html! { @for case in self.examples { (example(case, ("result", &case.text.result))) } }),
            field => E::MANUAL.field.name,
            script => E::MANUAL.script.name,
            terms => assignment.marking.terms(),
            has_criteria => !assignment.marking.criteria.is_empty(),
            ..values
        };

        let (title, text) = (printable(&kit.title), render("statement.html", template, values)?);
        let body = html! {
            (sprite_sheet(sprites_of::<E>().filter(|sprite| text.contains(&format!("#{}\"", sprite.name)))))
            header { p.eyebrow { "Clearway · " (E::NAME) } h1 { (title) } }
            (kit.intro)
            (PreEscaped(&text))
        };
        let styles = [assets::SPRITES_STYLE, assets::STATEMENT_STYLE];
        Ok(NewFile::new(
            "statement.html",
            Page { title: &title, styles: &styles, scripts: &[], body }.render(),
        ))
    }
}

/// With `fields`, the program is a solver.
pub(super) fn for_a_program<E: Assignable>(
    kit: &Kit,
    contract: &Contract,
    fields: Option<&SolverFields<E>>,
) -> Result<NewFile, Diagnostic> {
    let is_for_a_solver = fields.is_some();
    // An earlier stage's cases may have a shorter result than this one asks for.
    let has_this_result = |check: &&Check| {
        contract.exam_of(check).answers.result_lines == contract.exam.answers.result_lines
    };
    let cases_of = |is_wanted: &dyn Fn(Part) -> bool| -> Vec<OpenCase> {
        let checks = contract.weighted_checks().filter(has_this_result);
        checks.filter(|check| is_wanted(check.part)).flat_map(Check::open_cases).collect()
    };
    let is_asked =
        |part| !is_for_a_solver && contract.weighted_checks().any(|check| check.part == part);
    // It has moves and a volley, and is short.
    let transcript = cases_of(&|part| part.is_of_the_transcript() && is_asked(part))
        .into_iter()
        .max_by_key(|case| case.way.squares.iter().collect::<HashSet<_>>().len());
    // A picture can show only one sequence.
    let examples = examples::choose::<E>(cases_of(&|part| {
        !part.is_of_the_transcript() && part != Part::Sequences
    }));
    let sequences =
        cases_of(&|part| part == Part::Sequences && !is_for_a_solver).into_iter().next_back();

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
    let languages = parallel::map(&LANGUAGES, |language| about_language(language, is_for_a_solver));
    let (terms, marking) = (kit.assignment.terms(), &kit.assignment.marking);
    let values = context! {
        solver => fields.map(about_fields),
        stage => kit.assignment.stage,
        has_transcript => transcript.is_some(),
        sequences => sequences.map(|case| (case.files.field, case.files.script, case.text.result)),
        ignores_line_ends => contract.exam.answers.result_lines.iter().any(|pattern| pattern.contains("<only>")),
        most_lines => MOST_LINES,
        checks => Vec::from_iter(checks),
        is_script_typed => E::CONVENTION == Convention::TypedScript,
        value_name => E::MANUAL.value_name,
        languages => Vec::from_iter(languages.into_iter().flatten()),
        seconds => terms.timeout.as_secs_f64().to_string(),
        megabytes => terms.megabytes,
        build => terms.build,
        run => terms.run,
        most_timeouts => if is_for_a_solver { MOST_TIMEOUTS } else { survey::MOST_TIMEOUTS },
        most_timeouts_at_first => survey::MOST_TIMEOUTS_AT_FIRST,
        partial_credit => marking.partial_credit.map(|it| it.to_string()),
    };
    Statement {
        exam: &contract.exam,
        examples: &examples,
        transcript,
        has_sequences: is_asked(Part::Sequences),
    }
    .file::<E>(kit, kit_file!("statement.html.jinja"), values)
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
