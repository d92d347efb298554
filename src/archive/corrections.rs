//! Which of a record's fields are corrected, and what its files say of them.

use std::collections::BTreeMap;

use super::{Change, Result, Revision};
use crate::record::Field;
use crate::store::corrections::{Departure, Kind};
use crate::store::{self, Db, revisions, undoings};

pub struct Correction {
    pub field: Field,
    /// The field's text in the file when it was last corrected.
    pub upstream: String,
    pub change: Change,
    /// Another text that a later import gave, and that nobody has ruled on yet.
    pub conflict: Option<(String, Change)>,
    /// That text is a co-author's, and came in a bundle.
    pub is_clash: bool,
}

impl Correction {
    /// The last that a file said of the field.
    pub fn latest_upstream(&self) -> &str {
        self.conflict
            .as_ref()
            .filter(|_| !self.is_clash)
            .map_or(&self.upstream, |(text, _)| text)
    }

    /// An edit that came by a sheet stands as a correction once another file disputes it.
    fn of_edit(history: &[Revision], departure: &Departure) -> Option<Self> {
        let field = &departure.field;
        let edit = history.array_windows().rfind(|[before, edit]| {
            edit.change.id < departure.change.id
                && before.record.text(field) != edit.record.text(field)
        });
        // Two archives can differ from their first revisions on.
        let first = history.first().filter(|_| departure.kind == Kind::Clashed);
        let (before, edit) = edit
            .map(|[before, edit]| (before, edit))
            .or(first.zip(first))?;
        Some(Self {
            field: field.clone(),
            upstream: before.record.text(field).unwrap_or_default().into_owned(),
            change: edit.change.clone(),
            conflict: None,
            is_clash: false,
        })
    }
}

/// Oldest first, without those of changes that were undone.
pub fn departures(db: &mut Db, record: &str, as_of: i32) -> Result<Vec<Departure>> {
    let mut departures = store::corrections::of_record(db, record)?;
    if !departures.is_empty() {
        let undone = undoings::undone_in(db, as_of, &undoings::of_record(record))?;
        departures.retain(|own| own.change.id <= as_of && !undone.contains_key(&own.change.id));
    }
    Ok(departures)
}

pub fn in_force(db: &mut Db, record: &str, as_of: i32) -> Result<Vec<Correction>> {
    let mut by_field = BTreeMap::<Field, Correction>::new();
    for departure in departures(db, record, as_of)? {
        let earlier = by_field.remove(&departure.field);
        let correction = match departure.kind {
            Kind::Lapsed => None,
            Kind::Corrected => Some(Correction {
                field: departure.field,
                upstream: departure.upstream,
                change: departure.change,
                conflict: None,
                is_clash: false,
            }),
            Kind::Settled => earlier.map(|earlier| Correction {
                conflict: None,
                is_clash: false,
                ..earlier
            }),
            Kind::Conflict | Kind::Returned | Kind::Clashed => {
                let disputed = match earlier {
                    None => {
                        Correction::of_edit(&revisions::unmasked::history(db, record)?, &departure)
                    }
                    earlier => earlier,
                };
                disputed.map(|disputed| Correction {
                    is_clash: departure.kind == Kind::Clashed,
                    conflict: Some((departure.upstream, departure.change)),
                    ..disputed
                })
            }
        };
        by_field.extend(correction.map(|own| (own.field.clone(), own)));
    }
    Ok(by_field.into_values().collect())
}
