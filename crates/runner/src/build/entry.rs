//! The files that may start a program, and the commands that build and start each.

use std::collections::{BTreeSet, HashSet};

use clearway_core::base::names;
use clearway_core::base::new_file::NewFile;

use super::code::Code;
use super::language::{Language, for_task};
use super::{classes, needs};

/// Where a build puts what it makes.
pub(crate) const OUT: &str = "clearway-build";
const MANIFEST: &str = "Cargo.toml";

/// One way to build a program from one file.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub(super) code: &'a Code,
    /// It is the file's own, unless the file's name leaves a doubt.
    pub(super) language: &'static Language,
    /// The files to compile, itself among them.
    sources: Vec<&'a Code>,
    /// The folder of its Cargo package, and the name of its binary there.
    package: Option<(&'a str, String)>,
    all: &'a [Code],
    files: &'a [NewFile],
    is_a_solver: bool,
}

/// The source files that may start the program.
pub(super) fn candidates(all: &[Code]) -> Vec<&Code> {
    let sources: Vec<&Code> = all
        .iter()
        .filter(|code| code.language.is_source(&code.path) && !code.tokens.is_empty())
        .collect();
    let used: HashSet<&str> = sources.iter().flat_map(|code| code.modules_used()).collect();
    // C# may start in a file of plain statements, but not beside a main method.
    let is_compiled_with_a_main = |code: &Code| {
        code.language.defines.is_some()
            && sources
                .iter()
                .any(|other| other.language.name == code.language.name && other.has_main())
    };
    let may_start = |code: &&Code| {
        code.has_main()
            || !(code.language.needs_main
                || used.contains(code.stem())
                || is_compiled_with_a_main(code))
    };
    let likely: Vec<&Code> = sources.iter().copied().filter(may_start).collect();
    // A program that lacks its main function is for the compiler to explain.
    if likely.is_empty() { sources } else { likely }
}

impl<'a> Entry<'a> {
    /// The ways to build a file, in the order in which to try them.
    pub(super) fn ways(
        code: &'a Code,
        all: &'a [Code],
        files: &'a [NewFile],
        is_a_solver: bool,
    ) -> Vec<Self> {
        let plain = Self {
            code,
            language: code.language,
            sources: vec![code],
            package: None,
            all,
            files,
            is_a_solver,
        };
        let mut ways = Vec::from_iter(
            plain.cargo_package().map(|package| Self { package: Some(package), ..plain.clone() }),
        );
        if code.language.defines.is_none() {
            ways.push(plain);
            return ways;
        }
        let (needed, fitting) = (needs::needed(code, all), needs::all_that_fit(code, all));
        let is_needed = |source: &&Code| needed.iter().any(|other| other.file == source.file);
        let more = (!fitting.iter().all(is_needed)).then_some(fitting);
        ways.extend(
            [needed].into_iter().chain(more).map(|sources| Self { sources, ..plain.clone() }),
        );
        // `.C` is C on Windows, and C++ elsewhere.
        let as_cpp = Language::named("c++").filter(|_| code.path.ends_with(".C"));
        ways.extend(as_cpp.map(|language| Self { language, ..ways[0].clone() }));
        ways
    }

