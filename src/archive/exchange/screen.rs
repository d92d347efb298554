//! Keeps suppressed text out of bundles and out of conflicts, wherever it is repeated.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use super::history::{History, Known};
use crate::archive::Result;
use crate::archive::suppression::{Hidden, mask_ruleset};
use crate::import::bundle::{Entry, Kind, Part, Subject, Write};
use crate::record::Field;
use crate::record::notice::{self, SUPPRESSED};
use crate::ruleset::Ruleset;
use crate::store::Db;

/// What is suppressed, by record.
pub struct Screen(BTreeMap<String, Hidden>);

impl Screen {
    pub fn read(db: &mut Db) -> Result<Self> {
        Hidden::all(db).map(Self)
    }

    /// `shown` is the text that the part has now.
    pub fn conceals(
        &self,
        db: &mut Db,
        subject: &Subject,
        write: &Write,
        shown: &str,
    ) -> Result<bool> {
        let Write { part, text, .. } = write;
        if subject.kind == Kind::Ruleset && *part == Part::Whole && !text.is_empty() {
            return self.conceals_ruleset(db, text);
        }
        let Some(hidden) = self.of(subject) else {
            return Ok(notice::is_in(text));
        };
        if let Some(figure) = write.figure() {
            let mut hiding = hidden.in_force.iter().filter(|own| own.hides_figures());
            return Ok(hiding.any(|own| own.until.is_none() || text != shown)
                || hidden.is_repeated_in(&figure.caption)
                || hidden.is_repeated_in(&figure.credit));
        }
        let mut fields = part.fields(text);
        fields.retain(|field, text| *field != Field::SourceUrls || !text.is_empty());
        Ok((fields.iter()).any(|(field, text)| hidden.conceals(field, text)))
    }

    /// A file travels byte for byte or not at all. Nothing can be masked in one that cannot be read.
    pub fn conceals_ruleset(&self, db: &mut Db, text: &str) -> Result<bool> {
        let Ok(ruleset) = Ruleset::stored(text) else {
            return Ok(true);
        };
        if self.0.is_empty() {
            return Ok(false);
        }
        let hidden = ruleset
            .records()
            .into_iter()
            .filter_map(|id| self.0.get(id));
        let comments = text.lines().filter_map(|line| line.split_once('#'));
        let is_in_a_comment =
            (hidden.cartesian_product(comments)).any(|(hidden, own)| hidden.is_repeated_in(own.1));
        Ok(is_in_a_comment || mask_ruleset(db, Arc::new(ruleset))?.is_masked())
    }

    fn of(&self, subject: &Subject) -> Option<&Hidden> {
        (self.0.get(&subject.name)).filter(|_| subject.kind == Kind::Record)
    }

    /// An entry as it may leave the archive, and whether it lost anything.
    pub fn pass(&self, db: &mut Db, history: &History, known: &Known) -> Result<(Entry, bool)> {
        let (mut entry, whole) = (known.entry.clone(), &known.entry);
        entry.writes.clear();
        for write in &whole.writes {
            if !self.conceals(db, &whole.subject, write, history.text(&write.part))? {
                entry.writes.push(write.clone());
            }
        }
        if !entry.writes.iter().any(|own| own.part.field().is_some()) {
            entry.origin = None;
        }
        let mask = |hidden: &Hidden, prose: &mut String| {
            if hidden.is_repeated_in(prose) {
                SUPPRESSED.clone_into(prose);
            }
        };
        // The log masks the others.
        if let Some(why) = entry.why.as_mut().filter(|_| known.logged_as.is_none()) {
            self.0.values().for_each(|hidden| mask(hidden, why));
        }
        if let Some(hidden) = self.of(&whole.subject) {
            entry.reviews.retain(|review| {
                let mut texts = review.ruling.iter().flat_map(|own| &own.texts);
                !texts.any(|(field, text)| hidden.conceals(&Field::from_name(field), text))
            });
            for review in &mut entry.reviews {
                let finding = review.ruling.as_mut().and_then(|own| own.finding.as_mut());
                finding.into_iter().for_each(|own| mask(hidden, own));
                mask(hidden, &mut review.reason);
            }
        }
        let size = |own: &Entry| own.writes.len() + own.reviews.len();
        let has_lost = size(&entry) < size(whole);
        Ok((entry, has_lost))
    }
}
