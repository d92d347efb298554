//! A record's findings without their words: all that the catalogue and the audit's counts need of its comparison.

use std::collections::HashSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::copy_finder::CopyFinder;
use super::index::stored_findings;
use super::lookup::is_judged;
use crate::archive::{Archive, Result, Revision};
use crate::compare::{Comparison, FindingKind, Labelling, Origin, Reported, Standing};
use crate::store::Db;
use crate::store::comparisons::fingerprints::{self, Hashes};

/// It changes with the record's own revision, rulesets and reviews, and else only as `hangs_on` says.
#[derive(Clone, Serialize, Deserialize)]
pub struct Assessment {
    /// What the program alone finds in this record alone, so not that its description is copied.
    pub(super) suggested: Box<[Tag]>,
    /// Those of its whole comparison, if it has a ruleset, a review or a model's labels.
    pub(super) judged: Option<Box<[Tag]>>,
    /// Boxed, since most records have none.
    fingerprint: Option<Box<Hashes>>,
}

/// What a finding is ordered, counted and filtered by.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Tag {
    pub kind: FindingKind,
    pub rank: u8,
    pub standing: Standing,
    /// A bit for each origin.
    origins: u8,
}

impl Tag {
    /// Until it is reviewed, a finding is the word of each who raised it.
    pub fn of(finding: &Reported) -> Self {
        let finders = (finding.found_by.iter()).filter(|_| finding.reviews.is_empty());
        Self {
            kind: finding.kind,
            rank: finding.rank,
            standing: finding.standing,
            origins: finders.fold(bit(finding.origin), |all, &own| all | bit(own)),
        }
    }

    pub fn is_from(self, origin: Origin) -> bool {
        self.origins & bit(origin) != 0
    }
}

fn bit(origin: Origin) -> u8 {
    1 << origin as u8
}

impl Assessment {
    /// Unless its description is too short to be taken for a copy.
    pub fn fingerprint(&self) -> Option<Hashes> {
        self.fingerprint.as_deref().copied()
    }

    /// Whether it may change when records with these descriptions come or go.
    pub fn hangs_on(&self, descriptions: &HashSet<i64>) -> bool {
        self.judged.is_some() && self.has_one_of(descriptions)
    }

    pub(super) fn has_one_of(&self, descriptions: &HashSet<i64>) -> bool {
        (self.fingerprint()).is_some_and(|(own, _)| descriptions.contains(&own))
    }

    /// The descriptions that stand over different quotations among these records.
    pub(super) fn copied<'a>(all: impl Iterator<Item = &'a Self>) -> HashSet<i64> {
        let prints = all.filter_map(Self::fingerprint).sorted_unstable().dedup();
        let pairs = prints.map(|(description, _)| description).tuple_windows();
        pairs.filter(|(a, b)| a == b).map(|(own, _)| own).collect()
    }

    /// For each of these records, whether it has a finding when they stand together.
    pub fn have_findings<'a>(
        all: impl Iterator<Item = &'a Self> + Clone,
    ) -> impl Iterator<Item = bool> {
        let copied = Self::copied(all.clone());
        all.map(move |own| match &own.judged {
            Some(tags) => tags.iter().any(|tag| tag.standing != Standing::Dismissed),
            None => !own.suggested.is_empty() || own.has_one_of(&copied),
        })
    }
}

/// Those that stand and then the dismissed.
fn all_of(comparison: Comparison) -> Vec<Reported> {
    let mut all = comparison.findings;
    all.extend(comparison.dismissed);
    all
}

/// The findings behind `Assessment::suggested`. Those that are stored take in the bundled labels.
pub(super) fn suggested_findings(db: &mut Db, id: &str, row: i32) -> Result<Vec<Reported>> {
    if !Labelling::is_bundled(id) {
        return stored_findings(db, row);
    }
    let revisions = crate::store::revisions::load(db, &[row])?;
    let compared = revisions.first().map(Revision::suggestions);
    Ok(compared.map(all_of).unwrap_or_default())
}

impl Archive {
    /// The findings behind `Assessment::judged`, for each row.
    pub(super) fn judged_findings(
        &self,
        db: &mut Db,
        rows: &[i32],
        copies: &mut CopyFinder,
    ) -> Result<Vec<Vec<Reported>>> {
        let compared = self.compare_rows(db, rows, copies, false)?;
        Ok(compared.into_iter().map(all_of).collect())
    }
}

/// Assesses records as they stood after one change.
pub struct Assessor<'a> {
    archive: &'a Archive,
    copies: CopyFinder,
}

impl<'a> Assessor<'a> {
    pub fn new(archive: &'a Archive, as_of: i32) -> Self {
        let copies = CopyFinder::new(as_of);
        Self { archive, copies }
    }

    pub fn assess(&mut self, db: &mut Db, id: &str, row: i32) -> Result<Assessment> {
        let tags = |findings: Vec<Reported>| findings.iter().map(Tag::of).collect::<Box<[_]>>();
        let mut judged = None;
        if is_judged(db, id, self.copies.as_of)? {
            judged = (self.archive.judged_findings(db, &[row], &mut self.copies)?).pop();
        }
        Ok(Assessment {
            suggested: tags(suggested_findings(db, id, row)?),
            judged: judged.map(tags),
            fingerprint: fingerprints::of_revision(db, row)?.map(Box::new),
        })
    }
}
