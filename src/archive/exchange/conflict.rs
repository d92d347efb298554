//! Two people changed one thing, and neither knew of the other. Each archive keeps its text until one of them chooses.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::history::History;
use super::log::Log;
use super::putting::put;
use super::screen::Screen;
use super::versions::{Version, same};
use crate::archive::importing::{Held, Preference, WHOLE_RULESET};
use crate::archive::{
    Action, Archive, Change, Error, Result, Signature, corrections, curation, records, suppression,
};
use crate::import::bundle::{Kind, Part, Subject, WITHDRAWN, Write};
use crate::record::Field;
use crate::record::notice::SUPPRESSED;
use crate::store::{Db, arrivals};
use crate::text::anchor::short_hash;

#[derive(Serialize)]
pub struct Conflict {
    /// Names it, for as long as both texts stay as they are.
    pub key: String,
    /// The record's or ruleset's id, or the name that was placed or joined.
    pub id: String,
    /// A field's name, or what else it is about.
    pub field: String,
    pub ours: Side,
    pub theirs: Side,
    /// Not if their text is suppressed here, or the record is withdrawn.
    pub can_be_taken: bool,
    #[serde(skip)]
    pub subject: Subject,
    /// The name of their change.
    #[serde(skip)]
    pub(super) change: String,
    #[serde(skip)]
    write: Write,
    /// The field and their text for it, if it is about a field.
    #[serde(skip)]
    pub(super) in_field: Option<(Field, String)>,
    /// Whether this archive's text is someone's correction, and not just what a file said.
    #[serde(skip)]
    pub(super) is_ours_corrected: bool,
    /// Whether their text is to be taken as the bundle is stored.
    #[serde(skip)]
    pub(super) is_taken: bool,
}

#[derive(Serialize)]
pub struct Side {
    pub text: String,
    pub by: Option<String>,
    pub at: Option<String>,
}

impl Side {
    pub fn name(&self) -> &str {
        self.by.as_deref().unwrap_or("an unnamed importer")
    }
}

pub(super) fn of(
    db: &mut Db,
    screen: &Screen,
    subject: &Subject,
    history: &History,
) -> Result<Vec<Conflict>> {
    let mut found = Vec::new();
    for part in history.parts() {
        let (versions, shown) = (history.versions(part), history.text(part));
        let ours = versions.0.iter().rfind(|(_, own)| same(&own.text, shown));
        let is_ours_corrected = ours.is_some_and(|(_, own)| own.corrected);
        let rivals = versions.rivals(shown).into_iter().rev();
        for theirs in rivals.unique_by(|&(_, own)| &own.text) {
            let mut side = |version: Option<&Version>, write: &Write| {
                let is_concealed = screen.conceals(db, subject, write, shown)?;
                let figure = write.figure();
                let figure = figure.map(|own| format!("{} (credit: {})", own.caption, own.credit));
                Ok::<_, Error>(Side {
                    text: match figure {
                        _ if is_concealed => SUPPRESSED.to_owned(),
                        figure => figure.unwrap_or_else(|| write.text.clone()),
                    },
                    by: version.and_then(|own| own.0.by.clone()),
                    at: version.map(|own| own.0.at.clone()),
                })
            };
            let (entry, write) = theirs;
            let ours = side(ours, &Write::new(part.clone(), shown))?;
            let theirs = side(Some(&theirs), write)?;
            let (mut fields, own) = (part.fields(&write.text).into_iter(), part.fields(shown));
            let in_field = fields.find(|(field, text)| own.get(field) != Some(text));
            let is_gone = in_field.is_some() && history.text(&Part::Standing) == WITHDRAWN;
            let facts = serde_json::json!([subject, part, entry.change, ours.text]);
            found.push(Conflict {
                key: short_hash(&facts.to_string()),
                id: entry.label.clone().unwrap_or_else(|| subject.name.clone()),
                field: about(subject.kind, part).to_owned(),
                can_be_taken: !is_gone && theirs.text != SUPPRESSED,
                ours,
                theirs,
                subject: subject.clone(),
                change: entry.change.clone(),
                write: write.clone(),
                in_field,
                is_ours_corrected,
                is_taken: false,
            });
        }
    }
    Ok(found)
}

