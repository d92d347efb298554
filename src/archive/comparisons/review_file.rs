//! Sets the rows of review files against the archive's records, to see which reviews must be stored.

use itertools::Itertools;

use super::review_row::{Fault, ruling};
use super::reviews::history;
use crate::archive::{Error, Result, records};
use crate::compare::{Texts, Verdict};
use crate::import::{Message, ReviewCell, ReviewRow, Severity, excerpt};
use crate::record::Record;
use crate::store::comparisons::reviews::{self, Stored};
use crate::store::{Db, revisions};
use crate::text::Span;

/// Stands for the row id of a revision that is not stored yet.
const INCOMING: i32 = 0;
#[derive(Default)]
pub struct ReviewPlan {
    /// Each with its record's id.
    fresh: Vec<(String, Stored<Verdict>)>,
    /// The same, in words.
    pub new: Vec<String>,
    pub unchanged: usize,
    pub faults: Vec<Message>,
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
        for of_record in
            rows.chunk_by(|one, other| one.get(ReviewCell::Id) == other.get(ReviewCell::Id))
        {
            let id = of_record.first().map_or("", |row| row.get(ReviewCell::Id));
            let missing = match records::standing(db, id) {
                Err(Error::NotFound(_)) if incoming(id).is_some() => None,
                Err(error @ Error::NotFound(_)) => Some(format!(
                    "{error} Import the record first, and then its reviews."
                )),
                Err(error @ Error::Gone { .. }) => Some(error.to_string()),
                other => other.map(|_| None)?,
            };
            let stored = revisions::history(db, id)?
                .into_iter()
                .map(|revision| (revision.id, Texts::of(&revision.record)));
            let chain = stored
                .chain(incoming(id).map(|record| (INCOMING, Texts::of(record))))
                .collect_vec();
            let known = history(db, id, i32::MAX)?;
            let known = known.iter().map(|(review, texts)| {
                let support = review.support.iter().map(|words| words.span).collect_vec();
                (
                    identity(
                        texts,
                        review.text.span,
                        &support,
                        review.verdict,
                        &review.by,
                        &review.reason,
                    ),
                    texts.fingerprint(),
                )
            });
            let known = known.collect_vec();
            for row in of_record {
                let outcome = missing.clone().map_or_else(
                    || self.take(row, &chain, &known),
                    |text| Err((ReviewCell::Id, text)),
                );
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

    fn take(
        &mut self,
        row: &ReviewRow,
        chain: &[(i32, Texts)],
        known: &[(Identity, String)],
    ) -> Result<(), Fault> {
        let (id, drafted_on) = (row.get(ReviewCell::Id), row.get(ReviewCell::Texts));
        let read = |(revision, texts): &(i32, Texts)| {
            let review = ruling(row, texts)?
                .checked(*revision, texts)
                .map_err(|error| (ReviewCell::Reason, error.to_string()))?;
            Ok::<_, Fault>(review)
        };
        let mut meant = chain
            .iter()
            .rev()
            .filter(|(_, texts)| drafted_on.is_empty() || texts.fingerprint() == drafted_on);
        let is_stored = |revision @ (_, texts): &(i32, Texts)| {
            read(revision).is_ok_and(|own| {
                known.contains(&(
                    identity(
                        texts,
                        own.clause,
                        &own.support,
                        own.verdict,
                        &own.by,
                        &own.reason,
                    ),
                    texts.fingerprint(),
                ))
            })
        };
        if meant.clone().any(is_stored) {
            self.unchanged += 1;
            return Ok(());
        }
        let other_texts = format!(
            "The row was drafted from texts that {id} never had in this archive. Check it against the record, and then empty this cell."
        );
        let revision @ (_, texts) = meant.next().ok_or((ReviewCell::Texts, other_texts))?;
        let review = read(revision)?;
        let of_this_record = self
            .fresh
            .iter()
            .rev()
            .take_while(|(record, _)| record == id);
        if of_this_record.map(|(_, other)| other).any(|other| {
            (other.revision, other.clause, &other.by)
                == (review.revision, review.clause, &review.by)
        }) {
            return Err((
                ReviewCell::Clause,
                format!(
                    "{} rules on this clause in an earlier row too. Keep one of the two.",
                    review.by
                ),
            ));
        }
        let verdict = review.verdict.map_or("taken back", Into::into);
        let stale = if chain
            .last()
            .is_some_and(|(_, last)| last.fingerprint() != texts.fingerprint())
        {
            " (on an earlier revision)"
        } else {
            ""
        };
        self.new.push(format!(
            "{id}: {} {verdict}, by {}{stale}",
            excerpt(review.clause.of(&texts.rules)),
            review.by
        ));
        self.fresh.push((id.to_owned(), review));
        Ok(())
    }

    /// Comes after the import's records are stored.
    pub fn store(self, db: &mut Db, change: i32) -> Result<()> {
        for (id, review) in self.fresh {
            let revision = if review.revision == INCOMING {
                records::latest(db, &id)?.id
            } else {
                review.revision
            };
            reviews::append(
                db,
                &id,
                &Stored {
                    change,
                    revision,
                    ..review
                },
            )?;
        }
        Ok(())
    }
}

/// What makes two reviews of the same texts one, however those texts are spaced.
type Identity = (usize, Option<Verdict>, Vec<String>);

fn identity(
    texts: &Texts,
    clause: Span,
    support: &[Span],
    verdict: Option<Verdict>,
    by: &str,
    reason: &str,
) -> Identity {
    let words_before = Span::new(0, clause.start)
        .of(&texts.rules)
        .split_whitespace()
        .count();
    let said = [clause.of(&texts.rules), by, reason]
        .into_iter()
        .chain(support.iter().map(|span| span.of(&texts.content)));
    (
        words_before,
        verdict,
        said.map(|text| text.split_whitespace().join(" ")).collect(),
    )
}
