//! Writes a student's files into a scratch folder, so that no program runs among the originals.

use std::path::Path;

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::{cause, quoted};

use crate::write_with_folders;

/// The file may be run, since an archive may have lost its mode. It never writes over a different one: Windows and macOS take `Main.c` and `main.c` for one.
pub fn write_program(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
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
