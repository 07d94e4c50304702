//! Checks that hold for any exercise, which `verify_tests.rs` runs for each.

use std::time::Duration;

use super::exam::{Case, Exam, erase};
use super::finding::FindingKind;
use super::set::VariantSet;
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
struct Imitation<'a> {
    exam: &'a Exam,
    variants: VariantSet,
    read_case: &'a (dyn Fn(&CaseFiles) -> Option<Case> + Sync),
}

impl Program for Imitation<'_> {
    fn run(&self, job: &Job) -> Result<Output, Diagnostic> {
        let answer = (self.read_case)(&job.files).map(|case| case.predict(self.variants));
        let describe = self.exam.answers.describe;
        let out = answer.map(|it| describe(&it, None).replace(", ", "\n")).unwrap_or_default();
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
    let checks = survey::checks(&Exam::of::<E>(), &plan(Some(3000)));
    for case in checks.iter().flat_map(|check| &check.cases) {
        for case in case.smaller().iter().take(5).chain([case]) {
            let right = case.run().unwrap().answer;
            assert_eq!(case.predict(VariantSet::EMPTY), right, "{:?}", case.files());
        }
    }
}

/// Each variant alone, and with one more, is found by its name and within the limit of runs.
pub(crate) fn each_variant_is_named<E: Verifiable>(read_case: fn(&CaseFiles) -> Option<E::Case>) {
    let exam = &Exam::of::<E>();
    let read_case = &|files: &CaseFiles| read_case(files).map(erase::<E>);
    let count = exam.variants.len();
    let mut pairs_named = 0;
    for index in 0..count {
        let other = (7 * index + 11) % count;
        let is_a_pair = !exam.rivals[index].contains(other);
        for variants in
            [vec![index], vec![index, other]].into_iter().take(1 + usize::from(is_a_pair))
        {
            let mut names: Vec<_> =
                variants.iter().map(|&it| Some(exam.variants[it].name)).collect();
            let program =
                Imitation { exam, variants: variants.iter().copied().collect(), read_case };
            let Ok(verification) = verify(exam, &program, &plan(None)) else {
                panic!("{names:?} is not judged")
            };
            let mut found: Vec<_> =
                verification.findings.iter().map(|finding| finding.rule).collect();
            let has_a_fault =
                exam.variants.iter().any(|it| !it.is_choice && found.contains(&Some(it.name)));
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
