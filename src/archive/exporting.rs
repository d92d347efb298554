//! Writes the records that answer a query, a batch at a time.

use std::io::{self, Write};
use std::sync::Arc;

use itertools::Itertools;

use super::catalogue::{Matches, Query};
use super::selections::Selection;
use super::settings::Settings;
use super::{Archive, Error, Result, Revision};
use crate::export::{self, Dataset, Entry, Format, Provenance};
use crate::store::{self, changes, revisions, seals};

/// So few revisions are still in the processor's cache when they are written.
const BATCH: usize = 64;

/// Revisions never change, so their row ids fix an export's contents and no transaction need stay open.
pub struct Export {
    pub(super) rows: Vec<i32>,
    pub dataset: Dataset,
    /// The query, unless the revisions were given. A bundle also has what was withdrawn from its answer.
    pub(super) asked: Option<Query>,
    /// A bundle has only what was changed after this change.
    pub(super) since: Option<i32>,
}

impl Export {
    pub fn rows(&self) -> &[i32] {
        &self.rows
    }
}

impl Archive {
    pub fn prepare_export(&self, query: &Query) -> Result<Export> {
        self.export_of(&self.select(query)?, query)
    }

    pub(super) fn export_of(&self, matches: &Matches, query: &Query) -> Result<Export> {
        let rows = matches.rows().collect_vec();
        let cited = matches.query.cited(matches.catalogue.change.id, &rows);
        let mut export = self.prepare_rows(rows, &cited)?;
        let saved = matches.saved.as_ref().map(Selection::in_words);
        let asked = matches.query.in_words(Some(&matches.catalogue));
        let words = saved.into_iter().chain([asked]);
        export.dataset.conditions = words.filter(|own| !own.is_empty()).join("; ");
        if let Some(part) = self.part.as_ref().filter(|_| *query == Query::default()) {
            export.dataset = part.clone();
        }
        export.asked = Some(query.clone());
        Ok(export)
    }

    /// An export of given revisions, which `query` describes.
    pub fn prepare_rows(&self, rows: Vec<i32>, query: &Query) -> Result<Export> {
        self.read(|db| {
            let change = match query.as_of {
                Some(number) => {
                    changes::find(db, number)?.ok_or_else(|| Error::no_change(number))?
                }
                None => changes::latest(db)?,
            };
            let settings = Settings::as_of(db, change.id)?;
            // Addresses must lead to where the archive is now.
            let base_url = Settings::as_of(db, i32::MAX)?.base_url;
            let dataset = Dataset {
                title: settings.title,
                keeper: settings.keeper,
                licence: settings.licence,
                base_url: base_url.unwrap_or_default(),
                change: change.id.into(),
                check: seals::check(db, change.id)?,
                changed_at: change.at,
                address: Query {
                    as_of: Some(change.id),
                    check: None,
                    ..query.clone()
                }
                .at("/evidence"),
                conditions: query.in_words(None),
                extra_columns: revisions::extra_headings(db, &rows)?,
            };
            Ok(Export {
                rows,
                dataset,
                asked: None,
                since: None,
            })
        })
    }

    pub fn export(&self, prepared: &Export, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let entries = (prepared.rows.chunks(BATCH))
            .map(|batch| self.recent_revisions(batch).map_err(io::Error::other))
            .flatten_ok()
            .map_ok(|revision| Entry::from(Arc::unwrap_or_clone(revision)));
        let as_of = i32::try_from(prepared.dataset.change).map_err(io::Error::other)?;
        let comparisons = self
            .comparisons(&prepared.rows, as_of, false)
            .map(|comparison| comparison.map_err(io::Error::other));
        let written = match format {
            Format::Bundle => self.write_bundle(prepared, as_of, out),
            _ => export::write(format, entries, comparisons, &prepared.dataset, out),
        };
        // In a backup that has taken the file's place, the same row ids may be other revisions.
        if self.check(as_of).map_err(io::Error::other)? != prepared.dataset.check {
            return Err(io::Error::other(store::Error::Replaced));
        }
        written
    }

    /// Loads any number of revisions in constant memory.
    pub fn each_revision(&self, rows: &[i32]) -> impl Iterator<Item = Result<Revision>> {
        rows.chunks(BATCH)
            .map(|batch| self.revisions(batch))
            .flatten_ok()
    }
}

impl From<Revision> for Entry {
    fn from(
        Revision {
            number,
            change,
            origin,
            record,
            ..
        }: Revision,
    ) -> Self {
        let (place, file, sha256) = match origin {
            Some(origin) => (
                Some(origin.shown_place().to_owned()),
                Some(origin.file.name),
                Some(origin.file.sha256),
            ),
            None => Default::default(),
        };
        let provenance = Provenance {
            revision: number.into(),
            change: change.id.into(),
            by: change.by,
            at: change.at,
            why: change.why,
            file,
            sha256,
            place,
        };
        Self {
            record: record.with_notices(),
            provenance,
        }
    }
}
