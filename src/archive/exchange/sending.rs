//! Gathers what a bundle holds.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::{self, Write};

use itertools::Itertools;
use serde_json::json;

use super::history::History;
use super::log::Log;
use super::screen::Screen;
use crate::archive::catalogue::{Catalogue, Facet, Query};
use crate::archive::figures::stripped;
use crate::archive::{Archive, Error, Export, Result, records, selections};
use crate::export::Entry;
use crate::export::bundle::{self, Piece, ruleset_path};
use crate::gazetteer;
use crate::import::bundle::{Kind, Part, SELECTIONS, STANDS, SUPPRESSIONS, Subject};
use crate::record::Field;
use crate::ruleset::Ruleset;
use crate::store::comparisons::reviews;
use crate::store::rulesets::Listing;
use crate::store::{self, Db, arrivals, files, revisions};
use crate::text::anchor::short_hash;

/// What a bundle is of.
struct Scope {
    /// The revisions in its table of records.
    rows: Vec<i32>,
    subjects: BTreeSet<Subject>,
    /// Its selections and its suppressions, if it has any.
    files: Vec<Piece>,
}

struct Sender {
    log: Log,
    screen: Screen,
    /// The spellings that standing records show. Any other may have been suppressed.
    spellings: HashSet<Subject>,
}

impl Archive {
    /// Narrows a bundle to what was changed after a change.
    pub fn only_since(&self, export: Export, since: Option<i32>) -> Result<Export> {
        match since {
            Some(since) if since < 1 || i64::from(since) > export.dataset.change => {
                Err(Error::no_change(since))
            }
            _ => Ok(Export { since, ..export }),
        }
    }

    pub(in crate::archive) fn write_bundle(
        &self,
        export: &Export,
        as_of: i32,
        out: impl Write,
    ) -> io::Result<()> {
        let (sender, scope) = self.gather(export, as_of).map_err(io::Error::other)?;
        let records = self.each_revision(&scope.rows);
        let records = records.map(|own| own.map(Entry::from).map_err(io::Error::other));
        let comparisons = self.comparisons(&scope.rows, as_of, false);
        let mut pieces = (scope.subjects.iter())
            .map(|subject| self.read(|db| sender.pieces(db, subject)))
            .flatten_ok()
            .chain(scope.files.into_iter().map(Ok))
            .map(|own| own.map_err(io::Error::other));
        bundle::write(
            records,
            comparisons.map(|own| own.map_err(io::Error::other)),
            &mut pieces,
            &export.dataset,
            export.since,
            &mut { out },
        )
    }

    fn gather(&self, export: &Export, as_of: i32) -> Result<(Sender, Scope)> {
        if self.read(|db| Ok(store::redaction::hides_quotations(db)?))? {
            let why = "A bundle cannot be made without quotations, since its history and rulesets repeat them.";
            return Err(Error::Withheld(why.into()));
        }
        let (mut rows, mut names) = (BTreeMap::new(), HashSet::new());
        for revision in self.each_revision(export.rows()) {
            let revision = revision?;
            let record = revision.record;
            let regions = record.regions.iter().map(|own| gazetteer::key(own));
            names.extend(regions.map(|own| Subject::new(Kind::Region, &own)));
            names.extend((record.sources.iter()).map(|own| Subject::new(Kind::Source, &own.text)));
            names.insert(Subject::new(Kind::Game, &record.game));
            rows.insert(record.id, revision.id);
        }
        let is_whole = export.asked.as_ref().is_some_and(Query::asks_for_all);
        let mut ids: HashSet<String> = rows.keys().cloned().collect();
        if let Some(query) = &export.asked {
            ids.extend(self.withdrawn_from(query, as_of)?);
        }
        let spellings = spellings(&*self.catalogue()?);
        self.read(|db| {
            let (log, screen) = (Log::read(db, as_of)?, Screen::read(db)?);
            let mut subjects = records_changed(db, &ids, export.since, as_of)?;
            let is_meant = |own: &Listing, text: &str| match &own.evidence {
                Some(id) => ids.contains(id),
                None => {
                    names.contains(&Subject::new(Kind::Game, &own.game))
                        || cited_by(text).iter().any(|id| ids.contains(id))
                }
            };
            let mut others = BTreeMap::new();
            for (own, text) in store::rulesets::texts(db)? {
                let is_sent = |id: &String| subjects.contains(&Subject::new(Kind::Record, id));
                if own.evidence.is_none() && cited_by(&text).iter().any(is_sent) {
                    subjects.insert(Subject::new(Kind::Ruleset, &own.id));
                } else if is_whole || is_meant(&own, &text) {
                    others.insert(Subject::new(Kind::Ruleset, &own.id), own.evidence);
                }
            }
            // All of them, since one that was left out while its record was withdrawn must still follow.
            subjects.extend(names_among(db, &names)?);
            for (subject, record) in others {
                let record = record.filter(|id| ids.contains(id));
                let record = record.map(|id| Subject::new(Kind::Record, &id));
                let is_new = |since| {
                    let history = History::of(db, &log, &subject)?;
                    let mut known = history.counting();
                    Ok::<_, Error>(known.any(|own| own.entry.order[0] > since))
                };
                if export.since.map_or(Ok(true), is_new)?
                    || record.as_ref().is_some_and(|own| subjects.contains(own))
                {
                    subjects.extend(record.into_iter().chain([subject]));
                }
            }
            rows.retain(|id, _| subjects.contains(&Subject::new(Kind::Record, id)));
            let kept: HashSet<i32> = rows.into_values().collect();
            let rows = export.rows().iter().copied();
            // Selections have no history: an earlier state has none, and a bundle of changes has them whole.
            let mut parcels = selections::parcels(db, &|id| ids.contains(id))?;
            parcels.retain(|_| export.asked.as_ref().is_some_and(|own| own.as_of.is_none()));
            let hidden = super::suppressions::to_send(db, &subjects)?;
            let files = [
                (!parcels.is_empty()).then(|| Piece::Json(SELECTIONS, json!(parcels))),
                (!hidden.is_empty()).then(|| Piece::Json(SUPPRESSIONS, json!(hidden))),
            ];
            let scope = Scope {
                files: files.into_iter().flatten().collect(),
                rows: rows.filter(|row| kept.contains(row)).collect(),
                subjects,
            };
            let sender = Sender {
                log,
                screen,
                spellings,
            };
            Ok((sender, scope))
        })
    }

