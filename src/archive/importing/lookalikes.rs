//! Ids and headings that differ from the archive's only in ways that a person does not see, or does not mean.

use std::collections::{HashMap, HashSet};

use super::Delivery;
use crate::archive::{Archive, Result};
use crate::import::likeness::{appearance, heading_likeness, id_likeness};
use crate::import::{Draft, Message, Severity, excerpt};
use crate::record::Field;
use crate::store::revisions;

impl Archive {
    /// Gives a delivery's ids and headings the archive's spelling, and warns of those that are only alike.
    pub fn align(&self, delivery: &mut Delivery) -> Result<()> {
        let drafts = || delivery.parcels.iter().flat_map(|own| &own.batch.drafts);
        if drafts().next().is_none() {
            return Ok(());
        }
        let has_own =
            |draft: &Draft| matches!(draft.fields.last_key_value(), Some((Field::Extra(_), _)));
        let (ids, headings) = self.read(|db| {
            let headings = drafts().any(has_own).then(|| revisions::own_headings(db));
            Ok((revisions::record_ids(db)?, headings.transpose()?))
        })?;
        delivery.align(&ids, headings.unwrap_or_default());
        Ok(())
    }
}

impl Delivery {
    /// As [`Archive::align`], against the ids and the own columns' headings that are stored.
    pub fn align(&mut self, ids: &[String], headings: Vec<String>) {
        self.align_ids(ids)
            .into_iter()
            .for_each(|warning| self.note(warning));
        let mut first: HashMap<String, String> = HashMap::new();
        for heading in &headings {
            first
                .entry(heading_likeness(heading))
                .or_insert_with(|| heading.clone());
        }
        let mut spellings: HashMap<String, String> =
            headings.into_iter().map(|own| (own.clone(), own)).collect();
        let drafts = self
            .parcels
            .iter_mut()
            .flat_map(|own| &mut own.batch.drafts);
        // An export comes back as it is, even from an archive that has both spellings.
        for draft in drafts.filter(|draft| draft.exported.is_none()) {
            let mut renamings = Vec::new();
            for field in draft.fields.keys() {
                let Field::Extra(heading) = field else {
                    continue;
                };
                if !spellings.contains_key(heading) {
                    let spelling = first
                        .entry(heading_likeness(heading))
                        .or_insert_with(|| heading.clone());
                    spellings.insert(heading.clone(), spelling.clone());
                }
                let other = spellings
                    .get(heading)
                    .filter(|spelling| *spelling != heading);
                renamings.extend(other.map(|spelling| (heading.clone(), spelling.clone())));
            }
            renamings
                .into_iter()
                .for_each(|(from, to)| rename(draft, from, &to));
        }
    }

    fn align_ids(&mut self, stored: &[String]) -> Vec<Message> {
        let drafts = self.parcels.iter().flat_map(|own| &own.batch.drafts);
        let mut claimed: HashSet<String> = drafts.map(|draft| draft.record.id.clone()).collect();
        let exact: HashSet<&str> = stored.iter().map(String::as_str).collect();
        let mut alike: HashMap<String, Vec<String>> = HashMap::new();
        for id in stored {
            alike.entry(id_likeness(id)).or_default().push(id.clone());
        }
        let mut warnings = Vec::new();
        for parcel in &mut self.parcels {
            for draft in parcel
                .batch
                .drafts
                .iter_mut()
                .filter(|own| !exact.contains(own.record.id.as_str()))
            {
                let others = alike.entry(id_likeness(&draft.record.id)).or_default();
                let Some(first) = others.first() else {
                    others.push(draft.record.id.clone());
                    continue;
                };
                let (id, looks) = (excerpt(&draft.record.id), appearance(&draft.record.id));
                let twin = others.iter().find(|other| appearance(other) == looks);
                let text = match twin {
                    Some(twin) if *twin == draft.record.id => continue,
                    Some(twin) if claimed.insert(twin.clone()) => {
                        draft.record.id.clone_from(twin);
                        draft.fields.insert(Field::Id, twin.clone());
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
                    place: draft.place.clone(),
                    text,
                });
            }
        }
        warnings
    }
}

/// A record that has both spellings has two columns.
fn rename(draft: &mut Draft, from: String, to: &str) {
    let new = Field::Extra(to.to_owned());
    if draft.fields.contains_key(&new) {
        return;
    }
    if let Some(text) = draft.record.extra.remove(&from) {
        draft.record.extra.insert(to.to_owned(), text);
    }
    let old = Field::Extra(from);
    for warning in draft
        .record
        .warnings
        .iter_mut()
        .filter(|own| own.field == old)
    {
        warning.field = new.clone();
    }
    if let Some(text) = draft.fields.remove(&old) {
        draft.fields.insert(new, text);
    }
}
