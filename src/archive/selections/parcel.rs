//! A shared selection on its way to another archive, and its merge there.
//!
//! A selection's name, and what of it is shared, are each archive's own affair once it has arrived.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::acts::{by_subject, check_size};
use super::{Aspect, LONGEST_NAME, Masks, checked_name, find, member_ids};
use crate::archive::{Error, Result};
use crate::record::notice::SUPPRESSED;
use crate::store::Db;
use crate::store::selections::{self, Head, Mark};

/// Far more than two notes that were joined can come to.
const MOST_MARK_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
pub struct Parcel {
    pub key: String,
    pub name: String,
    pub by: Option<String>,
    pub at: String,
    pub marks: Vec<Mark>,
}

pub struct Merged {
    /// What the selection is called here.
    pub name: String,
    /// How many members, notes, places and cells are new or other than they were.
    pub changed: usize,
    /// Each a sentence, with both names.
    pub clashes: Vec<String>,
}

/// What is shared, of the records with these ids.
pub fn parcels(db: &mut Db, wanted: &dyn Fn(&str) -> bool) -> Result<Vec<Parcel>> {
    let (masks, mut parcels) = (Masks::of(db)?, Vec::new());
    for head in selections::all(db)?.into_iter().filter(|own| own.is_shared) {
        let mut marks = selections::marks(db, &head.key)?;
        let members = member_ids(&marks).filter(|id| wanted(id));
        let members: HashSet<String> = members.map(str::to_owned).collect();
        marks.retain(|mark| match Aspect::named(&mark.field) {
            Some(Aspect::Columns) => true,
            // A record that was taken out is no longer among those that the selection asks for.
            Some(Aspect::Member) if mark.text.is_empty() => true,
            Some(Aspect::Note) if !head.are_notes_shared => false,
            _ => members.contains(&mark.record) && !masks.cover(mark),
        });
        parcels.extend((!members.is_empty()).then_some(Parcel {
            key: head.key,
            name: head.name,
            by: head.by,
            at: head.at,
            marks,
        }));
    }
    Ok(parcels)
}

/// A preview does not store.
pub fn merge(db: &mut Db, parcel: &Parcel, stores: bool) -> Result<Merged> {
    let mut held = selections::all(db)?.into_iter();
    let head = match held.find(|own| own.key == parcel.key) {
        Some(head) => head,
        None => Head {
            key: parcel.key.clone(),
            name: free_name(db, &parcel.name)?,
            is_shared: true,
            are_notes_shared: false,
            by: parcel.by.clone(),
            at: parcel.at.clone(),
        },
    };
    if stores {
        selections::put(db, &head)?;
    }
    let (masks, mut marks) = (
        Masks::of(db)?,
        by_subject(selections::marks(db, &head.key)?),
    );
    let (mut changed, mut clashes) = (0, Vec::new());
    for theirs in &parcel.marks {
        let size = theirs.text.len() + theirs.reason.len() + theirs.versions.len();
        let aspect = Aspect::named(&theirs.field).filter(|_| size <= MOST_MARK_BYTES);
        let aspect = aspect.ok_or_else(|| {
            Error::Invalid(format!(
                "The selection “{}” says something of {} that is too long, or that this version does not know.",
                head.name, theirs.record
            ))
        })?;
        let subject = (theirs.record.clone(), theirs.field.clone());
        let ours = marks.entry(subject).or_default();
        let (joined, is_clash) = joined(ours, theirs);
        if is_clash {
            let said = |mark: &Mark| told(mark, &aspect, masks.cover(mark));
            let outcome = match aspect {
                Aspect::Note => "Nothing that was written is lost",
                _ => "The later one stands",
            };
            let [earlier, later] = in_order(ours, theirs).map(said);
            clashes.push(format!(
                "In the selection “{}”, the {} was changed twice: {earlier}, and {later}. {outcome}.",
                head.name,
                aspect.in_words(&theirs.record),
            ));
        }
        if joined != *ours {
            changed += usize::from((&joined.text, &joined.reason) != (&ours.text, &ours.reason));
            if stores {
                selections::put_mark(db, &head.key, &joined)?;
            }
            *ours = joined;
        }
    }
    check_size(db, &head)?;
    Ok(Merged {
        name: head.name,
        changed,
        clashes,
    })
}