fn about(kind: Kind, part: &Part) -> &str {
    match (kind, part) {
        (_, Part::Field(field)) => field.name(),
        (_, Part::Standing) => "withdrawal",
        (_, Part::Figure(_)) => "figure",
        (Kind::Region, _) => "place on the map",
        (Kind::Game | Kind::Source, _) => "joined name",
        _ => WHOLE_RULESET,
    }
}

pub(super) fn would_resurface(db: &mut Db, id: &str, write: &Write) -> Result<bool> {
    for (field, text) in write.part.fields(&write.text) {
        if suppression::would_resurface(db, id, &field, &text, None)? {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Conflict {
    pub(super) fn is_preferred(&self, preference: &Preference) -> bool {
        preference.is_for_file(&self.id, &self.field)
    }

    pub fn held(&self) -> Held {
        Held {
            id: self.id.clone(),
            field: self.field.clone(),
            kept: self.ours.text.clone(),
            upstream: self.theirs.text.clone(),
            by: Some([&self.ours, &self.theirs].map(|own| own.name().to_owned())),
            kind: self.subject.kind,
        }
    }

    /// Either choice is a new version that replaces both, so it settles the conflict wherever it arrives.
    pub(super) fn settle(&self, db: &mut Db, takes: bool, signature: &Signature) -> Result<Change> {
        let (id, write) = (&self.subject.name, &self.write);
        let what = match self.subject.kind {
            Kind::Record => format!("{} of {id}", self.field),
            Kind::Ruleset => format!("the ruleset {id}"),
            _ => format!("a {}", self.field),
        };
        let change = signature.sign(db, &format!("Settled a conflict in {what}"))?;
        let part = String::from(write.part.clone());
        arrivals::settle(db, change.id, &self.subject.to_string(), &part)?;
        if let Some((field, _)) = &self.in_field {
            let last = records::latest_unmasked(db, id)?;
            let in_force = corrections::in_force(db, id, i32::MAX)?;
            let is_noted = (in_force.iter()).any(|own| own.field == *field && own.is_clash);
            let kept = last.record.text(field).unwrap_or_default().into_owned();
            let fields = match takes {
                true => write.part.fields(&write.text),
                false => [(field.clone(), kept)].into(),
            };
            if !last.withdrawn && (takes || is_noted) {
                curation::store_correction(db, id, &fields, None, &|_, _| Ok(change.clone()))?;
            }
        } else if takes && (self.subject.kind, &write.part) == (Kind::Record, &Part::Standing) {
            let last = records::latest_unmasked(db, id)?;
            let action = match write.text == WITHDRAWN {
                true => Action::Withdrawn,
                false => Action::Restored,
            };
            let next = curation::next(&last, action, change.clone());
            curation::append(db, next, Some(last.id))?;
        } else if takes {
            put(db, &self.subject, Some(&self.id), write, &change)?;
        }
        Ok(change)
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.held().fmt(out)
    }
}

fn open(db: &mut Db) -> Result<Vec<Conflict>> {
    let clashed = arrivals::subjects(db)?.into_iter().filter(|own| own.2);
    let subjects = BTreeSet::from_iter(clashed.filter_map(|own| Subject::try_from(own.0).ok()));
    if subjects.is_empty() {
        return Ok(Vec::new());
    }
    let (log, screen, mut all) = (Log::read(db, i32::MAX)?, Screen::read(db)?, Vec::new());
    for subject in subjects {
        let history = History::of(db, &log, &subject)?;
        all.extend(of(db, &screen, &subject, &history)?);
    }
    Ok(all)
}

impl Archive {
    /// Those that bundles have left, and that nobody has settled.
    pub fn conflicts(&self) -> Result<Vec<Conflict>> {
        self.read(open)
    }

    /// Takes the other person's text, or keeps the archive's.
    pub fn settle(&self, key: &str, takes: bool, signature: &Signature) -> Result<Change> {
        self.write(|db| match open(db)?.iter().find(|own| own.key == key) {
            Some(conflict) if takes && !conflict.can_be_taken => Err(Error::Invalid(
                "That text cannot be taken while it is suppressed here, or the record is withdrawn.".into(),
            )),
            Some(conflict) => conflict.settle(db, takes, signature),
            None => Err(Error::Outdated(
                "There is no such conflict now: it was settled, or one of its texts has changed. Nothing was stored.".into(),
            )),
        })
    }
}
