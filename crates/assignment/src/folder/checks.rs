//! The `[rules]` and the `[[check]]`s of an assignment, which only its task can make sense of.

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::quoted;
use clearway_judge::exam::examine::Rules;
use serde::Deserialize;

use super::read::{check_weights, error_at_key, from_toml};
use super::{Folder, ListedCheck, weight_of};

impl Folder {
    pub(crate) fn rules<R: Rules>(&self) -> Result<R, Diagnostic> {
        #[derive(Deserialize)]
        struct File<R> {
            rules: Option<R>,
        }
        let (source, given) = (&self.source, &self.assignment.rules);
        // The file is read again, now with the exercise's own type, so that an error has its line.
        let rules = from_toml::<File<R>>(source)?.rules.unwrap_or_default();
        // A list that is too long for its type is cut short without a word.
        let kept = toml::Table::try_from(&rules).unwrap_or_default();
        if let Some((key, _)) =
            given.iter().flatten().find(|&(key, value)| kept.get(key) != Some(value))
        {
            let error = error_at_key(source, key, format!("a part of `{key}` has no meaning"));
            return Err(match kept.get(key) {
                Some(read) => error.with_help(format!("what can be read is {read}")),
                None => error,
            });
        }
        rules.validate().map_err(|bad| {
            let is_set = |key: &&str| given.as_ref().is_some_and(|rules| rules.contains_key(*key));
            error_at_key(source, bad.keys.into_iter().find(is_set).unwrap_or("rules"), bad.reason)
        })?;
        Ok(rules)
    }

    /// The error for rules under which one answer passes a `check`. It points at the first key
    /// without which they `are_sound`.
    pub(crate) fn blame_rule<R: Rules>(
        &self,
        check: &str,
        are_sound: impl Fn(R) -> bool,
    ) -> Diagnostic {
        let given = self.assignment.rules.clone().unwrap_or_default();
        let is_to_blame = |key: &&String| {
            let mut others = given.clone();
            others.remove(*key);
            others.try_into().is_ok_and(|rules: R| rules.validate().is_ok() && are_sound(rules))
        };
        let key =
            given.keys().find(is_to_blame).or(given.keys().next()).map_or("rules", String::as_str);
        let error = format!(
            "with this `{key}`, one answer passes every case of the check {}",
            quoted(check)
        );
        error_at_key(&self.source, key, error)
            .with_help("change the rule, or give that check `weight = 0`")
    }

    /// Refuses a listed check that is not `known`, is listed twice, or has a weight that makes no sense.
    pub(crate) fn check_listed(&self, known: &[&str]) -> Result<(), Diagnostic> {
        let listed = &self.assignment.checks;
        for (index, ListedCheck { name, .. }) in listed.iter().enumerate() {
            let text = name.get_ref();
            let error = |message| Diagnostic::error(message).at(&self.source, name.span());
            if !known.contains(&text.as_str()) {
                let error = error(format!("there is no check {}", quoted(text)));
                return Err(error.suggesting(text, known.iter().copied()));
            }
            if listed[..index].iter().any(|earlier| earlier.name.get_ref() == text) {
                return Err(error(format!("the check {} is listed twice", quoted(text))));
            }
        }
        check_weights(&self.source, listed.iter().map(|check| &check.weight), "check")
    }

    /// Fails if the check is not listed.
    pub(crate) fn weight_of(&self, check: &str) -> Result<f64, Diagnostic> {
        let listed = self.assignment.checks.iter().find(|listed| listed.name.get_ref() == check);
        listed.map(|listed| weight_of(&listed.weight)).ok_or_else(|| {
            error_at_key(
                &self.source,
                "check",
                format!("the check {} is not listed", quoted(check)),
            )
            .with_help("to leave a check out of the mark, give it `weight = 0`")
        })
    }
}
