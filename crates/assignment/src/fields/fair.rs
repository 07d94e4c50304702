//! Makes fields that all differ, and whose proven bests are within 2% of one value.

use std::collections::HashSet;

use clearway_core::base::parallel;
use clearway_core::base::random::MAX_SEED;
use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::engine::describe::Describe;
use clearway_core::engine::exercise::Run;
use clearway_core::engine::generate::Generate;
use clearway_core::engine::search::{Solve, Solver, Status};
use clearway_practice::generate::{Recipe, generate};
use sha2::{Digest, Sha256};

/// The fields whose median best is the value to aim at.
const SAMPLES: u64 = 15;
/// The most fields that are tried for one student, and the most of them that may go unproven.
const MOST_TRIES: u64 = 5000;
const MOST_UNPROVEN: usize = 3;

/// Makes the fields of one puzzle.
pub struct FieldMaker<'a, E: Describe> {
    pub puzzle: &'a str,
    pub recipe: Recipe,
    pub seed: u64,
    pub options: &'a E::Options,
    pub solver: &'a Solver<'a>,
}

pub struct ProvenField {
    pub text: String,
    pub best: u64,
    /// A script with that value.
    pub script: String,
    /// The number of the try that gave it.
    number: u64,
}

impl<E: Describe + Solve + Generate> FieldMaker<'_, E> {
    /// The first of `owner`'s fields, from try `first` on, whose proven best `suits`. It depends on
    /// no one else's, so a class can grow without changing it.
    fn find(
        &self,
        owner: &str,
        first: u64,
        suits: impl Fn(u64) -> bool,
    ) -> Result<ProvenField, Diagnostic> {
        let mut unproven = 0;
        for number in first..first + MOST_TRIES {
            let digest = Sha256::digest(format!("{} {} {owner} {number}", self.seed, self.puzzle));
            let seed =
                digest[..8].iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte)) & MAX_SEED;
            let text = generate::<E>(&self.recipe, seed)?;
            let field = E::parse_field(&Source::new(self.puzzle, text.as_str()), self.options);
            let field = field?.value;
            let solution = self.solver.solve(&Run::<E>::new(&field), self.options);
            match solution.value.and_then(|value| u64::try_from(value).ok()) {
                Some(best) if solution.status == Status::Optimal && suits(best) => {
                    let script = E::script_text(&solution.actions.unwrap_or_default());
                    return Ok(ProvenField { text, best, script, number });
                }
                _ if solution.status == Status::Optimal => {}
                _ if unproven == MOST_UNPROVEN => {
                    return Err(cannot_prove(&format!("the fields of {}", self.puzzle)));
                }
                _ => unproven += 1,
            }
        }
        Err(self.too_few())
    }

    fn too_few(&self) -> Diagnostic {
        Diagnostic::error(format!(
            "{} has too few different fields of equal worth for this class",
            self.puzzle
        ))
        .with_option("--size WxH makes them larger")
    }

    /// One field for the whole class.
    pub fn shared(&self) -> Result<ProvenField, Diagnostic> {
        self.find("", 0, |_| true)
    }

    /// The value that is usual for the best of such fields.
    pub fn usual_best(&self) -> Result<u64, Diagnostic> {
        let sample =
            |number: &u64| Ok::<_, Diagnostic>(self.find("", number * MOST_TRIES, |_| true)?.best);
        let mut bests = parallel::try_map(&Vec::from_iter(0..SAMPLES), sample)?;
        bests.sort_unstable();
        Ok(bests[bests.len() / 2])
    }

    /// A field for each of `owners`, unlike those that are `taken`. Calls `on_field` as each is found.
    pub fn own(
        &self,
        owners: &[&str],
        aim: u64,
        mut taken: HashSet<String>,
        on_field: &(dyn Fn() + Sync),
    ) -> Result<Vec<ProvenField>, Diagnostic> {
        let is_fair = |best: u64| 50 * best.abs_diff(aim) <= aim;
        let first_try = |owner: &&str| self.find(owner, 0, is_fair).inspect(|_| on_field());
        let mut fields = parallel::try_map(owners, first_try)?;
        for (field, owner) in fields.iter_mut().zip(owners) {
            while !taken.insert(field.text.trim().to_owned()) {
                if field.number > MOST_TRIES {
                    return Err(self.too_few());
                }
                *field = self.find(owner, field.number + 1, is_fair)?;
            }
        }
        Ok(fields)
    }
}

pub fn cannot_prove(what: &str) -> Diagnostic {
    Diagnostic::error(format!(
        "the best script for {what} is not proven in the time, so marks would depend on the machine"
    ))
    .with_help("use a smaller field")
    .with_option("--time-limit SECONDS gives the solver longer")
}
