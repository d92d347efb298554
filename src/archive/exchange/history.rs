//! All that the archive knows of one subject: its own changes and those that arrived, in the order of its log.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::log::Log;
use super::own_acts::{Act, Acts};
use super::versions::{Versions, same};
use crate::archive::{Error, Result};
use crate::import::bundle::{Entry, Kind, Part, STANDS, Subject, Write};
use crate::store::{self, Db, arrivals, changes, undoings};

pub struct Known {
    pub entry: Entry,
    /// The change under which it stands in this archive's log.
    pub logged_as: Option<i32>,
    /// The import that brought it, unless it is the archive's own.
    pub import: Option<i32>,
}

#[derive(Default)]
pub struct History {
    /// With those of imports that were undone.
    pub all: Vec<Known>,
    undone: undoings::Undone,
    /// What the archive shows.
    pub texts: BTreeMap<Part, String>,
    /// For the hash of each picture without its metadata, that of the stored one.
    pub pictures: HashMap<String, String>,
}

impl History {
    /// Suppressed text is in it.
    pub fn of(db: &mut Db, log: &Log, subject: &Subject) -> Result<Self> {
        let Acts {
            by_change: mut acts,
            pictures,
        } = Acts::of(db, log, subject)?;
        let mut history = Self {
            pictures,
            ..Self::default()
        };
        if subject.kind == Kind::Ruleset {
            history.texts.insert(Part::Standing, STANDS.into());
        }
        for (change, _) in &log.links {
            acts.entry(*change).or_default();
        }
        let mut arrived = arrived(db, log, subject)?.into_iter().peekable();
        for (change, act) in acts {
            while let Some(known) = arrived.next_if(|own| own.import < Some(change)) {
                history.all.push(known);
            }
            let texts = act.texts.values();
            let texts = Vec::from_iter(texts.map(|own| (own.part.clone(), own.text.clone())));
            if log.is_own(change) {
                history.add_own(db, log, subject, change, act)?;
            }
            history.texts.extend(texts);
        }
        history.all.extend(arrived);
        history.undone = undoings::standing(&log.links, log.as_of);
        Ok(history)
    }

    pub fn text(&self, part: &Part) -> &str {
        self.texts.get(part).map_or("", String::as_str)
    }

    /// Without what an import brought that is undone. So that can arrive again.
    pub fn counting(&self) -> impl Iterator<Item = &Known> + Clone {
        let is_undone = |import: i32| self.undone.contains_key(&import);
        (self.all.iter()).filter(move |own| !own.import.is_some_and(is_undone))
    }

    pub fn versions(&self, part: &Part) -> Versions<'_> {
        Versions::of(self.counting().map(|own| &own.entry), part)
    }

    pub fn parts(&self) -> BTreeSet<&Part> {
        let writes = self.counting().flat_map(|own| &own.entry.writes);
        writes.map(|own| &own.part).collect()
    }

    fn add_own(
        &mut self,
        db: &mut Db,
        log: &Log,
        subject: &Subject,
        change: i32,
        mut act: Act,
    ) -> Result<()> {
        let mut entry = act.entry;
        let undone = log.links.iter().find(|own| own.0 == change);
        if let Some(&(_, undone)) = undone.filter(|_| subject.kind == Kind::Record) {
            let known = self.all.iter().find(|own| own.logged_as == Some(undone));
            entry.undoes = known.map(|own| own.entry.change.clone());
        }
        for part in &act.settles {
            let unchanged = || Write::new(part.clone(), self.text(part));
            act.texts.entry(part.clone()).or_insert_with(unchanged);
        }
        act.texts
            .retain(|part, own| act.settles.contains(part) || !same(self.text(part), &own.text));
        if act.texts.is_empty() && entry.is_empty() {
            return Ok(());
        }
        self.undone = undoings::standing(&log.links, change);
        for (part, mut write) in act.texts {
            let settles = act.settles.contains(&part);
            write.after = self.versions(&part).base(self.text(&part), settles);
            write.corrected = act.corrected.contains(&part);
            entry.writes.push(write);
        }
        let signed = changes::find(db, change)?.ok_or_else(|| Error::no_change(change))?;
        self.all.push(Known {
            entry: Entry {
                change: log.name(db, change)?,
                order: [change, 0],
                subject: subject.clone(),
                by: signed.by,
                at: signed.at,
                why: signed.why,
                ..entry
            },
            logged_as: Some(change),
            import: None,
        });
        Ok(())
    }
}

fn arrived(db: &mut Db, log: &Log, subject: &Subject) -> Result<Vec<Known>> {
    let mut all = Vec::new();
    for arrival in arrivals::of_subject(db, &subject.to_string())? {
        let damaged = |_| store::Error::Damaged("what a bundle brought cannot be read".into());
        let mut entry: Entry = serde_json::from_str(&arrival.entry).map_err(damaged)?;
        // The log's reason is masked for every record that the change touched.
        let logged = arrival.logged_as.map(|own| changes::find(db, own));
        if let Some(change) = logged.transpose()?.flatten() {
            entry.why = change.why;
        }
        all.extend((arrival.change_id <= log.as_of).then_some(Known {
            entry,
            logged_as: arrival.logged_as,
            import: Some(arrival.change_id),
        }));
    }
    Ok(all)
}
