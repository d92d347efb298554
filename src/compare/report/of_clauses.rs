//! A clause has at most one finding, which follows from its verdict. So the two cannot disagree.

use super::rank::{self, Finders};
use super::{Readings, Reported, Standing, clash, of_reviews};
use crate::compare::{
    Against, Finding, FindingKind, Judgement, Origin, PartKind, Review, Verdict, Words,
};
use crate::ruleset::Text;
use crate::text::{Span, sentences};

impl Readings<'_> {
    /// `of_rules` are the findings of rulesets on its words, and `guesses` all the program's.
    pub(super) fn of_clause(
        &self,
        clause: &Judgement,
        of_rules: Vec<Reported>,
        guesses: &[Finding],
    ) -> Option<Reported> {
        let raised = match &clause.proposed.opinion {
            opinion if !opinion.sure => None,
            opinion if opinion.verdict == Verdict::Differs => {
                Some(self.difference(clause, of_rules, guesses))
            }
            opinion if opinion.verdict == Verdict::Attested => None,
            _ => self.gap(clause, of_rules, guesses),
        };
        let mut finding = if clause.reviews.is_empty() {
            raised
        } else {
            reviewed(clause, raised)
        }?;
        let is_remark = |words: &Words| {
            let mut parts = self.parts.iter();
            parts
                .any(|part| part.kind == PartKind::Remarks && part.span.to(words.span) == part.span)
        };
        finding.in_remarks =
            self.basis == Against::Remarks || finding.support.first().is_some_and(is_remark);
        Some(finding)
    }

    fn difference(
        &self,
        clause: &Judgement,
        mut of_rules: Vec<Reported>,
        guesses: &[Finding],
    ) -> Reported {
        of_rules.retain(|own| own.kind == FindingKind::Differs);
        let (opinion, label) = (&clause.proposed.opinion, clause.label());
        let finders = Finders {
            label: clause.labels.first(),
            is_in_label: label.is_some(),
            ruleset: of_rules
                .iter()
                .map(|own| (own.rank, own.labelled.is_some()))
                .max(),
            is_suggested: clause.suggested.sure && clause.suggested.verdict == Verdict::Differs,
        };
        let mut finding = proposed(clause, FindingKind::Differs, of_rules.clone());
        (finding.rank, finding.support) = (finders.rank(), opinion.support.clone());
        match (
            clause.proposed.origin,
            label.and_then(|own| own.clash.as_ref()),
        ) {
            (_, Some(own)) => {
                finding.clash = clash::among(
                    std::slice::from_ref(&own.described),
                    std::slice::from_ref(&own.quoted),
                );
            }
            (Origin::Ruleset, _) => {
                finding.support = self.sentences_of(of_rules.iter().flat_map(|own| &own.support));
                finding.clash = of_rules.into_iter().flat_map(|own| own.clash).collect();
            }
            (origin, _) => {
                if origin == Origin::Suggestion {
                    // Its other passages only bear on the clause.
                    finding.support.truncate(1);
                    let mut own = guesses
                        .iter()
                        .filter(|own| own.kind == FindingKind::Differs);
                    let own = own.find(|own| {
                        own.passage
                            .is_some_and(|at| at.span.overlaps(clause.text.span))
                    });
                    finding.rank = own.map_or(rank::ARGUABLE, |own| own.likelihood);
                }
                finding.clash = clash::named_in(&opinion.reason, &clause.text, &finding.support);
            }
        }
        finding
    }

    /// The editors' remarks attest nothing, so they can lack nothing. What lacks in part is a finding only if a rule names it.
    fn gap(
        &self,
        clause: &Judgement,
        mut of_rules: Vec<Reported>,
        guesses: &[Finding],
    ) -> Option<Reported> {
        of_rules.retain(|own| own.kind == FindingKind::Unattested);
        let is_partial = clause.proposed.opinion.verdict == Verdict::Partly;
        if is_partial {
            let of_rule = of_rules.into_iter().reduce(|mut one, other| {
                one.join(other);
                one
            })?;
            let place = at(clause, FindingKind::Unattested, String::new());
            return Some(Reported {
                text: place.text,
                passage: place.passage,
                message: format!("In part. {}", of_rule.message),
                rank: of_rule.rank - 3,
                is_partial,
                ..of_rule
            });
        }
        let rank = match clause.proposed.origin {
            Origin::Suggestion => guesses
                .iter()
                .find(|own| own.kind == FindingKind::Unattested)?
                .likelihood
                .min(rank::ONE_SIDED - 1),
            Origin::Model if self.basis != Against::Quotation => return None,
            Origin::Model => rank::ONE_SIDED + u8::from(!of_rules.is_empty()),
            _ => rank::ONE_SIDED,
        };
        Some(Reported {
            rank,
            ..proposed(clause, FindingKind::Unattested, of_rules)
        })
    }

    /// A ruleset's few words say little without the rest of their sentence.
    fn sentences_of<'a>(&self, words: impl Iterator<Item = &'a Words>) -> Vec<Words> {
        let content = &self.texts.content;
        let (all, mut spans) = (sentences(content, Span::whole(content)), Vec::<Span>::new());
        for words in words {
            let around = all.iter().copied().filter(|own| own.overlaps(words.span));
            let whole = around.fold(words.span, Span::to);
            match spans.iter_mut().find(|own| own.overlaps(whole)) {
                Some(own) => *own = own.to(whole),
                None => spans.push(whole),
            }
        }
        spans
            .into_iter()
            .map(|span| Words::at(content, span))
            .collect()
    }
}

