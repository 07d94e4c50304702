//! Names what a file is, if it is not plain text.

/// How much of a text is looked at to tell whether it is binary.
const HEAD: usize = 512;

/// What a file is instead of plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Pdf,
    Rtf,
    WebPage,
    Office,
    Zip,
    OtherArchive,
    Media,
    Binary,
}

impl FileKind {
    /// `text` is what `bytes` decode to.
    pub(super) fn of(bytes: &[u8], text: &str) -> Option<Self> {
        let head = || text.chars().take(HEAD);
        let controls = head().filter(|it| it.is_ascii_control() && !it.is_whitespace()).count();
        let looks_like_text = controls == 0 && !head().any(|it| it == char::REPLACEMENT_CHARACTER);
        let Some(found) = infer::get(bytes) else {
            // One stray NUL is better pointed at than blamed on the whole file.
            return (controls > 2).then_some(Self::Binary);
        };
        match (found.extension(), found.matcher_type()) {
            ("pdf", _) => Some(Self::Pdf),
            ("rtf", _) => Some(Self::Rtf),
            ("html", _) => Some(Self::WebPage),
            // Some signatures are two letters, with which a row of mines may begin too.
            _ if looks_like_text => None,
            ("zip", _) => Some(Self::Zip),
            ("msi", _) | (_, infer::MatcherType::Doc) => Some(Self::Office),
            (_, infer::MatcherType::Archive) => Some(Self::OtherArchive),
            (_, infer::MatcherType::Image | infer::MatcherType::Video) => Some(Self::Media),
            _ => (controls > 2).then_some(Self::Binary),
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Pdf => "a PDF file",
            Self::Rtf => "an RTF file",
            Self::WebPage => "a web page",
            Self::Office => "a Word or Excel file",
            Self::Zip => "a Word file or another zip archive",
            Self::OtherArchive => "an archive",
            Self::Media => "a picture or a video",
            Self::Binary => "a binary file, UTF-32, or UTF-16 without a byte-order mark",
        }
    }
}
