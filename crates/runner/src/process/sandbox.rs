//! Runs a command in bubblewrap, where it sees the system's programs, its toolchain and one folder.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

use clearway_core::base::source::Diagnostic;
use clearway_core::base::text::cause;

use super::meter::{Allowance, Meter};
use super::watch;
use super::watch::Watch;
use crate::program::End;
use crate::temp::TempPath;

/// Where the command finds its own folder.
pub(super) const WORK: &str = "/submission";
pub(super) const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
const SYSTEM: [&str; 6] = ["/usr", "/bin", "/sbin", "/lib", "/lib64", "/nix/store"];
/// How the names begin of all that toolchains need in `/etc`. The rest may hold secrets.
const SETTINGS: [&str; 4] = ["alternatives", "crypto-policies", "java", "ld.so.cache"];

const ISOLATION: [&str; 12] = [
    "--unshare-all",
    "--die-with-parent",
    // Otherwise it could type into the user's terminal.
    "--new-session",
    // Once the first process has ended, the kernel has ended all the others.
    "--as-pid-1",
    "--cap-drop",
    "ALL",
    "--proc",
    "/proc",
    "--dev",
    "/dev",
    "--json-status-fd",
    "3",
];

const OWN_NAME: &str = "clearway";
const TRIAL_TIME: Duration = Duration::from_secs(60);

const INSTALL: &str = "on Linux, install it with `sudo apt install bubblewrap` or `sudo dnf install bubblewrap`; \
    on macOS or Windows, mark in a container, as docs/programs.md shows";
const ALLOW: &str = "it needs user namespaces, which this system or container does not allow";
/// Where this is 1, as on Ubuntu 24.04, only a program with a profile may make a user namespace.
const APPARMOR_SWITCH: &str = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
const ALLOW_IN_APPARMOR: &str = "AppArmor stops it until it has its profile: `sudo apt install apparmor-profiles && \
    sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && \
    sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict`";

pub struct Sandbox {
    bubblewrap: PathBuf,
    /// The arguments that show it the system.
    system: Vec<OsString>,
    /// What it must not see, even within the system or a toolchain.
    private: Vec<PathBuf>,
    /// It holds the `/etc/passwd` that programs see.
    scratch: TempPath,
}

/// What the sandbox does with a path. Where both apply, the later one wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mount {
    Show,
    Hide,
}

