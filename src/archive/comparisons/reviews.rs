//! Takes a scholar's verdict, ends one, and reads a record's reviews back.

use std::collections::HashMap;

use itertools::Itertools;

use super::copy_finder::CopyFinder;
use super::ruling::{Entry, Ruling, ending};
use crate::archive::{Archive, Error, Result, Revision, Signature, records, suppression};
use crate::compare::{About, Ending, FindingKind, Review, Reviewable, Status, Subject, Words};
use crate::record::{Field, Fields, Record};
use crate::store::comparisons::reviews::{self, Act};
use crate::store::{self, Db, changes, revisions, undoings};

impl Archive {
    /// `seen` is the fingerprint of the texts that the reviewer read. Saying the same again stores nothing.
    pub fn review(&self, id: &str, seen: &str, ruling: Ruling) -> Result<()> {
        self.write(|db| {
            let revision = records::legible(db, id)?;
            let (texts, about) = (texts_of(db, &revision, i32::MAX)?, ruling.subject.about);
            if texts.fingerprint(about) != seen {
                return Err(Error::outrun_review());
            }
            let settled = Review::settle(history(db, id, i32::MAX)?, &texts);
            let ruling = ruling.checked(&texts)?.keeping_reason(&settled);
            if ruling.lacks_passage() {
                let message = "A difference needs a passage: tick the words of the quotation that say something else.";
                return Err(Error::Invalid(message.to_owned()));
            }
            let own = settled.iter().rfind(|own| {
                own.status == Status::Current
                    && own.is_by(&ruling.by)
                    && own.subject.meets(&ruling.subject)
            });
            if own.is_some_and(|own| Ruling::from(own).identity(&texts) == ruling.identity(&texts))
            {
                return Ok(());
            }
            let summary = match about {
                About::Clause => format!("Reviewed a clause of {id}: {}", ruling.verdict),
                kind => format!("Reviewed a finding of {id} ({kind}): {}", ruling.verdict),
            };
            sign(db, id, ruling.entry(revision.id), &summary)
        })
    }

    /// Retracts one's own review, or clears a stale one. It stays in the history.
    pub fn end_review(&self, id: &str, number: i32, by: &str, reason: &str) -> Result<()> {
        self.write(|db| {
            let revision = records::standing(db, id)?;
            let texts = texts_of(db, &revision, i32::MAX)?;
            let settled = Review::settle(history(db, id, i32::MAX)?, &texts);
            let review = settled
                .iter()
                .find(|review| review.number == number)
                .ok_or_else(|| Error::NotFound(format!("{id} has no review {number}.")))?;
            let entry = ending(review, revision.id, by, reason)?;
            let summary = match review.status {
                // A button that is pressed twice.
                Status::Retracted | Status::Cleared | Status::Replaced => return Ok(()),
                _ if review.is_by(by) => format!("Retracted a review of {id}"),
                Status::Stale => format!("Cleared a stale review of {id}"),
                Status::Current => {
                    return Err(Error::Invalid(format!(
                        "This review still counts, so only {} can retract it. Your own review would stand beside it.",
                        review.by
                    )));
                }
            };
            sign(db, id, entry, &summary)
        })
    }
}

impl Error {
    pub fn outrun_review() -> Self {
        let message = "The record has changed since this page was opened, so the review was not stored. Read its present words before you give your verdict again.";
        Self::Outdated(message.to_owned())
    }
}

fn sign(db: &mut Db, id: &str, entry: Entry, summary: &str) -> Result<()> {
    let signature = Signature::new(&entry.by, &entry.reason)?;
    let change = signature.sign(db, summary)?.id;
    Ok(reviews::append(db, id, Entry { change, ..entry })?)
}

/// The fields on which a review rests.
pub fn fields_read(about: About) -> &'static [Field] {
    match about {
        About::Finding(FindingKind::Date) => &[Field::Date],
        About::Finding(FindingKind::Field) => &[Field::Location, Field::Confidence],
        About::Finding(FindingKind::Citation | FindingKind::Source) => {
            &[Field::Content, Field::Source]
        }
        _ => &[Field::Rules, Field::Content],
    }
}

/// A revision's texts, with the copies that it had after a change.
pub(super) fn texts_of(db: &mut Db, revision: &Revision, as_of: i32) -> Result<Reviewable> {
    Ok(Reviewable {
        copies: CopyFinder::new(as_of).of_revision(db, revision.id)?,
        ..Reviewable::of(&revision.record)
    })
}

/// A record's reviews, oldest first, each with the texts that it was made on.
pub(super) fn history(db: &mut Db, id: &str, as_of: i32) -> Result<Vec<(Review, Reviewable)>> {
    let entries: Vec<Entry> = reviews::of_record(db, id, as_of)?;
    if entries.is_empty() {
        return Ok(Vec::new());
    }
    let rows = entries.iter().map(|entry| entry.revision).unique();
    let reviewed: HashMap<i32, _> = revisions::load(db, &rows.collect_vec())?
        .into_iter()
        .map(|revision| (revision.id, revision))
        .collect();
    let lost = || store::Error::Damaged(format!("a review of {id} has lost what it refers to"));
    let undone = undoings::undone_in(db, as_of, &undoings::of_record(id))?;
    let mut history: Vec<(Review, Reviewable)> = Vec::new();
    let mut unshown = Vec::new();
    for entry in entries {
        let Entry {
            change, by, reason, ..
        } = entry;
        let at = changes::find(db, change)?.ok_or_else(lost)?.at;
        match entry.act {
            Act::Ends(_) if undone.contains_key(&change) => {}
            Act::Ends(number) => {
                let ended = history.iter_mut().find(|(own, _)| own.number == number);
                ended.ok_or_else(lost)?.0.ended = Some(Ending {
                    by,
                    reason,
                    at,
                    change,
                });
            }
            Act::Rules {
                about,
                words: text,
                place: span,
                finding,
                verdict,
                support,
            } => {
                let revision = reviewed.get(&entry.revision).ok_or_else(lost)?;
                let mut texts = match about {
                    About::Finding(FindingKind::Copied) => texts_of(db, revision, change)?,
                    _ => Reviewable::of(&revision.record),
                };
                if let Some(read) = entry.texts {
                    let read: Fields = read
                        .into_iter()
                        .map(|(name, text)| (Field::from_name(&name), text))
                        .collect();
                    if suppression::conceals_any(db, id, &read)? {
                        unshown.push(history.last().map_or(1, |(last, _)| last.number + 1));
                    }
                    texts = Reviewable {
                        copies: texts.copies,
                        ..Reviewable::of(&Record::from_fields(&read))
                    };
                }
                let passage = |span| Words::at(&texts.content, span);
                let review = Review {
                    number: history.last().map_or(1, |(last, _)| last.number + 1),
                    subject: Subject {
                        about,
                        text: Words { text, span },
                    },
                    finding,
                    verdict,
                    support: support.into_iter().map(passage).collect(),
                    by,
                    reason,
                    at,
                    change,
                    revision: revision.number,
                    status: Status::Current,
                    ended: None,
                };
                history.push((review, texts));
            }
        }
    }
    // Only now, so that the others keep their numbers.
    history.retain(|(review, _)| {
        !undone.contains_key(&review.change) && !unshown.contains(&review.number)
    });
    // A bundle may bring a review that is older than those here.
    history.sort_by(|one, other| one.0.at.cmp(&other.0.at));
    suppression::mask_reviews(db, id, &mut history)?;
    Ok(history)
}
