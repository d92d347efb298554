//! Whether a record has any finding: all that the catalogue needs to know of its comparison.

use std::cell::RefCell;
use std::collections::HashSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::copy_finder::CopyFinder;
use super::lookup::{Shelved, shelve};
use crate::archive::labels::reviewed_or_labelled;
use crate::archive::{Archive, Result};
use crate::compare::FindingKind;
use crate::store::Db;
use crate::store::comparisons::findings;
use crate::store::comparisons::fingerprints::{self, Hashes};

/// It changes with the record's own revision, rulesets and reviews, and else only as `hangs_on` says.
#[derive(Clone, Serialize, Deserialize)]
pub struct Assessment {
    /// Unless the record is reviewed, this leaves out the finding that its description is copied.
    has_own: bool,
    is_reviewed: bool,
    /// Boxed, since most records have none.
    fingerprint: Option<Box<Hashes>>,
}

impl Assessment {
    /// The hash of the record's description, if it is long enough to be taken for a copy.
    pub fn description(&self) -> Option<i64> {
        self.fingerprint.as_deref().map(|hashes| hashes.0)
    }

    /// Whether it may change when records with these descriptions come or go: a review can rule on a copy.
    pub fn hangs_on(&self, descriptions: &HashSet<i64>) -> bool {
        self.is_reviewed
            && self
                .description()
                .is_some_and(|own| descriptions.contains(&own))
    }

    /// For each of these records, whether it has a finding when they stand together.
    pub fn have_findings<'a>(
        all: impl Iterator<Item = &'a Self> + Clone,
    ) -> impl Iterator<Item = bool> {
        let prints = all.clone().filter_map(|own| own.fingerprint.as_deref());
        let descriptions = prints.copied().sorted_unstable().dedup().map(|own| own.0);
        let repeated = descriptions.tuple_windows().filter(|(a, b)| a == b);
        let copied = repeated.map(|(description, _)| description).collect_vec();
        let is_copied = move |description| copied.binary_search(&description).is_ok();
        all.map(move |own| {
            own.has_own || (!own.is_reviewed && own.description().is_some_and(&is_copied))
        })
    }
}

/// Assesses records as they stood after one change.
pub struct Assessor<'a> {
    archive: &'a Archive,
    copies: RefCell<CopyFinder>,
    shelved: Shelved,
    reviewed: HashSet<String>,
}

impl<'a> Assessor<'a> {
    pub fn new(archive: &'a Archive, db: &mut Db, as_of: i32) -> Result<Self> {
        Ok(Self {
            archive,
            copies: CopyFinder::new(as_of).into(),
            shelved: shelve(db, as_of)?,
            reviewed: reviewed_or_labelled(db, as_of)?,
        })
    }

    pub fn has_ruleset(&self, id: &str) -> bool {
        self.shelved.contains_key(id)
    }

    pub fn assess(&self, db: &mut Db, id: &str, row: i32) -> Result<Assessment> {
        let is_reviewed = self.reviewed.contains(id);
        let has_own = if is_reviewed || self.has_ruleset(id) {
            let compared = self.archive.compare_rows(
                db,
                &[row],
                &self.shelved,
                &mut self.copies.borrow_mut(),
                false,
            )?;
            let mut findings = compared.iter().flat_map(|own| &own.findings);
            findings.any(|finding| is_reviewed || finding.kind != FindingKind::Copied)
        } else {
            !findings::of_revision(db, row)?.is_empty()
        };
        Ok(Assessment {
            has_own,
            is_reviewed,
            fingerprint: fingerprints::of_revision(db, row)?.map(Box::new),
        })
    }
}
