//! Sets the rows of review files against the archive's records, to see which reviews must be stored.

use std::collections::HashSet;

use itertools::Itertools;

use super::review_row::{self, End, Fault};
use super::reviews::{history, texts_of};
use super::ruling::{Entry, Ruling, ending};
use crate::archive::{Error, Result, records};
use crate::compare::{About, Review, Reviewable, Status, Subject};
use crate::import::{Message, ReviewCell, ReviewRow, Severity, excerpt};
use crate::record::Record;
use crate::store::comparisons::reviews;
use crate::store::{Db, revisions};

/// Stands for the row id of a revision that is not stored yet.
const INCOMING: i32 = 0;

#[derive(Default)]
pub struct ReviewPlan {
    /// Each with its record's id.
    fresh: Vec<(String, Entry)>,
    /// The record, revision, subject and reviewer of each fresh review.
    ruled: HashSet<(String, i32, Subject, String)>,
    /// The record and number of each review that is to be ended.
    ended: HashSet<(String, i32)>,
    /// The fresh entries, in words.
    pub new: Vec<String>,
    pub unchanged: usize,
    pub faults: Vec<Message>,
}

/// What the archive has of one record.
struct Past {
    /// The row id and texts of each revision before the present one, oldest first.
    earlier: Vec<(i32, Reviewable)>,
    present: (i32, Reviewable),
    identities: HashSet<Vec<String>>,
    /// Set against the present texts.
    reviews: Vec<Review>,
}

impl Past {
    /// The inner error says why the record cannot be reviewed.
    fn of(db: &mut Db, id: &str, incoming: Option<&Record>) -> Result<Result<Self, String>> {
        let present = match (records::legible(db, id), incoming) {
            (Ok(_) | Err(Error::NotFound(_)), Some(record)) => (INCOMING, Reviewable::of(record)),
            (Ok(revision), None) => (revision.id, texts_of(db, &revision, i32::MAX)?),
            (Err(error @ Error::NotFound(_)), None) => {
                let advice = "Import the record first, and then its reviews.";
                return Ok(Err(format!("{error} {advice}")));
            }
            (Err(error @ (Error::Gone { .. } | Error::Withheld(_))), _) => {
                return Ok(Err(error.to_string()));
            }
            (Err(error), _) => return Err(error),
        };
        let earlier = revisions::history(db, id)?
            .into_iter()
            .filter(|revision| revision.id != present.0)
            .map(|revision| (revision.id, Reviewable::of(&revision.record)));
        let history = history(db, id, i32::MAX)?;
        Ok(Ok(Self {
            earlier: earlier.collect(),
            identities: history
                .iter()
                .map(|(review, texts)| Ruling::from(review).identity(texts))
                .collect(),
            reviews: Review::settle(history, &present.1),
            present,
        }))
    }
}

