//! A curator confirms a stale rule against the record's new words. That makes a new revision of the ruleset.

use itertools::Itertools;

use super::changes::{LostWords, lacking};
use super::pinning::wordings;
use crate::archive::authoring::texts;
use crate::archive::{Archive, Error, Result, Signature, records, rulesets};
use crate::ruleset::{Ruleset, authoring};
use crate::store;
use crate::text::Span;
use crate::text::anchor::{Folded, Pin};

pub struct Confirmation {
    pub ruleset: String,
    /// The revisions of ruleset and record that the curator had in view.
    pub seen: (String, i32),
    /// Of the statement, count or note, as `Anchored` gives it.
    pub path: String,
    /// The new words for each anchor that is not current.
    pub words: Vec<Span>,
}

impl Archive {
    /// Does nothing if the anchors are all current, as they are after a first click.
    pub fn confirm(&self, wanted: &Confirmation, signature: &Signature) -> Result<()> {
        self.write(|db| {
            let id = &wanted.ruleset;
            let unknown = || Error::NotFound(format!("There is no ruleset {id} with words at “{}”.", wanted.path));
            let listing = store::rulesets::revisions(db, id)?.into_iter().next().ok_or_else(unknown)?;
            rulesets::must_stand(db, id)?;
            let ruleset = self.parsed(db, &listing)?;
            let record = records::standing(db, ruleset.evidence().ok_or_else(unknown)?)?;
            let anchored = ruleset.anchored().into_iter().find(|own| own.path == wanted.path).ok_or_else(unknown)?;
            let field = Folded::new(texts(&record.record).of(anchored.text));
            let places = anchored.anchors.iter().map(|anchor| anchor.locate(&field)).collect_vec();
            let lost = places.iter().filter(|place| place.is_none()).count();
            if lost == 0 {
                return Ok(());
            }
            if (ruleset.revision(), record.number) != (&wanted.seen.0, wanted.seen.1) {
                return Err(Error::Outdated("The record or its ruleset has changed since you opened the page. Open it again, and read the words afresh.".into()));
            }
            if ruleset.is_masked() || record.record.notice_of_texts().is_some() {
                return Err(Error::Invalid("Some words of this ruleset or its record are suppressed, so nothing can be confirmed.".into()));
            }
            let holds_words = |&span: &Span| !span.of(field.text).trim().is_empty() && Pin::new(&field, span).is_some();
            if wanted.words.len() != lost || !wanted.words.iter().all(holds_words) {
                return Err(Error::Invalid(format!("Choose the words of the {} that now say this.", anchored.text)));
            }
            let history = store::revisions::history(db, &record.record.id)?;
            let earlier = wordings(&history, anchored.text);
            let stale = anchored.anchors.iter().zip(&places).filter(|(_, place)| place.is_none());
            for ((anchor, _), words) in stale.zip(&wanted.words) {
                let needs = LostWords::of(anchor, &anchored.says, &earlier, &field).needs;
                if let Some(number) = lacking(&needs, words.of(field.text)) {
                    return Err(Error::Invalid(format!("These words do not have the rule’s number, {number}. Choose others, or change the rule.")));
                }
            }
            let mut chosen = wanted.words.iter().copied();
            let spans = places.into_iter().filter_map(|place| place.or_else(|| chosen.next())).map(|span| span.trimmed(field.text));
            let revised = authoring::anchored_anew(&ruleset, &anchored, &field, &spans.unique().collect_vec())
                .and_then(|file| Ruleset::stored(&file))
                .map_err(|faults| Error::Invalid(format!("The ruleset cannot be revised: {}.", faults.iter().join("; "))))?;
            let summary = format!("Confirmed {} of the ruleset {id} against revision {} of its record", wanted.path, record.number);
            let change = signature.sign(db, &summary)?;
            rulesets::append(db, &revised, change.id, false)
        })
    }
}
