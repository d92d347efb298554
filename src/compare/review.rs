//! A scholar's verdict on one clause or one finding.

mod decision;
mod subject;

use serde::Serialize;

pub use decision::Decision;
pub use subject::{About, Subject};

use super::{Reviewable, Verdict, Words, as_text};
use crate::text::{anchor, one_line};

#[derive(Clone, Debug, PartialEq, Serialize, utoipa::ToSchema)]
pub struct Review {
    /// Its place among the record's reviews, from 1.
    pub number: i32,
    #[serde(flatten)]
    pub subject: Subject,
    /// What the finding said when it was reviewed. Null for a clause, and for a finding of the reviewer's own.
    pub finding: Option<String>,
    /// Of a clause: attested, partly, unattested or differs; or dismissed, which rejects its finding and gives no verdict.
    /// Of a finding: confirmed or dismissed.
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String)]
    pub verdict: Decision,
    /// In the quotation.
    pub support: Vec<Words>,
    pub by: String,
    pub reason: String,
    pub at: String,
    pub change: i32,
    /// The revision of the record that was reviewed.
    pub revision: i32,
    pub status: Status,
    /// Who retracted or cleared it.
    pub ended: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Serialize, utoipa::ToSchema)]
#[schema(as = ReviewEnding)]
pub struct Ending {
    pub by: String,
    pub reason: String,
    pub at: String,
    pub change: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, utoipa::ToSchema, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[schema(as = ReviewStatus)]
pub enum Status {
    Current,
    /// The words that it rests on have changed, so it no longer counts.
    Stale,
    /// Its reviewer has since ruled again on the same words.
    Replaced,
    /// Its reviewer has taken it back.
    Retracted,
    /// It was stale, and someone else has put it away.
    Cleared,
}

impl Review {
    pub const NO_REASON: &str = "No reason was given.";

    /// The reason that is kept when a reviewer agrees and gives none.
    pub fn agreement(about: About) -> &'static str {
        match about {
            About::Clause => "Agrees with the suggestion.",
            About::Finding(_) => "Agrees with the finding.",
        }
    }

    /// Whether a reason is only what the program keeps in the place of one.
    pub fn is_stock(reason: &str) -> bool {
        reason == Self::NO_REASON || About::all().any(|about| Self::agreement(about) == reason)
    }

    /// Its reason, if the reviewer wrote one.
    pub fn own_words(&self) -> Option<&str> {
        Some(self.reason.as_str()).filter(|reason| !Self::is_stock(reason))
    }

    /// Sets reviews, oldest first and each with the texts that it was made on, against the present texts.
    pub fn settle(history: Vec<(Self, Reviewable)>, present: &Reviewable) -> Vec<Self> {
        let mut reviews: Vec<(Self, Option<Subject>)> = Vec::new();
        for (mut review, then) in history {
            let place = review.subject.carried(&then, present);
            let support = review
                .carried_support(&then.content, &present.content)
                .filter(|_| review.subject.keeps_its_grounds(&then, present));
            review.status = match (&review.ended, &place, support) {
                (Some(ending), ..) if review.is_by(&ending.by) => Status::Retracted,
                (Some(_), ..) => Status::Cleared,
                (None, Some(place), Some(support)) => {
                    (review.subject, review.support) = (place.clone(), support);
                    Status::Current
                }
                (None, ..) => Status::Stale,
            };
            for (earlier, earlier_place) in &mut reviews {
                let is_covered = match (&place, earlier_place) {
                    (Some(place), Some(earlier)) => place.covers(earlier),
                    _ => earlier.is_of(review.subject.about, &review.subject.text.text),
                };
                if is_covered && earlier.is_by(&review.by) && earlier.ended.is_none() {
                    earlier.status = Status::Replaced;
                }
            }
            reviews.push((review, place));
        }
        reviews.into_iter().map(|(review, _)| review).collect()
    }

    /// A verdict that something is missing, or one on a clause that names no passage, rests on the whole quotation.
    fn carried_support(&self, then: &str, present: &str) -> Option<Vec<Words>> {
        let lacks = matches!(
            self.verdict.on_clause(),
            Some(Verdict::Partly | Verdict::Unattested)
        );
        let rests_on_all =
            self.subject.about == About::Clause && (lacks || self.support.is_empty());
        if rests_on_all && !anchor::alike(then, present) {
            return None;
        }
        self.support
            .iter()
            .map(|words| {
                Some(Words::at(
                    present,
                    anchor::carry(then, words.span, present)?,
                ))
            })
            .collect()
    }

    /// Adds it to the reviews of one subject, in which each person has one voice.
    pub fn join(&self, others: &mut Vec<Self>) {
        others.retain(|earlier| !earlier.is_by(&self.by));
        others.push(self.clone());
    }

    pub fn is_of(&self, about: About, words: &str) -> bool {
        self.subject.about == about && anchor::same(&self.subject.text.text, words)
    }

    pub fn is_by(&self, name: &str) -> bool {
        Self::reviewer(&self.by) == Self::reviewer(name)
    }

    /// A name as reviewers are told apart by it.
    pub fn reviewer(name: &str) -> String {
        one_line(name).to_lowercase()
    }

    /// Its reviewer may retract a review that counts or might count again. Anyone may clear a stale one.
    pub fn may_be_ended_by(&self, name: &str) -> bool {
        self.status == Status::Stale || self.status == Status::Current && self.is_by(name)
    }

    /// On one line, for a cell or a terminal.
    pub fn summary(&self) -> String {
        format!("{}: {}. {}", self.by, self.verdict, self.reason)
    }
}
