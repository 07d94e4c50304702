//! Writes a student's files into a scratch folder, so that no program runs among the originals.

use std::path::{Path, PathBuf};

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{cause, quoted};
use clearway_course::work::{WorkFile, own_paths};
use clearway_system::write_with_folders;

use crate::build::is_clearway;

/// Gives the paths that were written. Each file may be run, since an archive may have lost its mode.
pub fn files(files: &[&WorkFile], folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut written = Vec::new();
    for (file, own_path) in files.iter().zip(own_paths(files)) {
        let (Ok(content), path) = (file.read(), folder.join(own_path)) else { continue };
        if is_clearway(&path.to_string_lossy(), &content.bytes) {
            continue;
        }
        write_program(&path, &content.bytes)?;
        written.push(path);
    }
    if written.is_empty() {
        let why = files
            .iter()
            .find_map(|file| file.read().err())
            .unwrap_or("there is no file".to_owned());
        return Err(Diagnostic::error(format!("the work cannot be read: {why}")));
    }
    Ok(written)
}

/// Never writes over a different file. Windows and macOS take `Main.c` and `main.c` for one.
pub(super) fn write_program(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    if std::fs::read(path).is_ok_and(|earlier| earlier != bytes) {
        let name = quoted(&path.file_name().unwrap_or_default().to_string_lossy());
        return Err(Diagnostic::error(format!(
            "two different files would be {name} on this system"
        )));
    }
    let write = || {
        write_with_folders(path, bytes)?;
        #[cfg(unix)]
        std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
        Ok(())
    };
    write().map_err(|error| {
        Diagnostic::error(format!("the files cannot be unpacked: {}", cause(&error)))
    })
}
