//! What a program is marked on: an assignment's rules, its checks' weights and the instructor's cases.

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::quoted;
use clearway_judge::exam::examine::Examine;
use clearway_judge::marking::{Contract, OwnCase};

use super::own_cases::own_cases;
use crate::folder::{Folder, SECOND_FORMAT, is_slip_for, weight_of};
use crate::tasks::Context;

/// A check's name as a folder has it, such as `volley-then-move`.
pub(crate) fn folder_name(check: &str) -> String {
    let words =
        check.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

pub(super) fn read<E: Examine>(folder: &Folder, context: &Context) -> Result<Contract, Diagnostic> {
    let assignment = &folder.assignment;
    let with_rules =
        |rules| Contract::of::<E>(rules, assignment.stage, assignment.seed.unwrap_or_default());
    let mut contract = with_rules(folder.rules()?);
    let built_in = contract.checks.len();
    let mut with_own_cases = Vec::new();
    for mut case in own_cases(folder)? {
        let listed = assignment.checks.iter().map(|check| check.name.get_ref());
        let names: Vec<&String> =
            contract.checks[..built_in].iter().map(|it| &it.name).chain(listed).collect();
        case.check = check_for(&case, &names)?;
        contract.add(&case)?;
        with_own_cases.push(case.check);
    }

    folder
        .check_listed(&Vec::from_iter(contract.checks.iter().map(|check| check.name.as_str())))?;
    let weights = assignment.checks.iter().map(|check| weight_of(&check.weight));
    // Rounded, so that a student can redo the sum.
    let mean = (100.0 * weights.sum::<f64>() / assignment.checks.len() as f64).ceil() / 100.0;
    for (index, mut check) in std::mem::take(&mut contract.checks).into_iter().enumerate() {
        check.weight = match folder.weight_of(&check.name) {
            Ok(weight) => weight,
            Err(_) if index >= built_in => {
                let note = format!(
                    "your cases make a new check {}, of weight {mean}",
                    quoted(&check.name)
                );
                let help = "list it as a [[check]] to give it another weight".to_owned();
                (context.tell)(&[Diagnostic::note(note).with_help(help)]);
                mean
            }
            Err(_)
                if assignment.format == SECOND_FORMAT && !with_own_cases.contains(&check.name) =>
            {
                continue;
            }
            Err(unlisted) => return Err(unlisted),
        };
        contract.checks.push(check);
    }
    if !contract.exam.has_classic_rules
        && let Some(free) =
            contract.checks.iter().take(built_in).find(|it| it.weight > 0.0 && it.is_free())
    {
        return Err(folder.blame_rule(&free.name, |rules| {
            with_rules(rules).checks.iter().any(|check| check.name == free.name && !check.is_free())
        }));
    }
    Ok(contract)
}

/// The check that a case's folder names. A near miss is an error, since it would make a new check.
fn check_for(case: &OwnCase, names: &[&String]) -> Result<String, Diagnostic> {
    let folder = folder_name(&case.check);
    if let Some(&name) = names.iter().find(|name| folder_name(name) == folder) {
        return Ok(name.clone());
    }
    let Some(near) = names.iter().find(|name| is_slip_for(&folder, &folder_name(name))) else {
        return Ok(case.check.clone());
    };
    let error = format!("{} is in a folder that names no check", case.field.name());
    let (meant, own) = (folder_name(near), quoted(&case.check));
    let help = format!("did you mean `{meant}`? To make a new check, list {own} as a [[check]]");
    Err(Diagnostic::error(error).with_help(help))
}