fn free_name(db: &mut Db, wanted: &str) -> Result<String> {
    let mut name = checked_name(wanted)?;
    let stem: String = name.chars().take(LONGEST_NAME - 8).collect();
    let mut number = 1;
    while find(db, &name)?.is_some() {
        number += 1;
        name = format!("{stem} ({number})");
    }
    Ok(name)
}

/// The same whichever of the two is ours, and whether neither had seen the other though they differ.
fn joined(ours: &Mark, theirs: &Mark) -> (Mark, bool) {
    let [own, other] = [ours, theirs].map(|mark| {
        let versions = mark.versions.split_whitespace();
        versions.collect::<BTreeSet<&str>>()
    });
    if other.is_subset(&own) {
        return (ours.clone(), false);
    } else if own.is_subset(&other) {
        return (theirs.clone(), false);
    }
    let [earlier, later] = in_order(ours, theirs);
    let differ = (&ours.text, &ours.reason) != (&theirs.text, &theirs.reason);
    let is_note = Aspect::named(&ours.field) == Some(Aspect::Note);
    let mut mark = later.clone();
    if is_note && later.text.is_empty() {
        mark = earlier.clone();
    } else if is_note && !later.text.contains(&earlier.text) {
        let signed = |own: &Mark| match &own.by {
            Some(by) => format!("{by}: {}", own.text),
            None => own.text.clone(),
        };
        mark.text = [earlier, later].map(signed).join("\n\n");
    }
    mark.versions = own.union(&other).join(" ");
    (mark, differ)
}

fn in_order<'a>(one: &'a Mark, other: &'a Mark) -> [&'a Mark; 2] {
    let mut both = [one, other];
    both.sort_by_key(|&mark| (&mark.at, &mark.versions));
    both
}

fn told(mark: &Mark, aspect: &Aspect, is_masked: bool) -> String {
    let by = mark.by.as_deref().unwrap_or("someone who gave no name");
    match aspect {
        _ if mark.text.is_empty() => format!("{by} took it away"),
        Aspect::Member => format!("{by} added it"),
        Aspect::Note => format!("{by} wrote one"),
        _ if is_masked => format!("{by} gave {SUPPRESSED}"),
        _ => format!("{by} gave “{}”", mark.text.replace('\n', ", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mark(field: &str, text: &str, by: &str, versions: &str) -> Mark {
        Mark {
            field: field.into(),
            text: text.into(),
            by: Some(by.into()),
            at: by.into(),
            versions: versions.into(),
            ..Mark::default()
        }
    }

    #[test]
    fn two_archives_end_with_the_same_mark_and_lose_no_note() {
        for (field, ours, theirs, text, is_clash) in [
            ("place", ("Goa", "1"), ("Assam", "1 2"), "Assam", false),
            ("place", ("Goa", "1 2"), ("Assam", "1"), "Goa", false),
            ("place", ("Goa", "1 3"), ("Assam", "1 2"), "Assam", true),
            ("member", ("yes", "1"), ("yes", "2"), "yes", false),
            ("member", ("", "1 2"), ("yes", "1"), "", false),
            ("note", ("x", "1"), ("y", "2"), "A: x\n\nB: y", true),
            ("note", ("x", "1 2"), ("", "1 3"), "x", true),
        ] {
            let ours = mark(field, ours.0, "A", ours.1);
            let theirs = mark(field, theirs.0, "B", theirs.1);
            let (both, clashed) = joined(&ours, &theirs);
            assert_eq!((&*both.text, clashed), (text, is_clash));
            assert_eq!(joined(&theirs, &ours), (both.clone(), is_clash));
            assert_eq!(joined(&both, &theirs), (both.clone(), false));
        }
    }
}
