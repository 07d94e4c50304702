//! A kept result: its name and its format. Users keep these, so every version stays readable.

use clearway_course::marks::Build;
use clearway_judge::build::Sent;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Runs<R> {
    /// With what the build printed.
    DoesNotBuild(String),
    Ran(R),
}

/// What building a program and running it came to.
#[derive(Serialize, Deserialize)]
pub(super) struct Trial<R> {
    format: u32,
    pub(super) result: Runs<R>,
    #[serde(default)]
    pub(super) build: Build,
}

impl<R: Serialize + DeserializeOwned> Trial<R> {
    pub(super) fn new(result: Runs<R>, build: Build) -> Self {
        Self { format: FORMAT, result, build }
    }

    /// `None` for a file that is damaged or of a later format. The program is then run again.
    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok().filter(|trial: &Self| trial.format == FORMAT)
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }
}

pub(super) struct Conditions(Sha256);

impl Conditions {
    pub(super) fn new(of_the_host: &str, inputs: &[String]) -> Self {
        let mut digest = Sha256::new();
        // The build script sets this to a digest of the judge's own source.
        add(&mut digest, env!("CLEARWAY_JUDGE_DIGEST").as_bytes());
        add(&mut digest, of_the_host.as_bytes());
        inputs.iter().for_each(|input| add(&mut digest, input.as_bytes()));
        Self(digest)
    }

    /// The same for the same files under the same conditions, whoever sent them.
    pub(super) fn file_name(&self, sent: &[Sent], own_conditions: &[&str]) -> String {
        let mut sorted: Vec<&Sent> = sent.iter().collect();
        sorted.sort_by_key(|file| &file.path);
        let mut digest = self.0.clone();
        own_conditions.iter().for_each(|condition| add(&mut digest, condition.as_bytes()));
        for file in sorted {
            let is_executable = file.mode & 0o100 != 0;
            for part in [file.path.as_bytes(), &file.bytes, &[is_executable.into()]] {
                add(&mut digest, part);
            }
        }
        let name: String =
            digest.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect();
        name + ".json"
    }
}

/// The length goes first, so that no two lists of parts run together alike.
fn add(digest: &mut Sha256, part: &[u8]) {
    digest.update((part.len() as u64).to_le_bytes());
    digest.update(part);
}
