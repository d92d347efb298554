//! Stores what a bundle brings: each change under its own author, and then the import under the importer.

use std::collections::{BTreeSet, HashMap};

use super::log::Log;
use super::own_acts::{sent_reviews, texts_read};
use super::putting::put;
use super::receiving::{Receipt, Step};
use super::versions::same;
use crate::archive::importing::{Input, Received, Report};
use crate::archive::indexes::Indexer;
use crate::archive::spellings::Spellings;
use crate::archive::{
    Action, Change, Error, File, Origin, Result, Revision, Signature, corrections, records,
    rulesets, selections,
};
use crate::compare::{About, Decision};
use crate::import::bundle::{self, Entry, Kind, Part, Subject};
use crate::import::folder::own_name;
use crate::record::Record;
use crate::ruleset::Ruleset;
use crate::store::arrivals::{self, Arrival};
use crate::store::comparisons::reviews::{self, Act, Stored};
use crate::store::corrections::{Departure, Kind as Note};
use crate::store::revisions::{self, unmasked};
use crate::store::{self, Db, files, undoings};

struct Writer<'a> {
    input: &'a Input,
    log: Log,
    spellings: Spellings,
    indexer: Indexer,
    /// The bundle, as the file of a change's records of each original format.
    files: HashMap<(i32, String), File>,
    /// The changes that were made here for each subject and name.
    made: HashMap<(&'a Subject, &'a str), Change>,
    names: HashMap<i32, &'a str>,
}

impl Receipt<'_> {
    pub fn store(
        self,
        db: &mut Db,
        input: &Input,
        signature: &Signature,
        progress: &dyn Fn(usize, usize),
    ) -> Result<Report> {
        let mut change = None;
        if !(self.steps.is_empty() && self.shipped.is_empty()) {
            change = Some(self.store_changes(db, input, signature, progress)?);
        }
        for parcel in &self.selections {
            selections::merge(db, parcel, true)?;
        }
        for conflict in self.conflicts.iter().filter(|own| own.is_taken) {
            change = change.or(Some(conflict.settle(db, true, signature)?.id));
        }
        if !self.suppressions.is_empty() {
            self.suppressions.iter().try_for_each(|own| own.store(db))?;
            // They stand apart from the import, so that undoing it shows no hidden text.
            let summary = format!("Applied the suppressions in {}", own_name(&input.name));
            change = change.or(Some(signature.sign(db, &summary)?.id));
        }
        Ok(Report {
            change,
            ..self.report
        })
    }

    fn store_changes(
        &self,
        db: &mut Db,
        input: &Input,
        signature: &Signature,
        progress: &dyn Fn(usize, usize),
    ) -> Result<i32> {
        let mut writer = Writer {
            input,
            log: Log::read(db, i32::MAX)?,
            spellings: Spellings::default(),
            indexer: Indexer::default(),
            files: HashMap::new(),
            made: HashMap::new(),
            names: HashMap::new(),
        };
        let mut arrived = Vec::new();
        for (place, steps) in (1..).zip(self.changes()) {
            let change = Received::of(steps).map(|own| own.sign(db)).transpose()?;
            for step in steps {
                let change = change.as_ref().filter(|_| step.is_logged);
                for figure in step.entry.writes.iter().filter_map(bundle::Write::figure) {
                    let bytes = self.bundle.pictures.get(&figure.sha256);
                    files::keep(db, bytes.map_or(&[], Vec::as_slice))?;
                }
                (change.iter()).try_for_each(|change| writer.store(db, step, change))?;
                arrived.push((place, &*step.entry, change.map(|own| own.id)));
                progress(arrived.len(), self.steps.len());
            }
        }
        writer.indexer.finish(db)?;
        let name = own_name(&input.name);
        let import = signature.sign(db, &format!("Imported {name}: {}", self.report.summary()))?;
        files::append(db, import.id, name, bundle::FORMAT, &input.bytes)?;
        for ruleset in &self.shipped {
            rulesets::append(db, ruleset, import.id, true)?;
        }
        let clashed = BTreeSet::from_iter(self.conflicts.iter().map(|own| &own.subject));
        for (place, entry, logged_as) in arrived {
            let order = [import.id, place];
            let kept = Entry {
                order,
                ..entry.clone()
            };
            let arrival = Arrival {
                change_id: import.id,
                subject: entry.subject.to_string(),
                repeats: record_of(entry),
                known_as: entry.change.clone(),
                logged_as,
                clashed: clashed.contains(&entry.subject),
                entry: serde_json::json!(kept).to_string(),
            };
            arrivals::append(db, &arrival)?;
        }
        let touched = BTreeSet::from_iter(self.steps.iter().map(|own| &own.entry.subject));
        for subject in touched.into_iter().filter(|own| own.kind == Kind::Record) {
            self.note_conflicts(db, subject, &writer, &import)?;
        }
        Ok(import.id)
    }

    /// A record's page and form show a conflict in a field as they show one with a file.
    fn note_conflicts(
        &self,
        db: &mut Db,
        subject: &Subject,
        writer: &Writer,
        import: &Change,
    ) -> Result<()> {
        let id = &subject.name;
        let own = self.conflicts.iter().filter(|own| own.subject == *subject);
        let open = Vec::from_iter(own.filter_map(|own| Some((own, own.in_field.as_ref()?))));
        for correction in corrections::in_force(db, id, i32::MAX)? {
            if let Some((text, _)) = correction.conflict.filter(|_| correction.is_clash)
                && !open
                    .iter()
                    .any(|(_, own)| own.0 == correction.field && own.1 == text)
            {
                note(db, id, (correction.field, Note::Settled, text), import)?;
            }
        }
        for (conflict, (field, text)) in open {
            if let Some(change) = writer.made.get(&(subject, &*conflict.change)) {
                note(db, id, (field.clone(), Note::Clashed, text.clone()), change)?;
            }
        }
        Ok(())
    }
}

