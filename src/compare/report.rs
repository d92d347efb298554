//! A record's findings from every origin, as one list.

mod clash;
mod gather;
mod of_clauses;
mod of_reviews;
mod of_rulesets;
mod rank;
mod rules_shown;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use serde::Serialize;

pub use gather::{Gathered, Readings};
pub use rules_shown::show_on_rules;

use super::{
    About, Decision, Finding, FindingKind, Origin, Passage, Review, Subject, Verdict, Words, labels,
};
use crate::ruleset::Text;
use crate::text::Span;
use crate::text::anchor::fingerprint;

/// What reviewers have made of a finding.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    serde::Deserialize,
    utoipa::ToSchema,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[schema(as = FindingStanding)]
pub enum Standing {
    Unreviewed,
    Confirmed,
    Disputed,
    Dismissed,
}

/// A finding, and whose it is.
#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Reported {
    #[schema(value_type = String)]
    pub kind: FindingKind,
    /// The words concerned, verbatim. May be empty.
    pub text: String,
    /// Of a difference: the passages of the quotation that `text` is set against.
    pub support: Vec<Words>,
    pub message: String,
    /// `review` as soon as someone has ruled on it.
    pub origin: Origin,
    /// Who raised it. The program is named only where nobody else did.
    pub found_by: Vec<Origin>,
    /// "model-labelled" if a model's label or a model-labelled ruleset raised it.
    #[schema(value_type = Option<String>)]
    pub labelled: Option<&'static str>,
    pub standing: Standing,
    /// The reviewers' names.
    pub by: Option<String>,
    /// The id of the ruleset that raised it.
    pub ruleset: Option<String>,
    /// The name of the ruleset's rule.
    pub rule: Option<String>,
    /// If a model's label raised it: says so, and names the model.
    pub model: Option<String>,
    /// From 0 to 100: an order, not a probability.
    pub rank: u8,
    /// The current review of each person who has confirmed or dismissed it, oldest first.
    pub reviews: Vec<Review>,
    /// Whether `text` is a passage of the quotation.
    #[serde(skip)]
    pub quoted: bool,
    /// Where `text` stands, if that is known.
    #[serde(skip)]
    pub passage: Option<Passage>,
    /// The few words in `text` and `support` that cannot both hold.
    #[serde(skip)]
    pub clash: Vec<Passage>,
    /// Whether `support` is the editors' own words.
    #[serde(skip)]
    pub in_remarks: bool,
    /// Whether the quotation lacks only some of the clause.
    #[serde(skip)]
    pub is_partial: bool,
}

impl From<Finding> for Reported {
    fn from(finding: Finding) -> Self {
        let passage = finding.passage;
        let quoted = passage.is_some_and(|passage| passage.side == Text::Quotation);
        let (kind, rank) = (finding.kind, finding.likelihood);
        Self {
            passage,
            ..Self::suggested(kind, rank, quoted, finding.text, finding.message)
        }
    }
}

impl Reported {
    pub fn suggested(
        kind: FindingKind,
        rank: u8,
        quoted: bool,
        text: String,
        message: String,
    ) -> Self {
        Self {
            kind,
            text,
            support: Vec::new(),
            message,
            origin: Origin::Suggestion,
            found_by: vec![Origin::Suggestion],
            labelled: None,
            standing: Standing::Unreviewed,
            by: None,
            ruleset: None,
            rule: None,
            model: None,
            rank,
            reviews: Vec::new(),
            quoted,
            passage: None,
            clash: Vec::new(),
            in_remarks: false,
            is_partial: false,
        }
    }

    fn at(kind: FindingKind, rank: u8, words: Option<(Text, &Words)>, message: String) -> Self {
        let placed = words.filter(|(_, words)| !words.span.is_empty());
        let text = words.map(|(_, words)| words.text.clone());
        let quoted = words.is_some_and(|(side, _)| side == Text::Quotation)
            && !matches!(kind, FindingKind::Date | FindingKind::Field);
        Self {
            passage: placed.map(|(side, words)| Passage {
                side,
                span: words.span,
            }),
            ..Self::suggested(kind, rank, quoted, text.unwrap_or_default(), message)
        }
    }

