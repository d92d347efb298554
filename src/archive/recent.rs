//! What lists, pages and exports have read since the latest change, since most of their time would go on reading it again.

use std::collections::HashMap;
use std::sync::{Arc, PoisonError, RwLock};

use itertools::Itertools;

use super::{Archive, Dossier, Result, Revision, State};
use crate::store::{revisions, seals};

/// Roughly what may be held. The whole field fits, and what does not is read each time.
const MOST_BYTES: usize = 32 << 20;
/// For all of a record but its two texts.
const USUAL_BYTES: usize = 2000;
/// For what a page adds to a dossier.
const PAGE_BYTES: usize = 7000;

#[derive(Default)]
pub struct Recent(RwLock<Held>);

/// All of one state, since any change may be a suppression that reaches back.
#[derive(Default)]
struct Held {
    state: Option<State>,
    bytes: usize,
    revisions: HashMap<i32, Arc<Revision>>,
    dossiers: HashMap<String, Arc<Dossier>>,
}

impl Recent {
    fn look<T>(&self, state: &State, find: impl FnOnce(&Held) -> Option<T>) -> Option<T> {
        let held = self.0.read().unwrap_or_else(PoisonError::into_inner);
        (held.state.as_ref() == Some(state)).then(|| find(&held))?
    }

    /// `state` must have been read in the same transaction as what is kept.
    fn keep(&self, state: &State, bytes: usize, add: &dyn Fn(&mut Held)) {
        let mut held = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if held.state.as_ref() != Some(state) {
            *held = Held {
                state: Some(state.clone()),
                ..Held::default()
            };
        }
        if held.bytes + bytes <= MOST_BYTES {
            held.bytes += bytes;
            add(&mut held);
        }
    }
}

fn bytes_of(Revision { record, .. }: &Revision) -> usize {
    let texts = [&record.rules, &record.content, &record.game_description];
    let texts = texts.into_iter().flatten().chain(record.extra.values());
    USUAL_BYTES + texts.map(String::len).sum::<usize>()
}

impl Archive {
    /// As `revisions`.
    pub fn recent_revisions(&self, rows: &[i32]) -> Result<Vec<Arc<Revision>>> {
        let state = &self.present()?.0;
        let all = |held: &Held| {
            rows.iter()
                .map(|row| held.revisions.get(row).cloned())
                .collect()
        };
        if let Some(known) = self.recent.look(state, all) {
            return Ok(known);
        }
        let (state, read) = self.read(|db| Ok((seals::latest(db)?, revisions::load(db, rows)?)))?;
        let read = read.into_iter().map(Arc::new).collect_vec();
        let is_held = |row| {
            self.recent
                .look(&state, |held| held.revisions.get(row).map(drop))
        };
        for revision in read.iter().filter(|own| is_held(&own.id).is_none()) {
            self.recent.keep(&state, bytes_of(revision), &|held| {
                held.revisions.insert(revision.id, Arc::clone(revision));
            });
        }
        Ok(read)
    }

    /// As `dossier`, of a record as it stands, for a reader that has just found the archive in this state.
    pub fn recent_dossier(&self, state: &State, id: &str) -> Result<Arc<Dossier>> {
        if let Some(known) = (self.recent).look(state, |held| held.dossiers.get(id).cloned()) {
            return Ok(known);
        }
        let dossier = Arc::new(self.dossier(id, None)?);
        // It has the record twice: also as it stood in its file.
        let bytes = 2 * bytes_of(&dossier.revision) + PAGE_BYTES;
        self.recent.keep(&dossier.state, bytes, &|held| {
            held.dossiers.insert(id.to_owned(), Arc::clone(&dossier));
            (held.revisions).insert(dossier.revision.id, Arc::clone(&dossier.revision));
        });
        Ok(dossier)
    }
}
