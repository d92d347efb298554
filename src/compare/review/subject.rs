//! What a review is of, and how to find it again in another revision.
//!
//! A finding is known by its kind and its words, never by its message, so that a review outlives a new method.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;
use strum::VariantArray;

use crate::compare::{FindingKind, Reviewable, Words, as_text};
use crate::text::anchor;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum About {
    Clause,
    Finding(FindingKind),
}

impl About {
    /// `None` for the kind that is always ruled on through its clause. So is a difference, if it has one.
    pub fn finding(kind: FindingKind) -> Option<Self> {
        (kind != FindingKind::Unattested).then_some(Self::Finding(kind))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let findings = FindingKind::VARIANTS.iter().copied();
        [Self::Clause]
            .into_iter()
            .chain(findings.filter_map(Self::finding))
    }

    /// The text that the words of such a subject stand in.
    pub fn text(self, texts: &Reviewable) -> &str {
        match self {
            Self::Clause => &texts.rules,
            Self::Finding(_) => &texts.content,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Clause => "Clause",
            Self::Finding(kind) => kind.label(),
        }
    }
}

impl fmt::Display for About {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(match self {
            Self::Clause => "clause",
            Self::Finding(kind) => kind.into(),
        })
    }
}

impl FromStr for About {
    type Err = strum::ParseError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        Self::all()
            .find(|about| about.to_string() == word)
            .ok_or(strum::ParseError::VariantNotFound)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, utoipa::ToSchema)]
#[schema(as = ReviewSubject)]
pub struct Subject {
    /// `clause`, or the kind of a finding.
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String)]
    pub about: About,
    /// A clause's words in the description, a finding's in the quotation, or a doubted field's text. May be empty.
    pub text: Words,
}

impl Subject {
    pub fn clause(text: Words) -> Self {
        Self {
            about: About::Clause,
            text,
        }
    }

    /// Whether its words have a place in one of the two texts.
    pub fn is_placed(&self) -> bool {
        !self.text.span.is_empty()
    }

    /// The same words in other texts, if they are there unchanged.
    pub fn carried(&self, then: &Reviewable, present: &Reviewable) -> Option<Self> {
        if self.is_placed() {
            let (then, present) = (self.about.text(then), self.about.text(present));
            let span = anchor::carry(then, self.text.span, present)?;
            return Some(Self {
                about: self.about,
                text: Words::at(present, span),
            });
        }
        let is_there = match self.about {
            About::Finding(FindingKind::Date) => present.date == self.text.text,
            About::Finding(FindingKind::Field) => present.fields.contains(&self.text.text),
            _ => true,
        };
        is_there.then(|| self.clone())
    }

    /// Whether all is unchanged that a finding sets its words against.
    pub fn keeps_its_grounds(&self, then: &Reviewable, present: &Reviewable) -> bool {
        let About::Finding(kind) = self.about else {
            return true;
        };
        let rules = anchor::alike(&then.rules, &present.rules);
        let sources = anchor::alike(&then.sources, &present.sources);
        let quotation = self.is_placed() || anchor::alike(&then.content, &present.content);
        match kind {
            FindingKind::Date | FindingKind::Field => true,
            FindingKind::Source => sources,
            FindingKind::Citation => sources && quotation,
            FindingKind::Copied => rules && quotation && then.copies == present.copies,
            _ => rules && quotation,
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.about == other.about && self.text.span.overlaps(other.text.span)
    }

    /// Whether a review of one bears on the other. Two findings stay apart even if one's words hold the other's.
    pub fn meets(&self, other: &Self) -> bool {
        self == other || self.about == About::Clause && self.overlaps(other)
    }

    pub fn covers(&self, other: &Self) -> bool {
        self.meets(other) && self.text.span.to(other.text.span) == self.text.span
    }
}
