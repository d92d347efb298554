//! Gathers what is claimed of some records.

use std::collections::HashMap;

use super::copy_finder::CopyFinder;
use super::index::stored_findings;
use super::lookup::is_judged;
use crate::archive::{Archive, Result, Revision};
use crate::compare::across_sources::{AcrossSources, Row};
use crate::compare::suggested_claims;

impl Archive {
    /// A row for each revision, in order. Only those with a ruleset or a review need a whole comparison.
    pub fn across_sources(&self, revisions: &[Revision], as_of: i32) -> Result<AcrossSources> {
        let (mut judged, mut findings) = (Vec::new(), HashMap::new());
        let compared = self.read(|db| {
            for revision in revisions {
                if is_judged(db, &revision.record.id, as_of)? {
                    judged.push(revision.id);
                } else {
                    findings.insert(revision.id, stored_findings(db, revision.id)?);
                }
            }
            self.compare_rows(db, &judged, &mut CopyFinder::new(as_of), true)
        })?;
        let mut compared = compared.into_iter();
        // Most of a large game's records repeat a few texts.
        let mut read = HashMap::new();
        let rows = revisions.iter().map(|revision| {
            let record = &revision.record;
            let Some(findings) = findings.remove(&revision.id) else {
                let comparison = compared.next().expect("each other row was compared");
                return Row::new(record, comparison.claims, comparison.findings);
            };
            let claims = read.entry((&record.rules, &record.content, &record.kind));
            Row::new(
                record,
                claims
                    .or_insert_with(|| suggested_claims(record, None))
                    .clone(),
                findings,
            )
        });
        Ok(AcrossSources::of(rows.collect()))
    }
}
