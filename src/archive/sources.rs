//! A source is whatever the records that cite it say of it.

use std::collections::HashMap;

use super::catalogue::{Facet, Matches, Query, Sort};
use super::{Archive, Error, Result, indexes};
use crate::record::Source;

impl Archive {
    /// The source with this slug, with a link if one of its records has one, and those records.
    pub fn source(&self, slug: &str) -> Result<(Source, Matches)> {
        let matches = self.select(&Query {
            sort: Sort::Game,
            ..Query::of(Facet::Source, slug)
        })?;
        let text = match matches.catalogue.value(Facet::Source, slug) {
            Some(value) => value.text.clone(),
            None => {
                return Err(Error::NotFound(format!(
                    "The archive has no source at the address “{slug}”."
                )));
            }
        };
        let citing = self.revisions(&matches.rows().take(indexes::BATCH).collect::<Vec<_>>())?;
        let cited = citing
            .into_iter()
            .flat_map(|revision| revision.record.sources);
        let url = cited
            .filter(|source| source.text == text)
            .find_map(|source| source.url);
        Ok((Source { text, url }, matches))
    }

    /// The works that a query's records cite, in the order of the alphabet.
    pub fn bibliography(&self, matches: &Matches) -> Result<Vec<Source>> {
        let mut links = HashMap::new();
        for revision in self.each_revision(&matches.rows().collect::<Vec<_>>()) {
            for Source { text, url } in revision?.record.sources {
                let link: &mut Option<String> = links.entry(text).or_default();
                *link = link.take().or(url);
            }
        }
        let works = matches.counts(Facet::Source).into_iter();
        let source = |text: &String| Source {
            url: links.get(text).cloned().flatten(),
            text: text.clone(),
        };
        Ok(works.map(|(work, _)| source(&work.text)).collect())
    }
}
