//! Keeps a recent catalogue in the archive, so that a start need not read every record.

use super::contents::{Contents, touched};
use crate::archive::{Archive, Result, indexes};
use crate::store::catalogue::Saved;
use crate::store::{self, Db};

/// Raise this when `Contents` changes, or what a record puts in it, and archives will save theirs anew.
pub const VERSION: i32 = 12;
/// A start reads this many records soon enough, so a smaller archive saves no catalogue.
const MOST_UNSAVED: usize = 200;
/// How many records may differ from a saved catalogue while a server runs, so that few of its changes wait for one.
const MOST_BEHIND: usize = 8;

/// One that is damaged, or was made by another version, is as good as none.
pub fn load(db: &mut Db) -> Result<Option<Contents>> {
    Ok(store::catalogue::get(db)?
        .filter(|saved| saved.crc32 == crc32(&saved.bytes))
        .and_then(|saved| postcard::from_bytes(&saved.bytes).ok()))
}

fn encode(contents: &Contents) -> Saved {
    let bytes = postcard::to_allocvec(contents).expect("every list knows its length");
    Saved {
        change_id: contents.as_of,
        crc32: crc32(&bytes),
        bytes,
    }
}

fn crc32(bytes: &[u8]) -> i64 {
    let mut hasher = crc32fast::Hasher::new();
    for (_, version) in indexes::VERSIONS {
        hasher.update(&version.to_be_bytes());
    }
    hasher.update(bytes);
    hasher.finalize().into()
}

impl Archive {
    /// Ends every change, in its transaction, so that no reader ever has far to catch up.
    pub(in crate::archive) fn keep_catalogue(&self, db: &mut Db) -> Result<()> {
        self.save_if_behind(
            db,
            if self.holds_catalogue() {
                MOST_BEHIND
            } else {
                0
            },
        )
    }

    /// For a server that stops, so that the next start has no record to compare.
    pub fn save_catalogue(&self) -> Result<()> {
        let is_behind = |db: &mut Db| {
            let latest = store::changes::latest_number(db)?;
            Ok(store::catalogue::change(db)?.is_some_and(|saved| saved < latest))
        };
        if !self.read(is_behind)? {
            return Ok(());
        }
        self.write(|db| self.save_if_behind(db, 0))
    }

    fn save_if_behind(&self, db: &mut Db, most: usize) -> Result<()> {
        let saved = store::catalogue::change(db)?;
        let latest = store::changes::latest_number(db)?;
        let behind = touched(db, saved.unwrap_or_default(), latest)?.len();
        if behind > saved.map_or(MOST_UNSAVED, |_| most) {
            let contents = load(db)?.unwrap_or_default().moved_to(self, db, latest)?;
            store::catalogue::replace(db, &encode(&contents))?;
        }
        if behind > MOST_UNSAVED {
            store::search::merge_pieces(db)?;
        }
        Ok(())
    }

    /// Whether the saved catalogue, if there is one, is what the records give.
    pub(in crate::archive) fn is_saved_catalogue_true(&self, db: &mut Db) -> Result<bool> {
        let Some(saved) = store::catalogue::get(db)? else {
            return Ok(true);
        };
        let afresh = encode(&Contents::default().moved_to(self, db, saved.change_id)?);
        Ok((afresh.crc32, afresh.bytes) == (saved.crc32, saved.bytes))
    }
}
