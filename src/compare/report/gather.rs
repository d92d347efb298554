//! Joins what the program, the labels, the rulesets and the reviewers have found.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Reported, of_reviews, of_rulesets, rank};
use crate::compare::{
    Against, Collation, Finding, FindingKind, Judgement, Labels, Origin, Part, Review, Reviewable,
    Verdict,
};
use crate::ruleset::Text;

/// All that was read out of a record's texts.
pub struct Readings<'a> {
    pub texts: &'a Reviewable,
    pub parts: &'a [Part],
    pub basis: Against,
    pub clauses: &'a [Judgement],
    pub models: &'a [Labels],
    pub rulesets: &'a [Collation],
    pub reviews: &'a [Review],
}

pub struct Gathered {
    /// Likeliest first, the dismissed included. No two are about the same words.
    pub all: Vec<Reported>,
    pub outranked: Vec<Reported>,
}

impl Readings<'_> {
    /// `guesses` are the program's own findings.
    pub fn gather(&self, guesses: Vec<Finding>) -> Gathered {
        let (mut on_clauses, mut others) = (vec![Vec::new(); self.clauses.len()], Vec::new());
        let mut outranked = self.omitted_by_models(&mut others);
        for (finding, described) in self.rulesets.iter().flat_map(of_rulesets::findings) {
            let holds = |clause: &Judgement| {
                described
                    .iter()
                    .any(|own| own.span.overlaps(clause.text.span))
            };
            let places = self.clauses.iter().positions(holds).collect_vec();
            if places.is_empty() {
                add(&mut others, finding);
                continue;
            }
            let differs = |at: &usize| {
                let opinion = &self.clauses[*at].proposed.opinion;
                opinion.sure && opinion.verdict == Verdict::Differs
            };
            let most = if finding.kind == FindingKind::Differs {
                1
            } else {
                usize::MAX
            };
            let fitting = places
                .into_iter()
                .filter(|at| differs(at) == (finding.kind == FindingKind::Differs));
            fitting
                .take(most)
                .for_each(|at| on_clauses[at].push(finding.clone()));
        }
        let of_clauses = self.clauses.iter().zip(on_clauses);
        let mut all = of_clauses
            .filter_map(|(clause, own)| self.of_clause(clause, own, &guesses))
            .collect_vec();
        let read = others.clone();
        for guess in guesses.into_iter().map(Reported::from) {
            match guess.kind {
                _ if self.outranks(&guess, &read) => outranked.push(guess),
                FindingKind::Differs | FindingKind::Unattested => {}
                _ => add(&mut others, guess),
            }
        }
        all.extend(of_reviews::ruled_on(others, self.reviews));
        all.sort_by_key(|finding| Reverse(finding.rank));
        Gathered { all, outranked }
    }

    /// Gives back those that an earlier model has already looked for.
    fn omitted_by_models(&self, findings: &mut Vec<Reported>) -> Vec<Reported> {
        let mut outranked = Vec::new();
        for (at, model) in self.models.iter().enumerate() {
            for label in &model.omitted {
                let Some(words) = label.opinion.support.first() else {
                    continue;
                };
                let (place, reason) =
                    (Some((Text::Quotation, words)), label.opinion.reason.clone());
                let finding = Reported {
                    model: Some(label.by.clone()),
                    ..Reported::at(FindingKind::Omitted, rank::ONE_SIDED + 2, place, reason)
                        .raised_by(Origin::Model, true)
                };
                if self.models[..at]
                    .iter()
                    .any(|own| own.settles_omission(words.span))
                {
                    outranked.push(finding);
                } else {
                    add(findings, finding);
                }
            }
        }
        outranked
    }

    /// Whether someone who read the texts has answered what the program only guesses at. `read` is what they found.
    fn outranks(&self, guess: &Reported, read: &[Reported]) -> bool {
        let is_read = |clause: &Judgement| clause.proposed.origin != Origin::Suggestion;
        let is_raised = || read.iter().any(|own| own.kind == guess.kind);
        match guess.kind {
            FindingKind::Differs | FindingKind::Unattested => (self.clauses.iter())
                .any(|own| is_read(own) && guess.touches(Text::Description, &own.text)),
            FindingKind::Omitted => {
                let rules = self
                    .rulesets
                    .iter()
                    .flat_map(|own| &own.rules)
                    .filter(|own| !own.stale);
                let reviews = self.clauses.iter().flat_map(|own| &own.reviews);
                let mut used = (rules.flat_map(|own| own.words(Text::Quotation)))
                    .chain(reviews.flat_map(|own| &own.support));
                used.any(|words| guess.touches(Text::Quotation, words))
                    || (self.models.iter()).any(|own| own.settles_omission(guess.words().span))
            }
            FindingKind::Citation => is_raised(),
            // It only says where clauses that lack support may rest.
            FindingKind::Pointer => {
                let is_supported = |own: &Judgement| {
                    matches!(
                        own.proposed.opinion.verdict,
                        Verdict::Attested | Verdict::Differs
                    )
                };
                is_raised()
                    || self
                        .clauses
                        .iter()
                        .all(|own| is_read(own) && is_supported(own))
            }
            _ => false,
        }
    }
}

/// A rule that the description drops is one finding, even if two readers take more or less of its words.
fn add(findings: &mut Vec<Reported>, finding: Reported) {
    let (key, words) = (finding.key(), finding.words());
    let is_same = |own: &&mut Reported| {
        let is_same_rule = own.kind == FindingKind::Omitted
            && own.found_by != finding.found_by
            && own.touches(Text::Quotation, &words);
        own.kind == finding.kind && (is_same_rule || own.words() == words && own.key() == key)
    };
    match findings.iter_mut().find(is_same) {
        Some(own) => {
            let is_second_reader = !own.found_by.contains(&finding.origin);
            own.join(finding);
            own.rank += u8::from(is_second_reader);
        }
        None => findings.push(finding),
    }
}
