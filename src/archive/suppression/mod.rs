//! Takes text out of all that the archive shows, and brings it back. Nothing stored is changed.
//!
//! Records are masked where they are read, in `store::revisions`. This module decides what is suppressed,
//! and masks the copies of it that stand elsewhere.

mod copies;
mod elsewhere;
mod files;
mod hidden;
mod reasons;
mod undoing;
mod wording;

use itertools::Itertools;

pub(super) use copies::{
    mask_listings, mask_reviews, mask_ruleset, without_words, without_words_of,
};
pub(super) use files::check_file;
pub(super) use hidden::{Hidden, conceals_any, mask_alterations, mask_texts, would_resurface};
pub(super) use reasons::{are_reasons_masked, keep_reasons_masked};
pub(super) use undoing::{to_undo, undo};
pub(super) use wording::Wording;

use super::{Archive, Change, Error, Result, Revision, Signature, indexes, records};
use crate::record::{Field, Fields, notice};
use crate::store::revisions::unmasked;
pub use crate::store::suppressions::{Part, Suppression};
use crate::store::{Db, suppressions};

/// Which of a part's values are suppressed.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Those of every revision, later ones too.
    All,
    /// Those that have been replaced. The present one shows.
    Replaced,
}

/// A suppression, or its lifting, in JSON.
#[derive(serde::Serialize, utoipa::ToSchema)]
pub struct SuppressionEvent {
    id: String,
    /// A field's name, `figures`, or `record` for all of it.
    part: String,
    /// The last revision that it covers. Null if it covers all, later ones too.
    until: Option<i32>,
    lifted: bool,
    change: Change,
}

impl From<Suppression> for SuppressionEvent {
    fn from(own: Suppression) -> Self {
        Self {
            part: own.part.name().to_owned(),
            lifted: own.lifts.is_some(),
            id: own.record,
            until: own.until,
            change: own.change,
        }
    }
}

/// A part, and the number of the last revision in which to hide it, if there is a last.
type Extent = (Part, Option<i32>);

impl Archive {
    /// Without parts, the whole record.
    pub fn suppress(
        &self,
        id: &str,
        parts: &[Part],
        reach: Reach,
        signature: &Signature,
    ) -> Result<Change> {
        if parts.contains(&Part::Field(Field::Id)) {
            return Err(Error::Invalid(
                "A record's id cannot be suppressed, since its notice stands under it.".into(),
            ));
        }
        let parts = if parts.is_empty() {
            &[Part::Record]
        } else {
            parts
        };
        self.write(|db| {
            records::latest(db, id)?;
            let extents = match reach {
                Reach::All => parts.iter().map(|part| (part.clone(), None)).collect(),
                Reach::Replaced => replaced(db, id, parts)?,
            };
            if extents.is_empty() {
                return Err(Error::Invalid(format!(
                    "No earlier revision of {id} has another value there, so nothing was suppressed."
                )));
            }
            let extents = not_yet_hidden(db, id, extents)?;
            if extents.is_empty() {
                return Err(Error::Invalid(format!("That is suppressed already in {id}, so nothing was changed.")));
            }
            let earlier = if reach == Reach::Replaced { "the earlier " } else { "" };
            let what = named(extents.iter().map(|(part, _)| part), id);
            let change = signature.sign(db, &format!("Suppressed {earlier}{what}"))?;
            add(db, id, extents, &change)?;
            Ok(change)
        })
    }

    /// Without parts, lifts every suppression in the record.
    pub fn unsuppress(&self, id: &str, parts: &[Part], signature: &Signature) -> Result<Change> {
        self.write(|db| {
            records::latest(db, id)?;
            let mut in_force = suppressions::in_force(db, id)?;
            let is_in_force = |part: &Part| in_force.iter().any(|own| own.part == *part);
            if in_force.is_empty() {
                return Err(Error::Invalid(format!("Nothing is suppressed in {id}.")));
            }
            if let Some(part) = parts.iter().find(|part| !is_in_force(part)) {
                return Err(Error::Invalid(format!(
                    "There is no suppression of {} by itself, only of {}. Name no field to lift all.",
                    part.name(),
                    named(in_force.iter().map(|own| &own.part), id),
                )));
            }
            in_force.retain(|own| parts.is_empty() || parts.contains(&own.part));
            let what = named(in_force.iter().map(|own| &own.part), id);
            let change = signature.sign(db, &format!("Lifted the suppression of {what}"))?;
            in_force.into_iter().try_for_each(|own| lift(db, own, &change))?;
            Ok(change)
        })
    }

