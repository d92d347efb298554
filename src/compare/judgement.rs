//! A clause with the verdict that stands: its reviewers', a ruleset's, a model's, or failing those the program's.

mod of_rulesets;

use itertools::Itertools;
use serde::Serialize;

use super::{
    About, Clause, Collation, Label, Labels, Origin, Review, Reviewable, Shown, Status, Verdict,
    Words, as_text, labels,
};
use crate::text::Span;

#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Opinion {
    #[schema(value_type = String)]
    pub verdict: Verdict,
    /// False when the verdict is only a best guess, which pages do not show.
    pub sure: bool,
    /// Best first.
    pub support: Vec<Words>,
    pub reason: String,
}

/// What stands until a person reviews the clause, and what a reviewer is asked to confirm.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub opinion: Opinion,
    pub origin: Origin,
    pub by: Option<String>,
    pub is_model_labelled: bool,
}

#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Judgement {
    pub text: Words,
    /// The latest review's, if there is one.
    #[serde(flatten)]
    pub standing: Opinion,
    pub origin: Origin,
    /// The reviewer, the model, or who read the ruleset out of the texts.
    pub by: Option<String>,
    /// Whether its reviewers give different verdicts. It is then not `sure`.
    pub disputed: bool,
    /// What pages show: the verdict if it is sure, or else disputed, dismissed or not checked.
    #[serde(serialize_with = "as_text")]
    #[schema(value_type = String)]
    pub shown: Shown,
    pub suggested: Opinion,
    /// Each model's label. The first outranks the others.
    pub labels: Vec<Label>,
    /// The current review of each reviewer, oldest first.
    pub reviews: Vec<Review>,
    #[serde(skip)]
    pub proposed: Proposal,
}

impl Judgement {
    /// The words of a review or a label need not be a suggested clause, so clauses are cut wherever one begins or ends.
    pub fn of(
        texts: &Reviewable,
        clauses: &[Clause],
        labels: &[Labels],
        rulesets: &[Collation],
        reviews: &[Review],
    ) -> Vec<Self> {
        let current = reviews
            .iter()
            .filter(|review| {
                review.status == Status::Current && review.subject.about == About::Clause
            })
            .collect_vec();
        let labelled = labels.iter().flat_map(|own| &own.clauses);
        let cuts = (current.iter().map(|review| review.subject.text.span))
            .chain(labelled.map(|label| label.clause))
            .flat_map(|span| [span.start, span.end])
            .sorted()
            .dedup()
            .collect_vec();
        let mut judgements = Vec::new();
        for clause in clauses {
            let Span { start, end } = clause.span;
            let inner = cuts.iter().copied().filter(|&cut| start < cut && cut < end);
            for (from, to) in [start]
                .into_iter()
                .chain(inner)
                .chain([end])
                .tuple_windows()
            {
                let piece = Span::new(from, to).trimmed(&texts.rules);
                if piece == clause.span || piece.of(&texts.rules).contains(char::is_alphanumeric) {
                    judgements.push(Self::new(texts, piece, clause, labels));
                }
            }
        }
        of_rulesets::outrank(&mut judgements, rulesets);
        for judgement in &mut judgements {
            judgement.review(&current);
        }
        judgements
    }

    fn new(texts: &Reviewable, span: Span, clause: &Clause, labels: &[Labels]) -> Self {
        let suggested = Opinion {
            verdict: clause.verdict,
            // Nobody knows in which piece of a clause its difference lies.
            sure: clause.sure && (clause.verdict != Verdict::Differs || span == clause.span),
            support: clause
                .support
                .iter()
                .map(|&span| Words::at(&texts.content, span))
                .collect(),
            reason: clause.reason.clone(),
        };
        // A model cannot overrule a difference in a passage that it never saw.
        let clashing = clause
            .support
            .first()
            .filter(|_| clause.verdict == Verdict::Differs);
        let labels = labels
            .iter()
            .filter(|own| clashing.is_none_or(|&passage| own.has_seen(passage)))
            .filter_map(|own| own.clauses.iter().find(|label| label.clause.overlaps(span)))
            .cloned()
            .collect_vec();
        let proposed = match labels.first() {
            Some(label) => Proposal {
                opinion: Opinion {
                    sure: label.opinion.verdict != Verdict::Differs || label.differs_in(span),
                    ..label.opinion.clone()
                },
                origin: Origin::Model,
                by: Some(label.by.clone()),
                is_model_labelled: true,
            },
            None => Proposal {
                opinion: suggested.clone(),
                origin: Origin::Suggestion,
                by: None,
                is_model_labelled: false,
            },
        };
        Self {
            text: Words::at(&texts.rules, span),
            standing: proposed.opinion.clone(),
            origin: proposed.origin,
            by: proposed.by.clone(),
            disputed: false,
            shown: Shown::Unchecked,
            suggested,
            labels,
            reviews: Vec::new(),
            proposed,
        }
    }

