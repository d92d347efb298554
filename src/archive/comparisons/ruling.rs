//! What a reviewer says, checked before it is stored.

use itertools::Itertools;

use crate::archive::{Error, Result, Signature};
use crate::compare::{
    About, Decision, Reported, Review, Reviewable, Status, Subject, Verdict, Words,
};
use crate::store::comparisons::reviews::{Act, Stored};
use crate::text::Span;

const MAX_PASSAGES: usize = 100;
const OPEN_VERDICTS: &str =
    "A clause is attested, partly, unattested or differs, and a finding is confirmed or dismissed.";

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
    /// Confirms or dismisses a finding. The reason may be blank.
    pub fn on_finding(
        finding: &Reported,
        subject: Subject,
        verdict: Decision,
        by: &str,
        reason: &str,
    ) -> Result<Self> {
        let is_of_clause = subject.about == About::Clause;
        let (verdict, otherwise) = match verdict {
            Decision::Confirmed if is_of_clause => {
                (Decision::OnClause(finding.verdict()), Review::NO_REASON)
            }
            Decision::Confirmed => (verdict, Review::agreement(subject.about)),
            Decision::Dismissed => (verdict, Review::NO_REASON),
            Decision::OnClause(_) => return Err(Error::Invalid(OPEN_VERDICTS.to_owned())),
        };
        Ok(Self {
            subject,
            finding: (!is_of_clause).then(|| finding.message.clone()),
            verdict,
            support: finding.support.iter().map(|words| words.span).collect(),
            by: by.to_owned(),
            reason: if reason.trim().is_empty() {
                otherwise
            } else {
                reason
            }
            .to_owned(),
        })
    }

    /// Someone who gives their verdict again without a word has not taken back their reason.
    pub(super) fn keeping_reason(self, reviews: &[Review]) -> Self {
        let own = reviews.iter().rfind(|own| {
            own.status == Status::Current && own.is_by(&self.by) && own.subject.meets(&self.subject)
        });
        match own.filter(|own| own.verdict == self.verdict && Review::is_stock(&self.reason)) {
            Some(own) => Self {
                reason: own.reason.clone(),
                ..self
            },
            None => self,
        }
    }

    pub(super) fn lacks_passage(&self) -> bool {
        self.verdict == Decision::OnClause(Verdict::Differs) && self.support.is_empty()
    }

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
            return refuse(OPEN_VERDICTS);
        }
        let support = match (about, self.verdict.on_clause()) {
            (About::Finding(_), _) | (_, Some(Verdict::Unattested)) => Vec::new(),
            _ => {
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
            texts: None,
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
        texts: None,
        act: Act::Ends(review.number),
        by: by.trim().to_owned(),
        reason,
    })
}

fn tidy(reason: &str) -> String {
    reason.trim().replace("\r\n", "\n")
}
