//! Finds the instructor's own cases: `cases/CHECK/NAME.field` and `NAME.script`.

use clearway_core::base::files;
use clearway_core::base::source::Diagnostic;
use clearway_judge::marking::OwnCase;
use walkdir::WalkDir;

use crate::folder::{Folder, is_litter};

const HOW: &str =
    "a case is two files, such as cases/corners/one.field and cases/corners/one.script";

/// Any other file is an error, so that no case is left out unnoticed.
pub fn own_cases(folder: &Folder) -> Result<Vec<OwnCase>, Diagnostic> {
    let Some(root) = folder.cases()? else { return Ok(Vec::new()) };
    let mut cases = Vec::new();
    for entry in WalkDir::new(root)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()))
    {
        let entry =
            entry.map_err(|error| Diagnostic::error(format!("cannot read the cases: {error}")))?;
        let path = entry.path();
        let [field, script] = ["field", "script"].map(|extension| path.with_extension(extension));
        let refuse =
            |why: &str| Err(Diagnostic::error(format!("{} {why}", path.display())).with_help(HOW));
        if entry.file_type().is_dir() {
            continue;
        } else if entry.depth() != 2 {
            return refuse("is not in the folder of a check");
        } else if path != field && path != script {
            return refuse("is neither a .field nor a .script");
        } else if !field.exists() || !script.exists() {
            return refuse("is only half of a case");
        } else if path == field {
            cases.push(OwnCase {
                check: path.parent().map(files::short_name).unwrap_or_default(),
                is_open: is_open(&files::short_name(path)),
                field: files::read(&field, None)?,
                script: files::read(&script, None)?,
            });
        }
    }
    Ok(cases)
}

/// `open-far` and `Open 2` are, but `opening-move` and `not-open` are not.
fn is_open(name: &str) -> bool {
    name.split(|sign: char| !sign.is_alphabetic())
        .next()
        .is_some_and(|it| it.eq_ignore_ascii_case("open"))
}