    fn propose(&mut self, proposal: Proposal) {
        self.standing = proposal.opinion.clone();
        (self.origin, self.by) = (proposal.origin, proposal.by.clone());
        self.proposed = proposal;
    }

    fn review(&mut self, current: &[&Review]) {
        for &review in current {
            if review.subject.text.span.overlaps(self.text.span) {
                review.join(&mut self.reviews);
            }
        }
        let verdicts = self
            .reviews
            .iter()
            .filter_map(|own| own.verdict.on_clause());
        // Whoever dismisses a difference need not deny that the quotation lacks something.
        let is_difference = self.proposed.opinion.verdict == Verdict::Differs;
        let is_denied =
            |verdict| verdict == Verdict::Differs || verdict != Verdict::Attested && !is_difference;
        let has_dismissal = verdicts.clone().count() < self.reviews.len();
        self.disputed =
            !verdicts.clone().all_equal() || has_dismissal && verdicts.clone().any(is_denied);
        let ruling = self
            .reviews
            .iter()
            .rfind(|own| own.verdict.on_clause().is_some());
        if let Some(review) = ruling.or(self.reviews.last()) {
            self.standing = Opinion {
                verdict: review.verdict.on_clause().unwrap_or(Verdict::Attested),
                sure: ruling.is_some() && !self.disputed,
                support: review.support.clone(),
                reason: review.reason.clone(),
            };
            (self.origin, self.by) = (Origin::Review, Some(review.by.clone()));
        }
        self.shown = match self.origin {
            _ if self.standing.sure => Shown::Verdict(self.standing.verdict),
            _ if self.disputed => Shown::Disputed,
            Origin::Review => Shown::Dismissed,
            _ => Shown::Unchecked,
        };
    }

    /// Whose word the verdict that stands is, for people.
    pub fn credit(&self) -> &str {
        match self.origin {
            Origin::Review => Origin::Review.label(),
            _ => self.proposed.credit(),
        }
    }

    /// The verdicts that were given and do not stand, each with whose it is. A mere guess is none, and second opinions stand apart.
    pub fn outranked(&self) -> Vec<(&str, &Opinion)> {
        let proposed = &self.proposed;
        let of_ruleset =
            (proposed.origin == Origin::Ruleset).then(|| (proposed.credit(), &proposed.opinion));
        let labels = (self.labels.iter())
            .filter(|own| self.second_opinions().all(|other| other.by != own.by))
            .map(|own| (labels::credit(&own.by), &own.opinion));
        (of_ruleset.into_iter().chain(labels))
            .chain([(Origin::Suggestion.label(), &self.suggested)])
            .skip(usize::from(self.reviews.is_empty()))
            .filter(|(_, opinion)| opinion.sure && self.shown != Shown::Unchecked)
            .collect()
    }

    /// The labels that are outranked and give another verdict.
    pub fn second_opinions(&self) -> impl Iterator<Item = &Label> {
        let others = self.labels.iter().skip(1);
        others.filter(|label| label.opinion.verdict != self.standing.verdict)
    }

    /// The model's label, if that is what stands or what a reviewer ruled on.
    pub fn label(&self) -> Option<&Label> {
        self.labels
            .first()
            .filter(|_| self.proposed.origin == Origin::Model)
    }
}

impl Proposal {
    pub fn credit(&self) -> &str {
        match (self.origin, &self.by) {
            (Origin::Model, Some(by)) => labels::credit(by),
            (origin, _) => origin.credit(self.is_model_labelled),
        }
    }

    /// Its reason with whose it is, for where nothing else says so.
    pub fn credited_reason(&self) -> String {
        let reason = &self.opinion.reason;
        match &self.by {
            Some(by) => format!("{reason} ({})", by.trim_end_matches('.')),
            None => reason.clone(),
        }
    }
}

impl Verdict {
    /// Stands beside the word, so that verdicts can be told apart without colour.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Attested => "=",
            Self::Partly => "≈",
            Self::Unattested => "+",
            Self::Differs => "≠",
            Self::Omitted => "−",
            Self::Assumed => "?",
            Self::Unexamined => "…",
            Self::Stated => "·",
            Self::Stale => "!",
        }
    }
}
