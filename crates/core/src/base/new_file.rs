//! A file that a front end is to write.

#[derive(Clone)]
pub struct NewFile {
    /// Within its folder or archive, with `/` between folders. Each part is safe as a file's name.
    pub path: String,
    pub content: Vec<u8>,
}

impl NewFile {
    pub fn new(path: impl Into<String>, content: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), content: content.into() }
    }
}
