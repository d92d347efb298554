//! A clause with the verdict that stands: its reviewers', or failing that the program's suggestion.

use itertools::Itertools;
use serde::Serialize;

use super::{About, Clause, Origin, Review, Reviewable, Status, Verdict, Words};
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

#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Judgement {
    pub text: Words,
    /// The latest review's, if there is one.
    #[serde(flatten)]
    pub standing: Opinion,
    pub origin: Origin,
    /// Whether its reviewers give different verdicts.
    pub disputed: bool,
    pub suggested: Opinion,
    /// The current review of each reviewer, oldest first.
    pub reviews: Vec<Review>,
}

impl Judgement {
    /// A review's words need not be a suggested clause, so clauses are cut wherever a review begins or ends.
    pub fn of(texts: &Reviewable, clauses: &[Clause], reviews: &[Review]) -> Vec<Self> {
        let current = reviews
            .iter()
            .filter(|review| {
                review.status == Status::Current && review.subject.about == About::Clause
            })
            .collect_vec();
        let cuts = current
            .iter()
            .flat_map(|review| [review.subject.text.span.start, review.subject.text.span.end])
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
                    judgements.push(Self::new(texts, piece, clause, &current));
                }
            }
        }
        judgements
    }

    fn new(texts: &Reviewable, span: Span, clause: &Clause, current: &[&Review]) -> Self {
        let mut reviews: Vec<Review> = Vec::new();
        for &review in current
            .iter()
            .filter(|review| review.subject.text.span.overlaps(span))
        {
            review.join(&mut reviews);
        }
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
        let reviewed = reviews.last().and_then(|review| {
            Some(Opinion {
                verdict: review.verdict.on_clause()?,
                sure: true,
                support: review.support.clone(),
                reason: review.reason.clone(),
            })
        });
        Self {
            text: Words::at(&texts.rules, span),
            origin: if reviewed.is_some() {
                Origin::Review
            } else {
                Origin::Suggestion
            },
            standing: reviewed.unwrap_or_else(|| suggested.clone()),
            disputed: !reviews.iter().map(|review| review.verdict).all_equal(),
            suggested,
            reviews,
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
