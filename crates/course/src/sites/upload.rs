//! A file for a gradebook to import, and what the instructor is told of it.

use std::io::{self, Write};

use clearway_core::base::source::Diagnostic;

use crate::table::{BYTE_ORDER_MARK, write_records};

#[derive(Default)]
pub(crate) struct Upload {
    pub(super) has_byte_order_mark: bool,
    pub(super) delimiter: u8,
    pub(super) records: Vec<Vec<String>>,
    /// The last says what importing it will do.
    pub notes: Vec<Diagnostic>,
}

impl Upload {
    pub fn write(self, out: &mut impl Write) -> io::Result<()> {
        if self.has_byte_order_mark {
            out.write_all(BYTE_ORDER_MARK)?;
        }
        write_records(out, self.delimiter, self.records.into_iter())
    }
}
