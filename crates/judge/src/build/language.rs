//! The table of languages, and reading a source file as its tokens.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use clearway_course::names;
use regex_lite::Regex;
use serde::{Deserialize, Deserializer};

pub static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Table {
        language: Vec<Language>,
    }
    let table = toml::from_str::<Table>(include_str!("languages.toml"));
    table.map(|table| table.language).unwrap_or_default()
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct Language {
    pub name: String,
    extensions: Vec<String>,
    #[serde(default)]
    headers: Vec<String>,
    /// The patterns of a comment and of a string, where they are not C's.
    comment: Option<String>,
    string: Option<String>,
    /// The pattern of a main function, among tokens that are a space apart.
    #[serde(deserialize_with = "pattern")]
    pub(super) main: Regex,
    /// Whether a file with no main function can never be the entry.
    #[serde(default)]
    pub(super) needs_main: bool,
    /// Whether other files with a main function must be left out of the build.
    #[serde(default)]
    pub(super) links_one_main: bool,
    /// Whether a file must have the name of its public class.
    #[serde(default)]
    pub(super) named_by_class: bool,
    /// The file that makes a folder a package, and how an entry in one is run.
    pub(super) package_file: Option<String>,
    pub(super) run_in_package: Option<Vec<String>>,
    /// The compiler or the interpreter, by each name that it may have.
    pub(crate) tools: Vec<String>,
    /// The arguments on which the tool prints its own path or its home folder, since what is on the
    /// PATH may be a version manager's stand-in.
    pub(crate) locate: Option<Vec<String>>,
    pub(super) build: Vec<String>,
    pub(super) run: Vec<String>,
    #[serde(default)]
    pub(crate) variables: BTreeMap<String, String>,
    /// The name and the text of a file that the build needs in its folder.
    pub(super) project_file: Option<[String; 2]>,
    /// The name and the text of a program that shows whether the toolchain works.
    pub(super) sample: [String; 2],
}

// What is never closed is a token all the same, so that no text is searched twice.
const COMMENT: &str = r"//[^\n]*|/\*.*?(?:\*/|$)";
const STRING: &str = r#""(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'"#;

fn pattern<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Regex, D::Error> {
    Regex::new(&String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}

fn has_any_extension(path: &str, extensions: &[String]) -> bool {
    extensions.iter().any(|extension| names::has_extension(path, &[extension]))
}

impl Language {
    pub(super) fn is_source(&self, path: &str) -> bool {
        has_any_extension(path, &self.extensions)
    }

    pub(super) fn is_header(&self, path: &str) -> bool {
        has_any_extension(path, &self.headers)
    }

    /// The words, signs and strings of a text, without its comments and white space.
    pub(super) fn tokens(&self, text: &str) -> Vec<String> {
        let comment = self.comment.as_deref().unwrap_or(COMMENT);
        let string = self.string.as_deref().unwrap_or(STRING);
        let pattern = format!(r"(?s)(?:{comment})|({string}|(?:\w|[^\x00-\x7f])+|\S)");
        let Ok(pattern) = Regex::new(&pattern) else { return Vec::new() };
        pattern.captures_iter(text).filter_map(|it| Some(it.get(1)?.as_str().to_owned())).collect()
    }
}
