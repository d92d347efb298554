//! What a reviewer says, checked before it is stored.

use itertools::Itertools;

use crate::archive::{Error, Result, Signature};
use crate::compare::{About, Decision, Review, Reviewable, Subject, Verdict, Words};
use crate::store::comparisons::reviews::{Act, Stored};
use crate::text::Span;

const MAX_PASSAGES: usize = 100;

/// A link of a record's chain of reviews. Its change is 0 until it is stored.
pub type Entry = Stored<About, Decision>;

#[derive(Clone)]
pub struct Ruling {
    pub subject: Subject,
    /// What the finding said, if it is one that the program or a ruleset raised.
    pub finding: Option<String>,
    pub verdict: Decision,
    pub support: Vec<Span>,
    pub by: String,
    pub reason: String,
}

impl From<&Review> for Ruling {
    fn from(review: &Review) -> Self {
        Self {
            subject: review.subject.clone(),
            finding: review.finding.clone(),
            verdict: review.verdict,
            support: review.support.iter().map(|words| words.span).collect(),
            by: review.by.clone(),
            reason: review.reason.clone(),
        }
    }
}

impl Ruling {
    /// Tidied, or why it cannot stand.
    pub(super) fn checked(mut self, texts: &Reviewable) -> Result<Self> {
        Signature::new(&self.by, &self.reason)?;
        let refuse = |message: &str| Err(Error::Invalid(message.to_owned()));
        let about = self.subject.about;
        if about == About::Clause {
            let span = self.subject.text.span.trimmed(&texts.rules);
            self.subject.text = Words::at(&texts.rules, span);
        }
        let is_blank = |span: &Span| span.of(&texts.content).trim().is_empty();
        if about == About::Clause && !self.subject.is_placed() || self.support.iter().any(is_blank)
        {
            return refuse("The review points at words that the record does not have.");
        }
        if !Decision::open_on(about).contains(&self.verdict) {
            return refuse(
                "A clause is attested, partly, unattested or differs, and a finding is confirmed or dismissed.",
            );
        }
        let support = match self.verdict.on_clause() {
            None | Some(Verdict::Unattested) => Vec::new(),
            Some(_) => {
                let trimmed = self.support.iter().map(|span| span.trimmed(&texts.content));
                trimmed.unique().collect()
            }
        };
        if support.len() > MAX_PASSAGES {
            return refuse(&format!(
                "A review may name at most {MAX_PASSAGES} passages."
            ));
        }
        Ok(Self {
            support,
            by: self.by.trim().to_owned(),
            reason: tidy(&self.reason),
            ..self
        })
    }

    /// What makes two rulings on the same texts one, however those texts are spaced.
    pub(super) fn identity(&self, texts: &Reviewable) -> Vec<String> {
        let Subject { about, text } = &self.subject;
        let before = Span::new(0, text.span.start).of(about.text(texts));
        let facts = [
            about.to_string(),
            texts.fingerprint(*about),
            before.split_whitespace().count().to_string(),
            self.verdict.to_string(),
            Review::reviewer(&self.by),
        ];
        let passages = self.support.iter().map(|span| span.of(&texts.content));
        let said = [text.text.as_str(), &self.reason].into_iter();
        let said = said
            .chain(passages)
            .map(|words| words.split_whitespace().join(" "));
        facts.into_iter().chain(said).collect()
    }

    pub(super) fn entry(self, revision: i32) -> Entry {
        Entry {
            change: 0,
            revision,
            act: Act::Rules {
                about: self.subject.about,
                words: self.subject.text.text,
                place: self.subject.text.span,
                finding: self.finding,
                verdict: self.verdict,
                support: self.support,
            },
            by: self.by,
            reason: self.reason,
        }
    }
}

/// Retracts or clears a review. The reason may be blank.
pub(super) fn ending(review: &Review, revision: i32, by: &str, reason: &str) -> Result<Entry> {
    let reason = match tidy(reason) {
        given if !given.is_empty() => given,
        _ if review.is_by(by) => "No longer holds to it.".to_owned(),
        _ => "Its words have changed.".to_owned(),
    };
    Signature::new(by, &reason)?;
    Ok(Entry {
        change: 0,
        revision,
        act: Act::Ends(review.number),
        by: by.trim().to_owned(),
        reason,
    })
}

fn tidy(reason: &str) -> String {
    reason.trim().replace("\r\n", "\n")
}
