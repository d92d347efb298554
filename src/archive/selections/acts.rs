//! Makes and changes selections.

use std::collections::HashMap;
use std::io;

use itertools::Itertools;

use super::{Aspect, MOST_MEMBERS, checked_name, find, member_ids, no_selection, place};
use crate::archive::{Archive, Error, Result, records};
use crate::record::{notice, one_line, tidy};
use crate::store::selections::{self, Head, Mark};
use crate::store::{Db, changes};

const LONGEST_AUTHOR: usize = 200;

pub enum Act {
    /// Makes the selection, if there is none of that name.
    Add(Vec<String>),
    Remove(Vec<String>),
    /// Gives a member a note, a place or a cell. An empty text takes it away.
    Set {
        record: String,
        aspect: Aspect,
        text: String,
        reason: String,
    },
    /// A note typed where `was` stood. One that has been written meanwhile is kept above it.
    Annotate {
        record: String,
        text: String,
        was: String,
    },
    KeepColumns(Vec<String>),
    Rename(String),
    Share(bool),
    ShareNotes(bool),
    Delete,
}

impl Act {
    pub fn set(record: &str, aspect: Aspect, text: &str) -> Self {
        Self::Set {
            record: record.to_owned(),
            aspect,
            text: text.to_owned(),
            reason: String::new(),
        }
    }
}

impl Archive {
    /// Does all of the acts or none. Gives the selection as it then stands, or as it last stood.
    pub fn change_selection(&self, name: &str, acts: Vec<Act>, by: Option<&str>) -> Result<Head> {
        let by = by.map(|by| {
            one_line(by)
                .chars()
                .take(LONGEST_AUTHOR)
                .collect::<String>()
        });
        let (by, at) = (by.filter(|by| !by.is_empty()), changes::now());
        self.write(|db| {
            let head = match (find(db, name)?, acts.first()) {
                (Some(head), _) => head,
                (None, Some(Act::Add(_))) => Head {
                    key: random::<16>()?,
                    name: checked_name(name)?,
                    is_shared: false,
                    are_notes_shared: false,
                    by: by.clone(),
                    at: at.clone(),
                },
                (None, _) => return Err(no_selection(name)),
            };
            selections::put(db, &head)?;
            let mut edit = Edit {
                marks: by_subject(selections::marks(db, &head.key)?),
                head,
                by,
                at,
            };
            for act in acts {
                if matches!(act, Act::Delete) {
                    selections::delete(db, &edit.head.key)?;
                    return Ok(edit.head);
                }
                edit.apply(db, act)?;
            }
            selections::put(db, &edit.head)?;
            check_size(db, &edit.head)?;
            Ok(edit.head)
        })
    }
}

struct Edit {
    head: Head,
    marks: HashMap<(String, String), Mark>,
    by: Option<String>,
    at: String,
}

impl Edit {
    fn apply(&mut self, db: &mut Db, act: Act) -> Result<()> {
        match act {
            Act::Add(ids) if ids.len() > MOST_MEMBERS => return Err(too_many()),
            Act::Add(ids) => {
                for id in ids {
                    let id = records::standing(db, &id)?.record.id;
                    self.put(db, &id, &Aspect::Member, "yes", "")?;
                }
            }
            Act::Remove(ids) => {
                for id in ids.iter().unique() {
                    self.check_member(id)?;
                    self.put(db, id, &Aspect::Member, "", "")?;
                }
            }
            Act::Set {
                record,
                aspect,
                text,
                reason,
            } => self.set(db, &record, &aspect, &text, &reason)?,
            Act::Annotate { record, text, was } => {
                let (stored, text) = (self.text(&record, &Aspect::Note), tidy(&text));
                let is_seen = stored == tidy(&was) || text.contains(stored);
                let text = match is_seen {
                    true => text,
                    false if !text.is_empty() && stored.ends_with(&text) => return Ok(()),
                    false => format!("{stored}\n\n{text}"),
                };
                self.set(db, &record, &Aspect::Note, &text, "")?;
            }
            Act::KeepColumns(columns) => {
                self.put(db, "", &Aspect::Columns, &columns.join("\n"), "")?;
            }
            Act::Rename(name) => {
                let name = checked_name(&name)?;
                if find(db, &name)?.is_some_and(|other| other.key != self.head.key) {
                    return Err(Error::Invalid(format!(
                        "There is another selection called “{name}”. Choose another name."
                    )));
                }
                self.head.name = name;
            }
            Act::Share(is_shared) => {
                self.head.is_shared = is_shared;
                self.head.are_notes_shared &= is_shared;
            }
            Act::ShareNotes(true) if !self.head.is_shared => {
                return Err(Error::Invalid(
                    "This selection is private. Share its list first, and then its notes.".into(),
                ));
            }
            Act::ShareNotes(are_shared) => self.head.are_notes_shared = are_shared,
            Act::Delete => {}
        }
        Ok(())
    }