    fn raised_by(self, origin: Origin, is_model_labelled: bool) -> Self {
        Self {
            origin,
            found_by: vec![origin],
            labelled: is_model_labelled.then(|| Origin::Model.label()),
            ..self
        }
    }

    /// Takes in a finding on the same words, so that they make one row.
    fn join(&mut self, other: Self) {
        if self.found_by == other.found_by && !self.message.contains(&other.message) {
            self.message = format!("{} {}", self.message, other.message);
        }
        let both = self.found_by.iter().chain(&other.found_by);
        self.found_by = both.copied().sorted().dedup().collect();
        self.origin = self.origin.min(other.origin);
        self.rank = self.rank.max(other.rank);
        self.labelled = self.labelled.or(other.labelled);
        self.model = self.model.take().or(other.model);
        if self.ruleset.is_none() {
            (self.ruleset, self.rule) = (other.ruleset, other.rule);
        }
    }

    /// Says that it is model-labelled, and by which of a user's models. Empty if it is not.
    pub fn labelled_by(&self) -> &str {
        let model = self.model.as_deref().map(labels::credit);
        model.or(self.labelled).unwrap_or_default()
    }

    /// Who raised it, for people.
    pub fn finder(&self) -> &str {
        match self.found_by[..] {
            [Origin::Model, ..] => self.labelled_by(),
            [Origin::Ruleset, Origin::Model, ..] => "model-labelled, and in the ruleset",
            [first, ..] => first.credit(self.labelled.is_some()),
            [] => "no longer raised",
        }
    }

    /// Who raised it, and what reviewers have made of it.
    pub fn credit(&self) -> String {
        match (&self.by, self.standing) {
            (None, _) => self.finder().to_owned(),
            (Some(names), Standing::Disputed) => {
                format!("{}; disputed between {names}", self.finder())
            }
            (Some(names), _) if self.found_by == [Origin::Review] => format!("review by {names}"),
            (Some(names), standing) => format!("{}; {standing} by {names}", self.finder()),
        }
    }

    /// Whether it is a difference that a careful reader may well not see as one.
    pub fn is_arguable(&self) -> bool {
        self.kind == FindingKind::Differs && self.rank <= rank::ARGUABLE
    }

    pub fn words(&self) -> Words {
        Words {
            text: self.text.clone(),
            span: self.passage.map(|own| own.span).unwrap_or_default(),
        }
    }

    /// What a review of it is of. That the texts differ, or that the quotation lacks something, is a verdict on a clause.
    pub fn subject(&self) -> Option<Subject> {
        let is_verdict = matches!(self.kind, FindingKind::Differs | FindingKind::Unattested);
        let mut text = self.words();
        if is_verdict && !self.quoted {
            return self.passage.map(|_| Subject::clause(text));
        }
        if !self.quoted {
            text.span = Span::default();
        }
        Some(Subject {
            about: About::finding(self.kind)?,
            text,
        })
    }

    /// Names it in forms and addresses, whoever has found or reviewed it.
    pub fn key(&self) -> String {
        match self.subject() {
            Some(Subject { about, text }) if text.span.is_empty() => {
                format!("finding-{about}-{}", fingerprint(&text.text))
            }
            Some(Subject { about, text }) => {
                format!("finding-{about}-{}-{}", text.span.start, text.span.end)
            }
            None => format!("finding-{}", fingerprint(&self.message)),
        }
    }

    /// The verdict on its clause that confirms it.
    pub fn verdict(&self) -> Verdict {
        match self.kind {
            FindingKind::Differs => Verdict::Differs,
            _ if self.is_partial => Verdict::Partly,
            _ => Verdict::Unattested,
        }
    }

    pub fn is_upheld_by(&self, review: &Review) -> bool {
        [Decision::Confirmed, Decision::OnClause(self.verdict())].contains(&review.verdict)
    }

    pub fn touches(&self, side: Text, words: &Words) -> bool {
        self.passage
            .is_some_and(|passage| passage.side == side && passage.span.overlaps(words.span))
    }
}
