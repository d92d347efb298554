//! Finds the copies of many records, and reads each group of them only once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::archive::Result;
use crate::compare::{Copies, CopyGroup};
use crate::store::Db;
use crate::store::comparisons::fingerprints;

pub struct CopyFinder {
    /// The change after which the archive is seen.
    pub as_of: i32,
    /// By the hash of their description.
    groups: HashMap<i64, CopyGroup>,
}

impl CopyFinder {
    pub fn new(as_of: i32) -> Self {
        Self {
            as_of,
            groups: HashMap::new(),
        }
    }

    pub fn of_revision(&mut self, db: &mut Db, row: i32) -> Result<Copies> {
        let Some((description, quotation)) = fingerprints::of_revision(db, row)? else {
            return Ok(Copies::default());
        };
        let group = match self.groups.entry(description) {
            Entry::Occupied(group) => group.into_mut(),
            Entry::Vacant(room) => match fingerprints::sharing(db, description, self.as_of)? {
                // Most records stand alone, and would only fill memory.
                few if few.len() < 2 => return Ok(CopyGroup::new(few).over_others_than(quotation)),
                members => room.insert(CopyGroup::new(members)),
            },
        };
        Ok(group.over_others_than(quotation))
    }
}
