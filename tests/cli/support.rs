//! Runs the binary in a scratch folder.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_clearway");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A scratch folder.
pub struct TestDir(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl TestDir {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With copies of `examples/` and of the worked cases.
    pub fn new() -> Self {
        let dir = Self::empty();
        copy(&Path::new(ROOT).join("examples"), &dir.path("examples"));
        copy(&Path::new(ROOT).join("tests/cases"), &dir.path(""));
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Writes a shell script that can be run.
    #[cfg(unix)]
    pub fn write_program(&self, name: &str, body: &str) -> &Self {
        self.write(name, format!("#!/bin/sh\n{body}"));
        let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
        fs::set_permissions(self.path(name), mode).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `arguments` are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.split_whitespace()).current_dir(self.path(""));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe("", arguments)
    }

    /// With no compiler to be found. A kit's statement asks each for its version, which is slow.
    pub fn run_without_tools(&self, arguments: &str) -> Ran {
        self.command(arguments).env("PATH", "").output().unwrap().into()
    }

    pub fn pipe(&self, input: &str, arguments: &str) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        // A command that fails early does not read its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        child.wait_with_output().unwrap().into()
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    /// Checks for status 2, no partial result, and `words` in the error.
    #[track_caller]
    pub fn assert_refused(&self, words: &str) {
        assert!(self.status == 2 && self.out.is_empty() && self.err.contains(words), "{self:#?}");
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

/// Waits until something is so, and fails if it never is.
#[cfg(unix)]
pub fn eventually(is_so: &dyn Fn() -> bool) {
    let start = std::time::Instant::now();
    while !is_so() {
        assert!(start.elapsed().as_secs() < 60);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}

#[cfg(unix)]
pub fn send(signal: &str, process: u32) {
    let line = format!("kill -{signal} {process}");
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

/// Where nothing reaps orphans, a process that has ended stays as a zombie, which does not count.
#[cfg(unix)]
pub fn is_running(process: &str) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    status.contains("(sleeping)") || status.contains("(running)")
}

/// Whether a test can run, as these programs are installed. If not it says so, and in CI it fails.
#[cfg(unix)]
pub fn has(programs: &[&str]) -> bool {
    static WORKING: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());
    let works = |&&program: &&&str| {
        let trial: &[&str] = match program {
            _ if WORKING.lock().unwrap().iter().any(|known| known == program) => return true,
            "bwrap" => &["--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"],
            "go" => &["version"],
            _ => &["--version"],
        };
        let works = Command::new(program).args(trial).output().is_ok_and(|it| it.status.success());
        WORKING.lock().unwrap().extend(works.then(|| program.to_owned()));
        works
    };
    let Some(missing) = programs.iter().find(|program| !works(program)) else { return true };
    assert!(std::env::var_os("CLEARWAY_CI").is_none(), "{missing} does not work here");
    let test = std::thread::current();
    // The test runner would hide what `eprintln!` prints.
    let _ = writeln!(
        std::io::stderr(),
        "skipped, as it needs {missing}: {}",
        test.name().unwrap_or("?")
    );
    false
}

/// These keys of each row of a class's JSON report.
pub fn columns(report: &serde_json::Value, keys: &[&str]) -> serde_json::Value {
    let rows = report["submissions"].as_array().unwrap().iter();
    rows.map(|row| keys.iter().map(|&key| row[key].clone()).collect::<serde_json::Value>())
        .collect()
}
