//! All that `verify` needs of an exercise, without the exercise's types.
//!
//! The rest of `verify` is written against this, and so is compiled once for all exercises.

use std::sync::Arc;

use clearway_core::base::json;
use clearway_core::base::random::Random;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::engine::report::Report;
use clearway_core::engine::transcribe::Detail;
use clearway_course::marks::Finding;

use super::set::{KindSet, VariantSet};
use crate::examine::{
    Answer, Answers, CaseFiles, CaseKind, Check, Convention, Examine, Latitude, Tweak, Variant,
};

pub struct Exam {
    pub name: &'static str,
    pub(super) variants: Vec<Variant>,
    /// For each variant, those that change the same rule, and itself.
    pub(super) rivals: Vec<VariantSet>,
    pub(super) kinds: Vec<CaseKind>,
    pub(super) tweaks: &'static [Tweak],
    pub(super) convention: Convention,
    pub answers: Answers,
    /// Whether the program was written to an assignment's statement.
    pub(super) is_contract: bool,
    pub(super) aimed_cases: fn() -> Vec<Check<Case>>,
    pub(super) random_case: fn(&mut Random) -> Case,
}

/// A field and a script.
pub(super) type Case = Arc<dyn AnyCase>;

pub(super) trait AnyCase: Send + Sync {
    fn files(&self) -> CaseFiles;

    fn template_values(&self) -> serde_json::Value;

    fn kinds(&self) -> KindSet;

    /// Cases that are each a little smaller, the smallest first.
    fn smaller(&self) -> Vec<Case>;

    /// What a program with these variants would answer.
    fn predict(&self, variants: VariantSet) -> Answer;

    /// Runs it by the real rules.
    fn run(&self) -> Result<RightResult, Diagnostic>;
}

pub(super) struct RightResult {
    pub(super) answer: Answer,
    /// What `run` prints: with `--quiet`, without it, and as JSON.
    pub(super) result: String,
    pub(super) transcript: String,
    pub(super) json: Vec<u8>,
}

impl Exam {
    pub fn of<E: Examine>() -> Self {
        // Two changes to the same rule give other rules in the other order.
        let rivals = |one: usize| {
            let is_rival = |&other: &usize| {
                other == one || rules::<E>([one, other]) != rules::<E>([other, one])
            };
            (0..E::VARIANTS.len()).filter(is_rival).collect()
        };
        Self {
            name: E::NAME,
            variants: E::VARIANTS.iter().map(|(variant, _)| *variant).collect(),
            rivals: (0..E::VARIANTS.len()).map(rivals).collect(),
            kinds: E::KINDS.iter().map(|(kind, _)| *kind).collect(),
            tweaks: E::TWEAKS,
            convention: E::CONVENTION,
            answers: E::ANSWERS,
            is_contract: false,
            aimed_cases: || {
                let erased = |Check { name, cases }: Check<E::Case>| Check {
                    name,
                    cases: cases.into_iter().map(erase::<E>).collect(),
                };
                E::aimed_cases().into_iter().map(erased).collect()
            },
            random_case: |random| erase::<E>(E::random_case(random)),
        }
    }

    /// The exam with no choice left open, and with only the result's lines to print.
    pub fn under_contract(mut self) -> Self {
        self.is_contract = true;
        self.variants.iter_mut().for_each(|variant| variant.is_choice = false);
        self.kinds.iter_mut().for_each(|kind| kind.latitude = Latitude::None);
        self.answers.excuses = |_, _| false;
        if self.convention == Convention::FilesAndTranscript {
            self.convention = Convention::Files;
        }
        self
    }

    /// The wrong rules that these findings name, each by its own name.
    pub fn mistakes(&self, findings: &[Finding]) -> Vec<&'static str> {
        let is_found =
            |name: &&str| findings.iter().any(|finding| finding.rule.as_deref() == Some(name));
        self.variants.iter().filter(|it| !it.is_choice).map(|it| it.name).filter(is_found).collect()
    }

    /// The parts of `got` that differ from `expected`.
    pub(super) fn differences(&self, got: &Answer, expected: &Answer) -> Vec<&'static str> {
        (self.answers.differences)(got, expected)
    }

    pub(super) fn agree(&self, got: &Answer, expected: &Answer) -> bool {
        self.differences(got, expected).is_empty()
    }

    /// Those of `set` that the statement allows.
    pub(super) fn choices(&self, set: VariantSet) -> VariantSet {
        set.iter().filter(|&index| self.variants[index].is_choice).collect()
    }
}

fn rules<E: Examine>(variants: impl IntoIterator<Item = usize>) -> E::Rules {
    let mut rules = E::Rules::default();
    for index in variants {
        (E::VARIANTS[index].1)(&mut rules);
    }
    rules
}

struct CaseOf<E: Examine>(E::Case);

pub(super) fn erase<E: Examine>(case: E::Case) -> Case {
    Arc::new(CaseOf::<E>(case))
}

impl<E: Examine> AnyCase for CaseOf<E> {
    fn files(&self) -> CaseFiles {
        E::files(&self.0)
    }

    fn template_values(&self) -> serde_json::Value {
        E::template_values(&self.0)
    }

    fn kinds(&self) -> KindSet {
        (0..E::KINDS.len()).filter(|&kind| (E::KINDS[kind].1)(&self.0)).collect()
    }

    fn smaller(&self) -> Vec<Case> {
        E::smaller_cases(&self.0).into_iter().map(erase::<E>).collect()
    }

    fn predict(&self, variants: VariantSet) -> Answer {
        E::predict(&self.0, &rules::<E>(variants.iter()))
    }

    fn run(&self) -> Result<RightResult, Diagnostic> {
        let files = self.files();
        let options = E::Options::default();
        let run = || {
            let field = E::parse_field(&Source::new("field", files.field), &options).ok()?.value;
            let script = E::parse_script(&Source::new("script", files.script), &options).ok()?;
            let report = Report::<E>::new(&field, &script);
            let text = |detail| {
                let mut text = Vec::new();
                E::write_text(&mut text, &field, detail, report.results()).ok()?;
                String::from_utf8(text).ok()
            };
            let (result, transcript) = (text(Detail::Verdict)?, text(Detail::Transcript)?);
            let mut json = Vec::new();
            json::write_line(&mut json, &report.json()).ok()?;
            let answer = E::right_answer(&report.results().next()?.verdict);
            Some(RightResult { answer, result, transcript, json })
        };
        run().ok_or_else(|| Diagnostic::error("one of Clearway's own cases cannot be run"))
    }
}