    /// The withdrawn records that answered a query until they were withdrawn.
    fn withdrawn_from(&self, query: &Query, as_of: i32) -> Result<Vec<String>> {
        let mut by_last_change = BTreeMap::<i32, Vec<(String, i32)>>::new();
        self.read(|db| {
            for id in revisions::withdrawn(db)? {
                let mut history = revisions::history(db, &id)?;
                history.retain(|own| own.change.id <= as_of);
                let last = history.iter().rposition(|own| !own.withdrawn);
                if let Some([stood, withdrawal, ..]) = last.map(|at| &history[at..]) {
                    let own = by_last_change.entry(withdrawal.change.id - 1).or_default();
                    own.push((id, stood.id));
                }
            }
            Ok(())
        })?;
        let mut ids = Vec::new();
        for (change, mut records) in by_last_change {
            if query.members.is_some() {
                break;
            } else if !query.asks_for_all() {
                let then = Query {
                    as_of: Some(change),
                    check: None,
                    ..query.clone()
                };
                let rows: HashSet<i32> = self.select(&then)?.rows().collect();
                records.retain(|(_, row)| rows.contains(row));
            }
            ids.extend(records.into_iter().map(|(id, _)| id));
        }
        Ok(ids)
    }
}

fn cited_by(ruleset: &str) -> Vec<String> {
    let read = Ruleset::stored(ruleset).ok();
    let ids = read.iter().flat_map(Ruleset::records);
    ids.map(str::to_owned).collect()
}

fn spellings(catalogue: &Catalogue) -> HashSet<Subject> {
    let mut all = HashSet::new();
    for (facet, kind) in [(Facet::Game, Kind::Game), (Facet::Source, Kind::Source)] {
        let joined = catalogue.spellings(facet).iter().map(|own| &own.value);
        let values = catalogue.values(facet).iter().chain(joined);
        all.extend(values.map(|own| Subject::new(kind, &own.text)));
    }
    all
}

fn records_changed(
    db: &mut Db,
    ids: &HashSet<String>,
    since: Option<i32>,
    as_of: i32,
) -> Result<BTreeSet<Subject>> {
    let subject = |id: &String| Subject::new(Kind::Record, id);
    let Some(since) = since else {
        return Ok(ids.iter().map(subject).collect());
    };
    let mut changed = revisions::revised_between(db, since, as_of)?;
    changed.extend(reviews::reviewed_between(db, since, as_of)?);
    let hidden = store::suppressions::between(db, since, as_of)?;
    changed.extend(hidden.into_iter().map(|own| own.record));
    let others = arrivals::touched_after(db, since)?.into_iter();
    let others = others.filter_map(|own| Subject::try_from(own).ok());
    let all = changed.iter().map(subject).chain(others);
    Ok(all
        .filter(|own| own.kind == Kind::Record && ids.contains(&own.name))
        .collect())
}

