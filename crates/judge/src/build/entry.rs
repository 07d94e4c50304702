//! Chooses a program's language and its entry, and fills in that language's commands.

use std::collections::{BTreeSet, HashSet};

use clearway_core::base::new_file::NewFile;
use clearway_core::base::text::{quoted, some_of};

use super::classes;
use super::code::Code;
use super::language::{LANGUAGES, Language};

/// Where a build puts what it makes.
pub(crate) const OUT: &str = "clearway-build";

pub(super) struct Entry<'a> {
    code: &'a Code,
    /// The source files in its language, itself among them.
    sources: Vec<&'a Code>,
    all: &'a [Code],
}

/// The source files of the language that has the most, and why there is none if there is none.
pub(super) fn main_sources(all: &[Code]) -> Result<Vec<&Code>, String> {
    let mut sources: Vec<&Code> = all.iter().filter(|it| it.language.is_source(&it.path)).collect();
    // A student may well call the program itself `TurtleTest`.
    if sources
        .iter()
        .any(|source| !source.is_test() && (source.has_main() || !source.language.needs_main))
    {
        sources.retain(|it| !it.is_test());
    }
    let of = |language: &Language| -> Vec<&Code> {
        sources.iter().copied().filter(|source| source.language.name == language.name).collect()
    };
    let mut groups: Vec<Vec<&Code>> =
        LANGUAGES.iter().map(of).filter(|it| !it.is_empty()).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    match &groups[..] {
        [] => Err("there is no `run`, and no source in a language that Clearway builds".to_owned()),
        [one, other, ..] if one.len() == other.len() => Err(format!(
            "there is no telling whether the program is in {} or in {}",
            one[0].language.name, other[0].language.name
        )),
        _ => Ok(groups.swap_remove(0)),
    }
}

impl<'a> Entry<'a> {
    pub(super) fn find(all: &'a [Code]) -> Result<Self, String> {
        let sources = main_sources(all)?;
        let with_main: Vec<&Code> = sources.iter().copied().filter(|it| it.has_main()).collect();
        let candidates = if sources[0].language.needs_main { &with_main } else { &sources };
        let is_called_main =
            |code: &&Code| code.stem().trim_matches('_').eq_ignore_ascii_case("main");
        let called_main: Vec<&Code> = candidates.iter().copied().filter(is_called_main).collect();
        let code = match (&sources[..], &called_main[..], &with_main[..]) {
            (&[only], ..) | (_, &[only], _) | (.., &[only]) => only,
            _ => {
                let rivals = if with_main.is_empty() { &sources } else { &with_main };
                let names =
                    some_of(rivals.iter().map(|rival| quoted(&rival.path)), rivals.len() as u64);
                return Err(format!("there is no telling which file starts the program: {names}"));
            }
        };
        Ok(Self { code, sources, all })
    }

    pub(super) fn language(&self) -> &'static Language {
        self.code.language
    }

    pub(super) fn build(&self) -> Vec<String> {
        self.command(&self.language().build)
    }

    pub(super) fn run(&self) -> Vec<String> {
        let in_package =
            self.language().run_in_package.as_ref().filter(|_| self.module().is_some());
        self.command(in_package.unwrap_or(&self.language().run))
    }

    pub(super) fn project_file(&self) -> Option<NewFile> {
        let [name, text] = self.language().project_file.as_ref()?;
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
            self.to_compile().map(|it| format!("../{}", escaped(&it.path))).collect();
        Some(NewFile::new(format!("{OUT}/{name}"), text.replace("{sources}", &sources.join(";"))))
    }

    /// Leaves out what the linker would find twice: another main function, or a file that is included.
    fn to_compile(&self) -> impl Iterator<Item = &Code> {
        let included: HashSet<&str> = self.all.iter().flat_map(Code::names_mentioned).collect();
        self.sources.iter().copied().filter(move |source| {
            let is_twice = source.language.links_one_main
                && (source.has_main() || included.contains(source.name()));
            source.file == self.code.file || !is_twice
        })
    }

    /// The entry's folder, and each one above it.
    fn folders_above(&self) -> impl Iterator<Item = &str> {
        let folder = self.code.folder();
        folder.rmatch_indices('/').map(|(slash, _)| &folder[..=slash]).chain([""])
    }

    /// The entry's dotted name, if it is in a package.
    fn module(&self) -> Option<String> {
        let mark = self.language().package_file.as_ref()?;
        let is_a_package =
            |folder: &&str| self.all.iter().any(|it| it.path == format!("{folder}{mark}"));
        let outside = self.folders_above().find(|it| !is_a_package(it))?;
        let packages = self.code.folder().strip_prefix(outside).filter(|it| !it.is_empty())?;
        Some(packages.replace('/', ".") + self.code.stem())
    }

    fn command(&self, words: &[String]) -> Vec<String> {
        let expand = |word: &String| match word.as_str() {
            "{sources}" => self.to_compile().map(|it| relative(&it.path)).collect(),
            _ => vec![self.fill_in(word)],
        };
        words.iter().flat_map(expand).collect()
    }

    /// Fills in all that the student's files settle.
    pub(super) fn fill_in(&self, text: &str) -> String {
        let search_path = |folders: Vec<&str>| {
            let folders: Vec<String> = folders.into_iter().map(relative).collect();
            folders.join(if cfg!(windows) { ";" } else { ":" })
        };
        let headers = self.all.iter().filter(|it| self.language().is_header(&it.path));
        match text {
            "{entry}" => relative(&self.code.path),
            "{folder}" => relative(self.code.folder()),
            "{above}" => search_path(self.folders_above().collect()),
            "{headers}" => {
                search_path(Vec::from_iter(headers.map(Code::folder).collect::<BTreeSet<_>>()))
            }
            "{name}" => self.module().unwrap_or_else(|| classes::main_class(self.code)),
            _ => text.replace("{out}", OUT),
        }
    }
}

/// No tool takes such a path for an option.
fn relative(path: &str) -> String {
    format!("./{path}")
}
