//! A clause with the verdict that stands: its reviewers', a ruleset's, a model's, or failing those the program's.

mod of_rulesets;

use itertools::Itertools;
use serde::Serialize;

use super::{
    About, Clause, Collation, Label, Labels, Origin, Review, Reviewable, Status, Verdict, Words,
};
use crate::text::Span;

#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Opinion {
    #[schema(value_type = String)]
    pub verdict: Verdict,
    /// False when the verdict is only the program's best guess, which pages show as "Not checked".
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
    /// Whether its reviewers give different verdicts.
    pub disputed: bool,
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
            sure: clause.sure,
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
                opinion: label.opinion.clone(),
                origin: Origin::Model,
                by: Some(label.by.clone()),
            },
            None => Proposal {
                opinion: suggested.clone(),
                origin: Origin::Suggestion,
                by: None,
            },
        };
        Self {
            text: Words::at(&texts.rules, span),
            standing: proposed.opinion.clone(),
            origin: proposed.origin,
            by: proposed.by.clone(),
            disputed: false,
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
        self.disputed = !self.reviews.iter().map(|review| review.verdict).all_equal();
        if let Some(review) = self.reviews.last()
            && let Some(verdict) = review.verdict.on_clause()
        {
            self.standing = Opinion {
                verdict,
                sure: true,
                support: review.support.clone(),
                reason: review.reason.clone(),
            };
            (self.origin, self.by) = (Origin::Review, Some(review.by.clone()));
        }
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
            Self::Stale => "!",
        }
    }
}
