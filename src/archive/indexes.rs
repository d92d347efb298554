//! Keeps what is derived from revisions in step with them.

use std::thread::{self, JoinHandle};

use rayon::prelude::*;

use super::comparisons::{index, profile};
use super::{Archive, Result, Revision, catalogue, comparisons};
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

/// All that the indexes hold of one revision.
struct Derived {
    row: i32,
    document: Document,
    profile: Vec<u8>,
    findings: index::Derived,
}

fn derive(stored: &[Revision]) -> Vec<Derived> {
    let derived = |(revision, profile): (&Revision, _)| Derived {
        row: revision.id,
        document: Document::of(&revision.record),
        profile,
        findings: index::derive(&revision.record),
    };
    let profiles = profile::derive(stored);
    stored.par_iter().zip(profiles).map(derived).collect()
}

fn put(db: &mut Db, derived: Vec<Derived>) -> Result<()> {
    for own in derived {
        search::add(db, own.row, &own.document)?;
        store::comparisons::profiles::add(db, own.row, &own.profile)?;
        index::add(db, own.row, own.findings)?;
    }
    Ok(())
}

/// What is suppressed is left out of the indexes, even if the revisions come straight from a writer.
fn masked(db: &mut Db, mut stored: Vec<Revision>) -> Result<Vec<Revision>> {
    if store::suppressions::any(db)? {
        revisions::mask(db, &mut stored)?;
    }
    Ok(stored)
}

pub fn add(db: &mut Db, stored: &[Revision]) -> Result<()> {
    let stored = masked(db, stored.to_vec())?;
    put(db, derive(&stored))
}

/// Indexes many revisions. Each batch is read and compared on other threads while the caller stores the next.
#[derive(Default)]
pub struct Indexer {
    waiting: Vec<Revision>,
    running: Option<JoinHandle<Vec<Derived>>>,
}

impl Indexer {
    pub fn add(&mut self, db: &mut Db, stored: Revision) -> Result<()> {
        self.waiting.push(stored);
        if self.waiting.len() == BATCH {
            let batch = masked(db, std::mem::take(&mut self.waiting))?;
            let next = thread::spawn(move || derive(&batch));
            self.put_running(db)?;
            self.running = Some(next);
        }
        Ok(())
    }

    pub fn finish(&mut self, db: &mut Db) -> Result<()> {
        let last = derive(&masked(db, std::mem::take(&mut self.waiting))?);
        self.put_running(db)?;
        put(db, last)
    }

    fn put_running(&mut self, db: &mut Db) -> Result<()> {
        match self.running.take().map(JoinHandle::join) {
            Some(Ok(derived)) => put(db, derived),
            Some(Err(panic)) => std::panic::resume_unwind(panic),
            None => Ok(()),
        }
    }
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
    let mut indexer = Indexer::default();
    for batch in ids.chunks(BATCH) {
        for revision in revisions::load(db, batch)? {
            indexer.add(db, revision)?;
        }
    }
    indexer.finish(db)?;
    Ok(VERSIONS
        .iter()
        .try_for_each(|&(name, version)| index_versions::set(db, name, version))?)
}

/// False if another version of the program made them.
pub fn are_current(db: &mut Db) -> Result<bool> {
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
}
