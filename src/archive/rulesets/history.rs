//! What was done to a ruleset, by whom and why.

use std::sync::Arc;

use serde::Serialize;

use super::standing::withdrawal;
use super::{for_visitors, readable};
use crate::archive::authoring::texts;
use crate::archive::{Archive, Change, Error, Result, RulesetListing, suppression};
use crate::ruleset::{Ruleset, Text, difference};
use crate::store::{self, Db, changes, revisions, ruleset_withdrawals};
use crate::text::one_line;

/// A change that stores more is not told ruleset by ruleset.
const MOST_TOLD: usize = 5;

pub struct RulesetHistory {
    /// The current revision, or the last if all are undone.
    pub listing: RulesetListing,
    /// Unless this program cannot read it.
    pub ruleset: Option<Arc<Ruleset>>,
    pub is_undone: bool,
    pub withdrawal: Option<Change>,
    /// Newest first.
    pub events: Vec<RulesetEvent>,
    /// The sentences that no rule covers, if the archive can show the record's texts.
    pub uncovered: Option<Vec<(Text, String)>>,
    /// The words that are set aside, with their text and the reason.
    pub set_aside: Vec<(Text, String, String)>,
}

#[derive(Serialize)]
pub struct RulesetEvent {
    pub act: RulesetAct,
    /// The one that was stored.
    pub revision: Option<String>,
    /// From the revision before, in sentences.
    pub difference: Vec<String>,
    pub change: Change,
    pub undone_by: Option<i32>,
}

#[derive(Clone, Copy, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum RulesetAct {
    Stored,
    /// Stored by the program, with which it came.
    Bundled,
    Withdrawn,
    Restored,
}

impl Archive {
    pub fn ruleset_history(&self, id: &str) -> Result<RulesetHistory> {
        self.read(|db| {
            let (all, current) = (
                store::rulesets::every_revision(db, id)?,
                store::rulesets::revisions(db, id)?,
            );
            let listing = current
                .first()
                .or(all.first())
                .ok_or_else(|| Error::no_ruleset(id))?;
            let mut acts = Vec::new();
            for own in &all {
                let act = if own.bundled {
                    RulesetAct::Bundled
                } else {
                    RulesetAct::Stored
                };
                acts.push((
                    own.change,
                    act,
                    Some(own.revision.clone()),
                    self.difference_made_by(db, own)?,
                ));
            }
            for row in ruleset_withdrawals::all(db)?
                .into_iter()
                .filter(|row| row.id == id)
            {
                let act = if row.withdrawn {
                    RulesetAct::Withdrawn
                } else {
                    RulesetAct::Restored
                };
                acts.push((row.change, act, None, Vec::new()));
            }
            acts.sort_by_key(|own| -own.0);
            let (undone, mut events) = (
                store::undoings::undone_in(db, i32::MAX, &store::undoings::of_ruleset(id))?,
                Vec::new(),
            );
            for (number, act, revision, difference) in acts {
                events.push(RulesetEvent {
                    change: changes::find(db, number)?.ok_or_else(|| Error::no_change(number))?,
                    undone_by: undone.get(&number).copied(),
                    act,
                    revision,
                    difference,
                });
            }
            let mut history = RulesetHistory {
                ruleset: self.presented(db, listing)?,
                listing: listing.clone(),
                is_undone: current.is_empty(),
                withdrawal: withdrawal(db, id)?,
                events,
                uncovered: None,
                set_aside: Vec::new(),
            };
            suppression::mask_listings(db, std::slice::from_mut(&mut history.listing))?;
            history.add_sentences(db)?;
            Ok(history)
        })
    }

    /// For each of these changes, the few rulesets that it touched, with what it altered in them.
    pub fn rulesets_changed_by(&self, numbers: &[i32]) -> Result<Vec<(i32, String, Vec<String>)>> {
        self.read(|db| {
            let mut told = Vec::new();
            for &number in numbers {
                let added = store::rulesets::added_by(db, number)?;
                for listing in added.iter().filter(|_| added.len() <= MOST_TOLD) {
                    told.push((
                        number,
                        listing.id.clone(),
                        self.difference_made_by(db, listing)?,
                    ));
                }
            }
            let rows = ruleset_withdrawals::all(db)?.into_iter();
            told.extend(rows.map(|row| (row.change, row.id, Vec::new())));
            Ok(told)
        })
    }

    fn presented(&self, db: &mut Db, listing: &RulesetListing) -> Result<Option<Arc<Ruleset>>> {
        let shown = readable(self.parsed(db, listing))?;
        shown
            .map(|shown| for_visitors(db, listing, shown))
            .transpose()
    }

    /// A bundled revision follows the bundled one before it, since it displaces none of the keeper's own.
    fn difference_made_by(&self, db: &mut Db, listing: &RulesetListing) -> Result<Vec<String>> {
        let earlier = store::rulesets::revisions_as_of(db, &listing.id, listing.change - 1)?;
        let before = earlier.iter().find(|own| own.bundled || !listing.bundled);
        self.difference_between(db, before, listing)
    }

    pub(super) fn difference_between(
        &self,
        db: &mut Db,
        old: Option<&RulesetListing>,
        new: &RulesetListing,
    ) -> Result<Vec<String>> {
        let old = old.map(|old| self.presented(db, old)).transpose()?;
        Ok(match (old, self.presented(db, new)?) {
            (Some(None), _) | (_, None) => {
                vec!["This program cannot read one of the two revisions, so it cannot tell their difference.".to_owned()]
            }
            (old, Some(new)) => difference(old.flatten().as_deref(), &new),
        })
    }
}

impl RulesetHistory {
    fn add_sentences(&mut self, db: &mut Db) -> Result<()> {
        let (Some(ruleset), Some(id)) = (&self.ruleset, &self.listing.evidence) else {
            return Ok(());
        };
        let last = revisions::latest(db, id)?;
        let Some(last) =
            last.filter(|own| !own.withdrawn && own.record.notice_of_texts().is_none())
        else {
            return Ok(());
        };
        let texts = texts(&last.record);
        let uncovered = ruleset.uncovered(texts).into_iter();
        self.uncovered = Some(
            uncovered
                .map(|(text, span)| (text, one_line(span.of(texts.of(text)))))
                .collect(),
        );
        let folded = texts.folded();
        for aside in ruleset.asides() {
            self.set_aside
                .extend(aside.anchors.iter().filter_map(|(text, anchor)| {
                    let words = anchor.locate(folded.of(*text))?.of(texts.of(*text));
                    Some((*text, one_line(words), aside.text.clone()))
                }));
        }
        Ok(())
    }
}
