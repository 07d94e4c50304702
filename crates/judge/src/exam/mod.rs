//! All that the judge needs of an exercise and its rules, without the exercise's types.
//!
//! The rest of the judge is written against this, and so is compiled once for all exercises.

pub(crate) mod case;
pub(crate) mod checks;
pub mod examine;
pub mod recipe;
pub(crate) mod set;
pub mod stage;

use std::sync::Arc;

use case::{Case, Model};
use clearway_core::base::random::Random;
use clearway_core::base::source::{Diagnostic, Source};
use examine::{Answer, Answers, CaseKind, Convention, Examine, Latitude, Tweak};
use recipe::{CheckRecipe, Part, check};
use set::VariantSet;
use stage::{Stage, StageCheck};

/// How many are drawn for a stage's check of random cases.
const RANDOM_CASES_OF_A_STAGE: usize = 12;

/// Draws something for the exam's rules.
type Drawer<T> = Box<dyn Fn(Random) -> T + Send + Sync>;
type CaseReader = Box<dyn Fn(&Source, &Source) -> Result<Case, Diagnostic> + Send + Sync>;

pub struct Exam {
    pub name: &'static str,
    /// As `[rules]` has them, with every key.
    pub rules: serde_json::Value,
    pub has_classic_rules: bool,
    pub(crate) variants: Vec<KnownVariant>,
    /// For each variant, those that change the same rule, and itself.
    pub(crate) rivals: Vec<VariantSet>,
    pub(crate) kinds: Vec<CaseKind>,
    pub(crate) tweaks: &'static [Tweak],
    pub(crate) convention: Convention,
    pub answers: Answers,
    pub(crate) recipes: Vec<CheckMaker>,
    pub(crate) random_weight: u8,
    /// `None` for one that is too early for the stage.
    random_case: Drawer<Option<Case>>,
    pub(crate) read_case: CaseReader,
}

pub(crate) struct KnownVariant {
    pub(crate) name: &'static str,
    pub(crate) is_choice: bool,
    pub(crate) summary: String,
}

pub(crate) struct CheckMaker {
    pub(crate) name: &'static str,
    pub(crate) group: &'static str,
    pub(crate) weight: u8,
    pub(crate) part: Part,
    pub(crate) draw: Drawer<Vec<Case>>,
}

impl Exam {
    /// With the classic rules.
    pub fn of<E: Examine>() -> Self {
        Self::with_rules::<E>(E::Rules::default())
    }

    /// The rules must be [valid](examine::Rules::validate).
    pub fn with_rules<E: Examine>(rules: E::Rules) -> Self {
        Self::new::<E>(rules, None)
    }

    /// `stage` is `None` for the whole exercise at once.
    pub(crate) fn new<E: Examine>(
        rules: E::Rules,
        stage: Option<&'static Stage<E::Case, E::Rules>>,
    ) -> Self {
        let values = serde_json::json!(rules);
        let model = Arc::new(Model::<E>::new(rules, stage));
        let count = model.variants.len();
        // Two changes to the same rule give other rules in the other order.
        let rivals = |one: usize| {
            let is_rival = |&other: &usize| {
                other == one || model.behaviour([one, other]) != model.behaviour([other, one])
            };
            (0..count).filter(is_rival).collect()
        };
        let variants = model.variants.iter().map(|(variant, _)| KnownVariant {
            name: variant.name,
            is_choice: variant.is_choice,
            summary: filled_in(variant.summary, &values),
        });
        let (for_drawing, for_reading) = (Arc::clone(&model), Arc::clone(&model));
        Self {
            name: E::NAME,
            has_classic_rules: model.rules == E::Rules::default(),
            variants: variants.collect(),
            rivals: (0..count).map(rivals).collect(),
            kinds: E::KINDS.iter().map(|(kind, _)| *kind).collect(),
            tweaks: E::TWEAKS,
            convention: E::CONVENTION,
            answers: stage.map_or(E::ANSWERS, |stage| stage.answers),
            recipes: check_makers(&model),
            random_weight: E::RANDOM_WEIGHT,
            random_case: Box::new(move |random| {
                for_drawing.adapt(E::random_case(&mut for_drawing.draw(random)))
            }),
            read_case: Box::new(move |field, script| for_reading.read_case(field, script)),
            rules: values,
        }
    }

    /// The exam with no choice left open.
    pub fn under_contract(mut self) -> Self {
        self.variants.iter_mut().for_each(|variant| variant.is_choice = false);
        self.kinds.iter_mut().for_each(|kind| kind.latitude = Latitude::None);
        self.answers.excuses = |_, _| false;
        self
    }

    /// An endless stream of them.
    pub(crate) fn random_cases(&self, mut random: Random) -> impl Iterator<Item = Case> {
        std::iter::repeat_with(move || (self.random_case)(Random::new(random.bits()))).flatten()
    }

    /// The parts of `got` that differ from `expected`.
    pub(crate) fn differences(&self, got: &Answer, expected: &Answer) -> Vec<&'static str> {
        (self.answers.differences)(got, expected)
    }

    pub(crate) fn agree(&self, got: &Answer, expected: &Answer) -> bool {
        self.differences(got, expected).is_empty()
    }

    /// Those of `set` that the statement allows.
    pub(crate) fn choices(&self, set: VariantSet) -> VariantSet {
        set.iter().filter(|&index| self.variants[index].is_choice).collect()
    }
}

fn check_makers<E: Examine>(model: &Arc<Model<E>>) -> Vec<CheckMaker> {
    let maker = |group, recipe: &CheckRecipe<E::Case, E::Rules>| {
        let (model, draw) = (Arc::clone(model), recipe.draw);
        let draw = Box::new(move |random| {
            draw(&mut model.draw(random)).into_iter().filter_map(|case| model.adapt(case)).collect()
        });
        CheckMaker { name: recipe.name, group, weight: recipe.weight, part: recipe.part, draw }
    };
    let recipes =
        || E::CHECKS.iter().flat_map(|group| group.checks.iter().map(|it| (group.name, it)));
    let Some(stage) = model.stage else {
        return recipes().map(|(group, recipe)| maker(group, recipe)).collect();
    };
    let random = check("", 0, Part::Result, |draw| {
        (0..RANDOM_CASES_OF_A_STAGE).map(|_| E::random_case(draw)).collect()
    });
    let of_the_stage = |&StageCheck { name, weight, source, part }| {
        let recipe = recipes().find(|(_, it)| Some(it.name) == source).map_or(&random, |it| it.1);
        maker(stage.title, &check(name, weight, part.unwrap_or(recipe.part), recipe.draw))
    };
    stage.checks.iter().map(of_the_stage).collect()
}

/// A summary with the value of each rule in place of its key in braces.
fn filled_in(summary: &str, rules: &serde_json::Value) -> String {
    let rules = rules.as_object().into_iter().flatten();
    rules.fold(summary.to_owned(), |text, (key, value)| {
        text.replace(&format!("{{{key}}}"), &value.to_string())
    })
}