impl Sandbox {
    /// Fails unless bubblewrap works here. `private` are the command's own files and folders.
    pub fn new<'a>(private: impl Iterator<Item = &'a Path>) -> Result<Self, Diagnostic> {
        let bubblewrap =
            which::which("bwrap").map_err(|_| refusal("bubblewrap is not installed", INSTALL))?;
        let mut private: Vec<PathBuf> = private.map(Path::to_owned).collect();
        private.extend([env::temp_dir(), "/usr/src".into()]);
        let home = env::home_dir().into_iter();
        private.extend(
            home.flat_map(|home| [home.join(".local/share"), home.join(".local/state"), home]),
        );
        // Clearway knows every answer.
        private.extend(
            env::current_exe().into_iter().chain(which::which_all(OWN_NAME).into_iter().flatten()),
        );
        private.extend(SYSTEM_PATH.map(|folder| Path::new(folder).join(OWN_NAME)));
        let private = private.iter().filter_map(|path| path.canonicalize().ok()).collect();

        let sandbox =
            Self { bubblewrap, system: system_mounts(), private, scratch: TempPath::scratch()? };
        match sandbox.try_out().unwrap_or_else(|error| Some(cause(&error))) {
            None => Ok(sandbox),
            Some(why) => {
                let is_apparmor =
                    fs::read_to_string(APPARMOR_SWITCH).is_ok_and(|switch| switch.trim() == "1");
                let cure = if is_apparmor || why.contains("RTM_NEWADDR") {
                    ALLOW_IN_APPARMOR
                } else {
                    ALLOW
                };
                Err(refusal(&format!("bubblewrap does not work here: {why}"), cure))
            }
        }
    }

    /// Sets the sandbox up, and gives what bubblewrap says if it does not work.
    fn try_out(&self) -> io::Result<Option<String>> {
        let (folder, passwd) =
            (self.scratch.path().join("trial"), self.scratch.path().join("passwd"));
        fs::create_dir(&folder)?;
        // .NET and Python's `getpass` look their user up.
        let [user, group] = owner(&fs::metadata(&folder)?);
        fs::write(passwd, format!("student:x:{user}:{group}::/tmp:/bin/sh\n"))?;
        let (command, _) = self.enclose(&["true".into()], &folder, &[], Allowance::BUILD)?;
        let (captured, end) = watch::run(command, &Watch::without_input(TRIAL_TIME), None)?;
        let why = String::from_utf8_lossy(&captured.errors)
            .lines()
            .next()
            .unwrap_or("it does not end")
            .to_owned();
        Ok((end != End::Exited(Some(0))).then_some(why))
    }

    /// The command may write to `folder`, and to a temporary one that is made beside it.
    pub(super) fn enclose(
        &self,
        words: &[OsString],
        folder: &Path,
        toolchains: &[PathBuf],
        allowance: Allowance,
    ) -> io::Result<(Command, Meter)> {
        let (temporary, status) = (folder.with_extension("tmp"), folder.with_extension("status"));
        crate::temp::remove(&temporary);
        fs::create_dir(&temporary)?;
        // A shell opens the status file, and sets the limits that the meter could not see in time.
        let blocks = 2 * allowance.bytes / 512;
        let start = format!(r#"ulimit -c 0; ulimit -f {blocks}; ulimit -n 1024; exec "$@" 3>"$0""#);
        let mut command = Command::new("/bin/sh");
        command.args(["-c", &start]).arg(&status).arg(&self.bubblewrap);
        command.args(ISOLATION).args(["--chdir", WORK]).args(&self.system);
        for (source, place) in [(folder, WORK), (&temporary, "/tmp"), (&temporary, "/dev/shm")] {
            command.arg("--bind").arg(source).arg(place);
        }
        command.arg("--ro-bind").arg(self.scratch.path().join("passwd")).arg("/etc/passwd");
        command.args(self.other_mounts(toolchains));
        command.args(["--remount-ro", "/dev", "--remount-ro", "/"]);
        // As the first process, a program would ignore the signals that it raises.
        command.args(["/bin/sh", "-c", r#""$@" 3>&-; exit"#, "sh"]).args(words);
        command
            .env_clear()
            .env("HOME", "/tmp")
            .env("LANG", "C.UTF-8")
            .env("PATH", SYSTEM_PATH.join(":"));
        Ok((command, Meter::new(status, [folder.to_owned(), temporary], allowance)))
    }

    /// Shows the toolchains, and covers what is private within them or within the system.
    fn other_mounts(&self, toolchains: &[PathBuf]) -> Vec<OsString> {
        let is_in_system = |path: &Path| SYSTEM.iter().any(|it| path.starts_with(it));
        let is_shown = |path: &&PathBuf| {
            is_in_system(path) || toolchains.iter().any(|toolchain| path.starts_with(toolchain))
        };
        // pip puts Clearway beside the Python that installs it.
        let beside = toolchains
            .iter()
            .filter_map(|home| home.join("bin").join(OWN_NAME).canonicalize().ok());
        let beside: Vec<PathBuf> = beside.collect();
        let covered: Vec<&PathBuf> = self.private.iter().chain(&beside).filter(is_shown).collect();
        let is_needed = |home: &&PathBuf| {
            home.parent().is_some()
                && (!is_in_system(home) || covered.iter().any(|it| home.starts_with(it)))
        };
        let mut mounts: Vec<(&PathBuf, Mount)> =
            toolchains.iter().filter(is_needed).map(|toolchain| (toolchain, Mount::Show)).collect();
        mounts.extend(covered.iter().map(|&path| (path, Mount::Hide)));
        // A later mount covers an earlier one, so a folder must come before what is in it.
        mounts.sort();
        mounts.dedup();
        let (mut arguments, mut last): (Vec<OsString>, Vec<OsString>) = (Vec::new(), Vec::new());
        for (path, mount) in mounts {
            let place = OsString::from(path);
            match (mount, path.is_dir()) {
                (Mount::Show, _) => arguments.extend(["--ro-bind".into(), place.clone(), place]),
                (Mount::Hide, false) => {
                    arguments.extend(["--ro-bind".into(), "/dev/null".into(), place])
                }
                (Mount::Hide, true) => {
                    arguments.extend(["--tmpfs".into(), place.clone()]);
                    last.extend(["--remount-ro".into(), place]);
                }
            }
        }
        [arguments, last].concat()
    }
}

fn refusal(why: &str, cure: &str) -> Diagnostic {
    Diagnostic::error(format!("programs run in a sandbox, but {why}")).with_help(cure).with_option(
        "--no-sandbox runs programs with all your rights, as in a container of your own",
    )
}

#[cfg(unix)]
fn owner(file: &fs::Metadata) -> [u32; 2] {
    use std::os::unix::fs::MetadataExt;
    [file.uid(), file.gid()]
}

#[cfg(not(unix))]
fn owner(_: &fs::Metadata) -> [u32; 2] {
    [0, 0]
}

fn system_mounts() -> Vec<OsString> {
    let is_needed = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        SETTINGS.iter().any(|start| name.starts_with(start))
    };
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten().map(|it| it.path());
    let paths = SYSTEM.iter().map(PathBuf::from).chain(settings.filter(is_needed));
    let mount = |path: PathBuf| match path.read_link() {
        Ok(target) if !path.starts_with("/etc") => ["--symlink".into(), target.into(), path.into()],
        _ => ["--ro-bind".into(), path.clone().into(), path.into()],
    };
    paths.filter(|path| path.exists()).flat_map(mount).collect()
}
