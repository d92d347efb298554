//! Finds the ruleset that an id or a replay address means.

mod checking;
mod credit;
mod history;
mod identity;
mod reconstructions;
mod saving;
mod standing;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

pub(super) use checking::check;
pub(super) use credit::credited;
pub use history::{RulesetAct, RulesetEvent, RulesetHistory};
pub use reconstructions::Reconstructions;
pub use saving::Saved;
pub(super) use saving::{differences, store_own};
pub(super) use standing::must_stand;

use super::{Archive, Error, Result, RulesetListing, bundled, records, suppression, undoing};
use crate::ruleset::{Head, Ruleset};
use crate::store::{self, Db};

/// Parsed rulesets by revision. A revision is a hash of the text, so an entry never goes stale.
#[derive(Default)]
pub struct Parsed(Mutex<HashMap<String, Arc<Ruleset>>>);

pub(super) fn listing(head: Head, change: i32, bundled: bool) -> RulesetListing {
    RulesetListing {
        id: head.id,
        revision: head.revision,
        evidence: head.evidence,
        game: head.game,
        family: head.family,
        bundled,
        change,
    }
}

pub fn append(db: &mut Db, ruleset: &Ruleset, change: i32, bundled: bool) -> Result<()> {
    let listing = listing(ruleset.head(), change, bundled);
    Ok(store::rulesets::append(db, &listing, ruleset.text())?)
}

/// The rulesets that a record had after a change. One that goes by the record's own id comes first.
pub(super) fn of_record(db: &mut Db, evidence: &str, as_of: i32) -> Result<Vec<RulesetListing>> {
    let mut listings = Vec::new();
    for id in store::rulesets::naming(db, evidence)? {
        let revisions = store::rulesets::revisions_as_of(db, &id, as_of)?;
        listings.extend(revisions.into_iter().next());
    }
    listings.retain(|listing| listing.evidence.as_deref() == Some(evidence));
    if !listings.is_empty() {
        let withdrawn = store::ruleset_withdrawals::withdrawn(db, as_of)?;
        listings.retain(|listing| !withdrawn.contains_key(&listing.id));
    }
    listings.sort_by_key(|listing| listing.id != evidence);
    Ok(listings)
}

/// Its current ones, as they may be shown.
pub fn listed_for(db: &mut Db, evidence: &str) -> Result<Vec<RulesetListing>> {
    let mut listings = of_record(db, evidence, i32::MAX)?;
    suppression::mask_listings(db, &mut listings)?;
    Ok(listings)
}

/// Whether its record is. Undoing the import of its record leaves a bundled ruleset as it was before.
fn is_withdrawn(db: &mut Db, listing: &RulesetListing) -> Result<bool> {
    let Some(id) = &listing.evidence else {
        return Ok(false);
    };
    if !records::is_withdrawn(db, id)? {
        return Ok(false);
    }
    let last = records::latest(db, id)?;
    Ok(!listing.bundled || !undoing::is_taken_back(db, &last)?)
}

fn for_visitors(
    db: &mut Db,
    listing: &RulesetListing,
    shown: Arc<Ruleset>,
) -> Result<Arc<Ruleset>> {
    match is_withdrawn(db, listing)? {
        true => suppression::without_words(&shown),
        false => Ok(shown),
    }
}

/// Passes over a ruleset that this program cannot read.
pub(super) fn readable(parsed: Result<Arc<Ruleset>>) -> Result<Option<Arc<Ruleset>>> {
    match parsed {
        Err(Error::Invalid(_)) => Ok(None),
        parsed => parsed.map(Some),
    }
}

impl Archive {
    /// The current revision of every ruleset, in the order of their games' names. Those of withdrawn records are left out.
    pub fn rulesets(&self) -> Result<Vec<RulesetListing>> {
        self.read(|db| {
            let mut listings = Vec::new();
            for listing in store::rulesets::current(db, i32::MAX)? {
                if !is_withdrawn(db, &listing)? {
                    listings.push(listing);
                }
            }
            suppression::mask_listings(db, &mut listings)?;
            Ok(listings)
        })
    }

