//! Gathers a record's rulesets, reviews and copies, and compares it.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::copy_finder::CopyFinder;
use super::reviews;
use super::ruling::Entry;
use crate::archive::{
    Archive, Error, Result, Revision, RulesetListing, indexes, labels, records, rulesets,
};
use crate::compare::{Apparatus, Comparison, Labelling};
use crate::record::Record;
use crate::ruleset::Ruleset;
use crate::store::{self, Db, revisions};

/// All that a comparison's page shows.
pub struct Edition {
    pub comparison: Comparison,
    pub record: Option<Record>,
    /// As in the comparison: the one that was asked for comes first.
    pub rulesets: Vec<RulesetListing>,
    /// The first of them.
    pub shown: Option<Arc<Ruleset>>,
}

/// The rulesets that were current after a change, by the id of their record.
pub(super) type Shelved = HashMap<String, Vec<RulesetListing>>;

pub(super) fn shelve(db: &mut Db, as_of: i32) -> Result<Shelved> {
    let listings = store::rulesets::current(db, as_of)?.into_iter();
    let ordered = listings.sorted_by_key(|listing| {
        (
            listing.evidence.as_ref() != Some(&listing.id),
            listing.id.clone(),
        )
    });
    Ok(ordered
        .filter_map(|listing| Some((listing.evidence.clone()?, listing)))
        .into_group_map())
}

/// Whether a ruleset, a person or a model has read a record, so that its stored findings do not tell all.
pub(super) fn is_judged(db: &mut Db, id: &str, as_of: i32) -> Result<bool> {
    let reviews: Vec<Entry> = store::comparisons::reviews::of_record(db, id, as_of)?;
    Ok(!reviews.is_empty()
        || Labelling::is_bundled(id)
        || !rulesets::of_record(db, id, as_of)?.is_empty()
        || !store::comparisons::labels::of_record(db, id, as_of)?.is_empty())
}

impl Revision {
    /// The comparison as the program alone makes it, from this record and nothing else.
    pub fn suggestions(&self) -> Comparison {
        Comparison::of_record(&self.record, self.number, Apparatus::default())
    }
}

impl Archive {
    /// The id is a record's, or else a ruleset's.
    pub fn edition(&self, id: &str) -> Result<Edition> {
        let (revision, mut rulesets, apparatus) = self.read(|db| {
            let asked = if revisions::latest(db, id)?.is_some() {
                None
            } else {
                rulesets::must_stand(db, id)?;
                store::rulesets::revisions(db, id)?.into_iter().next()
            };
            let record = asked
                .as_ref()
                .map_or(Some(id), |listing| listing.evidence.as_deref());
            let (mut revision, mut others) = (None, Vec::new());
            if let Some(record) = record {
                revision = revisions::latest(db, record)?
                    .map(|_| records::standing(db, record))
                    .transpose()?;
                others = rulesets::listed_for(db, record)?;
            }
            let listings = asked
                .into_iter()
                .chain(others)
                .unique_by(|listing| listing.id.clone())
                .collect_vec();
            let apparatus = match &revision {
                Some(revision) => {
                    self.apparatus(db, revision, &listings, &mut CopyFinder::new(i32::MAX))?
                }
                None => Apparatus {
                    rulesets: self.all_parsed(db, &listings)?,
                    ..Apparatus::default()
                },
            };
            Ok((revision, listings, apparatus))
        })?;
        let is_read =
            |listing: &RulesetListing| apparatus.rulesets.iter().any(|own| own.id() == listing.id);
        let unread = rulesets
            .extract_if(.., |listing| !is_read(listing))
            .collect_vec();
        let shown = apparatus.rulesets.first().cloned();
        if shown.as_ref().is_some_and(|own| own.is_reconstruction()) {
            return Err(Error::NotFound(format!(
                "{id} is a reconstruction, which has no two texts to compare. Its play page shows the words behind each rule."
            )));
        }
        let mut comparison = match (&revision, rulesets.first()) {
            (Some(revision), _) => {
                Comparison::of_record(&revision.record, revision.number, apparatus)
            }
            (None, Some(first)) => Comparison::of_rulesets(
                first.evidence.as_ref().unwrap_or(&first.id),
                &apparatus.rulesets,
            ),
            (None, None) => return self.ruleset(id, None).and(Err(Error::no_record(id))),
        };
        comparison.limits.extend(unread.iter().map(|listing| {
            let why = match self.ruleset(&listing.id, None) {
                Ok(Some(own)) if own.is_draft() => "it is a draft that nobody has checked",
                _ => "this version of the program cannot read it",
            };
            format!("The ruleset {} is left out, since {why}.", listing.id)
        }));
        Ok(Edition {
            comparison,
            record: revision.map(|revision| revision.record),
            rulesets,
            shown,
        })
    }

    /// A record's page with nothing but what the program finds in it.
    pub fn suggested_edition(&self, id: &str) -> Result<Edition> {
        let revision = self.record(id)?;
        Ok(Edition {
            comparison: revision.suggestions(),
            record: Some(revision.record),
            rulesets: self.read(|db| rulesets::listed_for(db, id))?,
            shown: None,
        })
    }

    /// The comparisons of revisions, with the rulesets and reviews that stood after a change, in constant memory.
    pub fn comparisons(
        &self,
        rows: &[i32],
        as_of: i32,
        with_claims: bool,
    ) -> impl Iterator<Item = Result<Comparison>> {
        let mut copies = CopyFinder::new(as_of);
        let batch =
            move |rows| self.read(|db| self.compare_rows(db, rows, &mut copies, with_claims));
        rows.chunks(indexes::BATCH).map(batch).flatten_ok()
    }

    pub(super) fn compare_rows(
        &self,
        db: &mut Db,
        rows: &[i32],
        copies: &mut CopyFinder,
        with_claims: bool,
    ) -> Result<Vec<Comparison>> {
        let mut gathered = Vec::new();
        for revision in revisions::load(db, rows)? {
            let listings = rulesets::of_record(db, &revision.record.id, copies.as_of)?;
            gathered.push((self.apparatus(db, &revision, &listings, copies)?, revision));
        }
        let compare = |(mut apparatus, revision): (Apparatus, Revision)| {
            apparatus.without_claims = !with_claims;
            Comparison::of_record(&revision.record, revision.number, apparatus)
        };
        Ok(gathered.into_par_iter().map(compare).collect())
    }

    pub(super) fn apparatus(
        &self,
        db: &mut Db,
        revision: &Revision,
        listings: &[RulesetListing],
        copies: &mut CopyFinder,
    ) -> Result<Apparatus> {
        let (as_of, then) = (copies.as_of, revision.change.id);
        let has_figure = !listings.is_empty()
            && (store::figures::of_record(db, &revision.record.id)?.iter())
                .any(|(own, removed)| own.change <= then && removed.is_none_or(|at| at > then));
        Ok(Apparatus {
            has_figure,
            rulesets: self.all_parsed(db, listings)?,
            reviews: reviews::history(db, &revision.record.id, as_of)?,
            copies: copies.of_revision(db, revision.id)?,
            labellings: labels::labellings(db, &revision.record.id, as_of)?,
            without_claims: false,
        })
    }

    pub(super) fn all_parsed(
        &self,
        db: &mut Db,
        listings: &[RulesetListing],
    ) -> Result<Vec<Arc<Ruleset>>> {
        listings
            .iter()
            .filter_map(|listing| rulesets::readable(self.parsed(db, listing)).transpose())
            // A draft is only the program's claims again, and must not outrank them.
            .filter_ok(|ruleset| !ruleset.is_draft())
            .collect()
    }
}
