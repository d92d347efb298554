//! Stores the findings of the program in each revision, so that the audit need not compare every record again.

use crate::archive::{Result, Revision};
use crate::compare::{self, Apparatus, Comparison, Passage, Reported, Reviewable, Words};
use crate::record::Record;
use crate::store::comparisons::{findings, fingerprints};
use crate::store::{self, Db};
use crate::text::Span;

/// Raise the addend when other findings are stored although the comparison is the same.
pub const INDEX_VERSION: i32 = compare::VERSION as i32 + 1;

/// A finding's place, its passages, the words that clash, and whether the passages are remarks.
type Detail = (Option<Passage>, Vec<(String, Span)>, Vec<Passage>, bool);

pub type Derived = (Vec<findings::Row>, Option<fingerprints::Hashes>);

pub fn derive(record: &Record) -> Derived {
    let suggestion = compare::suggest(record);
    let hashes =
        compare::fingerprint(record, &suggestion).map(|print| (print.description, print.quotation));
    let apparatus = Apparatus {
        without_claims: true,
        ..Apparatus::default()
    };
    if suggestion.findings.is_empty() {
        return (Vec::new(), hashes);
    }
    let row = |finding: Reported| {
        let support = finding.support.into_iter().map(|own| (own.text, own.span));
        let detail: Detail = (
            finding.passage,
            support.collect(),
            finding.clash,
            finding.in_remarks,
        );
        findings::Row {
            kind: finding.kind.to_string(),
            rank: finding.rank.into(),
            quoted: finding.quoted,
            text: finding.text,
            message: finding.message,
            detail: serde_json::to_string(&detail).unwrap_or_default(),
        }
    };
    let found = Comparison::new(Reviewable::of(record), suggestion, apparatus).findings;
    (found.into_iter().map(row).collect(), hashes)
}

pub fn stored_findings(db: &mut Db, row: i32) -> Result<Vec<Reported>> {
    let read = |row: findings::Row| {
        let (passage, support, clash, in_remarks): Detail =
            serde_json::from_str(&row.detail).ok()?;
        let (kind, rank) = (row.kind.parse().ok()?, row.rank.try_into().ok()?);
        Some(Reported {
            passage,
            support: support
                .into_iter()
                .map(|(text, span)| Words { text, span })
                .collect(),
            clash,
            in_remarks,
            ..Reported::suggested(kind, rank, row.quoted, row.text, row.message)
        })
    };
    let all: Option<_> = findings::of_revision(db, row)?
        .into_iter()
        .map(read)
        .collect();
    Ok(all.ok_or_else(|| {
        store::Error::Damaged(
            "the index of findings cannot be read; run ludarium reindex".to_owned(),
        )
    })?)
}

pub fn add(db: &mut Db, revision: i32, (rows, hashes): Derived) -> Result<()> {
    findings::add(db, revision, &rows)?;
    if let Some(hashes) = hashes {
        fingerprints::add(db, revision, hashes)?;
    }
    Ok(())
}

pub fn clear_index(db: &mut Db) -> Result<()> {
    findings::clear(db)?;
    Ok(fingerprints::clear(db)?)
}

/// Whether the stored findings of this revision are what the comparison gives.
pub fn is_indexed(db: &mut Db, revision: &Revision) -> Result<bool> {
    let stored = (
        findings::of_revision(db, revision.id)?,
        fingerprints::of_revision(db, revision.id)?,
    );
    Ok(stored == derive(&revision.record))
}
