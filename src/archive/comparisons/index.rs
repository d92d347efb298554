//! Stores the findings of the program and of the bundled labels in each revision, so that the audit need not compare every record again.

use rayon::prelude::*;

use crate::archive::{Result, Revision};
use crate::compare::{self, Apparatus, Comparison, Labelling, Reported};
use crate::record::Record;
use crate::store::Db;
use crate::store::comparisons::{findings, fingerprints};

pub const INDEX_VERSION: i32 = compare::VERSION as i32;

fn derive(record: &Record) -> (Vec<findings::Row>, Option<fingerprints::Hashes>) {
    let suggestion = compare::suggest(record);
    let hashes =
        compare::fingerprint(record, &suggestion).map(|print| (print.description, print.quotation));
    let row = |finding: Reported| findings::Row {
        kind: finding.kind.to_string(),
        rank: finding.rank.into(),
        quoted: finding.quoted,
        text: finding.text,
        message: finding.message,
    };
    let found = if Labelling::is_bundled(&record.id) {
        let apparatus = Apparatus {
            without_claims: true,
            ..Apparatus::bundled(&record.id)
        };
        Comparison::of_record(record, 0, apparatus).findings
    } else {
        suggestion
            .findings
            .into_iter()
            .map(Reported::from)
            .collect()
    };
    (found.into_iter().map(row).collect(), hashes)
}

pub fn index(db: &mut Db, stored: &[Revision]) -> Result<()> {
    let derived: Vec<_> = stored
        .par_iter()
        .map(|revision| derive(&revision.record))
        .collect();
    for (revision, (rows, hashes)) in stored.iter().zip(derived) {
        findings::add(db, revision.id, &rows)?;
        if let Some(hashes) = hashes {
            fingerprints::add(db, revision.id, hashes)?;
        }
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
