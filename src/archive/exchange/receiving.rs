//! Sets a bundle against the archive, to see what must be stored.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::conflict::{self, Conflict};
use super::history::{History, Known};
use super::log::Log;
use super::putting::with_text;
use super::screen::Screen;
use super::suppressions::{self, Taken};
use super::versions::same;
use crate::archive::comparisons::anchored_records;
use crate::archive::difference::Alteration;
use crate::archive::importing::{Changed, Preference, Received, Report};
use crate::archive::selections::{self, Parcel};
use crate::archive::{
    Action, Archive, Attachment, Change, Error, Result, bundled, capacity, curation, rulesets,
    suppression,
};
use crate::import::bundle::{Bundle, Entry, Kind, Part, Subject, WITHDRAWN, Write};
use crate::import::excerpt;
use crate::record::{Field, Record};
use crate::ruleset::Ruleset;
use crate::store::revisions::unmasked;
use crate::store::{Db, changes};

/// More people than this cannot have changed one thing unknown to each other.
const MAX_HEADS: usize = 100;

pub struct Receipt<'a> {
    pub(super) bundle: &'a Bundle,
    /// In the order of the sender's log.
    pub(super) steps: Vec<Step<'a>>,
    pub(super) conflicts: Vec<Conflict>,
    /// Rulesets that come with this program too, but that the archive was made without.
    pub(super) shipped: Vec<Ruleset>,
    pub(super) selections: Vec<Parcel>,
    pub(super) suppressions: Vec<Taken>,
    pub report: Report,
}

/// What is new in one entry, and what comes of it.
pub struct Step<'a> {
    pub entry: Cow<'a, Entry>,
    /// The texts that the archive takes, but for those that are in the revision.
    pub takes: Vec<Write>,
    /// The record after it, and whether it is withdrawn.
    pub revision: Option<(Action, Record, bool)>,
    /// The changes of this archive that it undoes.
    pub undoes: Vec<i32>,
    /// An import of what the archive has imported too needs no place in its log.
    pub is_logged: bool,
}

impl<'a> Receipt<'a> {
    pub fn make(
        archive: &Archive,
        db: &mut Db,
        bundle: &'a Bundle,
        preference: &Preference,
    ) -> Result<Self> {
        let mut receipt = Self {
            bundle,
            steps: Vec::new(),
            conflicts: Vec::new(),
            shipped: bundled::lacking(db, &bundle.rulesets)?,
            selections: selections_of(bundle)?,
            suppressions: Vec::new(),
            report: Report::default(),
        };
        for parcel in &receipt.selections {
            let merged = selections::merge(db, parcel, false)?;
            let told = &mut receipt.report;
            told.selections
                .extend((merged.changed > 0).then_some(merged.name));
            told.selection_conflicts.extend(merged.clashes);
        }
        let (log, screen) = (Log::read(db, i32::MAX)?, Screen::read(db)?);
        let (anchored, mut coming, mut headings) =
            (anchored_records(db)?, Vec::new(), BTreeSet::new());
        for (subject, entries) in &bundle.subjects {
            let mut history = History::of(db, &log, subject)?;
            let open = match history.all.iter().any(|own| own.import.is_some()) {
                true => conflict::of(db, &screen, subject, &history)?,
                false => Vec::new(),
            };
            let (steps, record) = receipt.follow(db, &mut history, subject, entries)?;
            headings.extend(record.iter().flat_map(|own| own.extra.keys().cloned()));
            coming.extend(record.filter(|own| anchored.contains(&own.id)));
            let Some(mut steps) = steps else { continue };
            let conflicts = conflict::of(db, &screen, subject, &history)?;
            let ends = |old: &&Conflict| conflicts.iter().all(|own| own.field != old.field);
            receipt.report.settled += open.iter().filter(ends).count();
            for step in &mut steps {
                step.is_logged |= conflicts.iter().any(|it| it.change == step.entry.change);
            }
            receipt.conflicts.extend(conflicts);
            if steps.iter().any(|own| own.is_logged) {
                receipt.steps.append(&mut steps);
            }
        }
        capacity::check_headings(db, &headings, receipt.report.new.len())?;
        receipt.report.stale = archive.going_stale(db, coming.iter())?;
        receipt.steps.sort_by_key(|own| own.entry.order);
        let hidden = suppressions::read(bundle)?;
        for conflict in &mut receipt.conflicts {
            let is_wanted =
                conflict.is_preferred(preference) || suppressions::decide(&hidden, conflict);
            conflict.is_taken = conflict.can_be_taken && is_wanted;
        }
        receipt.suppressions = suppressions::to_take(db, hidden, &receipt)?;
        receipt.tell();
        suppression::mask_alterations(db, &mut receipt.report.alterations)?;
        Ok(receipt)
    }

