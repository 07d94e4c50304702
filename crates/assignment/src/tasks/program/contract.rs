//! What a program is marked on: an assignment's rules, its checks' weights and the instructor's cases.

use clearway_core::base::source::{Diagnostic, Source};
use clearway_core::base::text::{did_you_mean, quoted};
use clearway_judge::examine::{Examine, Rules};
use clearway_judge::verify::Exam;
use clearway_judge::verify::contract::{self, Contract, OwnCase};
use serde::Deserialize;

use crate::folder::entries::is_slip_for;
use crate::folder::format::{Assignment, Check, SECOND_FORMAT, weight_of};
use crate::folder::read::{check_weights, error_at_key, from_toml};

/// A check's name as a folder has it, such as `volley-then-move`.
pub fn folder_name(check: &str) -> String {
    let words =
        check.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

impl Assignment {
    pub fn contract(&self) -> Result<&Contract, Diagnostic> {
        self.contract
            .as_deref()
            .ok_or_else(|| Diagnostic::error("this assignment asks for no program"))
    }

    pub fn read_contract<E: Examine>(
        &mut self,
        source: &Source,
        own_cases: Vec<OwnCase>,
    ) -> Result<Contract, Diagnostic> {
        let exam = Exam::with_rules::<E>(self.read_rules(source)?);
        let mut contract = Contract::new(exam, self.seed.unwrap_or_default());
        let built_in = contract.checks.len();
        let mut has_own_cases = Vec::new();
        for mut case in own_cases {
            case.check = self.check_for(&case, &contract.checks[..built_in])?;
            case.check = has_own_cases
                .iter()
                .find(|it: &&String| folder_name(it) == folder_name(&case.check))
                .unwrap_or(&case.check)
                .clone();
            contract.add(&case)?;
            has_own_cases.push(case.check);
        }
        self.check_names(source, &contract)?;
        check_weights(source, self.checks.iter().map(|check| &check.weight), "check")?;

        let weights = self.checks.iter().map(|check| weight_of(&check.weight));
        let mean = weights.sum::<f64>() / self.checks.len() as f64;
        for (index, mut check) in std::mem::take(&mut contract.checks).into_iter().enumerate() {
            check.weight =
                match self.checks.iter().find(|listed| *listed.name.get_ref() == check.name) {
                    Some(listed) => weight_of(&listed.weight),
                    // Rounded, so that a student can redo the sum.
                    None if index >= built_in => {
                        let weight = (100.0 * mean).ceil() / 100.0;
                        let note = format!(
                            "your cases make a new check {}, of weight {weight}",
                            quoted(&check.name)
                        );
                        let help = "list it as a [[check]] to give it another weight".to_owned();
                        self.notes.push(Diagnostic::note(note).with_help(help));
                        weight
                    }
                    None if self.format == SECOND_FORMAT
                        && !has_own_cases.contains(&check.name) =>
                    {
                        continue;
                    }
                    None => {
                        let error = error_at_key(
                            source,
                            "check",
                            format!("the check {} is not listed", quoted(&check.name)),
                        );
                        return Err(error.with_help(
                            "to leave a check out of the mark, give it `weight = 0`".to_owned(),
                        ));
                    }
                };
            contract.checks.push(check);
        }
        Ok(contract)
    }

    /// The check that a case's folder names. A near miss is an error, since it would make a new check.
    fn check_for(
        &self,
        case: &OwnCase,
        built_in: &[contract::Check],
    ) -> Result<String, Diagnostic> {
        let listed = self.checks.iter().map(|check| check.name.get_ref());
        let mut names = built_in.iter().map(|check| &check.name).chain(listed);
        let folder = folder_name(&case.check);
        if let Some(name) = names.clone().find(|name| folder_name(name) == folder) {
            return Ok(name.clone());
        }
        let Some(near) = names.find(|name| is_slip_for(&folder, &folder_name(name))) else {
            return Ok(case.check.clone());
        };
        let error = format!("{} is in a folder that names no check", case.field.name());
        let help = format!(
            "did you mean `{}`? To make a new check, list {} as a [[check]]",
            folder_name(near),
            quoted(&case.check)
        );
        Err(Diagnostic::error(error).with_help(help))
    }

    fn read_rules<R: Rules>(&self, source: &Source) -> Result<R, Diagnostic> {
        #[derive(Deserialize)]
        struct File<R> {
            rules: Option<R>,
        }
        // The file is read again, now with the exercise's own type, so that an error has its line.
        let rules = from_toml::<File<R>>(source)?.rules.unwrap_or_default();
        // A list that is too long for its type is cut short without a word.
        let kept = toml::Table::try_from(&rules).unwrap_or_default();
        let mut given = self.rules.iter().flatten();
        if let Some((key, _)) = given.find(|&(key, value)| kept.get(key) != Some(value)) {
            let error = error_at_key(source, key, format!("a part of `{key}` has no meaning"));
            return Err(
                error.with_help(kept.get(key).map(|it| format!("what can be read is {it}")))
            );
        }
        rules.validate().map_err(|bad| {
            let is_set =
                |key: &&str| self.rules.as_ref().is_some_and(|rules| rules.contains_key(*key));
            error_at_key(source, bad.keys.into_iter().find(is_set).unwrap_or("rules"), bad.reason)
        })?;
        Ok(rules)
    }

    fn check_names(&self, source: &Source, contract: &Contract) -> Result<(), Diagnostic> {
        let known = || contract.checks.iter().map(|check| check.name.as_str());
        for (index, Check { name, .. }) in self.checks.iter().enumerate() {
            let text = name.get_ref();
            let error = |message| Diagnostic::error(message).at(source, name.span(), "");
            if !known().any(|known| known == text) {
                return Err(error(format!("there is no check {}", quoted(text)))
                    .with_help(did_you_mean(text, known())));
            }
            if self.checks[..index].iter().any(|earlier| earlier.name.get_ref() == text) {
                return Err(error(format!("the check {} is listed twice", quoted(text))));
            }
        }
        Ok(())
    }
}