fn note(
    db: &mut Db,
    id: &str,
    (field, kind, upstream): (crate::record::Field, Note, String),
    change: &Change,
) -> Result<()> {
    let departure = Departure {
        field,
        upstream,
        kind,
        change: change.clone(),
    };
    Ok(store::corrections::append(db, id, &departure)?)
}

/// The record whose words an entry may repeat.
fn record_of(entry: &Entry) -> Option<String> {
    match entry.subject.kind {
        Kind::Record => Some(entry.subject.name.clone()),
        Kind::Ruleset => (entry.writes.iter())
            .find_map(|own| Some(Ruleset::stored(&own.text).ok()?.evidence()?.to_owned())),
        _ => None,
    }
}

impl<'a> Writer<'a> {
    fn store(&mut self, db: &mut Db, step: &'a Step, change: &Change) -> Result<()> {
        let Entry { subject, label, .. } = &*step.entry;
        self.names.insert(change.id, &step.entry.change);
        let made = (step.entry.undoes.as_deref()).and_then(|own| self.made.get(&(subject, own)));
        for &undone in step.undoes.iter().chain(made.map(|own| &own.id)) {
            undoings::append(db, change.id, undone, Some(&subject.to_string()))?;
        }
        self.made
            .insert((subject, &step.entry.change), change.clone());
        if subject.kind == Kind::Record {
            let last = unmasked::latest(db, &subject.name)?;
            if let Some(revision) = &step.revision {
                self.revise(db, &step.entry, revision, last.as_ref(), change)?;
            }
            if let Some(last) = last.filter(|_| step.entry.undoes.is_none()) {
                protect(db, step, &last.record, change)?;
            }
        }
        for write in &step.takes {
            put(db, subject, label.as_deref(), write, change)?;
        }
        self.review(db, &step.entry, change.id)
    }

    fn revise(
        &mut self,
        db: &mut Db,
        entry: &Entry,
        (action, record, withdrawn): &(Action, Record, bool),
        last: Option<&Revision>,
        change: &Change,
    ) -> Result<()> {
        let given = entry.origin.as_ref();
        let given = given.filter(|_| *action == Action::Imported);
        let mut revision = Revision {
            id: 0,
            number: last.map_or(1, |own| own.number + 1),
            action: *action,
            withdrawn: *withdrawn,
            change: change.clone(),
            origin: given.map(|own| self.origin(db, own, change)).transpose()?,
            record: record.clone(),
        };
        let previous = last.map(|own| own.id);
        self.spellings.adopt(db, &mut revision.record, previous)?;
        revisions::append(db, &mut revision, previous, None)?;
        self.indexer.add(db, revision)
    }

