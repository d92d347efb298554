//! Suppressions follow the text that they hide into the archives that were sent it.
//!
//! Each is known everywhere by its record, part, author and time, and is applied once. So a receiver who lifts it is
//! not overruled by the next bundle. A bundle lifts only what a bundle brought, and never an archive's own.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::FROM_A_BUNDLE;
use super::conflict::Conflict;
use super::receiving::Receipt;
use crate::archive::importing::Received;
use crate::archive::suppression::{self, Part, Suppression};
use crate::archive::{Change, Error, Result, Signature, figures};
use crate::import::bundle::{self, Bundle, Kind, Subject};
use crate::record::{Field, Record};
use crate::store::revisions::unmasked;
use crate::store::{self, Db, changes, suppressions};

const MOST: usize = 10_000;
const LONGEST_PART: usize = 2_000;

#[derive(Serialize, Deserialize)]
pub struct Sent {
    record: String,
    part: String,
    /// Only values that were replaced. Each archive numbers its revisions, so the receiver works out which.
    earlier: bool,
    suppressed: Signed,
    lifted: Option<Signed>,
}

#[derive(Serialize, Deserialize)]
struct Signed {
    by: Option<String>,
    at: String,
    why: Option<String>,
}

impl Signed {
    fn of(change: &Change) -> Self {
        let Change { by, at, why, .. } = change.clone();
        Self { by, at, why }
    }

    fn is_sound(&self) -> bool {
        let time = self.at.parse::<jiff::Timestamp>();
        time.is_ok_and(|time| changes::written(time) == self.at)
            && Signature::optional(self.by.as_deref(), self.why.as_deref()).is_ok()
    }
}

impl Sent {
    fn is(&self, own: &Suppression) -> bool {
        let (Signed { by, at, .. }, change) = (&self.suppressed, &own.change);
        (own.lifts, own.until.is_some()) == (None, self.earlier)
            && (&own.part.key(), &change.by, &change.at) == (&self.part, by, at)
    }
}

fn was_received(own: &Suppression) -> bool {
    own.change.summary.starts_with(FROM_A_BUNDLE)
}

/// Those of a bundle's records, oldest first within each.
pub fn to_send(db: &mut Db, subjects: &BTreeSet<Subject>) -> Result<Vec<Sent>> {
    let ids = suppressions::between(db, 0, i32::MAX)?.into_iter();
    let ids: BTreeSet<String> = ids.map(|own| own.record).collect();
    let mut sent = Vec::new();
    for id in ids {
        if !subjects.contains(&Subject::new(Kind::Record, &id)) {
            continue;
        }
        let all = suppressions::of_record(db, &id)?;
        for own in all.iter().filter(|own| own.lifts.is_none()) {
            let lifting = all.iter().find(|other| other.lifts == Some(own.id));
            // To lift someone else's is this archive's own affair.
            if lifting.is_none_or(|lifting| was_received(lifting) == was_received(own)) {
                sent.push(Sent {
                    record: id.clone(),
                    part: own.part.key(),
                    earlier: own.until.is_some(),
                    suppressed: Signed::of(&own.change),
                    lifted: lifting.map(|own| Signed::of(&own.change)),
                });
            }
        }
    }
    Ok(sent)
}

/// A suppression or a lifting that is new here.
pub struct Taken {
    record: String,
    act: Act,
    pub told: Received,
}

enum Act {
    Hide(Part),
    /// With the texts of the part that the bundle shows.
    HideEarlier(Part, HashSet<String>),
    Lift(Suppression),
}

/// Whether they settle a conflict for the sender. A bundle cannot show that its correction replaced the very text which
/// this archive has from the same file, since that text is suppressed. Left open, the conflict would keep it on view.
pub fn decide(all: &[(Sent, Part)], conflict: &Conflict) -> bool {
    let is_of_field = |sent: &Sent, part: &Part| {
        let field = conflict
            .in_field
            .as_ref()
            .map(|own| Part::Field(own.0.clone()));
        sent.record == conflict.subject.name && field.as_ref() == Some(part)
    };
    !conflict.is_ours_corrected
        && (all.iter())
            .any(|(sent, part)| sent.earlier && sent.lifted.is_none() && is_of_field(sent, part))
}