    /// The current revision's file if this program cannot read it, for its keeper to mend.
    pub fn unreadable_ruleset(&self, id: &str) -> Result<Option<String>> {
        self.read(|db| match store::rulesets::revisions(db, id)?.first() {
            // Nothing can be masked in such a file.
            Some(listing) if store::suppressions::any(db)? || is_withdrawn(db, listing)? => {
                Ok(None)
            }
            Some(listing) if readable(self.as_stored(db, listing))?.is_none() => {
                Ok(Some(store::rulesets::text(db, listing)?))
            }
            _ => Ok(None),
        })
    }

    /// The current revision of each that this program can read.
    pub fn playable_rulesets(&self) -> Result<Vec<Arc<Ruleset>>> {
        self.readable_rulesets(&self.checked_rulesets()?)
    }

    /// Those of some current rulesets that this program can read.
    pub fn readable_rulesets(&self, listings: &[RulesetListing]) -> Result<Vec<Arc<Ruleset>>> {
        self.read(|db| {
            let parsed = listings
                .iter()
                .map(|listing| readable(self.parsed(db, listing)));
            parsed.filter_map(Result::transpose).collect()
        })
    }

    /// A given revision of a ruleset, or else the current one, withdrawn or not. That of a withdrawn record plays without its words.
    pub fn ruleset(&self, id: &str, revision: Option<&str>) -> Result<Option<Arc<Ruleset>>> {
        self.read(|db| {
            let listings = match revision {
                Some(_) => store::rulesets::every_revision(db, id)?,
                None => store::rulesets::revisions(db, id)?,
            };
            let stored = listings
                .into_iter()
                .find(|listing| revision.is_none_or(|revision| revision == listing.revision));
            let (listing, ruleset) = match (stored, revision) {
                (Some(listing), _) => (listing.clone(), self.as_stored(db, &listing)?),
                (None, Some(revision)) => match bundled::superseded(db, id, revision)? {
                    Some(ruleset) => (listing(ruleset.head(), 0, true), Arc::new(ruleset)),
                    None => return Ok(None),
                },
                (None, None) => return Ok(None),
            };
            let ruleset = self.shown(db, &listing, ruleset)?;
            for_visitors(db, &listing, ruleset).map(Some)
        })
    }

    pub(super) fn parsed(&self, db: &mut Db, listing: &RulesetListing) -> Result<Arc<Ruleset>> {
        let ruleset = self.as_stored(db, listing)?;
        self.shown(db, listing, ruleset)
    }

    /// Without its copies of suppressed words, and with all its anchors pinned that can be.
    fn shown(
        &self,
        db: &mut Db,
        listing: &RulesetListing,
        ruleset: Arc<Ruleset>,
    ) -> Result<Arc<Ruleset>> {
        let ruleset = suppression::mask_ruleset(db, ruleset)?;
        let ruleset = super::reconstructions::without_withdrawn_words(db, listing, ruleset)?;
        self.pinned(db, listing, ruleset)
    }

    /// `Error::Invalid` if this program cannot read the text, which does not make the archive damaged.
    pub(super) fn as_stored(&self, db: &mut Db, listing: &RulesetListing) -> Result<Arc<Ruleset>> {
        let cache = || {
            self.parsed_rulesets
                .0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some(ruleset) = cache().get(&listing.revision) {
            return Ok(Arc::clone(ruleset));
        }
        let ruleset = Ruleset::stored(&store::rulesets::text(db, listing)?).map_err(|faults| {
            let faults = itertools::join(faults, "; ");
            Error::Invalid(format!(
                "The ruleset {} cannot be read by this version of the program: {faults}. Import a mended file in its place.",
                listing.id
            ))
        })?;
        let ruleset = Arc::new(ruleset);
        cache().insert(listing.revision.clone(), Arc::clone(&ruleset));
        Ok(ruleset)
    }
}
