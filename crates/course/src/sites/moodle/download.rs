//! Moodle: `{name}_{participant}_assignsubmission_file[_]/{file}`, or the same flat.

use clearway_core::base::text::is_number;

use crate::identity::{Identity, Layout};
use crate::submissions::claim::{Claim, Role, parts};

const MARK: &str = "_assignsubmission_";

pub fn claim(path: &str) -> Option<Claim> {
    if !path.contains(MARK) {
        return None;
    }
    let (start, part) = parts(path).find(|(_, part)| part.contains(MARK))?;
    let (student, rest) = part.split_once(MARK)?;
    let who = match student.rsplit_once('_') {
        Some((name, id)) if !name.is_empty() && is_number(id) => {
            Identity::with_id(name, id, Layout::Moodle)
        }
        // The default group has no number.
        _ => Identity::plain(student.trim_end_matches('_'), Layout::Moodle),
    };
    let plugin = rest.split('_').next().unwrap_or_default();
    let own_name = path.len().min(start + student.len() + MARK.len() + plugin.len() + 1);
    let is_typed = plugin == "onlinetext" && path.ends_with("onlinetext.html");
    Some(Claim {
        role: if is_typed { Role::TextEntry } else { Role::File },
        ..Claim::new(who, own_name)
    })
}