/// The receipt says what the rest of the bundle is about to do.
pub fn to_take(db: &mut Db, all: Vec<(Sent, Part)>, receipt: &Receipt) -> Result<Vec<Taken>> {
    let mut taken = Vec::new();
    for (id, all) in &all.into_iter().chunk_by(|own| own.0.record.clone()) {
        let subject = Subject::new(Kind::Record, &id);
        let steps = receipt
            .steps
            .iter()
            .filter(|own| own.entry.subject == subject);
        let history = unmasked::history(db, &id)?;
        let coming = steps.clone().filter_map(|own| own.revision.as_ref());
        let records = (history.iter().map(|own| &own.record))
            .chain(coming.map(|own| &own.1))
            .collect_vec();
        let known = suppressions::of_record(db, &id)?;
        let mut in_force = suppressions::in_force(db, &id)?;
        for (sent, part) in all.filter(|_| !records.is_empty()) {
            let what = format!("{} of {id}", part.name());
            let (what, signed, act) = if let Some(lifted) = &sent.lifted {
                let at = (in_force.iter()).position(|own| sent.is(own) && was_received(own));
                let Some(at) = at else { continue };
                let act = Act::Lift(in_force.remove(at));
                (format!("lifted the suppression of {what}"), lifted, act)
            } else if known.iter().any(|own| sent.is(own)) {
                continue;
            } else if sent.earlier {
                let shown = shown_texts(receipt.bundle, &subject, &part);
                let has_any = match &part {
                    Part::Field(field) => {
                        let mut replaced = receipt.conflicts.iter().filter(|own| own.is_taken);
                        last_replaced(&records, field, &shown).is_some()
                            || replaced
                                .any(|own| own.subject == subject && own.field == field.name())
                    }
                    _ => {
                        !store::figures::of_record(db, &id)?.is_empty()
                            && (figures::last_with_removed(db, &history)?.is_some()
                                || steps
                                    .clone()
                                    .flat_map(|own| &own.takes)
                                    .any(removes_a_figure))
                    }
                };
                if !has_any {
                    continue;
                }
                let act = Act::HideEarlier(part, shown);
                (
                    format!("suppressed the earlier {what}"),
                    &sent.suppressed,
                    act,
                )
            } else {
                (
                    format!("suppressed {what}"),
                    &sent.suppressed,
                    Act::Hide(part),
                )
            };
            let told = Received {
                what,
                by: signed.by.clone(),
                at: signed.at.clone(),
                why: signed.why.clone(),
            };
            let record = id.clone();
            taken.push(Taken { record, act, told });
        }
    }
    Ok(taken)
}

impl Taken {
    /// Comes after the bundle's revisions are stored.
    pub fn store(&self, db: &mut Db) -> Result<()> {
        let (id, change) = (&self.record, self.told.sign(db)?);
        let (part, until) = match &self.act {
            Act::Lift(own) => return suppression::lift(db, own.clone(), &change),
            Act::Hide(part) => (part, None),
            Act::HideEarlier(part, shown) => {
                let history = unmasked::history(db, id)?;
                let records = history.iter().map(|own| &own.record).collect_vec();
                let until = match part {
                    Part::Field(field) => last_replaced(&records, field, shown),
                    _ => figures::last_with_removed(db, &history)?,
                };
                (part, Some(until.unwrap_or_default()))
            }
        };
        suppression::add(db, id, vec![(part.clone(), until)], &change)
    }
}

pub fn read(bundle: &Bundle) -> Result<Vec<(Sent, Part)>> {
    let refusal = |fault: &dyn std::fmt::Display| {
        Error::Invalid(format!(
            "The bundle's suppressions cannot be read: {fault}. Nothing was stored."
        ))
    };
    let all = bundle.suppressions.as_ref().map(Vec::<Sent>::deserialize);
    let all = (all.unwrap_or(Ok(Vec::new()))).map_err(|fault| refusal(&fault))?;
    if all.len() > MOST {
        return Err(refusal(&format!("there are more than {MOST}")));
    }
    let checked = |sent: Sent| {
        let is_signed = sent
            .lifted
            .iter()
            .chain([&sent.suppressed])
            .all(Signed::is_sound);
        match Part::from_key(&sent.part).filter(|_| sent.part.len() <= LONGEST_PART) {
            None | Some(Part::Field(Field::Id)) => Err(refusal(&"one is of no known part")),
            Some(_) if !is_signed => Err(refusal(&"one has no proper time, name or reason")),
            Some(part) => Ok((sent, part)),
        }
    };
    all.into_iter().map(checked).collect()
}

fn shown_texts(bundle: &Bundle, subject: &Subject, part: &Part) -> HashSet<String> {
    let Part::Field(field) = part else {
        return HashSet::new();
    };
    let entries = bundle.subjects.get(subject).into_iter().flatten();
    let writes = entries.flat_map(|own| &own.writes);
    let texts = writes.filter_map(|own| own.part.fields(&own.text).remove(field));
    texts.filter(|text| !text.is_empty()).collect()
}

fn removes_a_figure(write: &bundle::Write) -> bool {
    matches!(write.part, bundle::Part::Figure(_)) && write.text.is_empty()
}

/// The number of the last revision with a value that the sender does not show, and that one which they do has replaced.
/// If this archive took none of theirs, any that it has replaced itself counts.
fn last_replaced(records: &[&Record], field: &Field, shown: &HashSet<String>) -> Option<i32> {
    let texts = records
        .iter()
        .map(|own| own.text(field).unwrap_or_default());
    let texts = texts.collect_vec();
    let end = texts.iter().rposition(|own| shown.contains(&**own));
    let last = texts[..end.unwrap_or(texts.len())]
        .iter()
        .rposition(|own| !own.is_empty() && !shown.contains(&**own) && Some(own) != texts.last())?;
    i32::try_from(last + 1).ok()
}
