//! All that is known of how one record's description stands to its quotation.

use std::sync::Arc;

use itertools::Itertools;
use serde::Serialize;

use super::claims::all_claims;
use super::limits::is_of_language;
use super::report::{Gathered, Readings, show_on_rules};
use super::{
    Against, Collation, Copies, Judgement, Labelling, Labels, Language, Note, Origin, Part,
    Reported, Review, Reviewable, Standing, Status, Subject, Suggestion, suggest, suggest_texts,
};
use crate::claim::Claims;
use crate::record::Record;
use crate::ruleset::Ruleset;

#[derive(Clone, Debug, Serialize, utoipa::ToSchema)]
pub struct Comparison {
    pub id: String,
    pub game: String,
    /// `None` for a ruleset whose record is not in the archive, and for pasted texts.
    pub revision: Option<i32>,
    pub clauses: Vec<Judgement>,
    /// Likeliest first, without those that were dismissed.
    pub findings: Vec<Reported>,
    /// The findings that all their reviewers take for false alarms.
    pub dismissed: Vec<Reported>,
    /// The findings that a model's label or a ruleset takes the place of.
    pub outranked_findings: Vec<Reported>,
    /// The models that have read the record. Each outranks those after it.
    pub models: Vec<Labels>,
    #[schema(value_type = String)]
    pub basis: Against,
    #[schema(value_type = Option<String>)]
    pub language: Option<Language>,
    pub limits: Vec<String>,
    pub rulesets: Vec<Collation>,
    #[serde(flatten)]
    pub claims: Claims,
    /// Every review ever made of the record, oldest first.
    pub reviews: Vec<Review>,
    /// The version of the method that made the suggestions.
    pub method: u32,
    #[serde(skip)]
    pub texts: Reviewable,
    #[serde(skip)]
    pub parts: Vec<Part>,
}

/// What an archive knows of a record besides the record itself.
#[derive(Default)]
pub struct Apparatus {
    pub rulesets: Vec<Arc<Ruleset>>,
    /// Oldest first, each with the texts that it was made on.
    pub reviews: Vec<(Review, Reviewable)>,
    /// Each outranks those after it.
    pub labellings: Vec<Labelling>,
    pub copies: Copies,
    /// Leaves the claims out, for those who need only verdicts and findings.
    pub without_claims: bool,
    pub has_figure: bool,
}

impl Comparison {
    pub fn of_record(record: &Record, revision: i32, apparatus: Apparatus) -> Self {
        let mut apparatus = apparatus;
        apparatus.without_claims |= record.notice_of_texts().is_some();
        // Set against a suppressed text, a ruleset would seem to have lost its words.
        let apart = apparatus
            .rulesets
            .extract_if(.., |_| record.notice_of_texts().is_some());
        let apart: Vec<_> = apart.map(|own| Collation::of(&own, None)).collect();
        let mut comparison = Self::new(Reviewable::of(record), suggest(record), apparatus);
        comparison.rulesets.extend(apart);
        Self {
            id: record.id.clone(),
            game: record.game.clone(),
            revision: Some(revision),
            ..comparison
        }
    }

    pub fn of_texts(texts: Reviewable) -> Self {
        let suggestion = suggest_texts(&texts.rules, &texts.content);
        Self::new(texts, suggestion, Apparatus::default())
    }

    /// For rulesets whose record is not at hand.
    pub fn of_rulesets(id: &str, rulesets: &[Arc<Ruleset>]) -> Self {
        let rulesets_alone: Vec<Collation> = rulesets
            .iter()
            .map(|ruleset| Collation::of(ruleset, None))
            .collect();
        let readings = Readings {
            texts: &Reviewable::default(),
            parts: &[],
            basis: Against::Nothing,
            clauses: &[],
            models: &[],
            rulesets: &rulesets_alone,
            reviews: &[],
        };
        Self {
            id: id.to_owned(),
            game: rulesets
                .first()
                .map(|ruleset| ruleset.game_name().to_owned())
                .unwrap_or_default(),
            findings: readings.gather(Vec::new()).all,
            limits: vec![
                "The record's texts are not in this archive, so only the ruleset speaks for them."
                    .to_owned(),
            ],
            rulesets: rulesets_alone,
            ..Self::of_texts(Reviewable::default())
        }
    }

    /// Those that stand and then the dismissed.
    pub fn all_findings(&self) -> impl Iterator<Item = &Reported> {
        self.findings.iter().chain(&self.dismissed)
    }

    /// The findings that can be confirmed or dismissed.
    pub fn reviewable(&self) -> impl Iterator<Item = (Subject, &Reported)> {
        self.all_findings()
            .filter(|_| self.revision.is_some())
            .filter_map(|finding| Some((finding.subject()?, finding)))
    }

    /// The finding that a ruleset's note has raised, if someone has ruled on it.
    pub fn reviewed_note(&self, note: &Note) -> Option<&Reported> {
        self.all_findings().find(|finding| {
            finding.ruleset.is_some()
                && finding.message.contains(&note.text)
                && !finding.reviews.is_empty()
        })
    }

    pub fn stale_reviews(&self) -> impl Iterator<Item = &Review> {
        let reviews = self.reviews.iter();
        reviews.filter(|review| review.status == Status::Stale)
    }

    /// For those who have the suggestion already.
    pub fn new(mut texts: Reviewable, mut suggestion: Suggestion, apparatus: Apparatus) -> Self {
        texts.copies = apparatus.copies;
        let mut rulesets: Vec<Collation> = apparatus
            .rulesets
            .iter()
            .map(|ruleset| Collation::of(ruleset, Some(&texts)))
            .update(|own| own.heed_figure(apparatus.has_figure))
            .collect();
        let reviews = Review::settle(apparatus.reviews, &texts);
        // A reason tells of both texts, so no label is shown unless both are.
        let has_both = !suggestion.clauses.is_empty() && suggestion.basis != Against::Nothing;
        let labellings = apparatus.labellings.iter().filter(|_| has_both);
        let models: Vec<Labels> = labellings
            .map(|own| own.place(&texts, &suggestion))
            .collect();
        let clauses = Judgement::of(&texts, &suggestion.clauses, &models, &rulesets, &reviews);
        if clauses.iter().all(|own| own.origin != Origin::Suggestion) && !models.is_empty() {
            suggestion.limits.retain(|limit| !is_of_language(limit));
        }
        suggestion.findings.extend(texts.copies.finding());
        let readings = Readings {
            texts: &texts,
            parts: &suggestion.parts,
            basis: suggestion.basis,
            clauses: &clauses,
            models: &models,
            rulesets: &rulesets,
            reviews: &reviews,
        };
        let Gathered { all, outranked } = readings.gather(suggestion.findings);
        show_on_rules(&mut rulesets, &clauses, &all);
        let (dismissed, findings) = all
            .into_iter()
            .partition(|finding| finding.standing == Standing::Dismissed);
        Self {
            id: String::new(),
            game: String::new(),
            revision: None,
            findings,
            dismissed,
            outranked_findings: outranked,
            models,
            clauses,
            basis: suggestion.basis,
            language: suggestion.language,
            limits: suggestion.limits,
            claims: if apparatus.without_claims {
                Claims::default()
            } else {
                all_claims(&texts, &suggestion.parts, &apparatus.rulesets, &rulesets)
            },
            rulesets,
            reviews,
            method: super::VERSION,
            texts,
            parts: suggestion.parts,
        }
    }
}