impl ReviewPlan {
    /// `incoming` gives a record as the same import is about to store it.
    pub fn add<'a>(
        &mut self,
        db: &mut Db,
        file: &str,
        rows: &[ReviewRow],
        incoming: impl Fn(&str) -> Option<&'a Record>,
    ) -> Result<()> {
        for (id, rows) in &rows.iter().chunk_by(|row| row.get(ReviewCell::Id)) {
            let past = Past::of(db, id, incoming(id))?;
            for row in rows {
                let outcome = match (&past, review_row::end(row)) {
                    (Err(why), _) => Err((ReviewCell::Id, why.clone())),
                    (Ok(past), None) => self.take_ruling(id, row, past),
                    (Ok(past), Some(end)) => self.take_ending(id, row, end, past),
                };
                if let Err((cell, text)) = outcome {
                    self.faults.push(Message {
                        severity: Severity::Error,
                        file: file.to_owned(),
                        place: row.place(cell),
                        text,
                    });
                }
            }
        }
        Ok(())
    }

    fn take_ruling(&mut self, id: &str, row: &ReviewRow, past: &Past) -> Result<(), Fault> {
        let (about, drafted_on) = (review_row::about(row)?, row.get(ReviewCell::Texts));
        let mut meant = past
            .earlier
            .iter()
            .chain([&past.present])
            .rev()
            .filter(|(_, texts)| {
                drafted_on.is_empty() || texts.fingerprint(about).eq_ignore_ascii_case(drafted_on)
            });
        let is_stored = |(_, texts): &(i32, Reviewable)| {
            review_row::ruling(row, texts)
                .into_iter()
                .flat_map(|ruling| [ruling.clone(), ruling.keeping_reason(&past.reviews)])
                .any(|ruling| past.identities.contains(&ruling.identity(texts)))
        };
        if meant.clone().any(is_stored) {
            self.unchanged += 1;
            return Ok(());
        }
        let other_texts = format!(
            "The row was drafted from texts that {id} never had in this archive. Check it against the record, and then empty this cell."
        );
        let (revision, texts) = meant.next().ok_or((ReviewCell::Texts, other_texts))?;
        let ruling = review_row::ruling(row, texts)?.keeping_reason(&past.reviews);
        if ruling.lacks_passage() && row.must_name_passage() {
            let text = "A difference needs a passage. Copy here the words of the quotation that say something else.";
            return Err((ReviewCell::Passages, text.to_owned()));
        }
        let (subject, by) = (&ruling.subject, &ruling.by);
        let voice = (id.into(), *revision, subject.clone(), Review::reviewer(by));
        if !self.ruled.insert(voice) {
            let text = format!("{by} rules on this in an earlier row too. Keep one of the two.");
            return Err((ReviewCell::Words, text));
        }
        let late = if *revision == past.present.0 {
            ""
        } else {
            " (on an earlier revision)"
        };
        let (named, verdict) = (named(subject), ruling.verdict);
        self.new
            .push(format!("{id}: {named} {verdict}, by {by}{late}"));
        self.fresh.push((id.to_owned(), ruling.entry(*revision)));
        Ok(())
    }

    fn take_ending(
        &mut self,
        id: &str,
        row: &ReviewRow,
        end: End,
        past: &Past,
    ) -> Result<(), Fault> {
        let (revision, texts) = &past.present;
        let (about, by) = (review_row::about(row)?, review_row::reviewer(row)?);
        let (words, placed) = (row.get(ReviewCell::Words), review_row::subject(row, texts));
        let is_meant = |review: &&Review| match (review.status, &placed) {
            (Status::Current, Ok(subject)) => review.subject.meets(subject),
            (Status::Current, Err(_)) => false,
            _ => review.is_of(about, words),
        };
        let entry = |review| {
            ending(review, *revision, by, row.get(ReviewCell::Reason))
                .map_err(|error| (ReviewCell::Reason, error.to_string()))
        };
        let mut open = Vec::new();
        for review in past.reviews.iter().filter(is_meant) {
            let entry = entry(review)?;
            let is_stored = review.ended.as_ref().is_some_and(|ending| {
                Review::reviewer(&ending.by) == Review::reviewer(by)
                    && ending.reason == entry.reason
            });
            if is_stored {
                self.unchanged += 1;
                return Ok(());
            }
            let is_wanted = match end {
                End::Retract => review.is_by(by),
                End::Clear => review.status == Status::Stale,
            };
            if is_wanted && review.may_be_ended_by(by) {
                open.push((review, entry));
            }
        }
        if open.is_empty() {
            let text = match (end, placed) {
                (_, Err(fault @ (ReviewCell::Occurrence, _))) => return Err(fault),
                (End::Retract, _) => format!("{by} has no review of these words to retract."),
                (End::Clear, _) => "These words have no stale review to clear.".to_owned(),
            };
            return Err((ReviewCell::Verdict, text));
        }
        for (review, entry) in open {
            if self.ended.insert((id.to_owned(), review.number)) {
                let done = if review.is_by(by) {
                    "retracted"
                } else {
                    "cleared"
                };
                let named = named(&review.subject);
                self.new.push(format!("{id}: {named} {done}, by {by}"));
                self.fresh.push((id.to_owned(), entry));
            }
        }
        Ok(())
    }

    /// Comes after the import's records are stored.
    pub fn store(self, db: &mut Db, change: i32) -> Result<()> {
        for (id, mut entry) in self.fresh {
            if entry.revision == INCOMING {
                entry.revision = records::latest(db, &id)?.id;
            }
            reviews::append(db, &id, Entry { change, ..entry })?;
        }
        Ok(())
    }
}

fn named(Subject { about, text }: &Subject) -> String {
    match about {
        About::Clause => excerpt(&text.text),
        kind if text.text.is_empty() => format!("finding ({kind})"),
        kind => format!("finding ({kind}) at {}", excerpt(&text.text)),
    }
}
