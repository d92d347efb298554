//! Where the person who imports has asked for the file's text over the archive's later one.

use std::collections::HashSet;

#[derive(Clone, Default)]
pub struct Preference {
    pub everywhere: bool,
    /// Each made by [`Preference::key`].
    pub fields: HashSet<String>,
}

impl Preference {
    /// Names one field of one record, whatever letters the two names hold.
    pub fn key(id: &str, field: &str) -> String {
        format!("{}:{id}:{field}", id.len())
    }

    pub(in crate::archive) fn is_for_file(&self, id: &str, field: &str) -> bool {
        self.everywhere || self.fields.contains(&Self::key(id, field))
    }
}
