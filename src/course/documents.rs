//! Plain text as a document of the kind that a file's name promises.

use std::fmt::Write as _;
use std::io::{self, Cursor, Write};

use maud::html;

use super::names::{self, has_extension};
use crate::base::text::printable_lines;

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
            Self::Pdf => pdf(text).into(),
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
    const SCHEMAS: &str = "http://schemas.openxmlformats.org";
    const MAIN: &str =
        "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml";
    const RELATIONS: &str = "application/vnd.openxmlformats-package.relationships+xml";
    let types = html! {
        Types xmlns={ (SCHEMAS) "/package/2006/content-types" } {
            Default Extension="rels" ContentType=(RELATIONS) {}
            Override PartName="/word/document.xml" ContentType=(MAIN) {}
        }
    };
    let relations = html! {
        Relationships xmlns={ (SCHEMAS) "/package/2006/relationships" } {
            Relationship Id="main" Target="word/document.xml"
                Type={ (SCHEMAS) "/officeDocument/2006/relationships/officeDocument" } {}
        }
    };
    let document = html! {
        w:document xmlns:w={ (SCHEMAS) "/wordprocessingml/2006/main" } {
            w:body { @for line in text.lines() { w:p { w:r { w:t xml:space="preserve" { (line) } } } } }
        }
    };
    zipped(&[
        ("[Content_Types].xml", &types.0),
        ("_rels/.rels", &relations.0),
        ("word/document.xml", &document.0),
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
fn pdf(text: &str) -> String {
    const COLUMNS: usize = 80;
    const LINES_A_PAGE: usize = 58;
    let text = deunicode::deunicode(text);
    let lines = textwrap::wrap(&text, COLUMNS);
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        String::new(),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>"
            .to_owned(),
    ];
    let mut pages = Vec::new();
    for page in lines.chunks(LINES_A_PAGE) {
        let mut content = "BT /F 10 Tf 12 TL 56 780 Td\n".to_owned();
        for line in page {
            let _ = writeln!(
                content,
                "({}) '",
                line.replace('\\', "\\\\").replace('(', "\\(").replace(')', "\\)")
            );
        }
        objects.push(format!(
            "<< /Length {} >>\nstream\n{content}ET\nendstream",
            content.len() + "ET".len()
        ));
        objects.push(format!(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> /Contents {} 0 R >>",
            objects.len()
        ));
        pages.push(format!("{} 0 R", objects.len()));
    }
    objects[1] = format!("<< /Type /Pages /Kids [{}] /Count {} >>", pages.join(" "), pages.len());

    let size = objects.len() + 1;
    let (mut file, mut offsets) = ("%PDF-1.4\n".to_owned(), String::new());
    for (number, object) in (1..).zip(objects) {
        let _ = writeln!(offsets, "{:010} 00000 n ", file.len());
        let _ = writeln!(file, "{number} 0 obj\n{object}\nendobj");
    }
    let start = file.len();
    format!(
        "{file}xref\n0 {size}\n0000000000 65535 f \n{offsets}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n"
    )
}
