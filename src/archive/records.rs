//! Looks up a record, now or at an earlier revision.

use super::settings::Settings;
use super::{
    Archive, Correction, Error, Figure, Origin, Result, Revision, RulesetListing, corrections,
    rulesets,
};
use crate::store::{self, Db, revisions};

/// All that a record's page shows.
pub struct Dossier {
    pub revision: Revision,
    /// The record's current revision, when `revision` is an earlier one.
    pub superseded_by: Option<Revision>,
    /// From the nearest revision that was read from a file: where the record stood there, and its text.
    pub original: Option<(Origin, String)>,
    pub corrections: Vec<Correction>,
    pub figures: Vec<Figure>,
    pub rulesets: Vec<RulesetListing>,
    /// Of the whole archive. They come along so that a page needs one transaction only.
    pub settings: Settings,
    pub latest_change: i32,
    /// What a citation puts after the revision's number.
    pub check: Option<String>,
}

/// The current revision, withdrawn or not.
pub fn latest(db: &mut Db, id: &str) -> Result<Revision> {
    revisions::latest(db, id)?.ok_or_else(|| Error::no_record(id))
}

/// The current revision of a record that stands.
pub fn standing(db: &mut Db, id: &str) -> Result<Revision> {
    if let revision @ Revision {
        withdrawn: false, ..
    } = latest(db, id)?
    {
        return Ok(revision);
    }
    let withdrawal = revisions::history(db, id)?
        .into_iter()
        .rfind(|revision| revision.action == super::Action::Withdrawn);
    let change = withdrawal.ok_or_else(|| Error::no_record(id))?.change;
    Err(Error::Gone {
        id: id.to_owned(),
        change: Box::new(change),
    })
}

fn numbered(db: &mut Db, id: &str, number: i32) -> Result<Revision> {
    match revisions::numbered(db, id, number)? {
        Some(revision) => Ok(revision),
        None => {
            let last = latest(db, id)?.number;
            Err(Error::NotFound(format!(
                "The record {id} has no revision {number}; its latest is {last}."
            )))
        }
    }
}

fn original(db: &mut Db, revision: &Revision) -> Result<Option<(Origin, String)>> {
    let of = |revision: &Revision| Some((revision.id, revision.origin.clone()?));
    let imported = match of(revision) {
        None => {
            let history = revisions::history(db, &revision.record.id)?;
            let earlier = history.iter().filter(|own| own.number < revision.number);
            earlier.rev().find_map(of)
        }
        own => own,
    };
    let Some((row, origin)) = imported else {
        return Ok(None);
    };
    Ok(revisions::proof(db, row)?
        .original
        .map(|text| (origin, text)))
}

impl Archive {
    /// The current revision. A withdrawn record is `Error::Gone`.
    pub fn record(&self, id: &str) -> Result<Revision> {
        self.read(|db| standing(db, id))
    }

    /// Any revision, of a withdrawn record too.
    pub fn revision(&self, id: &str, number: i32) -> Result<Revision> {
        self.read(|db| numbered(db, id, number))
    }

    /// Revisions by their row ids, such as those of catalogue cards, in the same order.
    pub fn revisions(&self, rows: &[i32]) -> Result<Vec<Revision>> {
        self.read(|db| Ok(revisions::load(db, rows)?))
    }

    /// Oldest first, and never empty.
    pub fn history(&self, id: &str) -> Result<Vec<Revision>> {
        let history = self.read(|db| Ok(revisions::history(db, id)?))?;
        if history.is_empty() {
            Err(Error::no_record(id))
        } else {
            Ok(history)
        }
    }

    pub fn dossier(&self, id: &str, number: Option<i32>) -> Result<Dossier> {
        self.read(|db| {
            let (revision, superseded_by) = match number {
                None => (standing(db, id)?, None),
                Some(number) => (
                    numbered(db, id, number)?,
                    Some(latest(db, id)?).filter(|last| last.number != number),
                ),
            };
            let as_of = if superseded_by.is_some() {
                revision.change.id
            } else {
                i32::MAX
            };
            Ok(Dossier {
                original: original(db, &revision)?,
                corrections: corrections::in_force(db, id, as_of)?,
                figures: store::figures::of_record(db, id)?,
                rulesets: rulesets::listed_for(db, id)?,
                settings: Settings::as_of(db, i32::MAX)?,
                check: store::seals::check(db, revision.change.id)?,
                latest_change: store::changes::latest_number(db)?,
                revision,
                superseded_by,
            })
        })
    }
}