    /// Takes a subject's entries into its history. Gives no steps for a record that cannot be had from them, and
    /// the record if it changes and stands.
    fn follow(
        &mut self,
        db: &mut Db,
        history: &mut History,
        subject: &Subject,
        entries: &'a [Entry],
    ) -> Result<(Option<Vec<Step<'a>>>, Option<Record>)> {
        let (id, is_record) = (&subject.name, subject.kind == Kind::Record);
        let last = is_record.then(|| unmasked::latest(db, id)).transpose()?;
        let before = last.flatten().map(|own| (own.record, own.withdrawn));
        let is_new = history.counting().next().is_none();
        let first = first_record(id, entries).filter(|_| is_record && before.is_none());
        if is_record && before.is_none() && first.is_none() {
            return Ok((None, None));
        }
        let (mut now, mut steps) = (before.clone(), Vec::new());
        for entry in entries {
            let Some(entry) = unknown(entry, history) else {
                continue;
            };
            self.check_figures(&entry)?;
            let mut step = advance(db, history, entry)?;
            if is_record {
                step.revision = revise(&step, now.as_ref(), first.as_ref(), is_new);
                step.takes.retain(|own| own.part.field().is_none());
                step.takes.shrink_to_fit();
            }
            if let Some((_, record, withdrawn)) = &step.revision {
                curation::check_limits(record)?;
                history.texts.retain(|part, _| part.field().is_none());
                history.texts.extend(Part::texts_of(record));
                now = Some((record.clone(), *withdrawn));
                step.is_logged = true;
            }
            steps.push(step);
        }
        let report = &mut self.report;
        match (&before, &now) {
            (_, None) if subject.kind != Kind::Ruleset => {}
            (_, None) if steps.iter().all(|own| own.takes.is_empty()) => {
                report.unchanged_rulesets += 1;
            }
            (_, None) => {
                report.rulesets.push(id.clone());
                let mut takes = steps.iter().flat_map(|own| &own.takes);
                let file = takes.rfind(|own| own.part == Part::Whole);
                if let Some(ruleset) = file.and_then(|own| Ruleset::stored(&own.text).ok()) {
                    let differences = rulesets::differences(db, &ruleset)?;
                    report.ruleset_differences.insert(id.clone(), differences);
                }
            }
            _ if before == now => report.unchanged += 1,
            (Some((old, was_withdrawn)), Some((new, withdrawn))) if !is_new => {
                let alterations = Alteration::between(old, new);
                let fields = alterations.iter().map(|own| own.field.clone());
                let standing = (was_withdrawn != withdrawn).then(|| "withdrawn".to_owned());
                let (id, fields) = (id.clone(), fields.chain(standing).collect());
                report.changed.push(Changed { id, fields });
                report.alterations.extend(alterations);
            }
            _ => report.new.push(id.clone()),
        }
        let coming = now.filter(|own| !own.1 && Some(own) != before.as_ref());
        Ok((Some(steps), coming.map(|own| own.0)))
    }

    fn check_figures(&self, entry: &Entry) -> Result<()> {
        for figure in entry.writes.iter().filter_map(Write::figure) {
            let bytes = self.bundle.pictures.get(&figure.sha256);
            let attachment = Attachment {
                bytes: bytes.map_or(&[], Vec::as_slice),
                caption: &figure.caption,
                credit: &figure.credit,
            };
            attachment.examine().map_err(|fault| {
                let id = &entry.subject.name;
                Error::Invalid(format!("The bundle's figure for {id} is refused. {fault}"))
            })?;
        }
        Ok(())
    }

    /// The steps of each change.
    pub(super) fn changes(&self) -> impl Iterator<Item = &[Step<'a>]> {
        let is_one = |one: &Step, other: &Step| {
            (one.entry.order, &one.entry.change) == (other.entry.order, &other.entry.change)
        };
        self.steps.chunk_by(is_one)
    }

    fn tell(&mut self) {
        let suppressions = self.suppressions.iter().map(|own| own.told.clone());
        let received = self.changes().filter_map(Received::of);
        let received = received.chain(suppressions).collect();
        let report = &mut self.report;
        report.received = received;
        for Step { entry, .. } in &self.steps {
            for review in &entry.reviews {
                let (id, by) = (&entry.subject.name, &review.by);
                report.reviews.push(match &review.ruling {
                    Some(own) if own.about == "clause" => {
                        format!("{id}: {} {}, by {by}", excerpt(&own.words), own.verdict)
                    }
                    Some(own) => format!("{id}: finding ({}) {}, by {by}", own.about, own.verdict),
                    None => format!("{id}: a review ended, by {by}"),
                });
            }
        }
        for ruleset in &self.shipped {
            if !report.rulesets.iter().any(|own| own == ruleset.id()) {
                report.rulesets.push(ruleset.id().to_owned());
            }
        }
        for conflict in &self.conflicts {
            if conflict.is_taken {
                report.settled += 1;
            } else {
                report.conflicts.push(conflict.held());
            }
        }
    }
}

impl Received {
    /// Opens its entry in this archive's log, under its own author and time.
    pub(super) fn sign(&self, db: &mut Db) -> Result<Change> {
        let Self { what, by, at, why } = self;
        let summary = format!("{}{what}", super::FROM_A_BUNDLE);
        Ok(changes::append_at(
            db,
            &summary,
            by.as_deref(),
            why.as_deref(),
            at,
        )?)
    }

