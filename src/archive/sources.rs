//! A source is whatever the records that cite it say of it.

use super::catalogue::{Facet, Query, Selection, Sort};
use super::{Archive, Error, Result, indexes};
use crate::record::Source;

impl Archive {
    /// The source with this slug, with a link if one of its records has one, and those records.
    pub fn source(&self, slug: &str) -> Result<(Source, Selection)> {
        let selection = self.select(&Query {
            sort: Sort::Game,
            ..Query::of(Facet::Source, slug)
        })?;
        let text = match selection.catalogue.value(Facet::Source, slug) {
            Some(value) => value.text.clone(),
            None => {
                return Err(Error::NotFound(format!(
                    "The archive has no source at the address “{slug}”."
                )));
            }
        };
        let citing = self.revisions(&selection.rows().take(indexes::BATCH).collect::<Vec<_>>())?;
        let cited = citing
            .into_iter()
            .flat_map(|revision| revision.record.sources);
        let url = cited
            .filter(|source| source.text == text)
            .find_map(|source| source.url);
        Ok((Source { text, url }, selection))
    }
}
