//! Gathers what is claimed of some records.

use std::collections::HashMap;

use super::copy_finder::CopyFinder;
use super::index::stored_findings;
use super::lookup::is_judged;
use crate::archive::{Archive, Result, Revision, rulesets};
use crate::compare::across_sources::{AcrossSources, Row};
use crate::compare::{Comparison, suggested_claims};

impl Archive {
    /// A row for each revision, in order. Only those with a ruleset or a review need a whole comparison.
    pub fn across_sources(&self, revisions: &[Revision], as_of: i32) -> Result<AcrossSources> {
        let (mut apparatus, mut findings) = (HashMap::new(), HashMap::new());
        self.read(|db| {
            let mut copies = CopyFinder::new(as_of);
            for revision in revisions {
                if is_judged(db, &revision.record.id, as_of)? {
                    let listings = rulesets::of_record(db, &revision.record.id, as_of)?;
                    let own = self.apparatus(db, revision, &listings, &mut copies)?;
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
