//! The one check that every new revision passes, whether it comes from the editor, an upload or a command.

use super::identity::{belongs_elsewhere, is_same_game};
use super::standing::withdrawal;
use crate::archive::authoring::texts;
use crate::archive::{Archive, Result, bundled, undoing};
use crate::record::Record;
use crate::ruleset::{Anchored, Fault, Ruleset, Text, authoring};
use crate::store::{self, Db, revisions};
use crate::text::Span;
use crate::text::anchor::{Anchor, Folded};

#[derive(Default)]
pub struct Checked {
    /// If the file makes a game, whatever is wrong with its words or its id.
    pub ruleset: Option<Ruleset>,
    /// With any of these it is not stored.
    pub faults: Vec<Fault>,
    pub remarks: Vec<Fault>,
    /// The sentences of its record that no rule covers.
    pub uncovered: Vec<(Text, Span)>,
}

/// Finds a record that arrives together with the ruleset.
type Incoming<'a> = &'a dyn Fn(&str) -> Option<&'a Record>;

impl Archive {
    /// Stores nothing.
    pub fn check_ruleset(&self, text: &str) -> Result<Checked> {
        if let Some(fault) = Fault::of_notices(text) {
            return Ok(Checked::refused(vec![fault]));
        }
        match Ruleset::parse(text) {
            Ok(ruleset) => {
                let checked = self.read(|db| check(db, &ruleset, &|_| None))?;
                Ok(Checked {
                    ruleset: Some(ruleset),
                    ..checked
                })
            }
            Err(faults) => Ok(Checked::refused(faults)),
        }
    }
}

impl Checked {
    fn refused(faults: Vec<Fault>) -> Self {
        Self {
            faults,
            ..Self::default()
        }
    }
}

/// What only the archive can tell of a file that makes a game.
pub fn check(db: &mut Db, ruleset: &Ruleset, incoming: Incoming) -> Result<Checked> {
    let mut check = Check {
        ruleset,
        found: Checked::default(),
    };
    for id in ruleset.records() {
        check.record(db, id, incoming(id))?;
    }
    let mut found = check.found;
    let stored = store::rulesets::revisions(db, ruleset.id())?;
    let is_stored = stored.iter().any(|own| own.revision == ruleset.revision());
    // It was right for its record once.
    if is_stored || bundled::ruleset_texts().any(|own| own == ruleset.text()) {
        found.remarks.append(&mut found.faults);
    }
    if stored
        .first()
        .is_none_or(|own| own.revision != ruleset.revision())
    {
        let refusal = match withdrawal(db, ruleset.id())?.filter(|_| !stored.is_empty()) {
            Some(_) => Some(format!(
                "the ruleset “{}” is withdrawn; restore it first, or give this one an id of its own",
                ruleset.id()
            )),
            None => belongs_elsewhere(db, ruleset)?,
        };
        found
            .faults
            .extend(refusal.map(|why| Fault::of(ruleset.text(), "id", why)));
    }
    found.faults.sort();
    found.remarks.sort();
    Ok(found)
}

struct Check<'a> {
    ruleset: &'a Ruleset,
    found: Checked,
}