    /// The format begins as the first file's did, so that a later dump knows the text as its own.
    fn origin(&mut self, db: &mut Db, given: &bundle::Origin, change: &Change) -> Result<Origin> {
        let key = (change.id, format!("{}, in a bundle", given.format));
        let file = match self.files.get(&key) {
            Some(file) => file.clone(),
            None => {
                let Input { name, bytes } = self.input;
                let file = files::append(db, change.id, own_name(name), &key.1, bytes)?;
                self.files.entry(key).or_insert(file).clone()
            }
        };
        Ok(Origin {
            file,
            place: format!("from {}, {}", given.file, given.place),
            credit: given.credit.clone(),
        })
    }

    fn review(&self, db: &mut Db, entry: &Entry, change: i32) -> Result<()> {
        let id = &entry.subject.name;
        for review in &entry.reviews {
            let (history, mut texts) = (unmasked::history(db, id)?, None);
            let mut revision = records::latest(db, id)?.id;
            let act = if let Some(own) = review.ruling.clone() {
                let unreadable = || Error::Invalid(format!("A review of {id} cannot be read."));
                let about: About = own.about.parse().map_err(|_| unreadable())?;
                let verdict: Decision = own.verdict.parse().map_err(|_| unreadable())?;
                match history
                    .iter()
                    .rfind(|it| texts_read(about, it) == own.texts)
                {
                    Some(read) => revision = read.id,
                    None => texts = Some(own.texts),
                }
                Act::Rules {
                    about,
                    words: own.words,
                    place: own.place,
                    finding: own.finding,
                    verdict,
                    support: own.support,
                }
            } else if let Some(number) = self.number(db, id, review.ends.as_deref())? {
                Act::Ends(number)
            } else {
                continue;
            };
            let stored = Stored {
                change,
                revision,
                texts,
                act,
                by: review.by.clone(),
                reason: review.reason.clone(),
            };
            reviews::append(db, id, stored)?;
        }
        Ok(())
    }

    /// Where a review stands among a record's. One that rests on suppressed text has never arrived.
    fn number(&self, db: &mut Db, id: &str, wanted: Option<&str>) -> Result<Option<i32>> {
        let mut name = |db: &mut Db, change: i32| match self.names.get(&change) {
            Some(&name) => Ok(name.to_owned()),
            None => self.log.name(db, change),
        };
        let all = sent_reviews(db, id, &[], &mut name)?;
        let mut found = None;
        for (number, (change, own)) in (1..).zip(all.iter().filter(|it| it.1.ruling.is_some())) {
            if Some(&*own.name(&name(db, *change)?)) == wanted {
                found = Some(number);
            }
        }
        Ok(found)
    }
}

/// A correction is safe from later imports here too, and a text that its author took from a file is not.
fn protect(db: &mut Db, step: &Step, before: &Record, change: &Change) -> Result<()> {
    let after = step.revision.as_ref().map_or(before, |own| &own.1);
    let (in_force, texts) = (
        corrections::in_force(db, &before.id, i32::MAX)?,
        Part::texts_of(after),
    );
    for write in &step.entry.writes {
        if !same(
            texts.get(&write.part).map_or("", String::as_str),
            &write.text,
        ) {
            continue;
        }
        for field in write.part.fields(&write.text).into_keys() {
            let earlier = in_force.iter().find(|own| own.field == field);
            let old = before.text(&field).unwrap_or_default().into_owned();
            let is_changed = after.text(&field).unwrap_or_default() != old;
            let upstream = earlier.map_or(old, |own| own.upstream.clone());
            let kind = match (write.corrected, earlier) {
                (true, _) if is_changed => Note::Corrected,
                (false, Some(_)) if is_changed => Note::Lapsed,
                _ => continue,
            };
            note(db, &before.id, (field, kind, upstream), change)?;
        }
    }
    Ok(())
}
