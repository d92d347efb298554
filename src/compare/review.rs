//! A scholar's verdict on one clause.

use itertools::Itertools;
use serde::Serialize;

use super::{Verdict, Words};
use crate::text::Span;

/// A record's two texts. One that is absent is empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Texts {
    pub rules: String,
    pub content: String,
}

impl Texts {
    pub fn of(record: &crate::record::Record) -> Self {
        Self {
            rules: record.rules.clone().unwrap_or_default(),
            content: record.content.clone().unwrap_or_default(),
        }
    }

    /// The same in every archive that has these words. It starts with a letter, so that no spreadsheet takes it for a number.
    pub fn fingerprint(&self) -> String {
        format!(
            "t{}",
            crate::ruleset::fingerprint(&format!("{} \u{0} {}", self.rules, self.content))
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, utoipa::ToSchema)]
pub struct Review {
    /// In the description.
    pub text: Words,
    /// `None` takes back the reviewer's earlier verdict.
    #[schema(value_type = Option<String>)]
    pub verdict: Option<Verdict>,
    /// In the quotation.
    pub support: Vec<Words>,
    pub by: String,
    pub reason: String,
    pub at: String,
    pub change: i32,
    /// The revision of the record that was reviewed.
    pub revision: i32,
    pub status: Status,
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
    /// It gives no verdict, and takes back an earlier one.
    Retraction,
}

impl Review {
    /// Sets reviews, oldest first and each with the texts that it was made on, against the present texts.
    pub fn settle(history: Vec<(Self, Texts)>, present: &Texts) -> Vec<Self> {
        let mut reviews: Vec<(Self, Option<Span>)> = Vec::new();
        for (mut review, then) in history {
            let place = Words::carry(&then.rules, review.text.span, &present.rules);
            let support = review.carried_support(&then.content, &present.content);
            review.status = if review.verdict.is_some() {
                Status::Stale
            } else {
                Status::Retraction
            };
            if let (Some(place), Some(support), Some(_)) = (place, support, review.verdict) {
                (review.text, review.support) = (Words::at(&present.rules, place), support);
                review.status = Status::Current;
            }
            for (earlier, earlier_place) in reviews
                .iter_mut()
                .filter(|(earlier, _)| earlier.is_by(&review.by))
            {
                let is_covered = match (place, *earlier_place) {
                    (Some(place), Some(earlier)) => place.to(earlier) == place,
                    _ => earlier.text.text == review.text.text,
                };
                if is_covered && earlier.verdict.is_some() {
                    earlier.status = Status::Replaced;
                }
            }
            reviews.push((review, place));
        }
        reviews.into_iter().map(|(review, _)| review).collect()
    }

    /// A verdict that something is missing, or one that names no passage, rests on the whole quotation.
    fn carried_support(&self, then: &str, present: &str) -> Option<Vec<Words>> {
        let rests_on_all = self.support.is_empty()
            || matches!(self.verdict, Some(Verdict::Partly | Verdict::Unattested));
        if rests_on_all && !then.split_whitespace().eq(present.split_whitespace()) {
            return None;
        }
        self.support
            .iter()
            .map(|words| Some(Words::at(present, Words::carry(then, words.span, present)?)))
            .collect()
    }

    pub fn is_by(&self, name: &str) -> bool {
        let plain = |name: &str| name.split_whitespace().join(" ").to_lowercase();
        plain(&self.by) == plain(name)
    }

    pub fn day(&self) -> &str {
        self.at.get(..10).unwrap_or(&self.at)
    }
}
