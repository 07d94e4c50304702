//! Checks that hold for any exercise, which `verify_tests.rs` runs for each.

use std::marker::PhantomData;
use std::time::Duration;

use super::diagnose::variants_of;
use super::finding::FindingKind;
use super::session::right_answer;
use super::{End, Job, Output, Plan, Program, Status, Templates, survey, verify};
use crate::base::source::Diagnostic;
use crate::engine::examine::CaseFiles;
use crate::engine::front_end::Verifiable;

fn plan(cases: Option<usize>) -> Plan {
    Plan {
        seed: 1,
        cases,
        timeout: None,
        is_strict: false,
        templates: Templates::default(),
        says: Vec::new(),
    }
}

/// A program that follows the model under some variants.
struct Imitation<E: Verifiable> {
    variants: Vec<usize>,
    read_case: fn(&CaseFiles) -> Option<E::Case>,
    exercise: PhantomData<fn() -> E>,
}

impl<E: Verifiable> Program for Imitation<E> {
    fn run(&self, job: &Job) -> Result<Output, Diagnostic> {
        let answer = (self.read_case)(&job.files)
            .map(|case| E::predict(&case, &variants_of::<E>(&self.variants)));
        let out = answer.map(|answer| answer.to_string().replace(", ", "\n")).unwrap_or_default();
        Ok(Output {
            command: String::new(),
            out,
            errors: String::new(),
            end: End::Exited(Some(0)),
            took: Duration::ZERO,
        })
    }
}

pub(crate) fn the_model_with_no_variant_is_the_real_rules<E: Verifiable>() {
    for case in survey::checks::<E>(&plan(Some(3000))).iter().flat_map(|check| &check.cases) {
        for case in E::smaller_cases(case).iter().take(5).chain([case]) {
            let (model, right) =
                (E::predict(case, &variants_of::<E>(&[])), right_answer::<E>(case).unwrap());
            assert_eq!(
                model.to_string(),
                right.to_string(),
                "{}{}",
                E::files(case).field,
                E::files(case).script
            );
        }
    }
}

/// Each variant alone, and with one more, is found by its name and within the limit of runs.
pub(crate) fn each_variant_is_named<E: Verifiable>(read_case: fn(&CaseFiles) -> Option<E::Case>) {
    let count = E::VARIANTS.len();
    let mut pairs_named = 0;
    for index in 0..count {
        let other = (7 * index + 11) % count;
        let is_a_pair = E::VARIANTS[other].setting != E::VARIANTS[index].setting;
        for variants in
            [vec![index], vec![index, other]].into_iter().take(1 + usize::from(is_a_pair))
        {
            let mut names: Vec<_> = variants.iter().map(|&it| Some(E::VARIANTS[it].name)).collect();
            let program =
                Imitation::<E> { variants: variants.clone(), read_case, exercise: PhantomData };
            let Ok(verification) = verify::<E>(&program, &plan(None)) else {
                panic!("{names:?} is not judged")
            };
            let mut found: Vec<_> =
                verification.findings.iter().map(|finding| finding.rule).collect();
            let has_a_fault =
                E::VARIANTS.iter().any(|it| !it.is_choice && found.contains(&Some(it.name)));
            assert_eq!(
                verification.status,
                if has_a_fault { Status::Wrong } else { Status::Differs },
                "{names:?}: {found:?}"
            );
            assert!(
                verification.runs <= 400
                    && verification.findings.iter().all(|it| it.kind != FindingKind::Crash)
            );
            names.sort();
            found.sort();
            // One fault of a pair can hide the other, or the two can amount to a third.
            assert!(
                found == names || (variants.len() == 2 && found.iter().all(Option::is_some)),
                "{names:?}: {found:?}"
            );
            pairs_named += usize::from(variants.len() == 2 && found == names);
        }
    }
    assert!(4 * pairs_named >= 3 * count, "{pairs_named} of {count}");
}
