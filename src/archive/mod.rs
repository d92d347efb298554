//! What people do with an archive, each use case in its own transaction.

pub mod anchors;
pub mod authoring;
mod backup;
mod bundled;
mod capacity;
pub mod catalogue;
mod cited_states;
pub mod comparisons;
mod corrections;
mod curation;
pub mod difference;
mod error;
pub mod excerpt;
mod exchange;
mod exporting;
mod figures;
mod files;
mod following;
mod former;
mod health;
pub mod importing;
mod indexes;
pub mod labels;
pub mod names;
mod original;
mod placing;
mod recent;
mod reconstructions;
mod records;
mod rereading;
mod rulesets;
pub mod selections;
pub mod settings;
mod signature;
mod snapshot;
mod sources;
mod spellings;
pub mod suppression;
mod table;
mod transactions;
mod undoing;
mod verify;
mod work_in_progress;

use std::path::Path;

pub use backup::flush;
pub use corrections::Correction;
pub use error::{Error, Result};
pub use exchange::{Conflict, Contested};
pub use exporting::Export;
pub use figures::{Attachment, FigureEvent, MAX_FIGURE_BYTES};
pub use former::Former;
pub use original::Original;
pub use placing::RegionName;
pub use reconstructions::{Attestation, Trace, TracedWords, WordsState};
pub use records::Dossier;
pub use rereading::Rereading;
pub use rulesets::{RulesetAct, RulesetEvent, RulesetHistory, Saved};
pub use signature::Signature;
pub use table::PaperTable;
pub use undoing::Undoing;

pub use crate::store::Error as StoreError;
pub use crate::store::Interest;
pub use crate::store::changes::Change;
pub use crate::store::figures::Figure;
pub use crate::store::files::File;
pub use crate::store::revisions::{Action, Origin, Revision};
pub use crate::store::rulesets::Listing as RulesetListing;
pub use crate::store::seals::State;
pub use crate::store::search::Document;
pub use crate::store::work_in_progress::Work;
use crate::store::{self, Database};

pub struct Archive {
    database: Database,
    seen: following::Seen,
    health: health::Health,
    settings: settings::Held,
    catalogues: catalogue::Cache,
    recent: recent::Recent,
    parsed_rulesets: rulesets::Parsed,
    misread: rereading::Known,
    pinned_rulesets: anchors::Pinned,
    reconstructions: rulesets::Reconstructions,
    /// If this is a view of some records only, what they are in the whole archive.
    part: Option<crate::export::Dataset>,
}

/// What a new archive starts with.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Bundled,
    Empty,
}

impl Archive {
    /// Opens an archive that must exist.
    pub fn open(path: &Path) -> Result<Self> {
        let archive = Self::over(Database::open(path)?);
        archive.following(|| Ok(()))?;
        // An archive that cannot be written is still worth opening without the newer rulesets.
        match archive.refresh_bundled_rulesets() {
            Err(Error::Store(error)) if error.bars_writing() => Ok(archive),
            outcome => outcome.map(|()| archive),
        }
    }

    /// Makes a new archive, or returns `None` if the path already holds one.
    pub fn create(path: &Path, start: Start) -> Result<Option<Self>> {
        Ok(Database::create(path, |db| bundled::found(db, start))?.map(Self::over))
    }

    pub fn open_or_create(path: &Path) -> Result<Self> {
        Self::create(path, Start::Bundled)?.map_or_else(|| Self::open(path), Ok)
    }

    fn over(database: Database) -> Self {
        Self {
            database,
            seen: Default::default(),
            health: Default::default(),
            settings: Default::default(),
            catalogues: Default::default(),
            recent: Default::default(),
            parsed_rulesets: Default::default(),
            misread: Default::default(),
            pinned_rulesets: anchors::Pinned::default(),
            reconstructions: Default::default(),
            part: None,
        }
    }

    pub fn latest_change(&self) -> Result<Change> {
        self.read_without_transaction(|db| Ok(store::changes::latest(db)?))
    }

    /// The whole log, newest first.
    pub fn changes(&self) -> Result<Vec<Change>> {
        self.read(|db| Ok(store::changes::all(db)?))
    }

    /// Lets go of the file until it is next read, so that a program that stops leaves nothing beside it.
    pub fn rest(&self) {
        self.database.rest();
    }
}
