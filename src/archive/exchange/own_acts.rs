//! Reads off the archive's tables what each change did to one subject.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::log::Log;
use crate::archive::comparisons::fields_read;
use crate::archive::figures::stripped;
use crate::archive::{Action, Figure, Result, Revision};
use crate::compare::{About, Decision};
use crate::gazetteer::{self, Placing};
use crate::import::bundle::{
    self, Entry, Kind, NOWHERE, Part, Review, Ruling, STANDS, Subject, WITHDRAWN, Write,
};
use crate::store::comparisons::reviews::{self, Act as Said};
use crate::store::corrections::Kind as Departure;
use crate::store::revisions::unmasked;
use crate::store::{self, Db, arrivals, files, undoings};

/// The texts are as they stood after the change, whether or not it altered them.
#[derive(Default)]
pub struct Act {
    pub texts: BTreeMap<Part, Write>,
    /// The parts on which someone ruled, even if the text stayed.
    pub settles: BTreeSet<Part>,
    pub corrected: BTreeSet<Part>,
    /// All else that its entry says.
    pub entry: Entry,
}

#[derive(Default)]
pub struct Acts {
    pub by_change: BTreeMap<i32, Act>,
    /// For the hash of each picture without its metadata, that of the stored one.
    pub pictures: HashMap<String, String>,
}

impl Acts {
    pub fn of(db: &mut Db, log: &Log, subject: &Subject) -> Result<Self> {
        let (mut acts, key) = (Self::default(), subject.to_string());
        match subject.kind {
            Kind::Record => acts.read_record(db, log, &subject.name)?,
            _ => {
                for (part, rows) in rows(db, subject)? {
                    acts.read_rows(db, &key, &part, &rows)?;
                }
            }
        }
        for (change, part) in arrivals::settlements(db, &key)? {
            acts.at(change).settles.extend(Part::try_from(part));
        }
        acts.by_change.retain(|change, _| *change <= log.as_of);
        Ok(acts)
    }

    fn at(&mut self, change: i32) -> &mut Act {
        self.by_change.entry(change).or_default()
    }

    fn set(&mut self, change: i32, write: Write) {
        self.at(change).texts.insert(write.part.clone(), write);
    }

    /// Of such rows, the latest counts that is not undone.
    fn read_rows(&mut self, db: &mut Db, key: &str, part: &Part, rows: &[Row]) -> Result<()> {
        let Some(first) = rows.first() else {
            return Ok(());
        };
        let links = undoings::links(db, key)?;
        let undoings = links.iter().map(|own| own.0);
        let changes = (rows.iter().map(|own| own.change)).chain(undoings);
        for change in BTreeSet::from_iter(changes.filter(|own| *own >= first.change)) {
            let undone = undoings::standing(&links, change);
            let counts = |own: &&Row| own.change <= change && !undone.contains_key(&own.change);
            let text = rows.iter().rfind(counts).map(|own| &*own.text);
            let nothing = if *part == Part::Standing { STANDS } else { "" };
            self.set(change, Write::new(part.clone(), text.unwrap_or(nothing)));
            let label = rows.iter().rfind(|own| own.change <= change);
            self.at(change).entry.label = label.and_then(|own| own.label.clone());
        }
        Ok(())
    }

    fn read_record(&mut self, db: &mut Db, log: &Log, id: &str) -> Result<()> {
        let history = unmasked::history(db, id)?;
        let (mut parts, mut was_withdrawn) = (BTreeSet::new(), false);
        for revision in &history {
            let (change, record) = (revision.change.id, &revision.record);
            let mut texts = Part::texts_of(record);
            if was_withdrawn && !revision.withdrawn && brings(revision) {
                self.at(change).settles.extend(texts.keys().cloned());
            }
            was_withdrawn = revision.withdrawn;
            parts.extend(texts.keys().cloned());
            for part in &parts {
                let mut write = Write::new(part.clone(), texts.remove(part).unwrap_or_default());
                let doubts = (record.warnings.iter()).filter(|own| Part::of(&own.field) == *part);
                write.doubts = doubts.map(|own| own.message.clone()).collect();
                self.set(change, write);
            }
            let mut standing = Write::new(Part::Standing, STANDS);
            if revision.withdrawn {
                let cause = undoings::first_cause(db, change)?;
                standing.text = WITHDRAWN.into();
                standing.yields = (history.iter()).any(|own| own.change.id == cause && brings(own));
            }
            self.set(change, standing);
            let entry = &mut self.at(change).entry;
            entry.action = Some(revision.action.to_string());
            entry.origin = revision.origin.as_ref().map(|own| bundle::Origin {
                file: own.file.name.clone(),
                format: own.file.format.clone(),
                place: own.shown_place().to_owned(),
                credit: own.credit.clone(),
            });
        }
        for departure in store::corrections::of_record(db, id)? {
            if matches!(departure.kind, Departure::Corrected | Departure::Lapsed) {
                let (act, part) = (self.at(departure.change.id), Part::of(&departure.field));
                let is_corrected = departure.kind == Departure::Corrected;
                act.corrected.extend(is_corrected.then(|| part.clone()));
                act.settles.insert(part);
            }
        }
        for (stored, removed) in store::figures::of_record(db, id)? {
            let figure = sent_figure(db, &stored)?;
            self.set(stored.change, Write::new(figure.part(), figure.text()));
            if let Some(change) = removed {
                self.set(change, Write::new(figure.part(), ""));
            }
            self.pictures.insert(figure.sha256, stored.sha256);
        }
        for (change, review) in sent_reviews(db, id, &history, &mut |db, own| log.name(db, own))? {
            self.at(change).entry.reviews.push(review);
        }
        Ok(())
    }
}

