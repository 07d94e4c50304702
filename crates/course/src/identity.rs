//! Who handed something in, as far as a download says.

use serde::Serialize;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// How paths name students. All but the first two are a course site's.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Layout {
    Files,
    Folders,
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
}

impl Layout {
    /// Whether the site takes only files, so that a folder in its download is an archive that was unpacked.
    pub(crate) fn has_no_folders(self) -> bool {
        self == Self::Canvas
    }

    pub(crate) fn is_a_site(self) -> bool {
        !matches!(self, Self::Files | Self::Folders)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub name: String,
    /// It means something only to the site whose layout gave it.
    pub id: Option<String>,
    pub layout: Layout,
    pub late: bool,
}

impl Identity {
    pub fn plain(name: &str, layout: Layout) -> Self {
        Self { name: name.to_owned(), id: None, layout, late: false }
    }

    pub(super) fn with_id(name: &str, id: &str, layout: Layout) -> Self {
        Self { id: Some(id.to_owned()), ..Self::plain(name, layout) }
    }
}
