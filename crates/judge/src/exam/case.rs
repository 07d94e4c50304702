//! A field and a script of any exercise, under the rules of an exam.

use std::sync::Arc;

use clearway_core::base::json;
use clearway_core::base::random::Random;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::engine::report::Report;
use clearway_core::engine::transcribe::Detail;
use clearway_runner::program::CaseFiles;

use super::examine::{Answer, Examine, RuleChange, Text, Variant, Way};
use super::recipe::Draw;
use super::set::{KindSet, VariantSet};
use super::stage::Stage;

pub(crate) type Case = Arc<dyn AnyCase>;

pub(crate) trait AnyCase: Send + Sync {
    fn files(&self) -> CaseFiles;
    fn template_values(&self) -> serde_json::Value;
    fn kinds(&self) -> KindSet;
    /// Cases that are each a little smaller, the smallest first.
    fn smaller(&self) -> Vec<Case>;
    /// What a program with these variants would answer.
    fn predict(&self, variants: VariantSet) -> Answer;
    /// What it would print.
    fn text(&self, variants: VariantSet) -> Text;
    fn way(&self) -> Way;
    /// What a right program for the classic rules would answer.
    fn classic_answer(&self) -> Answer;
    /// What `run` prints for it, by the classic rules: as text, and as JSON.
    fn run(&self) -> Option<[Vec<u8>; 2]>;

    fn right_answer(&self) -> Answer {
        self.predict(VariantSet::EMPTY)
    }

    fn right_text(&self) -> Text {
        self.text(VariantSet::EMPTY)
    }
}

/// An exercise's rules, and the variants that differ from them.
pub(crate) struct Model<E: Examine> {
    pub(crate) rules: E::Rules,
    pub(crate) variants: Vec<(Variant, RuleChange<E::Behaviour>)>,
    /// `None` for the whole exercise.
    pub(crate) stage: Option<&'static Stage<E::Case, E::Rules>>,
}

impl<E: Examine> Model<E> {
    pub(crate) fn new(rules: E::Rules, stage: Option<&'static Stage<E::Case, E::Rules>>) -> Self {
        // Two variants may come to the same under these rules, or be no change at all.
        let mut behaviours = vec![E::Behaviour::from(rules.clone())];
        let mut variants = E::VARIANTS.to_vec();
        variants.retain(|(_, change)| {
            let mut behaviour = rules.clone().into();
            change(&mut behaviour);
            let is_new = !behaviours.contains(&behaviour);
            behaviours.push(behaviour);
            is_new
        });
        Self { rules, variants, stage }
    }

    pub(crate) fn behaviour(&self, variants: impl IntoIterator<Item = usize>) -> E::Behaviour {
        let mut behaviour = self.rules.clone().into();
        for index in variants {
            (self.variants[index].1)(&mut behaviour);
        }
        behaviour
    }

    pub(crate) fn draw(&self, random: Random) -> Draw<'_, E::Rules> {
        Draw { random, rules: &self.rules }
    }

    /// The case, or what in it the stage does not define.
    fn admit(self: &Arc<Self>, case: E::Case) -> Result<Case, &'static str> {
        match self.stage.and_then(|stage| (stage.too_early)(&case, &self.rules)) {
            Some(too_early) => Err(too_early),
            None => Ok(Arc::new(CaseOf { case, model: Arc::clone(self) })),
        }
    }

    /// A drawn case as the stage can use it, if it can.
    pub(crate) fn adapt(self: &Arc<Self>, mut case: E::Case) -> Option<Case> {
        if let Some(stage) = self.stage {
            (stage.simplify)(&mut case);
        }
        self.admit(case).ok()
    }

    fn answer(&self, case: &E::Case, behaviour: &E::Behaviour) -> Answer {
        let mut answer = E::predict(case, behaviour);
        for &later in self.stage.map_or(&[][..], |stage| stage.answers.later_figures) {
            answer.figures[later] = None;
        }
        answer
    }

    pub(crate) fn read_case(
        self: &Arc<Self>,
        field: &Source,
        script: &Source,
    ) -> Result<Case, Diagnostic> {
        let options = E::Options::default();
        let texts = CaseFiles { field: field.text().to_owned(), script: script.text().to_owned() };

        let parsed = E::parse_field(field, &options)?.value;
        let case = E::case_of(&parsed, &E::parse_script(script, &options)?, &texts);
        case.and_then(|case| self.admit(case)).map_err(|unusual| {
            Diagnostic::error(format!(
                "the case {} has {unusual}, which the statement does not ask of a program",
                field.name()
            ))
        })
    }
}

struct CaseOf<E: Examine> {
    case: E::Case,
    model: Arc<Model<E>>,
}

impl<E: Examine> AnyCase for CaseOf<E> {
    fn files(&self) -> CaseFiles {
        E::files(&self.case)
    }

    fn template_values(&self) -> serde_json::Value {
        E::template_values(&self.case)
    }

    fn kinds(&self) -> KindSet {
        (0..E::KINDS.len())
            .filter(|&kind| (E::KINDS[kind].1)(&self.case, &self.model.rules))
            .collect()
    }

    fn smaller(&self) -> Vec<Case> {
        E::smaller_cases(&self.case).into_iter().flat_map(|case| self.model.admit(case)).collect()
    }

    fn predict(&self, variants: VariantSet) -> Answer {
        self.model.answer(&self.case, &self.model.behaviour(variants.iter()))
    }

    fn text(&self, variants: VariantSet) -> Text {
        let text = E::text(&self.case, &self.model.behaviour(variants.iter()));
        match self.model.stage {
            Some(stage) => (stage.asked_text)(text),
            None => text,
        }
    }

    fn way(&self) -> Way {
        E::way(&self.case, &self.model.rules)
    }

    fn classic_answer(&self) -> Answer {
        self.model.answer(&self.case, &E::Rules::default().into())
    }

    fn run(&self) -> Option<[Vec<u8>; 2]> {
        let (files, options) = (self.files(), E::Options::default());
        let field = E::parse_field(&Source::new("field", files.field), &options).ok()?.value;
        let script = E::parse_script(&Source::new("script", files.script), &options).ok()?;
        let report = Report::<E>::new(&field, &script);
        let (mut text, mut json) = (Vec::new(), Vec::new());
        E::write_text(&mut text, &field, Detail::Transcript, report.results()).ok()?;
        json::write_line(&mut json, &report.json()).ok()?;
        Some([text, json])
    }
}
