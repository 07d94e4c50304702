//! Times whole processes, and makes their input.

use std::ffi::OsStr;
use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

pub const CLEARWAY: &str = env!("CARGO_BIN_EXE_clearway");

/// A scratch folder in which commands run.
pub struct Bench(tempfile::TempDir);

impl Bench {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Returns the file's size.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> usize {
        std::fs::write(self.path(name), &content).unwrap();
        content.as_ref().len()
    }

    pub fn command(&self, words: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(&words[0]);
        // Cargo's library path would add the same failed look-ups to both sides of every ratio.
        command
            .args(&words[1..])
            .current_dir(self.0.path())
            .env("LC_ALL", "C")
            .env_remove("LD_LIBRARY_PATH");
        command
    }

    /// The median seconds of each command, run in turn `rounds` times, with its output read from a pipe.
    pub fn race<const N: usize>(&self, rounds: usize, commands: [&[&str]; N]) -> [f64; N] {
        let mut buffer = vec![0; 1 << 17];
        let mut times = commands.map(|_| Vec::new());
        for _ in 0..rounds {
            for (words, times) in commands.iter().zip(&mut times) {
                let began = Instant::now();
                let mut child = self
                    .command(words)
                    .stdout(Stdio::piped())
                    .stderr(Stdio::null())
                    .spawn()
                    .unwrap();
                let mut pipe = child.stdout.take().unwrap();
                while pipe.read(&mut buffer).unwrap() > 0 {}
                assert!(child.wait().unwrap().success(), "{} failed", words[0]);
                times.push(began.elapsed().as_secs_f64());
            }
        }
        times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        })
    }

    /// The peak resident memory in MB, if GNU time is there to measure it.
    pub fn peak_megabytes(&self, words: &[&str]) -> Option<f64> {
        let output = self
            .command(&[&["time", "-f", "%M"], words].concat())
            .stdout(Stdio::null())
            .output()
            .ok()?;
        let kibibytes: f64 =
            String::from_utf8_lossy(&output.stderr).lines().last()?.parse().ok()?;
        Some(kibibytes * 1024.0 / 1e6)
    }
}

/// A seeded generator, so that every run measures the same input.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    /// A grid of symbols, each as likely as its share of `symbols`.
    pub fn grid(&mut self, side: usize, symbols: &[u8]) -> Vec<u8> {
        let ends_row = |index: usize| index % (side + 1) == side;
        (0..side * (side + 1))
            .map(|index| if ends_row(index) { b'\n' } else { symbols[self.below(symbols.len())] })
            .collect()
    }
}
