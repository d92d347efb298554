//! All that is suppressed in one record, for recognising it elsewhere.

use std::collections::BTreeMap;

use super::{Suppression, Wording};
use crate::archive::difference::Alteration;
use crate::archive::{Correction, Result, records};
use crate::record::notice::SUPPRESSED;
use crate::record::{Field, Fields, Record};
use crate::store::revisions::{self, unmasked};
use crate::store::{Db, corrections, suppressions};

pub struct Hidden {
    pub in_force: Vec<Suppression>,
    /// The latest revision, as it is shown.
    pub(super) shown: Record,
    /// Each text that is masked, with the number of its revision. A file's text that was never taken has none.
    pub(super) values: Vec<(Field, Option<i32>, String)>,
    wording: Wording,
}

/// Masks texts of one field of a record for a report, such as both sides of a conflict or of a preview.
pub fn mask_texts(db: &mut Db, id: &str, field: &str, texts: [&mut String; 2]) -> Result<()> {
    if let Some(hidden) = Hidden::of(db, id)? {
        let field = Field::from_name(field);
        texts.into_iter().for_each(|text| hidden.mask(&field, text));
    }
    Ok(())
}

pub fn mask_alterations(db: &mut Db, alterations: &mut [Alteration]) -> Result<()> {
    if !suppressions::any(db)? {
        return Ok(());
    }
    alterations
        .iter_mut()
        .try_for_each(|own| mask_texts(db, &own.id, &own.field, [&mut own.old, &mut own.new]))
}

pub fn conceals_any(db: &mut Db, id: &str, texts: &Fields) -> Result<bool> {
    let conceals = |hidden: Hidden| {
        texts
            .iter()
            .any(|(field, text)| hidden.conceals(field, text))
    };
    Ok(Hidden::of(db, id)?.is_some_and(conceals))
}

/// Whether a new revision with this text would show an earlier value that is suppressed.
/// The suppressions of the change `lifted` do not count.
pub fn would_resurface(
    db: &mut Db,
    id: &str,
    field: &Field,
    text: &str,
    lifted: Option<i32>,
) -> Result<bool> {
    let Some(hidden) = Hidden::of(db, id)? else {
        return Ok(false);
    };
    let hiding = || {
        let all = hidden.in_force.iter();
        all.filter(|own| own.hides(field) && Some(own.change.id) != lifted)
    };
    let was_hidden = |(own, _, value): &(Field, _, String)| own == field && value == text;
    Ok(hiding().next().is_some()
        && hiding().all(|own| own.until.is_some())
        && hidden.values.iter().any(was_hidden))
}

impl Hidden {
    /// By the id of each record in which something is suppressed.
    pub fn all(db: &mut Db) -> Result<BTreeMap<String, Self>> {
        let mut all = BTreeMap::new();
        for id in suppressions::records(db)? {
            all.extend(Self::of(db, &id)?.map(|hidden| (id, hidden)));
        }
        Ok(all)
    }

    /// `None` if nothing is suppressed in the record.
    pub fn of(db: &mut Db, id: &str) -> Result<Option<Self>> {
        let in_force = suppressions::in_force(db, id)?;
        if in_force.is_empty() {
            return Ok(None);
        }
        let mut values = Vec::new();
        for (stored, shown) in unmasked::history(db, id)?
            .iter()
            .zip(revisions::history(db, id)?)
        {
            for field in shown.record.suppressed.into_keys() {
                let text = stored.record.text(&field).unwrap_or_default().into_owned();
                values.push((field, Some(stored.number), text));
            }
        }
        for departure in corrections::of_record(db, id)? {
            if in_force.iter().any(|own| own.hides(&departure.field)) {
                values.push((departure.field, None, departure.upstream));
            }
        }
        let shown = records::latest(db, id)?.record;
        values.retain(|(field, number, text)| {
            !text.is_empty()
                && (number.is_some() || shown.text(field).is_none_or(|own| own != *text))
        });
        let open = shown
            .fields()
            .into_values()
            .filter(|own| own != SUPPRESSED)
            .collect::<Vec<_>>();
        let wording = Wording::of(
            values.iter().map(|(.., text)| text.as_str()),
            open.iter().map(String::as_str),
        );
        Ok(Some(Self {
            in_force,
            shown,
            values,
            wording,
        }))
    }

    pub fn is_repeated_in(&self, prose: &str) -> bool {
        self.wording.is_in(prose)
    }

    /// The text may be a past, the present or a proposed one.
    fn mask(&self, field: &Field, text: &mut String) {
        let is_shown = self.shown.text(field).is_some_and(|own| own == *text);
        let was_hidden = |(own, _, value): &(Field, _, String)| own == field && value == text;
        let mut hiding = self.in_force.iter().filter(|own| own.hides(field));
        let suppression = hiding.find(|own| {
            own.until.is_none() || self.values.iter().any(was_hidden) || self.is_repeated_in(text)
        });
        if let Some(suppression) = suppression.filter(|_| !text.is_empty() && !is_shown) {
            *text = suppression.notice();
        }
    }

    /// Whether a text of a field may not be shown. Of a field that is suppressed for good, not even that it is empty may be.
    pub fn conceals(&self, field: &Field, text: &str) -> bool {
        let mut masked = text.to_owned();
        self.mask(field, &mut masked);
        masked != text || (self.in_force.iter()).any(|own| own.until.is_none() && own.hides(field))
    }

    pub fn mask_correction(&self, correction: &mut Correction) {
        self.mask(&correction.field, &mut correction.upstream);
        if let Some((text, _)) = &mut correction.conflict {
            self.mask(&correction.field, text);
        }
    }

    /// Whether a field is masked in a given revision.
    pub(super) fn hides(&self, field: &Field, revision: i32) -> bool {
        let mut values = self.values.iter();
        values.any(|(own, number, _)| own == field && *number == Some(revision))
    }

    /// Whether a revision may not show a figure, which may since have been removed.
    pub fn hides_figure(&self, revision: i32, is_removed: bool) -> bool {
        let mut hiding = self.in_force.iter().filter(|own| own.hides_figures());
        hiding.any(|own| own.covers(revision) && (own.until.is_none() || is_removed))
    }
}