fn brings(revision: &Revision) -> bool {
    matches!(revision.action, Action::Imported | Action::Added)
}

pub fn sent_figure(db: &mut Db, stored: &Figure) -> Result<bundle::Figure> {
    let bytes = files::bytes(db, &stored.sha256)?.unwrap_or_default();
    Ok(bundle::Figure {
        sha256: files::sha256(&stripped(&bytes)),
        caption: stored.caption.clone(),
        credit: stored.credit.clone(),
    })
}

/// A record's reviews and their endings, oldest first and each with its change. `name` names a change.
pub fn sent_reviews(
    db: &mut Db,
    id: &str,
    history: &[Revision],
    name: &mut dyn FnMut(&mut Db, i32) -> Result<String>,
) -> Result<Vec<(i32, Review)>> {
    let (mut all, mut names) = (Vec::new(), Vec::<String>::new());
    for stored in reviews::of_record::<About, Decision>(db, id, i32::MAX)? {
        let mut review = Review {
            by: stored.by,
            reason: stored.reason,
            ruling: None,
            ends: None,
        };
        match stored.act {
            Said::Ends(number) => {
                let ended = (1..).zip(&names).find(|(own, _)| *own == number);
                review.ends = Some(ended.map(|own| own.1.clone()).unwrap_or_default());
            }
            Said::Rules {
                about,
                words,
                place,
                finding,
                verdict,
                support,
            } => {
                let read = history.iter().find(|own| own.id == stored.revision);
                let read = read.map(|own| texts_read(about, own));
                review.ruling = Some(Ruling {
                    about: about.to_string(),
                    words,
                    place,
                    finding,
                    verdict: verdict.to_string(),
                    support,
                    texts: stored.texts.or(read).unwrap_or_default(),
                });
                names.push(review.name(&name(db, stored.change)?));
            }
        }
        all.push((stored.change, review));
    }
    Ok(all)
}

pub fn texts_read(about: About, revision: &Revision) -> BTreeMap<String, String> {
    let text = |field| Some((field, revision.record.text(field)?));
    let texts = fields_read(about).iter().filter_map(text);
    texts
        .map(|(field, text)| (field.name().to_owned(), text.into_owned()))
        .collect()
}

pub struct Row {
    pub change: i32,
    text: String,
    label: Option<String>,
}

/// The stored rows of each part of a subject that is no record, oldest first, and undone ones too.
pub fn rows(db: &mut Db, Subject { kind, name }: &Subject) -> Result<Vec<(Part, Vec<Row>)>> {
    let row = |change, text, label| Row {
        change,
        text,
        label,
    };
    let (mut rows, mut standing) = (Vec::new(), Vec::new());
    match kind {
        Kind::Record => {}
        Kind::Ruleset => {
            let listings = store::rulesets::every_revision(db, name)?;
            for own in listings.iter().rev().filter(|own| !own.bundled) {
                rows.push(row(own.change, store::rulesets::text(db, own)?, None));
            }
            for own in store::ruleset_withdrawals::all(db)? {
                let text = if own.withdrawn { WITHDRAWN } else { STANDS };
                standing.extend((own.id == *name).then(|| row(own.change, text.to_owned(), None)));
            }
        }
        Kind::Region => {
            let mut all = store::placings::all(db)?;
            all.retain(|(region, _)| gazetteer::key(region) == *name);
            let placed = |(region, own): (_, Placing)| row(own.change, place(own), Some(region));
            rows.extend(all.into_iter().map(placed));
        }
        Kind::Game | Kind::Source => {
            let mut all = store::joins::all(db)?;
            all.retain(|own| own.kind == kind.to_string() && own.spelling == *name);
            rows.extend(all.into_iter().map(|it| row(it.change_id, it.name, None)));
        }
    }
    Ok(vec![(Part::Whole, rows), (Part::Standing, standing)])
}

fn place(placing: Placing) -> String {
    let point = (placing.point).map(|own| format!("{}, {}", own.lat, own.lon));
    (point.or(placing.like)).unwrap_or_else(|| NOWHERE.to_owned())
}
