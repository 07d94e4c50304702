//! Runs students' programs as a user of their own, who can read nothing of the instructor's.

use std::io;
use std::path::Path;
use std::process::Command;

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::quoted;

pub struct User {
    #[cfg_attr(not(unix), expect(dead_code))]
    user_and_group: [u32; 2],
}

impl User {
    /// Fails unless there is such a user, and this process may act as them.
    pub fn named(name: &str) -> Result<Self, Diagnostic> {
        let id = |arguments: &[&str]| {
            let output = Command::new("id").args(arguments).output().ok()?;
            String::from_utf8(output.stdout).ok()?.trim().parse::<u32>().ok()
        };
        if id(&["-u"]) != Some(0) {
            return Err(Diagnostic::error("only root can run programs as another user"));
        }
        match (id(&["-u", "--", name]), id(&["-g", "--", name])) {
            (Some(user @ 1..), Some(group)) => Ok(Self { user_and_group: [user, group] }),
            _ => Err(Diagnostic::error(format!("there is no ordinary user {} here", quoted(name)))),
        }
    }

    /// Gives them the command, and its `folder`, which lies two deep in a scratch folder.
    #[cfg(unix)]
    pub(super) fn hand_over(&self, mut command: Command, folder: &Path) -> io::Result<Command> {
        use std::os::unix::fs::{PermissionsExt, lchown};
        use std::os::unix::process::CommandExt;

        let [user, group] = self.user_and_group;
        for entry in walkdir::WalkDir::new(folder) {
            lchown(entry?.path(), Some(user), Some(group))?;
        }
        // They may pass through the folders above, and not list them.
        for above in folder.ancestors().skip(1).take(2) {
            std::fs::set_permissions(above, PermissionsExt::from_mode(0o711))?;
        }
        let kept: Vec<_> = command
            .get_envs()
            .filter_map(|(name, value)| Some((name.to_owned(), value?.to_owned())))
            .collect();
        command
            .env_clear()
            .envs(kept)
            .env("HOME", folder)
            .env("LANG", "C.UTF-8")
            .uid(user)
            .gid(group);
        Ok(command)
    }

    #[cfg(not(unix))]
    pub(super) fn hand_over(&self, _: Command, _: &Path) -> io::Result<Command> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
