//! Gathers what is claimed of some records.

use std::collections::HashMap;

use super::copy_finder::CopyFinder;
use super::index::stored_findings;
use super::lookup::shelve;
use crate::archive::labels::reviewed_or_labelled;
use crate::archive::{Archive, Result, Revision};
use crate::compare::across_sources::{AcrossSources, Row};
use crate::compare::{Comparison, Labelling, suggested_claims};

impl Archive {
    /// A row for each revision, in order. Only those with a ruleset or a review need a whole comparison.
    pub fn across_sources(&self, revisions: &[Revision], as_of: i32) -> Result<AcrossSources> {
        let (mut apparatus, mut findings) = (HashMap::new(), HashMap::new());
        self.read(|db| {
            let shelved = shelve(db, as_of)?;
            let reviewed = reviewed_or_labelled(db, as_of)?;
            let mut copies = CopyFinder::new(as_of);
            for revision in revisions {
                let listings = shelved.get(&revision.record.id).map(Vec::as_slice);
                if listings.is_some()
                    || reviewed.contains(&revision.record.id)
                    || Labelling::is_bundled(&revision.record.id)
                {
                    let own =
                        self.apparatus(db, revision, listings.unwrap_or_default(), &mut copies)?;
                    apparatus.insert(revision.id, own);
                } else {
                    findings.insert(revision.id, stored_findings(db, revision.id)?);
                }
            }
            Ok(())
        })?;
        // Most of a large game's records repeat a few texts.
        let mut read = HashMap::new();
        let rows = revisions.iter().map(|revision| {
            let record = &revision.record;
            if let Some(apparatus) = apparatus.remove(&revision.id) {
                let comparison = Comparison::of_record(record, revision.number, apparatus);
                return Row::new(record, comparison.claims, comparison.findings);
            }
            let claims = read.entry((&record.rules, &record.content, &record.kind));
            Row::new(
                record,
                claims
                    .or_insert_with(|| suggested_claims(record, None))
                    .clone(),
                findings.remove(&revision.id).unwrap_or_default(),
            )
        });
        Ok(AcrossSources::of(rows.collect()))
    }
}