    fn text(&self, record: &str, aspect: &Aspect) -> &str {
        let mark = self.marks.get(&(record.to_owned(), aspect.to_string()));
        mark.map_or("", |mark| mark.text.as_str())
    }

    fn check_member(&self, record: &str) -> Result<()> {
        if self.text(record, &Aspect::Member).is_empty() {
            return Err(Error::Invalid(format!(
                "The record “{record}” is not in the selection “{}”.",
                self.head.name
            )));
        }
        Ok(())
    }

    fn set(
        &mut self,
        db: &mut Db,
        record: &str,
        aspect: &Aspect,
        text: &str,
        reason: &str,
    ) -> Result<()> {
        self.check_member(record)?;
        let text = match aspect {
            Aspect::Note => tidy(text),
            _ => one_line(text),
        };
        let reason = one_line(if text.is_empty() { "" } else { reason });
        check_length(aspect, record, &text, &reason)?;
        if notice::is_in(&text) {
            return Err(Error::Invalid(format!(
                "The {} holds the notice of a suppression, which stands for words that may not be shown. Take the notice out.",
                aspect.in_words(record)
            )));
        }
        if *aspect == Aspect::Place && !text.is_empty() {
            place::check(record, &text)?;
        }
        self.put(db, record, aspect, &text, &reason)
    }

    fn put(
        &mut self,
        db: &mut Db,
        record: &str,
        aspect: &Aspect,
        text: &str,
        reason: &str,
    ) -> Result<()> {
        let subject = (record.to_owned(), aspect.to_string());
        let mark = self.marks.entry(subject).or_default();
        if mark.text == text && mark.reason == reason {
            return Ok(());
        }
        let new = random::<4>()?;
        let versions = mark.versions.split_whitespace().chain([new.as_str()]);
        *mark = Mark {
            record: record.to_owned(),
            field: aspect.to_string(),
            text: text.to_owned(),
            reason: reason.to_owned(),
            by: self.by.clone(),
            at: self.at.clone(),
            versions: versions.sorted().join(" "),
        };
        Ok(selections::put_mark(db, &self.head.key, mark)?)
    }
}

pub(super) fn by_subject(marks: Vec<Mark>) -> HashMap<(String, String), Mark> {
    let keyed = |mark: Mark| ((mark.record.clone(), mark.field.clone()), mark);
    marks.into_iter().map(keyed).collect()
}

fn check_length(aspect: &Aspect, record: &str, text: &str, reason: &str) -> Result<()> {
    let most = aspect.longest();
    if text.chars().count().max(reason.chars().count()) <= most {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "The {} is longer than {most} characters. Shorten it.",
        aspect.in_words(record)
    )))
}

pub(super) fn check_size(db: &mut Db, head: &Head) -> Result<()> {
    let members = member_ids(&selections::marks(db, &head.key)?).count();
    (members <= MOST_MEMBERS).then_some(()).ok_or_else(too_many)
}

fn too_many() -> Error {
    Error::Invalid(format!(
        "A selection can hold at most {MOST_MEMBERS} records. Narrow the search."
    ))
}

fn random<const BYTES: usize>() -> io::Result<String> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(hex::encode(bytes))
}
