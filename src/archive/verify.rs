//! Checks that the archive still holds what was put into it.

use serde::Serialize;

use super::{Archive, Result, Revision, comparisons, indexes};
use crate::store::comparisons::reviews;
use crate::store::search::{self, Document};
use crate::store::{
    Db, files, maintenance, revisions, rulesets, seals, selections, work_in_progress,
};
use crate::text::anchor::short_hash;

const REINDEX: &str = "`ludarium reindex` mends that";

#[derive(Default, Serialize)]
pub struct Verification {
    pub files: usize,
    pub revisions: usize,
    pub rulesets: usize,
    pub faults: Vec<String>,
}

impl Archive {
    pub fn verify(&self, progress: &dyn Fn(usize, usize)) -> Result<Verification> {
        self.read(|db| {
            let mut result = Verification::default();
            result.faults.extend(
                maintenance::complaints(db)?
                    .iter()
                    .map(|text| format!("SQLite reports: {text}.")),
            );
            check_files(db, &mut result)?;
            check_revisions(db, &mut result, progress)?;
            check_rulesets(db, &mut result)?;
            check_reviews(db, &mut result)?;
            check_seals(db, &mut result)?;
            check_private_work(db, &mut result)?;
            if !super::suppression::are_reasons_masked(db)? {
                let fault =
                    format!("The reasons that are shown do not match the suppressions; {REINDEX}.");
                result.faults.push(fault);
            }
            // Made from damaged records, it would differ for the same reasons.
            if result.faults.is_empty() && !self.is_saved_catalogue_true(db)? {
                let fault = format!("The saved catalogue does not match the records; {REINDEX}.");
                result.faults.push(fault);
            }
            Ok(result)
        })
    }
}

fn check_files(db: &mut Db, result: &mut Verification) -> Result<()> {
    let imported = files::all(db)?;
    for hash in files::hashes(db)? {
        result.files += 1;
        if files::bytes(db, &hash)?.is_none_or(|bytes| files::sha256(&bytes) != hash) {
            let name = imported
                .iter()
                .find(|file| file.sha256 == hash)
                .map_or("a figure", |file| &file.name);
            result.faults.push(format!(
                "The bytes of {name} no longer have the SHA-256 {hash}."
            ));
        }
    }
    Ok(())
}

fn check_revisions(
    db: &mut Db,
    result: &mut Verification,
    progress: &dyn Fn(usize, usize),
) -> Result<()> {
    let ids = revisions::all_ids(db)?;
    let indexed = search::digests(db)?;
    let mut last: Option<(Revision, String)> = None;
    for batch in ids.chunks(indexes::BATCH) {
        let stored = revisions::unmasked::load(db, batch)?;
        let mut shown = stored.clone();
        revisions::mask(db, &mut shown)?;
        for (revision, shown) in stored.into_iter().zip(shown) {
            let before = last
                .as_ref()
                .filter(|(before, _)| before.record.id == revision.record.id);
            let proof = revisions::proof(db, revision.id)?;
            let mut fault = |what: &str| {
                result.faults.push(format!(
                    "Revision {} of {} {what}.",
                    revision.number, revision.record.id
                ));
            };
            let previous = before.map(|(_, checksum)| checksum.as_str());
            if revision.number - 1 != before.map_or(0, |(before, _)| before.number) {
                fault("follows a gap in the record's history");
            } else if revisions::checksum(&revision, proof.original.as_deref(), previous)
                != proof.checksum
            {
                fault("was altered after it was stored: its checksum does not match");
            } else if indexed.get(&revision.id) != Some(&Document::of(&shown.record).digest()) {
                fault(&format!("is missing from the search index; {REINDEX}"));
            } else if !comparisons::is_indexed(db, &shown)? {
                fault(&format!(
                    "has other findings than those stored for it; {REINDEX}"
                ));
            } else if !comparisons::profile::is_indexed(db, &shown)? {
                fault(&format!(
                    "states other rules than those stored for it; {REINDEX}"
                ));
            }
            last = Some((revision, proof.checksum));
        }
        result.revisions += batch.len();
        progress(result.revisions, ids.len());
    }
    Ok(())
}

fn check_rulesets(db: &mut Db, result: &mut Verification) -> Result<()> {
    for (listing, text) in rulesets::texts(db)? {
        result.rulesets += 1;
        if short_hash(&text) != listing.revision {
            let (revision, id) = (listing.revision, listing.id);
            result.faults.push(format!(
                "Revision {revision} of the ruleset {id} is no longer the text that was stored."
            ));
        }
    }
    Ok(())
}

fn check_reviews(db: &mut Db, result: &mut Verification) -> Result<()> {
    for id in reviews::altered(db)? {
        result.faults.push(format!(
            "The reviews of {id} were altered after they were stored: a checksum does not match."
        ));
    }
    Ok(())
}

fn check_seals(db: &mut Db, result: &mut Verification) -> Result<()> {
    for change in seals::broken(db)? {
        result.faults.push(format!(
            "Something that change {change} stored was altered, added or lost afterwards: its seal does not match."
        ));
    }
    Ok(())
}

fn check_private_work(db: &mut Db, result: &mut Verification) -> Result<()> {
    let named = selections::altered(db)?.into_iter();
    let numbered = work_in_progress::altered(db)?.into_iter();
    let altered = (named.map(|name| format!("The selection “{name}”")))
        .chain(numbered.map(|id| format!("The editor's unfinished work {id}")));
    result.faults.extend(altered.map(|what| {
        format!("{what} was altered after it was stored: its checksum does not match.")
    }));
    Ok(())
}
