//! Finds the ruleset that an id or a replay address means.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::{Archive, Result, RulesetListing, records, suppression, undoing};
use crate::ruleset::Ruleset;
use crate::store::{self, Db};

/// Parsed rulesets by revision. A revision is a hash of the text, so an entry never goes stale.
#[derive(Default)]
pub struct Parsed(Mutex<HashMap<String, Arc<Ruleset>>>);

pub fn append(db: &mut Db, ruleset: &Ruleset, change: i32, bundled: bool) -> Result<()> {
    let listing = RulesetListing {
        id: ruleset.id().to_owned(),
        revision: ruleset.revision().to_owned(),
        evidence: ruleset.evidence().map(str::to_owned),
        game: ruleset.game_name().to_owned(),
        family: ruleset.family_name().to_owned(),
        bundled,
        change,
    };
    Ok(store::rulesets::append(db, &listing, ruleset.text())?)
}

/// The current rulesets for a record. One that goes by the record's own id comes first.
pub fn listed_for(db: &mut Db, evidence: &str) -> Result<Vec<RulesetListing>> {
    let mut listings = Vec::new();
    for id in store::rulesets::naming(db, evidence)? {
        listings.extend(store::rulesets::revisions(db, &id)?.into_iter().next());
    }
    listings.retain(|listing| listing.evidence.as_deref() == Some(evidence));
    listings.sort_by_key(|listing| listing.id != evidence);
    suppression::mask_listings(db, &mut listings)?;
    Ok(listings)
}

/// Undoing the import of its record leaves a bundled ruleset as it was before.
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

    /// A given revision of a ruleset, or else the current one. That of a withdrawn record plays without its words.
    pub fn ruleset(&self, id: &str, revision: Option<&str>) -> Result<Option<Arc<Ruleset>>> {
        self.read(|db| {
            let listings = match revision {
                Some(_) => store::rulesets::every_revision(db, id)?,
                None => store::rulesets::revisions(db, id)?,
            };
            listings
                .into_iter()
                .find(|listing| revision.is_none_or(|revision| revision == listing.revision))
                .map(|listing| {
                    let ruleset = self.parsed(db, &listing)?;
                    if is_withdrawn(db, &listing)? {
                        return suppression::without_words(&ruleset);
                    }
                    Ok(ruleset)
                })
                .transpose()
        })
    }

    /// Without its copies of suppressed words.
    pub(super) fn parsed(&self, db: &mut Db, listing: &RulesetListing) -> Result<Arc<Ruleset>> {
        let ruleset = self.parsed_unmasked(db, listing)?;
        suppression::mask_ruleset(db, ruleset)
    }

    fn parsed_unmasked(&self, db: &mut Db, listing: &RulesetListing) -> Result<Arc<Ruleset>> {
        let cache = || {
            self.parsed_rulesets
                .0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some(ruleset) = cache().get(&listing.revision) {
            return Ok(Arc::clone(ruleset));
        }
        let ruleset = Ruleset::parse(&store::rulesets::text(db, listing)?).map_err(|faults| {
            let faults = itertools::join(faults, "; ");
            store::Error::Damaged(format!(
                "the ruleset {} cannot be read: {faults}",
                listing.id
            ))
        })?;
        let ruleset = Arc::new(ruleset);
        cache().insert(listing.revision.clone(), Arc::clone(&ruleset));
        Ok(ruleset)
    }
}
