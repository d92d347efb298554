//! Looks up a record, now or at an earlier revision.

use std::sync::{Arc, OnceLock};

use super::settings::Settings;
use super::suppression::{Hidden, Suppression};
use super::{
    Archive, Change, Correction, Error, Figure, Origin, Original, Result, Revision, RulesetListing,
    State, authoring, corrections, figures, original, rulesets,
};
use crate::ruleset::Texts;
use crate::store::{self, Db, revisions};

/// All that a record's page shows.
pub struct Dossier {
    pub revision: Arc<Revision>,
    /// The record's current revision, when `revision` is an earlier one.
    pub superseded_by: Option<Revision>,
    /// From the nearest revision that was read from a file: where the record stood there, and its text.
    pub original: Option<(Origin, Original)>,
    pub corrections: Vec<Correction>,
    pub figures: Vec<Figure>,
    /// The numbers of those among them that the record does not show any more.
    pub past_figures: Vec<i32>,
    /// Those that cover this revision.
    pub suppressions: Vec<Suppression>,
    pub rulesets: Vec<RulesetListing>,
    /// Of the whole archive. They come along so that a page needs one transaction only.
    pub settings: Settings,
    pub state: State,
    /// What a citation puts after the revision's number.
    pub check: Option<String>,
    /// Its small map and timeline, and its tags for reference managers, once a page has made them.
    pub surroundings: OnceLock<String>,
    pub head: OnceLock<String>,
}

impl Dossier {
    /// The record's two texts, unless one is suppressed: a ruleset would then seem to have lost its words.
    pub fn texts(&self) -> Option<Texts<'_>> {
        let record = &self.revision.record;
        record
            .notice_of_texts()
            .is_none()
            .then(|| authoring::texts(record))
    }
}

/// The current revision, withdrawn or not.
pub fn latest(db: &mut Db, id: &str) -> Result<Revision> {
    revisions::latest(db, id)?.ok_or_else(|| Error::no_record(id))
}

/// The current revision of a record that stands.
pub fn standing(db: &mut Db, id: &str) -> Result<Revision> {
    let revision = latest(db, id)?;
    if !revision.withdrawn {
        return Ok(revision);
    }
    Err(Error::Gone {
        id: id.to_owned(),
        change: Box::new(withdrawal(db, id)?),
    })
}

/// As `latest`, but with suppressed text: for a writer, which must carry it forward.
pub fn latest_unmasked(db: &mut Db, id: &str) -> Result<Revision> {
    revisions::unmasked::latest(db, id)?.ok_or_else(|| Error::no_record(id))
}

/// As `standing`, but with suppressed text.
pub fn standing_unmasked(db: &mut Db, id: &str) -> Result<Revision> {
    standing(db, id)?;
    latest_unmasked(db, id)
}

/// As `standing`, for work that rests on both of a record's texts.
pub fn legible(db: &mut Db, id: &str) -> Result<Revision> {
    let revision = standing(db, id)?;
    match revision.record.notice_of_texts() {
        Some(notice) => Err(Error::Withheld(format!(
            "That needs the texts of {id}, which cannot be shown. {notice}"
        ))),
        None => Ok(revision),
    }
}

/// False for a record that the archive lacks.
pub fn is_withdrawn(db: &mut Db, id: &str) -> Result<bool> {
    Ok(
        revisions::standing_row(db, id, i32::MAX)?.is_none()
            && revisions::latest(db, id)?.is_some(),
    )
}

fn withdrawal(db: &mut Db, id: &str) -> Result<Change> {
    let mut history = revisions::history(db, id)?.into_iter();
    let withdrawal = history.rfind(|revision| revision.action == super::Action::Withdrawn);
    Ok(withdrawal.ok_or_else(|| Error::no_record(id))?.change)
}

pub(super) fn numbered(db: &mut Db, id: &str, number: i32) -> Result<Revision> {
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

impl Archive {
    /// The current revision. A withdrawn record is `Error::Gone`.
    pub fn record(&self, id: &str) -> Result<Revision> {
        self.read(|db| standing(db, id))
    }

    /// As `record`, but `Error::Withheld` if one of its two texts is suppressed.
    pub fn legible_record(&self, id: &str) -> Result<Revision> {
        self.read(|db| legible(db, id))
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

    /// The latest revision of each withdrawn record, with the change that withdrew it, in the order of their ids.
    pub fn withdrawn(&self) -> Result<Vec<(Revision, Change)>> {
        self.read(|db| {
            let ids = revisions::withdrawn(db)?;
            ids.iter()
                .map(|id| Ok((latest(db, id)?, withdrawal(db, id)?)))
                .collect()
        })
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
            let hidden = Hidden::of(db, id)?;
            let mut corrections = corrections::in_force(db, id, as_of)?;
            if let Some(hidden) = &hidden {
                corrections
                    .iter_mut()
                    .for_each(|own| hidden.mask_correction(own));
            }
            let is_gone = superseded_by.as_ref().unwrap_or(&revision).withdrawn;
            let figures = figures::of_revision(db, &revision, hidden.as_ref())?;
            let past = figures
                .iter()
                .filter(|(_, removed)| is_gone || removed.is_some());
            let mut suppressions = hidden.map(|own| own.in_force).unwrap_or_default();
            suppressions.retain(|own| own.covers(revision.number));
            let (state, settings) = self.present_in(db)?;
            Ok(Dossier {
                original: original::of(db, &revision, superseded_by.is_none())?,
                past_figures: past.map(|(figure, _)| figure.id).collect(),
                figures: figures.into_iter().map(|(figure, _)| figure).collect(),
                corrections,
                suppressions,
                rulesets: rulesets::listed_for(db, id)?,
                settings,
                check: store::seals::check(db, revision.change.id)?,
                surroundings: OnceLock::new(),
                head: OnceLock::new(),
                state,
                revision: Arc::new(revision),
                superseded_by,
            })
        })
    }
}
