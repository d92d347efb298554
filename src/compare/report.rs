//! A record's findings from every origin, as one list.

mod of_reviews;
mod of_rulesets;

use std::cmp::Reverse;

use itertools::Itertools;
use serde::Serialize;

use super::{
    About, Collation, Finding, FindingKind, Judgement, Origin, Passage, Review, Side, Stated,
    Subject, Verdict, Words,
};
use crate::text::Span;

/// What reviewers have made of a finding.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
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
    pub message: String,
    /// `review` as soon as someone has ruled on it.
    pub origin: Origin,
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
}

impl From<Finding> for Reported {
    fn from(finding: Finding) -> Self {
        let passage = finding.passage;
        let quoted = passage.is_some_and(|passage| passage.side == Side::Content);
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
            message,
            origin: Origin::Suggestion,
            standing: Standing::Unreviewed,
            by: None,
            ruleset: None,
            rule: None,
            model: None,
            rank,
            reviews: Vec::new(),
            quoted,
            passage: None,
        }
    }

    fn at(kind: FindingKind, rank: u8, words: Option<(Side, &Words)>, message: String) -> Self {
        let placed = words.filter(|(_, words)| !words.span.is_empty());
        let text = words.map(|(_, words)| words.text.clone());
        let quoted = words.is_some_and(|(side, _)| side == Side::Content)
            && !matches!(kind, FindingKind::Date | FindingKind::Field);
        Self {
            passage: placed.map(|(side, words)| Passage {
                side,
                span: words.span,
            }),
            ..Self::suggested(kind, rank, quoted, text.unwrap_or_default(), message)
        }
    }

    /// Whose finding it is, for people.
    pub fn credit(&self) -> String {
        match (self.standing, &self.by) {
            (Standing::Disputed, Some(_)) if !self.reviews.is_empty() => "disputed".to_owned(),
            (standing, Some(names)) if !self.reviews.is_empty() => format!("{standing} by {names}"),
            (_, Some(name)) => format!("review by {name}"),
            (_, None) => self.origin.label().to_owned(),
        }
    }

    /// What a review of it would be of. One that only repeats the verdict of a clause or of a rule has none.
    pub fn subject(&self) -> Option<Subject> {
        let is_of_rule = self.ruleset.is_some() && self.kind == FindingKind::Omitted;
        let place = self.passage.filter(|_| self.quoted);
        Some(Subject {
            about: About::finding(self.kind).filter(|_| !is_of_rule)?,
            text: Words {
                text: self.text.clone(),
                span: place.map_or_else(Span::default, |passage| passage.span),
            },
        })
    }

    pub fn touches(&self, side: Side, words: &Words) -> bool {
        self.passage
            .is_some_and(|passage| passage.side == side && passage.span.overlaps(words.span))
    }

    /// Likeliest first, the dismissed included. A suggestion gives way to a ruleset that says the same.
    pub fn gather(
        suggested: Vec<Finding>,
        labelled: Vec<Self>,
        clauses: &[Judgement],
        rulesets: &[Collation],
        reviews: &[Review],
    ) -> Vec<Self> {
        let of_rulesets = rulesets
            .iter()
            .flat_map(of_rulesets::findings)
            .collect_vec();
        let kept = suggested
            .into_iter()
            .map(Self::from)
            .filter(|finding| !finding.is_repeated(rulesets, &of_rulesets))
            .chain(labelled)
            .filter_map(|finding| of_reviews::under_clauses(finding, clauses))
            .collect_vec();
        let raised = of_reviews::ruled_on([of_rulesets, kept].concat(), reviews);
        let all = clauses.iter().flat_map(of_reviews::findings).chain(raised);
        all.sorted_by_key(|finding| Reverse(finding.rank)).collect()
    }

    fn is_repeated(&self, rulesets: &[Collation], theirs: &[Self]) -> bool {
        let mut rules = rulesets
            .iter()
            .flat_map(|ruleset| &ruleset.rules)
            .filter(|rule| !rule.stale);
        let says = |side, stated: &Option<Stated>| {
            stated
                .iter()
                .flat_map(|stated| &stated.words)
                .any(|words| self.touches(side, words))
        };
        match self.kind {
            FindingKind::Differs => rules
                .any(|rule| rule.verdict == Verdict::Differs && says(Side::Rules, &rule.described)),
            FindingKind::Omitted => rules.any(|rule| says(Side::Content, &rule.quoted)),
            FindingKind::Citation | FindingKind::Unattested | FindingKind::Pointer => {
                theirs.iter().any(|other| other.kind == self.kind)
            }
            _ => false,
        }
    }
}
