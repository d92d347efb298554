//! Takes a scholar's verdict on a clause, and reads a record's reviews back.

use std::collections::HashMap;

use itertools::Itertools;

use crate::archive::{Archive, Error, Result, Signature, records};
use crate::compare::{Review, Status, Texts, Verdict, Words};
use crate::store::comparisons::reviews::{self, Stored};
use crate::store::{self, Db, changes, revisions};
use crate::text::Span;

/// The reason that is kept when a reviewer confirms a suggestion and gives none.
pub const AGREEMENT: &str = "Agrees with the suggestion.";
pub(super) const MAX_PASSAGES: usize = 100;

/// What a reviewer says of some words of a description.
pub struct Ruling {
    pub clause: Span,
    /// `None` takes back the reviewer's earlier verdict.
    pub verdict: Option<Verdict>,
    pub support: Vec<Span>,
    pub by: String,
    pub reason: String,
}

impl Ruling {
    /// The review to store for a revision, or why it cannot be.
    pub(super) fn checked(self, revision: i32, texts: &Texts) -> Result<Stored<Verdict>> {
        Signature::new(&self.by, &self.reason)?;
        let refuse = |message: &str| Err(Error::Invalid(message.to_owned()));
        let is_blank = |span: &Span, text: &str| span.of(text).trim().is_empty();
        if is_blank(&self.clause, &texts.rules)
            || self
                .support
                .iter()
                .any(|span| is_blank(span, &texts.content))
        {
            return refuse("The review points at words that the record does not have.");
        }
        let support = match self.verdict {
            Some(verdict) if !Verdict::OF_CLAUSES.contains(&verdict) => {
                return refuse(
                    "A clause is attested, partly, unattested or differs. The other verdicts are for rulesets.",
                );
            }
            None | Some(Verdict::Unattested) => Vec::new(),
            Some(_) => self
                .support
                .iter()
                .map(|span| span.trimmed(&texts.content))
                .unique()
                .collect(),
        };
        if support.len() > MAX_PASSAGES {
            return refuse(&format!(
                "A review may name at most {MAX_PASSAGES} passages."
            ));
        }
        let (by, reason) = (
            self.by.trim().to_owned(),
            self.reason.trim().replace("\r\n", "\n"),
        );
        Ok(Stored {
            change: 0,
            revision,
            clause: self.clause.trimmed(&texts.rules),
            support,
            verdict: self.verdict,
            by,
            reason,
        })
    }
}

impl Archive {
    /// `seen` is the fingerprint of the texts that the reviewer read. Saying the same again stores nothing.
    pub fn review(&self, id: &str, seen: &str, ruling: Ruling) -> Result<()> {
        self.write(|db| {
            let revision = records::standing(db, id)?;
            let texts = Texts::of(&revision.record);
            if texts.fingerprint() != seen {
                let message = "The record's texts have changed since this page was opened, so the review was not stored. Open the comparison again.";
                return Err(Error::Outdated(message.to_owned()));
            }
            let review = ruling.checked(revision.id, &texts)?;
            let settled = Review::settle(history(db, id, i32::MAX)?, &texts);
            let own = settled.iter().rfind(|own| own.status == Status::Current && own.is_by(&review.by) && own.text.span.overlaps(review.clause));
            let summary = match (review.verdict, own) {
                (None, None) => return Err(Error::Invalid(format!("{} has no review of these words to take back.", review.by))),
                (_, Some(own)) if says_the_same(own, &review) => return Ok(()),
                (None, _) => format!("Took back a review of {id}"),
                (Some(verdict), _) => format!("Reviewed a clause of {id}: {verdict}"),
            };
            let change = Signature::new(&review.by, &review.reason)?.sign(db, &summary)?.id;
            Ok(reviews::append(db, id, &Stored { change, ..review })?)
        })
    }
}

fn says_the_same(one: &Review, other: &Stored<Verdict>) -> bool {
    (one.text.span, one.verdict, &one.reason) == (other.clause, other.verdict, &other.reason)
        && one
            .support
            .iter()
            .map(|words| &words.span)
            .eq(&other.support)
}

/// A record's reviews, oldest first, each with the texts that it was made on.
pub(super) fn history(db: &mut Db, id: &str, as_of: i32) -> Result<Vec<(Review, Texts)>> {
    let stored: Vec<Stored<Verdict>> = reviews::of_record(db, id, as_of)?;
    if stored.is_empty() {
        return Ok(Vec::new());
    }
    let rows = stored
        .iter()
        .map(|review| review.revision)
        .unique()
        .collect_vec();
    let reviewed: HashMap<i32, _> = revisions::load(db, &rows)?
        .into_iter()
        .map(|revision| (revision.id, revision))
        .collect();
    let lost = || {
        store::Error::Damaged(format!(
            "a review of {id} has lost its revision or its change"
        ))
    };
    let mut history = Vec::new();
    for review in stored {
        let revision = reviewed.get(&review.revision).ok_or_else(lost)?;
        let texts = Texts::of(&revision.record);
        let review = Review {
            text: Words::at(&texts.rules, review.clause),
            verdict: review.verdict,
            support: review
                .support
                .iter()
                .map(|&span| Words::at(&texts.content, span))
                .collect(),
            by: review.by,
            reason: review.reason,
            at: changes::find(db, review.change)?.ok_or_else(lost)?.at,
            change: review.change,
            revision: revision.number,
            status: Status::Current,
        };
        history.push((review, texts));
    }
    Ok(history)
}
