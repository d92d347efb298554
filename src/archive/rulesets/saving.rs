//! Stores a new revision of a ruleset, or a copy of one.

use std::sync::Arc;

use super::checking::check;
use super::identity::belongs_elsewhere;
use super::{append, credit, for_visitors};
use crate::archive::authoring::texts;
use crate::archive::{Archive, Error, Result, RulesetListing, Signature, suppression};
use crate::ruleset::{Fault, Ruleset, authoring, difference};
use crate::store::{self, Db, revisions};

pub enum Saved {
    Stored {
        id: String,
        revision: String,
        change: i32,
    },
    /// It is the current revision already.
    Unchanged {
        id: String,
    },
    Refused(Vec<Fault>),
}

impl Archive {
    /// `base` is the revision that its author started from, or `None` for a new ruleset.
    /// If another has been stored since, that is `Error::Outdated`.
    pub fn save_ruleset(
        &self,
        text: &str,
        base: Option<&str>,
        signature: &Signature,
    ) -> Result<Saved> {
        let checked = self.check_ruleset(text)?;
        let Some(ruleset) = checked.ruleset.filter(|_| checked.faults.is_empty()) else {
            return Ok(Saved::Refused(checked.faults));
        };
        let id = ruleset.id().to_owned();
        self.write(|db| {
            let credited = signature.by().map(|by| credit::credited(db, &ruleset, by));
            let credited = credited.transpose()?.flatten();
            let ruleset: &Ruleset = credited.as_ref().unwrap_or(&ruleset);
            let current = store::rulesets::revisions(db, &id)?.into_iter().next();
            match &current {
                Some(own) if own.revision == ruleset.revision() => {
                    return Ok(Saved::Unchanged { id });
                }
                Some(own) if Some(own.revision.as_str()) != base => {
                    return Err(self.overtaken(db, own, base)?);
                }
                _ => {}
            }
            // The archive may have moved since the check above.
            let faults = check(db, ruleset, &|_| None)?.faults;
            if !faults.is_empty() {
                return Ok(Saved::Refused(faults));
            }
            let verb = if current.is_some() {
                "Revised"
            } else {
                "Added"
            };
            let change = signature.sign(db, &format!("{verb} the ruleset {id}"))?.id;
            store_own(db, ruleset, change)?;
            let revision = ruleset.revision().to_owned();
            Ok(Saved::Stored {
                id,
                revision,
                change,
            })
        })
    }

    /// Says who stored what since `base`.
    fn overtaken(
        &self,
        db: &mut Db,
        current: &RulesetListing,
        base: Option<&str>,
    ) -> Result<Error> {
        let (id, revision) = (&current.id, &current.revision);
        let change = store::changes::find(db, current.change)?
            .ok_or_else(|| Error::no_change(current.change))?;
        let by = change
            .by
            .as_deref()
            .map(|by| format!(" by {by}"))
            .unwrap_or_default();
        let stored = format!("revision {revision}, stored{by} on {}", change.when());
        let mut all = store::rulesets::every_revision(db, id)?.into_iter();
        let Some(base) = all.find(|own| Some(own.revision.as_str()) == base) else {
            return Ok(Error::Outdated(format!(
                "There is a ruleset {id} already ({stored}), and this one was not started from it. Nothing was stored. Give it another id, or start from that revision."
            )));
        };
        let since = self.difference_between(db, Some(&base), current)?.join(" ");
        Ok(Error::Outdated(format!(
            "The ruleset {id} has changed since you started, so nothing was stored. It is now at {stored}. {since} Start again from that revision, or keep yours under another id."
        )))
    }

    /// The id itself if nothing has it, or else the first that is free with a number after it.
    pub fn free_ruleset_id(&self, wanted: &str) -> Result<String> {
        self.read(|db| {
            let (mut id, mut number) = (wanted.to_owned(), 1);
            while !store::rulesets::every_revision(db, &id)?.is_empty()
                || number > 1 && revisions::latest(db, &id)?.is_some()
            {
                number += 1;
                id = format!("{wanted}-{number}");
            }
            Ok(id)
        })
    }

    /// Stores the current revision under another id, and gives the change.
    pub fn copy_ruleset(&self, id: &str, new_id: &str, signature: &Signature) -> Result<i32> {
        let new_id = new_id.trim();
        self.write(|db| {
            let listing = store::rulesets::revisions(db, id)?.into_iter().next();
            let listing = listing.ok_or_else(|| Error::no_ruleset(id))?;
            let shown = self.parsed(db, &listing)?;
            let ruleset = for_visitors(db, &listing, shown)?;
            if ruleset.is_masked() {
                return Err(Error::Withheld(format!(
                    "The ruleset {id} cannot be copied, since it holds words of a record that is withdrawn or has suppressed text."
                )));
            }
            if new_id.is_empty() || !store::rulesets::revisions(db, new_id)?.is_empty() {
                return Err(Error::Invalid(format!("The copy needs an id that no ruleset has, and “{new_id}” is not one.")));
            }
            // A rule that is stale must stay so, and not be read afresh from the record as it is today.
            let mut stale = ruleset.anchored();
            for record in ruleset.records() {
                let last = revisions::latest(db, record)?;
                let folded = last.as_ref().map(|last| texts(&last.record).folded());
                stale.retain(|own| {
                    let field = folded.as_ref().map(|folded| folded.of(own.text));
                    own.record != Some(record)
                        || field.is_some_and(|field| own.anchors.iter().any(|anchor| anchor.locate(field).is_none()))
                });
            }
            let refused = |why: String| Error::Invalid(format!("The copy cannot be made: {why}."));
            let copy = authoring::copied(&ruleset, new_id, &stale)
                .and_then(|text| Ruleset::stored(&text))
                .map_err(|faults| refused(itertools::join(faults, "; ")))?;
            if let Some(why) = belongs_elsewhere(db, &copy)? {
                return Err(refused(why));
            }
            let summary = format!("Copied revision {} of the ruleset {id} as {new_id}", listing.revision);
            let change = signature.sign(db, &summary)?.id;
            store_own(db, &copy, change)?;
            Ok(change)
        })
    }
}

/// An id that was withdrawn, and whose revisions were then undone, starts afresh.
pub fn store_own(db: &mut Db, ruleset: &Ruleset, change: i32) -> Result<()> {
    if store::ruleset_withdrawals::withdrawn(db, i32::MAX)?.contains_key(ruleset.id()) {
        store::ruleset_withdrawals::append(db, change, ruleset.id(), false)?;
    }
    append(db, ruleset, change, false)
}

/// What storing it would change, in sentences and without suppressed words.
pub fn differences(db: &mut Db, ruleset: &Ruleset) -> Result<Vec<String>> {
    let old = match store::rulesets::revisions(db, ruleset.id())?.first() {
        None => None,
        Some(listing) => match Ruleset::stored(&store::rulesets::text(db, listing)?) {
            Ok(old) => {
                let old = suppression::mask_ruleset(db, Arc::new(old))?;
                Some(for_visitors(db, listing, old)?)
            }
            Err(_) => {
                return Ok(vec![
                    "It replaces a revision that this program cannot read.".to_owned(),
                ]);
            }
        },
    };
    let new = suppression::mask_ruleset(db, Arc::new(ruleset.clone()))?;
    Ok(difference(old.as_deref(), &new))
}
