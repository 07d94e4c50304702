//! Makes archives as course sites and students do.

use std::io::{Cursor, Read, Write};

pub fn zipped(entries: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        let (name, options) = (name.as_ref(), zip::write::SimpleFileOptions::default());
        if name.ends_with('/') {
            archive.add_directory(name, options).unwrap();
        } else {
            archive.start_file(name, options).unwrap();
            archive.write_all(content.as_ref()).unwrap();
        }
    }
    archive.finish().unwrap().into_inner()
}

pub fn unzipped(bytes: Vec<u8>) -> Vec<(String, String)> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let indices = 0..archive.len();
    let read = |index| {
        let mut file = archive.by_index(index).unwrap();
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), String::from_utf8_lossy(&bytes).into_owned())
    };
    indices.map(read).collect()
}

pub fn tar_gz(entries: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive =
        tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for (name, content) in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(content.as_ref().len() as u64);
        archive.append_data(&mut header, name.as_ref(), content.as_ref()).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

pub const STORED: u16 = 0;
pub const DEFLATE64: u16 = 9;
pub const ENCRYPTED: u16 = 1;

/// A zip that no library would write: any bytes as names, any method, any flags.
pub fn raw_zip(entries: &[(&[u8], &str)], method: u16, flags: u16) -> Vec<u8> {
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for (name, text) in entries {
        let length = text.len() as u16;
        // Deflate64 may hold one stored block.
        let block = [&[1][..], &length.to_le_bytes(), &(!length).to_le_bytes()].concat();
        let data = [if method == STORED { &[][..] } else { &block }, text.as_bytes()].concat();
        let mut crc = flate2::Crc::new();
        crc.update(text.as_bytes());
        let mut common = [21, flags, method, 0, 33].map(u16::to_le_bytes).concat();
        common.extend([crc.sum(), data.len() as u32, length.into()].map(u32::to_le_bytes).concat());
        common.extend([name.len() as u16, 0].map(u16::to_le_bytes).concat());
        directory.extend(
            [&b"PK\x01\x02\x15\0"[..], &common, &[0; 10], &(body.len() as u32).to_le_bytes(), name]
                .concat(),
        );
        body.extend([&b"PK\x03\x04"[..], &common, name, &data].concat());
    }
    let counts = [0, 0, entries.len() as u16, entries.len() as u16].map(u16::to_le_bytes).concat();
    let places = [directory.len() as u32, body.len() as u32].map(u32::to_le_bytes).concat();
    [&body[..], &directory, b"PK\x05\x06", &counts, &places, &[0, 0]].concat()
}