/// The placings and joins that bear on some names.
fn names_among(db: &mut Db, names: &HashSet<Subject>) -> Result<Vec<Subject>> {
    let placed = store::placings::all(db)?.into_iter();
    let placed = placed.map(|(name, _)| Subject::new(Kind::Region, &gazetteer::key(&name)));
    let mut found = placed.filter(|own| names.contains(own)).collect_vec();
    for join in store::joins::all(db)? {
        let kind = join.kind.parse().unwrap_or(Kind::Game);
        let both = [join.spelling, join.name].map(|own| Subject::new(kind, &own));
        if both.iter().any(|own| names.contains(own)) {
            found.extend(both.into_iter().next());
        }
    }
    Ok(found)
}

impl Sender {
    fn pieces(&self, db: &mut Db, subject: &Subject) -> Result<Vec<Piece>> {
        let history = History::of(db, &self.log, subject)?;
        let is_join = matches!(subject.kind, Kind::Game | Kind::Source);
        let is_shown = |name: &str| self.spellings.contains(&Subject::new(subject.kind, name));
        if is_join && !is_shown(&subject.name) {
            return Ok(Vec::new());
        }
        let (mut known, stands) = (
            history.counting().collect_vec(),
            history.text(&Part::Standing) == STANDS,
        );
        for (_, own) in history.versions(&Part::Whole).0 {
            if subject.kind == Kind::Ruleset && self.quotes_withdrawn(db, &own.text)? {
                return Ok(Vec::new());
            }
        }
        // A record can outlast the undoing of the import that brought it, and then it needs its beginnings.
        if subject.kind == Kind::Record
            && stands
            && history.versions(&Part::Field(Field::Game)).0.is_empty()
        {
            known = history.all.iter().collect();
        }
        let mut pieces = self.shipped_ruleset(db, subject, &history)?;
        for known in known {
            let (mut entry, has_lost) = self.screen.pass(db, &history, known)?;
            // A withdrawn record leaves every export. Its words follow if it is restored.
            if subject.kind == Kind::Record && !stands {
                entry.writes.retain(|own| own.part == Part::Standing);
                (entry.origin, entry.reviews) = (None, Vec::new());
                entry.undoes.take_if(|_| entry.writes.is_empty());
            }
            pieces.extend(has_lost.then_some(Piece::Gap));
            (entry.writes).retain(|own| !is_join || own.text.is_empty() || is_shown(&own.text));
            for write in entry.writes.iter_mut().filter(|own| !own.text.is_empty()) {
                if let Some(figure) = write.figure() {
                    let stored = history.pictures.get(&figure.sha256);
                    let bytes = files::bytes(db, stored.unwrap_or(&figure.sha256))?;
                    pieces.push(Piece::Picture(figure, stripped(&bytes.unwrap_or_default())));
                } else if (subject.kind, &write.part) == (Kind::Ruleset, &Part::Whole) {
                    let is_current = stands && write.text == history.text(&Part::Whole);
                    let path = ruleset_path(&subject.name, &short_hash(&write.text), is_current);
                    let text = std::mem::replace(&mut write.text, path.clone());
                    pieces.push(Piece::Ruleset { path, text });
                }
            }
            pieces.extend((!entry.is_empty()).then(|| Piece::Entry(Box::new(entry))));
        }
        Ok(pieces)
    }

    fn quotes_withdrawn(&self, db: &mut Db, ruleset: &str) -> Result<bool> {
        for id in cited_by(ruleset) {
            let stood = revisions::standing_row(db, &id, self.log.as_of)?.is_some();
            if !stood && records::is_withdrawn(db, &id)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// One that came with the program is no one's change, but a reader needs its file.
    fn shipped_ruleset(
        &self,
        db: &mut Db,
        subject: &Subject,
        history: &History,
    ) -> Result<Vec<Piece>> {
        if subject.kind != Kind::Ruleset {
            return Ok(Vec::new());
        }
        let mut listings = store::rulesets::revisions(db, &subject.name)?.into_iter();
        let Some(listing) = listings.find(|own| own.bundled && own.change <= self.log.as_of) else {
            return Ok(Vec::new());
        };
        let text = store::rulesets::text(db, &listing)?;
        if self.screen.conceals_ruleset(db, &text)? {
            return Ok(vec![Piece::Gap]);
        } else if self.quotes_withdrawn(db, &text)? {
            return Ok(Vec::new());
        }
        let is_current =
            history.text(&Part::Whole).is_empty() && history.text(&Part::Standing) == STANDS;
        let path = ruleset_path(&listing.id, &listing.revision, is_current);
        Ok(vec![Piece::Ruleset { path, text }])
    }
}