    fn cargo_package(&self) -> Option<(&'a str, String)> {
        self.language.cargo_build.as_ref()?;
        let manifest_in = |folder: &'a str| {
            Some((
                folder,
                self.files.iter().find(|file| file.path == format!("{folder}{MANIFEST}"))?,
            ))
        };
        let (folder, manifest) = self.folders_above().find_map(manifest_in)?;
        let manifest: toml::Table = String::from_utf8_lossy(&manifest.content).parse().ok()?;
        let within = &self.code.path[folder.len()..];
        let mut listed = manifest.get("bin").and_then(toml::Value::as_array).into_iter().flatten();
        let name = match listed
            .find(|binary| binary.get("path").and_then(toml::Value::as_str) == Some(within))
        {
            Some(binary) => binary.get("name")?.as_str()?,
            None if within == "src/main.rs" => manifest.get("package")?.get("name")?.as_str()?,
            None => within.strip_prefix("src/bin/")?.split(['/', '.']).next()?,
        };
        Some((folder, name.to_owned()))
    }

    pub(super) fn build(&self) -> Vec<String> {
        let by_cargo = self.language.cargo_build.as_ref().filter(|_| self.package.is_some());
        self.command(by_cargo.unwrap_or(&self.language.build))
    }

    pub(super) fn run(&self) -> Vec<String> {
        if let Some((_, binary)) = &self.package {
            return vec![format!("{OUT}/bin/{binary}")];
        }
        let in_package = self.language.run_in_package.as_ref().filter(|_| self.module().is_some());
        self.command(in_package.unwrap_or(&self.language.run))
    }

    pub(super) fn project_file(&self) -> Option<NewFile> {
        let [name, text] = self.language.project_file.as_ref()?;
        // In MSBuild's escapes, a name is neither markup nor a pattern.
        let escaped = |path: &str| -> String {
            let escape = |character: char| {
                if character.is_ascii_punctuation() && character != '/' {
                    format!("%{:02X}", character as u8)
                } else {
                    character.into()
                }
            };
            path.chars().map(escape).collect()
        };
        let sources: Vec<String> =
            self.sources.iter().map(|source| format!("../{}", escaped(&source.path))).collect();
        Some(NewFile::new(format!("{OUT}/{name}"), text.replace("{sources}", &sources.join(";"))))
    }

    /// The entry's folder, and each one above it.
    fn folders_above(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let folder = self.code.folder();
        folder.rmatch_indices('/').map(|(slash, _)| &folder[..=slash]).chain([""])
    }

    /// The entry's dotted name, if it is in a package.
    fn module(&self) -> Option<String> {
        let mark = self.language.package_file.as_ref()?;
        // A folder is a package without that file too, and an import such as `from . import x` shows it.
        let is_a_package = |folder: &&str| {
            !folder.is_empty()
                && (self.code.has_relative_import()
                    || self.all.iter().any(|code| code.path == format!("{folder}{mark}")))
        };
        let outside = self.folders_above().find(|folder| !is_a_package(folder))?;
        let packages =
            self.code.folder().strip_prefix(outside).filter(|packages| !packages.is_empty())?;
        Some(packages.replace('/', ".") + self.code.stem())
    }

    fn command(&self, words: &[String]) -> Vec<String> {
        let expand = |word: &str| match word {
            "{sources}" => {
                self.sources.iter().flat_map(|source| self.source_words(source)).collect()
            }
            _ => vec![self.fill_in(word)],
        };
        words.iter().filter_map(|word| for_task(word, self.is_a_solver)).flat_map(expand).collect()
    }

    /// A file's path, with its language where a C compiler would take it for another.
    fn source_words(&self, source: &Code) -> Vec<String> {
        let path = relative(&source.path);
        let is_extern_c = |pair: &[String]| pair[0] == "extern" && pair[1] == "\"C\"";
        let is_c = source.language.name == "c"
            && source.file != self.code.file
            && self.all.iter().any(|code| code.tokens.windows(2).any(is_extern_c));
        let has_capitals =
            names::extension(&path).is_some_and(|extension| extension.contains(char::is_uppercase));
        match (self.language.name.as_str(), is_c) {
            ("c++", true) => ["-x", "c", &path, "-x", "none"].map(str::to_owned).into(),
            (language @ ("c" | "c++"), _) if has_capitals => {
                ["-x", language, &path, "-x", "none"].map(str::to_owned).into()
            }
            _ => vec![path],
        }
    }

    /// Fills in all that the student's files settle.
    pub(super) fn fill_in(&self, text: &str) -> String {
        let search_path = |paths: Vec<&str>| {
            paths.into_iter().map(relative).collect::<Vec<_>>().join(if cfg!(windows) {
                ";"
            } else {
                ":"
            })
        };
        let headers = self.all.iter().filter(|code| self.language.is_header(&code.path));
        let jars = self
            .files
            .iter()
            .map(|file| file.path.as_str())
            .filter(|path| names::has_extension(path, &["jar"]));
        match (text, &self.package) {
            ("{folder}", Some((folder, _))) => relative(folder),
            ("{name}", Some((_, binary))) => binary.clone(),
            ("{name}", None) => self.module().unwrap_or_else(|| classes::main_class(self.code)),
            ("{entry}", _) => relative(&self.code.path),
            ("{above}", _) => search_path(self.folders_above().collect()),
            ("{headers}", _) => {
                search_path(Vec::from_iter(headers.map(Code::folder).collect::<BTreeSet<_>>()))
            }
            ("{classes}", _) => search_path([OUT].into_iter().chain(jars).collect()),
            _ => text.replace("{out}", OUT),
        }
    }
}

/// No tool takes such a path for an option.
fn relative(path: &str) -> String {
    format!("./{path}")
}
