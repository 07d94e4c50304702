//! Plain text as a document of the kind that a file's name promises.

use std::io::{self, Cursor, Write};

use clearway_core::base::names::{self, has_extension};
use clearway_core::base::text::printable_lines;
use maud::html;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Text,
    Page,
    Zip,
    Word,
    /// Word opens this under the extension `.doc` too.
    RichText,
    Pdf,
}

impl Kind {
    /// `None` for a kind that cannot be written.
    pub(super) fn of(name: &str) -> Option<Self> {
        let kinds = [
            (&["htm", "html"][..], Self::Page),
            (&["zip"], Self::Zip),
            (&["docx"], Self::Word),
            (&["doc", "rtf"], Self::RichText),
            (&["pdf"], Self::Pdf),
        ];
        let found = kinds.into_iter().find(|(extensions, _)| has_extension(name, extensions));
        found.map(|(_, kind)| kind).or(names::is_text(name).then_some(Self::Text))
    }

    pub(super) fn holding(self, text: &str) -> io::Result<Vec<u8>> {
        Ok(match self {
            Self::Text => text.into(),
            Self::Page => {
                html! { (maud::DOCTYPE) meta charset="utf-8"; pre { (text) } }.into_string().into()
            }
            Self::Zip => zipped(&[("feedback.txt", text)])?,
            Self::Word => word(&printable_lines(text))?,
            Self::RichText => rich_text(text).into(),
            Self::Pdf => pdf(text),
        })
    }
}

fn zipped(entries: &[(&str, &str)]) -> io::Result<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        archive.start_file(*name, zip::write::SimpleFileOptions::default())?;
        archive.write_all(text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}

/// The three parts that Office Open XML requires.
fn word(text: &str) -> io::Result<Vec<u8>> {
    const TYPES: &str = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Override PartName="/word/document.xml"
 ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/>
</Types>"#;
    const RELATIONS: &str = r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="main" Target="word/document.xml"
 Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/>
</Relationships>"#;
    const NAMESPACE: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
    let paragraph = |line| {
        format!(
            r#"<w:p><w:r><w:t xml:space="preserve">{}</w:t></w:r></w:p>"#,
            quick_xml::escape::partial_escape(line)
        )
    };
    let body: String = text.lines().map(paragraph).collect();
    let document =
        format!(r#"<w:document xmlns:w="{NAMESPACE}"><w:body>{body}</w:body></w:document>"#);
    zipped(&[
        ("[Content_Types].xml", TYPES),
        ("_rels/.rels", RELATIONS),
        ("word/document.xml", &document),
    ])
}

fn rich_text(text: &str) -> String {
    let unit = |unit: u16| match u8::try_from(unit) {
        Ok(b'\n') => "\\par\n".to_owned(),
        Ok(byte @ b' '..=b'z') if byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\u{}?", unit as i16),
    };
    format!("{{\\rtf1\\ansi\n{}}}", text.encode_utf16().map(unit).collect::<String>())
}

/// A4 pages in Courier, which every reader has. That font is sure to have only ASCII.
fn pdf(text: &str) -> Vec<u8> {
    const COLUMNS: usize = 80;
    const LINES_A_PAGE: usize = 58;
    const FONT: Name = Name(b"F");
    let text = deunicode::deunicode(text);
    let lines = textwrap::wrap(&text, COLUMNS);

    let mut file = Pdf::new();
    let mut ids = Ref::new(1);
    let [catalog, tree, font] = [(); 3].map(|()| ids.bump());
    file.catalog(catalog).pages(tree);
    file.type1_font(font).base_font(Name(b"Courier")).encoding_predefined(Name(b"WinAnsiEncoding"));
    let mut pages = Vec::new();
    for lines in lines.chunks(LINES_A_PAGE) {
        let mut content = Content::new();
        content.begin_text().set_font(FONT, 10.0).set_leading(12.0).next_line(56.0, 780.0);
        for line in lines {
            content.next_line_show(Str(line.as_bytes()));
        }
        content.end_text();
        let [page, stream] = [(); 2].map(|()| ids.bump());
        file.stream(stream, &content.finish());
        let a4 = Rect::new(0.0, 0.0, 595.0, 842.0);
        file.page(page)
            .parent(tree)
            .media_box(a4)
            .contents(stream)
            .resources()
            .fonts()
            .pair(FONT, font);
        pages.push(page);
    }
    file.pages(tree).count(pages.len() as i32).kids(pages);
    file.finish()
}
