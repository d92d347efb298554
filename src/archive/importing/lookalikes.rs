//! Ids and headings that differ from the archive's only in ways that a person does not see, or does not mean.

use std::collections::{HashMap, HashSet};

use super::Delivery;
use crate::archive::{Archive, Result};
use crate::import::likeness::{appearance, heading_likeness, id_likeness};
use crate::import::{Message, Severity, excerpt};
use crate::store::revisions;

impl Archive {
    /// Gives a delivery's ids and headings the archive's spelling, and warns of those that are only alike.
    pub fn align(&self, delivery: &mut Delivery) -> Result<()> {
        let files = || delivery.parcels.iter().map(|own| &own.batch.records);
        if files().all(|own| own.stubs.is_empty()) {
            return Ok(());
        }
        let has_own = files().any(|own| !own.headings.is_empty());
        let (ids, headings) = self.read(|db| {
            let headings = has_own.then(|| revisions::own_headings(db));
            Ok((revisions::record_ids(db)?, headings.transpose()?))
        })?;
        delivery.align(&ids, &headings.unwrap_or_default());
        Ok(())
    }
}

impl Delivery {
    /// As [`Archive::align`], against the ids and the own columns' headings that are stored.
    pub fn align(&mut self, ids: &[String], headings: &[String]) {
        self.align_ids(ids)
            .into_iter()
            .for_each(|warning| self.note(warning));
        let mut first: HashMap<String, String> = HashMap::new();
        for heading in headings {
            first
                .entry(heading_likeness(heading))
                .or_insert_with(|| heading.clone());
        }
        let stored: HashSet<&String> = headings.iter().collect();
        let given = (self.parcels.iter_mut()).flat_map(|own| &mut own.batch.records.headings);
        for (heading, spelling) in given.filter(|(heading, _)| !stored.contains(heading)) {
            let first = first.entry(heading_likeness(heading));
            spelling.clone_from(first.or_insert_with(|| heading.clone()));
        }
    }

    fn align_ids(&mut self, stored: &[String]) -> Vec<Message> {
        let stubs = self.parcels.iter().flat_map(|own| &own.batch.records.stubs);
        let mut claimed: HashSet<String> = stubs.map(|own| own.id.clone()).collect();
        let exact: HashSet<&str> = stored.iter().map(String::as_str).collect();
        let mut alike: HashMap<String, Vec<String>> = HashMap::new();
        for id in stored {
            alike.entry(id_likeness(id)).or_default().push(id.clone());
        }
        let mut warnings = Vec::new();
        for parcel in &mut self.parcels {
            let stubs = parcel.batch.records.stubs.iter_mut();
            for stub in stubs.filter(|own| !exact.contains(own.id.as_str())) {
                let others = alike.entry(id_likeness(&stub.id)).or_default();
                let Some(first) = others.first() else {
                    others.push(stub.id.clone());
                    continue;
                };
                let (id, looks) = (excerpt(&stub.id), appearance(&stub.id));
                let twin = others.iter().find(|other| appearance(other) == looks);
                let text = match twin {
                    Some(twin) if *twin == stub.id => continue,
                    Some(twin) if claimed.insert(twin.clone()) => {
                        stub.id.clone_from(twin);
                        format!(
                            "The id {id} was taken for the archive's {}, from which it differs only in how an accent or a space is encoded, or by an invisible character.",
                            excerpt(twin)
                        )
                    }
                    Some(twin) => format!(
                        "The id {id} looks like {}, but an accent, a space or an invisible character sets them apart, so they are two records. If they are one, copy one id over the other.",
                        excerpt(twin)
                    ),
                    None => format!(
                        "The id {id} looks like {}, but for its case, spaces or signs, so they are two records. If they are one, spell the ids alike.",
                        excerpt(first)
                    ),
                };
                warnings.push(Message {
                    severity: Severity::Warning,
                    file: parcel.input.name.clone(),
                    place: stub.place.clone(),
                    text,
                });
            }
        }
        warnings
    }
}