    pub(super) fn of(steps: &[Step]) -> Option<Self> {
        let mut logged = steps.iter().filter(|own| own.is_logged);
        let entry = &logged.next()?.entry;
        Some(Self {
            what: match logged.count() {
                0 => entry.deed(),
                more => format!("{}, and {more} more", entry.deed()),
            },
            by: entry.by.clone(),
            at: entry.at.clone(),
            why: entry.why.clone(),
        })
    }
}

fn selections_of(bundle: &Bundle) -> Result<Vec<Parcel>> {
    let read = bundle.selections.clone().map(serde_json::from_value);
    read.unwrap_or(Ok(Vec::new())).map_err(|fault| {
        Error::Invalid(format!(
            "The bundle's selections cannot be read: {fault}. Nothing was stored."
        ))
    })
}

/// What the archive does not know of an entry. It may know a part, if the rest was suppressed when that was sent.
fn unknown<'a>(entry: &'a Entry, history: &History) -> Option<Cow<'a, Entry>> {
    let mut entry = Cow::Borrowed(entry);
    for Known { entry: known, .. } in history.counting() {
        if known.change == entry.change {
            let entry = entry.to_mut();
            let reviews = BTreeSet::from_iter(known.reviews.iter().map(|own| own.name("")));
            (entry.writes).retain(|own| !known.writes.iter().any(|it| it.part == own.part));
            entry.reviews.retain(|own| !reviews.contains(&own.name("")));
            entry.undoes.take_if(|_| known.undoes.is_some());
        }
    }
    (!entry.is_empty()).then_some(entry)
}

/// A part keeps its text as long as a live version has it.
fn advance<'a>(db: &mut Db, history: &mut History, entry: Cow<'a, Entry>) -> Result<Step<'a>> {
    let undone =
        (history.counting()).filter(|own| Some(&own.entry.change) == entry.undoes.as_ref());
    let undoes = undone.filter_map(|own| own.logged_as).collect();
    history.all.push(Known {
        entry: Entry::clone(&entry),
        logged_as: None,
        import: None,
    });
    let (id, mut takes) = (&entry.subject.name, Vec::new());
    for Write { part, .. } in &entry.writes {
        let versions = history.versions(part);
        if versions.heads().len() > MAX_HEADS {
            return Err(Error::Invalid(format!(
                "The bundle has more than {MAX_HEADS} rival changes to {}, which is the limit. Nothing was stored.",
                excerpt(id)
            )));
        }
        let live = versions.live();
        let is_kept = (live.iter()).any(|(_, own)| same(&own.text, history.text(part)));
        let Some(&(_, write)) = live.last().filter(|_| !is_kept) else {
            continue;
        };
        if !conflict::would_resurface(db, id, write)? {
            takes.push(write.clone());
        }
    }
    (history.texts).extend(takes.iter().map(|own| (own.part.clone(), own.text.clone())));
    let is_import = matches!(entry.action.as_deref(), Some("imported" | "added"));
    let is_import = is_import && entry.reviews.is_empty();
    Ok(Step {
        is_logged: !takes.is_empty() || !is_import,
        entry,
        takes,
        revision: None,
        undoes,
    })
}

/// A record with only its id and game. There is none if the game is suppressed, or the sender took the record back.
fn first_record(id: &str, entries: &[Entry]) -> Option<Record> {
    let writes = || entries.iter().flat_map(|own| &own.writes);
    let standing = writes().rfind(|own| own.part == Part::Standing)?;
    let game = writes().find(|own| own.part == Part::Field(Field::Game))?;
    let fields = [(Field::Id, id.to_owned()), (Field::Game, game.text.clone())];
    (!standing.yields).then(|| Record::from_fields(&fields.into()))
}

/// `is_new` says that the archive has no counting history of the record, though it may have had it before an undoing.
fn revise(
    step: &Step,
    last: Option<&(Record, bool)>,
    first: Option<&Record>,
    is_new: bool,
) -> Option<(Action, Record, bool)> {
    let (old, was_withdrawn) = last.map_or((first, false), |own| (Some(&own.0), own.1));
    let record = step.takes.iter().fold(old?.clone(), with_text);
    let standing = step.takes.iter().find(|own| own.part == Part::Standing);
    let withdrawn = standing.map_or(was_withdrawn, |own| own.text == WITHDRAWN) && last.is_some();
    let given = step.entry.action.as_deref();
    let action = match given.and_then(|own| own.parse().ok()) {
        _ if withdrawn && !was_withdrawn => Action::Withdrawn,
        _ if last.is_some() && withdrawn == was_withdrawn && Some(&record) == old => return None,
        Some(own @ (Action::Imported | Action::Added)) if is_new || withdrawn == was_withdrawn => {
            own
        }
        _ if last.is_none() => Action::Added,
        _ if withdrawn != was_withdrawn => Action::Restored,
        Some(Action::Reverted) => Action::Reverted,
        _ => Action::Corrected,
    };
    Some((action, record, withdrawn))
}