    /// Whether a revision's field has this text, suppressed or not, whatever its line ends.
    pub fn had_text(&self, id: &str, number: i32, field: &Field, text: &str) -> Result<bool> {
        let revision = self.read(|db| Ok(unmasked::numbered(db, id, number)?))?;
        Ok(revision.is_some_and(|own| {
            own.record
                .text(field)
                .unwrap_or_default()
                .lines()
                .eq(text.lines())
        }))
    }

    /// What can be suppressed in a record: each field that any revision has had, and figures.
    pub fn parts(&self, id: &str) -> Result<Vec<Part>> {
        let history = self.history(id)?.into_iter();
        let fields = history.flat_map(|own| own.record.with_notices().fields());
        let filled = fields.filter(|(field, text)| *field != Field::Id && !text.is_empty());
        let fields = filled.map(|(field, _)| field).sorted().dedup();
        Ok(fields.map(Part::Field).chain([Part::Figures]).collect())
    }

    /// A record's suppressions and liftings, oldest first.
    pub fn suppression_history(&self, id: &str) -> Result<Vec<Suppression>> {
        self.read(|db| Ok(suppressions::of_record(db, id)?))
    }

    /// Every suppression that is in force, in the order of the records' ids.
    pub fn suppressions(&self) -> Result<Vec<Suppression>> {
        self.read(|db| {
            let mut all = Vec::new();
            for id in suppressions::records(db)? {
                all.extend(suppressions::in_force(db, &id)?);
            }
            Ok(all)
        })
    }
}

/// Suppresses, as part of a change that has just replaced them, the earlier values of these parts.
pub(super) fn hide_replaced(db: &mut Db, id: &str, parts: &[Part], change: &Change) -> Result<()> {
    let extents = replaced(db, id, parts)?;
    let extents = not_yet_hidden(db, id, extents)?;
    add(db, id, extents, change)?;
    keep_reasons_masked(db)
}

pub(super) fn refuse_notices(fields: &Fields) -> Result<()> {
    match fields.iter().find(|(_, text)| notice::is_in(text)) {
        Some((field, _)) => Err(Error::Invalid(format!(
            "{}: a notice stands for text that cannot be shown, and is never stored in its place. Give the text itself, or lift the suppression first.",
            field.label()
        ))),
        None => Ok(()),
    }
}

fn named<'a>(parts: impl Iterator<Item = &'a Part> + Clone, id: &str) -> String {
    if parts.clone().contains(&Part::Record) {
        return format!("the text of {id}");
    }
    format!("{} of {id}", parts.map(Part::name).unique().join(", "))
}

/// Each part that once had another value, with the last revision in which it did.
fn replaced(db: &mut Db, id: &str, parts: &[Part]) -> Result<Vec<Extent>> {
    let history = unmasked::history(db, id)?;
    let is_meant = |part: &Part| parts.contains(part) || parts.contains(&Part::Record);
    let mut extents = Vec::new();
    let Some(Revision { record: now, .. }) = history.last() else {
        return Ok(extents);
    };
    let fields = history
        .iter()
        .flat_map(|own| own.record.fields().into_keys());
    for field in fields.unique() {
        let was_other = |own: &&Revision| {
            let text = own.record.text(&field);
            text.is_some() && text != now.text(&field)
        };
        let until = history.iter().rfind(was_other).map(|own| own.number);
        extents.push((Part::Field(field), until));
    }
    extents.push((
        Part::Figures,
        super::figures::last_with_removed(db, &history)?,
    ));
    extents.retain(|(part, until)| until.is_some() && is_meant(part));
    Ok(extents)
}

fn not_yet_hidden(db: &mut Db, id: &str, extents: Vec<Extent>) -> Result<Vec<Extent>> {
    let mut known: Vec<Extent> = suppressions::in_force(db, id)?
        .into_iter()
        .map(|own| (own.part, own.until))
        .collect();
    let before = known.len();
    for extent in extents {
        if !known.contains(&extent) {
            known.push(extent);
        }
    }
    Ok(known.split_off(before))
}

pub(super) fn add(db: &mut Db, id: &str, extents: Vec<Extent>, change: &Change) -> Result<()> {
    indexes::renew(db, id, |db| {
        for (part, until) in extents {
            let (record, change) = (id.to_owned(), change.clone());
            suppressions::append(
                db,
                &Suppression {
                    id: 0,
                    record,
                    part,
                    until,
                    change,
                    lifts: None,
                },
            )?;
        }
        Ok(())
    })
}

pub(super) fn lift(db: &mut Db, suppression: Suppression, change: &Change) -> Result<()> {
    let lifting = Suppression {
        lifts: Some(suppression.id),
        change: change.clone(),
        ..suppression
    };
    indexes::renew(db, &lifting.record, |db| {
        Ok(suppressions::append(db, &lifting)?)
    })
}
