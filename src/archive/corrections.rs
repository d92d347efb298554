//! Which of a record's fields are corrected, and what its file says of them.

use std::collections::BTreeMap;

use super::{Change, Result};
use crate::record::Field;
use crate::store::corrections::{Departure, Kind};
use crate::store::{self, Db};

#[derive(Clone, Debug)]
pub struct Correction {
    pub field: Field,
    /// The field's text in the file when it was last corrected.
    pub upstream: String,
    pub change: Change,
    /// Another text that a later import gave, and that nobody has ruled on yet.
    pub conflict: Option<(String, Change)>,
}

impl Correction {
    /// The last that a file said of the field.
    pub fn latest_upstream(&self) -> &str {
        self.conflict
            .as_ref()
            .map_or(&self.upstream, |(text, _)| text)
    }
}

pub fn in_force(db: &mut Db, record: &str, as_of: i32) -> Result<Vec<Correction>> {
    let mut by_field = BTreeMap::<Field, Correction>::new();
    for Departure {
        field,
        kind,
        upstream,
        change,
    } in store::corrections::of_record(db, record)?
    {
        match (kind, by_field.get_mut(&field)) {
            _ if change.id > as_of => break,
            (Kind::Corrected, _) => {
                by_field.insert(
                    field.clone(),
                    Correction {
                        field,
                        upstream,
                        change,
                        conflict: None,
                    },
                );
            }
            (Kind::Conflict, Some(correction)) => correction.conflict = Some((upstream, change)),
            _ => drop(by_field.remove(&field)),
        }
    }
    Ok(by_field.into_values().collect())
}
