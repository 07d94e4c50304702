//! What `verify` says of programs that are wrong in ways that no model has.

use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::{Bulldozer, Starfleet, Turtle};
use clearway_runner::program::{CaseFiles, End, Job, Output, Program};
use serde_json::json;

use super::imitation::{printing, read_case};
use crate::exam::Exam;
use crate::exam::examine::{Examine, Text};
use crate::result::{Finding, FindingKind};
use crate::session::Templates;
use crate::verify::{Input, Plan, Status, Unjudged, Verification, verify};

/// What a right program prints for a field and a script.
type Right<'a> = &'a dyn Fn(&str, &str) -> Text;

struct Model<F>(Exam, F);

impl<F: Fn(&CaseFiles, Right) -> Output + Sync> Program for Model<F> {
    fn run(&self, job: &Job) -> Result<Output, Diagnostic> {
        let right = |field: &str, script: &str| {
            let files = CaseFiles { field: field.to_owned(), script: script.to_owned() };
            read_case(&self.0, &files).map(|case| case.right_text()).unwrap_or_default()
        };
        Ok(self.1(&job.files, &right))
    }
}

fn plan() -> Plan {
    Plan { seed: 1, cases: Some(20), ..Plan::default() }
}

fn judge<E: Examine>(
    plan: &Plan,
    program: impl Fn(&CaseFiles, Right) -> Output + Sync,
) -> Result<Verification, Unjudged> {
    verify(&Exam::of::<E>(), &Model(Exam::of::<E>(), program), plan)
}

/// Those on a program that ends well, having printed this.
fn findings<E: Examine>(program: impl Fn(&CaseFiles, Right) -> String + Sync) -> Vec<Finding> {
    judge::<E>(&plan(), |case, right| printing(program(case, right))).ok().unwrap().findings
}

fn crashing(out: String, errors: &str) -> Output {
    Output { errors: errors.to_owned(), end: End::Exited(Some(134)), ..printing(out) }
}

fn first_lines(text: &str, count: usize) -> String {
    text.split_inclusive('\n').take(count).collect()
}

#[test]
fn a_fault_outside_the_catalogue_is_one_finding_with_no_name() {
    let found = findings::<Starfleet>(|case, right| {
        right(&case.field, &case.script).result.replace("pass (15)", "pass (16)")
    });

    let [Finding { kind, rule, expected, got, .. }] = &found[..] else { panic!() };
    assert_eq!(
        json!([kind, rule, expected, got]),
        json!(["fault", null, "pass (15)", "pass (16)"])
    );
}

/// Mines `A` to `Z` that lay too shallow would fail the same long scripts.
#[test]
fn a_fault_is_not_named_after_a_rule_that_only_resembles_it() {
    let found = findings::<Starfleet>(|case, right| {
        right(&case.field, &first_lines(&case.script, 21)).result
    });

    let [Finding { rule: None, script, .. }] = &found[..] else { panic!("{}", json!(found)) };
    assert_eq!(script.lines().count(), 22);
}

#[test]
fn a_middle_rounded_down_on_one_axis_is_a_choice_beside_a_fault() {
    let found = findings::<Starfleet>(|case, right| {
        let widened =
            |row: &str| format!("{}{row}\n", if row.len().is_multiple_of(2) { "." } else { "" });
        let field: String = case.field.lines().map(widened).collect();
        right(&field, &case.script).result.replace("pass (15)", "pass (16)")
    });

    let kinds = Vec::from_iter(found.iter().map(|it| json!([it.kind, it.rule])));
    assert_eq!(kinds, [json!(["fault", null]), json!(["choice", "even-side"])]);
}

#[test]
fn a_choice_is_not_named_if_an_answer_speaks_against_it() {
    // It counts each blank line twice, and notices lines to spare only if there is just one.
    let program = |case: &CaseFiles, right: Right| {
        let blanks = case.script.lines().filter(|line| line.is_empty()).count();
        let script = case.script.clone() + &"\n".repeat(blanks);
        let results = (0..=script.lines().count()).rev();
        let results = results.map(|lines| right(&case.field, &first_lines(&script, lines)).result);
        printing(match results.enumerate().find(|(_, result)| result != "pass (1)\n").unwrap() {
            (1, _) => "pass (1)".to_owned(),
            (_, result) => result,
        })
    };

    let is_named = |it: &Finding| it.rule.as_deref() == Some("trailing-blanks-ignored");
    for seed in 1..=6 {
        let found =
            judge::<Starfleet>(&Plan { seed, ..Plan::default() }, program).ok().unwrap().findings;
        assert!(!found.is_empty() && !found.iter().any(is_named), "{seed}: {}", json!(found));
    }
}

