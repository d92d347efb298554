//! Keeps what is derived from revisions in step with them.

use std::borrow::Cow;

use rayon::prelude::*;

use super::comparisons::profile;
use super::{Archive, Error, Result, Revision, catalogue, comparisons};
use crate::store::search::{self, Document};
use crate::store::{self, Db, index_versions, revisions};

/// How many revisions are held in memory at once by work that covers them all.
pub const BATCH: usize = 256;
pub const VERSIONS: [(&str, i32); 4] = [
    ("search", search::VERSION),
    ("findings", comparisons::INDEX_VERSION),
    ("profiles", profile::VERSION),
    ("catalogue", catalogue::VERSION),
];

/// What is suppressed is left out, even if the revisions come straight from a writer.
pub fn add(db: &mut Db, stored: &[Revision]) -> Result<()> {
    let mut stored = Cow::Borrowed(stored);
    if store::suppressions::any(db)? {
        revisions::mask(db, stored.to_mut())?;
    }
    let stored = &*stored;
    let documents: Vec<Document> = stored
        .par_iter()
        .map(|revision| Document::of(&revision.record))
        .collect();
    for (revision, document) in stored.iter().zip(&documents) {
        search::add(db, revision.id, document)?;
    }
    profile::index(db, stored)?;
    comparisons::index(db, stored)
}

/// Changes what may be shown of a record, and derives all its revisions anew.
pub fn renew(db: &mut Db, id: &str, change: impl FnOnce(&mut Db) -> Result<()>) -> Result<()> {
    for revision in revisions::history(db, id)? {
        search::remove(db, revision.id, &Document::of(&revision.record))?;
        store::comparisons::findings::remove(db, revision.id)?;
        store::comparisons::fingerprints::remove(db, revision.id)?;
        store::comparisons::profiles::remove(db, revision.id)?;
    }
    store::catalogue::clear(db)?;
    change(db)?;
    let history = revisions::history(db, id)?;
    add(db, &history)
}

pub fn rebuild(db: &mut Db) -> Result<()> {
    search::clear(db)?;
    comparisons::clear_index(db)?;
    store::comparisons::profiles::clear(db)?;
    store::catalogue::clear(db)?;
    let mut ids = revisions::all_ids(db)?;
    // The full-text index takes rows far faster in rising order.
    ids.sort_unstable();
    for batch in ids.chunks(BATCH) {
        let stored = revisions::load(db, batch)?;
        add(db, &stored)?;
    }
    Ok(VERSIONS
        .iter()
        .try_for_each(|&(name, version)| index_versions::set(db, name, version))?)
}

fn are_current(db: &mut Db) -> Result<bool> {
    for (name, version) in VERSIONS {
        if index_versions::get(db, name)? != Some(version) {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Archive {
    pub fn reindex(&self) -> Result<()> {
        self.write(rebuild)
    }

    /// Rebuilds indexes that another version of the program made.
    pub(super) fn refresh_indexes(&self) -> Result<()> {
        if self.database.read(are_current)? {
            return Ok(());
        }
        let rebuilt = self.database.write(|db| {
            if !are_current(db)? {
                rebuild(db)?;
            }
            self.keep_catalogue(db)
        });
        rebuilt.map_err(|error| match error {
            Error::Store(error) => error.on_upgrading().into(),
            error => error,
        })
    }
}
