//! What a file's name says about it.

use std::collections::HashSet;

const DOCUMENTS: [&str; 8] = ["doc", "docx", "odt", "pages", "pdf", "rtf", "xls", "xlsx"];
const MEDIA: [&str; 16] = [
    "avi", "bmp", "gif", "heic", "jpeg", "jpg", "m4a", "m4v", "mkv", "mov", "mp3", "mp4", "png",
    "wav", "webm", "webp",
];
const ARCHIVES: [&str; 9] = ["7z", "bz2", "gz", "rar", "tar", "tgz", "xz", "zip", "zst"];
const BUILT: [&str; 4] = ["class", "exe", "jar", "pyc"];
const PLAIN_TEXT: [&str; 9] =
    ["actions", "cmd", "commands", "dat", "in", "moves", "script", "text", "txt"];
/// Text that is rarely a script.
const OTHER_TEXT: [&str; 16] = [
    "c", "cpp", "cs", "csv", "htm", "html", "java", "js", "json", "log", "md", "py", "rs", "toml",
    "xml", "yml",
];
const BACKUP_ENDINGS: [&str; 7] = ["~", ".bak", ".orig", ".save", ".swo", ".swp", ".tmp"];

/// The last part of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A folder's extension does not count, and `.gitignore` has none.
pub fn extension(path: &str) -> Option<&str> {
    let (before, extension) = path.rsplit_once('.')?;
    let has_a_stem = !before.is_empty() && !before.ends_with('/');
    (has_a_stem && !extension.contains('/')).then_some(extension)
}

pub fn has_extension(name: &str, extensions: &[&str]) -> bool {
    extension(name).is_some_and(|found| extensions.iter().any(|it| it.eq_ignore_ascii_case(found)))
}

pub fn is_media(name: &str) -> bool {
    has_extension(name, &MEDIA)
}

pub fn is_archive(name: &str) -> bool {
    has_extension(name, &ARCHIVES)
}

/// Whether a file of this name would open as text.
pub fn is_text(name: &str) -> bool {
    ![&DOCUMENTS[..], &MEDIA, &ARCHIVES, &BUILT].iter().any(|kind| has_extension(name, kind))
}

/// `name` without a backup's marks and the extensions that are known as such: `j.smith` stays whole.
pub fn stem(name: &str) -> &str {
    let mut stem = backed_up(name).unwrap_or(name);
    let kinds: [&[&str]; 5] = [&PLAIN_TEXT, &OTHER_TEXT, &DOCUMENTS, &MEDIA, &ARCHIVES];
    // Only `.tar.gz` and `.txt.txt` come in twos. In `yu.c.txt`, the `c` is the student's.
    for kinds in [&kinds[..], &[&["tar", "txt"]]] {
        if kinds.iter().any(|extensions| has_extension(stem, extensions)) {
            stem = stem.rsplit_once('.').map_or(stem, |(before, _)| before);
        }
    }
    stem
}

/// The file that `name` is an editor's backup of.
pub fn backed_up(name: &str) -> Option<&str> {
    let original = match BACKUP_ENDINGS.iter().find_map(|ending| name.strip_suffix(ending)) {
        Some(original) => original.strip_prefix('.').unwrap_or(original),
        None => name.strip_prefix('#')?.strip_suffix('#')?,
    };
    (!original.is_empty()).then_some(original)
}

/// What operating systems and tools leave in folders and archives. A folder's name ends in `/`.
pub fn is_litter(name: &str) -> bool {
    let is_hidden_folder = name.starts_with('.') && name.ends_with('/');
    is_hidden_folder
        || matches!(
            name.trim_end_matches('/'),
            "__MACOSX" | ".DS_Store" | "Thumbs.db" | "desktop.ini" | ".git"
        )
        || ["._", ".clearway-", "~$", ".~lock."].iter().any(|start| name.starts_with(start))
}

/// Whether a path is one that comes with any repository, such as `README.md` or `.github/x.yml`.
pub fn is_boilerplate(path: &str) -> bool {
    let stem = stem(file_name(path));
    ["readme", "license", "licence", "makefile"].iter().any(|it| it.eq_ignore_ascii_case(stem))
        || path
            .split('/')
            .any(|part| part.starts_with(".git") || matches!(part, ".keep" | ".idea" | ".vscode"))
}

/// Whether a script would be expected under this path.
pub fn suits_a_script(path: &str) -> bool {
    let kinds: [&[&str]; 4] = [&OTHER_TEXT, &DOCUMENTS, &MEDIA, &ARCHIVES];
    let name = file_name(path);
    !kinds.iter().any(|extensions| has_extension(name, extensions))
        && !is_boilerplate(path)
        && backed_up(name).is_none()
        && !name.is_empty()
}

/// The bytes of a name as text. Those that are not UTF-8 are spelt `\xFC`, so names stay distinct.
pub fn from_bytes(bytes: &[u8]) -> String {
    let mut name = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        name += chunk.valid();
        name.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    name
}

/// `name` as one part of a path that any system takes.
pub fn safe(name: &str) -> String {
    portable(&plain(name))
}

/// `name` with only letters, digits and harmless signs.
pub fn plain(name: &str) -> String {
    let is_safe = |it: char| it.is_alphanumeric() || " -_.,@'()".contains(it);
    let safe: String = name.chars().take(60).map(|it| if is_safe(it) { it } else { '_' }).collect();
    match safe.trim_matches([' ', '.', '-']) {
        "" => "_".to_owned(),
        trimmed => trimmed.to_owned(),
    }
}

/// `name` without what Windows refuses or takes for something else: some signs, a final dot or space,
/// and the names of devices.
pub fn portable(name: &str) -> String {
    let name = name.replace(|it: char| it.is_control() || r#"<>:"/\|?*"#.contains(it), "_");
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_port = stem
        .strip_suffix(|it: char| it.is_ascii_digit() || "¹²³".contains(it))
        .is_some_and(|it| matches!(it, "COM" | "LPT"));
    match name {
        _ if is_port || matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL" | "CONIN$" | "CONOUT$") => {
            format!("_{name}")
        }
        _ if name.ends_with(['.', ' ']) => name + "_",
        _ => name,
    }
}

/// Takes `name`, or else the first that is free of those `numbered` from 2. Letter case does not
/// count, since many file systems take `Ann` and `ann` for one.
pub fn take_unused(
    taken: &mut HashSet<String>,
    name: &str,
    numbered: impl Fn(usize) -> String,
) -> String {
    let mut names = std::iter::once(name.to_owned()).chain((2..).map(numbered));
    names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

/// A path that stays within its folder on any system. An archive's files stand in its place.
pub fn unpacked_path(path: &str) -> String {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let folders = folders.split('/').filter(|part| !is_archive(part));
    let parts = folders.chain([name]).filter(|part| !matches!(*part, "" | "." | ".."));
    parts.map(portable).collect::<Vec<_>>().join("/")
}

/// Whether a file could be a program, and not only something that came with one.
pub fn may_be_a_program(path: &str) -> bool {
    let kinds: [&[&str]; 4] = [&DOCUMENTS, &MEDIA, &PLAIN_TEXT, &["csv", "json", "md"]];
    !is_boilerplate(path)
        && backed_up(file_name(path)).is_none()
        && !kinds.iter().any(|it| has_extension(path, it))
}
