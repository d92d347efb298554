//! A record's draft.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::rulesets::readable;
use super::{Archive, Error, Result, RulesetListing};
use crate::claim::{Draft, Subject};
use crate::compare::quoted_spans;
use crate::game::{FAMILIES, Family};
use crate::record::Record;
use crate::ruleset::{Texts, UNCHECKED, suggestion};
use crate::store;

/// Each move in a draft's game asks for it again. All are forgotten at this many.
const MOST_KEPT: usize = 32;

pub fn texts(record: &Record) -> Texts<'_> {
    Texts {
        description: record.rules.as_deref().unwrap_or_default(),
        quotation: record.content.as_deref().unwrap_or_default(),
    }
}

fn families() -> impl Iterator<Item = &'static str> {
    FAMILIES.iter().map(|family| family.name)
}

impl Archive {
    /// `None` if no family is named, and the record's words show none.
    pub fn draft(&self, id: &str, family: Option<&str>) -> Result<Option<Arc<Draft>>> {
        /// By all that a draft is made from, so that none goes stale.
        static KEPT: Mutex<BTreeMap<String, Option<Arc<Draft>>>> = Mutex::new(BTreeMap::new());
        let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        let record = self.legible_record(id)?.record;
        let named = |name| {
            let hint = || suggestion(name, families());
            Family::named(name)
                .ok_or_else(|| Error::Invalid(format!("There is no family `{name}`; {}", hint())))
        };
        let known = family.map(named).transpose()?;
        let own_id = self.ruleset(id, None)?.map(|_| format!("{id}-mine"));
        let subject = Subject {
            evidence: id,
            id: own_id.as_deref(),
            game: &record.game,
            texts: texts(&record),
            quoted: &quoted_spans(&record),
        };
        let made_from = (id, &own_id, family, &record.game, subject.quoted);
        let key = format!("{made_from:?} {:?}", [&record.rules, &record.content]);
        if let Some(draft) = kept().get(&key) {
            return Ok(draft.clone());
        }
        let (draft, mut kept) = (Draft::of(&subject, known).map(Arc::new), kept());
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        kept.insert(key, draft.clone());
        Ok(draft)
    }

    /// The current rulesets, but for drafts that were stored unchecked, which make no game count as playable.
    pub fn checked_rulesets(&self) -> Result<Vec<RulesetListing>> {
        self.without_drafts(self.rulesets()?)
    }

    /// Only a file that has a draft's words is parsed.
    pub fn without_drafts(&self, listings: Vec<RulesetListing>) -> Result<Vec<RulesetListing>> {
        self.read(|db| {
            let mut checked = Vec::new();
            for listing in listings {
                let is_draft = store::rulesets::text(db, &listing)?.contains(UNCHECKED)
                    && readable(self.as_stored(db, &listing))?.is_some_and(|own| own.is_draft());
                checked.extend((!is_draft).then_some(listing));
            }
            Ok(checked)
        })
    }

    /// The draft as a file to be finished.
    pub fn start_ruleset(&self, id: &str, family: Option<&str>) -> Result<String> {
        let unknown = || {
            let choice = itertools::join(families(), ", ");
            format!("The program cannot tell the record’s family of games. Name one: {choice}.")
        };
        let draft = self.draft(id, family)?;
        Ok(draft.ok_or_else(|| Error::Invalid(unknown()))?.file())
    }
}
