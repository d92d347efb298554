//! Games and sources that only past revisions name. Their addresses may have been cited.

use std::collections::HashSet;

use super::{Archive, Result};
use crate::record::{Record, Source, game_slug, short_hash};
use crate::store::former;

pub struct Former<T> {
    pub named: T,
    /// The id of each record that named it, with the number of the last revision that did.
    pub revisions: Vec<(String, i32)>,
}

impl Archive {
    pub fn former_game(&self, slug: &str) -> Result<Option<Former<String>>> {
        let names = self.read(|db| Ok(former::games(db)?))?;
        let Some(name) = names.into_iter().find(|name| game_slug(name) == slug) else {
            return Ok(None);
        };
        let rows = self.read(|db| Ok(former::of_game(db, &name)?))?;
        self.former(&rows, |record| (record.game == name).then(|| name.clone()))
    }

    pub fn former_source(&self, slug: &str) -> Result<Option<Former<Source>>> {
        let texts = self.read(|db| Ok(former::sources(db)?))?;
        // A whole slug is slow to make, and most texts are ruled out by its end.
        let mut likely = texts
            .iter()
            .filter(|text| slug.ends_with(&short_hash(text)));
        let Some(text) = likely.next() else {
            return Ok(None);
        };
        let rows = self.read(|db| Ok(former::of_source(db, text)?))?;
        self.former(&rows, |record| {
            let is_meant = |source: &&Source| source.text == *text;
            record.sources.iter().find(is_meant).cloned()
        })
    }

    /// Takes what is named from the revisions as they are shown, so that suppressed words stay out.
    fn former<T>(
        &self,
        rows: &[i32],
        find: impl Fn(&Record) -> Option<T>,
    ) -> Result<Option<Former<T>>> {
        let (mut named, mut revisions, mut seen) = (None, Vec::new(), HashSet::new());
        for revision in self.each_revision(rows) {
            let revision = revision?;
            if let Some(found) = find(&revision.record).filter(|_| !revision.withdrawn)
                && seen.insert(revision.record.id.clone())
            {
                named.get_or_insert(found);
                revisions.push((revision.record.id, revision.number));
            }
        }
        revisions.reverse();
        Ok(named.map(|named| Former { named, revisions }))
    }
}
