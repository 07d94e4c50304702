//! Judges one file, and gives one student a row.

use super::roster::Student;
use super::{Best, Percent, Row};
use crate::base::source::Source;
use crate::engine::exercise::Verdict;
use crate::engine::present::{Coach, Remark};
use crate::verbs::explain::Adviser;

pub(crate) struct Marker<'a, E: Coach> {
    pub(crate) field: &'a E::Field,
    pub(crate) options: &'a E::Options,
    /// Whether scripts are kept for advice. Otherwise memory does not grow with their sizes.
    pub(crate) keeps_scripts: bool,
}

/// A valid script's run.
pub(crate) struct Attempt<E: Coach> {
    outcome: &'static str,
    pub(crate) passed: bool,
    pub(crate) value: u64,
    pub(crate) feedback: String,
    flag: Option<&'static str>,
    mistakes: Vec<&'static str>,
    kept: Option<(Source, E::Script)>,
}

/// Why a file is no script.
pub(super) struct Invalid {
    pub(super) reason: String,
    /// Whether it is text, and so may be what the student meant to hand in.
    pub(super) is_text: bool,
}

pub(super) type Judgement<E> = Result<Attempt<E>, Invalid>;

impl Invalid {
    pub(super) fn unreadable(reason: impl std::fmt::Display) -> Self {
        Self { reason: format!("the file cannot be read: {reason}"), is_text: false }
    }
}

impl<E: Coach> Marker<'_, E> {
    pub(super) fn judge(&self, source: Source) -> Judgement<E> {
        match E::parse_script(&source, self.options) {
            Ok(script) => {
                let attempt = self.attempt(&source, &script);
                Ok(Attempt { kept: self.keeps_scripts.then_some((source, script)), ..attempt })
            }
            Err(error) => {
                let shown = if self.keeps_scripts { usize::MAX } else { 1 };
                let faults: Vec<_> =
                    error.diagnostics().iter().take(shown).map(|fault| fault.one_line()).collect();
                Err(Invalid { reason: faults.join("\n"), is_text: !source.is_foreign() })
            }
        }
    }

    pub(crate) fn attempt(&self, source: &Source, script: &E::Script) -> Attempt<E> {
        // The options for marking make every script one sequence.
        let account = E::account(
            self.field,
            self.options,
            E::sequences(script).flat_map(|sequence| sequence.actions),
        );
        let mut mistakes: Vec<_> =
            account.remarks.iter().filter_map(|remark| remark.mistake).collect();
        mistakes.dedup();
        let passed = E::meets_goal(self.field, self.options, &account.verdict);
        let first_slip = account
            .remarks
            .iter()
            .find(|remark| passed && remark.mistake.is_some() && remark.span.is_some());
        let most_useful = first_slip.unwrap_or(&account.remarks[0]);
        Attempt {
            outcome: account.verdict.outcome_name(),
            passed,
            value: account.verdict.value(),
            feedback: most_useful.one_line(source),
            flag: E::review_flag(self.field, script, &account.verdict),
            mistakes,
            kept: None,
        }
    }

    pub(crate) fn row(&self, student: Student<E>, best: Best, adviser: Option<&Adviser<E>>) -> Row {
        let (mut valid, mut invalid) = (Vec::new(), Vec::new());
        for (file, judgement) in student.files {
            match judgement {
                Ok(attempt) => valid.push((file, attempt)),
                Err(why) => invalid.push((file, why)),
            }
        }
        let refused = Row {
            who: student.who,
            files: Vec::new(),
            outcome: "invalid",
            passed: false,
            value: None,
            percent: Some(Percent::default()),
            flags: Vec::new(),
            feedback: "no file was handed in".to_owned(),
            mistakes: vec!["handed in no valid script"],
        };
        if valid.len() > 1 {
            let files: Vec<String> = valid.into_iter().map(|(file, _)| file).collect();
            let feedback = format!(
                "{} files are valid scripts, so none is marked: {}",
                files.len(),
                files.join(", ")
            );
            let mistakes = vec!["handed in several scripts"];
            return Row {
                files,
                outcome: "ambiguous",
                percent: None,
                flags: vec!["several-files"],
                feedback,
                mistakes,
                ..refused
            };
        }
        let Some((file, attempt)) = valid.pop() else {
            let Some((file, why)) = invalid.into_iter().min_by_key(|(_, why)| !why.is_text) else {
                return refused;
            };
            return Row { files: vec![file], feedback: why.reason, ..refused };
        };

        let (value, best) = (u128::from(attempt.value), best.value());
        let percent = match attempt.passed {
            false => Percent::default(),
            true if E::beats(best, value) => Percent::of(E::share(self.field, value, best)),
            true => Percent::FULL,
        };
        let feedback = match adviser.zip(attempt.kept) {
            Some((adviser, (source, script))) => {
                let accounts =
                    E::sequences(&script).map(|sequence| adviser.advise(sequence.actions));
                accounts
                    .flat_map(|account| account.remarks)
                    .map(|remark: Remark| remark.one_line(&source))
                    .collect::<Vec<_>>()
                    .join("\n")
            }
            None if attempt.passed && E::beats(best, value) => {
                format!("{}; full marks need {}", attempt.feedback, E::MANUAL.phrase(best))
            }
            None => attempt.feedback,
        };
        let Attempt { outcome, passed, mistakes, .. } = attempt;
        let flags = attempt.flag.into_iter().collect();
        Row {
            files: vec![file],
            outcome,
            passed,
            value: Some(attempt.value),
            percent: Some(percent),
            flags,
            feedback,
            mistakes,
            ..refused
        }
    }
}
