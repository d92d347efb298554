//! Which rules and reviews lose their footing when a record's texts change.

use std::collections::HashSet;

use serde::Serialize;

use super::copy_finder::CopyFinder;
use super::lookup::shelve;
use crate::archive::{Archive, Result};
use crate::compare::{Apparatus, Comparison};
use crate::record::Record;
use crate::store::comparisons::reviews;
use crate::store::{Db, revisions};

/// What of one record counts now, and would no longer.
#[derive(Debug, Serialize)]
pub struct Stale {
    pub id: String,
    /// The titles of its rulesets' rules.
    pub rules: Vec<String>,
    pub reviews: usize,
}

/// The records that have rulesets or reviews. No others can go stale.
pub fn anchored_records(db: &mut Db) -> Result<HashSet<String>> {
    let mut ids = HashSet::from_iter(reviews::reviewed(db, i32::MAX)?);
    ids.extend(shelve(db, i32::MAX)?.into_keys());
    Ok(ids)
}

impl Archive {
    /// `coming` are records as they are about to be stored.
    pub(in crate::archive) fn going_stale<'a>(
        &self,
        db: &mut Db,
        coming: impl Iterator<Item = &'a Record>,
    ) -> Result<Vec<Stale>> {
        let shelved = shelve(db, i32::MAX)?;
        let reviewed = HashSet::<String>::from_iter(reviews::reviewed(db, i32::MAX)?);
        let (mut found, mut copies) = (Vec::new(), CopyFinder::new(i32::MAX));
        for record in coming {
            let listings = shelved.get(&record.id).map_or(&[][..], Vec::as_slice);
            if listings.is_empty() && !reviewed.contains(&record.id) {
                continue;
            }
            let (before, apparatus) = match revisions::latest(db, &record.id)? {
                // Suppressed words rest on nothing, before or after.
                Some(last) if !last.record.suppressed.is_empty() => continue,
                Some(last) => {
                    let before = self.apparatus(db, &last, listings, &mut copies)?;
                    let before = Comparison::of_record(&last.record, last.number, before);
                    (
                        Some(before),
                        self.apparatus(db, &last, listings, &mut copies)?,
                    )
                }
                None => (
                    None,
                    Apparatus {
                        rulesets: self.all_parsed(db, listings)?,
                        without_claims: true,
                        ..Apparatus::default()
                    },
                ),
            };
            let after = Comparison::of_record(record, 0, apparatus);
            let (old_rules, old_reviews) = before.as_ref().map(stale).unwrap_or_default();
            let (mut rules, mut reviews) = stale(&after);
            rules.retain(|rule| !old_rules.contains(rule));
            reviews.retain(|review| !old_reviews.contains(review));
            if !rules.is_empty() || !reviews.is_empty() {
                found.push(Stale {
                    id: record.id.clone(),
                    rules: rules
                        .into_iter()
                        .map(|(_, title)| title.to_owned())
                        .collect(),
                    reviews: reviews.len(),
                });
            }
        }
        Ok(found)
    }
}

/// The stale rules, each as its ruleset's id and its title, and the numbers of the stale reviews.
fn stale(comparison: &Comparison) -> (Vec<(&str, &str)>, Vec<i32>) {
    let rules = comparison.rulesets.iter().flat_map(|ruleset| {
        let stale = ruleset.rules.iter().filter(|rule| rule.stale);
        stale.map(|rule| (ruleset.id.as_str(), rule.title.as_str()))
    });
    let reviews = comparison.stale_reviews().map(|review| review.number);
    (rules.collect(), reviews.collect())
}