impl Check<'_> {
    /// At the place that names the record.
    fn about(&self, record: &str, message: String) -> Fault {
        let path = match self.ruleset.anchored_in(record).first() {
            Some(first) if self.ruleset.evidence().is_none() => format!("{}.record", first.path),
            _ => "evidence".to_owned(),
        };
        Fault::of(self.ruleset.text(), &path, message)
    }

    fn refuse(&mut self, record: &str, message: String) {
        self.found.faults.push(self.about(record, message));
    }

    fn remark(&mut self, record: &str, message: String) {
        self.found.remarks.push(self.about(record, message));
    }

    fn record(&mut self, db: &mut Db, id: &str, incoming: Option<&Record>) -> Result<()> {
        let last = match revisions::latest(db, id)? {
            Some(last) if undoing::is_taken_back(db, &last)? => None,
            last => last,
        };
        let hidden = match &last {
            Some(last) if last.withdrawn => Some("is withdrawn"),
            Some(last) if last.record.notice_of_texts().is_some() => Some("has suppressed text"),
            _ => None,
        };
        match (hidden, incoming.or(last.as_ref().map(|own| &own.record))) {
            (Some(why), _) => self.unseen(db, id, why, true),
            (None, None) => self.unseen(db, id, "is not in the archive", false),
            (None, Some(record)) => self.against(db, record),
        }
    }

    /// Without the texts, only words that were checked before can pass: those of a stored ruleset, and positions.
    fn unseen(&mut self, db: &mut Db, id: &str, why: &str, exists: bool) -> Result<()> {
        let (earlier, anchored) = (
            Earlier::of(db, self.ruleset, id)?,
            self.ruleset.anchored_in(id),
        );
        let mut anchors = anchored
            .iter()
            .flat_map(|own| own.anchors.iter().map(move |anchor| (own, *anchor)));
        let is_named = exists || earlier.names(id);
        // Positions that another record's ruleset has were taken from that record.
        let is_borrowed = !is_named
            && anchors
                .clone()
                .any(|(own, anchor)| earlier.holds(None, own, anchor));
        let is_checked = anchors
            .all(|(own, anchor)| anchor.copy().is_none() || earlier.holds(Some(id), own, anchor));
        if is_checked && !is_borrowed && (is_named || !anchored.is_empty()) {
            self.remark(
                id,
                format!("the record {id} {why}, so its words were not checked"),
            );
        } else if exists {
            self.refuse(
                id,
                format!("the record {id} {why}, so these words cannot be checked"),
            );
        } else {
            let hint = nearest(db, id)?
                .map(|near| format!(" (the nearest id is “{near}”)"))
                .unwrap_or_default();
            self.refuse(
                id,
                format!("the record “{id}” {why}{hint}; mend the id, or import the record"),
            );
        }
        Ok(())
    }

    fn against(&mut self, db: &mut Db, record: &Record) -> Result<()> {
        let (ruleset, id, texts) = (self.ruleset, record.id.as_str(), texts(record));
        let (folded, anchored) = (texts.folded(), ruleset.anchored_in(id));
        let places = anchored.iter().flat_map(|own| {
            let field = folded.of(own.text);
            own.anchors
                .iter()
                .map(move |anchor| anchor.locate(field).is_some())
        });
        let places: Vec<bool> = places.collect();
        let is_its_own = ruleset.evidence() == Some(id);
        if is_its_own && !is_same_game(&record.game, ruleset.game_name()) {
            let games = format!(
                "the record {id} is of {}, not of {}",
                record.game,
                ruleset.game_name()
            );
            if !places.contains(&true) && !Earlier::of(db, ruleset, id)?.continues(ruleset) {
                self.refuse(id, format!("{games}, and has no words that this ruleset rests on; mend `evidence` or `game`"));
                return Ok(());
            }
            self.remark(id, games);
        }
        if places.contains(&false) {
            let (earlier, history) = (Earlier::of(db, ruleset, id)?, revisions::history(db, id)?);
            // A rule that has gone stale does not keep its author from saving the others.
            let was_checked = |own: &Anchored, anchor: &Anchor| {
                let mut wordings = history
                    .iter()
                    .map(|old| self::texts(&old.record).of(own.text));
                anchor.pin.is_some()
                    || earlier.holds(Some(id), own, anchor)
                    || anchor.copy().is_none()
                        && wordings.any(|old| anchor.locate(&Folded::new(old)).is_some())
            };
            let lost = |wanted| {
                authoring::lost_among(ruleset, id, texts, &|own, anchor| {
                    was_checked(own, anchor) == wanted
                })
            };
            self.found.faults.extend(lost(false));
            self.found.remarks.extend(lost(true));
        }
        if is_its_own {
            self.found.uncovered = ruleset.uncovered(texts);
            self.number_of_texts(texts.only());
        }
        Ok(())
    }

    fn number_of_texts(&mut self, only: Option<Text>) {
        let fault = |message| Fault::of(self.ruleset.text(), "texts", message);
        match (self.ruleset.only_text(), only) {
            (Some(text), None) => self.found.remarks.push(fault(format!(
                "the record does not have just one text; leave `texts` out, and say `examined = [\"{text}\"]` if you have read only that"
            ))),
            (None, Some(text)) => self.found.remarks.push(fault(format!(
                "the record has just one text; with `texts = [\"{text}\"]` each rule is given once, and there is one reading"
            ))),
            _ => {}
        }
    }
}

fn nearest(db: &mut Db, id: &str) -> Result<Option<String>> {
    let id: String = id.chars().take(64).collect();
    let others = revisions::record_ids(db)?
        .into_iter()
        .filter(|own| *own != id);
    Ok(others.min_by_key(|own| strsim::osa_distance(&id, own)))
}

/// The stored and bundled rulesets that a file may be a revision or a copy of.
struct Earlier(Vec<Ruleset>);

impl Earlier {
    fn of(db: &mut Db, ruleset: &Ruleset, record: &str) -> Result<Self> {
        let mut listings = store::rulesets::current(db, i32::MAX)?;
        listings.retain(|own| {
            own.evidence.as_deref() == Some(record) || is_same_game(&own.game, ruleset.game_name())
        });
        let mut stored = Vec::new();
        for listing in listings {
            stored.extend(Ruleset::stored(&store::rulesets::text(db, &listing)?));
        }
        let bundled =
            bundled::ruleset_texts().filter(|text| text.contains(&format!("\"{record}\"")));
        stored.extend(bundled.flat_map(Ruleset::stored));
        Ok(Self(stored))
    }

    fn names(&self, record: &str) -> bool {
        self.0.iter().any(|own| own.records().contains(&record))
    }

    fn continues(&self, ruleset: &Ruleset) -> bool {
        let head = (ruleset.id(), ruleset.evidence(), ruleset.game_name());
        self.0
            .iter()
            .any(|own| (own.id(), own.evidence(), own.game_name()) == head)
    }

    /// Whether one of them has this anchor, in a given record or in any.
    fn holds(&self, record: Option<&str>, anchored: &Anchored, anchor: &Anchor) -> bool {
        let mut all = self.0.iter().flat_map(Ruleset::anchored);
        all.any(|own| {
            record.is_none_or(|record| own.record == Some(record))
                && own.text == anchored.text
                && own.anchors.contains(&anchor)
        })
    }
}
