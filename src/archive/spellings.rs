//! One spelling for each name that Unicode can spell in several ways.
//!
//! Addresses are made from the bytes of names, so a name is not brought to a standard form, which would move
//! them. It takes the form in which the archive first had it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use super::Result;
use crate::record::{Record, composed};
use crate::store::Db;
use crate::store::revisions::{self, Name};

/// For each kind of name, once it is needed: the first spellings, by their composed forms.
#[derive(Default)]
pub struct Spellings(HashMap<Name, HashMap<String, String>>);

impl Spellings {
    /// Respells the record's names, but for those that its `previous` revision (a row id) had just so.
    pub fn adopt(&mut self, db: &mut Db, record: &mut Record, previous: Option<i32>) -> Result<()> {
        for (kind, name) in Name::all_in(record).filter(|(_, name)| !name.is_ascii()) {
            let spellings = self.of(db, kind)?;
            let first = spellings
                .entry(composed(name).into())
                .or_insert_with(|| name.clone());
            if first == name {
                continue;
            }
            let mut before = revisions::load(db, previous.as_slice())?;
            let mut earlier = before
                .iter_mut()
                .flat_map(|revision| Name::all_in(&mut revision.record));
            if !earlier.any(|(own, spelt)| own == kind && spelt == name) {
                name.clone_from(first);
            }
        }
        Ok(())
    }

    fn of(&mut self, db: &mut Db, kind: Name) -> Result<&mut HashMap<String, String>> {
        Ok(match self.0.entry(kind) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let mut spellings = HashMap::new();
                kind.each_stored(db, |name| {
                    if !name.is_ascii() {
                        spellings.entry(composed(&name).into()).or_insert(name);
                    }
                })?;
                place.insert(spellings)
            }
        })
    }
}
