//! Selections: named lists of records for one piece of work. They stand outside the records' history.
//!
//! All reading goes through `Selection::load`, which leaves out what its reader may not see.

mod acts;
mod aspect;
mod parcel;
mod place;

use std::collections::BTreeMap;

use serde::Serialize;

pub use acts::Act;
pub use aspect::Aspect;
pub use parcel::{Parcel, merge, parcels};
pub use place::{approximate_point, approximate_words};

use super::suppression::Hidden;
use super::{Archive, Error, Result};
use crate::record::notice::SUPPRESSED;
use crate::record::{composed, one_line};
use crate::store::Db;
pub use crate::store::selections::Head;
use crate::store::selections::{self, Mark};

const MOST_MEMBERS: usize = 10_000;
const LONGEST_NAME: usize = 80;

#[derive(Clone, Serialize)]
pub struct Selection {
    #[serde(flatten)]
    pub head: Head,
    /// Those of its table, if some were kept.
    pub columns: Vec<String>,
    /// By id. One that has been withdrawn is still here, but answers no query.
    pub members: BTreeMap<String, Member>,
}

#[derive(Clone, Default, Serialize)]
pub struct Member {
    pub note: Option<Remark>,
    /// Approximate, and in the scholar's words.
    pub place: Option<Remark>,
    /// The overruled cells of the table, by column.
    pub cells: BTreeMap<String, Remark>,
}

#[derive(Clone, Serialize)]
pub struct Remark {
    pub text: String,
    pub reason: String,
    pub by: Option<String>,
    pub at: String,
}

impl Remark {
    /// Such as “Asha, 2026-01-31”.
    pub fn signed(&self) -> String {
        let day = self.at.get(..10).unwrap_or(&self.at);
        (self.by.as_ref()).map_or_else(|| day.to_owned(), |by| format!("{by}, {day}"))
    }
}

impl Selection {
    /// For a caption or a file, which must not name a private one.
    pub fn in_words(&self) -> String {
        match self.head.is_shared {
            true => format!("Selection: {}", self.head.name),
            false => "Selected records".to_owned(),
        }
    }

    fn load(db: &mut Db, head: Head, is_curator: bool) -> Result<Self> {
        let marks = selections::marks(db, &head.key)?;
        let hidden = Masks::of(db)?;
        let mut members: BTreeMap<_, _> = member_ids(&marks)
            .map(|id| (id.to_owned(), Member::default()))
            .collect();
        let mut columns = Vec::new();
        for mark in marks.into_iter().filter(|mark| !mark.text.is_empty()) {
            let aspect = Aspect::named(&mark.field);
            if aspect == Some(Aspect::Columns) {
                columns = mark.text.lines().map(str::to_owned).collect();
            }
            let Some(member) = members.get_mut(&mark.record) else {
                continue;
            };
            let (text, reason) = match hidden.cover(&mark) {
                true => (SUPPRESSED.to_owned(), String::new()),
                false => (mark.text, mark.reason),
            };
            let remark = Remark {
                text,
                reason,
                by: mark.by,
                at: mark.at,
            };
            match aspect {
                Some(Aspect::Note) if is_curator || head.are_notes_shared => {
                    member.note = Some(remark);
                }
                Some(Aspect::Place) => member.place = Some(remark),
                Some(Aspect::Cell(column)) => member.cells.extend([(column, remark)]),
                _ => {}
            }
        }
        Ok(Self {
            head,
            columns,
            members,
        })
    }
}

impl Archive {
    /// To anyone but a curator, a private one is as one that does not exist.
    pub fn selection(&self, name: &str, is_curator: bool) -> Result<Selection> {
        self.read(|db| {
            let head = find(db, name)?.filter(|head| is_curator || head.is_shared);
            Selection::load(db, head.ok_or_else(|| no_selection(name))?, is_curator)
        })
    }

    /// In the order of their names.
    pub fn selections(&self, is_curator: bool) -> Result<Vec<Head>> {
        let mut all = self.read_without_transaction(|db| Ok(selections::all(db)?))?;
        all.retain(|head| is_curator || head.is_shared);
        all.sort_by_cached_key(|head| folded(&head.name));
        Ok(all)
    }

    /// The names of those that have a record, private ones too.
    pub fn selections_with(&self, id: &str) -> Result<Vec<String>> {
        let member = Aspect::Member.to_string();
        let keys = self.read(|db| Ok(selections::saying(db, id, &member)?))?;
        let mut all = self.selections(true)?;
        all.retain(|head| keys.contains(&head.key));
        Ok(all.into_iter().map(|head| head.name).collect())
    }
}

/// What is suppressed, by record.
struct Masks(BTreeMap<String, Hidden>);

impl Masks {
    fn of(db: &mut Db) -> Result<Self> {
        Hidden::all(db).map(Self)
    }

    /// Whether a mark repeats suppressed words of its record, or stands for a suppressed field.
    fn cover(&self, mark: &Mark) -> bool {
        let aspect = Aspect::named(&mark.field).filter(|own| *own != Aspect::Member);
        let (Some(hidden), Some(aspect)) = (self.0.get(&mark.record), aspect) else {
            return false;
        };
        let mut lasting = hidden.in_force.iter().filter(|own| own.until.is_none());
        lasting.any(|own| aspect.tells_of().iter().any(|field| own.hides(field)))
            || hidden.is_repeated_in(&mark.text)
            || hidden.is_repeated_in(&mark.reason)
    }
}

fn member_ids(marks: &[Mark]) -> impl Iterator<Item = &str> {
    let members = marks
        .iter()
        .filter(|mark| !mark.text.is_empty() && Aspect::named(&mark.field) == Some(Aspect::Member));
    members.map(|mark| mark.record.as_str())
}

fn folded(name: &str) -> String {
    composed(&one_line(name)).to_lowercase()
}

fn find(db: &mut Db, name: &str) -> Result<Option<Head>> {
    let (name, all) = (folded(name), selections::all(db)?);
    Ok(all.into_iter().find(|head| folded(&head.name) == name))
}

fn no_selection(name: &str) -> Error {
    let name: String = name.chars().take(LONGEST_NAME).collect();
    Error::NotFound(format!(
        "There is no selection “{name}” to be seen here. A private one shows only to whoever curates the archive."
    ))
}

fn checked_name(name: &str) -> Result<String> {
    let name = one_line(name);
    let fault = if name.is_empty() {
        "Give the selection a name.".to_owned()
    } else if name.chars().count() > LONGEST_NAME {
        format!("A selection’s name can have at most {LONGEST_NAME} characters. Shorten it.")
    } else if name.contains(char::is_control) {
        "A selection’s name cannot hold control characters.".to_owned()
    } else {
        return Ok(name);
    };
    Err(Error::Invalid(fault))
}
