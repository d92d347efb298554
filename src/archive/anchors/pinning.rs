//! Where a file does not say which sentence its author saw, the record's earlier revisions do.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;

use crate::archive::authoring::texts;
use crate::archive::rulesets::readable;
use crate::archive::{Archive, Result, Revision, RulesetListing};
use crate::ruleset::{Anchored, Ruleset, Text};
use crate::store::{self, Db, revisions};
use crate::text::anchor::{Anchor, Folded, pin_for};

/// A ruleset with the change that stored it and the latest change that it is good for.
type Dated = ([i32; 2], Arc<Ruleset>);

/// Pinned rulesets by revision.
#[derive(Default)]
pub struct Pinned(Mutex<HashMap<String, Dated>>);

/// Each wording that one of a record's texts has had, oldest first, with the change that brought it.
pub(super) fn wordings(history: &[Revision], text: Text) -> Vec<(i32, Folded<'_>)> {
    let all = history
        .iter()
        .map(|revision| (revision.change.id, texts(&revision.record).of(text)));
    let distinct = all.dedup_by(|one, other| one.1 == other.1);
    distinct
        .map(|(change, text)| (change, Folded::new(text)))
        .collect()
}

/// `since` gives the change at which an anchor came into the archive.
fn pinned(
    db: &mut Db,
    ruleset: &Ruleset,
    since: impl Fn(&str, Text, &Anchor) -> i32,
) -> Result<Ruleset> {
    let mut pinned = ruleset.clone();
    for id in ruleset.records() {
        let history = revisions::history(db, id)?;
        pinned = pinned_in(&pinned, id, &history, |text, anchor| {
            since(id, text, anchor)
        });
    }
    Ok(pinned)
}

fn pinned_in(
    ruleset: &Ruleset,
    record: &str,
    history: &[Revision],
    since: impl Fn(Text, &Anchor) -> i32,
) -> Ruleset {
    let both = Text::BOTH.map(|text| wordings(history, text));
    ruleset.pinned(record, |text, anchor| {
        let (all, since) = (&both[text as usize], since(text, anchor));
        let (before, after) = all.split_at(all.partition_point(|(change, _)| *change <= since));
        // The wording of that day if it has the words. Else the author had a later one in hand, or an older one.
        let mut likeliest = before
            .last()
            .into_iter()
            .chain(after)
            .chain(before.iter().rev());
        let (seen, words) = likeliest.find_map(|(_, own)| Some((own, anchor.locate(own)?)))?;
        pin_for(seen, words, &all.last()?.1)
    })
}

impl Archive {
    pub(in crate::archive) fn pinned(
        &self,
        db: &mut Db,
        listing: &RulesetListing,
        ruleset: Arc<Ruleset>,
    ) -> Result<Arc<Ruleset>> {
        if ruleset.records().is_empty() || ruleset.is_pinned() {
            return Ok(ruleset);
        }
        let cache = || {
            self.pinned_rulesets
                .0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let state = [listing.change, store::changes::latest_number(db)?];
        if let Some((_, known)) = cache()
            .get(&listing.revision)
            .filter(|(own, _)| *own == state)
        {
            return Ok(Arc::clone(known));
        }
        let ages = self.ages(db, listing, &ruleset)?;
        let since = |record: &str, text, anchor: &Anchor| {
            let holding = ages.iter().filter(|(own, _)| {
                own.record == Some(record) && own.text == text && own.anchors.contains(&anchor)
            });
            holding
                .map(|&(_, change)| change)
                .min()
                .unwrap_or(listing.change)
        };
        let ruleset = Arc::new(pinned(db, &ruleset, since)?);
        cache().insert(listing.revision.clone(), (state, Arc::clone(&ruleset)));
        Ok(ruleset)
    }

    /// Since which change each part of a ruleset has stood as it is: to edit one rule is not to read all the others again.
    fn ages<'a>(
        &self,
        db: &mut Db,
        listing: &RulesetListing,
        ruleset: &'a Ruleset,
    ) -> Result<Vec<(Anchored<'a>, i32)>> {
        let mut ages = ruleset
            .anchored()
            .into_iter()
            .map(|own| (own, listing.change))
            .collect_vec();
        let earlier = store::rulesets::revisions(db, &listing.id)?.into_iter();
        let earlier =
            earlier.filter(|own| own.change < listing.change && own.evidence == listing.evidence);
        let mut next = listing.change;
        for earlier in earlier.sorted_by_key(|own| -own.change) {
            let Some(loaded) = readable(self.as_stored(db, &earlier))? else {
                break;
            };
            let then = loaded.anchored();
            for (own, since) in ages.iter_mut().filter(|(_, since)| *since == next) {
                if then.iter().any(|old| {
                    old.record == own.record
                        && (old.text, &old.says, &old.anchors)
                            == (own.text, &own.says, &own.anchors)
                }) {
                    *since = earlier.change;
                }
            }
            next = earlier.change;
        }
        Ok(ages)
    }

    /// For a file that is not in the archive, and so is taken to be of today.
    pub fn pinned_file(&self, ruleset: Ruleset) -> Result<Ruleset> {
        self.read(|db| pinned(db, &ruleset, |_, _, _| i32::MAX))
    }
}
