//! A record's findings without their words: all that the catalogue and the audit's counts need of its comparison.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::copy_finder::CopyFinder;
use super::index::stored_findings;
use super::lookup::is_judged;
use crate::archive::{Archive, Result};
use crate::compare::{Comparison, FindingKind, Origin, Reported, Standing};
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

impl Archive {
    /// The findings behind `Assessment::judged`, for each row: those that stand, and then the dismissed.
    pub(super) fn judged_findings(
        &self,
        db: &mut Db,
        rows: &[i32],
        copies: &mut CopyFinder,
    ) -> Result<Vec<Vec<Reported>>> {
        let compared = self.compare_rows(db, rows, copies, false)?;
        let all = |own: Comparison| own.findings.into_iter().chain(own.dismissed).collect();
        Ok(compared.into_iter().map(all).collect())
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

    /// Each record by its id and its row. Several are compared at once.
    pub fn assess(&mut self, db: &mut Db, records: &[(&str, i32)]) -> Result<Vec<Assessment>> {
        let tags = |findings: Vec<Reported>| findings.iter().map(Tag::of).collect::<Box<[_]>>();
        let mut rows = Vec::new();
        for &(id, row) in records {
            rows.extend(is_judged(db, id, self.copies.as_of)?.then_some(row));
        }
        let found = self.archive.judged_findings(db, &rows, &mut self.copies)?;
        let mut judged: HashMap<_, _> = rows.into_iter().zip(found).collect();
        let assess = |&(_, row): &(&str, i32)| {
            Ok(Assessment {
                suggested: tags(stored_findings(db, row)?),
                judged: judged.remove(&row).map(tags),
                fingerprint: fingerprints::of_revision(db, row)?.map(Box::new),
            })
        };
        records.iter().map(assess).collect()
    }
}