fn at(clause: &Judgement, kind: FindingKind, message: String) -> Reported {
    Reported::at(kind, 0, Some((Text::Description, &clause.text)), message)
}

/// In the words of whoever's verdict it is, with the rules that say the same.
fn proposed(clause: &Judgement, kind: FindingKind, of_rules: Vec<Reported>) -> Reported {
    let proposal = &clause.proposed;
    let first = of_rules
        .first()
        .filter(|_| proposal.origin == Origin::Ruleset);
    let message = first.map_or(&proposal.opinion.reason, |own| &own.message);
    let mut finding =
        at(clause, kind, message.clone()).raised_by(proposal.origin, proposal.is_model_labelled);
    finding.model = clause.label().map(|label| label.by.clone());
    of_rules.into_iter().for_each(|own| finding.join(own));
    finding
}

/// However many have reviewed the clause, it is listed once, for the gravest of their verdicts.
fn reviewed(clause: &Judgement, raised: Option<Reported>) -> Option<Reported> {
    let giving = |verdict| {
        let mut reviews = clause.reviews.iter();
        Some((
            verdict,
            reviews.rfind(|own| own.verdict.on_clause() == Some(verdict))?,
        ))
    };
    let gravest = [Verdict::Differs, Verdict::Unattested, Verdict::Partly]
        .into_iter()
        .find_map(giving);
    let (standing, finding) = match gravest {
        None => (Standing::Dismissed, Reported { rank: 0, ..raised? }),
        Some((verdict, review)) if clause.disputed => {
            (Standing::Disputed, upheld(clause, verdict, review, raised))
        }
        Some((verdict, review)) => (Standing::Confirmed, upheld(clause, verdict, review, raised)),
    };
    let reviews = clause.reviews.clone();
    Some(of_reviews::with_standing(
        Reported { reviews, ..finding },
        standing,
    ))
}

fn upheld(
    clause: &Judgement,
    verdict: Verdict,
    review: &Review,
    raised: Option<Reported>,
) -> Reported {
    let (kind, rank) = match verdict {
        Verdict::Differs => (FindingKind::Differs, rank::FAULT),
        Verdict::Unattested => (FindingKind::Unattested, rank::GAP),
        _ => (FindingKind::Unattested, rank::PARTIAL_GAP),
    };
    let mut finding = raised
        .filter(|own| own.verdict() == verdict)
        .unwrap_or_else(|| {
            let message = review.own_words().unwrap_or(verdict.meaning());
            let own = at(clause, kind, message.to_owned()).raised_by(Origin::Review, false);
            Reported {
                is_partial: verdict == Verdict::Partly,
                rank,
                ..own
            }
        });
    if verdict == Verdict::Differs && !review.support.is_empty() {
        finding.support.clone_from(&review.support);
        if finding.clash.is_empty() {
            finding.clash = clash::named_in(&review.reason, &clause.text, &review.support);
        }
    }
    if !clause.disputed {
        finding.rank = rank;
    }
    finding
}