#[test]
fn a_fault_on_an_odd_case_is_not_learnt_as_a_wording() {
    let found = findings::<Starfleet>(|case, right| match case.script.as_str() {
        "" => "Which file? Result: pass (10)".to_owned(),
        script => format!("Which file?\nResult: {}", right(&case.field, script).result),
    });

    assert_eq!(found[0].rule.as_deref(), Some("empty-script-passes"));
}

#[test]
fn a_transcript_that_differs_is_wrong_only_when_strict() {
    let program = |case: &CaseFiles, right: Right| {
        let Text { transcript, result } = right(&case.field, &case.script);
        printing(transcript.replace("Step", "Turn") + &result)
    };
    let [lenient, strict] = [false, true]
        .map(|is_strict| judge::<Starfleet>(&Plan { is_strict, ..plan() }, program).ok().unwrap());

    assert_eq!([lenient.status, strict.status], [Status::Right, Status::Wrong]);
    let [Finding { rule, expected, got, .. }] = &strict.findings[..] else { panic!() };
    assert_eq!(json!([rule, expected, got]), json!(["transcript", "Step 1", "Turn 1"]));
}

#[test]
fn a_case_is_shown_as_the_program_was_given_it() {
    let script = Some(Source::new("moves.j2", "-{{ actions | join('-') }}-"));
    let plan = Plan { templates: Templates { field: None, script }, ..plan() };
    let judged = judge::<Turtle>(&plan, |case, right| {
        let without_the_first = format!("rrrr{}", &case.script.replace('-', "")[1..]);
        printing(right(&case.field, &without_the_first).result)
    });

    assert!(judged.ok().unwrap().findings[0].script.starts_with("-m-"));
}

#[test]
fn crashes_are_one_finding_for_each_error_and_one_on_an_open_question_is_a_choice() {
    let judged = judge::<Turtle>(&plan(), |case, right| {
        let error = match right(&case.field, &case.script).result {
            result if result.contains("Out of") => format!("IndexError: {}", case.script.len()),
            _ if case.script.contains("rrrr") => "KeyError: 4".to_owned(),
            result => return printing(result),
        };
        crashing(String::new(), &format!("Traceback (most recent call last):\n{error}\n"))
    });

    let kinds = Vec::from_iter(judged.ok().unwrap().findings.iter().map(|it| it.kind));
    assert_eq!(kinds, [FindingKind::Crash, FindingKind::Choice]);
}

#[test]
fn a_crash_that_follows_every_answer_is_no_charge() {
    const NO_KEYS: &str = "Unhandled exception. Cannot read keys";
    let in_other_words = judge::<Turtle>(&plan(), |case, right| {
        let backwards = right(&case.field, &case.script).result.trim().chars().rev().collect();
        crashing(backwards, NO_KEYS)
    });
    // A refusal reads that last key, and so ends well.
    let refuses_some =
        judge::<Bulldozer>(&plan(), |case, right| match case.field.starts_with('T') {
            true => printing(String::new()),
            false => crashing(right(&case.field, &case.script).result.replace("Item", ""), NO_KEYS),
        });
    let echoes = judge::<Turtle>(&plan(), |case, _| crashing(case.script.clone(), NO_KEYS));

    assert_eq!(in_other_words.ok().unwrap().status, Status::Right);
    let fields = Vec::from_iter(refuses_some.ok().unwrap().findings.into_iter().map(|it| it.field));
    assert_eq!(fields, ["T\n"]);
    assert!(echoes.is_err());
}

#[test]
fn a_program_that_reads_a_field_of_its_own_is_not_judged() {
    let flight =
        judge::<Starfleet>(&plan(), |case, right| printing(right("z", &case.script).result));
    let drive = judge::<Bulldozer>(&plan(), |case, right| {
        printing(right("ootoo\noTooo\nrrooo", &case.script).result)
    });

    for judged in [flight, drive] {
        assert!(matches!(judged, Err(Unjudged::Ignores(Input::Field))));
    }
}
